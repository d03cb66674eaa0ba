"""Build the shape of one land mass: a base from one of three algorithms, then even and erratic padding."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from antiyoy_codec.generators.tilemap import Mask
from antiyoy_codec.generators.world.growth import Room, pad
from antiyoy_codec.generators.world.setting_types import draw, draw_whole
from antiyoy_codec.generators.world.settings import WorldSettings
from antiyoy_codec.generators.world.shapes import ORIENTATIONS, draw_shape

Polyline: TypeAlias = NDArray[np.float64]
"""Points as rows of ``y, x``, joined by straight lines."""

Tiles: TypeAlias = NDArray[np.intp]


def build_mass(
    algorithm: str,
    shape: str | None,
    size: int,
    room: Room,
    settings: WorldSettings,
    random: np.random.Generator,
) -> Mask:
    """A template of exactly ``size`` tiles in one piece. A blob fits the room; a shape may not."""

    def share(name: str) -> float:
        return draw(settings[f"{algorithm}.{name}"], random) / 100

    base = max(1, round(size * share("percent_of_mass")))
    even = base + round((size - base) * share("even_pad"))
    # On a small mass, high roughness would only fray the coast.
    roughness = 0.1 + 1.25 * (1 - share("evenness")) * (size + 420) / (size + 600)
    if shape is not None:
        land = draw_shape(shape, base, random.random(), int(random.integers(ORIENTATIONS)))
    elif algorithm == "wandering":
        land = _wander(base, share("tightness"), room, random)
    else:
        points = draw_whole(settings["stick.points"], random)
        land = _sticks(base, size, points, share("tightness"), room, random)
    land = pad(land, even, room, random, roughness=0.25, wavelength=10)
    return pad(land, size, room, random, roughness=roughness, wavelength=max(4, 0.6 * math.sqrt(size)))


def _wander(size: int, tightness: float, room: Room, random: np.random.Generator) -> Mask:
    """A random walk. The tighter it is, the shorter its steps and the sooner it restarts on its own track."""
    stride = 0.9 + 3 * (1 - tightness) ** 2.5
    steps = max(16, round(size * 0.04**tightness))
    legs = [np.zeros((1, 2))]
    while True:
        for _ in range(1 + len(legs) // 2 + size // (2 * steps)):
            leg = legs[random.integers(len(legs))]
            start = leg[random.integers(len(leg))]
            legs.append(np.cumsum(np.vstack([start, random.normal(0, stride, (steps, 2))]), axis=0))
        land = _first_tiles(np.vstack([_trace(leg) for leg in legs]), size, room)
        # In a narrow room the walk would revisit the same tiles for ever; padding adds what is missing.
        if np.count_nonzero(land) == size or len(legs) * steps > 8 * size + 32:
            return land


def _sticks(
    size: int, final_size: int, count: int, tightness: float, room: Room, random: np.random.Generator
) -> Mask:
    """Scattered points, each joined to the nearest before it by a crooked stick, thickened to size."""
    points = random.normal(size=(count, 2))
    points -= points.mean(axis=0)
    points *= math.sqrt(final_size) * (0.75 - 0.55 * tightness) / math.sqrt(2 * np.square(points).mean())
    sticks = []
    for index in range(1, count):
        gaps = np.hypot(*(points[:index] - points[index]).T)
        steps = math.ceil(gaps.min() / 2) + 1
        wobble = np.cumsum(random.normal(0, 1.2, (steps + 1, 2)), axis=0)
        wobble -= np.linspace(wobble[0], wobble[-1], steps + 1)
        stick = np.linspace(points[gaps.argmin()], points[index], steps + 1)
        stick[1:-1] += wobble[1:-1]
        sticks.append(_trace(stick))
    land = _first_tiles(np.vstack(sticks), size, room)
    return pad(land, size, room, random, roughness=0.7, wavelength=max(4, math.sqrt(final_size)))


def _trace(path: Polyline) -> Tiles:
    """Every tile along a path, in order, each sharing a side with the one before."""
    corners = np.rint(path).astype(np.intp)
    moves = np.diff(corners, axis=0)
    lengths = abs(moves).sum(axis=1)
    move = np.repeat(np.arange(len(moves)), lengths)
    done = np.arange(len(move)) + 1 - (np.cumsum(lengths) - lengths)[move]
    down = (2 * done * abs(moves[move, 0]) + lengths[move]) // (2 * lengths[move])
    return np.vstack(
        [corners[:1], corners[move] + np.sign(moves[move]) * np.column_stack([down, done - down])]
    )


def _first_tiles(tiles: Tiles, size: int, room: Room) -> Mask:
    """The first ``size`` different tiles of a path. Tiles too near the room's edge are reflected back."""
    limits = np.ceil(np.array(room) * 0.7).astype(np.intp)
    kept = _distinct(tiles)[:size]
    low, high = kept.min(axis=0), kept.max(axis=0)
    if (high - low >= limits).any():
        tiles = (tiles - (low + high - limits + 1) // 2) % (2 * limits)
        kept = _distinct(np.minimum(tiles, 2 * limits - 1 - tiles))[:size]
    kept -= kept.min(axis=0)
    land = np.zeros(kept.max(axis=0) + 1, dtype=bool)
    land[kept[:, 0], kept[:, 1]] = True
    return land


def _distinct(tiles: Tiles) -> Tiles:
    """Each tile's first visit, in order."""
    _, firsts = np.unique(tiles[:, 0] * (np.ptp(tiles[:, 1]) + 1) + tiles[:, 1], return_index=True)
    return tiles[np.sort(firsts)]
