from itertools import combinations, permutations

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from antiyoy_codec.generators import GenerationError
from antiyoy_codec.generators.world import generate_world
from tests.antiyoy_codec.generators.world.helpers import (
    EMPTY,
    build,
    edge_gaps,
    masses,
    only,
    piece_of,
    pieces,
)

SEEDS = range(6)
SIDES = ("north", "south", "east", "west")
MIXED = masses("large", 2, 500) | masses("medium", 3, 120) | masses("small", 5, 20)


def sea_towards(mass, other, side):
    """The fewest tiles between the mass and other land that lies due that way of it."""
    mass, other = (np.rot90(each, ("north", "east", "south", "west").index(side)) for each in (mass, other))
    steps = (step for step in range(1, len(mass)) if (mass[step:] & other[:-step]).any())
    return next(steps, 10**6) - 1


@pytest.mark.parametrize("seed", SEEDS)
def test_masses_have_their_counts_and_sizes_and_come_largest_first(seed):
    world = build(MIXED, seed=seed)
    assert [mass.size for mass in world.masses] == ["large"] * 2 + ["medium"] * 3 + ["small"] * 5
    sizes = [500] * 2 + [120] * 3 + [20] * 5
    assert [piece_of(world, mass).sum() for mass in world.masses] == sizes
    assert [mass.tiles for mass in world.masses] == sizes
    assert world.land.sum() == sum(sizes)


def test_a_range_gives_every_value_in_it_and_no_other():
    worlds = [build(masses("small", "2-4", (7, 9)), (40, 40), seed) for seed in range(25)]
    assert {len(pieces(world.land)) for world in worlds} == {2, 3, 4}
    assert {piece.sum() for world in worlds for piece in pieces(world.land)} == {7, 8, 9}


def test_a_size_may_be_a_share_of_the_map():
    assert build(masses("large", 1, "12.5%"), (40, 60)).land.sum() == 300


@pytest.mark.parametrize("size", ["large", "medium", "small"])
def test_a_border_is_kept_and_no_more(size):
    gaps = []
    for seed in SEEDS:
        land = pieces(build(masses(size, 12, 30, border=4), (50, 50), seed).land)
        gaps += [sea_towards(a, b, side) for a, b in permutations(land, 2) for side in ("north", "east")]
    assert min(gaps) == 4


@pytest.mark.parametrize("side", SIDES)
def test_each_side_may_have_its_own_border(side):
    gaps = {each: [] for each in SIDES}
    for seed in SEEDS:
        changes = masses("large", 1, 600) | masses("small", 15, 4, border=1, **{f"border_{side}": 7})
        world = build(changes, (60, 60), seed)
        large, *small = (piece_of(world, mass) for mass in world.masses)
        for each, found in gaps.items():
            found += [sea_towards(piece, large, each) for piece in small]
    assert min(gaps.pop(side)) >= 7
    assert all(1 <= min(found) < 5 for found in gaps.values())


def test_a_border_counts_only_while_its_mass_is_placed():
    world = build(masses("large", 1, 600, border=20) | masses("medium", 25, 12, border=2), (60, 60))
    large, *medium = (piece_of(world, mass) for mass in world.masses)
    assert 2 <= min(sea_towards(large, each, side) for each in medium for side in SIDES) < 10


def test_masses_with_a_border_may_meet_at_a_corner_and_without_one_at_a_side():
    land = build(masses("small", 90, 1, border=1), (20, 20)).land
    assert len(pieces(land)) == 90
    assert (land[1:, 1:] & land[:-1, :-1]).any()
    land = build(masses("small", 90, 1, border=0), (20, 20)).land
    assert land.sum() == 90 > len(pieces(land))


def test_by_default_masses_are_whole_and_some_touch_the_edge():
    worlds = [build(masses("large", 3, 400, border=5), seed=seed) for seed in SEEDS]
    assert all(world.land.sum() == 1200 for world in worlds)
    assert min(min(edge_gaps(world.land)) for world in worlds) == 0


def test_borders_may_keep_masses_from_the_edges():
    changes = masses("medium", 8, 100, border=5, border_west=9) | {"placement.border_at_edges": True}
    gaps = [edge_gaps(build(changes, seed=seed).land) for seed in range(12)]
    assert np.min(gaps, axis=0).tolist() == [5, 5, 5, 9]


