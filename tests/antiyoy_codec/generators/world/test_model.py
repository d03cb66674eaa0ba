import json
import re
from xml.etree import ElementTree

import attrs
import numpy as np
import pytest

from antiyoy_codec.generators import InputError, from_json, load, save, to_image, to_json
from antiyoy_codec.generators.world import World, generate_world
from tests.paths import FIXTURES

SAMPLE = FIXTURES / "generators" / "world-v1.json"


def test_the_frozen_sample_of_version_1():
    world, document = load(SAMPLE), json.loads(SAMPLE.read_text())
    assert isinstance(world, World)
    assert world.rows() == document["rows"]
    assert [(city.x, city.y, city.player) for city in world.cities] == [
        (city["x"], city["y"], city["player"]) for city in document["cities"]
    ]
    assert [mass.tiles for mass in world.masses] == [mass["tiles"] for mass in document["masses"]]
    assert world.settings["cities.placement"] == "proportional"


def test_a_saved_world_loads_back_and_can_be_built_again(tmp_path):
    world = generate_world(
        60, 40, {"shapes.enabled": True, "players.count": 3, "large.border_east": 5}, seed=3
    )
    save(world, tmp_path / "world.json")
    loaded = load(tmp_path / "world.json")
    assert loaded == world == generate_world(loaded.width, loaded.height, loaded.settings, seed=loaded.seed)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["cities"], None, "cities must be a list"),
        (["cities", 0], 7, "cities[0] must be an object"),
        (["cities", 1, "x"], 48, "cities[1].x must be a whole number from 0 to 47"),
        (["cities", 0, "mass"], 99, "cities[0].mass must be"),
        (["cities", 0, "coastal"], "yes", "cities[0].coastal must be true or false"),
        (["cities", 0, "specialty"], [], "cities[0].specialty must be"),
        (["masses", 0, "size"], "huge", "masses[0].size must be"),
        (["settings", "large.count"], -1, "large.count must be"),
        (["settings"], [], "settings must be an object"),
        (["notes"], [1], "notes[0] must be text"),
    ],
)
def test_a_damaged_document_names_the_place(path, value, message):
    holder = document = to_json(load(SAMPLE))
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    with pytest.raises(InputError, match=re.escape(message)):
        from_json(document)


def test_tiled_gets_each_city_as_an_object(tmp_path):
    world = load(SAMPLE)
    save(world, tmp_path / "world.tmx")
    objects = ElementTree.parse(tmp_path / "world.tmx").findall("objectgroup/object")
    assert [(int(each.get("x")) // 16, int(each.get("y")) // 16) for each in objects] == [
        (city.x, city.y) for city in world.cities
    ]
    assert objects[0].get("name") == "player 1"
    assert objects[0].find("properties/property[@name='production']").get("value") == str(
        world.cities[0].production
    )


def test_a_large_picture_marks_its_tiles():
    world = load(SAMPLE)
    x, y = world.cities[0].x, world.cities[0].y
    assert to_image(world).convert("RGB").getpixel((x, y)) == world.at(x, y).colour
    assert len(to_image(world, 16).crop((16 * x, 16 * y, 16 * x + 16, 16 * y + 16)).getcolors()) == 2


def test_each_starting_city_has_its_own_colour_and_number():
    world = generate_world(300, 180, {"players.count": 16}, seed=1)
    starts = world.cities[:16]
    small, large = to_image(world).convert("RGB"), to_image(world, 16).convert("RGB")
    colours = [small.getpixel((city.x, city.y)) for city in starts]
    assert len({*colours, *(tile.colour for tile in world.legend)}) == 16 + len(world.legend) - 1
    tiles = [np.array(large.crop((16 * c.x, 16 * c.y, 16 * c.x + 16, 16 * c.y + 16))) for c in starts]
    assert [tuple(tile[0, 0]) for tile in tiles] == colours
    assert len({(tile == 0).all(axis=2).tobytes() for tile in tiles}) == 16


@pytest.mark.parametrize(("x", "y", "box"), [(20, 10, (33, 13, 48, 28)), (0, 0, (0, 0, 15, 15))])
def test_a_badge_is_legible_at_a_small_scale_and_stays_in_the_picture(x, y, box):
    world = load(SAMPLE)
    world = attrs.evolve(world, cities=(attrs.evolve(world.cities[1], x=x, y=y),))
    rows, columns = np.nonzero((np.array(to_image(world, 2).convert("RGB")) == (255, 225, 25)).all(axis=2))
    assert (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) == box
