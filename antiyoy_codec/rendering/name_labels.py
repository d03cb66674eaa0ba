"""Place each province's name where it hides the least of the picture."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from antiyoy_codec.board import Board, Province, distance
from antiyoy_codec.board.geometry import middle
from antiyoy_codec.rendering.captions import caption, text_width
from antiyoy_codec.rendering.grid import Grid
from antiyoy_codec.rendering.palette import DARK, LIGHT, colour_of
from antiyoy_codec.rendering.shapes import Line, Point, Shape, TextShape

_SIZES = (12, 10, 8.5)
_OFFSETS = [(0, 0), *((x, y) for x in (0, -11, 11, -22, 22) for y in (26, -26, 13, -13)), (-22, 0), (22, 0)]
"""The places to try around a hex's centre. Straight above and below are the gaps between pieces."""
_HEXES_TRIED = 40
_MAX_TRIALS = 60_000
"""The places tried in a whole picture, so that thousands of provinces are still quick."""

# A place costs one for each pixel from the province's capital or middle, and these on top.
_COST_PER_HIDDEN_PIXEL = 3
_COST_OF_SHRINKING = 45
_COST_OUTSIDE = 120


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


class Obstacles:
    """The parts of a picture that a name should not cover, indexed by square for quick search."""

    _SQUARE = 64

    def __init__(self) -> None:
        self._squares = defaultdict[tuple[int, int], list[tuple[Box, float]]](list)

    def add(self, box: Box, weight: float = 1) -> None:
        """Add an obstacle. ``weight`` is how bad it is to cover, with 1 for a piece."""
        for square in self._squares_under(box):
            self._squares[square].append((box, weight))

    def hidden_by(self, box: Box) -> float:
        """The weighted area that a box would cover."""
        left, top, right, bottom = box
        touched = {
            (other, weight)
            for square in self._squares_under(box)
            for other, weight in self._squares[square]
            if other.top < bottom and other.bottom > top and other.left < right and other.right > left
        }
        return math.fsum(
            (min(right, other.right) - max(left, other.left))
            * (min(bottom, other.bottom) - max(top, other.top))
            * weight
            for other, weight in touched
        )

    def _squares_under(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(edge // self._SQUARE) for edge in box)
        return product(range(left, right + 1), range(top, bottom + 1))


def widest_label(board: Board) -> float:
    """The width that a picture needs for any of its names."""
    return max((text_width(caption(each.name or ""), _SIZES[0]) for each in board.provinces), default=0) + 16


def name_labels(board: Board, grid: Grid, obstacles: Obstacles, width: float) -> Iterator[Shape]:
    """A label for each named province, in a picture this wide. Small provinces choose first."""
    named = [(each, name) for each in board.provinces if (name := caption(each.name or "").strip())]
    for province, name in sorted(named, key=lambda pair: pair[0].size):
        box, size = _best_place(province, name, board, grid, obstacles, width, _MAX_TRIALS // len(named))
        obstacles.add(Box(box.left - 2, box.top - 1, box.right + 2, box.bottom + 1), weight=3)
        radius, y = (box.bottom - box.top) / 2, (box.top + box.bottom) / 2
        axis = [(box.left + radius, y), (box.right - radius, y)]
        colour = colour_of(province.owner)
        yield Line(axis, colour.mix(LIGHT, 0.35), 2 * radius)
        yield Line(axis, colour.mix(DARK, 0.72), 2 * radius - 2)
        yield TextShape(((box.left + box.right) / 2, y + size * 0.35), name, size, LIGHT, centred=True)


def _best_place(
    province: Province, name: str, board: Board, grid: Grid, obstacles: Obstacles, width: float, trials: int
) -> tuple[Box, float]:
    anchor = province.capitals[0] if province.capitals else middle(province.hexes)
    nearest = heapq.nsmallest(_HEXES_TRIED, province.hexes, key=lambda position: distance(anchor, position))
    spots = {(x + dx, y + dy): None for x, y in map(grid.centre, nearest) for dx, dy in _OFFSETS}
    sizes = [(size, text_width(name, size) + size, size + 6) for size in _SIZES]
    home = grid.centre(anchor)
    # Sorted by the cost of distance and size alone, so that the search can stop early.
    choices = sorted(
        (math.dist(home, spot) + rank * _COST_OF_SHRINKING, spot, label)
        for spot in list(spots)[: max(1, trials // len(sizes))]
        for rank, label in enumerate(sizes)
    )
    best = math.inf, Box(0, 0, 0, 0), 0.0
    for cost, (x, y), (size, label_width, height) in choices:
        if cost >= best[0]:
            break
        x = min(max(x, label_width / 2 + 2), width - label_width / 2 - 2)
        box = Box.around((x, y), label_width, height)
        cost += _COST_PER_HIDDEN_PIXEL * obstacles.hidden_by(box)
        if cost < best[0]:
            best = min(best, (cost + _COST_OUTSIDE * _share_outside(box, province, board, grid), box, size))
    return best[1:]


def _share_outside(box: Box, province: Province, board: Board, grid: Grid) -> float:
    """How much of a label lies outside its province. Sea and neutral land count less than other provinces."""
    total = 0.0
    for step, y in product(range(5), (box.top, box.bottom)):
        position = grid.position_at((box.left + (box.right - box.left) * (step + 0.5) / 5, y))
        under = board.province_at(position)
        total += 0 if under is province else 0.5 if under is None else 1.5
    return total / 10
