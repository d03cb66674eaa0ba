from itertools import combinations
from typing import get_args

import pytest

import antiyoy_codec as ac
from antiyoy_codec.board import names
from antiyoy_codec.hd import HdSize, PlayerKind, Ruleset, enums


@pytest.mark.parametrize(
    ("enum", "ascending"),
    [
        (ac.Severity, "note warning error"),
        (ac.Rank, "peasant spearman baron knight"),
        (ac.Size, "small medium big huge"),
        (ac.Difficulty, "easy normal hard expert balancer master"),
        (HdSize, "tiny small normal big large giant giant_landscape"),
    ],
)
def test_members_and_their_names_compare_by_meaning(enum, ascending):
    assert sorted(enum) == ascending.split()
    for low, high in combinations(ascending.split(), 2):
        for a, b in [(enum(low), enum(high)), (enum(low), high), (low, enum(high))]:
            assert (a < b, a <= b, a > b, a >= b, b > a, b < a) == (True, True, False, False, True, False)
    for each in enum:
        assert (each < each, each <= each, each > each, each >= each) == (False, True, False, True)


def test_unknown_values_sort_by_number_or_last():
    assert [each.number for each in sorted(map(ac.Size.from_number, [10, 9, 3, -1, 4]))] == [-1, 3, 4, 9, 10]
    assert sorted(map(HdSize.from_word, ["world", "huge", "tiny"])) == ["tiny", "huge", "world"]


def test_other_text_compares_alphabetically():
    assert sorted([ac.Piece.TOWER, ac.Rank.KNIGHT, "other", ac.Size.BIG]) == [
        "big",
        "knight",
        "other",
        "tower",
    ]
    with pytest.raises(TypeError):
        assert ac.Rank.KNIGHT > 3


def test_only_no_piece_is_false():
    assert [each for each in (*ac.Piece, ac.Piece.from_number(8), *ac.Colour) if not each] == [ac.Piece.NONE]


def test_a_goal_says_what_its_argument_is():
    assert {kind: kind.takes for kind in ac.GoalKind if kind.takes} == {
        "survive_long_enough": "turns",
        "destroy_target_kingdom": "colour",
        "reach_target_income": "income",
        "ensure_target_victory": "colour",
    }


@pytest.mark.parametrize(
    "enum",
    [
        ac.Colour,
        ac.HdColour,
        ac.Piece,
        ac.Rank,
        ac.Size,
        HdSize,
        ac.Difficulty,
        ac.Stance,
        ac.GoalKind,
        Ruleset,
        PlayerKind,
    ],
)
def test_the_literal_types_list_every_name(enum):
    literal = getattr(enums if enum in (Ruleset, PlayerKind) else names, f"{enum.__name__}Name")
    assert list(get_args(literal)) == [name.lower() for name in enum.__members__]
