"""The exact text that each repair of each rule gives."""

import pytest

import antiyoy_codec as ac
from antiyoy_codec.checks.all_rules import RULES
from tests.antiyoy_codec.checks.samples import (
    HD_PLAYERS,
    classic,
    hd,
    legacy,
    with_land,
    with_messages,
    with_relations,
)


def row_of_two(row, column, size=1):
    """A legacy code of one province."""
    return f"1 {size} 1 3/{row} {column} 0 3 0 0 10#{row} {column + 1} 0 0 0 0 10"


def hd_pair(row, column, size="tiny"):
    """An HD code of one province."""
    land = hd().split("#hexes:")[1].split("#")[0]
    entries = "3>0<0<0<25<Mistvale,0<2<1<10<Redford,3<0<2<50<Ледник,"
    return hd(
        *(land, f"{row} {column} aqua city -1,{row + 1} {column} aqua,", "tiny", size),
        *(entries, f"1>{row}<{column}<0<25<Mistvale,"),
    )


def named(name):
    return classic("Greenton", name)


def with_units(records):
    return classic("29 5 1 true,", records)


# The rule, a text that breaks it, and the text after the repair.
SAFE = [
    ("hex-repeated", with_land("28 6 0 0,28 6 0 0,"), classic()),
    ("hex-repeated", legacy() + "#28 6 0 0 0 0 25", legacy()),
    ("hex-repeated", hd("1 1 gray,", "1 1 gray,1 2 red,"), hd()),
    ("hex-repeated", with_land("28 6 0 0,30 7 7 2,"), with_land("30 7 7 2,")),
    ("unit-repeated", with_units("29 5 1 true,29 5 1 true,"), classic()),
    (
        "unit-repeated",
        with_units("29 5 1 true,28 6 2 true,29 5 1 true,28 6 1 true,"),
        with_units("28 6 2 true,29 5 1 true,28 6 1 true,"),
    ),
    ("unit-id", hd("peasant 0", "peasant -1"), hd()),
    ("unit-id", hd("1 2 red", "1 2 red baron 0"), hd("1 2 red", "1 2 red baron 1", "ids:1", "ids:2")),
    ("no-seats", classic("1 1 11", "1 0 0"), classic("1 1 11", "1 0 11")),
    ("no-seats", legacy("1 1 1 3", "1 1 1 10000000"), legacy("1 1 1 3", "1 1 1 11")),
    ("version-zero", hd("def 1", "def 0"), hd()),
    ("version-zero", hd("tiny,-1", "tiny,0"), hd()),
    ("version-zero", hd("tiny,-1", "tiny,0", "def 1", "def 2"), hd("def 1", "def 2")),
    ("version-zero", hd("tiny,-1", "tiny,1", "def 1", "def 0"), hd("tiny,-1", "tiny,1")),
    ("messages-dropped", with_messages("Go@"), with_messages("Go  @")),
    ("messages-dropped", with_messages("Run@"), with_messages("Run @")),
    ("messages-dropped", with_messages("A@B@"), with_messages("A@B @")),
]
UNSAFE = [
    ("relations-without-diplomacy", classic("relations:", "relations:0 2 1,"), with_relations("0 2 1,")),
    ("relation-ignored", with_relations("1 2 2,0 1 3,0 1 2,"), with_relations("1 2 2,0 1 2,")),
    ("relation-ignored", with_relations("0 1 2,0 3 2,"), with_relations("0 1 2,")),
    ("relation-ignored", hd("999,", "999,war red mint 0,"), hd()),
    ("relation-overridden", with_relations("0 1 1,1 2 2,1 2 0,"), with_relations("1 2 2,1 2 0,")),
    ("relation-overridden", hd("diplomacy:", "diplomacy:friend aqua red 0,"), hd()),
    ("hex-outside-field", with_land("-1 5 7 0,"), classic()),
    ("hex-outside-field", row_of_two(-2, 5), row_of_two(0, 5)),
    ("hex-outside-field", row_of_two(85, 5), row_of_two(84, 5)),
    ("hex-outside-field", row_of_two(30, -1), row_of_two(30, 1)),
    ("hex-outside-field", row_of_two(-2, 5) + "#500 5 7 0 0 0 10", row_of_two(0, 5)),
    ("hex-outside-size", hd_pair(0, 5), hd_pair(0, 5, "small")),
    ("hex-outside-size", hd_pair(0, 6), hd_pair(0, 6, "normal")),
    ("hex-outside-size", hd_pair(100, 0), hd_pair(5, 0)),
    ("unknown-size", classic("size:1", "size:3"), classic()),
    ("unknown-size", with_land("30 14 7 0,", 3), with_land("30 14 7 0,", 2)),
    ("unknown-size", with_land("30 54 7 0,", 3), with_land("30 54 7 0,", 9)),
    ("hex-unbuildable", row_of_two(30, 13), row_of_two(30, 13, size=2)),
    ("hex-unbuildable", row_of_two(30, 26), row_of_two(30, 26, size=9)),
    ("hex-unbuildable", row_of_two(30, 0), row_of_two(30, 1)),
    ("hex-unbuildable", row_of_two(30, 0, size=4), row_of_two(30, 1, size=4)),
    ("hex-unbuildable", row_of_two(30, 45, size=2), row_of_two(30, 25, size=2)),
    ("land-too-tall", with_land("66 5 7 0,"), with_land("66 5 7 0,", 4)),
    ("land-too-tall", with_land("66 6 7 0,"), with_land("66 6 7 0,", 9)),
    ("unknown-goal", classic("def 0", "survive_long_enuogh 7"), classic("def 0", "survive_long_enough 7")),
    ("unknown-goal", classic("def 0", "xyzzy 7"), classic("def 0", "def 7")),
    (
        "no-players",
        hd(HD_PLAYERS, ""),
        hd(HD_PLAYERS, "human>aqua>-,ai_balancer>red>-,ai_balancer>ice>-,"),
    ),
    ("unknown-player", hd("human>", "humen>"), hd()),
    ("unknown-player", hd(">aqua>", ">aqau>"), hd()),
    ("unknown-player", hd("ai_balancer>red", "xyzzy>red"), hd()),
    ("unknown-player", hd("entities:", "entities:human>xyzzy>X,"), hd()),
    (
        "player-never-moves",
        hd("ai_balancer>red", "ai_hard>red", "ai_balancer>ice", "ai_random>ice"),
        hd("ai_balancer>ice", "ai_random>ice"),
    ),
    ("player-skipped", hd("entities:", "entities:human>gray>G,"), hd()),
    ("player-skipped", hd("#provinces", "human>red>Second,#provinces"), hd()),
    ("turn-out-of-range", hd("turn:0 0", "turn:3 4"), hd("turn:0 0", "turn:0 4")),
    ("unknown-section", hd("turn:0 0", "turn:x"), hd("turn:0 0#", "")),
    ("unknown-setting", hd_pair(0, 5, "world"), hd_pair(0, 5, "small")),
    ("unknown-setting", hd("def 1", "dule 1", "tiny", "big"), hd("def 1", "duel 1", "tiny", "big")),
    ("unknown-setting", hd("def 1", "xyzzy 1"), hd()),
    ("hex-repeated", with_land("30 7 7 2,"), classic("30 7 7 0", "30 7 7 2")),
    ("hex-repeated", hd("1 1 gray,", "1 1 gray,0 1 red pine -1,"), hd("gray palm", "red palm")),
    ("hex-repeated", hd("1 1 gray,", "1 1 gray,1 1 gray pine -1,"), hd("1 1 gray", "1 1 gray pine -1")),
    ("unknown-colour", classic("30 5 7 1", "30 5 11 1"), classic()),
    ("unknown-colour", legacy("30 5 7 1", "30 5 -1 1"), legacy()),
    ("unknown-colour", hd("1 2 red", "1 2 rde"), hd()),
    ("unknown-colour", hd("1 1 gray", "1 1 xyzzy"), hd()),
    ("unknown-piece", classic("30 6 7 0", "30 6 7 8"), classic()),
    ("unknown-piece", legacy("28 6 0 0", "28 6 0 -1"), legacy()),
    ("unknown-piece", hd("palm", "plam"), hd()),
    ("unknown-piece", hd("1 1 gray", "1 1 gray mountain -1"), hd()),
    ("money-negative", classic("@25,", "@-1,"), classic("@25,", "@0,")),
    ("money-negative", hd("<25<", "<-30<"), hd("<25<", "<0<")),
    ("money-overflow", classic("@50,", "@2147483647,"), classic("@50,", "@1000000000,")),
    ("money-overflow", hd("<10<", "<2147483647<"), hd("<10<", "<1000000000<")),
    ("entry-without-province", classic("@25,", "@25,40@9@4@Sea@1,"), classic()),
    ("entry-overridden", classic("provinces:", "provinces:29@5@4@Early@5,"), classic()),
    (
        "entry-overridden",
        classic("Greenton@25,", "Early@25,29@5@4@Late,"),
        classic("28@5@1@Greenton@25,", "29@5@4@Late@25,"),
    ),
    # The free hex with the most neighbours of its own colour; with none free, a unit goes before a tower.
    (
        "capital-added",
        classic("28 5 0 3", "28 5 0 0"),
        classic("28 5 0 3", "28 5 0 0", "28 6 0 0", "28 6 0 3"),
    ),
    (
        "capital-replaces",
        classic("29 8 2 3,30 8 2 0", "29 8 2 4,30 8 2 1"),
        classic("29 8 2 3,30 8 2 0", "29 8 2 4,30 8 2 3"),
    ),
    (
        "capital-replaces",
        classic("29 8 2 3,30 8 2 0", "29 8 2 7,30 8 2 0", "units:", "units:30 8 1 true,"),
        classic("29 8 2 3,30 8 2 0", "29 8 2 7,30 8 2 3"),
    ),
    (
        "capital-replaces",
        classic("29 8 2 3,30 8 2 0", "29 8 2 0,30 8 2 6", "units:", "units:29 8 1 true,"),
        classic("29 8 2 3,30 8 2 0", "29 8 2 0,30 8 2 3", "units:", "units:29 8 1 true,"),
    ),
    ("name-replaced", named("Orléans★"), named("Orleans")),
    ("name-replaced", named("Mönç＃"), named("Mönc")),
    (
        "name-replaced",
        classic("Greenton", "É", "Redford", "Юг é"),
        classic("Greenton", "E", "Redford", "Юг é"),
    ),
    ("html-escape", named("Tom &amp; Jerry"), named("Tom & Jerry")),
    ("html-escape", with_messages("1 &lt; 2 &gt; 0@"), with_messages("1 < 2 > 0@")),
    ("unit-outside-field", classic("units:", "units:85 5 1 true,"), classic()),
    ("unit-on-sea", classic("units:", "units:40 9 1 true,"), classic()),
    ("unknown-rank", with_units("29 5 0 true,28 6 2 true,"), with_units("29 5 1 true,28 6 2 true,")),
    ("unknown-rank", with_units("29 5 5 true,"), with_units("29 5 4 true,")),
    ("unknown-rank", legacy("0 0 1 1", "0 0 9 1"), legacy("0 0 1 1", "0 0 4 1")),
    ("unit-on-piece", classic("29 5 0 0", "29 5 0 4"), classic()),
    ("unit-on-piece", legacy("29 5 0 0", "29 5 0 1"), legacy()),
    ("unit-repeated", with_units("29 5 1 true,29 5 2 true,"), with_units("29 5 2 true,")),
]


