"""Terrain and worlds that were saved as JSON can be drawn, and used as land."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import antiyoy_codec as ac
from antiyoy_codec.generators import InputError, load, save
from antiyoy_codec.generators.levels import generate_level
from antiyoy_codec.generators.terrain import Terrain, generate_terrain
from tests.paths import FIXTURES

MAPS = [FIXTURES / "generators" / f"{kind}-v1.json" for kind in ("terrain", "world")]


@pytest.mark.parametrize("path", MAPS, ids=lambda path: path.stem)
def test_render(antiyoy, write, path):
    document, picture = json.loads(path.read_text()), write("map.png", b"")
    assert antiyoy("render", path).out.splitlines() == document["rows"]
    assert ElementTree.fromstring(antiyoy("render", path, "--format", "svg").out).tag.endswith("svg")
    antiyoy("render", path, "-o", picture, "--size", f"{2 * document['width']}x4000")
    with Image.open(picture) as image:
        assert image.size == (2 * document["width"], 2 * document["height"])
        assert image.convert("RGB").getpixel((0, 0)) == load(path).at(0, 0).colour
    assert antiyoy("render", path, "--spheres").status == 2


def test_a_wrong_type_in_a_map_is_bad_input(antiyoy, write):
    path = write("map.json", json.dumps(json.loads(MAPS[0].read_text()) | {"width": "wide"}))
    for outcome in antiyoy("render", path), antiyoy("generate", "level", "--land", path):
        assert (outcome.status, "width must be a whole number" in outcome.err) == (1, True)


def test_a_lake_of_the_map_is_a_lake_of_the_level(antiyoy, write):
    tiles = np.full((40, 40), [tile.name for tile in Terrain.legend].index("grass"))
    tiles[12:28, 12:28] = 0
    terrain = Terrain(tiles=tiles, seed=0, origin=(0, 0), roughness=0, water_level=0, feature_size=4)
    save(terrain, path := write("ring.json", ""))
    level = ac.loads(antiyoy("generate", "level", "--land", path, "--seed", 1, "--no-playtest").out)
    middle = tuple(round(sum(axis) / len(axis)) for axis in zip(*level.board, strict=True))
    assert (len(level.board.islands), middle in level.board) == (1, False)
    assert generate_level(terrain, seed=1, playtest=False) == level


def test_a_map_without_land_is_refused():
    with pytest.raises(InputError, match="the terrain has no land"):
        generate_level(generate_terrain(20, 20, seed=1, water_level=1))
