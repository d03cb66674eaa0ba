import numpy as np
import pytest

from antiyoy_codec.generators.terrain import heights


@pytest.mark.parametrize("origin", [(0, 0), (-701, 333), (10**9 - 800, -(10**9))])
def test_any_window_is_a_part_of_one_plane(origin):
    whole = heights(700, 90, seed=3, origin=origin)
    for x, y, width, height in [(0, 0, 1, 1), (1, 2, 37, 5), (340, 41, 20, 49), (699, 0, 1, 90)]:
        part = heights(width, height, seed=3, origin=(origin[0] + x, origin[1] + y))
        assert np.array_equal(part, whole[y : y + height, x : x + width])


@pytest.mark.parametrize("roughness", [0, 0.5, 1])
def test_heights_are_in_standard_deviations(roughness):
    field = heights(800, 800, seed=1, roughness=roughness, feature_size=16)
    assert field.mean() == pytest.approx(0, abs=0.1)
    assert field.std() == pytest.approx(1, abs=0.08)


def steepness(**settings):
    return np.abs(np.diff(heights(300, 300, seed=2, **settings))).mean()


def test_rougher_ground_and_smaller_features_are_steeper():
    assert steepness(roughness=0) < steepness(roughness=0.5) < steepness(roughness=1)
    assert steepness(feature_size=256) < steepness(feature_size=64) < steepness(feature_size=16)


@pytest.mark.parametrize("roughness", [0, 0.5])
@pytest.mark.parametrize("axis", [0, 1])
def test_the_ground_does_not_crease_along_the_grid(axis, roughness):
    field = heights(1024, 1024, seed=4, roughness=roughness)
    bends = np.abs(np.diff(field, 2, axis=axis)).mean(axis=1 - axis)
    # Entry i is the bend on line i + 1. The textbook's ground bends 1.5 times as much on the coarse lines.
    on_grid, off_grid = bends[31::32].mean(), bends[::2].mean()
    assert on_grid < 1.1 * off_grid


def test_no_direction_is_favoured():
    field = heights(1024, 1024, seed=5, feature_size=32)
    steps = [(10, 0), (0, 10), (6, 8), (8, 6)]
    changes = [np.abs(field[y : y + 1000, x : x + 1000] - field[:1000, :1000]).mean() for x, y in steps]
    assert max(changes) < 1.08 * min(changes)


def test_near_seeds_give_unrelated_ground():
    one, other = (heights(400, 400, seed=seed, feature_size=8).ravel() for seed in (1, 2))
    assert abs(np.corrcoef(one, other)[0, 1]) < 0.06
