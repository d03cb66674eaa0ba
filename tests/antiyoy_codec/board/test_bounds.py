import attrs
import pytest

import antiyoy_codec as ac
from antiyoy_codec.board.bounds import FIELD, ORIGINAL_SIZES
from antiyoy_codec.hd.enums import FIELDS


def test_the_original_games_field_ends_at_row_84_and_column_54():
    inside, outside = [(0, 0), (84, 54)], [(-1, 0), (0, -1), (85, 54), (84, 55)]
    assert FIELD.outside(inside + outside) == outside
    assert [at for at in inside + outside if at in FIELD] == inside


@pytest.mark.parametrize(
    ("bounds", "land", "shift"),
    [
        (FIELD, [(84, 54), (0, 0)], (0, 0)),
        (FIELD, [(86, 57), (80, 50)], (-2, -3)),
        (FIELD, [(-2, -3)], (2, 3)),
        (FIELD, [(0, 0), (85, 0)], None),
        (FIELD, [(0, 0), (0, 55)], None),
        (FIELDS[ac.hd.HdSize.TINY], [(7, 0)], (-1, 0)),
        (FIELDS[ac.hd.HdSize.TINY], [(-7, 1)], (1, 0)),
        (FIELDS[ac.hd.HdSize.TINY], [(0, 1), (12, 1)], (-6, -1)),
    ],
)
def test_the_least_shift_brings_land_inside(bounds, land, shift):
    assert bounds.shift_to_fit(land) == shift


@pytest.mark.parametrize(
    ("land", "size"),
    [
        ([(0, 1), (11, 13)], "small"),
        ([(0, 1), (12, 12)], "small"),
        ([(0, 1), (12, 13)], "big"),
        ([(0, 14)], "medium"),
        ([(0, 27)], "huge"),
        ([(0, 0)], "huge"),
    ],
)
def test_the_default_size_holds_the_land_where_it_is(land, size):
    assert ac.ClassicLevel(map(ac.Hex, land)).size == ac.LegacyLevel(map(ac.legacy.Hex, land)).size == size


@pytest.mark.parametrize(
    ("before", "after", "size", "expected"),
    [
        ([(5, 5)], [(5, 14)], "small", ((0, -1), "small")),
        ([(5, 5)], [(5, 1), (0, 14)], "small", ((0, 0), "medium")),
        ([(5, 5)], [(0, 1), (20, 2)], "small", ((0, 0), "small")),
        ([(5, 5)], [(0, 1), (21, 1)], "small", ((0, 0), "big")),
        ([(0, 1), (20, 2)], [(0, 1), (21, 1)], "small", ((0, 0), "big")),
        ([(0, 1), (21, 1)], [(0, 1), (30, 1)], "small", ((0, 0), "small")),  # It was too tall already.
        ([(5, 14)], [(5, 55)], "small", ((0, -1), "small")),  # It was unbuildable already.
        ([(5, 55)], [(5, 56)], "small", ((0, 0), "small")),  # It was outside the field already.
        ([(5, 5)], [(-1, 5)], "3", ((1, 0), "3")),
    ],
)
def test_turned_land_is_made_as_playable_as_it_was(before, after, size, expected):
    assert ORIGINAL_SIZES.refit(before, after, ac.Size.from_word(size)) == expected


def test_a_size_that_the_game_lacks_sets_no_bounds():
    assert attrs.evolve(ac.new_level(), size=ac.Size.from_number(3)).board.bounds is None
