import pytest

from tests.vcmi_conditions.checks.map_cases import WIN, assert_one_finding, assert_repair, loss
from tests.vcmi_conditions.helpers import HERO, HUMAN, check, codes, days, event, header
from tests.vcmi_conditions.map_files import placed, vmap

AI = ["isHuman", {"value": 0}]
GRAIL = ["haveArtifact", {"type": "artifact.grail"}]
CURRENT = ["controlCurrent", HERO[1]]
HEROES = [placed("a", "hero", 2, 2, "red"), placed("b", "hero", 9, 9, "blue")]
LOST_HERO = event(["noneOf", HERO], "defeat")

HUMAN_LOSES = event(["allOf", HUMAN, ["noneOf", HERO]], "defeat")
CASES = [
    (vmap(header(lost=LOST_HERO, win=WIN), HEROES), "warning", "defeat-of-others", "removes blue"),
    (loss(["allOf", HUMAN, ["noneOf", days(1)]]), "warning", "defeat-on-day-one", "every human player"),
    (loss(["allOf", AI, ["noneOf", ["standardWin"]]]), "warning", "defeat-on-day-one", "every AI player"),
    (loss(HERO), "warning", "defeat-on-day-one", "every player"),
    (loss(["noneOf", ["destroy", HERO[1]]]), "warning", "defeat-on-day-one", "every player"),
    (loss(["noneOf", ["daysWithoutTown", {"value": 0}]]), "warning", "defeat-on-day-one", "every player"),
    (header(win=event(["constValue", {"value": 1}])), "warning", "victory-on-day-one", "day one"),
    (vmap(header(win=event(HERO)), HEROES), "warning", "victory-on-day-one", "for red;"),
    (
        vmap(header(win=event(["control", {"type": "mine"}])), HEROES),
        "warning",
        "victory-on-day-one",
        "every player",
    ),
    (header(), "warning", "no-way-to-win", "no event"),
    (header(win=event(["allOf", AI, days(9)])), "warning", "no-way-to-win", "human"),
    (header(a=event(days(30), "defeat"), b=event(days(30)), win=WIN), "warning", "shadowed-event", '"a"'),
    (header(a=HUMAN_LOSES, b=HUMAN_LOSES, win=WIN), "warning", "duplicate-event", '"a"'),
    (header(quest=event(["allOf", HUMAN, GRAIL]), win=WIN), "note", "skippable-artifact", "grail"),
    (header(win=event(CURRENT)), "warning", "unreleased-objective", '"control", which means the same here'),
]


@pytest.mark.parametrize(("content", "severity", "code", "words"), CASES, ids=[case[2] for case in CASES])
def test_each_mistake_is_found(content, severity, code, words):
    assert_one_finding(content, severity, code, words)


@pytest.mark.parametrize(
    "content",
    [
        loss(["allOf", HUMAN, ["noneOf", HERO]]),
        loss(["daysWithoutTown", {"value": 0}]),
        loss(days(1)),
        header(specialVictory=event(GRAIL), standardVictory=WIN),
        loss(["haveCreatures", {"type": "imp", "value": 1}]),
        header(a=event(days(31), "defeat"), b=event(days(30))),
        header(quest=event(["allOf", GRAIL, ["standardWin"]])),
        vmap(header(lost=HUMAN_LOSES, win=WIN), HEROES),
        vmap(
            header(win=event(["allOf", HUMAN, HERO]))
            | {"players": {"red": {"canPlay": "AIOnly"}, "blue": {"canPlay": "PlayerOrAI"}}},
            HEROES,
        ),
    ],
    ids=lambda _: "",
)
def test_what_is_right_is_left_alone(content):
    assert check(content) == []


def test_a_misspelt_victory_leaves_no_way_to_win():
    assert codes(header(win=event(["standartWin"]))) == ["no-way-to-win", "unknown-objective"]


def test_a_hero_who_is_not_found_is_an_instant_loss():
    objects = [placed("a", "hero", 1, 2, "red"), HEROES[1]]
    assert codes(vmap(header(lost=LOST_HERO, win=WIN), objects)) == [
        "defeat-on-day-one",
        "position-finds-nothing",
    ]


def test_control_current_is_repaired_safely_only_where_control_means_the_same():
    assert_repair(header(win=event(CURRENT)), header(win=event(HERO)), safe=True)
    assert_repair(loss(["noneOf", CURRENT]), loss(["noneOf", HERO]), safe=False)
    assert_repair(loss(["controlCurrent", {"type": 53}]), loss(["control", {"type": 53}]), safe=True)


def test_a_victory_may_be_in_an_unreadable_event_or_in_another_copy_of_the_overrides():
    assert codes(header(win=event([]))) == ["malformed-node"]
    patch = {"data/a:1": {"triggeredEvents": {"late": event(days(9), "defeat")}}}
    assert codes(patch, name="m/Content/config/mapOverrides.json") == []
