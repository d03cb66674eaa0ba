import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist

from antiyoy_codec.generators import GenerationError
from antiyoy_codec.generators.world import generate_world
from tests.antiyoy_codec.generators.world.helpers import build, masses, only, piece_of, shore

# Of the 2,000 tiles of land, the large masses have 60%, the medium 30% and the small 10%.
LAND = masses("large", 2, 600) | masses("medium", 3, 200) | masses("small", 4, 50)
SEEDS = range(4)


def with_cities(seed=0, land=LAND, more=None, **cities):
    return build(land | {"cities": cities} | (more or {}), seed=seed)


def per_mass(world):
    return [int(world.mask("city", "starting city")[piece_of(world, mass)].sum()) for mass in world.masses]


def on_coast(world):
    return int(world.mask("city", "starting city")[shore(world.land)].sum())


@pytest.mark.parametrize(
    ("cities", "expected"),
    [
        ({"count_by": "number", "number": 37}, {37}),
        ({"count_by": "number", "number": "4-6"}, {4, 5, 6}),
        ({"count_by": "land", "land_per_city": 50}, {40}),
        ({"count_by": "land", "land_per_city": "400-600"}, {3, 4, 5}),
        ({"count_by": "map", "map_per_city": 100}, {80}),
        ({"count_by": "map", "map_per_city": "1000-1300"}, {6, 7, 8}),
    ],
)
def test_three_ways_to_count_cities(cities, expected):
    worlds = [with_cities(seed, masses("large", 1, 2000), **cities) for seed in range(len(expected) ** 2 + 3)]
    assert {len(world.cities) for world in worlds} == expected
    assert {world.mask("city").sum() for world in worlds} == expected


