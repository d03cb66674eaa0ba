"""Find a place on the map for one mass and its sea border."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from antiyoy_codec.generators.tilemap import Mask

Corners: TypeAlias = NDArray[np.intp]
"""Two rows, of ``y`` and ``x``: where the north-west corner of a template might go."""

_Strip: TypeAlias = tuple[Mask, int, int]
"""A template with its border along one axis, and its rows and columns from the template's corner."""

_TRIES = (16, 600, 10_000)
_MAX_FULL_CHECKS = 100
_MAX_PROBES = 300_000


class Border(NamedTuple):
    """Tiles of sea on each side."""

    north: int = 0
    south: int = 0
    east: int = 0
    west: int = 0


class Constraints(NamedTuple):
    """What a place must satisfy. ``margin`` is kept from the edges; None lets the mass hang over them."""

    border: Border
    margin: Border | None
    near: tuple[float, float] | None = None


def find_place(
    land: Mask, template: Mask, constraints: Constraints, random: np.random.Generator
) -> tuple[int, int] | None:
    """The row and column for the template's corner, or None if the tries run out."""
    centre = np.array([np.average(np.arange(template.shape[a]), weights=template.sum(1 - a)) for a in (0, 1)])
    centre = np.rint(centre).astype(np.intp)[:, np.newaxis]
    if constraints.margin is None:
        first, last = -centre, np.array(land.shape)[:, np.newaxis] - 1 - centre
    else:
        north, south, east, west = constraints.margin
        first = np.array([[north], [west]])
        last = (np.subtract(land.shape, template.shape) - (south, east))[:, np.newaxis]
    if (first > last).any():
        return None
    # A border reaches only due north, south, east and west, so two masses may still meet at a corner.
    north, south, east, west = constraints.border
    strips = [(_spread(template, north, south), -north, 0), (_spread(template.T, west, east).T, 0, -west)]
    for tries in _TRIES if constraints.near is None else _TRIES[-1:]:
        centres = _centres(land, tries, constraints.near, random)
        # A mass that would cross the edge is slid back, so some masses do touch it.
        if place := _first_clear(land, strips, np.clip(centres - centre, first, last), random):
            return place
        if tries >= land.size:
            break
    return None


def overlap(
    grid: tuple[int, ...], part: tuple[int, ...], top: int, left: int
) -> tuple[tuple[slice, ...], ...]:
    """What a grid and a part laid on it have in common, as an index into each."""
    rows = slice(max(top, 0), max(min(top + part[0], grid[0]), 0))
    columns = slice(max(left, 0), max(min(left + part[1], grid[1]), 0))
    inner = slice(rows.start - top, rows.stop - top), slice(columns.start - left, columns.stop - left)
    return (rows, columns), inner


def _centres(
    land: Mask, tries: int, near: tuple[float, float] | None, random: np.random.Generator
) -> Corners:
    tiles = random.permutation(land.size) if tries >= land.size else random.integers(land.size, size=tries)
    centres = np.array(np.divmod(tiles, land.shape[1]))
    if near is None:
        return centres
    target = np.array(near, dtype=np.intp)[:, np.newaxis]
    # Sixteen bits get numpy's radix sort.
    distances = (4 * np.sqrt(np.square(centres - target).sum(axis=0))).astype(np.uint16)
    return np.hstack([target, centres.take(np.argsort(distances, kind="stable"), axis=1)])


def _spread(template: Mask, before: int, after: int) -> Mask:
    """The template extended by this many rows before and after it."""
    reach = before + after
    canvas = np.zeros((len(template) + reach, template.shape[1]), dtype=bool)
    canvas[: len(template)] = template
    spread: Mask = ndimage.maximum_filter1d(canvas, reach + 1, axis=0, mode="constant", origin=reach // 2)
    return spread


def _first_clear(
    land: Mask, strips: list[_Strip], corners: Corners, random: np.random.Generator
) -> tuple[int, int] | None:
    """The first corner where no strip covers land.

    A full check is slow, so each failure is reused: the tiles of the mass that met land there are
    probed at all the remaining corners at once, which rules out most of them.
    """
    probed = 0
    for _ in range(_MAX_FULL_CHECKS):
        if not corners.size or probed > _MAX_PROBES:
            break
        top, left = corners[:, 0].tolist()
        probes = _conflicts(land, strips, top, left, random)
        if not probes:
            return top, left
        for down, across in probes:
            y, x = corners[0] + down, corners[1] + across
            on_map = (y >= 0) & (y < land.shape[0]) & (x >= 0) & (x < land.shape[1])
            corners = corners.compress(~(on_map & land.take(y * land.shape[1] + x, mode="clip")), axis=1)
            probed += len(y)
    return None


def _conflicts(
    land: Mask, strips: list[_Strip], top: int, left: int, random: np.random.Generator
) -> list[tuple[int, int]]:
    """A few of the tiles that would cover land, as offsets from the template's corner."""
    for strip, down, across in strips:
        outer, inner = overlap(land.shape, strip.shape, top + down, left + across)
        clash = land[outer] & strip[inner]
        if (tiles := np.flatnonzero(clash)).size:
            picked = {int(tiles[0]), int(tiles[-1]), int(tiles[random.integers(tiles.size)])}
            places = (divmod(tile, clash.shape[1]) for tile in sorted(picked))
            return [(y + outer[0].start - top, x + outer[1].start - left) for y, x in places]
    return []
