"""Whatever differs after an edit was asked for, or is reported. This file has a comparison of its own."""

import inspect
from collections import Counter

import attrs
import pytest
from hypothesis import given, settings, strategies as st

import antiyoy_codec as ac
from antiyoy_codec.board import Level
from antiyoy_codec.board.level_base import LevelBase
from antiyoy_codec.editing.editor import EDITS
from antiyoy_codec.hd import events
from tests.levels import CLASSIC, HD, LEGACY, edited
from tests.matches import MATCH


def with_letter(code):
    level = ac.loads(code)
    history = level.history or ac.hd.History(level.land, level.provinces, level.next_province_id)
    letter = events.Letter("red", "aqua", 9, [events.Condition("give_lands", "red", hexes=[(1, 1)])])
    return attrs.evolve(level, history=attrs.evolve(history, letter_list=[letter], next_letter_id=10))


DIPLOMATIC = edited(
    CLASSIC,
    *("1 false false false ", "2 true true true ", "relations:", "relations:0 2 1,1 1 2,"),
    *("messages:", "messages:Hello@", "goal:def 0", "goal:destroy_target_kingdom 2#author:Sam"),
)
LEVELS = {
    "classic": ac.loads(f"My level: {CLASSIC} Have fun"),
    "classic with every setting": ac.loads(DIPLOMATIC),
    "classic with dead relations": ac.loads(edited(CLASSIC, "relations:", "relations:0 2 1,")),
    "slay": ac.loads(CLASSIC.replace(" 7 1,", " 3 1,").replace(" 7 0,", " 4 0,").replace("30 7 4", "30 7 5")),
    "legacy": ac.loads(LEGACY),
    "hd": ac.loads(HD + "author:Sam#"),
    "hd with a letter": with_letter(HD),
    "saved match with a letter": with_letter(MATCH),
}


def content(level):
    """All that a level holds, by the loss that reports a change to it, in terms that no move alters."""
    board, history = level.board, getattr(level, "history", None)
    return {
        "land": Counter(tile.owner.is_neutral for tile in board.values()),
        "pieces": Counter(tile.unit or tile.piece for tile in board.values() if not tile.is_free),
        "kingdoms": set(board.kingdoms),
        "names": {each.name for each in getattr(level, "provinces", ()) if board.province_at(each.position)},
        "money": Counter(each.money for each in board.provinces),
        "rules": board.rules,
        "fog": board.fog,
        "diplomacy": board.diplomacy,
        "relations": dict(board.relations),
        "locks": (
            getattr(level, "locked", 0),
            {getattr(each, "lock", 0) for each in relations_of(level)} - {0},
        ),
        "humans": {seat.colour for seat in board.turn_order if seat.human},
        "turn-order": [seat.colour for seat in board.turn_order],
        "map-name": level.name,
        "goal": getattr(level, "goal", None),
        "messages": getattr(level, "messages", None),
        "difficulty": getattr(level, "difficulty", None),
        "events": history.event_list if history else (),
        "saved-state": len(history.letter_list) if history else 0,
        "layout": getattr(level, "layout", None),
    }


def relations_of(level):
    return getattr(level, "relations", ())


ANY_HEX, ANY_HEXES, SEA, COLOUR, KINGDOM, PROVINCE = "hex", "hexes", "sea", "colour", "kingdom", "province"
FLAG = [True, False]
PLAYERS = {"kingdoms", "humans", "turn-order"}
# Land decides who has a province, and so whose names, money and relations have an effect.
PAINT = {"land", "pieces", "names", "money", "relations", "locks"} | PLAYERS
DIPLOMACY = {"diplomacy", "relations"}
COPIES = {"land", "pieces", "money", "relations"} | PLAYERS

