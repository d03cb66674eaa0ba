"""Each limit in a rule, on both sides of its boundary."""

import pytest

import antiyoy_codec as ac
from tests.antiyoy_codec.checks.samples import (
    HD_PLAYERS,
    classic,
    hd,
    legacy,
    with_land,
    with_messages,
    with_relations,
)

NOTE, WARNING, ERROR = "note", "warning", "error"


def replacing(code, old, new, *more):
    """A function that writes its values into the code, at the braces of ``new``."""
    return lambda value: code(old, new.format(value), *more)


def hex_at(size):
    return lambda position: with_land(f"{position} 7 0,", size)


def spanning(size):
    """A function that makes the land span so many rows. Each column is half a row higher than the last."""
    return lambda rows: with_land(f"{28 + int(rows)} {6 if rows % 1 else 5} 7 0,", size)


def hd_hex_at(size):
    return replacing(hd, "1 1 gray,", "1 1 gray,{} gray,", "tiny", size)


FIELD_EDGES = ["0 5", "84 5", "30 0", "30 54"]
BEYOND_THE_FIELD = ["-1 5", "85 5", "30 -1", "30 55"]
unit_at = replacing(classic, "units:", "units:{} 1 true,")
general = replacing(classic, "general:1 1 11", "general:{}")
income_goal = replacing(classic, "def 0", "reach_target_income {}")

