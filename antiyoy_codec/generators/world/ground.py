"""Mountains, rough and forest, laid over the whole world at once."""

import math
from typing import NamedTuple

import numpy as np

from antiyoy_codec.generators.tilemap import Grid, Mask
from antiyoy_codec.generators.world.growth import distance_from
from antiyoy_codec.generators.world.model import Ground
from antiyoy_codec.generators.world.noise import Field, fractal_noise, lowest
from antiyoy_codec.generators.world.ranges import draw
from antiyoy_codec.generators.world.settings import WorldSettings

MAX_COVER = 75


class Cover(NamedTuple):
    """The tiles that each kind of terrain is to take."""

    mountains: int
    rough: int
    forest: int
    rivers: int


def draw_cover(land: int, settings: WorldSettings, random: np.random.Generator) -> Cover:
    """Percentages that total more than the cap are all lowered in proportion."""
    percents = [draw(settings[f"terrain.{name}"], random) for name in Cover._fields]
    whole = 100 * max(1, sum(percents) / MAX_COVER)
    return Cover(*(math.floor(land * percent / whole + 1e-9) for percent in percents))


def feature_size(land: Mask) -> float:
    """The breadth of a mountain range or a great forest. It grows with the map, but more slowly."""
    return float(5 + land.size**0.4 / 2.5)


def shape_relief(land: Mask, random: np.random.Generator) -> Field:
    """How high the ground is, with a spread of about 1: winding ridges that fall away to the coast."""
    size = feature_size(land)
    relief: Field = -1.5 * np.sqrt(abs(fractal_noise(land.shape, 2 * size, random, smoothness=2.8)) + 0.03)
    relief += 0.28 * fractal_noise(land.shape, 2 * size, random, smoothness=1.05)
    if not land.all():
        inland = distance_from(~land)
        relief += 1.2 * inland / (inland + size / 12)
    return relief


def raise_mountains(tiles: Grid, count: int, relief: Field) -> None:
    """On the highest ground."""
    _cover(tiles, Ground.MOUNTAINS, count, relief)


def roughen(tiles: Grid, count: int, relief: Field, random: np.random.Generator) -> None:
    """Foothills, and broken country of its own."""
    broken = fractal_noise(tiles.shape, feature_size(tiles > 0) / 2, random, smoothness=1.3)
    _cover(tiles, Ground.ROUGH, count, relief + 0.3 * broken)


def plant_forest(tiles: Grid, count: int, random: np.random.Generator) -> None:
    """Great forests that fray into copses."""
    _cover(tiles, Ground.FOREST, count, fractal_noise(tiles.shape, feature_size(tiles > 0), random, 1.5))


def _cover(tiles: Grid, ground: Ground, count: int, fitness: Field) -> None:
    """Give the fittest of the clear tiles to this ground, and touch no other."""
    clear = tiles == Ground.CLEAR
    tiles[clear] = np.where(lowest(-fitness[clear], count), np.uint8(ground), np.uint8(Ground.CLEAR))
