"""Slay rules: every hex is owned, and all players have as many hexes, provinces and lone hexes."""

from collections import Counter
from random import Random

from antiyoy_codec.generators.levels.generic_provinces import Starts
from antiyoy_codec.generators.levels.grids import HexGrid, cells

LEAST_HEXES = 4
"""The land that a player needs."""

_MOST_LONE = 0.3
_SWAPS, _SWAPS_TO_A_HEX = 3000, 12


def deal(grid: HexGrid, land: int, players: int, rng: Random) -> list[Starts]:
    """Deal the hexes out at random, then swap pairs until the players are even. Empty if they never are."""
    hexes = cells(land)
    owners = _Owners(grid, hexes, players, rng)
    cost = owners.unevenness()
    for _ in range(_SWAPS + _SWAPS_TO_A_HEX * len(hexes)):
        if cost == 0:
            return [Starts(land, owners.kingdoms)]
        first, second = rng.choices(hexes, k=2)
        one, other = owners.of(first), owners.of(second)
        if one != other:
            before = owners.kingdoms.copy(), [sizes.copy() for sizes in owners.sizes]
            owners.give(first, other)
            owners.give(second, one)
            if (after := owners.unevenness()) <= cost:
                cost = after
            else:
                owners.kingdoms, owners.sizes = before
    return []


class _Owners:
    """Each player's hexes; and for those of the first copy, how many connected groups of each size."""

    def __init__(self, grid: HexGrid, hexes: list[int], players: int, rng: Random) -> None:
        self._grid, self._leaders = grid, players // grid.order
        # Two colours cannot both stay in small provinces: one of them always crosses the land.
        self._largest = {2: max(int(2.5 * len(hexes) ** 0.5), len(hexes) // 8), 3: 12}.get(players, 6)
        self._most_lone = int(_MOST_LONE * len(hexes) / players)
        self.kingdoms = [0] * players
        firsts = [cell for cell in hexes if cell == min(grid.copies[cell])]
        for turn, cell in enumerate(rng.sample(firsts, len(firsts))):
            for step, copy in enumerate(grid.copies[cell]):
                self.kingdoms[(turn + step * self._leaders) % players] |= 1 << copy
        self.sizes = [
            Counter(map(int.bit_count, grid.groups(each))) for each in self.kingdoms[: self._leaders]
        ]

    def of(self, cell: int) -> int:
        """The player who owns a hex."""
        return next(player for player, kingdom in enumerate(self.kingdoms) if kingdom >> cell & 1)

    def give(self, cell: int, player: int) -> None:
        """Give a hex to a player, and its copies to the matching players."""
        for step, copy in enumerate(self._grid.copies[cell]):
            self._toggle(copy, self.of(copy), -1)
            self._toggle(copy, (player + step * self._leaders) % len(self.kingdoms), +1)

    def _toggle(self, cell: int, player: int, sign: int) -> None:
        """Add a hex to a kingdom or take it away, which joins or parts the groups around it."""
        self.kingdoms[player] ^= 1 << cell
        if player < self._leaders:
            around = self._grid.groups(self.kingdoms[player] & ~(1 << cell), self._grid.grow(1 << cell))
            parts, sizes = list(map(int.bit_count, around)), self.sizes[player]
            sizes[sum(parts) + 1] += sign
            for size in parts:
                sizes[size] -= sign

    def unevenness(self) -> int:
        """0 when the counts are equal, no province is too large, and the largest are within a quarter."""
        cost = 0
        provinces, lone, largest = [], [], []
        for sizes in self.sizes:
            present = [size for size, count in sizes.items() if count]
            cost += sum(sizes[size] * (size - self._largest) for size in present if size > self._largest)
            provinces.append(sizes.total() - sizes[1])
            lone.append(sizes[1])
            largest.append(min(max(present), self._largest))
        for counts, most in ((provinces, max(provinces)), (lone, self._most_lone)):
            usual = min(sorted(counts)[len(counts) // 2], most)
            cost += sum(abs(count - usual) for count in counts)
        enough = -(-4 * max(largest) // 5)
        return cost + sum(max(enough - size, 0) for size in largest)
