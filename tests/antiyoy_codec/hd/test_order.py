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


@pytest.mark.parametrize(
    ("size", "width", "height"),
    [
        ("tiny", 1, 1.6),
        ("small", 1.3, 2.08),
        ("normal", 1.7, 2.72),
        ("big", 2, 3.2),
        ("large", 2.9, 4.64),
        ("giant", 3.9, 6.24),
        ("giant_landscape", 6.4, 4),
    ],
)
def test_lower_neighbours_come_in_the_order_of_their_cells_on_the_screen(size, width, height):
    """In screen widths, a hex has a radius of 0.07, a cell is 0.21 wide, and (0, 0) is at the centre."""

    def cell(row, column):
        x, y = width / 2 + 0.105 * column, height / 2 + 0.07 * 3**0.5 * (row + column / 2)
        return x / 0.21 // 1, y / 0.21 // 1

    for (row, column), near in ordered_field(hd.HdSize(size)).items():
        cells = [cell(*at) for at in near if 2 * at[0] + at[1] < 2 * row + column]
        assert cells == sorted(cells)
