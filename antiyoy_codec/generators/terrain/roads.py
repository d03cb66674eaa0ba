"""The road: from edge to edge by the easiest way, and if it can, to where the next territory's road ends."""

from itertools import pairwise, product

import numpy as np

from antiyoy_codec.generators.progress import Progress
from antiyoy_codec.generators.terrain.ground import Ground
from antiyoy_codec.generators.terrain.legend import LEGEND, Kind
from antiyoy_codec.generators.terrain.routing import (
    CORNERS,
    SIDES,
    Corridor,
    Costs,
    Indices,
    Patches,
    Point,
    luck,
    without_loops,
)
from antiyoy_codec.generators.tilemap import Grid

_EFFORTS = {Kind.MEADOW: 1.3, Kind.FOREST: 1.6, Kind.ROCK: 6}
_EFFORT = np.ones(len(LEGEND))
_EFFORT[list(_EFFORTS)] = list(_EFFORTS.values())
_WET = np.isin(np.arange(len(LEGEND)), [*range(Kind.GRASS), Kind.RIVER])
_EFFORT[_WET] = 12
_SLOPE = 20
_ALONG_AN_EDGE = 12

_Tiles = tuple[Indices, Indices]


def lay_road(
    ground: Ground, patches: Patches, ends: tuple[_Tiles, _Tiles], progress: Progress
) -> tuple[Point, ...]:
    """Draw the road on the ground's tiles, between the ends that ``find_ends`` gave."""
    progress("road", 0, 2)
    starts, goals = ends
    effort = _effort(ground, patches.x, patches.y)
    heights = ground.heights[patches.y, patches.x].astype(np.float64)
    slopes = np.abs(heights[patches.heads] - heights[patches.tails])
    rough = patches.ways_to(patches.at(*goals), patches.lengths() * effort[patches.heads] + _SLOPE * slopes)
    progress("road", 1, 2)
    corridor = Corridor(patches, list(rough.walk(_cheapest(patches.at(*starts), rough.cost))))
    road = _path(ground, corridor, corridor.at(*starts), corridor.at(*goals))
    for x, y in road:
        ground.tiles[y, x] = Kind.BRIDGE if _WET[ground.tiles[y, x]] else Kind.ROAD
    progress("road", 2, 2)
    return road


def find_ends(surround: Grid, patches: Patches) -> tuple[_Tiles, _Tiles] | None:
    """Where the road may start and end: west and east before north and south, gates before other tiles.

    ``surround`` is the bare ground with one more tile all round. None means that there is no way across.
    """
    height, width = patches.passable.shape
    regions = patches.regions()
    across, down = np.arange(width), np.arange(height)
    west = _choices((np.zeros_like(down), down), surround[1:-1, :2])
    east = _choices((np.full_like(down, width - 1), down), surround[1:-1, -2:])
    north = _choices((across, np.zeros_like(across)), surround[:2, 1:-1].T)
    south = _choices((across, np.full_like(across, height - 1)), surround[-2:, 1:-1].T)
    for ends in (*product(west, east), *product(north, south)):
        starts, goals = ((x[keep], y[keep]) for x, y in ends for keep in [patches.passable[y, x]])
        if np.isin(regions[patches.at(*starts)], regions[patches.at(*goals)]).any():
            return starts, goals
    return None


def _choices(edge: _Tiles, border: Grid) -> list[_Tiles]:
    """An edge's gate, then the whole edge. ``border`` holds the tiles on both sides of it.

    The gate is the open ground nearest the middle of the longest stretch of land. The territory across the
    border sees the same tiles, and so chooses the same gate.
    """
    land = np.pad((border >= Kind.GRASS).all(axis=1), 1)
    starts, stops = np.flatnonzero(land[1:] != land[:-1]).reshape(-1, 2).T
    if not len(starts):
        return [edge]
    longest = np.argmax(stops - starts)
    stretch = np.arange(starts[longest], stops[longest])
    off_centre = np.abs(2 * stretch - stretch[0] - stretch[-1]) / len(stretch)
    gate = stretch[[np.argmin(_EFFORT[border[stretch]].sum(axis=1) + 2 * off_centre)]]
    return [(edge[0][gate], edge[1][gate]), edge]


def _effort(ground: Ground, x: Indices, y: Indices) -> Costs:
    # The cover sways the road a little where the ground is all alike.
    effort: Costs = _EFFORT[ground.tiles[y, x]] + ground.cover[y, x] / 200 + luck(0, x, y) / 100
    return effort + _ALONG_AN_EDGE * ground.nearness_to_edge(x, y)


def _cheapest(nodes: Indices, cost: Costs) -> int:
    nodes = nodes[nodes >= 0]
    return int(nodes[np.argmin(cost[nodes])])


def _path(ground: Ground, corridor: Corridor, starts: Indices, goals: Indices) -> tuple[Point, ...]:
    """Searched with diagonal steps, so that the road may run at any angle; each then becomes two steps."""
    effort = _effort(ground, corridor.x, corridor.y)
    heights = ground.heights[corridor.y, corridor.x].astype(np.float64)
    sides = corridor.neighbours(SIDES)
    dry = (sides >= 0) & ~_WET[ground.tiles[corridor.y, corridor.x]][sides]
    corners = np.where(dry & np.roll(dry, -1, axis=0), corridor.neighbours(CORNERS), -1)
    neighbours = np.concatenate([sides, corners])
    lengths = np.repeat([1, 1.4142], 4)[:, np.newaxis]
    costs = lengths * effort + _SLOPE * np.abs(heights[neighbours] - heights)
    ways = corridor.ways_to(goals[goals >= 0], neighbours, costs)

    return _in_side_steps([corridor.point(node) for node in ways.walk(_cheapest(starts, ways.cost))])


def _in_side_steps(points: list[Point]) -> tuple[Point, ...]:
    """The path with a tile added at each diagonal step."""
    filled = points[:1]
    for (x, y), (next_x, next_y) in pairwise(points):
        filled += [(next_x, y), (next_x, next_y)] if x != next_x and y != next_y else [(next_x, next_y)]
    return tuple(without_loops(filled))
