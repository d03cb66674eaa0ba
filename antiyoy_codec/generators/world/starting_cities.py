"""Choose starting cities that are far apart, and give every player about as much land and as many cities."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from antiyoy_codec.generators.tilemap import Mask
from antiyoy_codec.generators.world.city_counts import Counts

Points: TypeAlias = NDArray[np.int64]
"""Rows of ``y, x``."""

_RESTARTS = 8
_SWEEPS = 5
# The weights of the other goals; that of equal land is 1.
_SPACING_WEIGHT = 0.15
_NEARBY_LAND_WEIGHT = 0.15
_QUOTA_WEIGHT = 2


def choose_starts(
    players: int, sites: Points, pools: Counts, limits: Counts, land: Points, random: np.random.Generator
) -> Counts:
    """Indices into ``sites``, with at most ``limits[pool]`` from the sites of any pool.

    ``land`` is an even sample of the land. One player at a time moves to the site that does most for the
    balance of the land nearest to each and for the gap between the closest two, until none can do better.
    """
    from_land, between = _squared_distances(land, sites), np.sqrt(_squared_distances(sites, sites))
    # The gap that players would have if they were spread evenly over all the land.
    usual_gap = 2.5 * math.sqrt(land.var(axis=0).sum() / players) + 1
    # With spacing alone, players would end up on the tips of peninsulas.
    nearby = (from_land < (usual_gap / 4) ** 2).sum(axis=0)
    nearby_land = np.minimum(1, nearby / max(1, np.quantile(nearby, 0.6))) * _NEARBY_LAND_WEIGHT / players
    pairs = np.triu_indices(players - 1, 1)
    best_score, best = -math.inf, np.empty(0, dtype=np.intp)
    for _ in range(_RESTARTS):
        chosen = random.integers(len(sites), size=1)
        while len(chosen) < players:
            gaps = between[:, chosen].min(axis=1) * random.uniform(0.5, 1, len(sites))
            chosen = np.append(chosen, np.where(_available(chosen, pools, limits), gaps, -1).argmax())
        if players == 1:
            return chosen
        for _ in range(_SWEEPS):
            before = chosen.copy()
            for player in range(players):
                others = np.delete(chosen, player)
                closest = between[np.ix_(others, others)][pairs].min(initial=usual_gap)
                spacing = np.minimum(between[:, others].min(axis=1), closest) / usual_gap
                scores = _balance(from_land, others) + _SPACING_WEIGHT * spacing
                scores += _QUOTA_WEIGHT * _quota_balance(pools, limits, others)
                scores += nearby_land + nearby_land[others].sum()
                scores[~_available(others, pools, limits)] = -math.inf
                chosen[player] = scores.argmax()
            if (chosen == before).all():
                break
        if scores.max() > best_score:
            best_score, best = scores.max(), chosen
    return best


def _squared_distances(first: Points, second: Points) -> NDArray[np.int32]:
    """The squared distance from each of the first to each of the second."""
    down, across = (np.subtract.outer(first[:, axis], second[:, axis]).astype(np.int32) for axis in (0, 1))
    squares: NDArray[np.int32] = down * down + across * across
    return squares


def _available(taken: Counts, pools: Counts, limits: Counts) -> Mask:
    """The sites that one more player may have."""
    free: Mask = (np.bincount(pools[taken], minlength=len(limits)) < limits)[pools]
    free[taken] = False
    return free


def _balance(from_land: NDArray[np.int32], others: Counts) -> NDArray[np.float64]:
    """For a player at each site, how equal the shares of the land then are: 0 at best, else below."""
    rivals = from_land[:, others]
    holder, safe = rivals.argmin(axis=1), from_land >= rivals.min(axis=1, keepdims=True)
    kept = [safe[holder == rival].sum(axis=0, dtype=np.int16) for rival in range(len(others))]
    return _evenness(np.column_stack([*kept, len(holder) - sum(kept)]))


def _quota_balance(pools: Counts, limits: Counts, others: Counts) -> NDArray[np.float64]:
    """For a player at each site, how evenly the players then divide the cities of their districts."""
    districts = np.column_stack([np.tile(pools[others], (len(pools), 1)), pools]) // 2
    sharers = (districts[:, :, np.newaxis] == districts[:, np.newaxis]).sum(axis=2)
    return _evenness(limits.reshape(-1, 2).sum(axis=1)[districts] / sharers)


def _evenness(shares: NDArray[np.number]) -> NDArray[np.float64]:
    """For each row, 0 if its shares are equal, and lower the more they differ."""
    balance: NDArray[np.float64] = -shares.std(axis=1) / shares.mean(axis=1)
    return balance
