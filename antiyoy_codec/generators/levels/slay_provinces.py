"""Slay rules: every hex is owned, and all players have as many hexes, provinces and lone hexes."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import product
from random import Random

from antiyoy_codec.analysis.balance import SHARE_RATIO
from antiyoy_codec.generators.levels.generic_provinces import Starts, is_fair
from antiyoy_codec.generators.levels.grids import HexGrid, cells

_MOST_LONE = 0.3
_SWAPS, _SWAPS_TO_A_HEX = 3000, 12


def deal(grid: HexGrid, land: int, players: int, rng: Random) -> list[Starts]:
    """Deal the hexes out at random, then swap pairs until the players are even. Empty if they never are."""
    hexes, originals, kingdoms = land.bit_count(), players // grid.order, [0] * players
    firsts = [cell for cell in cells(land) if cell == min(grid.copies[cell])]
    owners = {cell: turn % players for turn, cell in enumerate(rng.sample(firsts, len(firsts)))}

    def toggled(masks: list[int], changes: Iterable[tuple[int, int]]) -> list[int]:
        """The kingdoms with each cell, and its copies, given to a player or taken away."""
        masks = masks.copy()
        for cell, player in changes:
            for step, copy in enumerate(grid.copies[cell]):
                masks[(player + step * originals) % players] ^= 1 << copy
        return masks

    def sizes_in(kingdom: int, touching: int = -1) -> Counter[int]:
        return Counter(map(int.bit_count, grid.groups(kingdom, touching)))

    # Two colours cannot both stay in small provinces: one of them always crosses the land.
    most_hexes = {2: max(int(2.5 * hexes**0.5), hexes // 8), 3: 12}.get(players, 6)
    limits = most_hexes, int(_MOST_LONE * hexes / players)
    kingdoms = toggled(kingdoms, owners.items())
    cost = _unevenness(sizes := list(map(sizes_in, kingdoms[:originals])), *limits)
    checked: list[int] = []
    for _ in range(_SWAPS + _SWAPS_TO_A_HEX * hexes):
        if cost == 0 and kingdoms != checked and _has_equal_shares(grid, land, checked := kingdoms):
            break
        one, other = pair = rng.sample(firsts, 2)
        swapped = toggled(kingdoms, product(pair, (owners[one], owners[other])))
        new_sizes = [
            counts + sizes_in(new, near) - sizes_in(old, near) if (near := grid.grow(old ^ new)) else counts
            for counts, old, new in zip(sizes, kingdoms, swapped, strict=False)
        ]
        if (new_cost := _unevenness(new_sizes, *limits)) <= cost:
            cost, sizes, kingdoms = new_cost, new_sizes, swapped
            owners[one], owners[other] = owners[other], owners[one]
    return [Starts(land, kingdoms)] if cost == 0 else []


def _has_equal_shares(grid: HexGrid, land: int, kingdoms: list[int]) -> bool:
    """Whether the spheres are alike in size, which depends on whose provinces the lone hexes lie beside."""
    provinces = [sum(part for part in grid.groups(each) if part.bit_count() > 1) for each in kingdoms]
    claims, tied = grid.nearest(land, provinces)
    return is_fair([(claim & ~tied).bit_count() for claim in claims])


def _unevenness(sizes: list[Counter[int]], most_hexes: int, most_lone: int) -> int:
    """0 if all have as many provinces and lone hexes, within the limits, and largest provinces alike."""
    cost = sum(each[size] * (size - most_hexes) for each in sizes for size in each if size > most_hexes)
    provinces, lone = sorted(each.total() - each[1] for each in sizes), sorted(each[1] for each in sizes)
    cost += sum(abs(count - provinces[len(sizes) // 2]) for count in provinces)
    cost += sum(abs(count - min(lone[len(sizes) // 2], most_lone)) for count in lone)
    largest = [min(max(each), most_hexes) for each in sizes]
    return cost + sum(max(math.ceil(max(largest) / SHARE_RATIO) - size, 0) for size in largest)
