import numpy as np
import pytest
from scipy import ndimage

from tests.antiyoy_codec.generators.world.helpers import TERRAINS, build, masses, pieces, shore

LAND = masses("large", 2, 800) | masses("medium", 4, 100)
TILES = ("mountains", "rough", "forest", "river")


def covered(seed=0, land=LAND, size=(100, 80), **percents):
    return build(land | {"terrain": percents}, size, seed)


def counts(world):
    return [world.mask(name).sum() for name in TILES]


@pytest.mark.parametrize("index", range(4))
@pytest.mark.parametrize("percent", [0.5, 20, 75])
def test_each_terrain_takes_its_percentage_of_the_land_and_the_rest_is_clear(index, percent):
    world = covered(**{TERRAINS[index]: percent})
    assert counts(world) == [20 * percent * (each == index) for each in range(4)]
    assert world.mask("clear").sum() == 2000 - 20 * percent
    assert np.array_equal(world.land, covered().land)


def test_a_percentage_is_drawn_from_its_range():
    found = {counts(covered(seed, forest="10-30"))[2] for seed in range(8)}
    assert 200 <= min(found) < max(found) <= 600


@pytest.mark.parametrize("seed", range(3))
def test_rough_and_forest_overwrite_nothing(seed):
    first, second = covered(seed, mountains=25), covered(seed, mountains=25, rough=25)
    third = covered(seed, mountains=25, rough=25, forest=25)
    assert np.array_equal(first.mask("mountains"), third.mask("mountains"))
    assert np.array_equal(second.mask("rough"), third.mask("rough"))
    assert counts(third) == [500, 500, 500, 0]


def test_rivers_overwrite_any_terrain():
    dry, wet = (covered(mountains=20, rough=20, forest=20, rivers=each) for each in (0, 10))
    river = wet.mask("river")
    assert river.sum() == 200
    assert all((dry.mask(name) & river).any() for name in ("clear", "mountains", "rough", "forest"))
    assert np.array_equal(dry.tiles[~river], wet.tiles[~river])


def test_a_total_above_75_percent_is_lowered_in_proportion():
    assert counts(covered(mountains=80, rough=40, forest=30)) == [800, 400, 300, 0]
    assert counts(covered(mountains=100, rough=100, forest=100, rivers=100))[3] == 375


def test_terrain_is_laid_over_the_whole_world_and_not_mass_by_mass():
    world = covered(land=masses("medium", 12, 150), forest=30)
    shares = [world.mask("forest")[piece].mean() for piece in pieces(world.land)]
    assert min(shares) < 0.2 < 0.4 < max(shares)


@pytest.mark.parametrize("name", ["mountains", "rough", "forest"])
def test_terrain_comes_in_patches(name):
    patches = covered(**{name: 15}).mask(name)
    assert patches.sum() / len(pieces(patches)) > 5  # Tiles strewn at random would give 1.4.


@pytest.mark.parametrize("percent", [1, 4, 40])
@pytest.mark.parametrize("seed", range(5))
def test_every_river_runs_unbroken_to_water(seed, percent):
    world = covered(seed, rivers=percent)
    assert all((river & shore(world.land)).any() for river in pieces(world.mask("river")))


def test_rivers_are_long_thin_and_winding():
    river = covered(land=masses("large", 1, 30_000), size=(300, 300), rivers=3).mask("river")
    assert river.sum() / len(pieces(river)) > 25
    assert ndimage.binary_erosion(river, np.ones((2, 2))).sum() < 0.03 * river.sum()
    straight = sum(ndimage.binary_opening(river, np.ones(run)).sum() for run in ((1, 10), (10, 1)))
    assert straight < 0.15 * river.sum()


def test_with_no_sea_rivers_run_off_the_map():
    river = covered(land=masses("large", 1, "100%"), size=(40, 40), rivers=5).mask("river")
    assert river.sum() == 80
    assert all(piece.sum() > piece[1:-1, 1:-1].sum() for piece in pieces(river))
