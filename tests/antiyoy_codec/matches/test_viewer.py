import json

import pytest

import antiyoy_codec as ac
from tests.levels import HD, edited
from tests.matches import MATCH, condition, letter, recorded
from tests.paths import needs_corpus


def findings(code):
    found = [each for each in ac.check(code) if each.code.startswith(("history", "letter-"))]
    return [(each.code, each.message) for each in found]


def test_a_finished_match_gets_notes_at_most():
    assert {each.severity for each in ac.check(MATCH)} == {"note"}
    assert findings(MATCH) == []
    lost = ac.loads(edited(MATCH, "ai_balancer>red", "human>red"))
    about_the_start = {"decided-at-once", "human-without-province"}
    assert about_the_start & {each.code for each in ac.check(lost)} == set()
    assert about_the_start <= {each.code for each in ac.check(lost.restart())}


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ("bp 3 -2 peasant 0 0", "the game writes no such event"),
        ("pb 3 -2 peasant 0", "the game writes no such event"),
        ("pb 3 -2 peasant 0 9999999999", "the game writes no such event"),
        ("sm 0 2147483648", "the game writes no such event"),
        ("pb 3 -2 pesant 0 0", "the game writes no such event"),
        ("te - aqau", "the game writes no such event"),
        ("sl aqau>red>0>", 'the game has no "aqau"; did you mean "aqua"?'),
        ("pb 3 -2 peasant 0 0|author:me", 'the game cannot read another tool\'s "|author:me"'),
    ],
)
def test_an_unreadable_event_cuts_the_history_short(event, cause):
    code = edited(MATCH, "pb 3 -2 peasant 0 0", event, "um 3 -2 0 -2", "um 9 9 0 -2")
    message = f'the viewer drops event 2 ("{event}") and the 86 events after it: {cause}'
    assert findings(code) == [("history-cut-short", message)]


def test_a_finding_points_at_its_event():
    code = edited(MATCH, "um 3 -2", "um 9 -2")
    for source in code, json.dumps(ac.to_json(ac.loads(code))):
        found = ac.check(source)[0]
        assert found.path == "history.event_list[11]"
        assert source[found.column - 1 :].startswith(("um 9 -2", '{"type": "move", "source": [9, -2]'))


def test_the_last_event_is_dropped_alone():
    ((_, message),) = findings(edited(MATCH, "um -3 1 -3 0 t", "um -3 1"))
    assert message == 'the viewer drops event 88 ("um -3 1"): the game writes no such event'


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0 0 gray pine", "4 4 gray pine", "(4, 4) on: it is sea in the saved position"),
        ("0 0 gray pine", "0 0 gray mountain", '(0, 0) on: the game has no "mountain"'),
    ],
)
def test_the_opening_position_can_be_cut_short(old, new, cause):
    message = f"the viewer drops the opening position from the hex {cause}"
    assert findings(edited(MATCH, old, new)) == [("history-cut-short", message)]


def test_a_hex_in_the_sea_stalls_the_viewer_even_after_a_drift():
    code = edited(MATCH, "pb 3 -2 peasant 0 0", "te -", "um -3 1 -3 0", "um -3 1 -4 0")
    message = 'the viewer stops for good at event 88 ("um -3 1 -4 0 t"): (-4, 0) is sea'
    assert findings(code) == [("history-stalls", message)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<12<", "<13<", 'the events leave the aqua province "Mistvale" with 12 coins, not the saved 13'),
        (
            "yellow tower -1",
            "yellow",
            "the events lead to another position than the saved one, at the hex (-2, -1)",
        ),
        (
            "al 0",
            "al 4",
            'the events do not lead to the saved position: event 9 ("al 4") cannot apply: '
            "no letter with id 4 is waiting",
        ),
    ],
)
def test_a_history_that_ends_elsewhere_drifts(old, new, message):
    assert findings(edited(MATCH, old, new)) == [("history-drifts", message)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (letter("red", "aqua", condition("change_relation", "red", "friend")), None),
        (
            letter("red", "aqua", condition("change_relation", "red")),
            "crashes the game: it changes a relation",
        ),
        (letter("red", "aqua", condition("give_money", "rde")), 'crashes the game: the game has no "rde"'),
        (letter("red", "aqua", condition("give_mony", "red")), "arrives with no conditions"),
        ("red>aq\nua>0>", "the game cannot read letter 1"),
        ("red>aqua>x>", "the game cannot read letter 1"),
    ],
)
def test_waiting_letters(text, expected):
    found = findings(edited(HD, "basket:0,", f"basket:1,{text},"))
    assert [expected in message for _, message in found] == ([True] if expected else [])


def test_a_gift_of_sea_stalls_the_viewer():
    code = edited(MATCH, "give_money@yellow@null@null@5@0@-", "give_lands@yellow@null@null@0@0@4%4%")
    assert [name for name, _ in findings(code)] == ["history-stalls"]


def test_a_sent_letter_with_an_unknown_condition():
    found = dict(findings(edited(MATCH, "give_money", "give_mony")))
    assert found["letter-lost"].startswith("the letter of event 1 arrives with no conditions")


@needs_corpus
def test_the_games_own_saves_get_notes_at_most():
    for match in recorded("replays") + recorded("replays-resumed"):
        assert {each.severity for each in ac.check(match["code"])} <= {"note"}, match["name"]
    assert [match["name"] for match in recorded("replays") if findings(match["code"])] == []
    assert all(findings(match["code"]) for match in recorded("replays-resumed"))
