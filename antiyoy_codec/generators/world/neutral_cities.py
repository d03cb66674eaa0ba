"""Give every player the same number of neutral cities within reach.

Each tile of land is in one zone. With P players, zone p (from 0) is player p's home: the part of their island
that is nearer to their start than to any other on it. Zone P + p is the land nearest to them on the islands
where nobody starts.
"""

import numpy as np
from scipy import ndimage

from antiyoy_codec.generators.tilemap import Mask
from antiyoy_codec.generators.world.city_counts import Counts

# Equal homes count for this much more than equal totals of home and overseas.
_HOME_WEIGHT = 8


def find_zones(land: Mask, starts: Counts) -> Counts:
    """The zone of each tile of land, in the map's order. ``starts`` are indices into that order."""
    islands = ndimage.label(land)[0][land]
    y, x = (axis.astype(np.int32) for axis in np.nonzero(land))
    zones, nearest = np.zeros(len(islands), dtype=np.intp), np.full(len(islands), 2**30, dtype=np.int32)
    for player, start in enumerate(starts):
        overseas = islands != islands[start]
        # The penalty is more than any squared distance on a map, so a start on the same island always wins.
        distance = np.square(y - y[start]) + np.square(x - x[start]) + overseas * np.int32(2**28)
        nearer = distance < nearest
        zones[nearer], nearest[nearer] = player + len(starts) * overseas[nearer], distance[nearer]
    return zones


def even_out(cities: Counts, room: Counts) -> None:
    """Move cities between zones until no move makes the players more equal.

    Both arrays are ``[pool, zone]``: the neutral cities, and the most that there is land for. A city stays
    in its pool, so the settings for masses and coasts still hold.
    """
    players = cities.shape[1] // 2
    # What one city in each zone adds to every player's home, and to their total.
    gains = np.stack(
        [np.eye(2 * players, players, dtype=int), np.tile(np.eye(players, dtype=int), (2, 1))], 1
    )
    step = 1 << int(cities.max()).bit_length()
    at_home = cities[:, :players].sum()
    while step:
        now = np.tensordot(cities.sum(axis=0), gains, 1)
        after = now + step * (gains - gains[:, np.newaxis])  # As [source, target, home or total, player].
        spread = (players * np.square(after).sum(axis=3) - np.square(after.sum(axis=3))) @ (_HOME_WEIGHT, 1)
        # Rather share a large home's cities with the other homes than send them overseas.
        spread += abs(after[:, :, 0].sum(axis=2) - at_home) * (step - 1) * _HOME_WEIGHT * players
        can_give, can_take = cities >= step, room - cities >= step
        spread[~(can_give.T @ can_take)] = unchanged = spread[0, 0]
        if spread.min() == unchanged:
            step //= 2
        else:
            source, target = divmod(spread.argmin(), 2 * players)
            pool = (cities[:, source] * (can_give[:, source] & can_take[:, target])).argmax()
            cities[pool, [source, target]] += -step, step
