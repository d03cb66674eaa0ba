import pytest

from antiyoy_codec.generators import GenerationError
from antiyoy_codec.generators.world import WorldSettings, generate_world, recommend_settings
from tests.antiyoy_codec.generators.world.helpers import NO_TERRAIN, only

CHOSEN = [f"{size}.{key}" for size in ("large", "medium", "small") for key in ("count", "size")]


def check(size, changes, seed):
    settings = recommend_settings(*size, NO_TERRAIN | changes, seed=seed)
    land = settings.land_percent(*size)
    assert 10 <= land.low <= 25
    assert 40 <= land.high <= 60
    assert all(
        settings[key] == value
        for key, value in WorldSettings(NO_TERRAIN | changes).items()
        if key not in CHOSEN
    )
    for each in (settings, settings | {key: settings[key].high for key in CHOSEN}):
        assert (
            land.low - 1e-9
            <= 100 * generate_world(*size, each, seed=seed + 1).land.mean()
            <= land.high + 1e-9
        )


@pytest.mark.parametrize(
    "size", [(2, 2), (3, 2), (5, 7), (12, 12), (1, 50), (300, 6), (26, 36), (64, 48), (160, 240)]
)
def test_recommended_settings_are_in_the_bands_and_build_even_at_their_fullest(size):
    for seed in range(4):
        check(size, {}, seed)


@pytest.mark.parametrize(
    "changes",
    [
        {"large.border": 30, "medium.border": 20, "small.border": 12},
        {"placement.border_at_edges": True, "large.border": 6},
        {"placement.space_large_evenly": True},
        {"tiny.tiles": "5-10%"},
        only("shapes", pool="circle,rectangle,heart"),
    ],
)
def test_the_other_settings_are_kept_and_allowed_for(changes):
    for seed in range(2):
        check((80, 60), changes, seed)


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (3, 1)])
def test_a_map_too_small_for_the_bands_still_builds(size):
    assert generate_world(*size, recommend_settings(*size, seed=1), seed=1).land.sum() <= 1


def test_recommendations_are_random_but_follow_the_seed():
    assert len({recommend_settings(60, 60, seed=seed) for seed in (1, 2, 3, 1)}) == 3


def test_a_huge_map_is_tried_on_a_small_copy():
    assert 40 <= recommend_settings(8192, 8192, seed=1).land_percent(8192, 8192).high <= 60


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"tiny.tiles": "30%"}, "lower tiny.tiles"),
        ({"placement.border_at_edges": True, "large.border": 15}, "lower the borders"),
    ],
)
def test_settings_that_leave_no_room_are_refused(changes, message):
    with pytest.raises(GenerationError, match=message):
        recommend_settings(40, 40, changes, seed=1)
