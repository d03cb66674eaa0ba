import json

import pytest
from hypothesis import given, strategies as st

import antiyoy_codec as ac
from antiyoy_codec.analysis import balance
from benchmarks.level_audit import around, steps_from
from tests.levels import CODES

OWNERS = {"G": "green", "R": "red", "B": "blue", ".": "neutral"}


def columns(*texts):
    """A level with a column of hexes for each text. A space is sea."""
    hexes = [
        ac.Hex((10 + row, 1 + column), OWNERS[letter])
        for column, text in enumerate(texts)
        for row, letter in enumerate(text)
        if letter != " "
    ]
    return ac.ClassicLevel(land=hexes)


def figures(level):
    keys = "hexes", "share", "frontier", "distance"
    return {each["owner"]: tuple(each[key] for key in keys) for each in ac.summary(level)["kingdoms"]}


@pytest.mark.parametrize(
    ("strip", "expected"),
    [
        ("GG...RR.", {"green": (2, 3, 1, 4), "red": (2, 4, 1, 4)}),
        ("GGRR", {"green": (2, 2, 1, 1), "red": (2, 2, 1, 1)}),
        ("GG..RR....BB", {"green": (2, 3, 1, 3), "red": (2, 5, 2, 3), "blue": (2, 4, 1, 5)}),
        ("GG. RR ...", {"green": (2, 3, 0, None), "red": (2, 2, 0, None)}),
        ("GGR.G.RR", {"green": (2, 4, 1, 5), "red": (2, 4, 1, 5)}),
        ("GG..GG", {"green": (4, 6, 0, None)}),
        ("G.R", {}),
    ],
)
def test_hexes_share_frontier_and_distance_on_a_strip(strip, expected):
    assert figures(columns(strip)) == expected


@given(st.lists(st.text("GRB... ", min_size=6, max_size=6), min_size=1, max_size=6))
def test_spheres_match_one_search_from_each_kingdom(texts):
    board = columns(*texts).board
    homes = {owner: [at for each in held for at in each.hexes] for owner, held in board.kingdoms.items()}
    steps = {owner: steps_from(hexes, board) for owner, hexes in homes.items()}
    expected = {}
    for owner, own in steps.items():
        others = [each for other, each in steps.items() if other != owner]
        sphere = {at for at in own if all(own[at] < each.get(at, 99) for each in others)}
        frontier = {at for at in sphere if (set(around(at)) & set(board)) - sphere}
        gaps = [each[at] for each in others for at in homes[owner] if at in each]
        expected[owner] = sphere, frontier, min(gaps, default=None)
    assert {owner: each[:3] for owner, each in balance.spheres(board).items()} == expected


@pytest.mark.parametrize(
    ("strip", "rivals"), [("GG..RR..BB", [1, 2, 1]), ("GG.RR.BB", [1, 2, 1]), ("GG.RR BB", [1, 1, 0])]
)
def test_rivals_are_the_spheres_that_touch_even_across_a_tie(strip, rivals):
    assert [each["rivals"] for each in ac.summary(columns(strip))["kingdoms"]] == rivals


ADVICE = " Figures are a rough guide: antiyoy playtest shows who wins."
EVEN = "Income, rivals and money, taken together, favour no kingdom."


@pytest.mark.parametrize(
    ("level", "favoured", "sentence"),
    [
        (columns(".GG..RR.."), [], EVEN),
        (columns("GGRR").set_money([(10, 1), (12, 1)], -4), [], EVEN),
        (
            columns("GGGRRR").place([(14, 1), (15, 1)], "farm"),
            ["red"],
            "The opening figures favour red, which has more income within reach (11 against 3) than green.",
        ),
        (
            columns("GGRR").set_money((12, 1), 50),
            ["red"],
            "The opening figures favour red, which has more money (50 against 10) than green.",
        ),
        (
            columns("GGRRRBB"),
            ["green", "blue"],
            "The opening figures favour green and blue, which have fewer rivals (1 against 2) than red.",
        ),
    ],
)
def test_the_sentence_claims_only_what_the_figures_show(level, favoured, sentence):
    facts = ac.summary(level)
    assert (facts["favoured"], facts["fairness"]) == (favoured, sentence + ADVICE)


def test_one_kingdom_is_not_favoured():
    assert ac.summary(columns("GG..."))["favoured"] == []


def test_a_legacy_levels_money_is_what_a_paste_leaves():
    facts = ac.summary(ac.convert(columns("GGRR").set_money((12, 1), 500), "legacy").level)
    assert ([each["money"] for each in facts["kingdoms"]], facts["favoured"]) == ([10, 10], [])


@pytest.mark.parametrize("code", CODES.values(), ids=CODES)
def test_info_prints_the_summary_as_json(antiyoy, code):
    assert json.loads(antiyoy("info", "-", "--json", stdin=code).out) == ac.summary(ac.loads(code))


def test_info_ends_with_the_spheres_and_the_sentence(antiyoy):
    assert antiyoy("info", "-", stdin=ac.dumps(columns("GG..RR BBB"))).out.splitlines()[-6:] == [
        "          share  frontier  distance    rivals",
        "green         3         1         3         1",
        "red           3         1         3         1",
        "blue          3         0         -         0",
        "",
        "The opening figures favour blue, which has fewer rivals (0 against 1) than green." + ADVICE,
    ]
