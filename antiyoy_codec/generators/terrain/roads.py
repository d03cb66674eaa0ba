"""Lay the road from edge to edge by the cheapest path, meeting the next window's road where it can."""

from itertools import pairwise, product

import numpy as np

from _lintkit.progress import Progress
from antiyoy_codec.generators.terrain.ground import Ground
from antiyoy_codec.generators.terrain.legend import LEGEND, TileId
from antiyoy_codec.generators.terrain.pathfinding import (
    CORNERS,
    SIDES,
    Corridor,
    Costs,
    Indices,
    Patches,
    Point,
    noise_at,
    without_loops,
)
from antiyoy_codec.generators.tilemap import Grid

_COSTS = {TileId.MEADOW: 1.3, TileId.FOREST: 1.6, TileId.ROCK: 6}
_TILE_COST = np.ones(len(LEGEND))
_TILE_COST[list(_COSTS)] = list(_COSTS.values())
_WET = np.isin(np.arange(len(LEGEND)), [*range(TileId.GRASS), TileId.RIVER])
_TILE_COST[_WET] = 12
_SLOPE_COST = 20
_EDGE_COST = 12

_Tiles = tuple[Indices, Indices]


def lay_road(
    ground: Ground, patches: Patches, ends: tuple[_Tiles, _Tiles], progress: Progress
) -> tuple[Point, ...]:
    """Draw the road on the ground's tiles, between the ends that ``find_ends`` gave."""
    progress("road", 0, 2)
    starts, goals = ends
    tile_costs = _tile_costs(ground, patches.x, patches.y)
    heights = ground.heights[patches.y, patches.x].astype(np.float64)
    slopes = np.abs(heights[patches.targets] - heights[patches.sources])
    rough = patches.paths_to(
        patches.at(*goals), patches.lengths() * tile_costs[patches.targets] + _SLOPE_COST * slopes
    )
    progress("road", 1, 2)
    corridor = Corridor(patches, list(rough.walk(_cheapest(patches.at(*starts), rough.cost))))
    road = _path(ground, corridor, corridor.at(*starts), corridor.at(*goals))
    for x, y in road:
        ground.tiles[y, x] = TileId.BRIDGE if _WET[ground.tiles[y, x]] else TileId.ROAD
    progress("road", 2, 2)
    return road


def find_ends(bordered: Grid, patches: Patches) -> tuple[_Tiles, _Tiles] | None:
    """Where the road may start and end: west and east before north and south, crossings before other tiles.

    ``bordered`` is the bare ground with one more tile all round. None means that there is no way across.
    """
    height, width = patches.passable.shape
    regions = patches.regions()
    across, down = np.arange(width), np.arange(height)
    west = _end_choices((np.zeros_like(down), down), bordered[1:-1, :2])
    east = _end_choices((np.full_like(down, width - 1), down), bordered[1:-1, -2:])
    north = _end_choices((across, np.zeros_like(across)), bordered[:2, 1:-1].T)
    south = _end_choices((across, np.full_like(across, height - 1)), bordered[-2:, 1:-1].T)
    for ends in (*product(west, east), *product(north, south)):
        starts, goals = ((x[keep], y[keep]) for x, y in ends for keep in [patches.passable[y, x]])
        if np.isin(regions[patches.at(*starts)], regions[patches.at(*goals)]).any():
            return starts, goals
    return None


def _end_choices(edge: _Tiles, border: Grid) -> list[_Tiles]:
    """An edge's preferred crossing, then the whole edge. ``border`` holds the tiles on both sides of it.

    The crossing is the open ground nearest the middle of the longest stretch of land. The window across the
    border sees the same tiles, and so chooses the same crossing.
    """
    land = np.pad((border >= TileId.GRASS).all(axis=1), 1)
    starts, stops = np.flatnonzero(land[1:] != land[:-1]).reshape(-1, 2).T
    if not len(starts):
        return [edge]
    longest = np.argmax(stops - starts)
    stretch = np.arange(starts[longest], stops[longest])
    off_centre = np.abs(2 * stretch - stretch[0] - stretch[-1]) / len(stretch)
    crossing = stretch[[np.argmin(_TILE_COST[border[stretch]].sum(axis=1) + 2 * off_centre)]]
    return [(edge[0][crossing], edge[1][crossing]), edge]


def _tile_costs(ground: Ground, x: Indices, y: Indices) -> Costs:
    # The cover bends the road a little where the ground is all alike.
    tile_costs: Costs = _TILE_COST[ground.tiles[y, x]] + ground.cover[y, x] / 200 + noise_at(0, x, y) / 100
    return tile_costs + _EDGE_COST * ground.nearness_to_edge(x, y)


def _cheapest(nodes: Indices, cost: Costs) -> int:
    nodes = nodes[nodes >= 0]
    return int(nodes[np.argmin(cost[nodes])])


def _path(ground: Ground, corridor: Corridor, starts: Indices, goals: Indices) -> tuple[Point, ...]:
    """Searched with diagonal steps, so that the road may run at any angle; each then becomes two steps."""
    tile_costs = _tile_costs(ground, corridor.x, corridor.y)
    heights = ground.heights[corridor.y, corridor.x].astype(np.float64)
    sides = corridor.neighbours(SIDES)
    dry = (sides >= 0) & ~_WET[ground.tiles[corridor.y, corridor.x]][sides]
    corners = np.where(dry & np.roll(dry, -1, axis=0), corridor.neighbours(CORNERS), -1)
    neighbours = np.concatenate([sides, corners])
    lengths = np.repeat([1, 1.4142], 4)[:, np.newaxis]
    costs = lengths * tile_costs + _SLOPE_COST * np.abs(heights[neighbours] - heights)
    paths = corridor.paths_to(goals[goals >= 0], neighbours, costs)

    points = [corridor.point(node) for node in paths.walk(_cheapest(starts, paths.cost))]
    filled = points[:1]
    for (x, y), (next_x, next_y) in pairwise(points):
        filled += [(next_x, y), (next_x, next_y)] if x != next_x and y != next_y else [(next_x, next_y)]
    return tuple(without_loops(filled))
