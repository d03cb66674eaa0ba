"""Making land, and making it one piece."""

import math
from collections.abc import Mapping
from random import Random

from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.levels.grids import HexGrid, cells, mask_of

_SMALLEST_ISLAND = 3
_WAVES, _SHORTEST_WAVE = 18, 3.0


def island(grid: HexGrid, hexes: int, seed: int) -> int:
    """The highest ground of a sum of random waves, of which the shorter are the lower."""
    rng, centres = Random(seed), grid.centres()
    longest = 0.85 * math.sqrt(len(centres))
    heights = [0.0] * len(centres)
    for number in range(_WAVES):
        length = longest * (_SHORTEST_WAVE / longest) ** (number / _WAVES)
        angle, phase, height = rng.uniform(0, math.tau), rng.uniform(0, math.tau), length**0.8
        across, down = math.cos(angle) * math.tau / length, math.sin(angle) * math.tau / length
        heights = [
            before + height * math.sin(across * x + down * y + phase)
            for before, (x, y) in zip(heights, centres.values(), strict=True)
        ]
    return highest(grid, dict(zip(centres, heights, strict=True)), hexes, slope=2.5)


def highest(grid: HexGrid, heights: Mapping[int, float], hexes: int, slope: float) -> int:
    """So many hexes of the highest ground, made symmetric and lowered by ``slope`` deviations at the rim."""
    centres = grid.centres()
    right, bottom = max(x for x, _ in centres.values()), max(y for _, y in centres.values())
    mean = sum(heights.values()) / len(heights)
    drop = slope * math.sqrt(sum((each - mean) ** 2 for each in heights.values()) / len(heights))

    def lowered(cell: int) -> float:
        x, y = (centres[cell][0] / right) ** 2, (centres[cell][1] / bottom) ** 2
        return heights[cell] - drop * (math.pow(x + y, 2) if grid.order % 3 == 0 else x * x + y * y)

    scores = {cell: max(map(lowered, copies)) for cell, copies in grid.copies.items()}
    sea_level = sorted(scores.values())[-hexes]
    return mask_of(cell for cell, score in scores.items() if score >= sea_level)


def joined(grid: HexGrid, dry: int) -> int:
    """The largest island, with a causeway to each other one that has more hexes than its causeway."""
    islands = sorted(grid.groups(dry), key=int.bit_count, reverse=True)
    if len(islands) < 2:
        return dry
    land = grid.symmetric(islands[0])
    while rest := land ^ (part := grid.flood(islands[0], land)):  # The largest island's own copies.
        land |= grid.symmetric(_causeway(grid, part, rest, dry))
    for each in islands[1:]:
        if each.bit_count() >= _SMALLEST_ISLAND and each & ~land:
            way = _causeway(grid, land, each, dry)
            if (way & ~dry).bit_count() < each.bit_count():
                land |= grid.symmetric(way | each)
    return grid.flood(land, land | dry)


def _causeway(grid: HexGrid, start: int, end: int, dry: int) -> int:
    """A way from one mask to another that crosses the fewest hexes of sea."""
    reached = [start]
    while not reached[-1] & end:
        reached.append(grid.flood(reached[-1], reached[-1] | dry))
        reached.append(grid.grow(reached[-1]) & grid.all)
        if reached[-1] == reached[-3]:
            raise GenerationError("the land is in parts that cannot be joined")
    way, last = 0, grid.flood(reached[-1] & end, dry | end)
    for nearer in reversed(reached[:-1]):
        if not last & nearer:
            choices = cells(grid.grow(last) & nearer)
            step = 1 << choices[len(choices) // 2]
            last = grid.flood(step, dry | step)
            way |= last
    return way


def trimmed(grid: HexGrid, land: int, players: int) -> int:
    """The land less the tips of a few capes, so that the players can share it exactly; 0 if it has none."""
    while land.bit_count() % players:
        tips = sorted(cells(grid.coast(land)), key=lambda cell: (grid.grow(1 << cell) & land).bit_count())
        smaller = (land & ~mask_of(set(grid.copies[cell])) for cell in tips)
        land = next((rest for rest in smaller if grid.flood(rest & -rest, rest) == rest), 0)
    return land
