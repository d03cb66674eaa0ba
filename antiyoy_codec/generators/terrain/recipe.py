"""``generate_terrain`` and ``heights``: check the settings, and run the stages in order."""

import attrs
import numpy as np

from _lintkit.progress import Progress, silent
from antiyoy_codec.generators.errors import SettingError
from antiyoy_codec.generators.seeds import choose_seed
from antiyoy_codec.generators.settings import check_progress, check_size, flag, require_memory, whole_number
from antiyoy_codec.generators.terrain.diamond_square import Window
from antiyoy_codec.generators.terrain.ground import Ground, Landscape, chunks, make_ground
from antiyoy_codec.generators.terrain.legend import TileId
from antiyoy_codec.generators.terrain.model import Terrain, check_origin, check_wide_river
from antiyoy_codec.generators.terrain.water import fitted_to
from antiyoy_codec.generators.terrain.wide_river import WideRiver
from antiyoy_codec.generators.tilemap import Field

ROUGHNESS, WATER_LEVEL, FEATURE_SIZE = 0.5, 0.3, 64
MAX_RIVERS = 10_000

# The least memory that finding paths for the road and the rivers takes.
_BYTES_PER_TILE = 15


def generate_terrain(
    width: int,
    height: int,
    *,
    seed: int | None = None,
    origin: tuple[int, int] | None = None,
    roughness: float = ROUGHNESS,
    water_level: float | None = None,
    feature_size: int = FEATURE_SIZE,
    rivers: int | None = None,
    wide_river: int = 0,
    bare: bool = False,
    progress: Progress | None = None,
) -> Terrain:
    """A window of the endless terrain that a seed gives, with its north-west tile at ``origin``.

    ``water_level`` is the share of this map that is under water. With an ``origin`` it is the share of the
    whole plane instead, so that windows join; so is the default, 0.3, and the result's own ``water_level``.

    ``origin`` defaults to (0, 0). ``roughness`` runs from 0 (smooth) to 1 (ragged). ``feature_size``, a
    power of two, is about the width of a lake or a hill in tiles.
    ``rivers`` is the most rivers to run; by default it goes by the area. ``bare`` leaves out road and rivers.
    ``wide_river`` is the width in tiles of a river that crosses the map from north to south, or 0 for none.
    """
    window = _window(width, height, (0, 0) if origin is None else origin)
    water = WATER_LEVEL if water_level is None else water_level
    landscape = Landscape.checked(choose_seed(seed), roughness, water, feature_size)
    river_count = _river_count(rivers, flag("bare", bare), window, landscape)
    wide_river = check_wide_river(wide_river)
    river = WideRiver(landscape.seed, wide_river, window) if wide_river else None
    progress = check_progress(progress)
    if not bare:
        require_memory(window.width, window.height, _BYTES_PER_TILE)
    if water_level is not None and origin is None:
        landscape = fitted_to(window, landscape)
    settings = {"origin": window[:2], "wide_river": wide_river, **attrs.asdict(landscape)}

    # The road's ends depend on the tiles just beyond the edges.
    bordered = make_ground(landscape, window.grown(1), river, progress)
    if bare:
        return Terrain(tiles=bordered.tiles[1:-1, 1:-1], **settings)

    # Imported here because scipy takes longer to load than bare ground takes to make.
    from antiyoy_codec.generators.terrain.pathfinding import Patches
    from antiyoy_codec.generators.terrain.rivers import run_rivers
    from antiyoy_codec.generators.terrain.roads import find_ends, lay_road

    ground = Ground(bordered.tiles[1:-1, 1:-1], bordered.heights[1:-1, 1:-1], bordered.cover[1:-1, 1:-1])
    patches = Patches(ground.tiles >= TileId.GRASS, progress)
    bridged = Patches(patches.passable | river.bridges(patches.passable), silent) if river else patches
    ends = find_ends(bordered.tiles, bridged)
    courses = run_rivers(ground, patches, river_count, landscape.seed, progress)
    road = lay_road(ground, bridged, ends, progress) if ends else ()
    return Terrain(tiles=ground.tiles, road=road, rivers=courses, **settings)


def heights(
    width: int,
    height: int,
    *,
    seed: int,
    origin: tuple[int, int] = (0, 0),
    roughness: float = ROUGHNESS,
    feature_size: int = FEATURE_SIZE,
) -> Field:
    """The heights under that terrain, as ``[y, x]``. Over the plane they have mean 0 and deviation 1."""
    window = _window(width, height, origin)
    landscape = Landscape.checked(seed, roughness, WATER_LEVEL, feature_size)
    result = np.empty((window.height, window.width), dtype=np.float32)
    for piece, place in chunks(window):
        result[place] = landscape.heights(piece)
    return result


def _window(width: object, height: object, origin: object) -> Window:
    return Window(*check_origin(origin), *check_size(width, height))


def _river_count(asked: object, bare: bool, window: Window, landscape: Landscape) -> int:
    if asked is None:
        tiles_per_river = 120 * max(landscape.feature_size, FEATURE_SIZE)
        return min(2 + window.width * window.height // tiles_per_river, MAX_RIVERS)
    count = whole_number("rivers", asked, 0, MAX_RIVERS)
    if count and bare:
        raise SettingError("bare terrain has no rivers; leave out one of the two settings")
    return count
