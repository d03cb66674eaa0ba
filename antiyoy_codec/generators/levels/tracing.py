"""Which part of a picture is land."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from antiyoy_codec.generators.errors import InputError
from antiyoy_codec.generators.levels.picture_files import Pixels
from antiyoy_codec.generators.tilemap import Mask

_Colours: TypeAlias = NDArray[np.int16]

_FAINTEST = 12
"""The least difference in a channel, out of 255, that is taken for more than noise."""
_LEAST_TO_BLUR = 100
_SPECK = 0.01
_CORNERS_TOUCH = np.ones((3, 3), dtype=np.bool_)


def trace(pixels: Pixels, *, invert: bool) -> Mask:
    """The land: what is opaque, or else what is not blue sea, or else what stands out from the background."""
    if min(pixels.shape[:2]) >= _LEAST_TO_BLUR:  # Dithering and grain would riddle the land with holes.
        pixels = np.rint(ndimage.uniform_filter(pixels.astype(np.float32), (3, 3, 1))).astype(np.uint8)
    land = _guess(pixels)
    if land.all() or not land.any():
        raise InputError("the picture is all one colour, so it has no coast to trace")
    return _without_specks(~land if invert else land)


def _guess(pixels: Pixels, margins: int = 3) -> Mask:
    colours, opacity = pixels[..., :3].astype(np.int16), pixels[..., 3]
    opaque = opacity > opacity.max() // 2
    if opaque.mean() < 0.99:
        land = opaque
    elif (sea := _blue_sea(colours)) is not None:
        return ~sea
    else:
        land = _foreground(colours)
    if margins and land.any() and (inner := _inside_margin(pixels, land, margins)) is not None:
        return inner
    filled = np.asarray(ndimage.binary_fill_holes(land))
    return filled if _is_outline(land, filled) else land


def _blue_sea(colours: _Colours) -> Mask | None:
    """The blue of a map, if that is what the picture's blue is: it may be the ink of a silhouette."""
    blue = _is_blue(colours)
    if not 0.03 < blue.mean() < 0.995:
        return None
    water, ground = (np.median(colours[part], axis=0) for part in (blue, ~blue))
    if np.abs(water - ground).max() < 20:  # One tint, which is only just blue in places.
        return None
    at_edge, brightness = _edge(blue).mean(), water.mean()
    has_colour = np.mean(np.ptp(colours[~blue], axis=1) > 20) > 0.5
    is_green = ground[1] > max(ground[0], ground[2]) + 10
    is_sea = (
        at_edge > 0.5
        or (at_edge > 0.1 and brightness > (70 if has_colour else 150))
        or (has_colour and (_variety(colours[~blue]) > 0.2 or (is_green and brightness > 70)))
    )
    return blue if is_sea else None


def _is_blue(colours: _Colours) -> Mask:
    """From turquoise to the near black of deep water seen from space, but not violet or a greyish green."""
    red, green, blue = np.moveaxis(colours, -1, 0)
    over_green = (blue > green + 3) | ((blue > green - 20) & (blue > red + 60))
    is_blue: Mask = over_green & (blue > red + np.minimum(7 + red // 4, 18)) & (green > red - 25)
    return is_blue


def _variety(paint: _Colours) -> float:
    """The share of a list of colours that are unlike the usual one."""
    return float(np.mean(np.abs(paint - np.median(paint, axis=0)).max(axis=1) > 32))


def _foreground(colours: _Colours) -> Mask:
    """What differs from the colour at the edges. Where dark and light share the edges, dark is land."""
    edge = _edge(colours)
    background = edge[np.argsort(edge.sum(axis=1), kind="stable")[int(0.6 * (len(edge) - 1))]]
    difference = np.abs(colours - background).max(axis=2)
    if difference.max() < _FAINTEST:
        return np.zeros(difference.shape, dtype=np.bool_)
    threshold = _best_split(difference)
    # On a clean background, the pale parts of a shape in several colours are land too.
    noise = np.percentile(_edge(difference), 90)
    land: Mask = difference > min(threshold, 48 + 3 * noise)
    return land


def _best_split(values: _Colours) -> int:
    """The threshold that parts the values into the two most distinct groups (Otsu's method)."""
    counts = np.bincount(values.ravel()).astype(np.float64)
    below, sums = np.cumsum(counts), np.cumsum(counts * np.arange(len(counts)))
    spread = (sums[-1] * below - sums * below[-1]) ** 2 / np.maximum(below * (below[-1] - below), 1)
    return int(np.flatnonzero(spread == spread.max()).mean())


def _inside_margin(pixels: Pixels, shape: Mask, margins: int) -> Mask | None:
    """If the shape is a map or a frame set on a margin, the land within it."""
    labels, _ = ndimage.label(shape, _CORNERS_TOUCH)
    box = max(ndimage.find_objects(labels), key=lambda box: shape[box].size)
    inset = 2 + min(shape[box].shape) // 100
    inside = tuple(slice(side.start + inset, side.stop - inset) for side in box)
    if shape[box].size < shape.size / 4 or min(shape[inside].shape) < 16:
        return None
    if max(_edge(shape[box]).mean(), _edge(shape[inside]).mean()) < 0.9:
        return None
    if _edge(shape[inside]).mean() > 0.9 and shape[box].mean() > 0.5:
        core = ndimage.minimum_filter(shape[inside], 5)  # Without the fringes, where colours blend.
        paint = pixels[inside][core if core.any() else shape[inside]][:, :3].astype(np.int16)
        if _variety(paint) < 0.03 and _is_blue(paint).mean() < 0.5:
            return None  # A plain block with holes in it is a silhouette.
    land = _guess(pixels[inside], margins - 1)
    return land if 0.01 < land.mean() < 0.99 else None


def _is_outline(shape: Mask, filled: Mask) -> bool:
    """Whether the shape is a thin line drawn round something."""
    return bool(np.count_nonzero(shape) < 0.2 * np.count_nonzero(filled))


def _without_specks(land: Mask) -> Mask:
    """Dust, lettering and far islets would widen the view, and so shrink the land that matters."""
    labels, _ = ndimage.label(land, _CORNERS_TOUCH)
    areas = np.bincount(labels.ravel())
    areas[0] = 0
    kept: Mask = (areas > _SPECK * areas.max())[labels]
    return kept


def _edge(grid: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([grid[0], grid[-1], grid[:, 0], grid[:, -1]])
