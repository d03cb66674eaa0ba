"""A wide river that crosses a map from north to south, its valley, and the places to bridge it.

Its course follows from the seed, the river's width and the map's columns, so the windows to the north and
south continue it. It is cut into the ground before the coasts are made, so its banks are ordinary coasts.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from antiyoy_codec.generators.seeds import derive
from antiyoy_codec.generators.terrain.diamond_square import Window, fractal
from antiyoy_codec.generators.tilemap import Field, Mask

MIN_WIDTH, USUAL_WIDTH, MAX_WIDTH = 4, 8, 64

# How far from the river's middle the ground is lowered, and the most that the middle strays, in widths.
_VALLEY, _MAX_SWAY = 2.5, 6
# The height gained from the middle of the river to its bank, and again for each such distance beyond.
_RISE = 0.45
_UNEVENNESS = 0.25
# Bridges are tried at every third row, so that no two touch and each is straight.
_BRIDGE_SPACING = 3


class WideRiver(NamedTuple):
    """A river ``width`` tiles wide that stays between the west and east edges of ``bounds``."""

    seed: int
    width: int
    bounds: Window

    def carve(self, heights: Field, window: Window, sea_level: np.float32) -> tuple[Field, Mask]:
        """A window's heights with the valley cut into them, and which of its tiles are the river."""
        middle = self._middle(window.y - 1, window.height + 2)[:, np.newaxis]
        sideways = abs(np.arange(window.width) + (window.x - self.bounds.x) - middle[1:-1])
        # In half widths, at right angles to the course.
        distance = sideways / np.sqrt(1 + np.square((middle[2:] - middle[:-2]) / 2)) / (self.width / 2)
        # The banks are uneven, but never nearer together than the width.
        distance /= 1 + _UNEVENNESS * abs(fractal(derive(self.seed, "banks"), window, (1, 1, 0.6, 0.3, 0)))
        floor = float(np.clip(sea_level, -2.5, 2.5)) + _RISE * (distance - 1)
        depth = np.clip(1.4 - 1.4 * sideways / (_VALLEY * self.width), 0, 1)
        lowered = heights - np.maximum(heights - floor, 0) * depth
        return lowered.astype(np.float32), distance < 1

    def bridges(self, inland: Mask) -> Mask:
        """The short runs of bank and water, from west to east, on which a road may cross the map's river."""
        spans = np.zeros_like(inland)
        middle = self._middle(self.bounds.y, self.bounds.height).astype(int)
        for y in range(0, len(inland), _BRIDGE_SPACING):
            land = np.flatnonzero(inland[y])
            east = np.searchsorted(land, middle[y])
            if 0 < east < len(land) and land[east] - land[east - 1] <= 1.5 * self.width + 6:
                spans[y, land[east - 1] + 1 : land[east]] = True
        return spans

    def _middle(self, top: int, rows: int) -> NDArray[np.float64]:
        """For each row, how far the middle of the river lies from the map's west edge."""
        centre = (self.bounds.width - 1) / 2
        sway = min(max(0, centre - _VALLEY * self.width - 3), _MAX_SWAY * self.width)
        # A wider river has longer bends.
        amplitudes = [0.6, 0.9, 1, 0.45, *[0] * ((self.width + 4).bit_length() - 1)]
        noise = fractal(derive(self.seed, "wide river"), Window(self.bounds.x, top, 1, rows), amplitudes)
        bends = noise[:, 0].astype(np.float64)
        middle: NDArray[np.float64] = centre + sway * bends / np.sqrt(4 + bends * bends)
        return middle
