"""`check` judges what the game gets. The expected verdicts come from pasting slips into the running games."""

import pytest
from hypothesis import given, settings

import antiyoy_codec as ac
from antiyoy_codec.checks.severity import import_text
from antiyoy_codec.codes import FORMATS
from antiyoy_codec.syntax.layout import STANDARD
from tests.levels import CLASSIC, CODES, HD, LEGACY, corpus, corpus_levels, damaged, edited, json_lines
from tests.paths import CORPUS, needs_corpus


def reported(text):
    return [
        (each.code, str(each.severity), each.message)
        for each in ac.check(text)
        if each.code != "money-ignored"
    ]


@pytest.mark.parametrize(
    ("code", "old", "new", "expected"),
    [
        (
            CLASSIC,
            "7 1,30",
            "7 1 30",
            ("missing-separator", "warning", "reads the land differently, and says nothing"),
        ),
        (
            CLASSIC,
            "@25,",
            "@1,000,",
            ("thousands-comma", "warning", "reads the provinces differently, and says nothing"),
        ),
        (
            CLASSIC,
            "#provinces",
            "#Provinces",
            ("letter-case", "warning", "reads the provinces differently, and says nothing"),
        ),
        (CLASSIC, "#relations", "#Relations", ("letter-case", "note", "the game loses nothing by it")),
        (CLASSIC, "#units", "#Units", ("letter-case", "error", "Import does nothing")),
        (CLASSIC, "7 1,", "7 1 ,", ("stray-space", "note", "the game loses nothing by it")),
        (
            CLASSIC,
            "29@8@3@Bluevale@10",
            "40@8@x",
            ("bad-field", "warning", "and says nothing"),
        ),
        (CLASSIC, "29@8@3@Bluevale@10", "29@8@x", ("bad-field", "error", "the game crashes")),
        (
            CLASSIC,
            "real_money:",
            "real_money:x",
            ("unknown-section", "note", "the level plays the same without it"),
        ),
        (LEGACY, "1 1 1 3", "1 1 1 3 \n", ("line-break", "note", "the game loses nothing by it")),
        (LEGACY, "#30 5 7 1", "#30 5 7 /1", ("bad-field", "error", "the game crashes")),
        (HD, "#hexes:", "#hexess:", ("section-shadowed", "error", "Import does nothing")),
        (HD, "tiny,-1", "tiny,-1 ", ("stray-space", "error", "Import does nothing")),
        (HD, "-1,#core_c", "-1, #core_c", ("stray-space", "note", "the game loses nothing by it")),
        (HD, "turn:0 0", "turn:x", ("unknown-section", "note", "the level plays the same without it")),
        (HD, "1 1 gray,", "1 1,", ("missing-fields", "warning", "and says nothing")),
        (
            HD,
            "ice city -1,#core_c",
            "ice city,#core_c",
            ("missing-fields", "warning", "reads the land differently, and says nothing"),
        ),
        (
            HD,
            "<25<",
            "<x<",
            ("bad-field", "warning", "reads the provinces differently, and says nothing"),
        ),
        (HD, "fog:false", "fog:flase", ("bad-field", "warning", "and says nothing")),
    ],
)
def test_a_slip_is_told_with_what_the_game_does(code, old, new, expected):
    rule, severity, effect = expected
    ((found_severity, message),) = [each[1:] for each in reported(edited(code, old, new)) if each[0] == rule]
    assert (found_severity, message[-len(effect) :]) == (severity, effect)


def test_the_rules_judge_what_the_game_gets_though_loads_raises():
    text = edited(CLASSIC, "29 5 1 true", "29 5 5 1 true")
    with pytest.raises(ac.LevelCodeError):
        ac.loads(text)
    assert [each[:2] for each in reported(text)][:2] == [("unknown-rank", "error"), ("bad-field", "warning")]


