"""Place mountains, rough and forest, over the whole world at once."""

import math

import numpy as np

from antiyoy_codec.generators.tilemap import Field, Grid, Mask
from antiyoy_codec.generators.world.growth import distance_from
from antiyoy_codec.generators.world.model import WorldTile
from antiyoy_codec.generators.world.noise import fractal_noise, lowest
from antiyoy_codec.generators.world.setting_types import draw
from antiyoy_codec.generators.world.settings import WorldSettings

MAX_COVER = 75


def draw_cover(land: int, settings: WorldSettings, random: np.random.Generator) -> list[int]:
    """The tiles of mountains, rough, forest and rivers. Over MAX_COVER in all is lowered in proportion."""
    percents = [
        draw(settings[f"terrain.{name}"], random) for name in ("mountains", "rough", "forest", "rivers")
    ]
    whole = 100 * max(1, sum(percents) / MAX_COVER)
    return [math.floor(land * percent / whole + 1e-9) for percent in percents]


def feature_size(land: Mask) -> float:
    """The width of a mountain range or a large forest. It grows with the map, but more slowly."""
    return float(5 + land.size**0.4 / 2.5)


def make_relief(land: Mask, random: np.random.Generator) -> Field:
    """Heights, with a standard deviation of about 1: winding ridges that fall away to the coast."""
    size = feature_size(land)
    relief: Field = -1.5 * np.sqrt(abs(fractal_noise(land.shape, 2 * size, random, smoothness=2.8)) + 0.03)
    relief += 0.28 * fractal_noise(land.shape, 2 * size, random, smoothness=1.05)
    if not land.all():
        inland = distance_from(~land)
        relief += 1.2 * inland / (inland + size / 12)
    return relief


def place(tiles: Grid, tile: int, count: int, score: Field) -> None:
    """Put this terrain on the ``count`` clear tiles with the highest score."""
    clear = tiles == WorldTile.CLEAR
    tiles[clear] = np.where(lowest(-score[clear], count), np.uint8(tile), np.uint8(WorldTile.CLEAR))
