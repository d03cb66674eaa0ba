"""Settings that isolate one feature, and measures of a world that use none of the generator's code."""

import numpy as np
from scipy import ndimage

from antiyoy_codec.generators.world import WorldSettings, generate_world

ALGORITHMS = ("wandering", "stick", "shapes")
TERRAINS = ("mountains", "rough", "forest", "rivers")

NO_MASSES = {"large.count": 0, "medium.count": 0, "small.count": 0, "tiny.tiles": 0}
NO_TERRAIN = {f"terrain.{name}": 0 for name in TERRAINS}
NO_CITIES = {"cities.count_by": "number", "cities.number": 0}
EMPTY = WorldSettings(NO_MASSES | NO_TERRAIN | NO_CITIES)


def build(changes, size=(100, 80), seed=0):
    """A world that holds only what the changes ask for."""
    return generate_world(*size, EMPTY | changes, seed=seed)


def masses(size, count, tiles, **more):
    return {size: {"count": count, "size": tiles, **more}}


def only(algorithm, **parameters):
    enabled = {f"{name}.enabled": name == algorithm for name in ALGORITHMS}
    return enabled | {f"{algorithm}.{key}": value for key, value in parameters.items()}


def pieces(land):
    """A mask for each piece of land that is connected through its sides."""
    labels, count = ndimage.label(land)
    return [labels == number for number in range(1, count + 1)]


def piece_of(world, mass):
    labels, _ = ndimage.label(world.land)
    return labels == labels[mass.y, mass.x]


def cropped(mask):
    return mask[ndimage.find_objects(mask.astype(int))[0]]


def shore(land):
    """The land that shares a side with sea."""
    return land & ndimage.binary_dilation(~land)


def edge_gaps(land):
    """The sea between the land and the north, south, east and west edges."""
    rows, columns = np.nonzero(land)
    return rows.min(), len(land) - 1 - rows.max(), land.shape[1] - 1 - columns.max(), columns.min()


def turns(mask):
    return [np.rot90(side, turn) for side in (mask, mask.T) for turn in range(4)]


def overlap_share(first, second):
    """The share of their land that two masks have in common, with their centres laid together."""
    tiles = [np.argwhere(mask) for mask in (first, second)]
    a, b = ({*map(tuple, (each - np.rint(each.mean(axis=0)).astype(int)).tolist())} for each in tiles)
    return len(a & b) / len(a | b)
