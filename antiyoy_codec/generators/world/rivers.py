"""Rivers, which rise in high ground and run unbroken to the water, merging on the way."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from antiyoy_codec.generators.tilemap import Grid, Mask
from antiyoy_codec.generators.world.ground import feature_size
from antiyoy_codec.generators.world.growth import beside
from antiyoy_codec.generators.world.model import Ground
from antiyoy_codec.generators.world.noise import Field, fractal_noise

_SMALLEST_LAKE = 40
_MOUTH = 0


def run_rivers(tiles: Grid, count: int, relief: Field, random: np.random.Generator) -> None:
    """Turn exactly ``count`` tiles of land into river, whatever terrain they had."""
    if not count:
        return
    land = tiles != Ground.SEA
    flow, length = _drainage(land, _resistance(land, relief, random))
    # A rim spares the tracing every test for the edge of the map.
    stride = land.shape[1] + 2
    river = np.zeros((land.shape[0] + 2, stride), dtype=bool)
    sources = _sources(np.pad(land, 1), relief[land], length[land], random)
    moves = (0, -stride, -1, 1, stride)
    wet, ways = river.ravel().data, np.pad(flow, 1).ravel().data

    def joins(tile: int) -> bool:
        return any((wet[tile - stride], wet[tile - 1], wet[tile + 1], wet[tile + stride]))

    # Short stubs look wrong, so they are let in only when nothing else makes up the percentage.
    for shortest in (int(feature_size(land) / 6) + 2, 1):
        for source in sources.data:
            if wet[tile := source]:
                continue
            course = [tile]
            while ways[tile] != _MOUTH and not joins(tile):
                course.append(tile := tile + moves[ways[tile]])
            if len(course) >= min(shortest, count):
                for tile in course[-count:]:
                    wet[tile] = True
                if (count := count - len(course)) <= 0:
                    tiles[river[1:-1, 1:-1]] = Ground.RIVER
                    return


def _resistance(land: Mask, relief: Field, random: np.random.Generator) -> Field:
    """How hard it is to flow through each tile. Narrow winding valleys make the meanders."""
    valleys = abs(fractal_noise(land.shape, feature_size(land) / 2.5, random, smoothness=2.3))
    # On smooth ground the easiest ways would run straight along the grid.
    bumps = fractal_noise(land.shape, 8, random, smoothness=0.8)
    resistance: Field = (valleys + 0.15) * np.exp(2.5 * relief + 1.6 * bumps)
    return resistance


def _sources(land: Mask, heights: Field, lengths: Field, random: np.random.Generator) -> NDArray[np.intp]:
    """Every tile of land in a random order, in which the foothills far upstream come early."""
    chance = lengths**2 * np.exp(-2 * abs(heights - np.quantile(heights, 0.85)))
    return np.flatnonzero(land)[np.argsort(random.standard_exponential(len(chance)) / chance)]


def _drainage(land: Mask, resistance: Field) -> tuple[Grid, Field]:
    """For each tile, its step on the easiest way to the water, and about how long that way is."""
    flow, length = np.zeros(land.shape, dtype=np.uint8), np.ones(land.shape, dtype=np.float32)
    waters, _ = ndimage.label(~land)
    broad = np.bincount(waters.ravel()) >= _SMALLEST_LAKE
    broad[0] = False
    shore, rim = beside(~land), np.ones_like(land)
    rim[1:-1, 1:-1] = False
    # Ponds would swallow every river, so they serve only where there is no other water; the edge comes last.
    outlets = beside(broad[waters]), shore, rim
    del waters
    islands, _ = ndimage.label(land)
    for number, box in enumerate(ndimage.find_objects(islands), 1):
        island = islands[box] == number
        if shore[box][island].all():
            continue
        mouths = next(found for outlet in outlets if (found := outlet[box][island]).any())
        flow[box][island], length[box][island] = _drain(island, resistance[box][island], mouths)
    return flow, length


def _drain(island: Mask, resistance: Field, mouths: Mask) -> tuple[Grid, Field]:
    count = len(resistance)
    numbers = np.full(np.add(island.shape, 2), -1, dtype=np.int32)
    numbers[1:-1, 1:-1][island] = own = np.arange(count, dtype=np.int32)
    shifted = numbers[:-2, 1:-1], numbers[1:-1, :-2], numbers[1:-1, 2:], numbers[2:, 1:-1]
    neighbours = np.column_stack([each[island] for each in shifted])
    # A step into the sea becomes a step on the spot, so that every tile has four.
    ends = np.where(neighbours < 0, own[:, np.newaxis], neighbours).ravel()
    starts = np.arange(0, 4 * count + 1, 4, dtype=np.int32)
    graph = sparse.csr_matrix((resistance.astype(np.float64)[ends], ends, starts), shape=(count, count))
    _, below, _ = csgraph.dijkstra(
        graph, indices=np.flatnonzero(mouths), min_only=True, return_predecessors=True
    )
    flow = np.where(mouths, _MOUTH, (neighbours == below[:, np.newaxis]).argmax(axis=1) + 1).astype(np.uint8)
    # Each pass doubles the stretch of the way that has been counted.
    steps, below = (~mouths).astype(np.float32), np.where(mouths, own, below)
    while (further := steps[below]).any():
        steps, below = steps + further, below[below]
    return flow, steps + 1
