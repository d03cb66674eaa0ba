from functools import cache
from hashlib import sha256

import numpy as np
import pytest
from scipy import ndimage

from antiyoy_codec.generators import InputError, SettingError, from_json, to_json
from antiyoy_codec.generators.terrain import generate_terrain
from tests.antiyoy_codec.generators.terrain.test_terrain import (
    INLAND,
    ROAD,
    WATER,
    assert_shores_fit,
    assert_unbroken,
    places,
)

WIDTHS = (4, 5, 8, 16, 64)
many_seeds = pytest.mark.parametrize("seed", range(30))


def settings(seed):
    return {
        "seed": seed,
        "roughness": (0, 0.5, 1)[seed % 3],
        "water_level": (0, 0.1, 0.3, 0.6)[seed % 4],
        "feature_size": (8, 64)[seed % 2],
        "wide_river": WIDTHS[seed % 5],
    }


@cache
def sample(seed, bare=True):
    return generate_terrain(70 + 7 * seed, 150, origin=(seed * 50 - 700, -seed), **settings(seed), bare=bare)


@many_seeds
def test_a_channel_of_the_width_runs_from_the_north_edge_to_the_south(seed):
    terrain = sample(seed)
    # Where a round boat fits. The grid takes up to two tiles off a slanting channel.
    deep_enough = ndimage.distance_transform_edt(terrain.mask(*WATER)) >= terrain.wide_river / 2 - 1
    channels, _ = ndimage.label(deep_enough)
    assert set(channels[0]) & set(channels[-1]) - {0}
    assert_shores_fit(terrain)


@pytest.mark.parametrize("width", [4, 8, 16])
def test_it_winds_and_is_not_much_wider_than_asked(width):
    water = generate_terrain(300, 600, seed=1, water_level=0, wide_river=width, bare=True).mask(*WATER)
    assert width <= np.median(water.sum(axis=1)) < 1.6 * width
    assert np.ptp(water.argmax(axis=1)) > 3 * width


@many_seeds
def test_the_road_is_unbroken_and_crosses_water_only_on_a_straight_bridge(seed):
    terrain, bare = sample(seed, bare=False), sample(seed)
    assert_unbroken(terrain.road)
    assert set(terrain.road) == places(terrain.mask(*ROAD))
    bridge = set(terrain.road) - places(bare.mask(*INLAND))
    assert bridge <= places(terrain.mask("road over river"))
    assert not any((x, y + 1) in bridge for x, y in bridge)


@pytest.mark.parametrize("seed", range(10))
def test_on_dry_land_the_road_bridges_it_once_and_streams_flow_into_it(seed):
    terrain = generate_terrain(120, 120, seed=seed, water_level=0, wide_river=WIDTHS[seed % 4], rivers=2)
    assert (terrain.road[0][0], terrain.road[-1][0]) == (0, 119)
    assert ndimage.label(terrain.mask(*WATER))[1] == 2
    assert len(terrain.rivers) == 2


@pytest.mark.parametrize("seed", range(10))
def test_the_window_to_the_south_continues_it(seed):
    whole = sample(seed)
    south = generate_terrain(
        whole.width, 60, origin=(whole.origin[0], 90 - seed), **settings(seed), bare=True
    )
    assert np.array_equal(south.tiles, whole.tiles[90:])


@pytest.mark.parametrize("seed", [seed for seed in range(30) if seed % 5 < 3])
def test_it_leaves_the_west_and_east_edges_as_they_were(seed):
    wet = sample(seed)
    dry = generate_terrain(wet.width, 150, origin=wet.origin, **settings(seed) | {"wide_river": 0}, bare=True)
    assert np.array_equal(wet.tiles[:, [0, -1]], dry.tiles[:, [0, -1]])


def test_its_course_never_changes():
    """Saved maps are continued to the north and south, so never update this digest."""
    terrain = generate_terrain(150, 200, seed=7, origin=(-30, 11), wide_river=8, bare=True)
    assert sha256(str(terrain).encode()).hexdigest()[:16] == "a1adfa7bae557bb4"


@pytest.mark.parametrize("size", [(1, 1), (3, 40), (40, 1), (12, 12)])
def test_a_map_of_any_size_can_have_one(size):
    assert generate_terrain(*size, seed=1, water_level=0, wide_river=8).mask(*WATER, *ROAD).any(axis=1).all()


def test_it_is_saved_only_if_there_is_one():
    document = to_json(sample(2, bare=False))
    assert (document["wide_river"], from_json(document)) == (8, sample(2, bare=False))
    assert "wide_river" not in to_json(generate_terrain(9, 9))
    with pytest.raises(InputError, match="wide_river must be"):
        from_json(document | {"wide_river": 2})


@pytest.mark.parametrize("width", [3, 65, -1, True, False, None, "8"])
def test_a_wrong_width_is_refused(width):
    with pytest.raises(
        SettingError if type(width) is int else TypeError,
        match="wide_river must be a whole number from 4 to 64",
    ):
        generate_terrain(9, 9, wide_river=width)


def test_the_command_has_a_usual_width_and_takes_a_saved_one(antiyoy, tmp_path):
    home = tmp_path / "home.json"
    antiyoy("generate", "terrain", "--size", "60x20", "--seed", "1", "--wide-river", "-o", home)
    assert '"wide_river": 8,' in antiyoy("generate", "terrain", "--like", home, "--origin", "0,20").out
    assert '"wide_river": 5,' in antiyoy("generate", "terrain", "--like", home, "--wide-river", "5").out
    assert "wide_river" not in antiyoy("generate", "terrain", "--like", home, "--wide-river", "0").out