def cases(rows):
    return pytest.mark.parametrize(("code", "text", "expected"), rows, ids=[row[0] for row in rows])


def description(code, unsafe):
    (repair,) = [each for each in RULES[code].repairs if each.unsafe == unsafe]
    return repair.description


def test_every_repair_has_a_case():
    tested = {(row[0], False) for row in SAFE} | {(row[0], True) for row in UNSAFE}
    assert sorted(tested) == sorted((code, each.unsafe) for code in RULES for each in RULES[code].repairs)


@cases(SAFE)
def test_a_safe_repair(code, text, expected):
    fixed = ac.fix(text)
    assert fixed.text == expected
    assert {(each.code, each.fix) for each in fixed.applied} == {(code, description(code, unsafe=False))}


@cases(UNSAFE)
def test_an_unsafe_repair(code, text, expected):
    fixed = ac.fix(text, unsafe=True)
    assert fixed.text == expected
    assert {(each.code, each.fix) for each in fixed.applied} == {(code, description(code, unsafe=True))}


@cases(UNSAFE)
def test_an_unsafe_repair_is_made_only_on_request(code, text, expected):
    assert ac.fix(text).text == text != expected


@pytest.mark.parametrize(
    "text",
    [named("Зелень"), named("★"), with_land("30 54 7 0,", 9), hd("1 1 gray,", "1 1 gray,0 70 gray,")],
    ids=["no letter is left", "nothing is left", "wider than any size", "wider than any HD size"],
)
def test_a_fault_that_no_repair_can_mend_is_left(text):
    fixed = ac.fix(text, unsafe=True)
    assert (fixed.text, fixed.applied) == (text, [])
    assert any(each.severity != "note" for each in fixed.remaining)
