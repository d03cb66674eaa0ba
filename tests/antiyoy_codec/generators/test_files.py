import base64
import os
import shutil
import struct
import subprocess
import zlib
from xml.etree import ElementTree

import attrs
import numpy as np
import pytest
import pytmx
from PIL import Image

from antiyoy_codec.generators import SettingError, Tile, TileMap, load, save, to_image
from antiyoy_codec.generators.tilemap import Marker
from tests.paths import FIXTURES

TERRAIN = load(FIXTURES / "generators" / "terrain-v1.json")


@attrs.frozen(kw_only=True)
class Town(TileMap):
    kind = "town"
    legend = (Tile("a", "<b>&amp;", (1, 2, 3)), Tile("b", "lawn", (4, 5, 6)))
    name: str

    def _markers(self):
        yield Marker("inn", self.name, 2, 1, {"sign": self.name, "beds": 3, "open": True})


def pixels(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGB"))


def test_a_png_has_a_pixel_for_each_tile(tmp_path):
    save(TERRAIN, tmp_path / "map.PNG")
    colours = {tile.symbol: list(tile.colour) for tile in TERRAIN.legend}
    assert pixels(tmp_path / "map.PNG").tolist() == [[colours[s] for s in row] for row in TERRAIN.rows()]


def test_scale_enlarges_each_tile():
    small, large = (np.array(to_image(TERRAIN, scale).convert("RGB")) for scale in (1, 3))
    assert np.array_equal(large, small.repeat(3, axis=0).repeat(3, axis=1))


def test_each_coast_is_drawn_with_its_water_where_its_name_says():
    water = next(tile.colour for tile in TERRAIN.legend if tile.name == "water")
    for index, tile in enumerate(TERRAIN.legend):
        if tile.name.startswith("coast"):
            alone = attrs.evolve(TERRAIN, tiles=[[index]])
            y, x = np.nonzero((np.array(to_image(alone, 16).convert("RGB")) == water).all(axis=2))
            east, south = (
                ("east" in tile.name) - ("west" in tile.name),
                ("south" in tile.name) - ("north" in tile.name),
            )
            assert (np.sign(x.mean() - 7.5), np.sign(y.mean() - 7.5)) == (east, south), tile.name


def test_a_tiled_map_holds_the_tiles_and_its_own_tileset(tmp_path):
    save(TERRAIN, tmp_path / "map.tmx")
    root = ElementTree.parse(tmp_path / "map.tmx").getroot()
    assert (root.get("width"), root.get("height")) == ("48", "24")
    numbers = struct.unpack(f"<{48 * 24}I", zlib.decompress(base64.b64decode(root.find("layer/data").text)))
    ids = [number - int(root.find("tileset").get("firstgid")) for number in numbers]
    names = {int(tile.get("id")): tile.get("type") for tile in root.iter("tile")}
    assert [names[each] for each in ids] == [TERRAIN.at(x, y).name for y in range(24) for x in range(48)]

    sprites = np.hsplit(pixels(tmp_path / root.find("tileset/image").get("source")), len(names))
    drawn = np.vstack([np.hstack([sprites[each] for each in ids[y * 48 :][:48]]) for y in range(24)])
    assert np.array_equal(drawn, np.array(to_image(TERRAIN, 16).convert("RGB")))


@pytest.mark.parametrize("kind", ["terrain", "world"])
def test_pytmx_loads_the_tiles_and_the_cities(tmp_path, kind):
    saved = load(FIXTURES / "generators" / f"{kind}-v1.json")
    save(saved, tmp_path / "map.tmx")
    tiled = pytmx.TiledMap(str(tmp_path / "map.tmx"))
    assert tiled.properties == {"kind": kind, "format_version": 1, "seed": str(saved.seed)}
    for y, x in np.ndindex(saved.tiles.shape):
        assert tiled.get_tile_properties(x, y, 0)["type"] == saved.at(x, y).name
    assert [(each.x / 16, each.y / 16, each.properties.get("player")) for each in tiled.objects] == [
        (city.x, city.y, city.player) for city in getattr(saved, "cities", ())
    ]


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled's tmxrasterizer is not installed")
@pytest.mark.parametrize("name", ["map", "a:b <&> 'карта' #1%20", "line\nbreak"])
def test_tiled_itself_draws_the_map(tmp_path, name):
    save(TERRAIN, tmp_path / f"{name}.tmx")
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8"}
    command = ["tmxrasterizer", tmp_path / f"{name}.tmx", tmp_path / "drawn.png"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    assert np.array_equal(pixels(tmp_path / "drawn.png"), np.array(to_image(TERRAIN, 16).convert("RGB")))


def test_names_stay_text_in_xml(tmp_path):
    save(Town(tiles=np.eye(3), seed=1, name='"/><x>&\n\x1b\ud800é'), tmp_path / "town.tmx")
    root = ElementTree.parse(tmp_path / "town.tmx").getroot()
    escaped = r'"/><x>&\n\x1b\ud800é'
    (inn,) = root.iter("object")
    assert [inn.get(key) for key in ("name", "type", "x", "y")] == [escaped, "inn", "32", "16"]
    assert [(each.get("type"), each.get("value")) for each in inn.iter("property")] == [
        ("string", escaped),
        ("int", "3"),
        ("bool", "true"),
    ]
    assert root.find("tileset/tile").get("type") == "<b>&amp;"


@pytest.mark.parametrize(
    ("name", "scale", "message"),
    [
        ("map.jpg", 1, '"map.jpg" must end in .png, .json or .tmx'),
        ("map.png", 0, "scale must be a whole number from 1 to 64"),
        ("map.png", 64, "the largest scale for this map is 40"),
        ("map.json", 2, "scale applies only to a .png"),
    ],
)
def test_a_wrong_target_is_refused(tmp_path, name, scale, message):
    with pytest.raises(SettingError, match=message):
        save(Town(tiles=np.zeros((1, 200)), seed=1, name=""), tmp_path / name, scale=scale)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
@pytest.mark.parametrize(("name", "files"), [("map.png", 1), ("map.json", 1), ("map.tmx", 2)])
def test_a_failure_while_writing_leaves_everything_as_it_was(tmp_path, monkeypatch, name, files, failure):
    existing = dict.fromkeys([name, "map.tileset.png"][:files], "precious")
    for each, text in existing.items():
        (tmp_path / each).write_text(text)
    synced = []

    def fail_on_the_last_file(descriptor):
        synced.append(descriptor)
        if len(synced) == files:
            raise failure

    monkeypatch.setattr(os, "fsync", fail_on_the_last_file)
    with pytest.raises(failure):
        save(TERRAIN, tmp_path / name)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == existing


@pytest.mark.parametrize("tiles", [[0, 1], [[2]], [[]]])
def test_a_map_needs_a_grid_of_its_own_tiles(tiles):
    with pytest.raises(SettingError):
        Town(tiles=tiles, seed=1, name="")
