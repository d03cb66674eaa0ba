"""Rivers: from springs in the hills to the shore, by the way that climbs least."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from antiyoy_codec.generators.progress import Progress
from antiyoy_codec.generators.seeds import derive
from antiyoy_codec.generators.terrain.diamond_square import hashes
from antiyoy_codec.generators.terrain.ground import Ground
from antiyoy_codec.generators.terrain.legend import Kind
from antiyoy_codec.generators.terrain.routing import (
    BLOCK,
    SIDES,
    Corridor,
    Costs,
    Indices,
    Patches,
    Point,
    Ways,
)
from antiyoy_codec.generators.tilemap import Grid

# A climb costs so much more than any detour that a river climbs only where it has no way down.
_CLIMB = 1e9
_SHORTEST = 3
_SEARCHED_AT_ONCE = 48

Course = tuple[Point, ...]


def run_rivers(
    ground: Ground, patches: Patches, count: int, seed: int, progress: Progress
) -> tuple[Course, ...]:
    """Draw up to ``count`` rivers on the ground's tiles. Each ends in a mouth, or on an earlier river."""
    estuaries = _estuaries(ground.tiles) if count else {}
    if not estuaries:
        return ()
    progress("rivers", 0, count)
    x, y = np.array(list(estuaries)).T
    valleys = _valleys(ground, patches, patches.at(x, y), derive(seed, "springs"))
    # In the order of their mouths, so that rivers which may meet are searched together.
    chosen = sorted(islice(valleys, count), key=lambda valley: valley[-1])
    courses: list[Course] = []
    for start in range(0, len(chosen), _SEARCHED_AT_ONCE):
        batch = chosen[start : start + _SEARCHED_AT_ONCE]
        corridor = Corridor(patches, list(chain(*batch)))
        beds = _beds(ground, corridor, corridor.at(x, y), derive(seed, "beds"))
        springs = [valley[0] for valley in batch]
        for node in corridor.at(patches.x[springs], patches.y[springs]):
            if course := _flow(ground.tiles, map(corridor.point, beds.walk(node)), estuaries):
                courses.append(course)
        progress("rivers", start + len(batch) - 1, count)
    progress("rivers", count, count)
    return tuple(courses)


def _estuaries(tiles: Grid) -> dict[Point, Point]:
    """Each inland tile from which a river can cross a straight coast, with that coast."""
    inner = tiles[1:-1, 1:-1]
    rows, columns = np.nonzero((inner >= Kind.COAST) & (inner < Kind.OUTER_CORNER))
    coast = np.stack([columns, rows], axis=1) + 1
    ashore = coast - np.array(SIDES)[inner[rows, columns] - Kind.COAST]
    inland = tiles[ashore[:, 1], ashore[:, 0]] >= Kind.GRASS
    return dict(zip(map(tuple, ashore[inland].tolist()), map(tuple, coast[inland].tolist()), strict=True))


def _valleys(ground: Ground, patches: Patches, shores: Indices, key: int) -> Iterator[list[int]]:
    """Rough courses, as patches from a spring to a shore: the best springs first, and none near another."""
    heights = ground.heights[patches.y, patches.x].astype(np.float64)
    on_edge = ground.on_edge(patches.x, patches.y)
    climbs = np.maximum(heights[patches.heads] - heights[patches.tails], 0)
    low_ground = 0.2 + np.square(heights - heights.min()) + 20 * on_edge
    drainage = patches.ways_to(shores, low_ground[patches.heads] + 300 * climbs)

    # A good spring is high and far from water; luck keeps them from all crowding onto one mountain.
    steps = patches.steps_to(shores)
    merit = np.minimum(heights, 1.2) + np.minimum(steps, 8) / 5 + 1.5 * _luck(key, patches) - 9 * on_edge
    draining = np.flatnonzero(np.isfinite(steps))
    taken = np.zeros([size // BLOCK for size in patches.labels.shape], dtype=bool)
    for spring in map(int, draining[np.argsort(-merit[draining], kind="stable")]):
        if not taken[patches.block(spring)]:
            valley = list(drainage.walk(spring))
            for row, column in map(patches.block, valley):
                taken[max(row - 2, 0) : row + 3, max(column - 2, 0) : column + 3] = True
            yield valley


def _beds(ground: Ground, corridor: Corridor, estuaries: Indices, key: int) -> Ways:
    """The exact way that water takes from each tile."""
    neighbours = corridor.neighbours(SIDES)
    heights = ground.heights[corridor.y, corridor.x].astype(np.float64)
    # Of all the ways down, the shortest would be straight. Very uneven soil makes the easiest one wind.
    hardness = np.square(np.square(np.square(_luck(key, corridor))))
    soil = 0.01 + hardness * (4 + np.abs(ground.cover[corridor.y, corridor.x]))
    costs = soil + 50 * ground.on_edge(corridor.x, corridor.y)
    climbs = np.maximum(heights[neighbours] - heights, 0)
    return corridor.ways_to(estuaries[estuaries >= 0], neighbours, costs + _CLIMB * climbs)


def _luck(key: int, places: Patches | Corridor) -> Costs:
    return hashes(key, places.x, places.y).astype(np.float64) / 2**32


def _flow(tiles: Grid, bed: Iterable[Point], estuaries: dict[Point, Point]) -> Course:
    """Draw one river, unless it would be a mere stub."""
    course: list[Point] = []
    for point in bed:
        course.append(point)
        if joined := next(_rivers_beside(tiles, point), None):
            course.append(joined)
            break
    else:
        course.append(estuaries[course[-1]])
    if len(course) < _SHORTEST:
        return ()
    for x, y in course[:-1]:
        tiles[y, x] = Kind.RIVER
    x, y = course[-1]
    if tiles[y, x] != Kind.RIVER:
        tiles[y, x] += Kind.MOUTH - Kind.COAST
    return tuple(course)


def _rivers_beside(tiles: Grid, point: Point) -> Iterator[Point]:
    height, width = tiles.shape
    for dx, dy in SIDES:
        x, y = point[0] + dx, point[1] + dy
        if 0 <= x < width and 0 <= y < height and tiles.item(y, x) == Kind.RIVER:
            yield x, y
