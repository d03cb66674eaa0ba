import pickle
from contextlib import suppress
from hashlib import sha256

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

from antiyoy_codec.generators import GenerationError, SettingError, from_json, to_json
from antiyoy_codec.generators.world import generate_world


def test_the_seed_decides_the_world():
    world = generate_world(60, 40, {"players.count": 2})
    assert (
        generate_world(60, 40, world.settings, seed=world.seed) == world == pickle.loads(pickle.dumps(world))
    )
    assert not np.array_equal(generate_world(60, 40, seed=world.seed + 1).land, world.land)


@pytest.mark.parametrize(
    ("seed", "size", "changes", "digest"),
    [
        (0, (200, 120), {}, "333ee3873237ac7b"),
        (1, (200, 120), {"players.count": 4}, "22a4e7940ae82caa"),
        (24, (200, 120), {"players.count": 4}, "778d66b9a0f726a4"),
        (
            2,
            (90, 70),
            {"shapes.enabled": True, "cities.placement": "even", "players.count": 2},
            "002f6ea978279f8d",
        ),
    ],
)
def test_a_seed_gives_the_same_world_with_any_numpy_and_scipy(seed, size, changes, digest):
    """The digests are the same with scipy 1.12, 1.17 and 1.18, on numpy 1.26, 2.4 and 2.5."""
    assert sha256(str(generate_world(*size, changes, seed=seed)).encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("size", [(1, 1), (1, 200), (500, 8), (26, 36), (64, 64), (200, 120)])
def test_the_defaults_build_within_the_land_range_shown(size):
    for seed in range(3):
        world = generate_world(*size, seed=seed)
        land = world.settings.land_percent(*size)
        assert (world.width, world.height) == size
        assert land.low <= 100 * world.land.sum() / world.land.size <= land.high


def test_progress_follows_the_stages_in_order():
    calls = []
    generate_world(100, 80, seed=1, progress=lambda *call: calls.append(call))
    masses = [f"{step} {size}" for size in ("large", "medium", "small") for step in ("making", "placing")]
    stages = [*masses, "tiny islands", "mountains", "rough", "forest", "rivers", "cities"]
    assert [stage for stage, done, _ in calls if done == 0] == stages
    assert [stage for stage, done, total in calls if done == total] == stages


def test_the_callback_can_cancel():
    def cancel(stage, done, total):
        if stage == "forest":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        generate_world(50, 50, seed=1, progress=cancel)


@pytest.mark.parametrize("size", [(0, 5), (5, 8193), (10**30, 1)])
def test_a_wrong_size_is_refused(size):
    with pytest.raises(SettingError, match="from 1 to 8192"):
        generate_world(*size)


PERCENT = st.sampled_from([0, 1, 30, 100, "0-100"])
ANY_SETTINGS = st.fixed_dictionaries(
    {},
    optional={
        **{f"{size}.count": st.integers(0, 3) for size in ("large", "medium", "small")},
        **{f"{size}.size": st.sampled_from([1, 5, "1-9%"]) for size in ("large", "medium", "small")},
        **{f"small.border{side}": st.sampled_from([0, 2, 1000]) for side in ("", "_north", "_east")},
        **{
            f"placement.{key}": st.booleans() for key in ("space_large_evenly", "border_at_edges", "off_edge")
        },
        **{f"terrain.{key}": PERCENT for key in ("mountains", "rough", "forest", "rivers")},
        **{f"cities.{key}": PERCENT for key in ("coastal", "specialty", "number")},
        "tiny.tiles": st.sampled_from([0, 1, "20%"]),
        "shapes.enabled": st.booleans(),
        "cities.count_by": st.sampled_from(["number", "land", "map"]),
        "cities.land_per_city": st.integers(1, 20),
        "cities.placement": st.sampled_from(["random", "even", "proportional"]),
        "cities.down_to": st.sampled_from(["large", "medium", "small", "tiny"]),
        "cities.even_by": st.sampled_from(["land", "percent", "number"]),
        "players.count": st.integers(0, 16),
    },
)


@settings(max_examples=60)
@given(st.integers(1, 40), st.integers(1, 40), ANY_SETTINGS, st.integers(0, 99))
def test_any_settings_give_a_sound_world_or_our_own_error(width, height, changes, seed):
    world = None
    with suppress(GenerationError):
        world = generate_world(width, height, changes, seed=seed)
    if world is not None:
        places = sorted([city.y, city.x] for city in world.cities)
        assert places == np.argwhere(world.mask("city", "starting city")).tolist()
        assert world.mask("starting city").sum() == changes.get("players.count", 0)
        assert all(world.land[mass.y, mass.x] for mass in world.masses)
        assert from_json(to_json(world)) == world
