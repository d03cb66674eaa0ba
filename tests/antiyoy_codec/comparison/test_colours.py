import pytest

import antiyoy_codec as ac
from antiyoy_codec import hd
from tests.levels import CLASSIC, edited


def hd_level(players):
    """A level with a province for each player, in turn order. A star marks a human."""
    colours = players.replace("*", "").split()
    return ac.HdLevel(
        [hd.Hex((row, column), colour) for column, colour in enumerate(colours) for row in (0, 1)],
        [hd.Player(each.strip("*"), "human" if "*" in each else "ai_balancer") for each in players.split()],
    )


def new_colours(level, target):
    """The colours of the converted land, from west to east."""
    board = ac.convert(level, target).level.board
    return " ".join(dict.fromkeys(board[at].owner for at in sorted(board, key=lambda at: at[1])))


def test_the_colours_follow_the_hd_games_table():
    level = hd_level("aqua* red lavender cyan yellow rose mint green orchid whiskey")
    assert new_colours(level, "classic") == "green red blue cyan yellow rust dark_green olive magenta orange"


@pytest.mark.parametrize(
    ("players", "target", "colours", "first"),
    [
        ("lavender aqua", "classic", "blue green", "blue"),
        ("lavender* ice yellow", "classic", "blue cyan yellow", "blue"),
        ("ice* red lavender", "classic", "green red blue", "green"),
        # After dark green the second seat would be neutral, and the game gives it blue instead.
        ("aqua* lavender* red", "classic", "dark_green blue red", "dark_green"),
        ("lavender* yellow red", "legacy", "green yellow rust", "green"),
    ],
)
def test_colours_are_kept_where_the_humans_and_the_turn_order_allow(players, target, colours, first):
    level = hd_level(players)
    assert new_colours(level, target) == colours
    assert ac.convert(level, target).level.board.seats[0].colour == first


def test_a_kingdom_that_must_change_colour_avoids_the_colour_of_a_lone_hex():
    level = ac.loads(edited(CLASSIC, "info:1", "info:2", "30 6 7 0", "30 6 3 0"))
    board = ac.convert(level, "legacy").level.board
    assert [board[at].owner for at in [(31, 5), (30, 8), (28, 5), (30, 6)]] == [
        "green",
        "blue",
        "yellow",
        "cyan",
    ]


def test_hd_holds_sixteen_colours():
    land = [ac.Hex((30, 1 + index), 20 + index) for index in range(17)]
    assert (
        len({each.owner for each in ac.convert(ac.ClassicLevel(land[:16], humans=0), "hd").level.land}) == 16
    )
    with pytest.raises(ac.LevelCodeError, match="it has 17 colours, and HD has 16"):
        ac.convert(ac.ClassicLevel(land, humans=0), "hd")
