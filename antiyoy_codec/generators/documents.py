"""Convert maps to and from JSON."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import numpy as np

from _lintkit.diagnostics import Locator
from _lintkit.encoding import EncodingError, decode
from _lintkit.json_text import JsonError, check_count, parse_json
from _lintkit.json_writing import pretty_json
from _lintkit.limits import MAX_DOCUMENT_BYTES, MIB
from _lintkit.wording import did_you_mean, plural, quote, series
from antiyoy_codec.generators.errors import InputError, SettingError
from antiyoy_codec.generators.seeds import MAX_SEED
from antiyoy_codec.generators.settings import check_size, of_type, one_of, shown, whole_number
from antiyoy_codec.generators.tilemap import Grid, Tile, TileMap, check_map

VERSION = 1

KINDS = {"terrain": "Terrain", "world": "World"}
"""Each kind of map: the subpackage of that name exports this subclass of TileMap."""

MAX_VALUES = 4_000_000

_TOO_LARGE = f"the limit for a JSON document is {MAX_DOCUMENT_BYTES // MIB} MiB"
_REQUIRED = ("version", "width", "height", "seed", "legend", "rows")
_UNKNOWN = 255


def to_json(tile_map: TileMap) -> dict[str, Any]:
    """The map as plain dicts and lists."""
    check_map(tile_map)
    return {
        "kind": tile_map.kind,
        "version": VERSION,
        "width": tile_map.width,
        "height": tile_map.height,
        "seed": tile_map.seed,
        "legend": {tile.symbol: tile.name for tile in tile_map.legend},
        "rows": tile_map.rows(),
        **tile_map._extras(),
    }


def from_json(document: object) -> TileMap:
    """The inverse of ``to_json``: a ``Terrain`` or a ``World``. Raises InputError for anything else."""
    if not isinstance(document, Mapping) or "kind" not in document:
        error = InputError if isinstance(document, Mapping) else TypeError
        raise error('this is not a generated map, whose document is a JSON object with a "kind"')
    try:
        kind, version = one_of("kind", document["kind"], KINDS), document.get("version")
        if missing := [key for key in _REQUIRED if key not in document]:
            raise InputError(f"the map has no {series(map(quote, missing))}")
        if type(version) is not int or version != VERSION:
            raise InputError(
                f"the map has version {shown(version)}, and this release reads version {VERSION}"
            )
        cls: type[TileMap] = getattr(import_module(f"{__package__}.{kind}"), KINDS[kind])
        width, height = check_size(document["width"], document["height"])
        seed = whole_number("seed", document["seed"], 0, MAX_SEED)
        rows = of_type("rows", document["rows"], list, "a list of strings")
        tiles = _read_rows(rows, width, height, _read_legend(document["legend"], cls.legend))
        return cls._from_extras(tiles, seed, document)
    except (SettingError, TypeError) as error:  # Inside a document, a wrong type is wrong content.
        raise InputError(str(error)) from None


def _read_legend(written: object, legend: tuple[Tile, ...]) -> bytes:
    """A table from byte to tile. Tiles are known by name, so a document may choose its own symbols."""
    indices = {tile.name: index for index, tile in enumerate(legend)}
    table = bytearray([_UNKNOWN] * 256)
    for symbol, name in of_type("legend", written, Mapping, "an object from symbol to name").items():
        if not (isinstance(symbol, str) and len(symbol) == 1 and symbol.isascii()):
            raise InputError(f"legend: {shown(symbol)} is not one ASCII character")
        if not isinstance(name, str) or name not in indices:
            hint = did_you_mean(name, indices) if isinstance(name, str) else ""
            raise InputError(f"legend[{quote(symbol)}]: no tile is named {shown(name)}{hint}")
        table[ord(symbol)] = indices[name]
    return bytes(table)


def _read_rows(rows: list[Any], width: int, height: int, table: bytes) -> Grid:
    if len(rows) != height:
        raise InputError(f"the map has {plural(len(rows), 'row')}, but its height is {height}")
    tiles = np.empty((height, width), dtype=np.uint8)
    for y, row in enumerate(rows):
        if len(of_type(f"rows[{y}]", row, str, "a string")) != width:
            raise InputError(f"rows[{y}] has {plural(len(row), 'tile')}, but the map's width is {width}")
        # No legend has a non-ASCII byte, so up to the first unknown one, bytes and characters line up.
        indices = row.encode("utf-8", "surrogatepass").translate(table)
        if (x := indices.find(_UNKNOWN)) >= 0:
            raise InputError(f"rows[{y}][{x}]: {quote(row[x])} is not in the legend")
        tiles[y] = np.frombuffer(indices, dtype=np.uint8)
    return tiles


def check_fits(size: int) -> None:
    """Refuse to write a document of this many bytes if it could not be loaded back."""
    if size > MAX_DOCUMENT_BYTES:
        raise SettingError(f"the map is too large to load back: {_TOO_LARGE}; write .tmx or .png")


def encode_json(tile_map: TileMap) -> bytes:
    """The document as a file: a line for each row, so that the map can be seen and compared as text."""
    text = pretty_json(to_json(tile_map), ascii_only=True, open_levels=2)
    check_fits(len(text))
    try:
        check_count(text, MAX_VALUES)
    except JsonError as error:
        raise SettingError(f"the map is too large to load back: {error}") from None
    return text.encode("ascii")


def decode_json(data: bytes) -> TileMap:
    """The map in a file's bytes, as any editor may have saved them."""
    if len(data) > MAX_DOCUMENT_BYTES:
        raise InputError(f"the file is too large: {_TOO_LARGE}")
    if data.startswith((b"\x89PNG", b"<?xml")):
        raise InputError("this is a picture or a Tiled map; only a map saved as .json loads back")
    try:
        text = decode(data).text
        return from_json(parse_json(text, MAX_VALUES))
    except TypeError as error:
        raise InputError(str(error)) from None
    except EncodingError as error:
        raise InputError(f"character {error.offset + 1} is not UTF-8 or UTF-16 text") from None
    except JsonError as error:
        line, column, *_ = Locator(text).place(error.offset)
        raise InputError(f"line {line}, column {column}: {error}") from None
