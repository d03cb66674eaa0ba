"""Maps to and from JSON."""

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
from antiyoy_codec.generators.settings import check_size, shown, whole_number
from antiyoy_codec.generators.tilemap import Grid, Tile, TileMap

VERSION = 1

KINDS = {"terrain": "Terrain", "world": "World"}
"""Each kind of map: the subpackage of that name exports this subclass of TileMap."""

MAX_VALUES = 4_000_000

_TOO_LARGE = f"the limit for a JSON document is {MAX_DOCUMENT_BYTES // MIB} MiB"
_UNKNOWN = 255


def to_json(tile_map: TileMap) -> dict[str, Any]:
    """The map as plain dicts and lists."""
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
        raise InputError('this is not a generated map, which is a JSON object with a "kind"')
    kind, version = document["kind"], document.get("version")
    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError(f"kind must be {series(map(quote, KINDS), 'or')}, not {shown(kind)}")
    if missing := [k for k in ("version", "width", "height", "seed", "legend", "rows") if k not in document]:
        raise InputError(f"the map has no {series(map(quote, missing))}")
    if type(version) is not int or version != VERSION:
        raise InputError(f"the map has version {shown(version)}, and this release reads version {VERSION}")
    cls: type[TileMap] = getattr(import_module(f"{__package__}.{kind}"), KINDS[kind])
    try:
        width, height = check_size(document["width"], document["height"])
        seed = whole_number("seed", document["seed"], 0, MAX_SEED)
        tiles = _read_rows(document["rows"], width, height, _read_legend(document["legend"], cls.legend))
        return cls._from_extras(tiles, seed, document)
    except SettingError as error:
        raise InputError(str(error)) from None


def _read_legend(written: object, legend: tuple[Tile, ...]) -> bytes:
    """A table from byte to tile. Tiles are known by name, so a document may choose its own symbols."""
    if not isinstance(written, Mapping):
        raise InputError(f"legend must be an object from symbol to name, not {shown(written)}")
    indices = {tile.name: index for index, tile in enumerate(legend)}
    table = bytearray([_UNKNOWN] * 256)
    for symbol, name in written.items():
        if not (isinstance(symbol, str) and len(symbol) == 1 and symbol.isascii()):
            raise InputError(f"legend: {shown(symbol)} is not one ASCII character")
        if not isinstance(name, str) or name not in indices:
            hint = did_you_mean(name, indices) if isinstance(name, str) else ""
            raise InputError(f"legend[{quote(symbol)}]: no tile is named {shown(name)}{hint}")
        table[ord(symbol)] = indices[name]
    return bytes(table)


def _read_rows(rows: object, width: int, height: int, table: bytes) -> Grid:
    if not isinstance(rows, list):
        raise InputError(f"rows must be a list of strings, not {shown(rows)}")
    if len(rows) != height:
        raise InputError(f"the map has {plural(len(rows), 'row')}, but its height is {height}")
    tiles = np.empty((height, width), dtype=np.uint8)
    for y, row in enumerate(rows):
        if not isinstance(row, str):
            raise InputError(f"rows[{y}] must be a string, not {shown(row)}")
        if len(row) != width:
            raise InputError(f"rows[{y}] has {plural(len(row), 'tile')}, but the map's width is {width}")
        # The bytes of a character beyond ASCII are in no legend, and all before the first are one byte each.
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
    except EncodingError as error:
        raise InputError(f"character {error.offset + 1} is not UTF-8 or UTF-16 text") from None
    except JsonError as error:
        line, column, *_ = Locator(text).place(error.offset)
        raise InputError(f"line {line}, column {column}: {error}") from None
