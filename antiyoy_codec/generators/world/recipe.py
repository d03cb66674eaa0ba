"""The making of a world, stage by stage."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import numpy as np

from antiyoy_codec.generators.memory import require_memory
from antiyoy_codec.generators.progress import Progress, silent
from antiyoy_codec.generators.seeds import choose_seed, stream
from antiyoy_codec.generators.settings import check_size
from antiyoy_codec.generators.tilemap import Grid, Mask
from antiyoy_codec.generators.world import ground
from antiyoy_codec.generators.world.cities import found_cities
from antiyoy_codec.generators.world.islands import scatter_islands
from antiyoy_codec.generators.world.layout import lay_out
from antiyoy_codec.generators.world.model import Ground, World
from antiyoy_codec.generators.world.plans import draw_plan
from antiyoy_codec.generators.world.quotas import count_cities
from antiyoy_codec.generators.world.rivers import run_rivers
from antiyoy_codec.generators.world.settings import WorldSettings

# The least that laying terrain takes, however little land there is.
_BYTES_TO_A_TILE = 24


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
    settings, seed, progress = WorldSettings(settings), choose_seed(seed), progress or silent
    plan = draw_plan(width, height, settings, seed)
    count_cities(plan.land, width * height, settings, stream(seed))  # Too many are refused before the work.
    if any(ground.draw_cover(plan.land, settings, stream(seed, "cover"))):
        require_memory(width, height, _BYTES_TO_A_TILE)

    layout = lay_out(plan, settings, seed, progress)
    with _stage("tiny islands", progress):
        scatter_islands(layout.owners, plan.tiny, len(layout.masses) + 1, stream(seed, "islands"))
    tiles = _add_terrain(layout.owners > 0, settings, seed, progress)
    with _stage("cities", progress):
        cities, notes = found_cities(layout, settings, seed)
        for city in cities:
            tiles[city.y, city.x] = Ground.START if city.player else Ground.CITY
    return World(
        tiles=tiles,
        seed=seed,
        masses=tuple(layout.masses),
        cities=tuple(cities),
        settings=settings,
        notes=tuple(notes),
    )


def _add_terrain(land: Mask, settings: WorldSettings, seed: int, progress: Progress) -> Grid:
    tiles = land * np.uint8(Ground.CLEAR)
    cover = ground.draw_cover(int(np.count_nonzero(land)), settings, stream(seed, "cover"))
    if not any(cover):
        return tiles
    with _stage("mountains", progress):
        relief = ground.shape_relief(land, stream(seed, "relief"))
        ground.raise_mountains(tiles, cover.mountains, relief)
    with _stage("rough", progress):
        ground.roughen(tiles, cover.rough, relief, stream(seed, "rough"))
    with _stage("forest", progress):
        ground.plant_forest(tiles, cover.forest, stream(seed, "forest"))
    with _stage("rivers", progress):
        run_rivers(tiles, cover.rivers, relief, stream(seed, "rivers"))
    return tiles


@contextmanager
def _stage(name: str, progress: Progress) -> Iterator[None]:
    progress(name, 0, 1)
    yield
    progress(name, 1, 1)
