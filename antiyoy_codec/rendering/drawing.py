"""``render``: check its arguments, and draw the level in the format asked for."""

from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, TypedDict, Unpack, overload

from _lintkit.diagnostics import Diagnostic
from antiyoy_codec.board import Level
from antiyoy_codec.codes import AnyLevel, as_level
from antiyoy_codec.comparison.changes import Change
from antiyoy_codec.errors import field_error, require_type, type_error
from antiyoy_codec.fields.types import INTEGER, one_of, show
from antiyoy_codec.rendering.contents import Contents
from antiyoy_codec.rendering.headings import Heading
from antiyoy_codec.rendering.picture import build_scene
from antiyoy_codec.rendering.shapes import MAX_PIXELS
from antiyoy_codec.rendering.svg import to_svg
from antiyoy_codec.rendering.terminal import to_text

Format: TypeAlias = Literal["text", "svg", "png", "gif"]


class _Options(TypedDict, total=False):
    coordinates: bool
    marks: Iterable[Diagnostic | Change]
    colour: bool
    legend: bool
    heading: bool
    spheres: bool
    defence: bool
    size: int | tuple[int, int] | None
    interactive: bool


@overload
def render(level: Level, format: Literal["text", "svg"] = "text", **options: Unpack[_Options]) -> str: ...
@overload
def render(level: Level, format: Literal["png", "gif"], **options: Unpack[_Options]) -> bytes: ...
def render(
    level: Level,
    format: Format = "text",
    *,
    coordinates: bool = False,
    marks: Iterable[Diagnostic | Change] = (),
    colour: bool = False,
    legend: bool = True,
    heading: bool = False,
    spheres: bool = False,
    defence: bool = False,
    size: int | tuple[int, int] | None = None,
    interactive: bool = False,
) -> str | bytes:
    """Draw a level the same way up as in the game, or with "gif" a saved HD match, turn by turn.

    ``coordinates`` writes each hex's position on it. ``marks`` highlights the hexes of diagnostics, or of
    the changes from ``diff``. ``heading`` adds the title, the goal and the relations. ``spheres`` shades
    neutral land in the colour of the nearest kingdom. ``defence`` writes each guarded hex's defence on it.
    ``colour`` adds ANSI colours to text. ``size`` scales a picture to fit a square, or a (width, height), of
    that many pixels. ``interactive`` gives an SVG the attributes with which a script can find a hex.

    Raises LevelCodeError if the land spans too many hexes to draw, or a match's history is damaged, and
    ImportError for a PNG or a GIF without Pillow.
    """
    if not isinstance(level, Level):
        raise type_error("level", f"{show(level)} is not a level; loads reads one from a code")
    one_of(format, Format, "format")
    flags = {"coordinates": coordinates, "colour": colour, "legend": legend, "spheres": spheres}
    for name, flag in (flags | {"heading": heading, "defence": defence, "interactive": interactive}).items():
        require_type(flag, bool, name, "True or False")
    box = None if size is None else _check_size(size, format)
    contents = Contents(level.board, marks, spheres=spheres, defence=defence)
    if format == "gif":
        if heading or contents.rules:
            raise field_error("wrong-value", "format", "heading and marks are for a still picture")
        return _animate(
            as_level(level),
            coordinates=coordinates,
            legend=legend,
            spheres=spheres,
            defence=defence,
            size=box,
        )
    lines = Heading.of(as_level(level)) if heading else None
    if format == "text":
        text = to_text(contents, coordinates=coordinates, colour=colour, legend=legend)
        return f"{lines}\n{text}" if lines else text
    scene = build_scene(contents, coordinates=coordinates, legend=legend, heading=lines)
    if format == "svg":
        return to_svg(scene, box, interactive=interactive)
    from antiyoy_codec.rendering.png import to_png

    return to_png(scene, box)


def _animate(level: AnyLevel, **style: Any) -> bytes:
    from antiyoy_codec.rendering.animation import to_gif

    if level.format != "hd" or not level.is_saved_match:
        raise field_error(
            "cannot-replay", "level", "a GIF needs a saved HD match, and this level has no events"
        )
    return to_gif(level, **style)


def _check_size(size: object, format: Format) -> tuple[int, int]:
    """The width and height that a picture must fit in."""
    sides = size if isinstance(size, tuple | list) and len(size) == 2 else (size, size)
    width, height = (INTEGER.accept(side, "size") for side in sides)
    if format == "text":
        raise field_error("wrong-value", "size", "only an SVG or a PNG has a size")
    for side in width, height:
        if not 1 <= side <= MAX_PIXELS:
            raise field_error("wrong-value", "size", f"a side must be 1 to {MAX_PIXELS} pixels, not {side}")
    return width, height
