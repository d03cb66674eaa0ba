"""Flat-topped hexes that stand in columns, as in both games.

A position is ``(row, column)``. Columns count to the right and rows upwards, and each column stands half a
hex higher than the one to its left.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from antiyoy_codec.errors import require_type, type_error

Position: TypeAlias = tuple[int, int]
Transform: TypeAlias = Callable[[Position], Position]

STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
"""From a hex to its neighbours, clockwise from the top."""

_MOST_BITS = 10_000
"""More hexes than any field of either game has."""


def require_positions(**arguments: object) -> None:
    """Raise a TypeError that names the first argument that is not a row and a column."""
    for name, value in arguments.items():
        numbers = value if isinstance(value, Collection) and hasattr(value, "__getitem__") else ()
        if len(numbers) != 2 or not all(hasattr(number, "__index__") for number in numbers):
            raise type_error(
                name, f"expected a position, which is a row and a column, not {type(value).__name__}"
            )


def neighbours(position: Position) -> list[Position]:
    """The six positions around one, clockwise from the top."""
    try:
        row, column = position
        return [(row + rows, column + columns) for rows, columns in STEPS]
    except (TypeError, ValueError):  # Checking first would slow every search of the board.
        require_positions(position=position)
        raise


def distance(start: Position, end: Position) -> int:
    """The number of steps between two positions, over land or sea."""
    try:
        rows, columns = end[0] - start[0], end[1] - start[1]
    except (TypeError, LookupError):
        require_positions(start=start, end=end)
        raise
    return max(abs(rows), abs(columns), abs(rows + columns))


def area(centre: Position, radius: int) -> list[Position]:
    """Every position at most ``radius`` steps from the centre."""
    require_positions(centre=centre)
    if not hasattr(radius, "__index__"):
        require_type(radius, int, "radius", "an integer")
    return [
        (centre[0] + rows, centre[1] + columns)
        for rows in range(-radius, radius + 1)
        for columns in range(max(-radius, -radius - rows), min(radius, radius - rows) + 1)
    ]


def rectangle(corner: Position, opposite: Position) -> list[Position]:
    """Every position in the rectangle, upright on the screen, that has these two at opposite corners."""
    require_positions(corner=corner, opposite=opposite)
    left, right = Extent.of([corner[1], opposite[1]])
    bottom, top = Extent.of([altitude(corner), altitude(opposite)])
    return [
        (row, column)
        for column in range(left, right + 1)
        for row in range((bottom - column + 1) // 2, (top - column) // 2 + 1)
    ]


def altitude(position: Position) -> int:
    """How high on the screen a hex stands, in half hexes."""
    return 2 * position[0] + position[1]


def connected(positions: Iterable[Position]) -> Iterator[list[Position]]:
    """The groups of positions that touch, in no particular order."""
    listed = list(positions)
    # Numbering the positions row by row turns each step into one addition, which halves the time.
    columns = {column for _, column in listed} or {0}
    width = max(columns) - min(columns) + 2
    left = {position[0] * width + position[1]: position for position in listed}
    steps = [rows * width + columns for rows, columns in STEPS]
    while left:
        number, position = left.popitem()
        numbers, group = [number], [position]
        for number in numbers:
            for step in steps:
                if number + step in left:
                    numbers.append(near := number + step)
                    group.append(left.pop(near))
        yield group


def is_one_group(positions: Collection[Position]) -> bool:
    """Whether there are positions and they all touch. It is quicker than ``connected``."""
    columns = {column for _, column in positions} or {0}
    width = max(columns) - min(columns) + 2
    numbers = {row * width + column for row, column in positions}
    if not numbers or max(numbers) - (lowest := min(numbers)) > _MOST_BITS:
        return len(list(connected(positions))) == 1
    # Each position is one bit of an integer, so a shift takes a step from all of them at once.
    land, reached, before = sum([1 << (number - lowest) for number in numbers]), 1, 0
    while reached != before:
        before = reached
        for step in (1, width - 1, width):
            reached |= (reached << step | reached >> step) & land
    return reached == land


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
        """The greatest minus the least."""
        return self.high - self.low


def translation(rows: int, columns: int) -> Transform:
    """A move by so many rows up and columns to the right."""
    return lambda position: (position[0] + rows, position[1] + columns)


def sideways(positions: Iterable[Position], columns: int) -> Transform:
    """A move straight to the right. An odd one is half a hex off, up and down by turns, so none add up."""
    is_low_odd = columns % 2 and Extent.of(map(altitude, positions)).low % 2
    return translation(-((columns + 1) // 2) if is_low_odd else -(columns // 2), columns)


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

    def squared_distance(position: Position) -> int:
        rows, columns = position[0] * count - total_rows, position[1] * count - total_columns
        return rows * rows + rows * columns + columns * columns

    return min(positions, key=squared_distance, default=(0, 0))
