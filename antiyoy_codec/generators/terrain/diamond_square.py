"""Diamond-square on an endless plane, of which any window can be had alone.

It departs from the textbook in three ways. A point's displacement is a hash of its place, so windows agree.
A new point is interpolated from twelve around it, not four, so slopes carry on across the grid's lines
instead of creasing there. Old points are displaced along with new ones, so they do not stand out as spikes.

Only exactly rounded arithmetic is used, in a fixed order, so every machine computes the same bits.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from antiyoy_codec.generators.seeds import derive

Field: TypeAlias = NDArray[np.float32]
_Offsets: TypeAlias = Sequence[tuple[int, int]]


class Window(NamedTuple):
    """A rectangle of the plane; x grows to the east and y to the south."""

    x: int
    y: int
    width: int
    height: int

    def grown(self, margin: int) -> "Window":
        """The window with this many more tiles on every side."""
        return Window(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)


def _turns(*offsets: tuple[int, int]) -> _Offsets:
    return [turned for y, x in offsets for turned in ((y, x), (x, -y), (-y, -x), (-x, y))]


# The four nearest known points weigh 10/32 each and the next eight -1/32, which is exact for cubics.
_DIAMOND = _turns((1, 1)), _turns((1, 3), (3, 1))
_SQUARE = _turns((0, 1)), _turns((1, 2), (2, 1))
_DIAMOND_REACH, _REACH = 4, 6

# The share of a displacement's variance that is left, on average, in the points interpolated from it.
_KEPT = 0.58


def fractal(seed: int, window: Window, spreads: Sequence[float]) -> Field:
    """A field with mean 0 and standard deviation 1 over the whole plane.

    ``spreads`` holds the relative size of the displacements at each halving, coarsest first. The last is
    for points one tile apart, so the first is for points ``2 ** (len(spreads) - 1)`` apart.
    """
    variance = _KEPT * math.fsum(s * s for s in (*spreads, *spreads[1:]))
    return _subdivide(seed, window, [spread / math.sqrt(variance) for spread in spreads])


def _subdivide(seed: int, window: Window, spreads: Sequence[float]) -> Field:
    """The window of a grid that has been halved once for each spread but the first."""
    *coarser, spread = spreads
    keys = [derive(seed, len(spreads), step) for step in range(3)]
    if not coarser:
        return _displacements(keys[0], window, spread)

    left, top = (window.x - _REACH) // 2, (window.y - _REACH) // 2
    corners = Window(left, top, window.width // 2 + _REACH + 2, window.height // 2 + _REACH + 2)
    grid = np.zeros((2 * corners.height, 2 * corners.width), dtype=np.float32)
    grid[::2, ::2] = _subdivide(seed, corners, coarser)

    _interpolate(grid, (1, 1), _DIAMOND, _DIAMOND_REACH - 1)
    grid[::2, ::2] += _displacements(keys[0], corners, spread)
    grid[1::2, 1::2] += _displacements(keys[1], corners, spread)

    _interpolate(grid, (0, 1), _SQUARE, _REACH - 1)
    _interpolate(grid, (1, 0), _SQUARE, _REACH - 1)
    x, y = window.x - 2 * left, window.y - 2 * top
    return grid[y : y + window.height, x : x + window.width] + _displacements(keys[2], window, spread)


def _interpolate(grid: Field, parity: tuple[int, int], around: tuple[_Offsets, _Offsets], edge: int) -> None:
    """Fill in the points whose row and column have this parity, except the outermost ``edge``."""
    top, left = (edge + (edge + each) % 2 for each in parity)
    bottom, right = (size - edge for size in grid.shape)

    def total(offsets: _Offsets) -> Field:
        first, *rest = (grid[top + y : bottom + y : 2, left + x : right + x : 2] for y, x in offsets)
        result = first.copy()
        for each in rest:
            result += each
        return result

    near, far = map(total, around)
    grid[top:bottom:2, left:right:2] = (near * np.float32(10) - far) * np.float32(1 / 32)


def _displacements(key: int, window: Window, spread: float) -> Field:
    """Uniform noise with this standard deviation."""
    columns = np.arange(window.x, window.x + window.width)
    rows = np.arange(window.y, window.y + window.height)
    noise = hashes(key, columns, rows[:, np.newaxis]).view(np.int32).astype(np.float32)
    noise *= np.float32(spread * math.sqrt(3) / 2**31)
    return noise


def hashes(key: int, x: NDArray[np.integer], y: NDArray[np.integer]) -> NDArray[np.uint32]:
    """32 random bits for each place, from a 64-bit key. ``x`` and ``y`` are broadcast together."""
    high, low = map(np.uint32, divmod(key, 2**32))
    return _scramble(_scramble(x.astype(np.uint32) + high) ^ _scramble(y.astype(np.uint32) + low))


def _scramble(bits: NDArray[np.uint32]) -> NDArray[np.uint32]:
    bits *= np.uint32(0x9E3779B1)
    bits ^= bits >> np.uint32(15)
    bits *= np.uint32(0x85EBCA6B)
    bits ^= bits >> np.uint32(13)
    return bits
