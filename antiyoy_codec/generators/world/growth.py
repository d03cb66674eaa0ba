"""Grow a piece of land to an exact size, in one piece."""

import heapq
import math
from typing import TypeAlias

import numpy as np
from scipy import ndimage

from antiyoy_codec.generators.tilemap import Field, Mask
from antiyoy_codec.generators.world.noise import fractal_noise, lowest, portable

Room: TypeAlias = tuple[int, int]
"""The rows and columns that a mass has to fit in."""


def beside(mask: Mask) -> Mask:
    """The tiles that share a side with a true one."""
    result = np.zeros_like(mask)
    result[1:] |= mask[:-1]
    result[:-1] |= mask[1:]
    result[:, 1:] |= mask[:, :-1]
    result[:, :-1] |= mask[:, 1:]
    return result


def crop(mask: Mask) -> Mask:
    """The mask without its empty margins."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return mask[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def distance_from(mask: Mask) -> Field:
    """How far each tile is from the nearest true one."""
    # scipy's own distances take four times the memory.
    down, across = ndimage.distance_transform_edt(~mask, return_distances=False, return_indices=True)
    down -= np.arange(mask.shape[0], dtype=np.int32)[:, np.newaxis]
    across -= np.arange(mask.shape[1], dtype=np.int32)
    distance: Field = np.sqrt(down * down + across * across, dtype=np.float32)
    return distance


def cheapest_piece(cost: Field, size: int) -> Mask:
    """The ``size`` cheapest tiles that are connected through their sides."""
    labels, _ = ndimage.label(lowest(cost, size))
    # The cheapest tiles may form several pieces; keep the one with the very cheapest, and grow it.
    land = labels == labels.flat[cost.argmin()]
    return _flood(land, cost, size - int(np.count_nonzero(land)))


def _flood(land: Mask, cost: Field, missing: int) -> Mask:
    """Add the cheapest tile of the shore, again and again."""
    if not missing:
        return land
    shore = beside(land) & ~land
    known = np.pad(land | shore, 1, constant_values=True)
    grown, costs = np.pad(land, 1), np.pad(cost, 1)
    seen, cost_at, stride = known.ravel().data, costs.ravel().data.cast("B").cast("f"), known.shape[1]
    queue = [(cost_at[tile], tile) for tile in np.flatnonzero(np.pad(shore, 1)).tolist()]
    heapq.heapify(queue)
    added = []
    for _ in range(missing):
        _, tile = heapq.heappop(queue)
        added.append(tile)
        for neighbour in (tile - 1, tile + 1, tile - stride, tile + stride):
            if not seen[neighbour]:
                seen[neighbour] = True
                heapq.heappush(queue, (cost_at[neighbour], neighbour))
    grown.flat[added] = True
    return grown[1:-1, 1:-1]


def pad(
    land: Mask, size: int, room: Room, random: np.random.Generator, *, roughness: float, wavelength: float
) -> Mask:
    """The land grown to ``size`` tiles. The depth of the new shore varies by ``exp(roughness * noise)``."""
    present = int(np.count_nonzero(land))
    if present >= size:
        return land
    depth = (math.sqrt(size) - math.sqrt(present)) / math.sqrt(math.pi)
    margin = math.ceil(depth * (1.3 + 2 * roughness)) + 1
    land = _with_margin(land, margin, size, room)
    noise = fractal_noise(land.shape, wavelength, random)
    distance = distance_from(land)
    cost = (distance + 1) * portable(np.exp, noise * np.float32(roughness))
    # Land costs more far out and near the canvas's edges, or they would cut it off in a straight line.
    cost *= 1 + np.square(np.square(distance * np.float32(1.4 / margin)))
    cost *= _edge_penalty(land.shape[0], margin)[:, np.newaxis] * _edge_penalty(land.shape[1], margin)
    cost[land] = 0
    return crop(cheapest_piece(cost, size))


def _with_margin(land: Mask, margin: int, size: int, room: Room) -> Mask:
    """The land with enough sea around it to grow. If the room limits one axis, the other gets more."""
    least = [max(side, limit) for side, limit in zip(land.shape, room, strict=True)]
    height, width = (min(side + 2 * margin, limit) for side, limit in zip(land.shape, least, strict=True))
    if height < land.shape[0] + 2 * margin or width < land.shape[1] + 2 * margin:
        width = max(width, min(least[1], math.ceil(2 * size / height)))
        height = max(height, min(least[0], math.ceil(2 * size / width)))
    canvas = np.zeros((height, width), dtype=bool)
    top, left = (height - land.shape[0]) // 2, (width - land.shape[1]) // 2
    canvas[top : top + land.shape[0], left : left + land.shape[1]] = land
    return canvas


def _edge_penalty(length: int, margin: int) -> Field:
    inwards = np.minimum(np.arange(length), np.arange(length)[::-1]) + 0.5
    return np.maximum(1, min(margin / 3, length / 4) / inwards).astype(np.float32)
