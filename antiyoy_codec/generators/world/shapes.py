"""The 24 shapes. Each is a formula that is negative inside it, and roughly the distance from its outline.

A formula takes ``x`` and ``y``, which run from -1 to 1 across the shape with ``y`` pointing south, and a
proportion ``p`` from 0 to 1.
"""

import math
from collections.abc import Callable
from functools import reduce
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from antiyoy_codec.generators.tilemap import Mask
from antiyoy_codec.generators.world.growth import cheapest_piece, crop

Plane: TypeAlias = NDArray[np.floating[Any]]
Point: TypeAlias = tuple[float, float]
Formula: TypeAlias = Callable[[Plane, Plane, float], Plane]

ORIENTATIONS = 8

_REACH = 1.3


def draw_shape(name: str, size: int, proportion: float, orientation: int) -> Mask:
    """A shape of exactly ``size`` tiles, in one piece."""
    trial_side = 64
    inside = _sample(name, trial_side, proportion, 0) < 0
    side = math.ceil(trial_side * math.sqrt(size / np.count_nonzero(inside)))
    return crop(cheapest_piece(_sample(name, side, proportion, orientation), size))


def _sample(name: str, side: int, proportion: float, orientation: int) -> NDArray[np.float32]:
    axis = ((2 * np.arange(side) + 1 - side) * _REACH / side).astype(np.float32)
    x, y = axis[np.newaxis], axis[:, np.newaxis]
    x, y = (y, x) if orientation & 4 else (x, y)
    depth = SHAPES[name](-x if orientation & 1 else x, -y if orientation & 2 else y, proportion)
    return np.asarray(depth, dtype=np.float32)


def _union(*parts: Plane) -> Plane:
    return reduce(np.minimum, parts)


def _overlap(*parts: Plane) -> Plane:
    return reduce(np.maximum, parts)


def _disc(x: Plane, y: Plane, radius: float) -> Plane:
    return np.sqrt(x * x + y * y) - radius


def _box(x: Plane, y: Plane, half_width: float, half_height: float) -> Plane:
    return _overlap(abs(x) - half_width, abs(y) - half_height)


def _convex(x: Plane, y: Plane, *corners: Point) -> Plane:
    """A polygon whose corners are given clockwise."""
    sides = pairwise((*corners, corners[0]))
    depths = (((x - a) * (d - b) - (y - b) * (c - a)) / math.hypot(c - a, d - b) for (a, b), (c, d) in sides)
    return _overlap(*depths)


def _stroke(x: Plane, y: Plane, radius: float, *points: Point) -> Plane:
    """A line through the points, drawn with a round pen."""

    def segment(a: float, b: float, c: float, d: float) -> Plane:
        along = np.clip(((x - a) * (c - a) + (y - b) * (d - b)) / ((c - a) ** 2 + (d - b) ** 2), 0, 1)
        return _disc(x - a - along * (c - a), y - b - along * (d - b), radius)

    return reduce(np.minimum, (segment(*start, *end) for start, end in pairwise(points)))


def _around(count: int, radius: float) -> list[Point]:
    """Points spread round a circle, clockwise from the north."""
    angles = (math.tau * index / count for index in range(count))
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]


def _teardrop(x: Plane, y: Plane, p: float) -> Plane:
    """Its tip bends to one side, so that all eight orientations differ."""
    radius = 0.5 + 0.14 * p
    rise = np.clip((1 - radius - y) / (2.1 - radius), 0, 1)
    bent = x + 0.25 - 1.15 * rise**2
    tail = _overlap(abs(bent) - radius * (1 - rise * np.sqrt(rise)), y - (1 - radius), -1.1 - y)
    return _union(_disc(x + 0.25, y - (1 - radius), radius), tail)


def _diamond(x: Plane, y: Plane, p: float) -> Plane:
    half = 0.6 + 0.25 * p
    return _convex(x, y, (0, -1.1), (half, 0), (0, 1.1), (-half, 0))


def _star(x: Plane, y: Plane, p: float) -> Plane:
    half = 0.34 + 0.12 * p
    rays = ((x * b - y * a, x * a + y * b) for a, b in _around(5, 1))
    return _union(_disc(x, y, 0.3), *(_convex(u, v, (-half, 0), (half, 0), (0, 1.2)) for u, v in rays))


def _cross(x: Plane, y: Plane, p: float) -> Plane:
    half = 0.22 + 0.14 * p
    return _union(_box(x, y, 1, half), _box(x, y, half, 1))


