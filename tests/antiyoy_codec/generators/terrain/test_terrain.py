"""What the docs say of terrain, checked from the tiles' names by plain, slow code."""

import os
import pickle
import subprocess
import sys
from functools import cache
from itertools import groupby, pairwise

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from scipy import ndimage

from antiyoy_codec.generators import SettingError, load
from antiyoy_codec.generators.terrain import Terrain, generate_terrain, heights
from tests.paths import FIXTURES

SIDES = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
CORNERS = {"north-east": (1, -1), "south-east": (1, 1), "south-west": (-1, 1), "north-west": (-1, -1)}
WATER = ("deep water", "water")
ROAD = ("road", "road over river")
INLAND = ("grass", "meadow", "forest", "rock", "plain", "river", *ROAD)
SHORE = tuple(tile.name for tile in Terrain.legend if tile.name not in WATER + INLAND)
MOUTHS = tuple(f"river mouth {side}" for side in SIDES)

many_seeds = pytest.mark.parametrize("seed", range(60))


@cache
def sample(seed, bare=False):
    return generate_terrain(
        90 + seed,
        130 - seed,
        seed=seed,
        origin=(seed * 37 - 900, -seed * 11),
        roughness=(0, 0.5, 1)[seed % 3],
        water_level=(0.15, 0.3, 0.45, 0.6)[seed % 4],
        feature_size=(4, 16, 32, 64, 64)[seed % 5],
        rivers=None if bare else 8,
        bare=bare,
    )


def heights_under(terrain):
    same = {key: getattr(terrain, key) for key in ("seed", "origin", "roughness", "feature_size")}
    return heights(terrain.width, terrain.height, **same)


def places(mask):
    return {(x, y) for y, x in np.argwhere(mask).tolist()}


def beside(x, y):
    return [(x + dx, y + dy) for dx, dy in SIDES.values()]


def assert_unbroken(path):
    assert all(there in beside(*here) for here, there in pairwise(path))
    assert len(set(path)) == len(path)


def assert_shores_fit(terrain):
    water = terrain.mask(*WATER)
    shore = ndimage.binary_dilation(water, np.ones((3, 3))) & ~water
    assert np.array_equal(shore[1:-1, 1:-1], terrain.mask(*SHORE)[1:-1, 1:-1])
    for x, y in places(np.pad(shore[1:-1, 1:-1], 1)):
        wet = {name for name, (dx, dy) in (SIDES | CORNERS).items() if water[y + dy, x + dx]}
        *_, shape, facing = terrain.at(x, y).name.split()
        parts = set(facing.split("-"))
        if shape == "inner":
            assert wet == {facing}
        else:
            assert wet >= parts | {facing}
            assert all(parts & set(name.split("-")) for name in wet)
            assert wet & set(SIDES) == parts


def assert_road_crosses_if_it_can(terrain, bare):
    inland = bare.mask(*INLAND)
    regions, _ = ndimage.label(inland)
    west_to_east = set(regions[:, 0]) & set(regions[:, -1]) - {0}
    north_to_south = set(regions[0]) & set(regions[-1]) - {0}
    road = terrain.road
    assert set(road) == places(terrain.mask(*ROAD)) <= places(inland)
    assert_unbroken(road)
    if west_to_east:
        assert (road[0][0], road[-1][0]) == (0, terrain.width - 1)
    elif north_to_south:
        assert (road[0][1], road[-1][1]) == (0, terrain.height - 1)
    else:
        assert road == ()


def assert_rivers_reach_water(terrain):
    earlier, water = set(), places(terrain.mask(*WATER))
    for river in terrain.rivers:
        assert_unbroken(river)
        x, y = river[-1]
        if (x, y) not in earlier:
            dx, dy = SIDES[terrain.at(x, y).name.removeprefix("river mouth ")]
            assert river[-2] == (x - dx, y - dy)
            assert (x + dx, y + dy) in water
        earlier.update(river)
    assert earlier == places(terrain.mask("river", "road over river", *MOUTHS))


