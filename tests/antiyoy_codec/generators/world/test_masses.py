from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st
from scipy import ndimage

from antiyoy_codec.generators.world import WorldSettings, generate_world
from antiyoy_codec.generators.world.masses import build_mass
from antiyoy_codec.generators.world.shapes import SHAPES
from tests.antiyoy_codec.generators.world.helpers import ALGORITHMS, build, masses, only, pieces, shore

BLOBS = ("wandering", "stick")
DIAL = st.integers(1, 100)


def samples(algorithm, **parameters):
    changes = masses("large", 1, 1500) | only(algorithm, **parameters) | {"shapes.pool": "circle"}
    return [build(changes, (150, 150), seed).land for seed in range(8)]


def coastline(lands):
    return np.mean([shore(np.pad(land, 1)).sum() for land in lands])


def sprawl(lands):
    return np.mean([np.sqrt(np.argwhere(land).var(axis=0).sum()) for land in lands])


@given(
    st.sampled_from([("wandering", None), ("stick", None), *(("shapes", name) for name in SHAPES)])
    | st.sampled_from([("wandering", None), ("stick", None)]),
    st.tuples(st.integers(1, 50), st.integers(1, 50)),
    st.fixed_dictionaries({"percent_of_mass": DIAL, "even_pad": DIAL, "evenness": DIAL}),
    DIAL,
    st.integers(0, 1000),
)
def test_a_mass_is_one_piece_of_exactly_its_size(method, room, parameters, percent, seed):
    size = max(1, room[0] * room[1] * percent // 100)
    settings = WorldSettings({method[0]: parameters})
    land = build_mass(*method, size, room, settings, np.random.default_rng(seed))
    assert [piece.sum() for piece in pieces(land)] == [size]
    assert method[1] or (land.shape[0] <= room[0] and land.shape[1] <= room[1])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_only_enabled_algorithms_are_used(algorithm):
    world = build(masses("small", 20, 10) | only(algorithm))
    assert {mass.algorithm for mass in world.masses} == {algorithm}
    assert {mass.shape is not None for mass in world.masses} == {algorithm == "shapes"}


@pytest.mark.parametrize("weights", [(100, 1, 1), (10, 30, 60), (1, 1, 1)])
def test_algorithms_are_chosen_by_their_relative_weights(weights):
    changes = {name: {"enabled": True, "weight": w} for name, w in zip(ALGORITHMS, weights, strict=True)}
    used = Counter(mass.algorithm for mass in build(masses("small", 300, 1) | changes).masses)
    assert [used[name] / 300 for name in ALGORITHMS] == pytest.approx(
        np.divide(weights, sum(weights)), abs=0.08
    )


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_low_evenness_is_erratic(algorithm):
    wild, smooth = (samples(algorithm, evenness=each, even_pad=0, percent_of_mass=20) for each in (1, 100))
    assert coastline(wild) > 1.25 * coastline(smooth)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_even_pad_takes_its_share_from_the_erratic_one(algorithm):
    erratic, even = (samples(algorithm, even_pad=each, evenness=1, percent_of_mass=20) for each in (0, 100))
    assert coastline(erratic) > 1.15 * coastline(even)


@pytest.mark.parametrize("algorithm", BLOBS)
def test_low_tightness_is_loose(algorithm):
    assert sprawl(samples(algorithm, tightness=1)) > 1.2 * sprawl(samples(algorithm, tightness=100))


@pytest.mark.parametrize("algorithm", BLOBS)
def test_a_blob_with_more_in_its_base_has_more_of_its_outline(algorithm):
    base, padded = (samples(algorithm, percent_of_mass=each, evenness=100) for each in (100, 1))
    assert sprawl(base) > 1.2 * sprawl(padded)


def test_a_shape_with_more_in_its_base_holds_a_bigger_circle():
    for percent in (30, 60, 100):
        lands = samples("shapes", percent_of_mass=percent, evenness=1, even_pad=0)
        circle = np.mean(
            [np.pi * ndimage.distance_transform_edt(np.pad(land, 1)).max() ** 2 for land in lands]
        )
        assert percent - 8 <= circle / 15 <= percent + 28


def test_two_points_make_one_stick_and_more_make_branches():
    def elongation(points):
        lands = samples("stick", points=points, tightness=1, evenness=100)
        return np.median(
            [np.divide(*np.linalg.eigvalsh(np.cov(np.argwhere(land).T))[::-1]) for land in lands]
        )

    assert elongation(2) > 2 * elongation(30)


def test_coasts_are_long_and_have_no_straight_stretches():
    for seed in range(4):
        land = generate_world(300, 300, {"tiny.tiles": 0}, seed=seed).land
        for piece in (piece for piece in pieces(land) if piece.sum() > 1000):
            assert shore(piece).sum() > 1.25 * 2 * np.sqrt(np.pi * piece.sum())  # A disc has 0.9.
            box = ndimage.find_objects(piece.astype(int))[0]
            assert piece[box].mean() < 0.75
        for side in (np.rot90(land, turn) for turn in range(4)):
            assert not ndimage.binary_erosion(side[1:] & ~side[:-1], np.ones((1, 22))).any()
