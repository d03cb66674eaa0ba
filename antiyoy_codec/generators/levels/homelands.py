"""Generic rules: equal provinces for each player, moved about until the land between is shared fairly."""

import math
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from antiyoy_codec.board.enums import Size
from antiyoy_codec.generators.levels import shares
from antiyoy_codec.generators.levels.deal import Deal
from antiyoy_codec.generators.levels.erosion import Allowance, erode
from antiyoy_codec.generators.levels.region import Distances, Indices, Region

LEAST_HEXES = 8
"""The land that a player needs, province included."""

_MOST_PROVINCES = {Size.SMALL: 1, Size.MEDIUM: 2, Size.BIG: 3, Size.HUGE: 4}
_ROOM_FOR_A_PROVINCE = 55
_MOVES, _CHOICES = 600, 48
_STRIDES = (1, 1, 1, 2, 2, 3, 5, 9)
_COST_OF_CROWDING = 1000


def settle(
    land: Region, players: int, size: Size, allowance: Allowance, rng: np.random.Generator, *, loose: bool
) -> Deal | None:
    """Move one province at a time to the best of some plots near by, and leave what remains to the sea.

    A ``loose`` search is for land that has resisted: it varies the number of provinces, their size, the
    gap between them and where they start.
    """
    room = len(land) // players
    provinces = min(max(room // _ROOM_FOR_A_PROVINCE, 1), _MOST_PROVINCES[size])
    if loose:
        provinces = int(rng.integers(1, max(provinces, 2 if room >= 40 else 1), endpoint=True))
    room //= provinces
    gap = max(3, math.isqrt(room) // 2) if room >= 18 else 2
    if loose:
        gap = int(rng.integers(min(gap, 3), gap, endpoint=True))
    plots = _plots(land, 4)
    # Crowded or narrow land needs the freedom of small plots.
    if room < 30 or len(plots) < 4 * len(land) or (loose and rng.random() < 0.5):
        plots = _plots(land, 3)
    spots = _spread(land, players // land.order * provinces, rng, loose=loose)
    search = _Search(land, players, plots, spots, gap, rng)
    search.run()
    if search.is_crowded():
        return None
    homes = search.homes.reshape(provinces, -1, plots.shape[1]).swapaxes(0, 1)
    kept = erode(land, _kingdoms(land, homes), allowance)
    if kept is None:
        return _deal(land, homes, tie_proof=False)
    if kept.all():
        return _deal(land, homes, tie_proof=True)
    return _deal(land.part(kept), np.searchsorted(np.flatnonzero(kept), homes), tie_proof=True)


def _kingdoms(land: Region, homes: Indices) -> Indices:
    """From the leaders' ``homes[leader, province]`` to a row of hexes for each player, the leaders first."""
    return land.images[:, homes].reshape(land.order * len(homes), -1)


def _deal(land: Region, homes: Indices, *, tie_proof: bool) -> Deal | None:
    """The deal, if it is fair at all. Trees go on each leader's own share, clear of the provinces."""
    kingdoms = _kingdoms(land, homes)
    reach = land.distances[kingdoms].min(axis=1)
    if not shares.is_fair_without_favour(reach, kingdoms.shape[1]):
        return None
    _, alone = shares.claims(reach)
    wilds = [np.flatnonzero(each).tolist() for each in (alone & (reach > 1))[: len(homes)]]
    return Deal(land, homes.tolist(), [[] for _ in homes], [wilds], tie_proof)


def _plots(land: Region, size: int) -> Indices:
    """Every possible province, as a row: a capital, and then hexes beside it, all of which it guards."""
    plots = [
        (capital, *others)
        for capital, around in enumerate(land.neighbours)
        for others in combinations(around, size - 1)
    ]
    return np.array(plots, dtype=np.intp)


def _spread(land: Region, count: int, rng: np.random.Generator, *, loose: bool) -> Indices:
    """Hexes far from each other and from their images, each in the middle of the land nearest to it."""
    distances = land.distances
    to_orbit = distances[land.images].min(axis=0)
    to_own_image = distances[np.arange(len(land)), land.images[1:]].min(axis=0, initial=len(land))
    spots: list[int] = []
    clearance = np.minimum(to_own_image, 4)
    for _ in range(count):
        spots.append(int((clearance * rng.uniform(0 if loose else 0.8, 1, len(land)) ** 4).argmax()))
        clearance = np.minimum(to_orbit[spots].min(axis=0), to_own_image)
    for _ in range(rng.integers(3) if loose else 4):
        nearest = distances[land.images[:, spots].ravel()].argmin(axis=0)
        for number in range(count):
            if len(cell := np.flatnonzero(nearest == number)):
                remoteness = (distances[np.ix_(cell, cell)].astype(np.int64) ** 2).sum(axis=1)
                spots[number] = int(cell[remoteness.argmin()])
    return rng.permutation(spots)


class _Search:
    """``homes`` are the provinces of the leading players, dealt in turn. The others own their images."""

    def __init__(
        self, land: Region, players: int, plots: Indices, spots: Indices, gap: int, rng: np.random.Generator
    ) -> None:
        self._land, self._plots, self._gap, self._rng = land, plots, gap, rng
        self._leaders = players // land.order
        self._owned = len(spots) // self._leaders * plots.shape[1]
        self.homes: Indices = plots[land.distances[spots][:, plots].sum(axis=2).argmin(axis=1)]
        self._reach = self._reach_of(self.homes)

    def run(self) -> None:
        """Move the provinces in turn until they are fair, or until that no longer helps."""
        patience = 16 + 3 * len(self.homes)
        costs: list[int] = []
        for turn in range(_MOVES):
            costs.append(self._move(turn % len(self.homes)))
            if costs[-1] == 0 or (turn >= patience and costs[-1] > 0.95 * costs[-patience]):
                return

    def is_crowded(self) -> bool:
        """Whether any two provinces are too close."""
        return self._all_crowding() > 0

    def _move(self, home: int) -> int:
        """Give a province the best of some plots, its own among them, and say how far all is from fair."""
        land, rng = self._land, self._rng
        stride = _STRIDES[rng.integers(len(_STRIDES))]
        near = np.flatnonzero(land.distances[self.homes[home, 0]][self._plots[:, 0]] <= stride)
        plots = np.vstack([self._plots[rng.permutation(near)[:_CHOICES]], self.homes[home]])
        reach = self._reach_of(plots)

        others = self._reach.copy()
        others[home] = len(land)
        kingdoms = np.repeat(self._by_leader(others)[None], len(plots), axis=0)
        moved = kingdoms[:, home % self._leaders]
        np.minimum(moved, reach, out=moved)
        costs = shares.unfairness(kingdoms.reshape(len(plots), -1, len(land)), self._owned)
        best = (costs + _COST_OF_CROWDING * self._crowding(plots, reach, others)).argmin()

        self.homes[home], self._reach[home] = plots[best], reach[best]
        return int(costs[best]) + _COST_OF_CROWDING * self._all_crowding()

    def _reach_of(self, plots: Indices) -> Distances:
        """``[plot, step, hex]``: the distance to the hex from each image of each plot."""
        images = self._land.images[:, plots].swapaxes(0, 1)
        reach: Distances = self._land.distances[images].min(axis=2)
        return reach

    def _by_leader(self, reach: Distances) -> Distances:
        merged: Distances = reach.reshape(-1, self._leaders, *reach.shape[1:]).min(axis=0)
        return merged

    def _crowding(self, plots: Indices, reach: Distances, others: Distances) -> NDArray[np.int64]:
        """How many steps too close each plot is to the other provinces and to its own images."""
        to_others = others.reshape(-1, len(self._land))[:, plots].min(axis=2).T
        to_images = np.take_along_axis(reach[:, 1:], plots[:, None, :], axis=2).min(axis=2)
        short = np.maximum(self._gap - np.hstack([to_others, to_images]), 0)
        total: NDArray[np.int64] = short.sum(axis=1, dtype=np.int64)
        return total

    def _all_crowding(self) -> int:
        gaps = self._reach[:, :, self.homes].min(axis=3)
        np.fill_diagonal(gaps[:, 0], self._gap)
        return int(np.maximum(self._gap - gaps, 0).sum())
