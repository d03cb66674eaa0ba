"""The land of generated terrain or of a world, as a picture to trace. This needs numpy."""

import numpy as np

from antiyoy_codec.generators.errors import InputError
from antiyoy_codec.generators.levels.pixels import WORKING_SIDE, Pixels
from antiyoy_codec.generators.tilemap import TileMap

_LAND = (124, 176, 84, 255)


def land_picture(tile_map: TileMap) -> Pixels:
    """Return opaque land on a transparent sea, with a margin of sea, in about the size that is traced."""
    land = tile_map.land
    if not land.any():
        raise InputError(f"the {tile_map.kind} has no land")
    zoom = (WORKING_SIDE * 0.9) / max(land.shape)
    rows, columns = (
        np.linspace(0, side, max(round(side * zoom), 1), False, dtype=int) for side in land.shape
    )
    scaled = np.pad(land[np.ix_(rows, columns)], WORKING_SIDE // 25)
    rgba = scaled[..., np.newaxis] * np.array(_LAND, dtype=np.uint8)
    return Pixels(scaled.shape[1], scaled.shape[0], rgba.tobytes())
