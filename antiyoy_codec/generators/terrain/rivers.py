"""Run small rivers from springs in the hills to the shore, downhill wherever they can."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from random import Random

import numpy as np

from _lintkit.progress import Progress
from antiyoy_codec.generators.seeds import derive
from antiyoy_codec.generators.terrain.ground import Ground
from antiyoy_codec.generators.terrain.legend import TileId
from antiyoy_codec.generators.terrain.pathfinding import (
    BLOCK,
    SIDES,
    Corridor,
    Indices,
    Patches,
    PathTree,
    Point,
    distinct,
    noise_at,
    without_loops,
)
from antiyoy_codec.generators.tilemap import Grid, Mask

# What getting out of a hollow costs: for each step uphill, and for each unit of height.
_COST_PER_STEP_UP, _COST_PER_HEIGHT = 4, 20
_MIN_LENGTH = 3
_BATCH_SIZE = 48

Course = tuple[Point, ...]


def run_rivers(
    ground: Ground, patches: Patches, count: int, seed: int, progress: Progress
) -> tuple[Course, ...]:
    """Draw up to ``count`` rivers on the ground's tiles. Each ends in a mouth, or on an earlier river."""
    x, y = _outlets(ground.tiles)
    if not count or not len(x):
        return ()
    progress("rivers", 0, count)
    slopes = _slopes(ground, patches.passable, x, y)
    valleys = _valleys(ground, patches, patches.at(x, y), derive(seed, "springs"))
    # In the order of their mouths, so that rivers which may meet are searched together.
    chosen = sorted(islice(valleys, count), key=lambda valley: valley[-1])
    chance = Random(derive(seed, "descent"))
    courses: list[Course] = []
    for start in range(0, len(chosen), _BATCH_SIZE):
        batch = chosen[start : start + _BATCH_SIZE]
        corridor = Corridor(patches, list(chain(*batch)))
        to_slopes = _paths_to_slopes(ground, corridor, slopes, derive(seed, "soil"))
        springs = [valley[0] for valley in batch]
        for node in corridor.at(patches.x[springs], patches.y[springs]):
            upper = [corridor.point(each) for each in to_slopes.walk(node)]
            bed = without_loops([*upper, *_descent(ground, slopes, upper[-1], chance)])
            if course := _draw_river(ground.tiles, bed):
                courses.append(course)
        progress("rivers", start + len(batch) - 1, count)
    progress("rivers", count, count)
    return tuple(courses)


def _outlets(tiles: Grid) -> tuple[Indices, Indices]:
    """The x and y of each inland tile from which a river can cross a straight coast to water on the map."""
    straight = (tiles >= TileId.COAST) & (tiles < TileId.OUTER_CORNER)
    straight[[0, -1]] = straight[:, [0, -1]] = False
    y, x = np.divmod(np.flatnonzero(straight), tiles.shape[1])
    dx, dy = np.array(SIDES)[tiles[y, x] - TileId.COAST].T
    x, y = x - dx, y - dy
    inland = tiles[y, x] >= TileId.GRASS
    return x[inland], y[inland]


