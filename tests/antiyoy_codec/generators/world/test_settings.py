import pickle
import re

import pytest

from antiyoy_codec.generators import SettingError
from antiyoy_codec.generators.world import Range, WorldSettings
from tests.antiyoy_codec.generators.world.helpers import EMPTY, masses

NUMERIC = [key for key, value in WorldSettings().items() if isinstance(value, Range | None)]


@pytest.mark.parametrize(
    "spelling", [(2, 4), [2, 4.0], "2-4", " 2 – 4 ", "2..4", "2 to 4", "[2, 4]", Range(2, 4)]
)
def test_spellings_of_a_range(spelling):
    assert WorldSettings({"large.count": spelling})["large.count"] == Range(2, 4)


@pytest.mark.parametrize("key", NUMERIC)
def test_every_number_may_be_a_range_or_a_single_value_and_has_limits(key):
    assert WorldSettings({key: "2-3"})[key] == Range(2, 3)
    assert WorldSettings({key: 3})[key] == Range(3, 3)
    for wrong in (-1, 10**9, 10**5000, float("nan"), True, "many", [1, 2, 3], "3-2", {}):
        with pytest.raises(SettingError, match=rf"^{re.escape(key)} must be .* from \d+ to \d+"):
            WorldSettings({key: wrong})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"stick.weight": 0}, "stick.weight must be a whole number from 1 to 100"),
        ({"stick.weight": "1-101"}, "not 101"),
        ({"large.count": 2.5}, "whole number"),
        ({"large.count": "5%"}, "not a percentage"),
        ({"large.count": None}, "not None"),
        ({"terrain.forest": "2,5"}, 'not "2,5"'),
        ({"large.size": "120%"}, 'from "0%" to "100%"'),
        ({"placement.off_edge": 2}, "must be true or false"),
        ({"cities.placement": "evn"}, 'did you mean "even"'),
        ({"shapes.pool": ["circle", "teardorp"]}, 'did you mean "teardrop"'),
        ({"shapes.pool": []}, "not an empty list"),
        ({"large.cuont": 1}, 'no setting "large.cuont"; did you mean "large.count"'),
        ({"forest": 1}, 'did you mean "terrain.forest"'),
        ({"citys": {"number": 1}}, 'did you mean "cities"'),
        ({"terrain": 5}, "[terrain] has mountains, rough, forest and rivers"),
        ({"\x1b[2J": 1}, r'"\x1b[2J"; the sections are large'),
        ({"wandering.enabled": False, "stick.enabled": "no"}, "no algorithm is left"),
        ({"large.count": "1-7", "placement.space_large_evenly": True}, "large.count must be from 0 to 6"),
        (
            {
                "cities": {"placement": "even", "even_by": "percent", "down_to": "medium"},
                "large.cities_percent": 80,
            },
            "must add up to at most 100, not 110",
        ),
    ],
)
def test_a_wrong_setting_is_explained(changes, message):
    with pytest.raises(SettingError, match=re.escape(message)):
        WorldSettings(changes)


def test_settings_are_values():
    settings = WorldSettings({"large": {"count": 4}})
    assert {settings, WorldSettings() | {"large.count": "4"}, pickle.loads(pickle.dumps(settings))} == {
        settings
    }
    assert settings != WorldSettings()
    assert WorldSettings({"large.size": "5%"}) != WorldSettings({"large.size": 5})
    assert repr(settings) == "WorldSettings({'large.count': 4})"


def test_the_land_percentage_is_of_the_whole_map():
    settings = EMPTY | masses("large", "1-2", "100-200") | masses("small", 5, "1-2%") | {"tiny.tiles": "0-50"}
    assert settings.land_percent(50, 20) == Range(15, 55)


def test_every_high_end_may_be_set_to_its_low_end():
    settings = WorldSettings({"large.count": "1-5", "large.size": "3-4%"}).without_ranges()
    assert (str(settings["large.count"]), str(settings["large.size"])) == ("1", "3%")
    assert all(value.low == value.high for value in settings.values() if isinstance(value, Range))
