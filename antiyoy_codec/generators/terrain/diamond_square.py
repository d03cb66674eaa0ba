"""Diamond-square noise on an endless plane, of which any window can be computed on its own.

It departs from the textbook in two ways. A point's displacement is a hash of its place, so windows agree.
And old points are not fixed: each round displaces them along with the new ones, then mixes every point
with its neighbours. Fixed points cause the textbook's spikes, and its creases along the grid.

Only exactly rounded arithmetic is used, in a fixed order, so every machine computes the same bits.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from antiyoy_codec.generators.seeds import derive
from antiyoy_codec.generators.tilemap import Field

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


_DIAMOND = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_SQUARE = ((-1, 0), (0, -1), (0, 1), (1, 0))
# How far a round looks: one point for each of its three steps.
_REACH = 3

# The measured share of the displacements' variance that is left after the averaging, by round.
_FIRST_VARIANCE, _MIDDLE_VARIANCE, _LAST_VARIANCE = 0.19, 0.225, 0.34


def fractal(seed: int, window: Window, amplitudes: Sequence[float]) -> Field:
    """A field with mean 0 and standard deviation 1 over the whole plane.

    ``amplitudes`` holds the relative size of the displacements at each halving, coarsest first. The last is
    for points one tile apart, so the first is for points ``2 ** (len(amplitudes) - 1)`` apart.
    """
    first, *middle, last = (amplitude * amplitude for amplitude in amplitudes)
    variance = _FIRST_VARIANCE * first + _MIDDLE_VARIANCE * math.fsum(middle) + _LAST_VARIANCE * last
    return _subdivide(seed, window, [amplitude / math.sqrt(variance) for amplitude in amplitudes])


def _subdivide(seed: int, window: Window, amplitudes: Sequence[float]) -> Field:
    """The window of a grid that has been halved once for each amplitude but the first."""
    *coarser, amplitude = amplitudes
    keys = [derive(seed, len(amplitudes), step) for step in range(3)]
    if not coarser:
        return _displacements(keys[0], window, amplitude)

    left, top = (window.x - _REACH) // 2, (window.y - _REACH) // 2
    corners = Window(left, top, window.width // 2 + _REACH + 2, window.height // 2 + _REACH + 2)
    grid = np.zeros((2 * corners.height, 2 * corners.width), dtype=np.float32)
    grid[::2, ::2] = _subdivide(seed, corners, coarser)

    _average(grid, (1, 1), _DIAMOND)
    grid[::2, ::2] += _displacements(keys[0], corners, amplitude)
    grid[1::2, 1::2] += _displacements(keys[1], corners, amplitude)

    _average(grid, (2, 1), _SQUARE)
    _average(grid, (1, 2), _SQUARE)
    around = window.grown(1)
    x, y = around.x - 2 * left, around.y - 2 * top
    grid = grid[y : y + around.height, x : x + around.width]
    return _smoothed(grid + _displacements(keys[2], around, amplitude))


def _average(grid: Field, first: tuple[int, int], neighbours: _Offsets) -> None:
    """Set every other point of every other row, from ``first`` on, to the mean of four neighbours."""
    (top, left), (bottom, right) = first, (size - 1 for size in grid.shape)
    a, b, c, d = (grid[top + y : bottom + y : 2, left + x : right + x : 2] for y, x in neighbours)
    grid[top:bottom:2, left:right:2] = (a + b + c + d) * np.float32(1 / 4)


def _smoothed(grid: Field) -> Field:
    """Each point but the outermost, mixed with its neighbours as 1:2:1 in both directions."""
    for _ in range(2):
        grid = grid[:-1] + grid[1:]
        grid = grid[:, :-1] + grid[:, 1:]
    return grid * np.float32(1 / 16)


def _displacements(key: int, window: Window, amplitude: float) -> Field:
    """Uniform noise with this standard deviation."""
    columns = np.arange(window.x, window.x + window.width)
    rows = np.arange(window.y, window.y + window.height)
    noise = hashes(key, columns, rows[:, np.newaxis]).view(np.int32).astype(np.float32)
    noise *= np.float32(amplitude * math.sqrt(3) / 2**31)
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
