"""Finds the water level at which one window of the landscape has a given share of water."""

from statistics import NormalDist

import attrs
import numpy as np

from antiyoy_codec.generators.terrain import coasts
from antiyoy_codec.generators.terrain.diamond_square import Window
from antiyoy_codec.generators.terrain.ground import Landscape, chunks
from antiyoy_codec.generators.tilemap import Field

_TOLERANCE = 0.005
_MAX_ROUNDS = 16
_SAMPLES_A_SIDE = 256
_INSIDE = (slice(coasts.MARGIN, -coasts.MARGIN),) * 2


def fitted_to(window: Window, landscape: Landscape) -> Landscape:
    """Return the landscape with its sea raised or lowered until ``water_level`` is this window's share.

    A quantile of the heights is only a first guess, since cleaning up the coasts removes ponds and islets.
    The guess is corrected by its error, or by bisection where that overshoots.
    """
    wanted = landscape.water_level
    if wanted in (0, 1):
        return landscape
    pieces = [landscape.heights(piece.grown(coasts.MARGIN)) for piece, _ in chunks(window)]
    step = max(min(window.width, window.height) // _SAMPLES_A_SIDE, 1)
    sample = np.sort(np.concatenate([each[_INSIDE][::step, ::step].ravel() for each in pieces]))
    low, quantile, high = 0.0, wanted, 1.0
    errors: dict[Landscape, float] = {}
    for _ in range(_MAX_ROUNDS):
        sea_level = float(sample[int(quantile * (len(sample) - 1))])
        tried = attrs.evolve(landscape, water_level=round(NormalDist().cdf(sea_level), 6))
        error = _water_tiles(pieces, tried) / (window.width * window.height) - wanted
        errors[tried] = abs(error)
        if abs(error) <= _TOLERANCE:
            break
        low, high = (low, quantile) if error > 0 else (quantile, high)
        quantile = quantile - error if low < quantile - error < high else (low + high) / 2
    return min(errors, key=errors.__getitem__)


def _water_tiles(pieces: list[Field], landscape: Landscape) -> int:
    land = (coasts.clean_up(heights >= landscape.level(0)) for heights in pieces)
    return sum(int(np.count_nonzero(~each[_INSIDE])) for each in land)
