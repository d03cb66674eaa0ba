"""How well a hex is guarded, by HD's rule."""

from collections.abc import Iterable, Sequence

from antiyoy_codec.board.enums import Owner, Piece, Rank

GUARDS: dict[Piece | Rank | None, int] = {
    Piece.CAPITAL: 1,
    Piece.TOWER: 2,
    Piece.STRONG_TOWER: 3,
    **{rank: rank.number for rank in Rank},
}
"""How strongly each thing guards its hex and the hexes beside it. Any other thing guards with 0."""


def defence_of(at: int, neighbours: Iterable[int], owners: Sequence[Owner], guards: Sequence[int]) -> int:
    """Return the highest guard on a hex, or on one of its neighbours that has the same colour.

    Hexes are given as indexes into ``owners`` and ``guards``.
    """
    owner, highest = owners[at], guards[at]
    for near in neighbours:
        if guards[near] > highest and owners[near] == owner:
            highest = guards[near]
    return highest
