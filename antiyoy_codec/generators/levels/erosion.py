"""The last step to a fair share: the sea takes a few hexes that are tied or are one too many."""

from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import dijkstra

from antiyoy_codec.generators.levels import shares
from antiyoy_codec.generators.levels.region import Distances, Indices, Region
from antiyoy_codec.generators.tilemap import Mask


class Allowance(NamedTuple):
    """How much of the land may be sunk, and whether inland as well as on the coast."""

    share: float
    lakes: bool


# Coast is sunk first unless a lake would do this many times as much good.
_COAST_FIRST = 3


def erode(land: Region, kingdoms: Indices, allowance: Allowance) -> Mask | None:
    """The hexes to keep so that ``kingdoms``, a row of hexes for each player, are fair whoever wins ties."""
    owned = kingdoms.shape[1]
    kept = np.ones(len(land), dtype=np.bool_)
    reach = land.distances[kingdoms].min(axis=1)
    while cost := shares.unfairness(reach[:, kept], owned):
        if np.count_nonzero(~kept) + land.order > allowance.share * len(land):
            return None
        for hex_ in _most_promising(land, kept, reach, owned, allowance.lakes):
            rest = kept.copy()
            rest[land.images[:, hex_]] = False
            longer = _reach_within(land, rest, kingdoms)
            if longer is not None and shares.unfairness(longer[:, rest], owned) < cost:
                kept, reach = rest, longer
                break
        else:
            return None
    return kept


def _most_promising(land: Region, kept: Mask, reach: Distances, owned: int, lakes: bool) -> Indices:
    """The hexes whose loss would help, best first, supposing that no way became longer for it."""
    coast = land.around(kept) < 6
    is_first = land.images.min(axis=0) == np.arange(len(land))
    hexes = np.flatnonzero(kept & is_first & (reach.min(axis=0) > 1) & (coast | lakes))
    claims = [each & kept for each in shares.claims(reach)]
    best, worst = (each.sum(axis=1) - owned for each in claims)
    best_loss, worst_loss = (each[:, land.images[:, hexes]].sum(axis=1).T for each in claims)
    gains = shares.excess(best, worst) - shares.excess(best - best_loss, worst - worst_loss)
    gains *= np.where(coast[hexes], _COAST_FIRST, 1)
    # Of hexes that do as well, the furthest from any province is least likely to be on the way to another.
    order = np.lexsort((-reach.min(axis=0)[hexes], -gains))
    promising: Indices = hexes[order[gains[order] > 0]]
    return promising


def _reach_within(land: Region, kept: Mask, kingdoms: Indices) -> Distances | None:
    """Each player's reach over the hexes kept; None if those are not connected."""
    hexes = np.flatnonzero(kept)
    starts = np.searchsorted(hexes, kingdoms.ravel())
    steps = dijkstra(land.links[hexes][:, hexes], indices=starts, unweighted=True)
    if np.isinf(steps).any():
        return None
    reach = np.zeros((len(kingdoms), len(land)), dtype=np.int16)
    reach[:, hexes] = steps.reshape(*kingdoms.shape, -1).min(axis=1)
    return reach
