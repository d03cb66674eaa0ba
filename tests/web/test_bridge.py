"""The bridge in this Python, where many inputs are cheap to try."""

import base64
import itertools
import json
import re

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
    assert call("no_such_function")["error"].startswith("This is a fault of the page")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32"])
def test_a_file_is_decoded_and_not_repaired(encoding):
    assert call("decode", base64.b64encode(DAMAGED.encode(encoding)).decode()) == {"result": DAMAGED}


def test_an_edit_that_changes_nothing_leaves_the_text_alone():
    assert call("edit", DOCUMENT, "paint", [[28, 5]], "green")["result"]["text"] == DOCUMENT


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
    assert exported["code"] == code


def test_a_code_that_cannot_be_read_is_shown_as_a_guess():
    text = THREE_FARMS.replace("30 6 7 0", "30 x 7 0")
    view = call("view", text)["result"]
    assert (view["isGuess"], len(view["level"]["tiles"])) == (True, 11)


def test_only_the_first_problems_are_listed_and_all_are_counted():
    notes = [ac.Diagnostic("odd", ac.Severity.NOTE, "odd", fix="drop it (antiyoy fix --unsafe)")] * 201
    problems = bridge.wording.listed(notes)
    assert [each["fix"] for each in problems["listed"]] == ["drop it"] * 200
    assert problems["counts"] == {"error": 0, "warning": 0, "note": 201}


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("dark_green has a strong_tower", "dark green has a strong tower"),
        ('write "destroy_everyone 0" in map_name', 'write "destroy_everyone 0" in map_name'),
        (r'the name "South\r\nEnd\n" is replaced', 'the name "South↵End↵" is replaced'),
        ("a guide: antiyoy playtest shows who wins", "a guide: a playtest shows who wins"),
    ],
)
def test_messages_have_no_escapes_ids_or_commands(message, shown):
    assert bridge.wording.plain(message) == shown


@pytest.mark.parametrize(
    ("format", "settings"),
    [
        (
            "classic",
            "name goal messages difficulty fog diplomacy relations locks first_player province_names",
        ),
        ("legacy", "difficulty"),
        ("hd", "name rules fog diplomacy relations locks first_player province_names"),
    ],
)
def test_what_each_format_can_hold(format, settings):
    level = call("view", ac.dumps(ac.new_level(format)))["result"]["level"]
    assert level["choices"]["settings"] == settings.split()


def test_a_stroke_over_sea_and_land_extends_a_province_and_keeps_its_name_and_money():
    """The part at sea is larger than the province, and touches it only through a neutral hex."""
    level = ac.loads(THREE_FARMS).add_land((27, 5))
    stroke = [[row, 5] for row in range(27, 20, -1)]
    after = ac.loads(call("edit", ac.dumps(level), "paint", stroke, "green")["result"]["text"])
    province = after.board.province_at((21, 5))
    assert (province.name, province.money, province.size) == ("Greenton", 25, 11)


def test_painting_at_sea_under_slay_rules_loses_nothing():
    slay = ac.dumps(ac.loads(THREE_FARMS).recolour("neutral", "green"))
    assert call("edit", slay, "paint", [[27, 5]], "green")["result"]["losses"] == []
    assert "from slay to generic" in call("edit", slay, "paint", [[27, 5]], "neutral")["result"]["losses"][0]


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_parts_are_joined_in_any_order_and_once(order):
    parts = ac.split(ISLES, 800)
    text = parts[order[0]]
    for index in order[1:]:
        text = call("add_part", text, parts[index])["result"]
        assert call("add_part", text, parts[index]) == {"result": text}
    assert ac.dumps(ac.loads(text), bare=True) == ISLES


def test_halves_without_labels_are_joined_in_the_order_that_reads():
    first, second = ISLES[:700], ISLES[700:]
    assert (
        call("add_part", first, second) == call("add_part", second, first) == {"result": f"{first}\n{second}"}
    )


def test_a_whole_level_is_no_part():
    assert call("add_part", ac.split(ISLES, 800)[0], THREE_FARMS) == {"result": None}


def test_the_codes_of_a_json_pack_come_without_its_escapes():
    named = ac.dumps(ac.loads(THREE_FARMS).rename_province((28, 5), "Ледник"))
    assert call("view", json.dumps({"levels": [named, ISLES]}))["result"]["codes"] == [named, ISLES]


def test_a_match_can_be_stepped_through_in_any_order():
    positions = list(ac.replay(ac.loads(MATCH)))
    for index in 40, 0, len(positions) - 1, 41:
        assert call("restart", MATCH, index) == {"result": ac.dumps(positions[index].restart())}


def test_no_event_of_a_match_is_told_with_an_id():
    count = len(ac.loads(MATCH).history.event_list)
    told = [call("moment", MATCH, index + 1, False)["result"]["event"] for index in range(count)]
    assert [each for each in told if re.search(r"(province|letter) \d|_", each)] == []
    names = tuple(each.name for each in next(ac.replay(ac.loads(MATCH))).provinces)
    assert next(each for each in told if " buys " in each).startswith(names)


def test_a_game_depends_only_on_its_actions_whatever_was_asked_before():
    for turns in 5, 6, 2, 9:
        game = ac.Game(ac.loads(ISLES), seed=3)
        for _ in range(turns):
            game.play_computer_turn()
        assert call("save_game", ISLES, 3, ["computer"] * turns) == {"result": ac.dumps(game.level)}
        illegal = [*["computer"] * turns, "end", [[0, 0], [99, 99], None]]
        assert call("play", ISLES, 3, illegal)["code"] == "illegal-move"


@needs_corpus
@pytest.mark.parametrize("name", ["handmade.jsonl", "handmade-more.jsonl", "pasted.jsonl"])
def test_every_damaged_code_of_the_corpus_gets_a_view_with_the_problems_of_check(name):
    for line in (CORPUS / "antiyoy" / name).read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        text = case.get("code", case.get("text"))
        view, found = call("view", text)["result"], {each.code for each in ac.check(text)}
        if "several-codes" in found:
            assert len(view["codes"]) > 1, text
        else:
            assert found <= {each["code"] for each in view["problems"]["listed"]}, text