def _valleys(ground: Ground, patches: Patches, shores: Indices, key: int) -> Iterator[list[int]]:
    """Rough courses, as patches from a spring to a shore: the best springs first, and none near another."""
    heights = ground.heights[patches.y, patches.x].astype(np.float64)
    near_edge = ground.nearness_to_edge(patches.x, patches.y)
    climbs = np.maximum(heights[patches.targets] - heights[patches.sources], 0)
    low_ground = 0.2 + np.square(heights - heights.min()) + 20 * near_edge
    drainage = patches.paths_to(shores, low_ground[patches.targets] + 300 * climbs)

    # A good spring is high and far from water; noise keeps them from all being on one mountain.
    steps = patches.steps_to(shores)
    score = np.minimum(heights, 1.2) + np.minimum(steps, 8) / 5 - 5 * near_edge
    score += 1.5 * noise_at(key, patches.x, patches.y)
    draining = np.flatnonzero(np.isfinite(steps))
    taken = np.zeros([size // BLOCK for size in patches.labels.shape], dtype=bool)
    for spring in map(int, draining[np.argsort(-score[draining], kind="stable")]):
        if not taken[patches.block(spring)]:
            valley = list(drainage.walk(spring))
            for row, column in map(patches.block, valley):
                taken[max(row - 2, 0) : row + 3, max(column - 2, 0) : column + 3] = True
            yield valley


def _slopes(ground: Ground, inland: Mask, x: Indices, y: Indices) -> Mask:
    """The tiles from which one of these can be reached by going down at every step."""
    unseen = np.pad(ground.heights, 1, constant_values=-np.inf)
    unseen[1:-1, 1:-1][~inland] = -np.inf
    flat, stride = unseen.ravel(), unseen.shape[1]
    steps = np.array([[dy * stride + dx] for dx, dy in SIDES])
    front = (y + 1) * stride + x + 1
    while len(front):
        heights = flat[front]
        flat[front] = -np.inf
        around = front + steps
        front = distinct(around[flat[around] > heights])
    return inland & np.isinf(unseen[1:-1, 1:-1])


def _paths_to_slopes(ground: Ground, corridor: Corridor, slopes: Mask, key: int) -> PathTree:
    """The path from each tile to a slope. It has to climb, since every way down ends in a hollow."""
    neighbours = corridor.neighbours(SIDES)
    goals = slopes[corridor.y, corridor.x]
    heights = ground.heights[corridor.y, corridor.x].astype(np.float64)
    climbs = np.maximum(heights - heights[neighbours], 0)
    # The shortest path would be straight. Very uneven costs make the cheapest one wind.
    hardness = np.square(np.square(noise_at(key, corridor.x, corridor.y)))
    random_cost = 0.02 + hardness * (4.0 + np.abs(ground.cover[corridor.y, corridor.x]))
    costs = (
        random_cost
        + 10 * ground.nearness_to_edge(corridor.x, corridor.y)
        + _COST_PER_STEP_UP * (climbs > 0)
        + _COST_PER_HEIGHT * climbs
    )
    return corridor.paths_to(np.flatnonzero(goals), neighbours, costs)


def _descent(ground: Ground, slopes: Mask, start: Point, chance: Random) -> Iterator[Point]:
    """The tiles below this one, to the foot of the slope.

    Always taking the steepest step would make straight lines, so steps are partly random. The edge of the
    slope, where only one step is left, would do so too, and is avoided.
    """
    height, width = slopes.shape

    def on_slope(x: int, y: int) -> bool:
        return 0 <= x < width and 0 <= y < height and slopes.item(y, x)

    x, y = start
    while True:
        here = ground.heights.item(y, x)
        choices = [
            (math.sqrt(drop) * chance.random() * (1 if on_slope(x + 5 * dx, y + 5 * dy) else 0.25), dx, dy)
            for dx, dy in SIDES
            if on_slope(x + dx, y + dy) and (drop := here - ground.heights.item(y + dy, x + dx)) > 0
        ]
        if not choices:
            return
        _, dx, dy = max(choices)
        x, y = x + dx, y + dy
        yield x, y


def _draw_river(tiles: Grid, bed: Iterable[Point]) -> Course:
    """Draw one river as far as the first river or mouth that it meets, unless it would be too short."""
    height, width = tiles.shape
    course: list[Point] = []
    for x, y in bed:
        course.append((x, y))
        for side, (dx, dy) in enumerate(SIDES):
            if not (0 <= x + dx < width and 0 <= y + dy < height):
                continue
            beside = tiles.item(y + dy, x + dx)
            is_outlet = beside == TileId.COAST + side and 0 <= x + 2 * dx < width and 0 <= y + 2 * dy < height
            if beside == TileId.RIVER or is_outlet:
                if len(course) + 1 < _MIN_LENGTH:
                    return ()
                columns, rows = np.transpose(course)
                tiles[rows, columns] = TileId.RIVER
                tiles[y + dy, x + dx] = TileId.MOUTH + side if is_outlet else TileId.RIVER
                return (*course, (x + dx, y + dy))
    return ()
