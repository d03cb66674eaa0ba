"""Making land, and making it one piece."""

import math
from collections.abc import Iterable
from random import Random

from antiyoy_codec.generators.levels.grids import HexGrid, cells, mask_of

_SMALLEST_ISLAND = 3
_WAVES, _SHORTEST_WAVE = 18, 3.0


def island(grid: HexGrid, hexes: int, seed: int) -> int:
    """The highest ground of a sum of random waves, of which the shorter are the lower."""
    rng, longest, waves = Random(seed), 0.85 * math.sqrt(len(grid.centres)), []
    for number in range(_WAVES):
        length = longest * (_SHORTEST_WAVE / longest) ** (number / _WAVES)
        angle, phase, height = rng.uniform(0, math.tau), rng.uniform(0, math.tau), length**0.8
        across, down = math.cos(angle) * math.tau / length, math.sin(angle) * math.tau / length
        waves.append([height * math.sin(across * x + down * y + phase) for x, y in grid.centres.values()])
    return highest(grid, map(math.fsum, zip(*waves, strict=True)), hexes, slope=2.5)


def highest(grid: HexGrid, heights: Iterable[float], hexes: int, slope: float) -> int:
    """So many hexes of the highest ground, made symmetric and lowered by ``slope`` deviations at the rim."""
    own = dict(zip(grid.centres, heights, strict=True))
    ground = {cell: math.fsum(own[copy] for copy in copies) for cell, copies in grid.copies.items()}
    mean = math.fsum(ground.values()) / len(ground)
    drop = slope * math.sqrt(math.fsum((each - mean) ** 2 for each in ground.values()) / len(ground))
    for cell, (x, y) in grid.centres.items():
        x, y = (x / grid.right) ** 2, (y / grid.bottom) ** 2
        ground[cell] -= drop * ((x + y) ** 2 if grid.order % 3 == 0 else x * x + y * y)
    return grid.symmetric(mask_of(sorted(ground, key=ground.__getitem__)[-hexes:]))


def largest_island(grid: HexGrid, dry: int) -> int:
    """The largest island, joined to its copies if a symmetry gives it any."""
    return joined(grid, grid.symmetric(max(grid.groups(dry), key=int.bit_count, default=0)))


def joined(grid: HexGrid, dry: int) -> int:
    """The largest island and its copies, and each other island that is larger than its causeway."""
    largest, *others = sorted(grid.groups(dry), key=int.bit_count, reverse=True) or [0]
    land, copies = largest, grid.symmetric(largest)
    for each in (each for each in others if each & copies or each.bit_count() >= _SMALLEST_ISLAND):
        way = _causeway(grid, land, each)
        if each & copies or (way & ~dry).bit_count() < each.bit_count():
            dry |= grid.symmetric(way)
            land = grid.flood(land, dry)
    return land if land == grid.symmetric(land) else 0


def _causeway(grid: HexGrid, start: int, end: int) -> int:
    """The hexes between two masks on a shortest way; 0 if they meet, or if there is no way."""
    reached = [start]
    while not (last := reached[-1] & end) and (further := grid.grow(reached[-1]) & grid.all) != reached[-1]:
        reached.append(further)
    way = 0
    for nearer in reversed(reached[1:-1] if last else []):
        choices = cells(grid.grow(last) & nearer)
        way |= (last := 1 << choices[len(choices) // 2])
    return way


def trimmed(grid: HexGrid, land: int, players: int) -> int:
    """The land less the tips of a few capes, so that the players can share it exactly; 0 if it has none."""
    while land.bit_count() % players:
        tips = sorted(cells(grid.coast(land)), key=lambda cell: (grid.grow(1 << cell) & land).bit_count())
        smaller = (land & ~grid.symmetric(1 << cell) for cell in tips)
        land = next((rest for rest in smaller if grid.flood(rest & -rest, rest) == rest), 0)
    return land
