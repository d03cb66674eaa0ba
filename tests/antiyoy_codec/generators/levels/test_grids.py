from random import Random

import pytest
from hypothesis import given, strategies as st

from antiyoy_codec.board import area, geometry
from antiyoy_codec.generators.levels import generic_provinces, land
from antiyoy_codec.generators.levels.grids import HexGrid, cells, mask_of
from benchmarks.level_audit import around, steps_from

HEXES = area((0, 0), 6)
GRID = HexGrid(HEXES, [lambda at: at])
LANDS = st.sets(st.sampled_from(HEXES), min_size=2, max_size=100)


def mask(positions):
    return mask_of(GRID.cell_at[at] for at in set(positions))


def positions(hexes):
    return {GRID.positions[cell] for cell in cells(hexes)}


def column(*rows):
    return [(row, 0) for row in rows]


@given(LANDS)
def test_growth_coast_and_groups_match_the_geometry(dry):
    grown = dry.union(*map(around, dry)) & set(HEXES)
    assert positions(GRID.grow(mask(dry)) & GRID.all) == grown
    assert positions(GRID.coast(mask(dry))) == {at for at in dry if not dry.issuperset(around(at))}
    groups = sorted(sorted(positions(each)) for each in GRID.groups(mask(dry)))
    assert groups == sorted(map(sorted, geometry.connected(dry)))


@given(LANDS)
def test_nearest_matches_one_search_from_each_kingdom(sea):
    dry, homes = set(HEXES) - sea | {min(sea), max(sea)}, [min(sea), max(sea)]
    one, other = (steps_from([home], dry) for home in homes)
    claims, tied = GRID.nearest(mask(dry), [mask([home]) for home in homes])
    assert positions(claims[0]) == {at for at in one if one[at] <= other.get(at, 999)}
    assert positions(tied) == {at for at in one if one[at] == other.get(at)}


@pytest.mark.parametrize(
    ("island", "expected"),
    [
        (column(1, 2, 3), range(-6, 4)),
        (column(2, 3, 4), range(-6, -1)),
        (column(2, 3, 4, 5), range(-6, 6)),
        (column(0, 1), range(-6, -1)),
    ],
)
def test_an_island_is_joined_if_it_has_three_hexes_and_more_than_its_causeway(island, expected):
    mainland = column(*range(-6, -1))
    assert positions(land.joined(GRID, mask(mainland + island))) == set(column(*expected))


def test_trimming_takes_the_tip_of_a_cape():
    assert positions(land.trimmed(GRID, mask(area((0, 0), 1) + column(2, 3)), 4)) == {
        *area((0, 0), 1),
        (2, 0),
    }


@pytest.mark.parametrize(("shares", "fair"), [([40, 50], True), ([40, 51], False), ([0, 0], False)])
def test_a_share_may_be_a_quarter_larger_than_another(shares, fair):
    assert generic_provinces.is_fair(shares) is fair


@pytest.mark.parametrize(("hexes", "provinces", "size"), [(59, 1, 3), (60, 1, 4), (127, 1, 4)])
def test_provinces_grow_with_the_room(hexes, provinces, size):
    dry = mask(sorted(HEXES, key=lambda at: geometry.distance(at, (0, 0)))[:hexes])
    search = generic_provinces.ProvinceSearch(GRID, dry, 2, Random(1), vary=False)
    kingdom = search.run(0, only_sink_coast=True)[-1].kingdoms[0]
    assert [each.bit_count() for each in GRID.groups(kingdom)] == [size] * provinces
