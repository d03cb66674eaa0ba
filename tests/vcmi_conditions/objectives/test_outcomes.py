import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import HERO, HUMAN, objective
from tests.vcmi_conditions.objectives.judging import HOMES, at, holds, outcomes
from vcmi_conditions import Player, standard
from vcmi_conditions.objectives.outcomes import mismatches


def test_events_are_tried_in_bytewise_order():
    always = objective(HUMAN)
    events = [vc.Event("apple", always), vc.Event("Zebra", always, "defeat"), vc.Event("Ant", always, "draw")]
    assert [(each.result, each.event and each.event.name) for each in outcomes(events)] == [
        ("defeat", "Zebra"),
        (None, None),
        (None, None),
    ]


def test_the_last_team_wins_through_its_first_survivor():
    state = vc.GameState(
        players=dict.fromkeys(["red", "blue", "tan"], Player()), objects=HOMES[::2], teams=[["tan", "red"]]
    )
    red, blue, tan = vc.judge(standard.header(), state)
    assert (red.result, red.event.name, red.reasons) == (
        "victory",
        "standardVictory",
        ("all enemies are defeated",),
    )
    assert (blue.result, blue.event, blue.reasons) == (
        "defeat",
        None,
        ("the player has no heroes and no towns",),
    )
    assert (tan.result, tan.event) == ("victory", None)
    assert [each.result for each in vc.judge(vc.MapHeader(), state)] == [None, "defeat", None]


def test_a_h3m_tries_the_victory_first_and_json_the_defeat():
    header = standard.header(standard.survive(9), standard.time_expires(9))
    state = vc.GameState(day=10, players={"red": Player(human=True), "blue": Player()}, objects=HOMES)
    assert vc.judge(header, state)[0].result == "victory"
    assert (
        vc.judge(vc.Document('{"mapLevels": {}}').with_header(header).header(), state)[0].result == "defeat"
    )


def test_a_leaf_that_crashes_is_never_skipped():
    with pytest.raises(vc.ConditionError, match=r"transport finds no town at \[1, 2, 0\]"):
        holds(["anyOf", HUMAN, at("transport", 2)])


@pytest.mark.parametrize(
    ("condition", "hero", "said"),
    [
        (["haveCreatures", {"type": 163, "value": 5}], {"army": {"nix": 9}}, "creature 163 by number"),
        (["haveArtifact", {"type": "horn"}], {"artifacts": [161]}, "artifact horn by name"),
        (
            ["haveCreatures", {"type": 0, "value": 5}],
            {"army": {"Pikeman": 9}},
            '"Pikeman", which is not the map\'s "pikeman"',
        ),
        (HERO, {"position": [2, 2, 0]}, "no hero at [1, 2, 0]"),
        (HERO, {"type": "heroPlaceholder", "position": [2, 2, 0]}, "is about a placeholder"),
        (["haveCreatures", {"type": 0, "value": 5}], {"army": {"pikeman": 9, "nix": 1}}, None),
        (["haveCreatures", {"type": "archangel", "value": 5}], {"army": {"angel": 9}}, None),
        (["haveArtifact", {"type": "spellBook"}], {"artifacts": [0]}, None),
        (["standardWin"], {}, None),
        (HERO, {"position": [1, 2, 0]}, None),
    ],
)
def test_where_an_objective_misses_the_state(condition, hero, said):
    state = vc.GameState.from_json({"players": {"red": {}}, "objects": [{"type": "hero", **hero}]})
    sentences = list(mismatches(vc.MapHeader([vc.Event("e", objective(condition))]), state))
    assert [said in each for each in sentences] == [True] * bool(said)