@many_seeds
def test_every_shore_has_the_tile_that_matches_its_neighbours(seed):
    assert_shores_fit(sample(seed))


def test_every_tile_of_the_legend_is_used():
    used = set().union(*(np.unique(sample(seed).tiles).tolist() for seed in range(60)))
    assert used == set(range(len(Terrain.legend)))


@many_seeds
def test_no_water_or_shore_tile_is_isolated(seed):
    terrain = sample(seed)
    water, around = terrain.mask(*WATER), np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]])

    def lacking(mask, neighbours):
        return (mask & ~ndimage.binary_dilation(neighbours, around))[1:-1, 1:-1].any()

    assert not lacking(water, water)
    assert not lacking(terrain.mask(*SHORE), terrain.mask(*INLAND))
    assert not (terrain.mask("deep water") & ndimage.binary_dilation(~water, around)).any()


@many_seeds
def test_the_road_crosses_whenever_land_allows(seed):
    assert_road_crosses_if_it_can(sample(seed), sample(seed, bare=True))


@many_seeds
def test_the_road_is_one_tile_wide(seed):
    road = set(sample(seed).road)
    assert all(len(road.intersection(beside(*point))) <= 2 for point in road)


def test_the_samples_have_roads_both_ways_and_none():
    roads = [sample(seed).road for seed in range(60)]
    assert {road and road[0][0] == 0 for road in roads} == {True, False, ()}


def test_the_road_avoids_rock():
    pairs = [(sample(seed), sample(seed, bare=True)) for seed in range(60)]
    under_road = np.concatenate([bare.mask("rock")[built.mask(*ROAD)] for built, bare in pairs])
    anywhere = np.concatenate([bare.mask("rock")[bare.mask(*INLAND)] for _, bare in pairs])
    assert under_road.mean() < anywhere.mean() / 3


@many_seeds
def test_rivers_run_unbroken_to_water(seed):
    terrain = sample(seed)
    assert terrain.rivers or not terrain.mask(*WATER).any() or not terrain.mask(*INLAND).any()
    assert_rivers_reach_water(terrain)


@many_seeds
def test_a_river_climbs_only_where_there_is_no_way_down(seed):
    bare = sample(seed, bare=True)
    height, inland = heights_under(bare).T, places(bare.mask(*INLAND))
    draining = inland & {
        (x - dx, y - dy)
        for side, (dx, dy) in SIDES.items()
        for x, y in places(np.pad(bare.mask(f"coast {side}")[1:-1, 1:-1], 1))
    }
    unvisited = list(draining)
    while unvisited:
        here = unvisited.pop()
        above = [p for p in beside(*here) if p in inland and p not in draining and height[p] > height[here]]
        draining.update(above)
        unvisited += above
    for river in sample(seed).rivers:
        # The last step is into the mouth, or sideways into another river.
        assert all(height[to] < height[at] for at, to in pairwise(river[:-1]) if at in draining)


def test_rivers_mostly_fall_and_wind():
    falls, runs = [], []
    for seed in range(8):
        terrain = generate_terrain(200, 200, seed=seed)
        height = heights_under(terrain).T
        for river in terrain.rivers:
            falls += [height[to] < height[at] for at, to in pairwise(river)]
            runs += [len(list(run)) for _, run in groupby(np.diff(river, axis=0).tolist())]
    assert np.mean(falls) > 0.8
    assert np.mean(runs) < 3.5


@pytest.mark.parametrize("count", [0, 1, 5, 70])
def test_the_number_of_rivers_can_be_set(count):
    terrain = generate_terrain(450, 450, seed=1, rivers=count)
    assert len(terrain.rivers) == count
    assert_rivers_reach_water(terrain)


