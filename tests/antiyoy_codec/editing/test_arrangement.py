import pytest

from antiyoy_codec.board import distance
from antiyoy_codec.editing.arrangement import beside


def row(length):
    """Hexes from west to east, at nearly one height."""
    return [(-(column // 2), column) for column in range(length)]


def column(length):
    return [(number, 0) for number in range(length)]


@pytest.mark.parametrize("gap", [0, 1, 2])
@pytest.mark.parametrize("lengths", [(1, 1), (1, 2), (2, 1), (2, 3), (3, 2), (4, 4)])
@pytest.mark.parametrize(
    ("side", "shape"), [("east", row), ("west", row), ("north", column), ("south", column)]
)
def test_the_sea_between_two_lands_is_exactly_as_wide_as_the_gap(side, shape, lengths, gap):
    first, second = map(shape, lengths)
    up, right = beside(first, second, side, gap)
    moved = [(at[0] + up, at[1] + right) for at in second]
    assert min(distance(one, other) for one in first for other in moved) == gap + 1
    axis, sign = int(shape is row), 1 if side in ("east", "north") else -1
    assert min(sign * at[axis] for at in moved) > max(sign * at[axis] for at in first)
