"""The measure of fairness under generic rules: the neutral land that is nearest to each player.

A player's ``reach`` is the distance over land from the nearest of that player's hexes to every hex. Leaving
the players' own hexes out of the count is the stricter choice, since all have the same number.
"""

import numpy as np
from numpy.typing import NDArray

from antiyoy_codec.generators.levels.region import Distances
from antiyoy_codec.generators.tilemap import Mask

MOST, LEAST = 5, 4
"""No share may be to another as more than MOST is to LEAST."""


def claims(reach: Distances) -> tuple[Mask, Mask]:
    """For ``reach[..., player, hex]``: where a player is among the nearest, and where alone the nearest."""
    nearest = reach == reach.min(axis=-2, keepdims=True)
    return nearest, nearest & (nearest.sum(axis=-2, keepdims=True, dtype=np.uint8) == 1)


def unfairness(reach: Distances, owned: int) -> NDArray[np.int64]:
    """0 if the shares are fair whoever gets each tied hex, and the more the further they are from it."""
    best, worst = (each.sum(axis=-1, dtype=np.int16).astype(np.int64) - owned for each in claims(reach))
    return excess(best, worst)


def excess(best: NDArray[np.int64], worst: NDArray[np.int64]) -> NDArray[np.int64]:
    """How far each share with every tie won is over the limit that another sets with every tie lost."""
    over = np.maximum(LEAST * best[..., :, None] - MOST * worst[..., None, :], 0)
    over *= 1 - np.eye(best.shape[-1], dtype=np.int64)
    total: NDArray[np.int64] = (over * over).sum(axis=(-2, -1))
    return total


def is_fair_without_favour(reach: Distances, owned: int) -> bool:
    """Whether the shares are fair both with tied hexes split and with them left out."""
    nearest, alone = claims(reach)
    parts = 2520 // nearest.sum(axis=0)  # Any number of players up to 10 divides it.
    split, left_out = (nearest * parts).sum(axis=1) - 2520 * owned, alone.sum(axis=1) - owned
    return all(each.min() > 0 and LEAST * each.max() <= MOST * each.min() for each in (split, left_out))
