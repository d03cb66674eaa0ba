"""Generic rules: equal provinces for all, moved about until shares, frontiers and rivals are equal too."""

import math
from collections.abc import Iterator
from itertools import combinations, islice, permutations
from random import Random
from typing import NamedTuple

from antiyoy_codec.analysis.balance import FRONTIER_RATIO, SHARE_RATIO
from antiyoy_codec.generators.levels.grids import HexGrid, cells, mask_of

_MOST_PROVINCES, _ROOM_FOR_A_PROVINCE = 4, 55
_MOVES, _COAST_CHANGES, _PATIENCE = 6, 8, 5
"""What is tried for each province in a round; and the rounds in which the cost must fall by a tenth."""


class Starts(NamedTuple):
    """The land that is shared out, and each player's hexes.

    They are ``tie_proof`` if the shares are fair whoever gets the tied hexes. ``extra_rivals`` is the most
    rivals of any player less the fewest. Finding them took so many ``attempts``.
    """

    land: int
    kingdoms: list[int]
    frontier_ratio: float = 1
    tie_proof: bool = True
    extra_rivals: int = 0
    attempts: int = 1


class ProvinceSearch:
    """One hill climb, which notes in ``found`` all starts with fair shares that it passes through.

    A province is a list of masks: its own hexes and their copies, which belong to other players.
    """

    def __init__(self, grid: HexGrid, land: int, players: int, rng: Random, *, vary: bool) -> None:
        """To ``vary`` is for difficult land.

        The provinces may then be fewer, smaller and closer together, and their rivals may differ in number.
        """
        self.vary = vary
        self.grid, self.land, self.players, self.rng = grid, land, players, rng
        room = land.bit_count() // players
        count = min(max(room // _ROOM_FOR_A_PROVINCE, 1), _MOST_PROVINCES)
        count = rng.randint(1, max(count, 2 if room >= 40 else 1)) if vary else count
        self.count, self.room = count * players // grid.order, room // count
        gap = max(3, round(math.sqrt(self.room) * 0.55)) if self.room >= 18 else 2
        self.gap = rng.randint(min(gap, 3), gap) if vary else gap
        # A province is a capital and two or three of its neighbours, all of which it guards.
        others = 2 if self.room < 30 or (vary and rng.random() < 0.5) else 3
        self.shapes = [(0, *steps) for steps in combinations(grid.steps, others)]
        self.provinces: list[list[int]] = []
        self.found: list[Starts] = []
        self.cost, self.tied, self.spheres, self.is_done = math.inf, 0, [0], False

    def run(self, change: float, *, only_sink_coast: bool) -> list[Starts]:
        """Scatter the provinces and move them about, changing at most a share ``change`` of the land."""
        gap, original = max(math.isqrt(self.room), self.gap), self.land
        while len(self.provinces) < self.count:
            if province := next(self._provinces_in(original, self.provinces, gap), None):
                self.provinces.append(province)
            elif (gap := gap - 1) < self.gap:
                return []
        self._try(original, self.provinces)
        costs = [math.inf] * _PATIENCE
        while not self.is_done and self.cost < 0.9 * costs[-_PATIENCE]:
            costs.append(self.cost)
            for number in range(self.count):
                before, after = self.provinces[:number], self.provinces[number + 1 :]
                near = self.grid.grow(self.provinces[number][0], self.rng.choice((1, 1, 2, 4)))
                for province in islice(self._provinces_in(near, before + after, self.gap), _MOVES):
                    self._try(self.land, [*before, province, *after])
                for hexes in self._coast_changes(only_sink_coast) if len(costs) > _PATIENCE + 3 else ():
                    if (self.land ^ hexes ^ original).bit_count() <= change * original.bit_count():
                        self._try(self.land ^ hexes, self.provinces)
        return self.found

    def _provinces_in(self, area: int, others: list[list[int]], gap: int) -> Iterator[list[int]]:
        """Random provinces with a capital in the area, ``gap`` steps from the others and their copies."""
        free = self.land & ~self.grid.grow(sum(map(sum, others)), gap - 1)
        for capital in self.rng.choices(spots, k=40) if (spots := cells(free & area)) else ():
            hexes = [capital + step for step in self.rng.choice(self.shapes)]
            if not mask_of(hexes) & ~free:
                own, *copies = map(mask_of, zip(*(self.grid.copies[cell] for cell in hexes), strict=True))
                if not any(self.grid.grow(own, gap - 1) & copy for copy in copies):
                    yield [own, *copies]

    def _coast_changes(self, only_sink_coast: bool) -> list[int]:
        """A few hexes to sink or raise, with their copies: at ties, or by the largest or smallest sphere."""
        grid, spheres = self.grid, sorted(self.spheres, key=int.bit_count)
        choices = grid.coast(self.land) & (grid.grow(self.tied) | spheres[-1])
        if not only_sink_coast:
            choices |= self.tied | grid.grow(spheres[0]) & grid.all & ~self.land
        spots = cells(choices & ~grid.grow(sum(map(sum, self.provinces))))
        return [mask_of({*grid.copies[at]}) for at in self.rng.sample(spots, min(len(spots), _COAST_CHANGES))]

    def _try(self, land: int, provinces: list[list[int]]) -> None:
        """Adopt this land and these provinces if they are fairer than the present ones."""
        grid, originals, kingdoms = self.grid, self.players // self.grid.order, [0] * self.players
        for number, province in enumerate(provinces):
            for step, copy in enumerate(province):
                kingdoms[step * originals + number % originals] |= copy
        (claims, tied), owned = grid.nearest(land, kingdoms), kingdoms[0].bit_count()
        spheres = [claim & ~tied for claim in claims]
        most, least = ([each.bit_count() - owned for each in masks] for masks in (claims, spheres))
        if self.is_done or (cost := _spread(most + least)) >= self.cost:
            return
        frontiers = [(sphere & grid.grow(land ^ sphere)).bit_count() for sphere in spheres]
        if (cost := cost + _spread(frontiers) / 2) >= self.cost:
            return
        rivals = self._rival_counts(spheres, tied)
        cost += 0 if self.vary else _spread(rivals)
        if cost >= self.cost or (land != self.land and grid.flood(land & -land, land) != land):
            return
        self.cost, self.land, self.provinces, self.tied, self.spheres = cost, land, provinces, tied, spheres
        if is_fair(least) and is_fair(_with_ties_split(least, claims, tied)):
            pairs = permutations(range(self.players), 2)
            tie_proof = all(most[one] <= SHARE_RATIO * least[other] for one, other in pairs)
            starts = Starts(
                land, kingdoms, max(frontiers) / min(frontiers), tie_proof, max(rivals) - min(rivals)
            )
            self.found.append(starts)
            has_right_rivals = self.vary or not starts.extra_rivals
            self.is_done = tie_proof and starts.frontier_ratio <= FRONTIER_RATIO and has_right_rivals

    def _rival_counts(self, spheres: list[int], tied: int) -> list[int]:
        """For each sphere, how many others touch it, directly or across a tied hex."""
        reaches = [self.grid.grow(sphere | self.grid.grow(sphere) & tied) for sphere in spheres]
        return [sum(bool(reach & other) for other in spheres) - 1 for reach in reaches]


def _with_ties_split(shares: list[int], claims: list[int], tied: int) -> list[int]:
    """The shares with each tied hex split evenly, in 2,520ths of a hex: any count up to 10 divides that."""
    part = {cell: 2520 // sum(claim >> cell & 1 for claim in claims) for cell in cells(tied)}
    extra = [sum(part[cell] for cell in cells(claim & tied)) for claim in claims]
    return [2520 * own + more for own, more in zip(shares, extra, strict=True)]


def is_fair(shares: list[int]) -> bool:
    """Whether the largest share is at most 5/4 of the smallest."""
    return 0 < max(shares) <= SHARE_RATIO * min(shares)


def _spread(values: list[int]) -> float:
    """The variance of some numbers over the square of their mean: 0 if they are equal."""
    return len(values) * sum([value * value for value in values]) / sum(values) ** 2 - 1 if any(values) else 1
