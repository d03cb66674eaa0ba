"""``antiyoy render``: draw a level as text, SVG or PNG, or a saved match as an animated GIF."""

import argparse
import re
import sys
from pathlib import Path
from typing import Any, Literal, get_args

import antiyoy_codec as ac
from _lintkit import console
from _lintkit.batch import errors_in
from _lintkit.files import STDIN, display_name, is_folder
from _lintkit.progress import progress_bar
from _lintkit.wording import quote
from antiyoy_codec.cli import turns
from antiyoy_codec.cli.folders import mirror_folder
from antiyoy_codec.cli.inputs import add_input, read_level
from antiyoy_codec.rendering.drawing import Format
from antiyoy_codec.rendering.shapes import MAX_PIXELS

_Format = Format | Literal["gif"]
_BY_SUFFIX: dict[str, _Format] = {"": "text", ".txt": "text", ".svg": "svg", ".png": "png", ".gif": "gif"}


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the options."""
    add_input(parser, or_folder=True)
    console.add_output_option(parser)
    parser.add_argument(
        "--format",
        choices=(*get_args(Format), "gif"),
        help="default: by the output's suffix, or else text; svg for a folder",
    )
    turns.add_turn_option(parser, "draw")
    parser.add_argument("--coordinates", action="store_true", help="write each hex's position on it")
    parser.add_argument("--marks", action="store_true", help="highlight the hexes that check points at")
    parser.add_argument("--spheres", action="store_true", help="shade neutral land by its nearest kingdom")
    parser.add_argument("--defence", action="store_true", help="write each guarded hex's defence on it")
    parser.add_argument("--no-legend", dest="legend", action="store_false", help="draw only the map")
    parser.add_argument(
        "--size", type=_size, metavar="N|WxH", help=f"scale a picture to fit these pixels, up to {MAX_PIXELS}"
    )


def _size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*(\d{1,9})\s*(?:[xX×]\s*(\d{1,9})\s*)?", text):
        size = int(match[1]), int(match[2] or match[1])
        if 1 <= min(size) <= max(size) <= MAX_PIXELS:
            return size
    raise argparse.ArgumentTypeError(
        f"expected pixels from 1 to {MAX_PIXELS}, such as 800 or 800x600, not {quote(text)}"
    )


def run(options: argparse.Namespace) -> int:
    """Draw a level, or every level in a folder."""
    if is_folder(options.file):
        chosen: _Format = options.format or "svg"
        _check_options(chosen, options)
        suffix = ".txt" if chosen == "text" else f".{chosen}"
        return mirror_folder(options, suffix, lambda path: _draw(path, chosen, options), "Drew")
    format = options.format or _format_of(options.output)
    _check_options(format, options)
    to_terminal = options.output in (None, STDIN) and sys.stdout.isatty()
    if format in ("png", "gif") and to_terminal:
        raise console.UsageError(
            f"a terminal cannot show a {format.upper()}; name a file with -o, or redirect the output"
        )
    if format == "gif":
        console.check_output(options.output)
    drawing = _draw(options.file, format, options, colour=to_terminal and console.wants_colour(sys.stdout))
    if to_terminal and isinstance(drawing, str):
        # emit would escape our colour codes. Control characters in names are escaped already.
        sys.stdout.write(drawing)
    else:
        console.emit(drawing, options.output, any_suffix=options.format is not None)
    return console.OK


def _check_options(format: _Format, options: argparse.Namespace) -> None:
    if format == "gif" and (options.marks or options.turn is not None):
        raise console.UsageError("a GIF shows the whole match; --turn and --marks are for a still picture")
    if options.size and format == "text":
        raise console.UsageError(
            "--size is for pictures; name an .svg or .png file with -o, or give --format"
        )


def _format_of(output: str | None) -> _Format:
    suffix = Path(output or "").suffix.lower()
    if suffix not in _BY_SUFFIX:
        raise console.UsageError(
            f"{quote(suffix)} is not .txt, .svg, .png or .gif; use one of those, or give --format"
        )
    return _BY_SUFFIX[suffix]


def _draw(path: str, format: _Format, options: argparse.Namespace, *, colour: bool = False) -> str | bytes:
    level = read_level(path, options.encoding)
    if options.turn is not None:
        level = turns.chosen_position(level, path, options)
    marks = ac.check(level) if options.marks else ()
    style = {name: getattr(options, name) for name in ("coordinates", "spheres", "defence", "legend", "size")}
    try:
        with errors_in(path):
            if format == "gif":
                return _animate(turns.saved_match(level, path, options, "a GIF"), path, style)
            return ac.render(level, format, marks=marks, colour=colour, **style)
    except ImportError as error:
        raise console.UsageError(error) from None


def _animate(match: ac.HdLevel, path: str, style: dict[str, Any]) -> bytes:
    """A damaged history is an error. One that only drifts, as the game's resumed saves do, gets a warning."""
    from antiyoy_codec.matches import viewer
    from antiyoy_codec.rendering.animation import to_gif

    def warn(error: ac.LevelCodeError) -> None:
        cause = error.diagnostics[0].message
        console.say(f"{display_name(path)}: warning: {cause}; the animation skips from there to the end")

    with progress_bar("frames") as progress:
        return to_gif(match, progress=progress, on_error=None if viewer.is_broken(match) else warn, **style)
