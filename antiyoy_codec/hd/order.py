"""The order in which the HD game goes through hexes, and where that makes it put a new capital."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from math import floor, sqrt

from antiyoy_codec.board.board import Tile
from antiyoy_codec.board.enums import Piece
from antiyoy_codec.board.geometry import Position, altitude, neighbours
from antiyoy_codec.hd.enums import FIELDS, HdSize
from antiyoy_codec.hd.records import Hex

# The width and height of each field, in screen widths. A hex is 0.14 across.
_SIDES = (1, 1.6), (1.3, 2.08), (1.7, 2.72), (2, 3.2), (2.9, 4.64), (3.9, 6.24), (6.4, 4)
EXTENTS = dict(zip(HdSize, _SIDES, strict=True))


def flood(
    start: Position, around: Callable[[Position], Sequence[Position]], belongs: Callable[[Position], bool]
) -> list[Position]:
    """The positions that belong and are connected to ``start``, breadth first."""
    reached, seen = [start], {start}
    for position in reached:
        for near in around(position):
            if near not in seen and belongs(near):
                seen.add(near)
                reached.append(near)
    return reached


@cache
def ordered_field(size: HdSize) -> Mapping[Position, Sequence[Position]]:
    """Every position of a field with its neighbours, both in the game's order.

    The game numbers the field breadth first from the centre. It then joins each hex to those below it, which
    it looks up in a grid of square cells, so neighbours come in no fixed compass order.
    """
    index = {at: number for number, at in enumerate(flood((0, 0), neighbours, FIELDS[size].__contains__))}
    width, height = EXTENTS[size]

    def cell_order(at: Position) -> tuple[int, int, int]:
        x, y = width / 0.14 + 1.5 * at[1], height / 0.14 + sqrt(3) * altitude(at) / 2
        return floor(x / 3), floor(y / 3), index[at]

    field: dict[Position, list[Position]] = {at: [] for at in index}
    for upper in index:
        below = [at for at in neighbours(upper) if at in index and altitude(at) < altitude(upper)]
        for lower in sorted(below, key=cell_order):
            field[upper].append(lower)
            field[lower].append(upper)
    return field


def capital_site(hexes: Sequence[Position], land: Mapping[Position, Tile | Hex]) -> Position:
    """Where the game puts the capital of a province that has none. ``hexes`` are in the game's order."""
    empty = {at for at in hexes if land[at].piece is Piece.NONE and not land[at].unit}
    allowed = empty or {at for at in hexes if land[at].piece not in (Piece.TOWER, Piece.STRONG_TOWER)}
    draws = (hexes[index] for index in java_random(117 + 119 * len(hexes), len(hexes)))
    return next(at for at in draws if at in allowed or not allowed)


def opening_capital_site(size: HdSize, land: Mapping[Position, Tile]) -> Position | None:
    """As ``capital_site``, for a province that is loaded without one. None if it is outside the field."""
    if not size.is_known or FIELDS[size].outside(land):
        return None
    field = ordered_field(size)
    first = next(at for at in field if at in land)
    return capital_site(flood(first, field.__getitem__, land.__contains__), land)


def java_random(seed: int, bound: int) -> Iterator[int]:
    """What ``new java.util.Random(seed).nextInt(bound)`` returns, call after call."""
    multiplier = 0x5DEECE66D
    state = seed ^ multiplier
    while True:
        state = (state * multiplier + 11) % 2**48
        bits = state >> 17
        if bound.bit_count() == 1:
            yield bits * bound >> 31
        elif bits - bits % bound + bound <= 2**31:
            yield bits % bound
