from xml.etree import ElementTree

import pytest

import antiyoy_codec as ac
from tests.paths import FIXTURES

FARMS = ac.load(FIXTURES / "levels" / "three-farms.txt")
LEVEL = FARMS.set_goal("destroy_target_kingdom", "red").set_relation("red", "green", "enemy").set_locked(True)
LINES = ["<Three> & Farms", "Goal: destroy red", "Enemies: green and red", "Relations are locked"]


def test_text_and_pictures_show_the_title_the_goal_and_the_relations(antiyoy):
    level = LEVEL.set_name(LINES[0])
    assert antiyoy("render", "-", "--heading", stdin=ac.dumps(level)).out.splitlines()[:4] == LINES
    assert set(LINES) <= {each.text for each in ElementTree.fromstring(ac.render(level, "svg", heading=True))}
    assert "Goal" not in ac.render(level, "svg")


def test_a_gif_has_no_heading():
    with pytest.raises(ac.LevelCodeError, match="for a still picture"):
        ac.render(ac.load(FIXTURES / "levels" / "hd-match.txt"), "gif", heading=True)
