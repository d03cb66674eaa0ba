"""An argument of the wrong type raises a plain TypeError that names it."""

import inspect

import pytest

from antiyoy_codec.generators import GenerationError, from_json, load, save, to_image, to_json
from antiyoy_codec.generators.terrain import generate_terrain, heights
from antiyoy_codec.generators.world import (
    WorldSettings,
    generate_world,
    load_settings,
    recommend_settings,
    save_settings,
)

TERRAIN = generate_terrain(4, 4, seed=1)
GOOD = {
    "width": 4,
    "height": 4,
    "seed": 1,
    "x": 0,
    "y": 0,
    "tile_map": TERRAIN,
    "path": "a.json",
    "settings": {},
}
FUNCTIONS = [
    *(from_json, load, save, to_image, to_json, generate_terrain, heights, TERRAIN.at),
    *(generate_world, load_settings, recommend_settings, save_settings),
    *(WorldSettings().land_percent, WorldSettings()["large.size"].in_tiles),
]


@pytest.mark.parametrize(
    ("function", "name"),
    [(function, name) for function in FUNCTIONS for name in inspect.signature(function).parameters],
    ids=lambda each: getattr(each, "__name__", each),
)
@pytest.mark.parametrize("wrong", [object(), b"1", {1}])
def test_every_argument_is_checked(function, name, wrong, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arguments = {key: GOOD[key] for key in inspect.signature(function).parameters if key in GOOD}
    with pytest.raises(TypeError, match=name) as caught:
        function(**arguments | {name: wrong})
    assert type(caught.value) is TypeError
    assert not list(tmp_path.iterdir())


def test_a_name_and_changes_to_settings_are_checked():
    with pytest.raises(TypeError, match="each of names must be a tile's name, not a list"):
        TERRAIN.mask(["water"])
    with pytest.raises(TypeError, match="settings must be a table"):
        WorldSettings() | [1]


def test_a_value_out_of_range_is_no_type_error():
    with pytest.raises(GenerationError) as caught:
        generate_terrain(0, 4)
    assert not isinstance(caught.value, TypeError)
