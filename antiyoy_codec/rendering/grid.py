"""Where hexes and their outlines lie in a picture."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from antiyoy_codec.board import Position, neighbours
from antiyoy_codec.rendering.contents import Frame
from antiyoy_codec.rendering.shapes import Point

# Whole numbers that make a hex regular to within a thousandth.
RADIUS = 30
COLUMN_WIDTH = 45
HALF_HEIGHT = 26

CORNERS = ((-15, -26), (15, -26), (30, 0), (15, 26), (-15, 26), (-30, 0))
"""Clockwise from the top left, so that side n runs from corner n to the next and faces neighbour n."""


def hexagon(centre: Point, scale: float = 1) -> list[Point]:
    """The corners of a hex."""
    return [(centre[0] + x * scale, centre[1] + y * scale) for x, y in CORNERS]


class Grid(NamedTuple):
    """A frame of hexes in a picture. ``origin`` is the pixel at the centre of its top left hex."""

    frame: Frame
    origin: Point

    def centre(self, position: Position) -> Point:
        """The middle of a hex."""
        across, down = self.frame.offset(position)
        return self.origin[0] + across * COLUMN_WIDTH, self.origin[1] + down * HALF_HEIGHT

    def position_at(self, point: Point) -> Position:
        """The hex at a point, or near the slanting sides possibly its neighbour."""
        column = self.frame.columns.low + round((point[0] - self.origin[0]) / COLUMN_WIDTH)
        altitude = self.frame.altitudes.high - (point[1] - self.origin[1]) / HALF_HEIGHT
        return round((altitude - column) / 2), column

    def outlines(self, region: Collection[Position], inset: float = 0) -> Iterator[list[Point]]:
        """The loops around some hexes and around the holes among them, ``inset`` pixels inside the edge."""
        inside, walked, share = set(region), set[tuple[Position, int]](), inset / HALF_HEIGHT

        def walk(position: Position, side: int) -> Iterator[Point]:
            """Follow an edge with the region on the right, giving the corner at the end of each side."""
            while (position, side) not in walked:
                walked.add((position, side))
                (x, y), following = self.centre(position), (side + 1) % 6
                (corner_x, corner_y), ahead = CORNERS[following], neighbours(position)[following]
                if ahead in inside:
                    (to_x, to_y), position, side = CORNERS[(following + 1) % 6], ahead, (side - 1) % 6
                else:
                    (to_x, to_y), side = (0, 0), following
                yield x + corner_x + (to_x - corner_x) * share, y + corner_y + (to_y - corner_y) * share

        for position in region:
            for side, neighbour in enumerate(neighbours(position)):
                if neighbour not in inside and (position, side) not in walked:
                    yield list(walk(position, side))
