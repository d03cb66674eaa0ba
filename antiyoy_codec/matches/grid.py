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
        self._columns = [column for _, column in self.positions]
        self._altitudes = list(map(geometry.altitude, self.positions))

    def is_coast(self, at: int) -> bool:
        """Return whether the sea, a lake or the edge of the field touches a hex."""
        return len(self.neighbours[at]) < len(STEPS)

    def nearest(self, hexes: list[int], goal: int) -> int:
        """Return the first of the hexes that is nearest to the goal, by the distance across plus that up."""
        columns, altitudes = self._columns, self._altitudes
        column, altitude = columns[goal], altitudes[goal]
        distances = [
            _COLUMN_WIDTH * abs(columns[at] - column) + abs(altitudes[at] - altitude) for at in hexes
        ]
        return hexes[distances.index(min(distances))]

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