@settings(max_examples=150)
@given(
    size=st.tuples(st.integers(1, 40), st.integers(1, 40)),
    seed=st.integers(0, 2**64 - 1),
    origin=st.tuples(st.integers(-(10**9), 10**9), st.integers(-(10**9), 10**9)),
    roughness=st.floats(0, 1),
    water_level=st.floats(0, 1),
    feature_size=st.sampled_from([4, 8, 16, 1024]),
)
def test_any_size_and_any_settings(size, **chosen):
    terrain = generate_terrain(*size, **chosen)
    assert (terrain.width, terrain.height) == size
    assert_shores_fit(terrain)
    assert_road_crosses_if_it_can(terrain, generate_terrain(*size, **chosen, bare=True))
    assert_rivers_reach_water(terrain)


def test_a_map_made_in_several_pieces_has_fitting_shores_a_road_and_rivers():
    terrain = generate_terrain(700, 660, seed=8)
    assert_shores_fit(terrain)
    assert_road_crosses_if_it_can(terrain, generate_terrain(700, 660, seed=8, bare=True))
    assert_rivers_reach_water(terrain)


@pytest.mark.parametrize("seed", range(5))
def test_the_bands_rise_in_order_and_the_highest_ground_is_plain(seed):
    terrain = generate_terrain(400, 400, seed=seed, bare=True)
    height = heights_under(terrain)
    bands = [("deep water",), ("water",), SHORE, ("grass", "meadow"), ("forest",), ("rock",), ("plain",)]
    means = [height[terrain.mask(*band)].mean() for band in bands]
    assert means == sorted(means)
    assert height[terrain.mask("plain")].min() >= height[terrain.mask("rock", "forest")].max()


def test_the_high_plains_can_be_reached_on_foot():
    terrain = generate_terrain(800, 800, seed=1, bare=True)
    regions, _ = ndimage.label(~terrain.mask(*WATER, "rock"))
    assert np.isin(regions[terrain.mask("plain")], regions[terrain.mask(*SHORE)]).mean() > 0.9


@pytest.mark.parametrize("level", [0.1, 0.3, 0.5, 0.8])
def test_the_water_level_is_the_share_under_water(level):
    terrain = generate_terrain(900, 900, seed=2, water_level=level, feature_size=32, bare=True)
    assert terrain.mask(*WATER).mean() == pytest.approx(level, abs=0.04)


@pytest.mark.parametrize("level", [0.1, 0.3, 0.7])
@pytest.mark.parametrize("seed", range(12))
def test_a_small_map_has_the_share_of_water_that_was_set(seed, level):
    terrain = generate_terrain(64, 64, seed=seed, water_level=level, bare=True)
    assert terrain.mask(*WATER).mean() == pytest.approx(level, abs=0.01)


def test_a_window_with_such_a_maps_own_water_level_continues_it():
    home = generate_terrain(64, 64, seed=5, water_level=0.3, bare=True)
    wider = generate_terrain(128, 64, seed=5, water_level=home.water_level, origin=(0, 0), bare=True)
    assert np.array_equal(wider.tiles[:, :64], home.tiles)


def test_the_ends_of_the_water_level():
    assert generate_terrain(300, 300, seed=1, water_level=0).mask(*INLAND).all()
    assert generate_terrain(300, 300, seed=1, water_level=1).mask("deep water").all()


@many_seeds
def test_bare_windows_agree_wherever_they_overlap(seed):
    whole = sample(seed, bare=True)
    same = {key: getattr(whole, key) for key in ("seed", "roughness", "water_level", "feature_size")}
    for x, y, width, height in [(seed, 3, 41, 29), (50, seed, 1, 1), (7, 60, 80, 2)]:
        origin = (whole.origin[0] + x, whole.origin[1] + y)
        part = generate_terrain(width, height, origin=origin, bare=True, **same)
        assert np.array_equal(part.tiles, whole.tiles[y : y + height, x : x + width])


@many_seeds
def test_bare_leaves_out_the_road_and_rivers_and_nothing_else(seed):
    built, bare = sample(seed), sample(seed, bare=True)
    assert (bare.road, bare.rivers) == ((), ())
    assert np.array_equal(built.tiles != bare.tiles, built.mask("river", *ROAD, *MOUTHS))


