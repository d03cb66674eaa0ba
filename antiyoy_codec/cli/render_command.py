"""``antiyoy render``."""

import argparse
import sys
from pathlib import Path
from typing import Literal

import antiyoy_codec as ac
from _lintkit import console
from _lintkit.files import STDIN
from _lintkit.wording import quote
from antiyoy_codec.cli.inputs import add_input, blaming, read_level
from antiyoy_codec.rendering.formats import FORMATS
from antiyoy_codec.rendering.lettering import respelt

_Format = Literal["text", "svg", "png"]
_BY_SUFFIX: dict[str, _Format] = {"": "text", ".txt": "text", ".svg": "svg", ".png": "png"}


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the options."""
    add_input(parser)
    console.add_output_option(parser)
    parser.add_argument("--format", choices=FORMATS, help="default: by the output's suffix, or else text")
    parser.add_argument("--coordinates", action="store_true", help="write each hex's position on it")
    parser.add_argument("--marks", action="store_true", help="highlight the hexes that check points at")


def run(options: argparse.Namespace) -> int:
    """Draw the level."""
    format = options.format or _format_of(options.output)
    to_stdout = options.output in (None, STDIN)
    to_terminal = to_stdout and sys.stdout.isatty()
    if format == "png" and to_terminal:
        raise console.UsageError("a terminal cannot show a PNG; name a file with -o, or redirect the output")
    if not to_stdout and _same_file(options.file, options.output):
        raise console.UsageError(
            f"the drawing would replace the level in {options.output}; name another file"
        )
    level = read_level(options.file, options.encoding)
    marks = ac.check(level) if options.marks else ()
    colour = to_terminal and console.wants_colour(sys.stdout)
    try:
        with blaming(options.file):
            drawing = ac.render(level, format, coordinates=options.coordinates, marks=marks, colour=colour)
    except ImportError as error:
        raise console.UsageError(error) from None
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


def _same_file(source: str, output: str) -> bool:
    return source != STDIN and Path(output).is_file() and Path(output).samefile(source)


def _terminal_can_show(character: str) -> bool:
    return bool(character.encode(sys.stdout.encoding, "ignore"))
