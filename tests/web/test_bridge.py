"""The bridge in this Python, where many inputs are cheap to try."""

import base64
import json

import pytest

import antiyoy_codec as ac
from tests.paths import CORPUS, needs_corpus
from tests.web.user import DAMAGED, ISLES, MATCH, THREE_FARMS
from web import bridge

DOCUMENT = json.dumps(ac.to_json(ac.loads(THREE_FARMS)))


def call(*request):
    return json.loads(bridge.call(json.dumps(request)))


def test_bad_input_is_answered_with_its_cause():
    assert call("edit", THREE_FARMS, "set_money", [0, 0], 5)["error"].startswith("(0, 0) is in no province")


def test_an_unforeseen_error_is_answered_too():
    assert call("edit", THREE_FARMS, "no_such_edit")["error"].startswith("This is a fault of the page")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32"])
def test_a_file_is_decoded_and_not_repaired(encoding):
    assert call("decode", base64.b64encode(DAMAGED.encode(encoding)).decode()) == {"result": DAMAGED}


def test_an_edit_that_changes_nothing_leaves_the_text_alone():
    assert call("edit", DOCUMENT, "paint", [[28, 5]], "green") == {"result": DOCUMENT}


@pytest.mark.parametrize("text", [DOCUMENT, f"\ufeff {DOCUMENT}\n", f"```json\n{DOCUMENT}\n```"])
def test_level_json_is_read_as_it_is_pasted(text):
    assert call("export", text, "classic")["result"]["code"] == THREE_FARMS


def test_json_after_a_code_does_not_take_the_place_of_the_code_that_is_checked():
    assert call("export", f"{ISLES}\n{DOCUMENT}", "classic")["result"]["code"] == ISLES


@pytest.mark.parametrize("text", ['{"format": "hd", ' + DOCUMENT[1:], f"[{DOCUMENT}]", f"{DOCUMENT} 1"])
def test_json_that_the_library_refuses_gives_no_level(text):
    view = call("view", text)["result"]
    assert (view["level"], [each["code"] for each in view["problems"]["listed"]]) == (None, ["bad-document"])


def test_a_legacy_code_of_one_hex_is_copied_with_the_mark_that_the_game_needs():
    code = "1 1 1 3/28 5 0 3 0 0 10#"
    exported = call("export", f"Try this:\n{code}\n", "legacy")["result"]
    assert (exported["code"], exported["errors"]) == (code, 0)


def test_a_code_that_cannot_be_read_is_shown_as_a_guess():
    text = THREE_FARMS.replace("30 6 7 0", "30 x 7 0")
    view = call("view", text)["result"]
    assert (view["isGuess"], view["level"]["summary"]) == (
        True,
        ac.summary(ac.loads(ac.fix(text, True).text)),
    )


def test_only_the_first_problems_are_listed_and_all_are_counted():
    notes = [ac.Diagnostic("odd", ac.Severity.NOTE, "odd", fix="drop it (antiyoy fix --unsafe)")] * 201
    problems = bridge.listed(notes)
    assert [each["fix"] for each in problems["listed"]] == ["drop it"] * 200
    assert problems["counts"] == {"error": 0, "warning": 0, "note": 201}


@pytest.mark.parametrize(
    ("format", "settings", "stances"),
    [
        ("classic", ["name", "fog", "diplomacy", "humans"], ["neutral", "friend", "enemy"]),
        ("legacy", [], []),
        ("hd", ["name", "fog", "diplomacy", "humans"], ["neutral", "friend", "enemy", "alliance"]),
    ],
)
def test_what_each_format_can_hold(format, settings, stances):
    choices = bridge.choices_in(format)["choices"]
    assert (choices["settings"], choices["stances"]) == (settings, stances)


def test_a_match_can_be_stepped_through_in_any_order():
    positions = list(ac.replay(ac.loads(MATCH)))
    for index in 40, 0, len(positions) - 1, 41:
        assert call("play_on", MATCH, index) == {"result": ac.dumps(positions[index].restart())}


def test_only_an_edit_of_a_matchs_board_drops_a_replay():
    def drops(text, *edit):
        return call("drops_replay", text, call("edit", text, *edit)["result"])["result"]

    assert drops(MATCH, "mirror") is True
    assert drops(MATCH, "set_rules", "duel") is True
    assert drops(MATCH, "set_rules", "def") is False
    assert drops(MATCH, "set_name", "Final") is False
    assert drops(ac.dumps(ac.new_level("hd")), "mirror") is False
    assert drops(THREE_FARMS, "mirror") is False


@needs_corpus
@pytest.mark.parametrize("name", ["handmade.jsonl", "handmade-more.jsonl", "pasted.jsonl"])
def test_every_damaged_code_of_the_corpus_gets_a_view_with_the_problems_of_check(name):
    for line in (CORPUS / "antiyoy" / name).read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        text = case.get("code", case.get("text"))
        shown = [each["code"] for each in call("view", text)["result"]["problems"]["listed"]]
        assert {each.code for each in ac.check(text)} <= set(shown), text