def test_neighbours_join_and_so_mostly_do_their_roads():
    met = []
    for seed in range(25):
        east, west = (generate_terrain(120, 120, seed=seed, origin=(x, 0)) for x in (0, -120))
        both = np.hstack([west.tiles, east.tiles])
        assert_shores_fit(
            Terrain(tiles=both, seed=0, origin=(0, 0), roughness=0, water_level=0, feature_size=4)
        )
        if all(each.road and (each.road[0][0], each.road[-1][0]) == (0, 119) for each in (west, east)):
            met.append(west.road[-1][1] == east.road[0][1])
    assert len(met) > 10
    assert np.mean(met) > 0.8


def test_another_process_makes_the_same_map():
    code = "from antiyoy_codec.generators.terrain import *; print(generate_terrain(150, 99, seed=6))"
    environment = {**os.environ, "PYTHONHASHSEED": "123"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.splitlines() == generate_terrain(150, 99, seed=6).rows()


def test_a_saved_map_can_still_be_continued():
    """People extend their saved maps by seed, so the ground that a seed gives must never change."""
    saved = load(FIXTURES / "generators" / "terrain-v1.json")
    assert generate_terrain(48, 24, seed=12, origin=(-20, 7), feature_size=16) == saved


def test_a_seed_is_chosen_and_kept():
    first, second = generate_terrain(30, 30), generate_terrain(30, 30)
    assert first.seed != second.seed
    assert generate_terrain(30, 30, seed=first.seed) == first


def test_terrain_is_a_value():
    terrain = sample(1)
    copy = pickle.loads(pickle.dumps(terrain))
    assert copy == terrain != sample(1, bare=True)
    assert hash(copy) == hash(terrain)
    with pytest.raises(ValueError, match="read-only"):
        terrain.tiles[0, 0] = 1
    with pytest.raises(SettingError, match='no terrain tile is named "forrest"; did you mean "forest"'):
        terrain.mask("forrest")


def test_progress_runs_through_each_stage():
    calls = []
    generate_terrain(700, 100, seed=1, water_level=0.1, progress=lambda *call: calls.append(call))
    stages = [(stage, list(group)) for stage, group in groupby(calls, lambda call: call[0])]
    assert [stage for stage, _ in stages] == ["ground", "ways", "rivers", "road"]
    for _, group in stages:
        done = [call[1] for call in group]
        assert done == sorted(done)
        assert (done[0], done[-1]) == (0, group[-1][2])


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"width": 0}, "width must be a whole number from 1 to 8192, not 0"),
        ({"height": 8193}, "height must be a whole number from 1 to 8192, not 8193"),
        ({"width": 10**5000}, "width must be .*, not a number that long"),
        ({"seed": -1}, "seed must be a whole number from 0"),
        ({"origin": (1, 2, 3)}, "origin must be two numbers"),
        ({"origin": (0, 10**10)}, "origin y must be"),
        ({"roughness": 1.5}, "roughness must be a number from 0 to 1, not 1.5"),
        ({"water_level": float("nan")}, "water_level must be a number from 0 to 1, not nan"),
        ({"feature_size": 48}, "feature_size must be a power of two from 4 to 1024, not 48"),
        ({"feature_size": 3000}, "feature_size must be a power of two from 4 to 1024, not 3000"),
        ({"rivers": -1}, "rivers must be"),
        ({"rivers": 3, "bare": True}, "bare terrain has no rivers"),
    ],
)
def test_a_wrong_setting_is_named(wrong, message):
    with pytest.raises(SettingError, match=message):
        generate_terrain(**{"width": 10, "height": 10, **wrong})


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"width": 10.5}, "width must be a whole number"),
        ({"seed": True}, "seed must be"),
        ({"seed": "7"}, 'seed must be .*, not "7"'),
    ],
)
def test_a_wrong_type_is_named(wrong, message):
    with pytest.raises(TypeError, match=message):
        generate_terrain(**{"width": 10, "height": 10, **wrong})
