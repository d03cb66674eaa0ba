"""Generic rules: equal provinces for all, moved about until shares and frontiers are equal too."""

import math
from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from antiyoy_codec.board.balance import FRONTIER_RATIO, SHARE_RATIO
from antiyoy_codec.board.geometry import STEPS, area
from antiyoy_codec.generators.levels.grids import HexGrid, cells

LEAST_HEXES = 8
"""The land that a player needs, province included."""

_MOST_PROVINCES, _ROOM_FOR_A_PROVINCE = 4, 55
P: dict[str, Any] = {"place": 4, "rounds": 60, "fw": 0.5, "edits": 8, "tries": 6, "pat": 5, "gain": 0.9}


class Starts(NamedTuple):
    """The land, and each player's hexes. Under a symmetry the players of one copy come before the next's.

    ``frontier_ratio`` is the longest frontier over the shortest. The starts are ``tie_proof`` if the shares
    are fair whoever gets the hexes that are equally near to several players.
    """

    land: int
    kingdoms: list[int]
    frontier_ratio: float = 1
    tie_proof: bool = True


class Freedom(NamedTuple):
    """What share of the land the search may change; and whether it may only sink coast."""

    share: float
    only_sink_coast: bool = True


def settle(
    grid: HexGrid, land: int, players: int, freedom: Freedom, rng: Random, *, vary: bool
) -> list[Starts]:
    """The starts with fair shares that one search passes through.

    To ``vary`` is for difficult land: the provinces may then be fewer, smaller and closer together.
    """
    room = land.bit_count() // players
    provinces = min(max(room // _ROOM_FOR_A_PROVINCE, 1), _MOST_PROVINCES)
    if vary:
        provinces = rng.randint(1, max(provinces, 2 if room >= 40 else 1))
    room //= provinces
    gap = max(3, round(math.sqrt(room) * 0.55)) if room >= 18 else 2
    if vary:
        gap = rng.randint(min(gap, 3), gap)
    size = 3 if room < 30 or (vary and rng.random() < 0.5) else 4
    search = _Search(grid, land, players, size, rng)
    if search.scatter(provinces, gap, widest=math.isqrt(room)):
        search.run(freedom)
    return search.found


class _Search:
    """Hill climbing. Only the provinces of the first copy are chosen; the other players own their copies."""

    def __init__(self, grid: HexGrid, land: int, players: int, size: int, rng: Random) -> None:
        self.grid, self.land, self.players, self.rng = grid, land, players, rng
        self.original = land
        steps = [rows + columns * grid.stride for rows, columns in STEPS]
        # A province is a capital and some of its neighbours, all of which it guards.
        self.shapes = [(0, *others) for others in combinations(steps, size - 1)]
        self.moves = [
            rows + columns * grid.stride for radius in (1, 2, 4) for rows, columns in area((0, 0), radius)
        ]
        self.capitals: list[int] = []
        self.provinces: list[list[int]] = []  # The copies of each.
        self.gap, self.cost = 0, math.inf
        self.tied, self.spheres = 0, [0]
        self.found: list[Starts] = []
        self.is_done = False

    def scatter(self, provinces: int, gap: int, widest: int) -> bool:
        """Place the provinces at random, as far apart as is easy. False if they cannot be ``gap`` apart."""
        self.gap = max(widest, gap)
        while len(self.provinces) < provinces * self.players // self.grid.order:
            free = self._free_land(self.provinces)
            spots = cells(free)
            for capital in self.rng.choices(spots, k=40) if spots else ():
                if copies := self._province_at(capital, free):
                    self.capitals.append(capital)
                    self.provinces.append(copies)
                    break
            else:
                self.gap -= 1
                if self.gap < gap:
                    return False
        self.gap = gap
        return self._try(self.land, self.provinces)

    def run(self, freedom: Freedom) -> None:
        """Move provinces, and when that gains little change the coast too, until done or stuck."""
        costs = [self.cost]
        changing = False
        for _ in range(P["rounds"]):
            for number in range(len(self.provinces)):
                self._move_province(number)
                if changing:
                    self._change_land(freedom)
                if self.is_done:
                    return
            costs.append(self.cost)
            pat = P["pat"] if changing or not freedom.share else P["place"]
            if len(costs) > pat and self.cost > P["gain"] * costs[-pat - 1]:
                if changing or not freedom.share:
                    return
                changing, costs = True, [self.cost]

    def _free_land(self, provinces: Sequence[list[int]]) -> int:
        return self.land & ~self.grid.grow(sum(map(sum, provinces)), self.gap - 1)

    def _province_at(self, capital: int, free: int) -> list[int] | None:
        """The copies of a province of random shape, if it lies on free land and far enough from them."""
        hexes = [capital + step for step in self.rng.choice(self.shapes)]
        if not all(cell >= 0 and free >> cell & 1 for cell in hexes):
            return None
        own, *others = copies = self.grid.copies_of(hexes)
        surroundings = self.grid.grow(own, self.gap - 1) if others else 0
        return None if any(surroundings & other for other in others) else copies

    def _move_province(self, number: int) -> None:
        before, after = self.provinces[:number], self.provinces[number + 1 :]
        free, left = self._free_land(before + after), P["tries"]
        for move in self.rng.choices(self.moves, k=8 * left):
            capital = self.capitals[number] + move
            if capital >= 0 and free >> capital & 1 and (copies := self._province_at(capital, free)):
                if self._try(self.land, [*before, copies, *after]):
                    self.capitals[number] = capital
                left -= 1
                if not left or self.is_done:
                    return

    def _change_land(self, freedom: Freedom) -> None:
        """Try sinking or raising a few hexes, none of them beside a province."""
        grid, land = self.grid, self.land
        changed = land ^ self.original
        coast = grid.coast(land)
        choices = coast & (self.tied | max(self.spheres, key=int.bit_count) | grid.grow(self.tied))
        if not freedom.only_sink_coast:
            choices |= self.tied | grid.grow(min(self.spheres, key=int.bit_count)) & grid.all & ~land
        if changed.bit_count() + grid.order > freedom.share * self.original.bit_count():
            choices = changed
        spots = cells(choices & ~grid.grow(sum(map(sum, self.provinces))))
        for cell in self.rng.sample(spots, min(len(spots), P["edits"])):
            new = self.land ^ grid.symmetric(1 << cell)
            if self.is_done or (new ^ self.original).bit_count() <= freedom.share * self.original.bit_count():
                self._try(new, self.provinces)

    def _try(self, land: int, provinces: list[list[int]]) -> bool:
        """Adopt this land and these provinces, and return True, if they are fairer than the present ones."""
        grid, leaders = self.grid, self.players // self.grid.order
        kingdoms = [0] * self.players
        for number, copies in enumerate(provinces):
            for step, copy in enumerate(copies):
                kingdoms[step * leaders + number % leaders] |= copy
        claims, tied = grid.nearest(land, kingdoms)
        owned, claims = kingdoms[0].bit_count(), claims[:leaders]
        spheres = [claim & ~tied for claim in claims]
        most = [claim.bit_count() - owned for claim in claims]
        least = [sphere.bit_count() - owned for sphere in spheres]
        cost = _spread(most + least)
        if cost >= self.cost or self.is_done:
            return False
        frontiers = [(sphere & grid.grow(land ^ sphere)).bit_count() for sphere in spheres]
        cost += P["fw"] * _spread(frontiers)
        if cost >= self.cost or (land != self.land and grid.flood(kingdoms[0] & -kingdoms[0], land) != land):
            return False
        self.cost, self.land, self.provinces, self.tied, self.spheres = cost, land, provinces, tied, spheres
        if _is_fair(least):
            self._record(kingdoms, most, least, max(frontiers) / min(frontiers))
        return True

    def _record(self, kingdoms: list[int], most: list[int], least: list[int], frontier_ratio: float) -> None:
        """Keep the present starts if the shares are also fair with each tied hex split evenly."""
        most, least = most * self.grid.order, least * self.grid.order
        tie_proof = all(
            share <= SHARE_RATIO * min(least[:player] + least[player + 1 :])
            for player, share in enumerate(most)
        )
        if not tie_proof:
            claims, _ = self.grid.nearest(self.land, kingdoms)
            least = [2520 * share for share in least]  # Any number of players up to 10 divides it.
            for cell in cells(self.tied):
                sharers = [player for player, claim in enumerate(claims) if claim >> cell & 1]
                for player in sharers:
                    least[player] += 2520 // len(sharers)
        if _is_fair(least):
            self.found.append(Starts(self.land, kingdoms, frontier_ratio, tie_proof))
            self.is_done = tie_proof and frontier_ratio <= FRONTIER_RATIO


def _is_fair(shares: list[int]) -> bool:
    return 0 < max(shares) <= SHARE_RATIO * min(shares)


def _spread(values: list[int]) -> float:
    """The variance of some numbers over the square of their mean: 0 if they are equal."""
    return len(values) * sum([value * value for value in values]) / (sum(values) ** 2 or 1) - 1