# Each edit's arguments, and the content that it asks to change.
CASES = {
    "add_land": ([SEA, COLOUR], PAINT - {"pieces", "locks"}),
    "remove_land": ([ANY_HEXES], PAINT),
    "recolour": ([ANY_HEXES, COLOUR], PAINT),
    "crop": ([ANY_HEXES], PAINT),
    "place": ([ANY_HEX, ["farm", "tower", "knight", "pine"]], {"pieces"}),
    "remove": ([ANY_HEXES], {"pieces"}),
    "swap_colours": ([KINGDOM, KINGDOM], {"relations", "goal"} | PLAYERS),
    "rename_province": ([PROVINCE, ["Newtown"]], {"names"}),
    "set_money": ([PROVINCE, [0, 77]], {"money"}),
    "set_relation": ([KINGDOM, KINGDOM, ["friend", "enemy", "neutral"]], DIPLOMACY),
    "set_lock": ([KINGDOM, KINGDOM, [0, 5]], {"locks", "diplomacy"}),
    "set_locked": ([FLAG], {"locks", "diplomacy"}),
    "set_diplomacy": ([FLAG], {"diplomacy"}),
    "set_goal": ([["survive_long_enough"], [9]], {"goal"}),
    "set_name": ([["", "Other"]], {"map-name"}),
    "set_messages": ([[[], ["Welcome"]]], {"messages"}),
    "set_humans": ([[0, 1, 2]], {"humans"}),
    "set_first_player": ([KINGDOM], {"turn-order", "humans"}),
    "set_difficulty": ([["easy", "hard"]], {"difficulty"}),
    "set_rules": ([["classic", "duel"]], {"rules"}),
    "set_fog": ([FLAG], {"fog"}),
    "restart": ([], {"events", "turn-order"}),
    "shift": ([[-1, 0, 2], [0, 1]], set()),
    "mirror": ([["horizontal", "vertical"]], set()),
    "rotate": ([[1, 2, 3, 5]], set()),
    "fit": ([[None, "big"]], set()),
    "scale": ([[0.4, 0.7, 1.5, 2]], {"land"}),
    "symmetrise": ([["mirror", "rotational"]], COPIES),
    "join": ([list(LEVELS.values())], COPIES | {"names", "diplomacy", "locks"}),
}


def test_no_edit_is_left_out():
    own = {name for name, value in vars(Level).items() if inspect.isfunction(value) and name[0] != "_"}
    inherited = {
        name for name, value in vars(LevelBase).items() if inspect.isfunction(value) and name[0] != "_"
    }
    assert (own | inherited) - {"can_hold"} == set(EDITS) == CASES.keys() - {"join"}


def argument(kind, board):
    hexes = st.sampled_from(list(board))
    sea = sorted({near for at in board for near in ac.area(at, 1)} - board.keys())
    named = {
        ANY_HEX: hexes,
        ANY_HEXES: st.lists(hexes, min_size=1, max_size=9),
        SEA: st.lists(st.sampled_from(sea), min_size=1, max_size=3),
        COLOUR: st.sampled_from([*board.kingdoms, "neutral", "cyan"]),
        KINGDOM: st.sampled_from(list(board.kingdoms)),
        PROVINCE: st.sampled_from([each.seat for each in board.provinces]),
    }
    return named[kind] if isinstance(kind, str) else st.sampled_from(kind)


@pytest.mark.parametrize("method", CASES)
@pytest.mark.parametrize("name", LEVELS)
@settings(max_examples=12)
@given(data=st.data())
def test_what_differs_was_asked_for_or_is_reported(name, method, data):
    level, (kinds, asked) = LEVELS[name], CASES[method]
    arguments = [data.draw(argument(kind, level.board)) for kind in kinds]
    try:
        result = ac.edit(level, method, *arguments)
    except ac.LevelCodeError as error:
        refusal = error.diagnostics[0].code
        assert refusal in ("cannot-hold", "wrong-value") or (
            refusal == "saved-match" and level.is_saved_match
        )
        return
    before, after = content(level), content(ac.loads(ac.dumps(result.level)))
    reported = {each.code.removeprefix("lost-") for each in result.losses}
    differing = {kind for kind in before if before[kind] != after[kind]}
    if level.format == "classic" and method == "set_diplomacy":
        differing -= {"relations"}  # They stay in the code, and this switch gives them effect.
        assert result.level.relations == level.relations
    assert differing <= asked | reported
    if "names" in asked and method != "rename_province":
        assert_untouched_provinces_are_kept(level, result, arguments[0] if method != "join" else [], method)
    if getattr(result.level, "is_saved_match", False):
        assert not [each for each in ac.check(result.level) if each.code.startswith("history-")]


def assert_untouched_provinces_are_kept(level, result, hexes, method):
    """A province with a hex that the edit did not touch keeps its name, or that loss is reported."""
    touched = level.board.keys() - set(hexes) if method == "crop" else set(hexes)
    names = {each.name for each in result.level.board.provinces}
    messages = " ".join(each.message for each in result.losses)
    for province in level.board.provinces:
        if province.name in content(level)["names"] and not touched.issuperset(province.hexes):
            assert province.name in names or province.name in messages
