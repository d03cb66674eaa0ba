"""What the commands that make a grid share. Such a command reads:

def configure(parser):
    add_size_option(parser, default=(200, 200))
    add_seed_option(parser)
    add_map_output_options(parser)

def run(options):
    check_map_output(options, *options.size)
    seed = seed_from(options)
    with progress_bar() as progress:
        write_map(build(*options.size, seed=seed, progress=progress), options, progress)
    return console.OK
"""

import argparse
import errno
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Never

from tqdm import tqdm

from _lintkit import console
from _lintkit.files import STDIN
from _lintkit.wording import quote
from antiyoy_codec.generators import Progress, SettingError, TileMap, save
from antiyoy_codec.generators.documents import encode_json
from antiyoy_codec.generators.files import check_target
from antiyoy_codec.generators.progress import silent
from antiyoy_codec.generators.settings import MAX_SIDE, check_size


def add_size_option(parser: argparse.ArgumentParser, default: tuple[int, int] | None) -> None:
    """``--size WxH``, as a checked pair."""
    usual = f" (default: {default[0]}x{default[1]})" if default else ""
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
    check_place(options.output)


def check_place(path: str | None) -> None:
    """Raise the OSError that writing to a folder, or into a missing one, would raise after the work."""
    if path is None or path == STDIN:
        return
    if Path(path).is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), path or ".")
    if not Path(path).parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)


def write_map(tile_map: TileMap, options: argparse.Namespace, progress: Progress = silent) -> None:
    """Save the map where ``-o`` says, or print its JSON."""
    progress("writing", 0, 1)
    if options.output in (None, STDIN):
        document = encode_json(tile_map)
        progress("writing", 1, 1)
        console.emit(document)
    else:
        save(tile_map, options.output, scale=options.scale)
        progress("writing", 1, 1)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A callback that draws a bar if stderr is a terminal. The bar is wiped whenever a stage ends."""
    if not sys.stderr.isatty():
        yield silent
        return
    bar = _Bar()
    try:
        yield bar.show
    finally:
        bar.wipe()


class _Bar:
    _FORMAT = "{desc:14} {percentage:3.0f}%|{bar}| {elapsed}"

    def __init__(self) -> None:
        self._bar: tqdm[Never] | None = None

    def show(self, stage: str, done: int, total: int) -> None:
        if self._bar is not None and (done >= total or (self._bar.desc, self._bar.total) != (stage, total)):
            self.wipe()
        if done < total:
            if self._bar is None:
                self._bar = tqdm(desc=stage, total=total, leave=False, bar_format=self._FORMAT)
            self._bar.update(done - self._bar.n)

    def wipe(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
