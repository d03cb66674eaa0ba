"""Turn a level into a scene of shapes: the map, layer by layer, and the legend under it."""

import math
from collections.abc import Iterator

from antiyoy_codec.board import Board
from antiyoy_codec.rendering import symbols
from antiyoy_codec.rendering.captions import text_width
from antiyoy_codec.rendering.contents import Contents, format_position, piece_or_unit
from antiyoy_codec.rendering.grid import COLUMN_WIDTH, HALF_HEIGHT, RADIUS, Grid, hexagon
from antiyoy_codec.rendering.headings import Heading
from antiyoy_codec.rendering.legend import Legend
from antiyoy_codec.rendering.name_labels import Box, Obstacles, name_labels, widest_label
from antiyoy_codec.rendering.palette import DARK, FADED, LIGHT, SEA, colour_of
from antiyoy_codec.rendering.shapes import Polygon, Scene, Shape, SymbolUse, TextShape

_MARGIN = 32
_MIN_WIDTH = 520
_SHIELD = (-5.5, -7), (5.5, -7), (5.5, 3), (0, 8), (-5.5, 3)
_SHIELD_OFFSET = 20


def build_scene(
    contents: Contents, *, coordinates: bool, legend: bool, heading: Heading | None = None
) -> Scene:
    """The whole picture."""
    board, frame, obstacles = contents.board, contents.frame, Obstacles()
    panel = Legend(contents) if legend else None
    across = frame.columns.span * COLUMN_WIDTH
    min_width = max(panel.min_width, _MIN_WIDTH) if panel else widest_label(board)
    width = math.ceil(max(across + 2 * (RADIUS + _MARGIN), min_width, heading.min_width if heading else 0))
    heading_shapes, top = heading.lay_out(width) if heading else ([], 0)
    height = top + (frame.altitudes.span + 2) * HALF_HEIGHT + 2 * _MARGIN
    grid = Grid(frame, ((width - across) // 2, top + HALF_HEIGHT + _MARGIN))
    panel_shapes, height = panel.lay_out(height, width) if panel else ([], height)
    # In this order, each layer adds its obstacles before the names are placed.
    layers = {
        "coasts": list(_coasts(board, grid)),
        "land": list(_land(contents, grid)),
        "borders": list(_borders(contents, grid)),
        "marks": list(_marks(contents, grid, obstacles)),
        "pieces": list(_pieces_and_units(board, grid, obstacles, make_room=coordinates)),
        "coordinates": list(_coordinates(contents, grid, obstacles)) if coordinates else [],
        "defence": list(_defences(contents, grid, obstacles)),
        "names": list(name_labels(board, grid, obstacles, width)),
        "legend": [*heading_shapes, *panel_shapes],
    }
    return Scene(width, height, SEA, f"An Antiyoy level: {contents.summary}", layers, grid.centre((0, 0)))


def _coasts(board: Board, grid: Grid) -> Iterator[Shape]:
    coasts = list(grid.outlines(board))
    for colour, width in (SEA.mix(LIGHT, 0.035), 34), (SEA.mix(LIGHT, 0.08), 18), (DARK, 5):
        for coast in coasts:
            yield Polygon(coast, None, colour, width)


def _land(contents: Contents, grid: Grid) -> Iterator[Shape]:
    for position, tile in contents.board.items():
        colour = contents.fill(tile)
        yield Polygon(hexagon(grid.centre(position)), colour, colour.mix(DARK, 0.2))
        if not tile.owner.is_known:
            yield SymbolUse(symbols.HATCHING, grid.centre(position))


def _borders(contents: Contents, grid: Grid) -> Iterator[Shape]:
    """The outlines of spheres and provinces. A lone hex is no province, so it has none."""
    for owner, sphere in contents.spheres.items():
        for loop in grid.outlines(sphere, inset=1.5):
            yield Polygon(loop, None, colour_of(owner).mix(LIGHT, 0.2), 2)
    for province in contents.board.provinces:
        for loop in grid.outlines(province.hexes, inset=2.2):
            yield Polygon(loop, None, colour_of(province.owner).mix(LIGHT, 0.45), 2.4)
        for loop in grid.outlines(province.hexes):
            yield Polygon(loop, None, DARK, 2.2)


def _marks(contents: Contents, grid: Grid, obstacles: Obstacles) -> Iterator[Shape]:
    for position, kind in reversed(contents.marks.items()):
        obstacles.add(Box.around(grid.centre(position), 2 * RADIUS, 2 * HALF_HEIGHT), weight=0.3)
        yield SymbolUse(symbols.MARKS[kind], grid.centre(position))


def _pieces_and_units(board: Board, grid: Grid, obstacles: Obstacles, *, make_room: bool) -> Iterator[Shape]:
    scale, lift = (0.8, 6) if make_room else (1, 0)
    for position, tile in board.items():
        if thing := piece_or_unit(tile):
            x, y = grid.centre(position)
            side = 2 * symbols.HALF_SIZE * scale
            obstacles.add(Box.around((x, y - lift), side - 2, side))
            yield SymbolUse(symbols.PIECES_AND_UNITS[thing], (x, y - lift), scale)


def _defences(contents: Contents, grid: Grid, obstacles: Obstacles) -> Iterator[Shape]:
    """A small shield with the figure, in the right corner of each guarded hex."""
    for position, defence in contents.defences.items():
        x, y = grid.centre(position)
        x += _SHIELD_OFFSET
        obstacles.add(Box.around((x, y), 12, 14))
        yield Polygon([(x + across, y + down) for across, down in _SHIELD], DARK)
        yield TextShape((x, y + 3), str(defence), 10, LIGHT, bold=True, centred=True)


def _coordinates(contents: Contents, grid: Grid, obstacles: Obstacles) -> Iterator[Shape]:
    for position in {**contents.board, **contents.marks}:
        text, (x, y), tile = format_position(position), grid.centre(position), contents.board.get(position)
        size = min(9.5, 34 / text_width(text, 1))
        obstacles.add(Box.around((x, y + 15.5), text_width(text, size), 8), weight=1.5)
        ink = FADED if tile is None else contents.fill(tile).text_colour()
        yield TextShape((x, y + 19), text, size, ink, centred=True)
