"""``antiyoy render``."""

import argparse
import sys
from pathlib import Path
from typing import Literal

import antiyoy_codec as ac
from _lintkit import console
from _lintkit.batch import errors_in
from _lintkit.files import STDIN, is_folder
from _lintkit.wording import quote
from antiyoy_codec.cli.folders import mirror_folder
from antiyoy_codec.cli.inputs import add_input, read_level
from antiyoy_codec.rendering.formats import FORMATS
from antiyoy_codec.rendering.lettering import respelt

_Format = Literal["text", "svg", "png"]
_BY_SUFFIX: dict[str, _Format] = {"": "text", ".txt": "text", ".svg": "svg", ".png": "png"}


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the options."""
    add_input(parser, or_folder=True)
    console.add_output_option(parser)
    parser.add_argument(
        "--format", choices=FORMATS, help="default: by the output's suffix, or else text; svg for a folder"
    )
    parser.add_argument("--coordinates", action="store_true", help="write each hex's position on it")
    parser.add_argument("--marks", action="store_true", help="highlight the hexes that check points at")


def run(options: argparse.Namespace) -> int:
    """Draw a level, or every level in a folder."""
    if is_folder(options.file):
        chosen: _Format = options.format or "svg"
        suffix = ".txt" if chosen == "text" else f".{chosen}"
        return mirror_folder(options, suffix, lambda path: _draw(path, chosen, options), "Drew")
    format = options.format or _format_of(options.output)
    to_terminal = options.output in (None, STDIN) and sys.stdout.isatty()
    if format == "png" and to_terminal:
        raise console.UsageError("a terminal cannot show a PNG; name a file with -o, or redirect the output")
    drawing = _draw(options.file, format, options, colour=to_terminal and console.wants_colour(sys.stdout))
    if to_terminal and isinstance(drawing, str):
        # emit would spell out our colours. The names in a drawing are inert already.
        sys.stdout.write(respelt(drawing, _terminal_can_show))
    else:
        console.emit(drawing, options.output)
    return console.OK


def _format_of(output: str | None) -> _Format:
    suffix = Path(output or "").suffix.lower()
    if suffix not in _BY_SUFFIX:
        raise console.UsageError(
            f"{quote(suffix)} is not .txt, .svg or .png; use one of those, or give --format"
        )
    return _BY_SUFFIX[suffix]


def _draw(path: str, format: _Format, options: argparse.Namespace, *, colour: bool = False) -> str | bytes:
    level = read_level(path, options.encoding)
    marks = ac.check(level) if options.marks else ()
    try:
        with errors_in(path):
            return ac.render(level, format, coordinates=options.coordinates, marks=marks, colour=colour)
    except ImportError as error:
        raise console.UsageError(error) from None


def _terminal_can_show(character: str) -> bool:
    return bool(character.encode(sys.stdout.encoding, "ignore"))
