"""Choose the coast tile for each piece of shore, and smooth the shore until one fits everywhere.

A coast is a land tile with water among its eight neighbours. The outermost tiles of a grid have unknown
neighbours, so callers pass a margin and cut it off afterwards.
"""

import numpy as np

from antiyoy_codec.generators.terrain.legend import TileId
from antiyoy_codec.generators.tilemap import Grid, Mask

MARGIN = 24
"""How far the clean-up may look. Flooding one tile can call for flooding the next, but the chain soon ends:
on the most ragged ground, each tile farther is several times rarer, and none was seen beyond ten."""

# Clockwise from the north, as (dy, dx); neighbour number i is bit i of a pattern.
_NEIGHBOURS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_N, _NE, _E, _SE, _NW = 0, 1, 2, 3, 7

# For the tile that faces north or north-east: where there must be water, and where else there may be.
_RULES = {
    TileId.COAST: ({_N}, {_NW, _NE}),
    TileId.OUTER_CORNER: ({_N, _NE, _E}, {_NW, _SE}),
    TileId.INNER_CORNER: ({_NE}, set()),
}
_NO_FIT = 255


def _fitting_tile(pattern: int) -> int:
    for turns in range(4):
        wet = {(side - 2 * turns) % 8 for side in range(8) if pattern >> side & 1}
        for kind, (must, may) in _RULES.items():
            if must <= wet <= must | may:
                return kind + turns
    return _NO_FIT if pattern else TileId.GRASS


_TILES = bytes(map(_fitting_tile, range(256)))


def coast_tiles(land: Mask) -> Grid:
    """Water, grass, and on each shore the coast tile that matches its neighbours."""
    height, width = land.shape
    wet = (~land).view(np.uint8)
    patterns = np.zeros_like(wet)
    inner = patterns[1:-1, 1:-1]
    for y, x in reversed(_NEIGHBOURS):
        inner += inner
        inner += wet[1 + y : height - 1 + y, 1 + x : width - 1 + x]
    tiles = np.frombuffer(patterns.tobytes().translate(_TILES), dtype=np.uint8).reshape(land.shape)
    return np.where(land, tiles, np.uint8(TileId.WATER))


def clean_up(land: Mask) -> Mask:
    """Remove tiny islands and ponds; then flood narrow land until a coast tile fits every shore."""
    water = ~_majority(_without_specks(_majority(land)))
    for _ in range(2):  # The first round leaves the smallest ponds as crosses.
        water = _majority(_without_specks(water))
    water[1:-1, 1:-1] &= water[:-2, 1:-1] | water[2:, 1:-1] | water[1:-1, :-2] | water[1:-1, 2:]
    land = ~water
    while True:
        land = _without_specks(land)
        unfit = coast_tiles(land) == _NO_FIT
        if not unfit.any():
            return land
        land &= ~unfit


def _majority(mask: Mask) -> Mask:
    """Each tile set to the majority of its 3 × 3 square, which rounds off corners."""
    ones = mask.view(np.uint8)
    threes = ones[:, :-2] + ones[:, 1:-1] + ones[:, 2:]
    result = mask.copy()
    result[1:-1, 1:-1] = threes[:-2] + threes[1:-1] + threes[2:] >= 5
    return result


def _without_specks(mask: Mask) -> Mask:
    """Only what lies in some 3 × 3 square of the mask."""
    return dilate(~dilate(~mask))


def dilate(mask: Mask) -> Mask:
    """The mask and its eight neighbours: scipy's binary_dilation, many times faster."""
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    result = wide.copy()
    result[1:] |= wide[:-1]
    result[:-1] |= wide[1:]
    return result
