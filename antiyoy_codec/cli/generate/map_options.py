"""The options that ``generate terrain`` and ``generate world`` share: the size, and where the map goes."""

import argparse
import re

from _lintkit import console
from _lintkit.files import STDIN
from _lintkit.progress import Progress
from _lintkit.wording import quote
from antiyoy_codec.generators import SettingError, TileMap, save
from antiyoy_codec.generators.documents import encode_json
from antiyoy_codec.generators.files import check_target
from antiyoy_codec.generators.settings import MAX_SIDE, check_size


def add_size_option(parser: argparse.ArgumentParser, default: tuple[int, int]) -> None:
    """``--size WxH``, as a checked pair."""
    usual = f" (default: {default[0]}x{default[1]})"
    parser.add_argument(
        "--size", type=_size, default=default, metavar="WxH", help=f"tiles, up to {MAX_SIDE} a side{usual}"
    )


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,30})\s*[xX×]\s*(\d{1,30})\s*", text)
    if not match:
        raise argparse.ArgumentTypeError(
            f"expected a width and a height from 1 to {MAX_SIDE}, such as 200x150, not {quote(text)}"
        )
    try:
        return check_size(int(match[1]), int(match[2]))
    except SettingError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_map_output_options(parser: argparse.ArgumentParser) -> None:
    """``-o FILE`` and ``--scale N``, for ``check_map_output`` and ``write_map``."""
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="a .png, .json or .tmx (Tiled) file (default: JSON on stdout)"
    )
    parser.add_argument(
        "--scale", type=int, default=1, metavar="N", help="a PNG's pixels to a tile (default: 1)"
    )


def check_map_output(options: argparse.Namespace, width: int, height: int) -> None:
    """Refuse an output that cannot work before the map is built, not after."""
    path = "stdout.json" if options.output in (None, STDIN) else options.output
    check_target(path, width, height, options.scale)
    console.check_output(options.output)


def write_map(tile_map: TileMap, options: argparse.Namespace, progress: Progress) -> None:
    """Save the map where ``-o`` says, or print its JSON."""
    progress("writing", 0, 1)
    if options.output in (None, STDIN):
        document = encode_json(tile_map)
        progress("writing", 1, 1)
        console.emit(document)
    else:
        save(tile_map, options.output, scale=options.scale)
        progress("writing", 1, 1)
