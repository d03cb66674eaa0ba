"""The way in: a level and the name of a format."""

from collections.abc import Iterable
from typing import Literal, overload

from _lintkit.diagnostics import Diagnostic
from antiyoy_codec.board import Level
from antiyoy_codec.board.fields import show
from antiyoy_codec.errors import field_error
from antiyoy_codec.rendering.picture import compose
from antiyoy_codec.rendering.survey import Survey
from antiyoy_codec.rendering.svg import to_svg
from antiyoy_codec.rendering.terminal import to_text

FORMATS = ("text", "svg", "png")


@overload
def render(
    level: Level,
    format: Literal["text", "svg"] = "text",
    *,
    coordinates: bool = False,
    marks: Iterable[Diagnostic] = (),
    colour: bool = False,
) -> str: ...
@overload
def render(
    level: Level,
    format: Literal["png"],
    *,
    coordinates: bool = False,
    marks: Iterable[Diagnostic] = (),
    colour: bool = False,
) -> bytes: ...
def render(
    level: Level,
    format: Literal["text", "svg", "png"] = "text",
    *,
    coordinates: bool = False,
    marks: Iterable[Diagnostic] = (),
    colour: bool = False,
) -> str | bytes:
    """Draw a level the same way up as in the game, with a legend.

    ``coordinates`` writes each hex's position on it. ``marks`` highlights the hexes that diagnostics point
    at. ``colour`` adds ANSI colours to text; pictures are always in colour.

    Raises LevelCodeError if the land is too far-flung to draw, and ImportError for a PNG without Pillow.
    """
    if not isinstance(level, Level):
        raise field_error(
            "wrong-value", "level", f"{show(level)} is not a level; loads reads one from a code"
        )
    if format not in FORMATS:
        raise field_error("wrong-value", "format", f'{show(format)} is not "text", "svg" or "png"')
    survey = Survey(level.board, marks)
    if format == "text":
        return to_text(survey, coordinates=coordinates, colour=colour)
    if format == "svg":
        return to_svg(compose(survey, coordinates=coordinates))
    from antiyoy_codec.rendering.png import to_png

    return to_png(compose(survey, coordinates=coordinates))
