"""Edits and conversions that could lose or invent something: each keeps it, reports it or refuses."""

import json

import attrs
import pytest

import antiyoy_codec as ac
from tests.levels import CLASSIC, HD, LEGACY, edited
from tests.matches import MATCH
from tests.paths import FIXTURES

SAVED, FARMS = ac.loads(MATCH), ac.loads(CLASSIC)
SLAY = ac.loads("1 1 1 3/28 5 0 3 0 0 10#29 5 0 0 0 0 10#30 5 1 0 0 0 10#31 5 1 3 0 0 10")


def lost(level, method, *arguments):
    return [each.code for each in ac.edit(level, method, *arguments).losses]


def test_a_renamed_province_keeps_the_replay():
    seat = SAVED.board.provinces[0].seat
    renamed = ac.loads(ac.dumps(SAVED.rename_province(seat, "Newtown")))
    assert renamed.history.event_list == SAVED.history.event_list
    assert renamed.board.province_at(seat).name == "Newtown"
    assert not [each for each in ac.check(renamed) if each.code.startswith("history-")]


def test_money_changed_in_the_json_keeps_the_events_and_check_says_that_they_lead_elsewhere():
    document = ac.to_json(SAVED)
    document["provinces"][0]["money"] += 5
    richer = attrs.evolve(SAVED.provinces[0], money=SAVED.provinces[0].money + 5)
    for level in ac.from_json(document), attrs.evolve(SAVED, provinces=[richer, *SAVED.provinces[1:]]):
        assert level.history == SAVED.history
        assert [each.code for each in ac.check(level) if each.code.startswith("history-")]


@pytest.mark.parametrize(
    "edit", [("recolour", (0, 0), "red"), ("shift", 1), ("set_rules", "duel"), ("set_diplomacy", False)]
)
def test_an_edit_of_a_saved_position_names_restart(edit):
    with pytest.raises(ac.LevelCodeError, match=r"restart\(\).*--restart"):
        ac.edit(SAVED, *edit)
    assert not ac.edit(SAVED.restart(), *edit).level.is_saved_match


def test_the_command_restarts_on_request(antiyoy):
    assert antiyoy("edit", "-", "--mirror", stdin=MATCH)[:2] == (1, "")
    assert antiyoy("edit", "-", "--restart", "--mirror", stdin=MATCH).out == ac.dumps(
        SAVED.restart().mirror()
    )


def test_a_lossy_conversion_replaces_its_input_only_by_force(antiyoy, tmp_path):
    (path := tmp_path / "save.txt").write_text(MATCH, encoding="utf-8")
    refused = antiyoy("convert", path, "--to", "classic", "-o", path)
    assert (refused.status, path.read_text(encoding="utf-8")) == (1, MATCH)
    assert "lost-saved-state" in refused.err
    assert antiyoy("convert", path, "--to", "classic", "-o", path, "--force").status == 0
    assert ac.load(path).format == "classic"


def test_notes_around_a_legacy_code_stay_in_its_file(antiyoy, tmp_path):
    (path := tmp_path / "level.txt").write_text(f"By Sam\n{LEGACY}\nHave fun", newline="")
    assert antiyoy("edit", path, "--difficulty", "easy", "-o", path).status == 0
    assert path.read_text() == f"By Sam\n0{LEGACY[1:]}\nHave fun"


def test_json_in_gives_json_out_with_its_schema(antiyoy):
    document = {"$schema": "level.schema.json"} | ac.to_json(FARMS)
    output = antiyoy("edit", "-", "--fog", "on", stdin=json.dumps(document)).out
    assert json.loads(output) == document | {"fog": True}


def test_scaling_down_keeps_kingdoms_and_rules_and_reports_what_found_no_room():
    result = ac.edit(FARMS, "scale", 0.4)
    assert (list(result.level.board.kingdoms), result.level.board.rules) == (
        ["green", "red", "blue"],
        "generic",
    )
    assert "lost-pieces" in [each.code for each in result.losses]


def test_a_join_wakes_no_relation_and_reports_the_settings_of_the_second():
    first = ac.loads(edited(CLASSIC, "relations:", "relations:0 2 1,"))
    second = FARMS.set_relation("red", "blue", "friend").set_fog(True).set_messages(["Hi"])
    result = ac.edit(first, "join", second.set_goal("survive_long_enough", 9))
    assert result.level.board.stance("green", "red") == "neutral"
    assert {"lost-goal", "lost-messages", "lost-fog"} <= {each.code for each in result.losses}


@pytest.mark.parametrize("side", ["east", "north", "west", "south"])
def test_two_slay_maps_join_into_a_slay_map(side):
    assert ac.join(SLAY, SLAY, side=side).board.rules == SLAY.board.rules == "slay"


