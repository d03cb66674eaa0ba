"""Land from the terrain and world generators. Unlike the rest of this package, it needs numpy and scipy."""

import numpy as np
from scipy import ndimage

from antiyoy_codec.generators.levels.grids import HexGrid
from antiyoy_codec.generators.levels.land import highest
from antiyoy_codec.generators.terrain import heights
from antiyoy_codec.generators.world import generate_world

_TILES_TO_A_HEX = 3
_WORLD_SIDE = 128
_ONE_CONTINENT = {
    "large": {"count": 1, "size": "10%", "border": 0},
    "medium.count": 0,
    "small.count": 0,
    "tiny.tiles": 0,
    # Loose and ragged, for bays and capes that are still there at the scale of hexes.
    "wandering": {"tightness": "5-30", "percent_of_mass": "40-60", "even_pad": "0-10", "evenness": "10-30"},
    "stick": {"points": "6-10", "percent_of_mass": "25-40", "even_pad": "0-10", "evenness": "10-30"},
    "terrain": {"mountains": 0, "rough": 0, "forest": 0, "rivers": 0},
    "cities": {"count_by": "number", "number": 0},
}


def terrain(grid: HexGrid, hexes: int, seed: int) -> int:
    """The highest ground of diamond-square terrain."""
    centres = np.array(list(grid.centres.values()))
    x, y = np.rint((centres - centres.min(axis=0)) * _TILES_TO_A_HEX).astype(np.intp).T
    width, height = int(x.max()) + 1, int(y.max()) + 1
    feature_size = 32 if min(width, height) > 80 else 16
    ground = heights(width, height, seed=seed, roughness=0.6, feature_size=feature_size)
    return highest(grid, ground[y, x].tolist(), hexes, slope=2.5)


def world(grid: HexGrid, hexes: int, seed: int) -> int:
    """A continent of the world generator, stretched over the grid."""
    land = generate_world(_WORLD_SIDE, _WORLD_SIDE, _ONE_CONTINENT, seed=seed).land
    land = np.pad(land[ndimage.find_objects(land.astype(np.uint8))[0]], 1)
    inland, offshore = (np.asarray(ndimage.distance_transform_edt(each)) for each in (land, ~land))
    centres = np.array(list(grid.centres.values()))[:, ::-1]
    places = (centres / centres.max(axis=0) + 1) / 2 * (np.array(land.shape) - 1)
    ground = ndimage.map_coordinates(inland - offshore, places.T, order=1, mode="nearest")
    return highest(grid, ground.tolist(), hexes, slope=1)
