"""Income and upkeep in the classic game."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from antiyoy_codec.board.enums import Piece, Rank

STARTING_MONEY = 10


class Economy(NamedTuple):
    """What things bring and cost each turn. A hex with a piece that is not listed brings 1 and costs 0."""

    income: Mapping[Piece, int]
    upkeep: Mapping[Piece, int]
    wages: Mapping[Rank, int]

    def income_of(self, pieces: Iterable[Piece]) -> int:
        """The gross income of hexes that hold these pieces."""
        return sum([self.income.get(piece, 1) for piece in pieces])

    def upkeep_of(self, pieces: Iterable[Piece], army: Iterable[Rank]) -> int:
        """The cost of these pieces and units."""
        return sum(
            [self.upkeep.get(piece, 0) for piece in pieces] + [self.wages.get(rank, 0) for rank in army]
        )


_TREES = {Piece.PINE: 0, Piece.PALM: 0}
_WAGES = {Rank.PEASANT: 2, Rank.SPEARMAN: 6, Rank.BARON: 18}

ECONOMIES = {
    "generic": Economy(
        _TREES | {Piece.FARM: 5}, {Piece.TOWER: 1, Piece.STRONG_TOWER: 6}, _WAGES | {Rank.KNIGHT: 36}
    ),
    "slay": Economy(_TREES, {}, _WAGES | {Rank.KNIGHT: 54}),
}
"""By the name of the rules. HD's rulesets are absent because their figures are not known."""