def test_rules_that_turn_to_slay_are_reported_and_refused_when_strict(antiyoy):
    assert lost(FARMS, "recolour", "neutral", "green") == ["lost-rules"]
    assert lost(FARMS, "crop", ["green", "red"]) == ["lost-rules"]
    assert antiyoy("edit", "-", "--recolour", "neutral", "green", "--strict", stdin=CLASSIC)[:2] == (1, "")


def test_turning_diplomacy_off_in_hd_reports_the_relations():
    assert lost(ac.loads(HD), "set_diplomacy", False) == ["lost-relations", "lost-locks"]


@pytest.mark.parametrize("format", ["classic", "hd"])
def test_humans_are_counted_in_kingdoms(format):
    level = ac.convert(FARMS, format).level.recolour("red", "neutral").set_humans(2)
    assert [seat.human for seat in level.board.turn_order] == [True, True]


def test_a_turn_that_is_converted_reports_what_it_loses(antiyoy):
    assert "lost-relations" in antiyoy("convert", "-", "--turn", 3, stdin=MATCH).err


def test_a_warning_that_an_edit_turns_into_an_error_is_reported(antiyoy):
    code = edited(CLASSIC, "29 8 2 3,30 8 2 0", "29 8 12 3,30 8 12 0")
    assert not [each for each in ac.check(code) if each.severity == "error"]
    assert "the result will not play" in antiyoy("edit", "-", "--diplomacy", "on", stdin=code).err


def test_a_strict_conversion_that_would_crash_the_game_fails(antiyoy):
    code = edited(LEGACY, "30 5 7 1", "300 5 7 1")
    assert antiyoy("convert", "-", "--to", "legacy", "--strict", stdin=code)[:2] == (1, "")


def test_the_unsafe_fix_keeps_players_that_spaces_separate():
    assert ac.fix(edited(HD, "Redford,human", "Redford human", "Mistvale,ai", "Mistvale ai"), True).text == HD


@pytest.mark.parametrize("name", ["three-farms", "isles", "legacy", "hd"])
@pytest.mark.parametrize("edit", [("mirror", 2), ("rotate", 6)])
def test_a_full_circle_gives_the_same_level(name, edit):
    level = start = ac.load(FIXTURES / "levels" / f"{name}.txt")
    for _ in range(edit[1]):
        level = ac.loads(ac.dumps(getattr(level, edit[0])()))
    assert level == start


def test_where_takes_a_piece():
    assert [tile.piece for tile in FARMS.remove("tower").board.values()].count("tower") == 0
    assert FARMS.place("capital", "farm").board[28, 5].piece == "farm"


def test_the_first_player_may_be_random():
    assert "#editor_info:0 " in ac.dumps(FARMS.set_first_player("random"))


def test_a_russian_name_is_replaced_only_in_a_game_set_to_english():
    level = FARMS.rename_province("red", "Ледник")
    assert len(ac.check(level)) == len(ac.check(FARMS)) + 1
    assert ac.check(level, language="ru") == ac.check(FARMS)


def test_surviving_among_friends_is_decided_at_once():
    level = FARMS.set_goal("survive_long_enough", 9)
    for pair in ("green", "red"), ("green", "blue"), ("red", "blue"):
        level = level.set_relation(*pair, "friend")
    assert "decided-at-once" in [each.code for each in ac.check(level)]


def test_a_human_who_is_left_without_a_kingdom_is_reported():
    assert lost(FARMS.set_humans(2), "set_first_player", "blue") == ["lost-humans"]
    assert lost(FARMS, "set_first_player", "blue") == []
    assert lost(ac.loads(HD), "recolour", "aqua", "blue") == ["lost-humans", "lost-relations"]


def test_a_province_that_scaling_makes_of_a_lone_hex_is_reported():
    assert lost(FARMS.add_land((26, 8), "red"), "scale", 2) == ["lost-provinces"]


def test_no_relation_wakes_unasked():
    dormant = FARMS.set_relation("red", "blue", "friend").set_diplomacy(False)
    with pytest.raises(ac.LevelCodeError, match="would wake other relations"):
        dormant.set_relation("green", "red", "enemy")
    landless = FARMS.set_relation("red", "cyan", "enemy")
    assert "lost-diplomacy" in lost(landless, "recolour", [(30, 5), (30, 6)], "cyan")


def test_six_turns_undo_the_growth_of_the_size_in_a_level_with_letters():
    tall = ac.HdLevel([ac.hd.Hex((row, 0)) for row in range(-6, 7)], camera="0.5 0.8 1.0")
    level = start = attrs.evolve(tall, history=ac.hd.History(tall.land, [], 0, next_letter_id=3))
    assert start.rotate().size != start.size
    for _ in range(6):
        level = level.rotate()
    assert level == start
