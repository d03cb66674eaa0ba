"""Provinces' names, each put where it hides least."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from antiyoy_codec.board import Board, Position, Province, distance
from antiyoy_codec.board.geometry import middle
from antiyoy_codec.rendering.grid import COLUMN, HALF_HEIGHT, Grid
from antiyoy_codec.rendering.lettering import caption, width_of
from antiyoy_codec.rendering.palette import INK, PAPER, colour_of
from antiyoy_codec.rendering.shapes import Line, Point, Shape, Text

_SIZES = (12, 10, 8.5)
_NUDGES = [(0, 0), *((x, y) for x in (0, -11, 11, -22, 22) for y in (26, -26, 13, -13)), (-22, 0), (22, 0)]
"""The places to try around a hex's centre. Straight above and below are the gaps between pieces."""
_HEXES_TRIED = 40
_TRIALS = 60_000
"""The places tried in a whole picture, so that thousands of provinces are still quick."""

# What a place costs, beside one for each pixel that it lies from the heart of its province.
_PER_PIXEL_HIDDEN = 3
_FOR_SHRINKING = 45
_FOR_LYING_ABROAD = 120


class Box(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        """The box of this size with this centre."""
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


class Clutter:
    """The parts of a picture that a name should not cover, filed by square for quick search."""

    _SQUARE = 64

    def __init__(self) -> None:
        self._squares = defaultdict[tuple[int, int], list[tuple[Box, float]]](list)

    def add(self, box: Box, weight: float = 1) -> None:
        """Enter something that is so much worse than a piece to cover."""
        for square in self._under(box):
            self._squares[square].append((box, weight))

    def hidden_by(self, box: Box) -> float:
        """The weighted area that a box would cover."""
        left, top, right, bottom = box
        touched = {
            (other, weight)
            for square in self._under(box)
            for other, weight in self._squares[square]
            if other.top < bottom and other.bottom > top and other.left < right and other.right > left
        }
        return math.fsum(
            (min(right, other.right) - max(left, other.left))
            * (min(bottom, other.bottom) - max(top, other.top))
            * weight
            for other, weight in touched
        )

    def _under(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(edge // self._SQUARE) for edge in box)
        return product(range(left, right + 1), range(top, bottom + 1))


def nameplates(board: Board, grid: Grid, clutter: Clutter, width: float) -> Iterator[Shape]:
    """A plate for each named province, in a picture this wide. Small provinces choose first."""
    named = [(each, name) for each in board.provinces if (name := caption(each.name or "").strip())]
    for province, name in sorted(named, key=lambda pair: pair[0].size):
        box, size = _best_place(province, name, board, grid, clutter, width, _TRIALS // len(named))
        clutter.add(Box(box.left - 2, box.top - 1, box.right + 2, box.bottom + 1), weight=3)
        radius, level = (box.bottom - box.top) / 2, (box.top + box.bottom) / 2
        spine = [(box.left + radius, level), (box.right - radius, level)]
        colour = colour_of(province.owner)
        yield Line(spine, colour.towards(PAPER, 0.35), 2 * radius)
        yield Line(spine, colour.towards(INK, 0.72), 2 * radius - 2)
        yield Text(((box.left + box.right) / 2, level + size * 0.35), name, size, PAPER, centred=True)


def _best_place(
    province: Province, name: str, board: Board, grid: Grid, clutter: Clutter, width: float, trials: int
) -> tuple[Box, float]:
    heart = province.capitals[0] if province.capitals else middle(province.hexes)
    nearest = heapq.nsmallest(_HEXES_TRIED, province.hexes, key=lambda position: distance(heart, position))
    spots = {(x + dx, y + dy): None for x, y in map(grid.centre, nearest) for dx, dy in _NUDGES}
    plates = [(size, width_of(name, size) + size, size + 6) for size in _SIZES]
    home = grid.centre(heart)
    # Cheapest first by what is known without looking, so that the search can stop early.
    choices = sorted(
        (math.dist(home, spot) + rank * _FOR_SHRINKING, spot, plate)
        for spot in list(spots)[: max(1, trials // len(plates))]
        for rank, plate in enumerate(plates)
    )
    best: list[tuple[float, Box, float]] = []
    for cost, (x, y), (size, across, height) in choices:
        if best and cost >= best[0][0]:
            break
        x = min(max(x, across / 2 + 2), width - across / 2 - 2)
        box = Box.around((x, y), across, height)
        cost += _PER_PIXEL_HIDDEN * clutter.hidden_by(box)
        if not best or cost < best[0][0]:
            cost += _FOR_LYING_ABROAD * _share_abroad(box, province, board, grid)
            best = [min([*best, (cost, box, size)])]
    return best[0][1:]


def _share_abroad(box: Box, province: Province, board: Board, grid: Grid) -> float:
    """How much of a plate lies on others' land. The sea and neutral land mislead less, and count for less."""
    total = 0.0
    for step, y in product(range(5), (box.top, box.bottom)):
        position = _hex_near((box.left + (box.right - box.left) * (step + 0.5) / 5, y), grid)
        holder = board.province_at(position)
        total += 0 if holder is province else 0.5 if holder is None else 1.5
    return total / 10


def _hex_near(point: Point, grid: Grid) -> Position:
    column = grid.frame.columns.low + round((point[0] - grid.origin[0]) / COLUMN)
    height = grid.frame.altitudes.high - (point[1] - grid.origin[1]) / HALF_HEIGHT
    return round((height - column) / 2), column
