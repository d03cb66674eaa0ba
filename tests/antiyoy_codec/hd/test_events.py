import json

import attrs
import jsonschema
import pytest
from hypothesis import given, settings

import antiyoy_codec as ac
from antiyoy_codec import hd
from antiyoy_codec.fields.types import ListType
from antiyoy_codec.hd import events as e
from antiyoy_codec.hd.event_text import read_events, read_letters, write_events
from tests.levels import corpus, edited, values
from tests.matches import MATCH, recorded
from tests.paths import needs_corpus

SCHEMA = jsonschema.Draft202012Validator(ac.json_schema())
OLD_LETTER = "red>aqua>3>give_lands@red@null@null@0@0@-1%0%0%2%>"
NEW_LETTER = "red>aqua>4>change_relation@aqua@war@ice@5@7@-@->smileys@red@null@null@0@0@-@nine%face_scary%>"
OLD = e.Letter("red", "aqua", 3, [e.Condition("give_lands", "red", hexes=[(-1, 0), (0, 2)])])
NEW = e.Letter(
    "red",
    "aqua",
    4,
    [
        e.Condition("change_relation", "aqua", "enemy", "ice", amount=5, lock=7, smileys=[]),
        e.Condition("smileys", "red", smileys=["nine", "face_scary"]),
    ],
)
EVENTS = {
    "um 1 -2 3 4 t": e.Move((1, -2), (3, 4)),
    "um 1 -2 3 4 f": e.Move((1, -2), (3, 4), captures=False),
    "m 1 2 3 4 5": e.Merge((1, 2), (3, 4), id=5),
    "pb 1 2 strong_tower 3 4": e.Buy((1, 2), "strong_tower", id=3, province_id=4),
    "mob 1 2 baron 3 4": e.BuyAndMerge((1, 2), ac.Rank.BARON, id=3, province_id=4),
    "te -": e.EndTurn(),
    "te - ice": e.EndTurn("ice"),
    "te 1660000000000 ice": e.EndTurn("ice", "1660000000000"),
    "pa 1 2 city -1": e.AddPiece((1, 2), ac.Piece.CAPITAL),
    "pd 1 2": e.RemovePiece((1, 2)),
    "sm 1 -2147483648": e.SetMoney(province_id=1, amount=-(2**31)),
    "sbm 1 2 3": e.SubtractMoney((1, 2), 3),
    f"sl {OLD_LETTER}": e.SendLetter(OLD),
    f"sl {NEW_LETTER}": e.SendLetter(NEW),
    "al 3": e.AcceptLetter(3),
    "dl 4|author:me": e.DeclineLetter(4, suffix="|author:me"),
    "hcc 1 2 gray": e.ChangeColour((1, 2), "gray"),
    "srs war red ice 9": e.SetRelation("red", "ice", "enemy", 9),
    "sr 1 2 true": e.SetReady((1, 2), True),
    "teleport 1 2": e.Unknown("teleport 1 2"),
    "sm 1 2147483648": e.Unknown("sm 1 2147483648"),
    "pd 01 2": e.Unknown("pd 01 2"),
}
TEXT = "".join(f"{each}," for each in EVENTS)


def with_history(**fields):
    level = ac.loads(MATCH)
    return attrs.evolve(level, history=attrs.evolve(level.history, **fields))


def through_json(level):
    document = json.loads(json.dumps(ac.to_json(level)))
    SCHEMA.validate(document)
    return ac.from_json(document)


def test_each_event_is_read_and_written():
    assert read_events(TEXT) == tuple(EVENTS.values())
    assert write_events(EVENTS.values()) == TEXT
    assert {type(each) for each in EVENTS.values()} == set(e.EVENT.names)


def test_letters_are_read():
    assert read_letters(f"{OLD_LETTER},x,{NEW_LETTER},") == (OLD, e.Unknown("x"), NEW)


def test_an_event_says_what_happened():
    assert all(str(each) for each in EVENTS.values())
    assert str(EVENTS["pb 1 2 strong_tower 3 4"]) == "province 4 buys a strong tower for (1, 2)"
    assert str(e.SendLetter(OLD)) == "red sends letter 3 to aqua"
    assert str(e.Unknown("x")) == 'unknown: "x"'


@settings(max_examples=40)
@given(values(ListType(e.EVENT)))
def test_any_event_is_read_back_as_it_was_written(drawn):
    events = ListType(e.EVENT).convert(drawn)
    text = write_events(events)
    assert write_events(read_events(text)) == text


def test_a_history_holds_values_and_not_text():
    with pytest.raises(TypeError, match=r"History.event_list\[0\]"):
        hd.History([], [], 0, ["te -"])


def test_every_event_and_letter_comes_back_from_json_and_from_the_code():
    level = with_history(event_list=EVENTS.values(), letter_list=[OLD, NEW, e.Unknown("x")], next_letter_id=5)
    assert ac.to_json(level)["version"] == 3
    assert through_json(level).history == level.history == ac.loads(ac.dumps(level)).history
    assert f"#mail_basket:5,{OLD_LETTER},{NEW_LETTER},x,#" in ac.dumps(level)
    assert f"#events_list:{TEXT}#" in ac.dumps(level)


def test_an_edit_to_an_event_in_the_json_shows_in_the_code():
    document = ac.to_json(ac.loads(MATCH))
    document["history"]["event_list"][1]["thing"] = "knight"
    assert ac.dumps(ac.from_json(document)) == edited(MATCH, "pb 3 -2 peasant", "pb 3 -2 knight")


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ({"type": "mvoe"}, '.type: "mvoe" is not a type here; did you mean "move"?'),
        ({"id": 1}, ".type: this key is missing"),
        ({"type": "accept_letter"}, ".id: this key is missing"),
        ({"type": "unknown", "text": "a,b"}, '.text: "a,b" holds ",", which a level code cannot hold here'),
        ("te -", ': "te -" is not an object'),
    ],
)
def test_a_mistake_in_an_event_is_named(event, message):
    document = ac.to_json(ac.loads(MATCH))
    document["history"]["event_list"][2] = event
    with pytest.raises(ac.LevelCodeError) as caught:
        ac.from_json(document)
    assert [each.message for each in caught.value.diagnostics] == [f"history.event_list[2]{message}"]
    assert not SCHEMA.is_valid(document)


@pytest.mark.parametrize(
    ("old", "new"),
    [(" ", "\xa0"), (" ", "\n"), (",", ", "), (",", ",\r\n"), (" -", " –"), ("peasant", "pea\nsant")],
)
def test_events_that_were_mangled_with_the_rest_of_the_code_are_fixed(old, new):
    mangled = MATCH.replace(old, new)
    assert ac.loads(mangled).history == ac.loads(MATCH).history
    assert ac.fix(mangled).text == MATCH


def test_a_line_break_is_a_space_or_nothing_whichever_gives_an_event():
    level = ac.loads(edited(MATCH, "al 0,", "te 1\n2,te -\nred,"))
    assert level.history.event_list[8:10] == (e.EndTurn(time="12"), e.EndTurn("red"))


@needs_corpus
def test_all_that_the_game_wrote_is_typed_and_comes_back_to_the_byte():
    codes = [each["code"] for each in recorded("replays") + recorded("replays-resumed")]
    codes += [code for code in corpus("hd").values() if "#events_list:#" not in code or "@" in code]
    for code in codes:
        level = ac.loads(code)
        document = ac.to_json(level)
        if level.history:
            assert e.Unknown not in map(type, level.history.event_list + level.history.letter_list)
            assert document["version"] == 3
        assert ac.dumps(level) == ac.dumps(ac.from_json(document)) == code
