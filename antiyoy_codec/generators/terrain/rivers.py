"""Rivers: from springs in the hills to the shore, downhill wherever they can."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from random import Random

import numpy as np

from antiyoy_codec.generators.progress import Progress
from antiyoy_codec.generators.seeds import derive
from antiyoy_codec.generators.terrain.ground import Ground
from antiyoy_codec.generators.terrain.legend import Kind
from antiyoy_codec.generators.terrain.routing import (
    BLOCK,
    SIDES,
    Corridor,
    Indices,
    Patches,
    Point,
    Ways,
    distinct,
    luck,
    without_loops,
)
from antiyoy_codec.generators.tilemap import Grid, Mask

# What getting out of a hollow costs: for each step uphill, and for each unit of height.
_STEP_UP, _CLIMB = 4, 20
_SHORTEST = 3
_SEARCHED_AT_ONCE = 48

Course = tuple[Point, ...]


def run_rivers(
    ground: Ground, patches: Patches, count: int, seed: int, progress: Progress
) -> tuple[Course, ...]:
    """Draw up to ``count`` rivers on the ground's tiles. Each ends in a mouth, or on an earlier river."""
    x, y = _estuaries(ground.tiles)
    if not count or not len(x):
        return ()
    progress("rivers", 0, count)
    slopes = _slopes(ground, patches.passable, x, y)
    valleys = _valleys(ground, patches, patches.at(x, y), derive(seed, "springs"))
    # In the order of their mouths, so that rivers which may meet are searched together.
    chosen = sorted(islice(valleys, count), key=lambda valley: valley[-1])
    chance = Random(derive(seed, "descent"))
    courses: list[Course] = []
    for start in range(0, len(chosen), _SEARCHED_AT_ONCE):
        batch = chosen[start : start + _SEARCHED_AT_ONCE]
        corridor = Corridor(patches, list(chain(*batch)))
        ways_out = _ways_out(ground, corridor, slopes, derive(seed, "soil"))
        springs = [valley[0] for valley in batch]
        for node in corridor.at(patches.x[springs], patches.y[springs]):
            upper = [corridor.point(each) for each in ways_out.walk(node)]
            bed = without_loops([*upper, *_descent(ground, slopes, upper[-1], chance)])
            if course := _flow(ground.tiles, bed):
                courses.append(course)
        progress("rivers", start + len(batch) - 1, count)
    progress("rivers", count, count)
    return tuple(courses)


def _estuaries(tiles: Grid) -> tuple[Indices, Indices]:
    """The x and y of each inland tile from which a river can cross a straight coast to water on the map."""
    straight = (tiles >= Kind.COAST) & (tiles < Kind.OUTER_CORNER)
    straight[[0, -1]] = straight[:, [0, -1]] = False
    y, x = np.divmod(np.flatnonzero(straight), tiles.shape[1])
    dx, dy = np.array(SIDES)[tiles[y, x] - Kind.COAST].T
    x, y = x - dx, y - dy
    inland = tiles[y, x] >= Kind.GRASS
    return x[inland], y[inland]


def _valleys(ground: Ground, patches: Patches, shores: Indices, key: int) -> Iterator[list[int]]:
    """Rough courses, as patches from a spring to a shore: the best springs first, and none near another."""
    heights = ground.heights[patches.y, patches.x].astype(np.float64)
    near_edge = ground.nearness_to_edge(patches.x, patches.y)
    climbs = np.maximum(heights[patches.heads] - heights[patches.tails], 0)
    low_ground = 0.2 + np.square(heights - heights.min()) + 20 * near_edge
    drainage = patches.ways_to(shores, low_ground[patches.heads] + 300 * climbs)

    # A good spring is high and far from water; luck keeps them from all crowding onto one mountain.
    steps = patches.steps_to(shores)
    merit = np.minimum(heights, 1.2) + np.minimum(steps, 8) / 5 - 5 * near_edge
    merit += 1.5 * luck(key, patches.x, patches.y)
    draining = np.flatnonzero(np.isfinite(steps))
    taken = np.zeros([size // BLOCK for size in patches.labels.shape], dtype=bool)
    for spring in map(int, draining[np.argsort(-merit[draining], kind="stable")]):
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


def _ways_out(ground: Ground, corridor: Corridor, slopes: Mask, key: int) -> Ways:
    """The way from each tile onto the slopes. It has to climb, since the tile drains only into hollows."""
    neighbours = corridor.neighbours(SIDES)
    goals = slopes[corridor.y, corridor.x]
    heights = ground.heights[corridor.y, corridor.x].astype(np.float64)
    climbs = np.maximum(heights - heights[neighbours], 0)
    # The shortest way would be straight. Very uneven soil makes the easiest one wind.
    hardness = np.square(np.square(luck(key, corridor.x, corridor.y)))
    soil = 0.02 + hardness * (4.0 + np.abs(ground.cover[corridor.y, corridor.x]))
    costs = (
        soil
        + 10 * ground.nearness_to_edge(corridor.x, corridor.y)
        + _STEP_UP * (climbs > 0)
        + _CLIMB * climbs
    )
    return corridor.ways_to(np.flatnonzero(goals), neighbours, costs)


def _descent(ground: Ground, slopes: Mask, start: Point, chance: Random) -> Iterator[Point]:
    """The tiles below this one, to the foot of the slope.

    Always the steepest step would make ruled lines. So would the rim of the slope, where only one step is
    left, and the river is shy of it.
    """
    height, width = slopes.shape

    def on_slope(x: int, y: int) -> bool:
        return 0 <= x < width and 0 <= y < height and slopes.item(y, x)

    x, y = start
    while True:
        here = ground.heights.item(y, x)
        pulls = [
            (math.sqrt(drop) * chance.random() * (1 if on_slope(x + 5 * dx, y + 5 * dy) else 0.25), dx, dy)
            for dx, dy in SIDES
            if on_slope(x + dx, y + dy) and (drop := here - ground.heights.item(y + dy, x + dx)) > 0
        ]
        if not pulls:
            return
        _, dx, dy = max(pulls)
        x, y = x + dx, y + dy
        yield x, y


def _flow(tiles: Grid, bed: Iterable[Point]) -> Course:
    """Draw one river as far as the first river or mouth that it meets, unless it would be a mere stub."""
    height, width = tiles.shape
    course: list[Point] = []
    for x, y in bed:
        course.append((x, y))
        for side, (dx, dy) in enumerate(SIDES):
            if not (0 <= x + dx < width and 0 <= y + dy < height):
                continue
            beside = tiles.item(y + dy, x + dx)
            is_outlet = beside == Kind.COAST + side and 0 <= x + 2 * dx < width and 0 <= y + 2 * dy < height
            if beside == Kind.RIVER or is_outlet:
                return _draw(tiles, (*course, (x + dx, y + dy)))
    return ()


def _draw(tiles: Grid, course: Course) -> Course:
    if len(course) < _SHORTEST:
        return ()
    for x, y in course[:-1]:
        tiles[y, x] = Kind.RIVER
    x, y = course[-1]
    if tiles[y, x] != Kind.RIVER:
        tiles[y, x] += Kind.MOUTH - Kind.COAST
    return course