def _ell(x: Plane, y: Plane, p: float) -> Plane:
    half = 0.24 + 0.12 * p
    return _union(_box(x + 0.75 - half, y, half, 1), _box(x, y - 1 + half, 0.75, half))


def _tee(x: Plane, y: Plane, p: float) -> Plane:
    half = 0.22 + 0.12 * p
    return _union(_box(x, y + 0.9 - half, 1, half), _box(x, y, half, 0.9))


def _aitch(x: Plane, y: Plane, p: float) -> Plane:
    half = 0.2 + 0.1 * p
    return _union(_box(abs(x) - 0.9 + half, y, half, 1), _box(x, y, 0.9, half))


def _zigzag(x: Plane, y: Plane, p: float) -> Plane:
    return _stroke(x, y, 0.2 + 0.07 * p, (-0.7, -0.8), (0.7, -0.8), (-0.7, 0.8), (0.7, 0.8))


def _arrow(x: Plane, y: Plane, p: float) -> Plane:
    head = _convex(x, y, (0, -1.1), (0.85, -0.05), (-0.85, -0.05))
    return _union(head, _box(x, y - 0.3, 0.2 + 0.13 * p, 0.75))


def _heart(x: Plane, y: Plane, p: float) -> Plane:
    point = _convex(x, y, (0, -0.4), (0.9, -0.08), (0, 0.85 + 0.3 * p), (-0.9, -0.08))
    return _union(_disc(abs(x) - 0.48, y + 0.4, 0.53), point)


def _clover(x: Plane, y: Plane, p: float) -> Plane:
    return _union(_disc(x, y, 0.36), *(_disc(x - a, y - b, 0.42 + 0.08 * p) for a, b in _around(3, 0.62)))


def _spiral(x: Plane, y: Plane, p: float) -> Plane:
    turns = [(0.15 + 0.88 * step / 27, (1.45 + 0.2 * p) * math.tau * step / 27) for step in range(28)]
    return _stroke(x, y, 0.16, *((r * math.cos(angle), r * math.sin(angle)) for r, angle in turns))


def _comb(x: Plane, y: Plane, p: float) -> Plane:
    half = 0.5 + 0.25 * p
    teeth = (_box(x - middle, y, 0.17, half) for middle in (-0.93, -0.31, 0.31, 0.93))
    return _union(*teeth, _box(x, y - half, 1.1, 0.2))


SHAPES: dict[str, Formula] = {
    "circle": lambda x, y, p: _disc(x, y, 1),
    "rectangle": lambda x, y, p: _box(x, y, 1, 0.4 + 0.4 * p),
    "teardrop": _teardrop,
    "triangle": lambda x, y, p: _convex(x, y, (-0.7 * p, -0.9), (1, 0.8), (-1, 0.8)),
    "diamond": _diamond,
    "dome": lambda x, y, p: _overlap(_disc(x, y - 0.5, 1.1), y - 0.4 - 0.25 * p),
    "star": _star,
    "cross": _cross,
    "crescent": lambda x, y, p: _overlap(_disc(x, y, 1), -_disc(x - 0.55 - 0.2 * p, y, 0.95)),
    "ring": lambda x, y, p: _overlap(_disc(x, y, 1), -_disc(x, y, 0.42 + 0.2 * p)),
    "horseshoe": lambda x, y, p: _overlap(
        abs(_disc(x, np.maximum(y - 0.1, 0), 0.62)) - 0.2 - 0.1 * p, -1 - y
    ),
    "ell": _ell,
    "tee": _tee,
    "aitch": _aitch,
    "zigzag": _zigzag,
    "chevron": lambda x, y, p: _overlap((abs(y + 0.5 - abs(x)) - 0.32 - 0.16 * p) * 0.7, abs(x) - 1),
    "arrow": _arrow,
    "heart": _heart,
    "hourglass": lambda x, y, p: _overlap((abs(x) - 0.14 - (0.55 + 0.25 * p) * abs(y)) * 0.8, abs(y) - 1),
    "dumbbell": lambda x, y, p: _union(_disc(abs(x) - 0.72, y, 0.4 + 0.1 * p), _box(x, y, 0.72, 0.13)),
    "clover": _clover,
    "spiral": _spiral,
    "wye": lambda x, y, p: _union(*(_stroke(x, -y, 0.17 + 0.08 * p, (0, 0), end) for end in _around(3, 1))),
    "comb": _comb,
}
