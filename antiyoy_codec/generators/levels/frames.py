"""The room that a size offers in each format, and the symmetries that fit in it."""

from collections.abc import Sequence
from typing import NamedTuple

from antiyoy_codec.board.bounds import SCREENS
from antiyoy_codec.board.enums import Size
from antiyoy_codec.board.geometry import Position, Transform, rotation
from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.levels.region import Region
from antiyoy_codec.hd.enums import FIELDS, HdSize

HD_SIZES = {
    Size.SMALL: HdSize.SMALL,
    Size.MEDIUM: HdSize.NORMAL,
    Size.BIG: HdSize.LARGE,
    Size.HUGE: HdSize.GIANT,
}

# The classic game's own maps start 26 rows up, where even the tallest stays inside its array of hexes.
_LOWEST_ALTITUDE = 52


class Frame(NamedTuple):
    """The hexes within so many columns and half rows of a middle one, which the format calls ``middle``."""

    columns: int
    half_rows: int
    middle: Position

    @classmethod
    def of(cls, size: Size, to: str) -> "Frame":
        """The largest frame that is all buildable and on the screen."""
        if to == "hd":
            field = FIELDS[HD_SIZES[size]]
            return cls(field.columns[-1], field.altitudes[-1], (0, 0))
        screen = SCREENS[size]
        columns, half_rows = (len(screen.buildable.columns) - 1) // 2, int(screen.rows_that_fit)
        column = screen.buildable.columns[columns]
        return cls(columns, half_rows, ((_LOWEST_ALTITUDE + half_rows - column) // 2, column))

    def region(self, motions: Sequence[Transform], *, with_fixed: bool) -> Region:
        """The hexes that the symmetry keeps inside, with or without those that it leaves in place."""
        inside = {
            ((altitude - column) // 2, column)
            for column in range(-self.columns, self.columns + 1)
            for altitude in range(-self.half_rows, self.half_rows + 1)
            if (altitude - column) % 2 == 0
        }
        orbits = ({move(position) for move in motions} for position in inside)
        kept = (orbit for orbit in orbits if orbit <= inside and (with_fixed or len(orbit) == len(motions)))
        return Region(set[Position]().union(*kept), motions)


def motions_of(symmetry: str | None, players: int, rules: str) -> list[Transform]:
    """The steps of a symmetry about the origin. Each takes every player's land to another player's."""
    still = rotation((0, 0), 0)
    if symmetry is None:
        return [still]
    if symmetry == "mirror":
        if players % 2:
            raise GenerationError(
                f"a mirror pairs the players off, so it needs an even number of them, not {players}"
            )
        # A hex on the axis can be nobody's, so under Slay rules it is sea. An upright axis runs through a
        # whole column and would cut the land in two; a level one runs through every other column.
        return [still, _top_to_bottom if rules == "slay" else _left_to_right]
    order = next((order for order in (6, 3, 2) if players % order == 0), None)
    if order is None:
        raise GenerationError(
            "hexes repeat only after a half, a third or a sixth of a turn, so rotational symmetry needs "
            f"a number of players that 2 or 3 divides, not {players}"
        )
    return [rotation((0, 0), sixths) for sixths in range(0, 6, 6 // order)]


def _left_to_right(position: Position) -> Position:
    return position[0] + position[1], -position[1]


def _top_to_bottom(position: Position) -> Position:
    return -position[0] - position[1], position[1]