def test_masses_may_hang_over_the_edge_whatever_their_border():
    changes = masses("large", 4, 400, border=5) | only("shapes", pool="circle", percent_of_mass=100)
    changes |= {"placement.off_edge": True, "placement.border_at_edges": True}
    worlds = [build(changes, seed=seed) for seed in SEEDS]
    kept = [piece.sum() for world in worlds for piece in pieces(world.land)]
    assert 100 <= min(kept) < 300  # A circle whose centre is on the map keeps a quarter at least.
    assert sorted(kept) == sorted(mass.tiles for world in worlds for mass in world.masses)


@pytest.mark.parametrize(
    ("size", "centres"),
    [
        ((90, 60), [(45, 30)]),
        ((120, 60), [(30, 30), (90, 30)]),
        ((60, 120), [(30, 30), (30, 90)]),
        ((150, 50), [(25, 25), (75, 25), (125, 25)]),
        ((100, 100), [(25, 25), (75, 25), (25, 75), (75, 75)]),
        ((120, 100), [(20, 25), (60, 25), (100, 25), (30, 75), (90, 75)]),
        ((150, 100), [(25, 25), (75, 25), (125, 25), (25, 75), (75, 75), (125, 75)]),
    ],
)
def test_large_masses_may_be_spaced_evenly_ignoring_their_border(size, centres):
    changes = masses("large", len(centres), 250, border=500)
    world = build(changes | {"placement": {"space_large_evenly": True, "border_at_edges": True}}, size)
    found = [np.argwhere(piece_of(world, mass)).mean(axis=0)[::-1] for mass in world.masses]
    assert np.abs(np.subtract(found, centres)).max() <= 2


def test_spaced_masses_lie_further_apart_than_scattered_ones_and_never_overlap():
    def closest(spaced, seed):
        world = build(masses("large", 4, 700) | {"placement.space_large_evenly": spaced}, (100, 100), seed)
        assert world.land.sum() == 2800
        return pdist([(mass.x, mass.y) for mass in world.masses]).min()

    assert np.mean([closest(True, seed) - closest(False, seed) for seed in SEEDS]) > 5


@pytest.mark.parametrize("seed", SEEDS)
def test_tiny_islands_are_small_groups_that_take_exactly_their_tiles(seed):
    land = build({"tiny.tiles": 150}, (150, 150), seed).land
    sizes = [piece.sum() for piece in pieces(land)]
    assert sum(sizes) == 150
    assert 2 < np.mean(sizes) < 8
    assert max(edge_gaps(land)) < 50


def test_tiny_islands_ignore_borders_and_may_join_masses():
    changes = masses("medium", 12, 60, border=1)
    apart, world = build(changes, (50, 50)), build(changes | {"tiny.tiles": 400}, (50, 50))
    assert len(pieces(apart.land)) == 12
    assert world.land.sum() == 720 + 400
    assert any(piece_of(world, a)[b.y, b.x] for a, b in combinations(world.masses, 2))


@pytest.mark.parametrize("changes", [{"tiny.tiles": "100%"}, masses("large", 1, "100%")])
def test_land_may_fill_the_map(changes):
    assert build(changes, (30, 20)).land.all()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (
            masses("large", 6, "14%"),
            r"large mass \d of 6 \(1,120 tiles.* 84% land: lower large.size, large.count",
        ),
        (masses("medium", 3, "40%"), r"medium mass 3 of 3 .* 120% land"),
        (masses("small", 90, 30, border=40), r"small mass \d+ of 90 .*small.border"),
        (
            masses("large", 1, 100, border=45) | {"placement.border_at_edges": True},
            "large.border;.*set placement.border_at_edges to false",
        ),
        (masses("large", 1, "70%") | only("shapes", pool="star"), r"\(5,600 tiles, star\).*off_edge to true"),
        (masses("large", 1, "60%") | {"tiny.tiles": "50%"}, "4,000 tiles of tiny islands.*lower tiny.tiles"),
    ],
)
def test_a_failure_names_the_mass_and_what_to_loosen(changes, message):
    with pytest.raises(GenerationError, match=f"no place for .*{message}"):
        build(changes)


def test_a_huge_map_that_cannot_fit_fails_before_any_mass_is_made_at_full_size():
    stages = []
    with pytest.raises(GenerationError, match=r"large mass \d of 6 \(9,395,241 tiles"):
        generate_world(
            8192, 8192, EMPTY | masses("large", 6, "14%"), seed=1, progress=lambda *a: stages.append(a)
        )
    assert stages == []
