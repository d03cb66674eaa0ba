"""``antiyoy render``: draw a level as text, SVG or PNG, a saved match as a GIF, or a folder as a gallery."""

import argparse
import re
import sys
from functools import partial
from pathlib import Path
from typing import Any, Literal, cast, get_args

import antiyoy_codec as ac
from _lintkit import console
from _lintkit.batch import errors_in
from _lintkit.files import STDIN, display_name, is_folder
from _lintkit.progress import progress_bar
from _lintkit.wording import plural, quote
from antiyoy_codec.cli import turns
from antiyoy_codec.cli.folders import map_levels, mirror_folder
from antiyoy_codec.cli.inputs import Input, add_input, read_input, read_source
from antiyoy_codec.cli.saved_maps import draw_map
from antiyoy_codec.documents.sources import is_saved_map
from antiyoy_codec.rendering.drawing import Format
from antiyoy_codec.rendering.shapes import MAX_PIXELS

_Format = Format | Literal["html"]
_BY_SUFFIX: dict[str, _Format] = {
    "": "text",
    ".txt": "text",
    ".svg": "svg",
    ".png": "png",
    ".gif": "gif",
    ".html": "html",
    ".htm": "html",
}


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the options."""
    add_input(parser, or_folder=True)
    console.add_output_option(parser)
    parser.add_argument(
        "--format",
        choices=(*get_args(Format), "html"),
        help="default: by the output's suffix, or else text; svg for a folder. html is a gallery",
    )
    turns.add_turn_option(parser, "draw")
    parser.add_argument("--coordinates", action="store_true", help="write each hex's position on it")
    parser.add_argument("--marks", action="store_true", help="highlight the hexes that check points at")
    parser.add_argument("--spheres", action="store_true", help="shade neutral land by its nearest kingdom")
    parser.add_argument("--defence", action="store_true", help="write each guarded hex's defence on it")
    parser.add_argument("--heading", action="store_true", help="add the title, the goal and the relations")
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
    if (options.format or _BY_SUFFIX.get(Path(options.output or "").suffix.lower())) == "html":
        return _write_gallery(options)
    if is_folder(options.file):
        chosen: Format = options.format or "svg"
        _check_options(chosen, options)
        suffix = ".txt" if chosen == "text" else f".{chosen}"
        return mirror_folder(options, suffix, partial(_draw, format=chosen, options=options), "Drew")
    format: Format = options.format or _format_of(options.output)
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


def _write_gallery(options: argparse.Namespace) -> int:
    from antiyoy_codec.rendering.gallery.cards import card_of
    from antiyoy_codec.rendering.gallery.page import gallery_page

    if _is_styled(options) or options.size:
        raise console.UsageError("a gallery draws every level alike, and takes no options for the pictures")
    results, status = map_levels(options, card_of, "Drawing")
    root = Path(options.file) if is_folder(options.file) else Path(options.file).parent
    # The page may be published, so it names nothing outside the folder.
    cards = [
        card._replace(row=card.row._replace(file=Path(card.row.file).relative_to(root).as_posix()))
        for card in filter(None, results)
    ]
    if cards:
        title = Path(options.file).resolve().stem if options.file != STDIN else "Levels"
        console.emit(gallery_page(title, cards), options.output)
    console.say(f"Drew {len(cards):,} of {plural(len(results), 'level')}.")
    return status


def _is_styled(options: argparse.Namespace) -> bool:
    flags = options.coordinates, options.marks, options.spheres, options.defence, options.heading
    return any(flags) or options.turn is not None


def _check_options(format: Format, options: argparse.Namespace) -> None:
    if format == "gif" and (options.marks or options.heading or options.turn is not None):
        raise console.UsageError(
            "a GIF shows the whole match; --heading, --turn and --marks are for a still picture"
        )
    if options.size and format == "text":
        raise console.UsageError(
            "--size is for pictures; name an .svg or .png file with -o, or give --format"
        )


def _format_of(output: str | None) -> Format:
    suffix = Path(output or "").suffix.lower()
    if suffix not in _BY_SUFFIX:
        raise console.UsageError(
            f"{quote(suffix)} is not .txt, .svg, .png, .gif or .html; use one of those, or give --format"
        )
    return cast(Format, _BY_SUFFIX[suffix])


def _draw(path: str, format: Format, options: argparse.Namespace, *, colour: bool = False) -> str | bytes:
    data = read_source(path)
    try:
        with errors_in(path):
            if not is_saved_map(data):
                return _draw_level(read_input(path, options.encoding, data), format, options, colour)
            if _is_styled(options):
                raise console.UsageError(f"{display_name(path)} is a generated map, which takes only --size")
            return draw_map(data, format, options.size)
    except ImportError as error:
        raise console.UsageError(error) from None


def _draw_level(source: Input, format: Format, options: argparse.Namespace, colour: bool) -> str | bytes:
    level, path = source.content.level, source.path
    if options.turn is not None:
        level = turns.chosen_position(level, path, options)
    style = {name: getattr(options, name) for name in ("coordinates", "spheres", "defence", "legend", "size")}
    if format == "gif":
        return _animate(turns.saved_match(level, path, options, "a GIF"), path, style)
    marks = ac.check(level) if options.marks else ()
    return ac.render(level, format, marks=marks, heading=options.heading, colour=colour, **style)


def _animate(match: ac.HdLevel, path: str, style: dict[str, Any]) -> bytes:
    from antiyoy_codec.rendering.animation import to_gif

    def warn(message: str) -> None:
        console.say(f"{display_name(path)}: warning: {message}")

    with progress_bar("frames") as progress:
        return to_gif(match, progress=progress, warn=warn, **style)
