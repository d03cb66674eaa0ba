"""Run a world's rivers from high ground to the water, merging them where they meet."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from antiyoy_codec.generators.tilemap import Field, Grid, Mask
from antiyoy_codec.generators.world.growth import beside
from antiyoy_codec.generators.world.land_cover import feature_size
from antiyoy_codec.generators.world.model import WorldTile
from antiyoy_codec.generators.world.noise import fractal_noise, portable

_SMALLEST_LAKE = 40
_MAX_REJECTED = 200

# A tile's flow is an index into these steps down and across. Without the diagonals, the easiest ways to the
# water would run in straight lines along the grid.
_STEPS = ((0, 0), (-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1))
_STEP_LENGTHS = np.array([math.hypot(*step) for step in _STEPS[1:]])
_MOUTH = 0


def run_rivers(tiles: Grid, count: int, relief: Field, random: np.random.Generator) -> None:
    """Turn exactly ``count`` tiles of land into river, whatever terrain they had."""
    if not count:
        return
    land = tiles != WorldTile.SEA
    flow, length = _drainage(land, _resistance(land, relief, random))
    network = _Network(land, flow)
    sources = _sources(np.pad(land, 1), relief[land], length[land], random)
    # Very short rivers look wrong, so they are allowed only when nothing else makes up the percentage.
    for shortest in (int(feature_size(land) / 6) + 2, 3, 1):
        rejected = 0
        for source in sources.data:
            course = network.course_from(source)
            if course and len(course) >= min(shortest, count):
                network.add(course[-count:])
                count, rejected = count - len(course), 0
                if count <= 0:
                    tiles[network.rivers] = WorldTile.RIVER
                    return
            elif course and (rejected := rejected + 1) > _MAX_REJECTED:
                break


class _Network:
    """The rivers so far. Tiles are flat indices into the map with a one-tile border, so no step leaves it."""

    def __init__(self, land: Mask, flow: Grid) -> None:
        wet = np.zeros(np.add(land.shape, 2), dtype=bool)
        self.rivers = wet[1:-1, 1:-1]
        self._stride: int = land.shape[1] + 2
        self._wet, self._land = wet.ravel().data, np.pad(land, 1).ravel().data
        self._flow = np.pad(flow, 1).ravel().data

    def add(self, course: list[int]) -> None:
        for tile in course:
            self._wet[tile] = True

    def course_from(self, tile: int) -> list[int]:
        """The tiles, side to side, from a source to the water or to another river."""
        if self._wet[tile]:
            return []
        course = [tile]
        while self._flow[tile] != _MOUTH and not self._joins(tile):
            down, across = _STEPS[self._flow[tile]]
            if down and across:
                corner = tile + across if self._land[tile + across] else tile + down * self._stride
                if corner in course[-2:]:
                    course.pop()
                else:
                    course.append(corner)
                if self._joins(corner):
                    break
            course.append(tile := tile + down * self._stride + across)
        return course

    def _joins(self, tile: int) -> bool:
        wet, stride = self._wet, self._stride
        return bool(wet[tile - stride] or wet[tile - 1] or wet[tile + 1] or wet[tile + stride])


def _resistance(land: Mask, relief: Field, random: np.random.Generator) -> Field:
    """How hard it is to flow through each tile. Narrow winding valleys make the meanders."""
    valleys = abs(fractal_noise(land.shape, feature_size(land) / 3, random, smoothness=1.9))
    resistance: Field = (valleys + 0.06) * portable(np.exp, 2.5 * relief)
    return resistance


def _sources(land: Mask, heights: Field, lengths: Field, random: np.random.Generator) -> NDArray[np.intp]:
    """Every tile of land in a random order, in which the foothills far upstream come early."""
    foothills = np.quantile(heights, 0.85, method="lower")
    chance = portable(np.power, lengths, 1.2) * portable(np.exp, -2 * abs(heights - foothills))
    return np.flatnonzero(land)[np.argsort(random.standard_exponential(len(chance)) / chance)]


def _drainage(land: Mask, resistance: Field) -> tuple[Grid, Field]:
    """For each tile, its step on the easiest way to the water, and the number of steps on that way."""
    flow, length = np.zeros(land.shape, dtype=np.uint8), np.ones(land.shape, dtype=np.float32)
    shore, rim = beside(~land), np.ones_like(land)
    rim[1:-1, 1:-1] = False
    # Ponds would end every river early, so they count only if there is no other water. The edge comes last.
    outlets = beside(_open_water(land)), shore, rim
    islands, _ = ndimage.label(land)
    boxes = ndimage.find_objects(islands)
    for number in np.unique(islands[land & ~shore]):
        box = boxes[number - 1]
        island = islands[box] == number
        mouths = next(found for outlet in outlets if (found := outlet[box][island]).any())
        flow[box][island], length[box][island] = _drain(island, resistance[box][island], mouths)
    return flow, length


def _open_water(land: Mask) -> Mask:
    waters, _ = ndimage.label(~land)
    broad: Mask = np.bincount(waters.ravel()) >= _SMALLEST_LAKE
    broad[0] = False
    return broad[waters]


def _drain(island: Mask, resistance: Field, mouths: Mask) -> tuple[Grid, Field]:
    count, ways = len(resistance), len(_STEPS) - 1
    ends = _neighbours(island)
    costs = resistance.astype(np.float64)[ends]
    costs *= _STEP_LENGTHS
    starts = np.arange(0, ways * count + 1, ways, dtype=np.int32)
    graph = sparse.csr_matrix((costs.ravel(), ends.ravel(), starts), shape=(count, count))
    distance = csgraph.dijkstra(graph, indices=np.flatnonzero(mouths), min_only=True)
    # scipy's own predecessors will not do: two mouths are often equally near, and its versions differ in
    # which they pick. The distances are the same in all, and here the first of equal steps wins.
    tiles = np.arange(count)
    np.multiply(resistance[:, np.newaxis], _STEP_LENGTHS, out=costs)
    costs += distance[ends]
    best = costs.argmin(axis=1)
    flow, below = np.where(mouths, _MOUTH, best + 1).astype(np.uint8), ends[tiles, best]
    # Each pass doubles the stretch of the way that has been counted.
    steps, below = (~mouths).astype(np.float32), np.where(mouths, tiles, below)
    while (further := steps[below]).any():
        steps, below = steps + further, below[below]
    return flow, steps + 1


def _neighbours(island: Mask) -> NDArray[np.int32]:
    """Where each step leads from each tile. A step into or across the sea stays on the spot."""
    inside, stride = np.pad(island, 1).ravel(), island.shape[1] + 2
    tiles, numbers = np.flatnonzero(inside), np.cumsum(inside, dtype=np.int32) - 1
    ends = np.empty((len(tiles), len(_STEPS) - 1), dtype=np.int32)
    for column, (down, across) in enumerate(_STEPS[1:]):
        passable = inside[tiles + down * stride + across]
        if down and across:
            passable &= inside[tiles + across] | inside[tiles + down * stride]
        ends[:, column] = numbers[tiles + passable * (down * stride + across)]
    return ends
