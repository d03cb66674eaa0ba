"""``generate_world``: check the settings, and run the stages in order."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import numpy as np

from _lintkit.progress import Progress
from antiyoy_codec.generators.seeds import choose_seed, stream
from antiyoy_codec.generators.settings import check_progress, check_size, require_memory
from antiyoy_codec.generators.tilemap import Field, Grid, Mask
from antiyoy_codec.generators.world.cities import place_cities
from antiyoy_codec.generators.world.city_counts import count_cities
from antiyoy_codec.generators.world.land_cover import draw_cover, feature_size, make_relief, place
from antiyoy_codec.generators.world.layout import lay_out, scatter_islands
from antiyoy_codec.generators.world.model import World, WorldTile
from antiyoy_codec.generators.world.noise import fractal_noise
from antiyoy_codec.generators.world.plans import draw_plan
from antiyoy_codec.generators.world.rivers import run_rivers
from antiyoy_codec.generators.world.settings import WorldSettings

# The least memory that laying terrain takes, however little land there is.
_BYTES_PER_TILE = 24


def generate_world(
    width: int,
    height: int,
    settings: Mapping[str, object] | None = None,
    *,
    seed: int | None = None,
    progress: Progress | None = None,
) -> World:
    """Build a world. ``settings`` is a WorldSettings, or just the keys that differ from the defaults.

    Raises SettingError for a wrong setting, and GenerationError if a mass finds no place.
    """
    width, height = check_size(width, height)
    settings, seed, progress = WorldSettings(settings), choose_seed(seed), check_progress(progress)
    plan = draw_plan(width, height, settings, seed)
    count_cities(plan.land, width * height, settings, stream(seed))  # Too many are refused before the work.
    if any(draw_cover(plan.land, settings, stream(seed, "cover"))):
        require_memory(width, height, _BYTES_PER_TILE)

    layout = lay_out(plan, settings, seed, progress)
    with _stage("tiny islands", progress):
        scatter_islands(layout.numbers, plan.tiny, len(layout.masses) + 1, stream(seed, "islands"))
    tiles = _add_terrain(layout.numbers > 0, settings, seed, progress)
    with _stage("cities", progress):
        cities, notes = place_cities(layout, settings, seed)
        for city in cities:
            tiles[city.y, city.x] = WorldTile.START if city.player else WorldTile.CITY
    return World(
        tiles=tiles,
        seed=seed,
        masses=tuple(layout.masses),
        cities=tuple(cities),
        settings=settings,
        notes=tuple(notes),
    )


def _add_terrain(land: Mask, settings: WorldSettings, seed: int, progress: Progress) -> Grid:
    tiles = land * np.uint8(WorldTile.CLEAR)
    cover = draw_cover(int(np.count_nonzero(land)), settings, stream(seed, "cover"))
    if not any(cover):
        return tiles
    (mountains, rough, forest, rivers), size = cover, feature_size(land)

    def noise(stage: str, wavelength: float, smoothness: float) -> Field:
        return fractal_noise(land.shape, wavelength, stream(seed, stage), smoothness)

    with _stage("mountains", progress):
        relief = make_relief(land, stream(seed, "relief"))
        place(tiles, WorldTile.MOUNTAINS, mountains, relief)
    with _stage("rough", progress):  # Mostly foothills, with some patches elsewhere.
        place(tiles, WorldTile.ROUGH, rough, relief + 0.3 * noise("rough", size / 2, 1.3))
    with _stage("forest", progress):
        place(tiles, WorldTile.FOREST, forest, noise("forest", size, 1.5))
    with _stage("rivers", progress):
        run_rivers(tiles, rivers, relief, stream(seed, "rivers"))
    return tiles


@contextmanager
def _stage(name: str, progress: Progress) -> Iterator[None]:
    progress(name, 0, 1)
    yield
    progress(name, 1, 1)
