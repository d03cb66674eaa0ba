"""Small pictures for a page of many levels.

A full SVG has elements for every hex. A thumbnail has one path for each colour, and one for each kind of
piece, whose symbol is a marker on its points. The page holds the definitions once.
"""

from collections import defaultdict
from collections.abc import Collection
from itertools import pairwise

from antiyoy_codec.board import Board, Owner, Position
from antiyoy_codec.rendering import symbols
from antiyoy_codec.rendering.contents import Frame, piece_or_unit
from antiyoy_codec.rendering.grid import COLUMN_WIDTH, HALF_HEIGHT, RADIUS, Grid
from antiyoy_codec.rendering.palette import DARK, colour_of
from antiyoy_codec.rendering.svg import element

_MARGIN = 20
# Every corner of a hex lies on a lattice with this spacing, which keeps the numbers of a path to one digit.
_STEP_X, _STEP_Y = RADIUS // 2, HALF_HEIGHT


def definitions() -> str:
    """Return an invisible SVG with the markers, and the pattern of hex sides, that thumbnails refer to."""
    markers = "".join(
        f'<marker id="{symbol.name}" markerUnits="userSpaceOnUse" overflow="visible">'
        f"{''.join(map(element, symbol.shapes))}</marker>"
        for symbol in symbols.PIECES_AND_UNITS.values()
    )
    sides = (
        '<pattern id="hexes" width="6" height="2" patternUnits="userSpaceOnUse">'
        f'<path d="M0 1h1l1-1h2l1 1h1M1 1l1 1h2l1-1" fill="none" stroke="{DARK}" '
        'stroke-opacity=".25" stroke-width=".07"/></pattern>'
    )
    return f'<svg class="definitions" aria-hidden="true"><defs>{markers}{sides}</defs></svg>'


def thumbnail(board: Board) -> str:
    """Return an SVG element that shows a board's land, pieces and units."""
    frame = Frame.around(board)
    grid = Grid(frame, (0, 0))
    # The pattern has a hex at the origin, and the frame's top left corner may lie between two.
    if (frame.altitudes.high - frame.columns.low) % 2:
        grid = Grid(frame, (0, HALF_HEIGHT))
    land, things = defaultdict[Owner, list[Position]](list), defaultdict[str, list[Position]](list)
    for position, tile in board.items():
        land[tile.owner].append(position)
        if thing := piece_or_unit(tile):
            things[symbols.PIECES_AND_UNITS[thing].name].append(position)
    colours = "".join(
        f'<path fill="{colour_of(owner)}" d="{_outline(grid, hexes)}"/>' for owner, hexes in land.items()
    )
    pieces = "".join(
        f'<path marker-mid="url(#{name})" d="{_through_centres(grid, hexes)}"/>'
        for name, hexes in things.items()
    )
    left, top = -RADIUS - _MARGIN, grid.origin[1] - HALF_HEIGHT - _MARGIN
    width = frame.columns.span * COLUMN_WIDTH + 2 * (RADIUS + _MARGIN)
    height = (frame.altitudes.span + 2) * HALF_HEIGHT + 2 * _MARGIN
    return (
        f'<svg viewBox="{left} {top} {width} {height}" aria-hidden="true">'
        f'<g class="land" transform="scale({_STEP_X} {_STEP_Y})">{colours}</g>{pieces}</svg>'
    )


def _outline(grid: Grid, hexes: Collection[Position]) -> str:
    loops = []
    for loop in grid.outlines(hexes):
        points = [(round(x / _STEP_X), round(y / _STEP_Y)) for x, y in loop]
        loops.append(f"M{points[0][0]} {points[0][1]}l{_steps(points)}z")
    return "".join(loops)


def _through_centres(grid: Grid, hexes: Collection[Position]) -> str:
    """Return a path with a middle point at each hex. Its two ends get no marker."""
    centres = [(round(x), round(y)) for x, y in map(grid.centre, hexes)]
    return f"M1 1l{_steps([(1, 1), *centres, (1, 1)])}"


def _steps(points: list[tuple[int, int]]) -> str:
    steps = (f"{to_x - x} {to_y - y}" for (x, y), (to_x, to_y) in pairwise(points))
    return " ".join(steps).replace(" -", "-")
