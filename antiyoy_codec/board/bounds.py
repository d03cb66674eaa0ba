"""Where land may lie at each size, and which size and shift make it fit."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import attrs

from antiyoy_codec.board.enums import Size
from antiyoy_codec.board.geometry import Extent, Position, altitude, require_positions
from antiyoy_codec.errors import LevelCodeError, field_error, require_type
from antiyoy_codec.fields.enums import OpenEnum

LONGEST_SIDE = 100
"""More hexes than any field is wide or high."""

_ANYWHERE = range(-(2**40), 2**40)
_LOWEST_ROW = 25
"""Where the original game's own maps begin."""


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
        require_type(positions, Iterable, "positions", "a list of positions")
        if self.altitudes != _ANYWHERE:
            return [at for at in positions if at not in self]
        left, right, bottom, top = self.columns.start, self.columns.stop, self.rows.start, self.rows.stop
        return [at for at in positions if not (left <= at[1] < right and bottom <= at[0] < top)]

    def shift_to_fit(self, positions: Collection[Position], near: Position = (0, 0)) -> Position | None:
        """The shift ``(rows, columns)`` closest to ``near`` that brings them all inside, if any does."""
        require_type(positions, Collection, "positions", "a list of positions")
        require_positions(near=near)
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
    centre: tuple[int, int] = (0, 0)
    """The column and the altitude on which land is centred."""


def _screen(last_column: int, rows_that_fit: float, rows_at_most: float) -> Screen:
    centre = (last_column + 1) // 2, int(2 * _LOWEST_ROW + rows_that_fit)
    return Screen(Bounds(range(1, last_column + 1), FIELD.rows), rows_that_fit, rows_at_most, centre)


SCREENS = {
    Size.SMALL: _screen(13, 17.5, 20.5),
    Size.MEDIUM: _screen(26, 17.5, 20.5),
    Size.BIG: _screen(26, 38, 41.1),
    Size.HUGE: _screen(40, 58.5, 61.6),
}


def row_span(positions: Collection[Position]) -> float:
    """The height on the screen from the lowest hex to the highest, in rows."""
    heights = {2 * row + column for row, column in positions} or {0}
    return (max(heights) - min(heights)) / 2


Placement: TypeAlias = tuple[Position, Any]
"""A shift and a size."""


class Sizes(NamedTuple):
    """The sizes of one game, from the smallest up, and the ways of fitting land into them."""

    screens: Mapping[Any, Screen]
    largest: str
    """What the largest sizes hold, in words."""
    limit: Bounds | None = None
    """Where land that fits no size still loads."""

    def smallest(self, land: Collection[Position], *, may_shift: bool = False) -> Any:
        """The first size at which all the land is buildable and on the screen, or None."""
        span = row_span(land)
        for size, screen in self.screens.items():
            shift = screen.buildable.shift_to_fit(land)
            if span <= screen.rows_that_fit and shift and (may_shift or shift == (0, 0)):
                return size
        return None

    def centre(self, land: Collection[Position], size: OpenEnum | None = None) -> Placement:
        """Centre the land in ``size``, or else in the smallest that holds it. Raises if it does not fit."""
        if size is not None and size not in self.screens:
            raise field_error("wrong-value", "size", f"the game has no size {size}")
        found = self._find(land, [size] if size else self.screens, centred=True)
        if found is None and size and self.holds(land):
            cause = f"the land does not fit {size}; the smallest size that holds it is {self.centre(land)[1]}"
            raise field_error("cannot-hold", "size", cause)
        if found is None:
            raise self._too_large(land)
        return found

    def grow(self, land: Collection[Position], size: OpenEnum) -> Placement:
        """The least shift into ``size``, or else into the next that holds the land. Raises if none does."""
        found = self._find(land, self._starting_with(size))
        if found is None:
            raise self._too_large(land)
        return found

    def refit(self, before: Collection[Position], after: Collection[Position], size: OpenEnum) -> Placement:
        """The least shift and size with which moved land is as buildable and as visible as it was."""
        screen = self.screens.get(size)
        if screen and not screen.buildable.outside(before):
            was_visible = row_span(before) <= screen.rows_at_most
            for each in self._starting_with(size):
                shift = self.screens[each].buildable.shift_to_fit(after)
                if shift and (row_span(after) <= self.screens[each].rows_at_most or not was_visible):
                    return shift, each
        if self.limit and not self.limit.outside(before):
            return self.limit.shift_to_fit(after) or (0, 0), size
        return (0, 0), size

    def holds(self, land: Collection[Position]) -> bool:
        """Whether any size holds the land."""
        return self._find(land, self.screens) is not None

    def reject_far_too_large(self, land: Collection[Position], factor: float = 1) -> None:
        """Raise, before any long work is done, if the land at this scale is far beyond every size."""
        if (max(_dimensions(land)) + 1) * factor > 2 * LONGEST_SIDE:
            raise self._too_large(land, factor)

    def _starting_with(self, size: OpenEnum) -> list[OpenEnum]:
        """The sizes from this one up, and then the others: HD's last size is wider but not taller."""
        sizes = list(self.screens)
        start = sizes.index(size) if size in sizes else 0
        return sizes[start:] + sizes[:start]

    def _find(
        self, land: Collection[Position], sizes: Iterable[OpenEnum], *, centred: bool = False
    ) -> Placement | None:
        """The first of the sizes that always shows all the land, or else the first that is tall enough."""
        span, found = row_span(land), []
        for size in sizes:
            screen = self.screens[size]
            shift = screen.buildable.shift_to_fit(
                land, _shift_to(land, *screen.centre) if centred else (0, 0)
            )
            if shift and span <= screen.rows_that_fit:
                return shift, size
            if shift and span <= screen.rows_at_most:
                found.append((shift, size))
        return found[0] if found else None

    def _too_large(self, land: Collection[Position], factor: float = 1) -> LevelCodeError:
        columns, rows = (each * factor for each in _dimensions(land))
        cause = f"there is too little room for {columns:,.0f} columns by {rows:g} rows; {self.largest}"
        return field_error("cannot-hold", "land", cause)


def _dimensions(land: Collection[Position]) -> tuple[int, float]:
    return Extent.of(column for _, column in land).span + 1, row_span(land)


def _shift_to(land: Collection[Position], column: int, height: int) -> Position:
    right = column - sum(Extent.of(each for _, each in land)) // 2
    return (height - sum(Extent.of(map(altitude, land))) // 2 - right) // 2, right


ORIGINAL_SIZES = Sizes(SCREENS, "the original game's largest field is 40 columns by 61.5 rows", FIELD)
