"""Flat-topped hexes that stand in columns, as in both games.

A position is ``(row, column)``. Columns count to the right and rows upwards, and each column stands half a
hex higher than the one to its left.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple, TypeAlias

Position: TypeAlias = tuple[int, int]
Transform: TypeAlias = Callable[[Position], Position]

STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
"""From a hex to its neighbours, clockwise from the top."""


def neighbours(position: Position) -> list[Position]:
    """The six positions around one, clockwise from the top."""
    row, column = position
    return [(row + rows, column + columns) for rows, columns in STEPS]


def distance(start: Position, end: Position) -> int:
    """The number of steps between two positions, as the crow flies."""
    rows, columns = end[0] - start[0], end[1] - start[1]
    return max(abs(rows), abs(columns), abs(rows + columns))


def area(centre: Position, radius: int) -> list[Position]:
    """Every position at most ``radius`` steps from the centre."""
    return [
        (centre[0] + rows, centre[1] + columns)
        for rows in range(-radius, radius + 1)
        for columns in range(max(-radius, -radius - rows), min(radius, radius - rows) + 1)
    ]


def altitude(position: Position) -> int:
    """How high on the screen a hex stands, in half hexes."""
    return 2 * position[0] + position[1]


def connected(positions: Iterable[Position]) -> Iterator[list[Position]]:
    """The groups of positions that touch, in no particular order."""
    listed = list(positions)
    # Numbering the positions row by row turns each step into one addition, which halves the time.
    width = Extent.of([column for _, column in listed]).span + 2
    left = {position[0] * width + position[1]: position for position in listed}
    steps = [rows * width + columns for rows, columns in STEPS]
    while left:
        number, position = left.popitem()
        numbers, group = [number], [position]
        for number in numbers:
            for step in steps:
                if number + step in left:
                    numbers.append(number + step)
                    group.append(left.pop(number + step))
        yield group


class Extent(NamedTuple):
    """The least and the greatest of some numbers."""

    low: int
    high: int

    @classmethod
    def of(cls, numbers: Iterable[int]) -> "Extent":
        """The extent of the numbers; that of none is (0, 0)."""
        listed = list(numbers) or [0]
        return cls(min(listed), max(listed))

    @property
    def span(self) -> int:
        """The greatest less the least."""
        return self.high - self.low


def translation(rows: int, columns: int) -> Transform:
    """A move by so many rows up and columns to the right."""
    return lambda position: (position[0] + rows, position[1] + columns)


def reflection(positions: Collection[Position], *, vertical: bool) -> Transform:
    """A flip that leaves the positions where they were, to within half a hex. It undoes itself."""
    across = sum(Extent.of(column for _, column in positions))
    heights = Extent.of(map(altitude, positions))
    # A hex's altitude and its column are both odd or both even, so a flip may need half a step as well.
    # The step's direction follows the parity that it changes, so that the second flip steps back.
    nudge = (sum(heights) if vertical else across) % 2 * (-1 if heights.low % 2 else 1)

    def flip(position: Position) -> Position:
        column = position[1] if vertical else across - position[1]
        height = sum(heights) - altitude(position) if vertical else altitude(position)
        return (height + nudge - column) // 2, column

    return flip


def rotation(centre: Position, sixths: int) -> Transform:
    """A clockwise turn about a hex, in steps of 60 degrees."""

    def turn(position: Position) -> Position:
        rows, columns = position[0] - centre[0], position[1] - centre[1]
        for _ in range(sixths % 6):
            rows, columns = -columns, rows + columns
        return centre[0] + rows, centre[1] + columns

    return turn


def middle(positions: Collection[Position]) -> Position:
    """The first of the positions nearest to their centre of mass. A turn about it leaves it the middle."""
    count = len(positions)
    total_rows, total_columns = sum(row for row, _ in positions), sum(column for _, column in positions)

    def remoteness(position: Position) -> int:
        rows, columns = position[0] * count - total_rows, position[1] * count - total_columns
        return rows * rows + rows * columns + columns * columns

    return min(positions, key=remoteness, default=(0, 0))