# The rule, a function from a value to a code, and the values that give each severity (None: no diagnostic).
# In the classic code green has 4 hexes, a tower and a peasant: an income of 4 and a profit of 1.
LIMITS = [
    ("hex-outside-field", hex_at(1), {None: FIELD_EDGES, ERROR: BEYOND_THE_FIELD}),
    ("unit-outside-field", unit_at, {None: FIELD_EDGES, ERROR: BEYOND_THE_FIELD}),
    ("unit-on-sea", unit_at, {WARNING: FIELD_EDGES, None: BEYOND_THE_FIELD}),
    *(
        (
            "hex-unbuildable",
            hex_at(size),
            {None: ["30 1", f"30 {last}", "30 55"], WARNING: ["30 0", f"30 {last + 1}"]},
        )
        for size, last in [(1, 13), (2, 26), (4, 26), (9, 40)]
    ),
    ("land-too-tall", spanning(1), {None: [17.5], NOTE: [18, 20.5], WARNING: [21]}),
    ("land-too-tall", spanning(2), {None: [17.5], NOTE: [18, 20.5], WARNING: [21]}),
    ("land-too-tall", spanning(4), {None: [38], NOTE: [38.5, 41], WARNING: [41.5]}),
    (
        "land-too-tall",
        lambda top: with_land(f"0 5 7 0,{top} 7 0,", 9),
        {None: ["58 6"], NOTE: ["59 5", "61 6"], WARNING: ["62 5"]},
    ),
    ("too-big-to-share", spanning(4), {None: [21.5], NOTE: [22, 22.5]}),
    ("too-big-to-share", spanning(2), {None: [22]}),
    *(
        (
            "hex-outside-size",
            hd_hex_at(size),
            {
                None: [f"-2 {across}", f"2 -{across}", *(f"{each // 2} {each % 2}" for each in (up, -up))],
                ERROR: [
                    *(f"-2 {across + 1}", f"2 -{across + 1}"),
                    *(f"{each // 2} {each % 2}" for each in (up + 1, -up - 1)),
                ],
            },
        )
        for size, across, up in [
            ("tiny", 4, 12),
            ("small", 5, 16),
            ("normal", 7, 21),
            ("big", 8, 25),
            ("large", 13, 37),
            ("giant", 17, 50),
            ("giant_landscape", 29, 31),
        ]
    ),
    (
        "unknown-size",
        replacing(classic, "size:1", "size:{}"),
        {None: [1, 2, 4, 9], WARNING: [0, 3, 5, 8, 10]},
    ),
    ("unknown-colour", replacing(classic, "30 6 7", "30 6 {}"), {None: [0, 10], WARNING: [-1, 11]}),
    ("unknown-piece", replacing(classic, "30 6 7 0", "30 6 7 {}"), {None: [0, 7], WARNING: [-1, 8]}),
    ("unknown-rank", replacing(classic, "5 1 true", "5 {} true"), {None: [1, 4], ERROR: [0, 5]}),
    ("unit-on-piece", replacing(classic, "29 5 0 0", "29 5 0 {}"), {None: [-1, 0], ERROR: [1, 8]}),
    ("unit-on-piece", replacing(legacy, "29 5 0 0", "29 5 0 {}"), {None: [-1, 0], ERROR: [1, 8]}),
    ("unit-id", replacing(hd, "peasant 0", "peasant {}"), {None: [0, 1], WARNING: [-1, -2]}),
    (
        "no-seats",
        general,
        {
            None: ["1 1 0", "1 0 1", "1 1 9999999"],
            ERROR: ["1 0 0", "1 -1 -1", "1 1 10000000", "1 1 10000001"],
        },
    ),
    ("too-few-fractions", general, {None: ["1 1 3", "1 0 0", "1 -1 -1"], NOTE: ["1 1 2", "1 1 0", "1 0 1"]}),
    ("humans-out-of-range", general, {None: ["1 0 11", "1 10 11"], NOTE: ["1 -1 11", "1 11 11"]}),
    ("unknown-difficulty", general, {None: ["0 1 11", "5 1 11"], WARNING: ["-1 1 11", "6 1 11"]}),
    (
        "first-player-changed",
        replacing(classic, "info:1", "info:{}"),
        {None: [0, 7, 9, 11], NOTE: [12, 15], WARNING: [8, 16]},
    ),
    (
        "human-without-province",
        replacing(classic, "1 1 11", "1 {} 11", "info:1", "info:0"),
        {None: [2, 3], WARNING: [4]},
    ),
    ("human-without-province", replacing(classic, "1 1 11", "1 {} 11"), {None: [3], WARNING: [4]}),
    ("turn-out-of-range", replacing(hd, "turn:0", "turn:{}"), {None: [0, 2], NOTE: [-1, 3, 4]}),
    ("version-zero", replacing(hd, "def 1", "def {}"), {None: [-1, 1], ERROR: [0]}),
    (
        "player-never-moves",
        replacing(hd, HD_PLAYERS, "human>aqua>A,ai_hard>mint>M,{}"),
        {ERROR: [""], WARNING: ["ai_random>red>R,"]},
    ),
    ("money-negative", replacing(classic, "@25,", "@{},"), {None: [0], WARNING: [-1]}),
    (
        "money-overflow",
        lambda below: classic("@50,", f"@{2**31 - 1 - below},"),  # Red has a profit of 3.
        {None: [301, 300], WARNING: [299]},
    ),
    (
        "bankrupt-at-once",
        replacing(classic, "@25,", "@{},", "5 1 true", "5 3 true"),  # A baron makes the loss 15.
        {None: [-1, 15, 16], NOTE: [0, 14]},
    ),
    (
        "money-ignored",
        lambda money: legacy().replace(" 25", f" {money}").replace(" 50", " 10"),
        {None: [10], NOTE: [9, 11]},
    ),
    ("several-capitals", replacing(classic, "28 6 0 0", "28 6 0 {}"), {None: [0], NOTE: [3]}),
    (
        "messages-dropped",
        with_messages,
        {None: ["Four@", "A@Go@", "😀😀@", " @", "A@B@C@"], WARNING: ["Run@", "A@B@", "😀!@"]},
    ),
    ("message-long", lambda length: with_messages("a" * length + "@"), {None: [199, 200], NOTE: [201]}),
    ("relation-ignored", with_relations, {None: ["0 0 1,", "0 2 1,"], WARNING: ["0 -1 1,", "0 3 1,"]}),
    (
        "decided-at-once",
        replacing(classic, "def 0", "survive_long_enough {}"),
        {None: [2], WARNING: [0, 1]},
    ),
    ("decided-at-once", income_goal, {None: [5], WARNING: [3, 4]}),
    ("decided-at-once", with_relations, {None: ["0 1 1,", "0 1 1,0 2 2,"], WARNING: ["0 1 1,0 1 2,"]}),
    # 12 hexes, each of which could hold a farm that gives 5.
    ("goal-unreachable", income_goal, {None: [59, 60], NOTE: [61, 119], WARNING: [120, 121]}),
]


@pytest.mark.parametrize(
    ("code", "text", "severity"),
    [
        pytest.param(code, make(value), severity, id=f"{code} {value}")
        for code, make, outcomes in LIMITS
        for severity, values in outcomes.items()
        for value in values
    ],
)
def test_a_limit_is_where_the_rule_says(code, text, severity):
    assert [each.severity for each in ac.check(text) if each.code == code] == ([severity] if severity else [])


@pytest.mark.parametrize(
    ("below", "turns"), [(0, "1 turn"), (2, "1 turn"), (3, "2 turns"), (299, "100 turns")]
)
def test_the_turn_of_an_overflow_is_counted(below, turns):
    (found,) = ac.check(classic("@50,", f"@{2**31 - 1 - below},"))
    assert found.message.endswith(f" overflows after {turns} of profit, and goes bankrupt")
