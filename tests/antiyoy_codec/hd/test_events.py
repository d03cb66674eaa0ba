import json
import zlib

import attrs
import jsonschema
import pytest
from hypothesis import given, settings

import antiyoy_codec as ac
from antiyoy_codec import hd
from antiyoy_codec.fields.types import ListType
from antiyoy_codec.hd import events as e
from antiyoy_codec.hd.event_text import read_events, read_mail, write_events
from tests.levels import HD, corpus, edited, values
from tests.matches import MATCH, recorded
from tests.paths import FIXTURES, needs_corpus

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
    assert read_mail(f"5,{OLD_LETTER},x,{NEW_LETTER},") == e.Mail(5, [OLD, e.Unknown("x"), NEW])
    assert read_mail("x,") == e.Mail(0)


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


def test_a_history_takes_text_or_values_and_keeps_the_text():
    history = hd.History(0, [], [], 0, EVENTS.values(), e.Mail(5, [OLD]))
    assert history == hd.History(0, [], [], 0, TEXT, f"5,{OLD_LETTER},")
    assert (history.events, history.letters, history.letter_list) == (TEXT, f"5,{OLD_LETTER},", (OLD,))
    with pytest.raises(TypeError, match=r"History.events\[0\]"):
        hd.History(0, [], [], 0, ["te -"])


@pytest.mark.parametrize(
    ("events", "letters", "spelt_out"),
    [
        (TEXT, f"5,{OLD_LETTER},{NEW_LETTER},x,", (True, True)),
        ("te -,,", "1,modded>aqua>0>gift@red@null@null@0@0@-@->,", (True, True)),
        ("te -", "x,", (False, False)),
        ("te -,", "1,neutral>aqua>0>,", (True, False)),
    ],
)
def test_json_gives_the_text_back(events, letters, spelt_out):
    level = with_history(events=events, letters=letters)
    document = ac.to_json(level)
    history = document["history"]
    assert (history["events"], history["letters"]) == (events, letters)
    assert ("events_parsed" in history, "letters_parsed" in history) == spelt_out
    assert document["version"] == (2 if any(spelt_out) else 1)
    assert through_json(level).history == level.history


def edited_json(in_text, in_list):
    document = ac.to_json(ac.loads(MATCH))
    history = document["history"]
    history["events"] = edited(history["events"], "pb 3 -2 peasant", f"pb 3 -2 {in_text}")
    history["events_parsed"][1]["thing"] = in_list
    return document


@pytest.mark.parametrize("things", [("knight", "peasant"), ("peasant", "knight"), ("knight", "knight")])
def test_an_edit_to_either_form_in_the_json_shows_in_the_code(things):
    assert ac.dumps(ac.from_json(edited_json(*things))) == edited(MATCH, "pb 3 -2 peasant", "pb 3 -2 knight")


@pytest.mark.parametrize(("deleted", "thing"), [("events", "baron"), ("events_parsed", "knight")])
def test_edits_that_disagree_are_refused_until_one_is_deleted(deleted, thing):
    document = edited_json("knight", "baron")
    with pytest.raises(ac.LevelCodeError, match='events_parsed: this and "events" were both edited'):
        ac.from_json(document)
    del document["history"][deleted]
    assert ac.from_json(document).history.event_list[1].thing == thing


def test_deleting_the_text_in_the_json_deletes_the_events():
    document = ac.to_json(ac.loads(MATCH))
    del document["history"]["events"]
    assert not ac.from_json(document).is_saved_match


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
    document["history"]["events_parsed"][2] = event
    with pytest.raises(ac.LevelCodeError) as caught:
        ac.from_json(document)
    assert [each.message for each in caught.value.diagnostics] == [f"history.events_parsed[2]{message}"]
    assert not SCHEMA.is_valid(document)


@pytest.mark.parametrize(
    ("old", "new"),
    [(" ", "\xa0"), (" ", "\n"), (",", ", "), (",", ",\r\n"), (" -", " –"), ("peasant", "pea\nsant")],
)
def test_events_that_were_mangled_with_the_rest_of_the_code_are_mended(old, new):
    mangled = MATCH.replace(old, new)
    assert ac.loads(mangled).history == ac.loads(MATCH).history
    assert ac.fix(mangled).text == MATCH


def test_a_line_break_is_a_space_or_nothing_whichever_gives_an_event():
    level = ac.loads(edited(MATCH, "al 0,", "te 1\n2,te -\nred,"))
    assert level.history.event_list[8:10] == (e.EndTurn(time="12"), e.EndTurn("red"))


def test_version_1_is_migrated():
    stored = json.loads((FIXTURES / "levels" / "version-1" / "hd.json").read_text(encoding="utf-8"))
    buy = {"type": "buy", "position": [1, 0], "thing": "peasant", "id": 0, "province_id": 0}
    history = stored["history"] | {
        "events_checksum": zlib.crc32(stored["history"]["events"].encode()) >> 1,
        "events_parsed": [buy, {"type": "end_turn", "colour": "red"}],
    }
    assert ac.to_json(ac.from_json(stored)) == stored | {"version": 2, "history": history}


@pytest.mark.parametrize("name", ["hd.json", "hd-parsed.json"])
def test_a_stored_document_of_version_2_opens_whole(name):
    frozen = FIXTURES / "levels" / "version-2"
    document = json.loads((frozen / name).read_text(encoding="utf-8"))
    SCHEMA.validate(document)
    assert ac.dumps(ac.from_json(document)) == (frozen / "hd.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize("version", [0, 3])
def test_other_versions_are_refused(version):
    document = ac.to_json(ac.loads(HD)) | {"version": version}
    with pytest.raises(ac.LevelCodeError, match="the current version is 2"):
        ac.from_json(document)
    assert not SCHEMA.is_valid(document)


@needs_corpus
def test_all_that_the_game_wrote_is_typed_and_comes_back_to_the_byte():
    codes = [each["code"] for each in recorded("replays") + recorded("replays-resumed")]
    codes += [code for code in corpus("hd").values() if "#events_list:#" not in code or "@" in code]
    for code in codes:
        level = ac.loads(code)
        document = ac.to_json(level)
        if level.history:
            assert e.Unknown not in map(type, level.history.event_list + level.history.letter_list)
            assert document["version"] == 2
        assert ac.dumps(level) == ac.dumps(ac.from_json(document)) == code
