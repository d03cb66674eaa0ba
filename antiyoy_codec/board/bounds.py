"""Where land may lie."""

from collections.abc import Collection
from typing import NamedTuple

import attrs

from antiyoy_codec.board.enums import Size
from antiyoy_codec.board.geometry import Extent, Position, altitude

_ANYWHERE = range(-(2**40), 2**40)


@attrs.frozen
class Bounds:
    """A region of the grid: ``position in bounds``. An altitude is ``2 * row + column``."""

    columns: range
    rows: range = _ANYWHERE
    altitudes: range = _ANYWHERE

    def __contains__(self, position: Position) -> bool:
        row, column = position
        return column in self.columns and row in self.rows and 2 * row + column in self.altitudes

    def outside(self, positions: Collection[Position]) -> list[Position]:
        """Those of the positions that lie outside."""
        if self.altitudes != _ANYWHERE:
            return [at for at in positions if at not in self]
        left, right, bottom, top = self.columns.start, self.columns.stop, self.rows.start, self.rows.stop
        return [at for at in positions if not (left <= at[1] < right and bottom <= at[0] < top)]

    def shift_to_fit(self, positions: Collection[Position], near: Position = (0, 0)) -> Position | None:
        """The shift ``(rows, columns)`` closest to ``near`` that brings them all inside, if any does."""
        if not positions:
            return near
        columns = Extent.of(column for _, column in positions)
        rows = Extent.of(row for row, _ in positions)
        heights = Extent.of(map(altitude, positions))
        sideways = range(self.columns.start - columns.low, self.columns.stop - columns.high)
        for right in sorted(sideways, key=lambda right: abs(right - near[1])):
            least = max(self.rows.start - rows.low, -((heights.low + right - self.altitudes.start) // 2))
            most = min(self.rows[-1] - rows.high, (self.altitudes[-1] - heights.high - right) // 2)
            if least <= most:
                return min(max(near[0], least), most), right
        return None


FIELD = Bounds(columns=range(55), rows=range(85))
"""The array that holds a classic or legacy level of any size. Land outside it crashes the game."""


class Screen(NamedTuple):
    """What a size offers. The game centres the land vertically, so only its span in rows matters."""

    buildable: Bounds
    rows_that_fit: float
    """The span that a 16:9 screen always shows."""
    rows_at_most: float
    """The whole height of the field on a 16:9 screen."""


def _buildable(last_column: int) -> Bounds:
    return Bounds(columns=range(1, last_column + 1), rows=FIELD.rows)


SCREENS = {
    Size.SMALL: Screen(_buildable(13), 17.5, 20.5),
    Size.MEDIUM: Screen(_buildable(26), 17.5, 20.5),
    Size.BIG: Screen(_buildable(26), 38, 41.1),
    Size.HUGE: Screen(_buildable(40), 58.5, 61.6),
}


def row_span(positions: Collection[Position]) -> float:
    """The height on the screen from the lowest hex to the highest, in rows."""
    return Extent.of([2 * row + column for row, column in positions]).span / 2


def smallest_size(positions: Collection[Position], *, may_shift: bool) -> Size | None:
    """The first size at which all the land is buildable and on the screen, if there is one."""
    span = row_span(positions)
    for size, screen in SCREENS.items():
        shift = screen.buildable.shift_to_fit(positions)
        if span <= screen.rows_that_fit and (shift == (0, 0) or (may_shift and shift is not None)):
            return size
    return None


def refit(before: Collection[Position], after: Collection[Position], size: Size) -> tuple[Position, Size]:
    """The least shift and size with which moved land is as buildable and as visible as it was."""
    screen = SCREENS.get(size)
    if screen and not screen.buildable.outside(before):
        was_visible = row_span(before) <= screen.rows_at_most
        for larger in list(SCREENS)[list(SCREENS).index(size) :]:
            shift = SCREENS[larger].buildable.shift_to_fit(after)
            if shift and (row_span(after) <= SCREENS[larger].rows_at_most or not was_visible):
                return shift, larger
    return (not FIELD.outside(before) and FIELD.shift_to_fit(after)) or (0, 0), size
