"""A level as a scene."""

import math
from collections.abc import Iterator

from antiyoy_codec.board import Board
from antiyoy_codec.rendering import symbols
from antiyoy_codec.rendering.grid import COLUMN, HALF_HEIGHT, RADIUS, Grid, hexagon
from antiyoy_codec.rendering.legend import Legend
from antiyoy_codec.rendering.lettering import width_of
from antiyoy_codec.rendering.nameplates import Box, Clutter, nameplates
from antiyoy_codec.rendering.palette import FADED, INK, PAPER, SEA, colour_of
from antiyoy_codec.rendering.shapes import Polygon, Scene, Shape, Stamp, Text
from antiyoy_codec.rendering.survey import Survey, spelt, thing_on

_MARGIN = 32
_LEAST_WIDTH = 520


def compose(survey: Survey, *, coordinates: bool) -> Scene:
    """The map, with the legend under it."""
    board, frame, legend, clutter = survey.board, survey.frame, Legend(survey), Clutter()
    across = frame.columns.span * COLUMN
    width = math.ceil(max(across + 2 * (RADIUS + _MARGIN), legend.least_width, _LEAST_WIDTH))
    grid = Grid(frame, ((width - across) // 2, HALF_HEIGHT + _MARGIN))
    panel, height = legend.lay_out((frame.altitudes.span + 2) * HALF_HEIGHT + 2 * _MARGIN, width)
    shapes = [
        *_shallows(board, grid),
        *_land(board, grid),
        *_borders(board, grid),
        *_marks(survey, grid, clutter),
        *_things(board, grid, clutter, make_room=coordinates),
        *(_coordinates(survey, grid, clutter) if coordinates else ()),
        *nameplates(board, grid, clutter, width),
        *panel,
    ]
    return Scene(width, height, SEA, f"An Antiyoy level: {survey.summary}", shapes)


def _shallows(board: Board, grid: Grid) -> Iterator[Shape]:
    coasts = list(grid.outlines(board))
    for colour, width in (SEA.towards(PAPER, 0.035), 34), (SEA.towards(PAPER, 0.08), 18), (INK, 5):
        for coast in coasts:
            yield Polygon(coast, None, colour, width)


def _land(board: Board, grid: Grid) -> Iterator[Shape]:
    for position, tile in board.items():
        colour = colour_of(tile.owner)
        yield Polygon(hexagon(grid.centre(position)), colour, colour.towards(INK, 0.2))
        if not tile.owner.is_known:
            yield Stamp(symbols.HATCHING, grid.centre(position))


def _borders(board: Board, grid: Grid) -> Iterator[Shape]:
    """Only provinces have a border, so a lone hex is seen to be none."""
    for province in board.provinces:
        for loop in grid.outlines(province.hexes, inset=2.2):
            yield Polygon(loop, None, colour_of(province.owner).towards(PAPER, 0.45), 2.4)
        for loop in grid.outlines(province.hexes):
            yield Polygon(loop, None, INK, 2.2)


def _marks(survey: Survey, grid: Grid, clutter: Clutter) -> Iterator[Shape]:
    for position, severity in reversed(survey.marks.items()):
        clutter.add(Box.around(grid.centre(position), 2 * RADIUS, 2 * HALF_HEIGHT), weight=0.3)
        yield Stamp(symbols.MARKS[severity], grid.centre(position))


def _things(board: Board, grid: Grid, clutter: Clutter, *, make_room: bool) -> Iterator[Shape]:
    scale, lift = (0.8, 6) if make_room else (1, 0)
    for position, tile in board.items():
        if thing := thing_on(tile):
            x, y = grid.centre(position)
            side = 2 * symbols.REACH * scale
            clutter.add(Box.around((x, y - lift), side - 2, side))
            yield Stamp(symbols.THINGS[thing], (x, y - lift), scale)


def _coordinates(survey: Survey, grid: Grid, clutter: Clutter) -> Iterator[Shape]:
    for position in {**survey.board, **survey.marks}:
        text, (x, y), tile = spelt(position), grid.centre(position), survey.board.get(position)
        size = min(9.5, 34 / width_of(text, 1))
        clutter.add(Box.around((x, y + 15.5), width_of(text, size), 8), weight=1.5)
        ink = FADED if tile is None else colour_of(tile.owner).contrast()
        yield Text((x, y + 19), text, size, ink, centred=True)
