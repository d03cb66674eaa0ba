"""Where land comes from. A source scores each hex of the field, and land is what scores above 0."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from antiyoy_codec.generators.levels.region import COLUMN_WIDTH, Region, Scores
from antiyoy_codec.generators.terrain import heights
from antiyoy_codec.generators.tilemap import Mask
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

# Less than half, so that a leg or a peninsula that is one hex wide survives.
_COVER_OF_LAND = 0.45


def from_terrain(field: Region, hexes: int, seed: int) -> Scores:
    """The highest ground of diamond-square terrain."""
    x, y = (np.rint((along - along.min()) * _TILES_TO_A_HEX).astype(np.intp) for along in field.centres)
    width, height = int(x.max()) + 1, int(y.max()) + 1
    feature_size = 32 if min(width, height) > 80 else 16
    ground = heights(width, height, seed=seed, roughness=0.6, feature_size=feature_size)
    return _highest(field, ground[y, x].astype(np.float64), hexes, shelf=2.5)


def from_world(field: Region, hexes: int, seed: int) -> Scores:
    """A continent of the world builder's, stretched over the field."""
    land = _cropped(generate_world(_WORLD_SIDE, _WORLD_SIDE, _ONE_CONTINENT, seed=seed).land)
    land = np.pad(land, 1)
    inland = np.asarray(ndimage.distance_transform_edt(land)) - np.asarray(
        ndimage.distance_transform_edt(~land)
    )
    x, y = (along / along.max() for along in field.centres)
    ground = _sample(inland, x * (land.shape[1] - 1) / 2, y * (land.shape[0] - 1) / 2)
    return _highest(field, ground, hexes, shelf=1)


GENERATED: dict[str, Callable[[Region, int, int], Scores]] = {"terrain": from_terrain, "world": from_world}


def from_silhouette(field: Region, silhouette: Mask) -> Scores:
    """The shape, as large as the field holds it without a change to its proportions."""
    shape = _cropped(silhouette)
    x, y = field.centres
    height, width = shape.shape
    if field.order > 2:
        rows, columns = np.nonzero(shape)
        radius = np.hypot(rows - (height - 1) / 2, columns - (width - 1) / 2).max() + 0.5
        pixels_to_a_hex = radius / min(x.max(), y.max())
    else:
        pixels_to_a_hex = max(width / (2 * x.max() + COLUMN_WIDTH), height / (2 * y.max() + 0.5))
    margin = int(pixels_to_a_hex) + 1
    cover = ndimage.gaussian_filter(np.pad(shape, margin).astype(np.float64), 0.25 * pixels_to_a_hex)
    scores: Scores = _sample(cover, x * pixels_to_a_hex, y * pixels_to_a_hex)[field.images].max(axis=0)
    return scores - _COVER_OF_LAND


def _highest(field: Region, ground: Scores, hexes: int, shelf: float) -> Scores:
    """Make the ground symmetric, sink it by ``shelf`` deviations towards the rim, and leave so much dry."""
    x, y = (np.abs(along) / along.max() for along in field.centres)
    outwards = (x * x + y * y) ** 2 if field.order > 2 else x**4 + y**4
    ground = ground[field.images].max(axis=0)
    scores: Scores = (ground / ground.std() - shelf * outwards)[field.images].max(axis=0)
    sea_level: float = np.sort(scores)[-hexes - 1]
    return scores - sea_level


def _cropped(land: Mask) -> Mask:
    return land[ndimage.find_objects(land.astype(np.uint8))[0]]


def _sample(grid: NDArray[np.float64], x: Scores, y: Scores) -> Scores:
    """The grid's values at places measured from its middle; 0 beyond its edges."""
    height, width = grid.shape
    places = np.stack([y + (height - 1) / 2, x + (width - 1) / 2])
    return ndimage.map_coordinates(grid, places, order=1, mode="grid-constant")