def test_the_rules_point_into_the_text_of_what_the_game_gets():
    text = edited(CLASSIC, "0 3,29 5", "0 3 29 5")
    (found,) = [each for each in ac.check(text) if each.code == "unit-on-sea"]
    assert text[found.column - 1 :].startswith("29 5 1 true")


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        (HD, "0.5 0.8 1.0", "0.5 x 1"),
        (HD, "420.0 672.0", "420.0"),
        (HD, "ids:1", "ids:one"),
        (HD, "ready:-", "ready:?"),
        (HD, "turn:0 0", "turn:0"),
        (HD, "starting_hexes:0 0", "starting_hexes:0 x"),
        (HD, "#editor:", "#turn:1 1#editor:"),
        (CLASSIC, "real_money:", "real_money:junk"),
    ],
)
def test_damage_where_the_game_does_not_look_is_a_note_and_the_level_is_read(code, old, new):
    text = edited(code, old, new)
    assert {each[1] for each in reported(text)} == {"note"}
    assert ac.loads(text).board == ac.loads(code).board
    assert ac.fix(text).text == text
    assert reported(ac.fix(text, unsafe=True).text) == []


def test_damage_in_the_history_of_a_saved_match_is_in_doubt():
    text = edited(HD, "starting_hexes:0 0", "starting_hexes:0 x", "events_list:", "events_list:te - red,")
    with pytest.raises(ac.LevelCodeError, match='the column "x" is not a whole number'):
        ac.loads(text)


@settings(max_examples=400)
@given(damaged())
def test_if_check_gives_only_notes_loads_succeeds(text):
    if all(each.severity == "note" for each in ac.check(text)):
        assert ac.loads(text).land


def imported(name, text):
    return FORMATS[name].level(import_text(name, text).values, STANDARD)


def mutations(name):
    """Each slip of the corpus in one format: its row number, its row, and the text with the slip."""
    for number, row in enumerate(json_lines(CORPUS / "antiyoy" / "mutations.jsonl")):
        if row["format"] == name:
            base = corpus(name)[row["base"]]
            yield number, row, base[: row["at"]] + row["insert"] + base[row["at"] + row["delete"] :]


def as_played(level):
    """What the corpus compares to say that the game got the same."""
    board = level.board
    tiles = {
        at: (tile.owner, "none" if tile.piece[0] == "-" else tile.piece, tile.unit)
        for at, tile in board.items()
    }
    money = [(each.hexes, each.money) for each in board.provinces if level.format != "legacy"]
    return tiles, money, board.turn_order, board.diplomacy, board.fog, dict(board.relations), board.rules


DISAGREEING = {5596}
"""A "#" leaves this HD level no province. The game starts it, though it fails on all the others like it."""
SAME_BY_COINCIDENCE = {9027, 9038}
"""Each loses the number of a legacy capital, and the game adds the capital again at Play."""


@needs_corpus
@pytest.mark.parametrize("name", CODES)
def test_real_slips_get_the_games_verdict_and_a_safe_fix(name):
    wrong_verdict, not_clean = set(), set()
    for number, row, text in mutations(name):
        found = ac.check(text)
        errors = {each.code for each in found if each.severity == "error"}
        if row["expect"] != "either" and bool(errors) != (row["expect"] == "error"):
            wrong_verdict.add(number)
        if all(each.severity == "note" for each in found):
            ac.loads(text)
        fixed = ac.fix(text)
        assert {each.code for each in fixed.remaining if each.severity == "error"} <= errors, number
        if row.get("same") and fixed.ok:
            results = [
                imported(name, fixed.text),
                *(each.level for each in ac.find(fixed.text) if each.level),
            ]
            if any(as_played(each) != as_played(corpus_levels(name)[row["base"]]) for each in results):
                not_clean.add(number)
    assert sorted(wrong_verdict - DISAGREEING) == []
    assert sorted(not_clean - SAME_BY_COINCIDENCE) == []
