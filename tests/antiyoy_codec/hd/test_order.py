from itertools import islice

import pytest

from antiyoy_codec import hd
from antiyoy_codec.board import neighbours
from antiyoy_codec.hd.order import java_random, ordered_field
from tests.matches import strip


def test_java_random_gives_javas_numbers():
    assert list(islice(java_random(42, 10), 5)) == [0, 3, 8, 4, 0]
    assert list(islice(java_random(0, 100), 5)) == [60, 48, 29, 47, 15]
    # For a power of two, the top bits of new Random(42).nextInt(), which is -1170105035.
    assert next(java_random(42, 16)) == (-1170105035 % 2**32) >> 28


@pytest.mark.parametrize("size", hd.HdSize)
def test_a_field_starts_at_its_centre_and_joins_all_neighbours(size):
    field = ordered_field(size)
    assert list(field)[:8] == [(0, 0), *neighbours((0, 0)), (2, 0)]
    assert all(sorted(field[at]) == sorted(field.keys() & neighbours(at)) for at in field)


@pytest.mark.parametrize(
    ("picture", "income", "upkeep"),
    [("aT aF", 2, 1), ("aT a4 aT", 3, 2), ("aT aT", 2, 1), ("a aF", 6, 0), ("aC aF", 6, 0)],
)
def test_the_economy_counts_what_a_new_capital_replaces(picture, income, upkeep):
    (province,) = strip(picture).board.provinces
    assert (province.income, province.upkeep) == (income, upkeep)
