import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import HUMAN, days, objective
from tests.vcmi_conditions.objectives.judging import HERE, at
from vcmi_conditions import standard


@pytest.mark.parametrize(
    ("goal", "icon", "summary", "tree"),
    [
        (standard.acquire_artifact("grail"), 0, "vcdesc.1", ["haveArtifact", {"type": "grail"}]),
        (standard.gather_creatures("imp", 9), 1, "vcdesc.2", ["haveCreatures", {"type": "imp", "value": 9}]),
        (standard.gather_resources("ore", 9), 2, "vcdesc.3", ["haveResources", {"type": "ore", "value": 9}]),
        (
            standard.upgrade_town(HERE, "cityHall"),
            3,
            "vcdesc.4",
            ["allOf", at("haveBuilding", 12), at("haveBuilding", 9)],
        ),
        (standard.build_grail(), 4, "vcdesc.5", ["haveBuilding", {"type": 26}]),
        (standard.defeat_hero(HERE), 5, "vcdesc.6", at("destroy", "hero")),
        (standard.capture_town(HERE), 6, "vcdesc.7", at("control", "town")),
        (standard.defeat_monster(HERE), 7, "vcdesc.8", at("destroy", "monster")),
        (
            standard.flag_dwellings(),
            8,
            "vcdesc.9",
            ["allOf", *[["control", {"type": n}] for n in (17, 20)]],
        ),
        (standard.flag_mines(), 9, "vcdesc.10", ["control", {"type": "mine"}]),
        (standard.transport_artifact("grail", HERE), 10, "vcdesc.11", at("transport", "grail")),
        (standard.defeat_all_enemies(), 11, "vcdesc.0", ["standardWin"]),
        (standard.defeat_all_monsters(), 12, "vcdesc.12", ["destroy", {"type": "monster"}]),
        (standard.survive(9), 13, "vcdesc.13", days(9)),
        (standard.lose_town(HERE), 0, "lcdesc.1", ["noneOf", at("control", "town")]),
        (standard.lose_hero(HERE), 1, "lcdesc.2", ["noneOf", at("control", "hero")]),
        (standard.time_expires(9), 2, "lcdesc.3", days(9)),
        (standard.lose_all_towns(), 3, "lcdesc.0", ["daysWithoutTown", {"value": 7}]),
    ],
)
def test_standard_goals(goal, icon, summary, tree):
    assert (goal.icon, goal.summary, goal.condition) == (icon, f"core.{summary}", objective(tree))
    header = standard.header(**{goal.effect: goal})
    assert vc.check(vc.Document('{"mapLevels": {}}').with_header(header)) == []


def names(*goals, **options):
    return [event.name for event in standard.header(*goals, **options).events]


def test_events_come_in_the_order_of_a_h3m():
    assert names() == names(allow_standard_victory=True) == ["standardVictory", "standardDefeat"]
    assert names(standard.survive(9)) == ["specialVictory", "standardDefeat"]
    assert names(standard.survive(9), standard.time_expires(5), allow_standard_victory=True) == [
        "standardVictory",
        "specialVictory",
        "specialDefeat",
        "standardDefeat",
    ]


@pytest.mark.parametrize(("players", "expected"), [(0, True), (1, False), (2, True)])
def test_a_lone_player_gets_no_standard_victory(players, expected):
    assert (
        "standardVictory" in names(standard.survive(9), allow_standard_victory=True, players=players)
    ) is expected
    assert ("standardVictory" in names(standard.defeat_hero(HERE), players=players)) is expected


def test_only_a_victory_can_apply_to_the_ai():
    win, loss, _ = standard.header(standard.survive(9), standard.time_expires(5), applies_to_ai=True).events
    assert [vc.to_json(event.condition) for event in (win, loss)] == [days(9), ["allOf", HUMAN, days(5)]]


def test_the_summary_names_both_victories():
    header = standard.header(standard.flag_mines(), allow_standard_victory=True)
    assert str(header.victory_text) == "{core.vcdesc.10} / {core.vcdesc.0}"
    assert vc.Document('{"triggeredEvents": {}}').with_header(header).header() == header


def test_builders_refuse_what_would_be_misread():
    with pytest.raises(TypeError, match="days: expected an int, not str"):
        standard.survive("30")
    with pytest.raises(vc.ConditionError, match="three numbers"):
        standard.capture_town((1, 2))
    with pytest.raises(ValueError, match='"villageHall" is not townHall, cityHall or capitol'):
        standard.upgrade_town(HERE, "villageHall")
    with pytest.raises(ValueError, match="a victory and then a loss"):
        standard.header(standard.time_expires(5))
