"""Make the bare ground: heights, and the tiles that they give, before any road or small river."""

from itertools import accumulate, product
from numbers import Integral
from operator import mul
from statistics import NormalDist
from typing import NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from _lintkit.progress import Progress
from antiyoy_codec.generators.errors import SettingError
from antiyoy_codec.generators.seeds import MAX_SEED, derive
from antiyoy_codec.generators.settings import number, of_type, shown, whole_number
from antiyoy_codec.generators.terrain import coasts
from antiyoy_codec.generators.terrain.diamond_square import Window, fractal
from antiyoy_codec.generators.terrain.legend import TileId
from antiyoy_codec.generators.terrain.wide_river import WideRiver
from antiyoy_codec.generators.tilemap import Field, Grid

# Each band starts above this share of the land.
_BANDS = {TileId.FOREST: 0.52, TileId.ROCK: 0.82, TileId.PLAIN: 0.94}
_SHALLOWS = 0.3
_COVER_AMPLITUDES = (0.7, 1, 0.6, 0.3)
_MEADOW_COVER, _PASS_COVER = 0.95, 0.2
_RAGGEDNESS = 0.26

# Small enough for the processor's cache, large enough that the margins cost little.
_CHUNK = 640


def _feature_size(value: object) -> int:
    expected = "a power of two from 4 to 1024"
    if (
        4 <= (size := int(of_type("feature_size", value, Integral, expected))) <= 1024
        and size.bit_count() == 1
    ):
        return size
    raise SettingError(f"feature_size must be {expected}, not {shown(value)}")


@attrs.frozen
class Landscape:
    """Everything that decides the endless bare ground."""

    seed: int
    roughness: float
    water_level: float
    feature_size: int

    @classmethod
    def checked(
        cls, seed: object, roughness: object, water_level: object, feature_size: object
    ) -> "Landscape":
        """A Landscape from unchecked settings. Raises SettingError."""
        return cls(
            whole_number("seed", seed, 0, MAX_SEED),
            number("roughness", roughness, 0, 1),
            number("water_level", water_level, 0, 1),
            _feature_size(feature_size),
        )

    def heights(self, window: Window) -> Field:
        """In standard deviations from the mean of the whole plane."""
        decay = 0.3 + 0.45 * self.roughness
        amplitudes = [1.3, *accumulate([decay] * (self.feature_size.bit_length() - 3), mul, initial=1.0)]
        return fractal(derive(self.seed, "heights"), window, amplitudes)

    def level(self, share_of_land: float) -> np.float32:
        """The height below which lie all the water and this share of the land; 0 gives the sea level."""
        share = self.water_level + (1 - self.water_level) * share_of_land
        if not 0 < share < 1:
            return np.float32(np.inf if share else -np.inf)
        return np.float32(round(NormalDist().inv_cdf(share), 4))


class Ground(NamedTuple):
    """A window of the landscape. ``cover`` is a second, finer field that varies what grows at a height."""

    tiles: Grid
    heights: Field
    cover: NDArray[np.int8]

    def nearness_to_edge(self, x: NDArray[np.integer], y: NDArray[np.integer]) -> NDArray[np.float64]:
        """1 for the outermost tiles, and soon nearly 0. Paths avoid edges, or they would mark the seam."""
        height, width = self.tiles.shape
        inset = np.minimum(np.minimum(x + 1, width - x), np.minimum(y + 1, height - y))
        nearness: NDArray[np.float64] = 1 / inset
        return nearness


def chunks(window: Window) -> list[tuple[Window, tuple[slice, slice]]]:
    """The window in pieces, each with its place in the window's grid."""

    def spans(size: int) -> list[slice]:
        step = -(-size // -(-size // _CHUNK))
        return [slice(start, min(start + step, size)) for start in range(0, size, step)]

    return [
        (Window(window.x + xs.start, window.y + ys.start, xs.stop - xs.start, ys.stop - ys.start), (ys, xs))
        for ys, xs in product(spans(window.height), spans(window.width))
    ]


def make_ground(landscape: Landscape, window: Window, river: WideRiver | None, progress: Progress) -> Ground:
    """The bare ground in a window."""
    shape = window.height, window.width
    ground = Ground(np.empty(shape, np.uint8), np.empty(shape, np.float32), np.empty(shape, np.int8))
    pieces = chunks(window)
    progress("ground", 0, len(pieces))
    for done, (piece, place) in enumerate(pieces, 1):
        ground.tiles[place], ground.heights[place], ground.cover[place] = _make_chunk(landscape, piece, river)
        progress("ground", done, len(pieces))
    return ground


def _make_chunk(landscape: Landscape, window: Window, river: WideRiver | None) -> Ground:
    heights = landscape.heights(window.grown(coasts.MARGIN))
    land = heights >= landscape.level(0)
    if river:
        heights, channel = river.carve(heights, window.grown(coasts.MARGIN), landscape.level(0))
        land &= ~channel
    land = coasts.clean_up(land)
    tiles = coasts.coast_tiles(land)
    tiles[(heights < landscape.level(0) - np.float32(_SHALLOWS)) & ~coasts.dilate(land)] = TileId.DEEP_WATER
    inside = slice(coasts.MARGIN, -coasts.MARGIN)
    tiles, heights = tiles[inside, inside], heights[inside, inside]
    cover = fractal(derive(landscape.seed, "cover"), window, _COVER_AMPLITUDES)
    tiles = np.where(tiles == TileId.GRASS, _bands(landscape, heights, cover), tiles)
    return Ground(tiles, heights, np.clip(cover * np.float32(32), -127, 127).astype(np.int8))


def _bands(landscape: Landscape, heights: Field, cover: Field) -> Grid:
    """The tile that each height and cover would give inland."""
    tiles = np.full(heights.shape, TileId.GRASS, dtype=np.uint8)
    tiles[cover > np.float32(_MEADOW_COVER)] = TileId.MEADOW
    # By height alone, the bands would be the rings of a contour map.
    tiles[heights - cover * np.float32(_RAGGEDNESS) >= landscape.level(_BANDS[TileId.FOREST])] = TileId.FOREST
    high = heights >= landscape.level(_BANDS[TileId.ROCK])
    tiles[high] = TileId.FOREST
    # Along the winding lines of average cover, forest replaces rock, which makes passes to the high plains.
    tiles[high & (np.abs(cover) > np.float32(_PASS_COVER))] = TileId.ROCK
    tiles[heights >= landscape.level(_BANDS[TileId.PLAIN])] = TileId.PLAIN
    return tiles
