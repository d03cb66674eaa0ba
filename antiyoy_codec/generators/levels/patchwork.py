"""Slay rules: every hex is somebody's, and all have as many hexes, provinces and lone hexes as each other."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from antiyoy_codec.generators.levels.deal import Deal
from antiyoy_codec.generators.levels.region import Region

LEAST_HEXES = 4
"""The land that a player needs."""

_MOST_LONE = 0.3
_SWAPS, _SWAPS_TO_A_HEX = 3000, 12


def patch(land: Region, players: int, rng: np.random.Generator) -> Deal | None:
    """Deal the hexes out at random, and then swap pairs, keeping each swap that makes things no less even."""
    quilt = _Quilt(land, players, rng)
    cost = quilt.unevenness()
    swaps = _SWAPS + _SWAPS_TO_A_HEX * len(land)
    for first, second in rng.integers(len(land), size=(swaps, 2)).tolist():
        if cost == 0:
            return quilt.deal(rng)
        one, other = quilt.owners[first], quilt.owners[second]
        if one == other:
            continue
        before = quilt.save()
        quilt.give(first, other)
        quilt.give(second, one)
        if (after := quilt.unevenness()) <= cost:
            cost = after
        else:
            quilt.restore(before)
    return None


def _largest_province(hexes: int, players: int) -> int:
    """The cap on a province. Two colours cannot both stay in small patches: one must cross the land."""
    return {2: max(int(2.5 * hexes**0.5), hexes // 8), 3: 12}.get(players, 6)


class _Quilt:
    """Each hex's owner, and for each leading player a count of patches by size.

    A step of the symmetry takes a player's hexes to those of the player ``leaders`` seats on.
    """

    def __init__(self, land: Region, players: int, rng: np.random.Generator) -> None:
        self._land, self._players = land, players
        self._leaders = players // land.order
        self._orbits: list[list[int]] = land.images.T.tolist()
        self._cap = _largest_province(len(land), players)
        self._most_lone = int(_MOST_LONE * len(land) / players)
        self.owners = [0] * len(land)
        firsts = np.unique(land.images.min(axis=0))
        for turn, hex_ in enumerate(rng.permutation(firsts).tolist()):
            for step, image in enumerate(self._orbits[hex_]):
                self.owners[image] = (turn + step * self._leaders) % players
        self._sizes = [Counter(map(len, self._patches_of(leader))) for leader in range(self._leaders)]

    def save(self) -> tuple[list[int], list[Counter[int]]]:
        """The state, for ``restore``."""
        return self.owners.copy(), [sizes.copy() for sizes in self._sizes]

    def restore(self, state: tuple[list[int], list[Counter[int]]]) -> None:
        """Go back to a saved state."""
        self.owners, self._sizes = state

    def give(self, hex_: int, owner: int) -> None:
        """Hand a hex to a player, and its images to that player's counterparts."""
        for step, image in enumerate(self._orbits[hex_]):
            self._count(image, -1)
            self.owners[image] = (owner + step * self._leaders) % self._players
            self._count(image, +1)

    def _count(self, hex_: int, sign: int) -> None:
        """Enter in the counts, or take out of them, the hex's joining of the patches around it."""
        owner = self.owners[hex_]
        if owner < self._leaders:
            parts = [len(each) for each in self._patches(self._land.neighbours[hex_], owner, without=hex_)]
            sizes = self._sizes[owner]
            sizes[sum(parts) + 1] += sign
            for size in parts:
                sizes[size] -= sign

    def unevenness(self) -> int:
        """0 when the counts are equal, no province is over the cap, and all have a largest one alike."""
        cost = 0
        provinces, lone, largest = [], [], []
        for sizes in self._sizes:
            present = [size for size, count in sizes.items() if count]
            cost += sum(sizes[size] * (size - self._cap) for size in present if size > self._cap)
            provinces.append(sizes.total() - sizes[1])
            lone.append(sizes[1])
            largest.append(min(max(present), self._cap))
        for counts, most in ((provinces, len(self.owners)), (lone, self._most_lone)):
            usual = min(sorted(counts)[len(counts) // 2], most)
            cost += sum(abs(count - usual) for count in counts)
        enough = -(-4 * max(largest) // 5)
        return cost + sum(max(enough - size, 0) for size in largest)

    def deal(self, rng: np.random.Generator) -> Deal:
        """The patches as they stand. A province keeps its capital and one more hex clear of trees."""
        deal = Deal(self._land, [], [], [])
        for leader in range(self._leaders):
            patches = list(self._patches_of(leader))
            deal.provinces.append([self._capital_first(each, rng) for each in patches if len(each) > 1])
            deal.lone_hexes.append([each[0] for each in patches if len(each) == 1])
        outskirts = [[hex_ for each in provinces for hex_ in each[2:]] for provinces in deal.provinces]
        deal.groves.extend([outskirts, deal.lone_hexes])
        return deal

    def _capital_first(self, patch: list[int], rng: np.random.Generator) -> list[int]:
        """The hexes by how many of the others they touch, so that the capital guards all that it can."""
        shuffled: list[int] = rng.permutation(patch).tolist()
        return sorted(shuffled, key=lambda hex_: -len(set(patch).intersection(self._land.neighbours[hex_])))

    def _patches_of(self, owner: int) -> Iterator[list[int]]:
        return self._patches(range(len(self.owners)), owner, without=-1)

    def _patches(self, starts: Iterable[int], owner: int, without: int) -> Iterator[list[int]]:
        """The owner's connected groups that hold any of the starts, as if one hex were not there."""
        owners, neighbours = self.owners, self._land.neighbours
        seen = {without}
        for start in starts:
            if owners[start] == owner and start not in seen:
                seen.add(start)
                patch = [start]
                for hex_ in patch:
                    for near in neighbours[hex_]:
                        if owners[near] == owner and near not in seen:
                            seen.add(near)
                            patch.append(near)
                yield patch
