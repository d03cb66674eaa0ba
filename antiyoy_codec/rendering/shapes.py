"""All that a picture is made of. Lengths are pixels, y points down, and every corner and end is round."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from antiyoy_codec.rendering.palette import Rgb

Point: TypeAlias = tuple[float, float]


class Polygon(NamedTuple):
    """A closed figure. Its stroke straddles its edge."""

    points: Sequence[Point]
    fill: Rgb | None
    stroke: Rgb | None = None
    width: float = 1


class Line(NamedTuple):
    """An open run of straight strokes."""

    points: Sequence[Point]
    stroke: Rgb
    width: float


class Text(NamedTuple):
    """One inert line. ``at`` is on its baseline, at the left or the middle."""

    at: Point
    text: str
    size: float
    fill: Rgb
    bold: bool = False
    centred: bool = False


class Symbol(NamedTuple):
    """Shapes around the origin that are drawn many times. A name always stands for the same shapes."""

    name: str
    shapes: Sequence[Polygon | Line | Text]


class Stamp(NamedTuple):
    """One appearance of a symbol."""

    symbol: Symbol
    at: Point
    scale: float = 1


Shape: TypeAlias = Polygon | Line | Text | Stamp


class Scene(NamedTuple):
    """A whole picture, from back to front."""

    width: int
    height: int
    background: Rgb
    description: str
    shapes: Sequence[Shape]


def rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    """The corners of an upright rectangle."""
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
