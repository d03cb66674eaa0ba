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
    assert balance.spheres(board) == expected


EQUAL = "No kingdom is favoured: shares, land, money, armies and frontiers are about equal."


@pytest.mark.parametrize(
    ("level", "favoured", "sentence"),
    [
        (columns(".GG..RR.."), [], EQUAL),
        (columns("GG..."), [], "No kingdom is favoured: there are fewer than two."),
        (columns("GGRR").set_money([(10, 1), (12, 1)], -4), [], EQUAL),
        (
            columns("..GG..RR...."),
            ["red"],
            "Red is favoured: it has the largest share of the land (7 hexes, against 5 for green).",
        ),
        (
            columns("GGGRR").place((14, 1), "peasant"),
            ["green"],
            "Green is favoured: it has the largest share of the land (3 hexes, against 2 for red) "
            "and the most land at the start (3 hexes, against 2 for red).",
        ),
        (
            columns("GGRR").set_money((12, 1), 13).place((13, 1), "baron").place((11, 1), "peasant"),
            ["red"],
            "Red is favoured: it has the most money (13 coins, against 10 for green) "
            "and the strongest army (3 strength points, against 1 for green).",
        ),
        (
            columns("GGRRBB"),
            ["green", "blue"],
            "Green and blue are favoured: they have the shortest frontier (1 hex, against 2 for red).",
        ),
    ],
)
def test_the_sentence_says_who_is_favoured_and_why(level, favoured, sentence):
    facts = ac.summary(level)
    assert (facts["favoured"], facts["fairness"]) == (favoured, sentence)


@pytest.mark.parametrize(("longest", "favoured"), [(15, []), (16, ["green"])])
def test_a_frontier_may_be_half_as_long_again_as_another(longest, favoured):
    board = columns("GGRR").board
    lengths = {ac.Colour.GREEN: 10, ac.Colour.RED: longest}
    spheres = {owner: balance.Sphere(range(20), range(length), 1) for owner, length in lengths.items()}
    assert balance.favoured(board, spheres)[0] == favoured


@pytest.mark.parametrize("code", CODES.values(), ids=CODES)
def test_info_prints_the_summary_as_json(antiyoy, code):
    assert json.loads(antiyoy("info", "-", "--json", stdin=code).out) == ac.summary(ac.loads(code))


def test_info_ends_with_the_spheres_and_the_sentence(antiyoy):
    assert antiyoy("info", "-", stdin=ac.dumps(columns("GG..RR BBB"))).out.splitlines()[-6:] == [
        "          share  frontier  distance",
        "green         3         1         3",
        "red           3         1         3",
        "blue          3         0         -",
        "",
        "Blue is favoured: it has the most land at the start (3 hexes, against 2 for green) "
        "and the shortest frontier (0 hexes, against 1 for green).",
    ]


def test_a_unit_of_unknown_strength_counts_as_a_peasant():
    land = columns("GG..RR").land
    board = ac.ClassicLevel(land, [ac.classic.Unit((10, 1), 9)]).board
    assert "(1 strength point, against 0 for red)" in balance.favoured(board, balance.spheres(board))[1]
