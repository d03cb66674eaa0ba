import json

import pytest

import vcmi_conditions as vc
from tests.vcmi_conditions.helpers import VCMI


def test_eval(command):
    rows = json.loads(command("eval", VCMI / "salt-road.vmap", VCMI / "state.json", "--json").out)
    assert [(row["player"], row["result"], row["event"]) for row in rows] == [
        ("red", "defeat", "caravanLost"),
        ("blue", None, None),
        ("tan", None, None),
    ]
    status, _, err = command("eval", VCMI / "mapOverrides.json", "-", "--scenario", "data/salt:1", stdin="{}")
    assert (status, "<stdin>" in err, "players" in err) == (1, True, True)
    assert json.loads(command("eval", "--schema").out)["required"] == ["players"]


MAP = VCMI / "salt-road.vmap"


def test_without_a_state_the_opening_state_is_judged(command):
    assert command("eval", MAP) == (
        0,
        "".join(f"{each} plays on: no event fires\n" for each in ("red", "blue", "tan")),
        "",
    )
    printed = json.loads(command("eval", MAP, "--print-state").out)
    assert vc.GameState.from_json(printed) == vc.load_document(MAP).opening_state()


def test_a_state_may_hold_only_the_changes_since_the_opening(command):
    changes = {
        "day": 4,
        "players": {"red": {"resources": {"ore": 3}}},
        "objects": [{"type": 34, "position": [4.0, 7, 0], "removedBy": "blue"}, {"type": "mine"}],
    }
    state = json.loads(
        command("eval", MAP, "-", "--from-opening", "--print-state", stdin=json.dumps(changes)).out
    )
    assert (state["day"], state["players"]["red"], len(state["players"])) == (
        4,
        {"human": True, "resources": {"ore": 3}},
        3,
    )
    assert state["objects"][1] == {
        "type": 34,
        "position": [4, 7, 0],
        "owner": "red",
        "removedBy": "blue",
        "army": {"pikeman": 12},
    }
    assert state["objects"][4:] == [{"type": "mine"}]


@pytest.mark.parametrize(
    "changes", [[], {"players": []}, {"players": {"red": 1}}, {"objects": [1]}, {"objects": {}}]
)
def test_bad_changes_are_refused(command, changes):
    status, _, err = command("eval", MAP, "-", "--from-opening", stdin=json.dumps(changes))
    assert (status, "error[bad-state]: expected" in err) == (1, True)


def test_a_binary_map_needs_a_state_and_a_campaign_a_scenario(command):
    status, _, err = command("eval", VCMI / "angel-isles.h3m")
    assert (status, "eval needs a game state" in err) == (2, True)
    arguments = "eval", VCMI / "salt-wars.h3c", VCMI / "state.json"
    assert "name one of the 2 scenarios: 0 or 2" in command(*arguments).err
    assert 'there is no scenario "1"; name one of these: 0 or 2' in command(*arguments, "--scenario", "1").err
    assert command(*arguments, "--scenario", "2").out.startswith("red loses by specialDefeat")


def test_a_mismatch_goes_to_standard_error(command):
    assert "The state has no hero at [4, 7, 0]" in command("eval", MAP, "-", stdin='{"players": {}}').err


def test_a_change_to_an_object_that_is_not_there_is_mentioned(command):
    changes = {"objects": [{"type": "hero", "position": [5, 7, 0], "removed": True}]}
    err = command("eval", MAP, "-", "--from-opening", stdin=json.dumps(changes)).err
    assert err == "The opening state has no hero at [5, 7, 0], so one is added.\n"


@pytest.mark.parametrize("form", ["{}", '"condition" {}'])
def test_a_tree_without_an_event_is_true_or_false_for_each_player(command, form):
    tree = (
        '["allOf", ["haveResources", {"type": "resource.gold", "value": 50000}] ["daysPassed", {value: 9}]]'
    )
    out = command("eval", "-", VCMI / "state.json", "--json", stdin=form.format(tree)).out
    assert {each["player"]: each["holds"] for each in json.loads(out)} == {
        "red": True,
        "blue": False,
        "tan": False,
    }
    assert command("eval", "-", stdin=tree).status == 2
