"""Save a map in the format that a file's suffix names, and load one from JSON."""

from pathlib import Path

from _lintkit.files import StrPath, display_name, read_bytes, write_all_atomically
from _lintkit.limits import MAX_DOCUMENT_BYTES
from _lintkit.wording import printable, quote, series
from antiyoy_codec.generators.documents import check_fits, decode_json, encode_json
from antiyoy_codec.generators.errors import InputError, SettingError
from antiyoy_codec.generators.pictures import MAX_SCALE, check_scale, encode_png, to_image
from antiyoy_codec.generators.settings import check_path, whole_number
from antiyoy_codec.generators.tiled import draw_tileset, encode_tmx
from antiyoy_codec.generators.tilemap import TileMap, check_map

SUFFIXES = (".png", ".json", ".tmx")


def save(tile_map: TileMap, path: StrPath, *, scale: int = 1) -> None:
    """Write a map as ``.png``, ``.json`` or ``.tmx``, by the suffix. Nothing is touched on failure.

    ``scale`` is a PNG's pixels to a tile. ``NAME.tmx`` comes with its tileset, ``NAME.tileset.png``.
    """
    check_map(tile_map)
    suffix = check_target(check_path(path), tile_map.width, tile_map.height, scale)
    files: dict[StrPath, bytes] = {}
    if suffix == ".png":
        files[path] = encode_png(to_image(tile_map, scale))
    elif suffix == ".json":
        files[path] = encode_json(tile_map)
    else:
        # The XML holds this name with its control characters escaped, so the file must be named likewise.
        name = printable(Path(path).stem).replace("\\", "_") + ".tileset.png"
        files[path] = encode_tmx(tile_map, name)
        files[Path(path).with_name(name)] = encode_png(draw_tileset(type(tile_map)))
    write_all_atomically(files)


def check_target(path: StrPath, width: int, height: int, scale: int = 1) -> str:
    """The suffix of a file that can hold such a map. It lets a command refuse before a long build."""
    suffix = Path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise SettingError(f"{quote(Path(path).name)} must end in {series(SUFFIXES, 'or')}")
    if suffix == ".png":
        check_scale(scale, width, height)
    elif whole_number("scale", scale, 1, MAX_SCALE) != 1:
        raise SettingError("scale applies only to a .png")
    if suffix == ".json":
        check_fits(height * (width + len('    "",\n')))
    return suffix


def load(path: StrPath) -> TileMap:
    """The ``Terrain`` or ``World`` in a ``.json`` that ``save`` wrote. Raises InputError or OSError."""
    try:
        return decode_json(read_bytes(check_path(path), MAX_DOCUMENT_BYTES))
    except InputError as error:
        raise InputError(f"{printable(display_name(path))}: {error}") from None
