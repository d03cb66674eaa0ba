"""The shape of a match's land, which never changes."""

from collections.abc import Iterable
from functools import cached_property

from antiyoy_codec.board import geometry
from antiyoy_codec.board.geometry import STEPS, Position
from antiyoy_codec.hd import HdSize
from antiyoy_codec.hd.order import ordered_field

_COLUMN_WIDTH = 3**0.5
"""The distance between two columns, in the half hexes by which altitudes count."""


class Grid:
    """The hexes of the land, numbered from 0, so that a match can keep their contents in lists.

    ``flood_order`` and each hex's ``neighbours`` are in the game's order, which decides ties.
    """

    def __init__(self, land: Iterable[Position], size: HdSize) -> None:
        field = ordered_field(size)
        self.positions = list(land)
        self.numbers = {position: number for number, position in enumerate(self.positions)}
        self.flood_order = self._numbers_of(field)
        self.neighbours = [self._numbers_of(field[position]) for position in self.positions]

    def is_coast(self, at: int) -> bool:
        """Return whether the sea, a lake or the edge of the field touches a hex."""
        return len(self.neighbours[at]) < len(STEPS)

    def nearest(self, hexes: Iterable[int], goal: int) -> int:
        """Return the first of the hexes that is nearest to the goal, by the distance across plus that up."""
        goal_column, goal_altitude = self.positions[goal][1], geometry.altitude(self.positions[goal])

        def distance(at: int) -> float:
            position = self.positions[at]
            across, up = position[1] - goal_column, geometry.altitude(position) - goal_altitude
            return _COLUMN_WIDTH * abs(across) + abs(up)

        return min(hexes, key=distance)

    @cached_property
    def islands(self) -> dict[int, int]:
        """For each hex, a number that it shares with the other hexes of its island."""
        groups = geometry.connected(self.positions)
        return {self.numbers[position]: island for island, group in enumerate(groups) for position in group}

    @cached_property
    def lookouts(self) -> list[list[int]]:
        """For each hex, where the computer player looks for rivals.

        These are its neighbours, and from each of them one step further, both straight on and to the right.
        """
        return [self._numbers_of(self._lookout(position)) for position in self.positions]

    def _lookout(self, position: Position) -> Iterable[Position]:
        for direction, near in enumerate(geometry.neighbours(position)):
            if near in self.numbers:
                beyond = geometry.neighbours(near)
                yield from (near, beyond[direction], beyond[(direction + 1) % len(STEPS)])

    def _numbers_of(self, positions: Iterable[Position]) -> list[int]:
        return [self.numbers[position] for position in positions if position in self.numbers]
