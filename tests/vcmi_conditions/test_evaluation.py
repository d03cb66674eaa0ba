"""The library as it is used by a program that wants only the trees."""

import json

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import VCMI

A, B = vc.Leaf("a"), vc.Leaf("b")
RICH = vc.Objective("haveResources", type="gold", value=5)
STATE = vc.GameState(players={"red": vc.Player(), "blue": vc.Player(human=True, resources={"gold": 5})})


@pytest.mark.parametrize(
    ("holds", "expected"),
    [({"a", "b"}, True), ([A], False), ({"a": True, "b": False}, False), ({A: 1, "b": 1}, True), ({}, False)],
)
def test_a_set_or_a_mapping_gives_the_leaves_values(holds, expected):
    assert vc.evaluate(A & B, holds) is vc.predicate(A & B)(holds) is expected
    assert (vc.smallest_changes(A & B, holds) == [{}]) is expected


def test_a_game_state_is_asked_about_the_first_human_or_the_player_named():
    assert (vc.evaluate(RICH, STATE), vc.evaluate(RICH, STATE, player="red")) == (True, False)
    assert vc.smallest_changes(RICH, STATE, player="red") == [{RICH: True}]
    with pytest.raises(vc.ConditionError, match="red and blue"):
        vc.evaluate(RICH, STATE, player="tan")
    with pytest.raises(TypeError, match="objectives"):
        vc.evaluate(vc.Building("fort"), STATE)


@pytest.mark.parametrize("mistake", [lambda: A and B, lambda: (A | B) or B, lambda: not A])
def test_pythons_own_operators_are_refused(mistake):
    with pytest.raises(TypeError, match="&") as caught:
        mistake()
    assert not isinstance(caught.value, ValueError)


def test_an_objective_takes_its_fields_as_keywords():
    assert vc.to_json(RICH) == ["haveResources", {"type": "gold", "value": 5}]
    assert vc.Objective("control", {"type": "town"}, position=(1, 2, 0)).position == (1, 2, 0)


@pytest.mark.parametrize(
    "tree",
    [
        RICH & ~vc.Objective("standardWin"),
        vc.Building("core:fort") | A,
        vc.Leaf("door", {"position": "left"}),
    ],
    ids=["objectives", "buildings", "generic"],
)
def test_the_kind_is_guessed_so_that_a_tree_reads_back(tree):
    assert vc.loads(vc.dumps(tree)) == vc.from_json(vc.to_json(tree)) == tree


def test_the_guess_can_be_turned_off():
    assert type(vc.loads('["standardWin"]', "generic")) is vc.Leaf


def test_an_event_and_a_header_are_written_as_json():
    event = vc.Event("rich", RICH, message="Done.")
    expected = {"condition": vc.to_json(RICH), "effect": {"type": "victory"}, "message": "Done."}
    assert vc.to_json(event) == json.loads(vc.dumps(event)) == expected
    for header in (vc.load_document(VCMI / "salt-road.vmap").header(), vc.MapHeader(levels=[(9, 9)] * 3)):
        assert vc.Document(vc.dumps(header)).header() == header
