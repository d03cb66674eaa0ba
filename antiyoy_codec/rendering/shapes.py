"""The shapes that pictures are made of. Lengths are pixels, y points down, and corners are round."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from antiyoy_codec.rendering.palette import Rgb

Point: TypeAlias = tuple[float, float]

MAX_PIXELS = 4096
"""The longest side of a PNG, and of any picture whose size is given."""


class Polygon(NamedTuple):
    """A closed figure. Its stroke is centred on its edge."""

    points: Sequence[Point]
    fill: Rgb | None
    stroke: Rgb | None = None
    width: float = 1


class Line(NamedTuple):
    """Straight strokes through some points."""

    points: Sequence[Point]
    stroke: Rgb
    width: float


class TextShape(NamedTuple):
    """One line of text. ``at`` is on its baseline, at the left or the middle."""

    at: Point
    text: str
    size: float
    fill: Rgb
    bold: bool = False
    centred: bool = False


class Symbol(NamedTuple):
    """Shapes around the origin that are drawn many times. A name always stands for the same shapes."""

    name: str
    shapes: "Sequence[Shape]"


class SymbolUse(NamedTuple):
    """A symbol drawn at one place."""

    symbol: Symbol
    at: Point
    scale: float = 1


Shape: TypeAlias = Polygon | Line | TextShape | SymbolUse


class Scene(NamedTuple):
    """A picture. The named layers run from back to front; ``origin`` is the centre of hex (0, 0)."""

    width: int
    height: int
    background: Rgb
    description: str
    layers: Mapping[str, Sequence[Shape]]
    origin: Point

    def fit(self, box: tuple[int, int], max_zoom: float = math.inf) -> tuple[float, int, int]:
        """The largest zoom at which the scene fits in a width and height, and its width and height then."""
        zoom = min(max_zoom, box[0] / self.width, box[1] / self.height)
        return zoom, max(1, round(self.width * zoom)), max(1, round(self.height * zoom))


def rectangle(left: float, top: float, right: float, bottom: float) -> list[Point]:
    """The corners of an upright rectangle."""
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
