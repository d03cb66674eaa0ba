"""Tiny islands."""

import numpy as np

from antiyoy_codec.generators.world.layout import Owners

_LONGEST = 12
_BATCH = 200_000
_STEPS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])


def scatter_islands(owners: Owners, tiles: int, number: int, random: np.random.Generator) -> None:
    """Turn exactly this many tiles of sea into land, in short random walks that heed no border."""
    height, width = owners.shape
    flat = owners.reshape(-1)
    sea = flat.size - np.count_nonzero(flat)
    while tiles:
        wanted = min(tiles // 4 + 1, _BATCH)
        if sea * 20 < flat.size:
            starts = random.choice(np.flatnonzero(flat == 0), wanted)
        else:
            starts = random.integers(flat.size, size=wanted * flat.size // sea + 1)
            starts = starts[flat[starts] == 0]
        steps = _STEPS[random.integers(4, size=(len(starts), _LONGEST))]
        steps[:, 0] = np.column_stack(np.divmod(starts, width))
        walks = np.clip(np.cumsum(steps, axis=1), 0, (height - 1, width - 1)) @ (width, 1)
        trodden = walks[np.arange(_LONGEST) < random.integers(2, _LONGEST + 1, size=(len(starts), 1))]
        trodden = trodden[flat[trodden] == 0]
        new = trodden[np.sort(np.unique(trodden, return_index=True)[1])[:tiles]]
        flat[new] = number
        tiles, sea = tiles - len(new), sea - len(new)