@pytest.mark.parametrize("placement", ["random", "even", "proportional"])
@pytest.mark.parametrize("percent", [0, 35, 100])
def test_the_coastal_percentage(placement, percent):
    world = with_cities(number=60, coastal=percent, placement=placement, down_to="medium")
    assert (len(world.cities), on_coast(world)) == (60, 60 * percent // 100)
    assert all(city.coastal == shore(world.land)[city.y, city.x] for city in world.cities)


def test_a_lake_is_as_good_as_the_sea():
    world = with_cities(land=masses("large", 1, 1500) | only("shapes", pool="ring"), number=60, coastal=100)
    lake = ndimage.binary_fill_holes(world.land) & ~world.land
    assert any(ndimage.binary_dilation(lake)[city.y, city.x] for city in world.cities)


@pytest.mark.parametrize(("percent", "short"), [(90, "coastal"), (10, "inland")])
def test_a_shortfall_of_one_kind_is_not_made_up_with_the_other(percent, short):
    world = with_cities(land=masses("large", 1, 200), number=200, coastal=percent)
    coast = int(shore(world.land).sum())
    room = coast if short == "coastal" else 200 - coast
    assert len(world.cities) == room + 20
    assert on_coast(world) == (room if short == "coastal" else 20)
    assert world.notes == (f"there was room for only {room} of 180 {short} cities",)


def test_cities_make_no_land_and_overwrite_any_terrain():
    terrain = {"terrain": {"mountains": 15, "rough": 15, "forest": 15, "rivers": 15}}
    bare, world = with_cities(more=terrain), with_cities(more=terrain, number=200)
    assert np.array_equal(bare.land, world.land)
    under = {bare.at(city.x, city.y).name for city in world.cities}
    assert under == {"clear", "mountains", "rough", "forest", "river"}
    assert with_cities(land={}, number=5).cities == ()


def test_each_city_draws_its_production():
    assert {city.production for city in with_cities(number=99, production="70-73").cities} == {70, 71, 72, 73}


@pytest.mark.parametrize("percent", [0, 25, 100])
def test_the_specialty_percentage(percent):
    cities = with_cities(number=80, specialty=percent).cities
    assert sum(city.specialty is not None for city in cities) == 80 * percent // 100
    assert {city.specialty for city in cities if not city.coastal} <= {
        None,
        "infantry",
        "armour",
        "fighter",
        "bomber",
    }


def test_random_placement_ignores_the_masses():
    spreads = [per_mass(with_cities(seed, number=100, placement="random")) for seed in SEEDS]
    assert any(counts[0] != counts[1] for counts in spreads)
    assert all(sum(counts[:2]) > sum(counts[2:5]) > 0 for counts in spreads)


@pytest.mark.parametrize(
    ("even_by", "shares", "each"),
    [
        ("land", {}, [36, 12, 3]),
        (
            "percent",
            {"large.cities_percent": 10, "medium.cities_percent": 25, "small.cities_percent": 40},
            [6, 10, 12],
        ),
        ("number", {"large.cities_each": 7, "medium.cities_each": 2, "small.cities_each": 5}, [7, 2, 5]),
    ],
)
@pytest.mark.parametrize(("down_to", "covered"), [("large", 2), ("medium", 5), ("small", 9)])
def test_even_placement(even_by, shares, each, down_to, covered):
    expected = np.repeat(each, [2, 3, 4]).tolist()[:covered]
    for seed in range(2):
        world = with_cities(seed, more=shares, number=120, placement="even", even_by=even_by, down_to=down_to)
        assert per_mass(world)[:covered] == expected
        assert len(world.cities) == (120 if covered < 9 else sum(expected))
        assert bool(world.notes) == (len(world.cities) < 120)


def test_even_placement_ignores_differences_within_a_size():
    world = with_cities(
        land=masses("large", 3, "200-900") | masses("small", 4, 50), number=50, placement="even"
    )
    assert len({mass.tiles for mass in world.masses[:3]}) == 3
    assert len(set(per_mass(world)[:3])) == 1
    assert len(world.cities) == 50


def test_a_number_for_each_mass_overrules_a_smaller_total():
    world = with_cities(more={"large.cities_each": 9}, number=5, placement="even", even_by="number")
    assert per_mass(world) == [9, 9] + [0] * 7


@pytest.mark.parametrize(("down_to", "covered"), [("large", 3), ("medium", 6), ("small", 12)])
def test_proportional_placement(down_to, covered):
    land = masses("large", 3, "300-700") | masses("medium", 3, "100-200") | masses("small", 6, "30-60")
    uncovered_misses = []
    for seed in SEEDS:
        world = with_cities(seed, land, number=200, placement="proportional", down_to=down_to)
        fair = [200 * mass.tiles / world.land.sum() for mass in world.masses]
        misses = np.abs(np.subtract(per_mass(world), fair))
        assert len(world.cities) == 200
        assert misses[:covered].max() < 1
        uncovered_misses += misses[covered:].tolist()
    assert covered == 12 or max(uncovered_misses) > 1


@pytest.mark.parametrize(
    ("cities", "expected"),
    [
        ({"placement": "proportional"}, 20),
        ({"placement": "even", "even_by": "land"}, 20),
        ({"placement": "even", "even_by": "percent"}, 4),
        ({"placement": "even", "even_by": "number"}, 11),
    ],
)
def test_all_tiny_islands_count_as_one_mass(cities, expected):
    islands = {"tiny": {"tiles": 500, "cities_percent": 4, "cities_each": 11}}
    world = with_cities(more=islands, number=100, down_to="tiny", **cities)
    of_masses = with_cities().land
    assert sum(not of_masses[city.y, city.x] for city in world.cities) == expected
    assert all((city.mass is None) != of_masses[city.y, city.x] for city in world.cities)


def test_a_mass_with_no_inland_takes_coastal_cities_and_the_totals_hold():
    more = masses("small", 10, 2, cities_each=2) | {"large.cities_each": 20}
    cities = {"placement": "even", "even_by": "number", "down_to": "small", "coastal": 50}
    world = with_cities(land=masses("large", 1, 600), more=more, **cities)
    assert (per_mass(world), on_coast(world)) == ([20] + [2] * 10, 20)


def test_too_many_cities_are_refused_before_any_work():
    with pytest.raises(GenerationError, match=r"limit is 250,000: raise it to at least 269"):
        generate_world(8192, 8192, {"cities.count_by": "map", "cities.map_per_city": 1})
    with pytest.raises(GenerationError, match=r"limit is 250,000: lower large\.cities_each"):
        with_cities(more={"large.cities_each": 200_000}, placement="even", even_by="number")


@pytest.mark.parametrize(("players", "worst"), [(2, 1.1), (3, 1.3), (4, 1.3), (8, 1.5), (16, 1.8)])
def test_starting_cities_are_alike_apart_and_near_equal_land(players, worst):
    for seed in SEEDS:
        world = generate_world(160, 120, {"players.count": players, "cities.land_per_city": 150}, seed=seed)
        starts = [city for city in world.cities if city.player]
        assert [city.player for city in starts] == list(range(1, players + 1))
        assert world.mask("starting city").sum() == players
        assert len({(city.production, city.specialty, city.coastal) for city in starts}) == 1
        assert all(world.masses[city.mass].size != "small" for city in starts)
        places = [(city.y, city.x) for city in starts]
        shares = np.bincount(KDTree(places).query(np.argwhere(world.land))[1])
        assert shares.max() / shares.min() < worst
        assert pdist(places).min() > 0.25 * np.sqrt(160 * 120 / players)


def test_starting_cities_are_among_the_cities_and_obey_their_placement():
    world = with_cities(more={"players.count": 6}, number=20, coastal=25, placement="even", down_to="medium")
    assert (len(world.cities), on_coast(world), per_mass(world)[:5]) == (20, 5, [6, 6, 2, 2, 2])
    assert sum(city.player is not None for city in world.cities) == 6


def test_players_start_on_the_ocean_rather_than_on_a_lake():
    land = masses("large", 1, 1500) | only("shapes", pool="ring", percent_of_mass=100)
    for seed in SEEDS:
        world = with_cities(seed, land, {"players.count": 8}, number=8, coastal=100)
        lake = ndimage.binary_dilation(ndimage.binary_fill_holes(world.land) & ~world.land)
        assert [lake[city.y, city.x] for city in world.cities] == [False] * 8


def test_without_players_every_city_is_neutral():
    assert {city.player for city in with_cities(number=20).cities} == {None}


def test_players_need_cities():
    assert len(with_cities(more={"players.count": 5}, count_by="land", land_per_city=1000).cities) == 5
    with pytest.raises(GenerationError, match=r"5 players cannot start in 4 cities: lower players\.count"):
        with_cities(more={"players.count": 5}, number=4)
