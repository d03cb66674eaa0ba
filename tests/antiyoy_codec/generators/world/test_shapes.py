from itertools import combinations

import numpy as np
import pytest
from scipy import ndimage

from antiyoy_codec.generators.world.shapes import SHAPES, draw_shape
from tests.antiyoy_codec.generators.world.helpers import (
    build,
    cropped,
    masses,
    only,
    overlap_share,
    pieces,
    turns,
)


def pure(pool, count, tiles, size):
    world = build(masses("large", count, tiles) | only("shapes", pool=pool, percent_of_mass=100), size)
    return world, [cropped(piece) for piece in pieces(world.land)]


def test_the_24_shapes_differ_however_they_are_turned():
    assert len(SHAPES) == 24
    drawn = {name: draw_shape(name, 500, 0.5, 0) for name in SHAPES}
    for first, second in combinations(SHAPES, 2):
        assert max(overlap_share(drawn[first], each) for each in turns(drawn[second])) < 0.82, (first, second)


@pytest.mark.parametrize("name", SHAPES)
def test_each_shape_can_be_selected(name):
    world, [land] = pure([name], 1, 900, (90, 90))
    assert (world.masses[0].shape, land.sum()) == (name, 900)
    models = (each for proportion in (0.1, 0.5, 0.9) for each in turns(draw_shape(name, 900, proportion, 0)))
    assert max(overlap_share(land, each) for each in models) > 0.8


def test_only_shapes_in_the_pool_are_used():
    world, lands = pure("ring, rectangle", 14, 150, (100, 100))
    holed = [bool((ndimage.binary_fill_holes(land) & ~land).any()) for land in lands]
    assert {mass.shape for mass in world.masses} == {"ring", "rectangle"}
    assert sum(holed) == sum(mass.shape == "ring" for mass in world.masses)


def test_a_circle_is_round_and_the_same_in_every_orientation():
    circle = draw_shape("circle", 1257, 0.5, 0)
    assert overlap_share(circle, np.hypot(*np.mgrid[-20:21, -20:21]) <= 20) > 0.95
    assert all(np.array_equal(circle, draw_shape("circle", 1257, 0.5, each)) for each in range(8))


def test_rectangles_are_square_cornered_and_of_random_proportions_within_limits():
    _, lands = pure("rectangle", 15, 400, (150, 150))
    ratios = [max(land.shape) / min(land.shape) for land in lands]
    assert min(land.mean() for land in lands) > 0.88
    assert 1.1 < min(ratios) < 1.6 < 1.9 < max(ratios) < 2.8


@pytest.mark.parametrize("name", sorted(set(SHAPES) - {"circle"}))
def test_proportions_vary(name):
    assert overlap_share(draw_shape(name, 900, 0, 0), draw_shape(name, 900, 1, 0)) < 0.95


def test_a_map_of_teardrops_shows_all_eight_orientations():
    models = turns(draw_shape("teardrop", 300, 0.5, 0))
    assert max(overlap_share(*pair) for pair in combinations(models, 2)) < 0.8
    _, lands = pure("teardrop", 50, 300, (260, 260))
    assert {np.argmax([overlap_share(land, model) for model in models]) for land in lands} == set(range(8))
