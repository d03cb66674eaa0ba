"""Write maps for the Tiled editor: a TMX document, and the picture that its tileset is cut from."""

import base64
import zlib
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
from PIL import Image

from _lintkit.wording import printable
from antiyoy_codec.generators.documents import VERSION
from antiyoy_codec.generators.pictures import draw
from antiyoy_codec.generators.tilemap import Grid, TileMap

TILE_PIXELS = 16

_PROPERTY_TYPES = {bool: "bool", int: "int", float: "float"}


def draw_tileset(kind: type[TileMap]) -> Image.Image:
    """Every tile of the legend, in one row."""
    return draw(kind, np.arange(len(kind.legend), dtype=np.uint8)[np.newaxis], TILE_PIXELS)


def encode_tmx(tile_map: TileMap, tileset_name: str) -> bytes:
    """The TMX file of a map whose tileset picture lies beside it under this name."""
    markers = list(tile_map._markers())
    size = {"width": tile_map.width, "height": tile_map.height}
    tile_size = {"tilewidth": TILE_PIXELS, "tileheight": TILE_PIXELS}
    root = Element("map", version="1.8", orientation="orthogonal", renderorder="right-down", infinite="0")
    root.attrib |= _texts({**size, **tile_size, "nextlayerid": 3, "nextobjectid": len(markers) + 1})
    # Tiled's integers have 32 bits, so the seed is text. PyTMX refuses a property that has the name of one of
    # its element's attributes, such as "version".
    _add_properties(root, {"kind": tile_map.kind, "format_version": VERSION, "seed": str(tile_map.seed)})

    count = len(tile_map.legend)
    tileset = _add(
        root, "tileset", firstgid=1, name=tile_map.kind, **tile_size, tilecount=count, columns=count
    )
    # Tiled takes a name such as "a:b.png" for a URL.
    source = f"./{tileset_name}" if ":" in tileset_name else tileset_name
    _add(tileset, "image", source=source, width=count * TILE_PIXELS, height=TILE_PIXELS)
    for index, tile in enumerate(tile_map.legend):
        _add(tileset, "tile", id=index, type=tile.name)

    layer = _add(root, "layer", id=1, name=tile_map.kind, **size)
    _add(layer, "data", encoding="base64", compression="zlib").text = _pack(tile_map.tiles)

    if markers:
        group = _add(root, "objectgroup", id=2, name="objects")
        for number, marker in enumerate(markers, 1):
            box = {"x": marker.x, "y": marker.y, "width": 1, "height": 1}
            pixels = {key: tiles * TILE_PIXELS for key, tiles in box.items()}
            element = _add(group, "object", id=number, name=marker.name, type=marker.kind, **pixels)
            _add_properties(element, marker.properties)
    indent(root, " ")
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "unicode").encode() + b"\n"


def _pack(tiles: Grid) -> str:
    """Tile numbers, which count from 1 and take four bytes each: packed by rows to save memory."""
    packer = zlib.compressobj(3)
    chunks = [packer.compress((row.astype(np.uint32) + 1).astype("<u4").tobytes()) for row in tiles]
    return base64.b64encode(b"".join([*chunks, packer.flush()])).decode("ascii")


def _add_properties(parent: Element, properties: Mapping[str, object]) -> None:
    if properties:
        holder = _add(parent, "properties")
        for name, value in properties.items():
            text = str(value).lower() if isinstance(value, bool) else value
            _add(holder, "property", name=name, type=_PROPERTY_TYPES.get(type(value), "string"), value=text)


def _add(parent: Element, tag: str, /, **attributes: object) -> Element:
    return SubElement(parent, tag, _texts(attributes))


def _texts(attributes: Mapping[str, object]) -> dict[str, str]:
    """The values as text. XML cannot hold control characters, so those are escaped."""
    return {key: printable(str(value)) for key, value in attributes.items()}
