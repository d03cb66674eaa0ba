import re

import pytest

import antiyoy_codec as ac
from antiyoy_codec.rendering.palette import colour_of
from antiyoy_codec.rendering.terminal_colours import terminal_number
from tests.antiyoy_codec.rendering.levels import HOSTILE, ISLES, classic, hd, mark, named

ANSI = re.compile("\x1b\\[[0-9;]*m")


def map_of(level, **options):
    return "\n" + ac.render(level, **options).split("\n\n")[0] + "\n"


def test_rows_count_upwards_and_each_column_stands_half_a_hex_higher():
    level = classic("0 0 0 0,1 0 1 4,0 1 7 1,")
    assert (
        map_of(level)
        == r"""
 __
/rT\__
\__/.^\
/g \__/
\__/
"""
    )


def test_a_province_has_one_outline_and_its_number_under_its_capital():
    level = classic("0 0 0 3,1 0 0 0,0 1 0 0,", units="0 1 2 true,", provinces="0@0@1@Home@1,")
    assert (
        map_of(level)
        == r"""
 __
/g \__
\   g2\
/gC __/
\01/
"""
    )
    assert "g green: 3 hexes, human\n    01 Home at 0,0: 3 hexes, 1 coin\n" in ac.render(level)


def test_coordinates_widen_the_hexes_to_fit():
    assert (
        map_of(hd("-12 -1 red,-12 0 gray,"), coordinates=True)
        == r"""
 -1  0
     ___
 ___/.  \
/r  \-12/
\-12/
 -1  0
"""
    )


def test_the_worst_mark_on_a_hex_shows_and_so_does_one_at_sea():
    marks = [
        mark("note", (0, 0), code="a"),
        mark("error", (0, 0), code="b"),
        mark("warning", (0, 1), code="c"),
    ]
    text = ac.render(classic("0 0 0 0,"), marks=iter(marks))
    assert text.startswith("\n ___ ~~*\n/g !\\\n\\___/\n")
    assert text.endswith("! error[b]: at 0,0\n* warning[c]: at 0,1\n' note[a]: at 0,0\n")


@pytest.mark.parametrize(
    "level",
    [
        classic("".join(f"{number} 0 {number} 0," for number in range(11))),
        hd("".join(f"{number} 0 {colour}," for number, colour in enumerate(ac.HdColour))),
    ],
)
def test_every_colour_has_its_own_letter(level):
    letters = re.findall(r"/(.) \\", map_of(level))
    assert len(set(letters)) == len(level.board)
    for letter, tile in zip(reversed(letters), level.board.values(), strict=True):
        assert f"\n{letter} {tile.owner.replace('_', ' ')}: 1 hex" in ac.render(level)


def test_what_a_mod_adds_is_shown_as_unknown():
    level = classic("0 0 12 9,1 0 0 0,", units="1 0 7 true,")
    assert re.findall(r"/(..)\\", map_of(level)) == ["g%", "??"]
    assert "? unknown piece  % unknown rank\n" in ac.render(level)
    assert "? unknown colour 12: 1 hex\n" in ac.render(level)


def test_colour_changes_no_character():
    level = ac.load(ISLES)
    plain, coloured = ac.render(level), ac.render(level, colour=True)
    assert plain.isascii()
    assert "\x1b" not in plain
    assert [line.rstrip() for line in ANSI.sub("", coloured).splitlines()] == plain.splitlines()
    assert "48;5;71m" in coloured  # #5faf5f, for green's #60b55c.


@pytest.mark.parametrize("colours", [ac.Colour, ac.HdColour])
def test_each_colour_has_a_terminal_colour_of_its_own(colours):
    assert len({terminal_number(colour_of(each)) for each in colours}) == len(colours)


def test_defence_is_the_last_character_of_a_hex():
    level = classic("0 0 0 4,1 0 0 0,2 0 0 0,3 0 1 3,")
    assert re.findall(r"([gr].)(.)", map_of(level, defence=True)) == [
        ("rC", "1"),
        ("g ", " "),
        ("g ", "2"),
        ("gT", "2"),
    ]


@pytest.mark.parametrize("colour", [False, True])
def test_control_characters_in_names_are_escaped(colour):
    text = ac.render(named(HOSTILE), colour=colour)
    assert "<a>\"&'\\x1b[2J\\u202e\\x00 at 0,0" in text
    assert ANSI.sub("", text).replace("\n", "").isprintable()
