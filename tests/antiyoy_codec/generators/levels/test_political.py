from collections import Counter

import pytest
from PIL import Image, ImageDraw, ImageOps

import antiyoy_codec as ac
from antiyoy_codec.generators import GenerationError
from tests.antiyoy_codec.generators.levels.quick import generate_level


def stripes(*colours, sea="white", border="black"):
    """Countries of equal height, from the top down."""
    image, height = Image.new("RGB", (200, 280), sea), 240 // len(colours)
    for number, colour in enumerate(colours):
        box = 20, 20 + height * number, 179, 20 + height * (number + 1)
        ImageDraw.Draw(image).rounded_rectangle(box, 0, colour, border)
    ImageDraw.Draw(image).polygon([(10, 10), (50, 10), (10, 50)], sea)
    ImageDraw.Draw(image).polygon([(190, 270), (110, 270), (190, 200)], sea)
    return image


def political(image, **settings):
    level = generate_level(image, political=True, seed=1, **settings)
    assert [each for each in ac.check(level) if each.severity is not ac.Severity.NOTE] == []
    return level


def from_the_top(level):
    """The owners down the middle column."""
    column = sorted(at[1] for at in level.board)[len(level.board) // 2]
    hexes = sorted((at for at in level.board if at[1] == column), reverse=True)
    return list(dict.fromkeys(str(level.board[at].owner) for at in hexes))


@pytest.mark.parametrize("sea", ["white", "#aad3df", (0, 0, 0)])
def test_each_colour_is_one_kingdom_in_the_game_colour_most_like_it(sea):
    level = political(stripes("#22c", "#c22", "#2a2", sea=sea))
    assert from_the_top(level) == ["blue", "red", "green"]
    assert [len(each.capitals) for each in level.board.provinces] == [1, 1, 1]


def test_a_margin_is_cut_off():
    image = ImageOps.expand(stripes("#c22", "#2a2", sea="#48c"), 20, "white")
    assert from_the_top(political(image)) == ["red", "green"]


def test_a_colour_that_is_used_twice_is_one_kingdom_with_two_provinces():
    board = political(stripes("#f4c2c2", "#cfe8b0", "#f4c2c2")).board
    assert {str(owner): len(held) for owner, held in board.kingdoms.items()} == {"green": 1, "red": 2}


@pytest.mark.parametrize(("rules", "last"), [("generic", ["neutral"]), ("slay", [])])
def test_colours_beyond_the_players_are_neutral_or_go_to_a_neighbour(rules, last):
    level = political(stripes("#c22", "#2a2", "#cc2"), players=2, rules=rules)
    assert (from_the_top(level), level.board.rules) == (["red", "green", *last], rules)


@pytest.mark.parametrize(("rules", "farms"), [("generic", {"green": 1, "red": 1}), ("slay", {})])
def test_a_farm_each_keeps_generic_rules_where_no_land_is_neutral(rules, farms):
    board = political(stripes("#c22", "#2a2"), rules=rules).board
    assert (Counter(tile.owner for tile in board.values() if tile.piece == "farm"), board.rules) == (
        farms,
        rules,
    )


def test_every_kingdom_is_human_if_there_are_fewer_than_the_humans():
    assert len(political(stripes("#c22", "#2a2"), to="hd", humans=5).board.humans) == 2


def test_one_colour_is_refused():
    with pytest.raises(GenerationError, match="needs land in two or more colours"):
        political(stripes("#c22"))
