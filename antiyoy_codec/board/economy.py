"""What each piece and unit earns and costs, under the rules of both games."""

from collections.abc import Iterable, Mapping
from itertools import repeat
from typing import NamedTuple

from antiyoy_codec.board.enums import Piece, Rank

STARTING_MONEY = 10
_FARM = Piece.FARM  # Looking up a member is slow.


class Economy(NamedTuple):
    """The figures of one set of rules.

    A hex earns 1 and costs nothing each turn, unless what stands on it is listed in ``income`` or ``upkeep``.
    What is not in ``prices`` cannot be bought. ``tree_reward`` is paid for clearing a tree on one's own land.
    """

    income: Mapping[Piece | Rank | None, int]
    upkeep: Mapping[Piece | Rank | None, int]
    prices: Mapping[Piece | Rank, int]
    tree_reward: int

    def income_of(self, pieces: Iterable[Piece | Rank | None]) -> int:
        """The gross income of hexes that hold these pieces."""
        return sum(map(self.income.get, pieces, repeat(1)))

    def upkeep_of(self, pieces: Iterable[Piece], army: Iterable[Rank]) -> int:
        """What these pieces and units cost each turn."""
        things: list[Piece | Rank] = [*pieces, *army]
        return sum(filter(None, map(self.upkeep.get, things)))

    def profit_of(self, thing: Piece | Rank | None) -> int:
        """What a hex earns each turn, less its upkeep, with this thing on it or with nothing."""
        return self.income.get(thing, 1) - self.upkeep.get(thing, 0)

    def price_of(self, thing: Piece | Rank, farms: int) -> int:
        """What a province that has so many farms pays for a piece or a unit."""
        return self.prices[thing] + (2 * farms if thing is _FARM else 0)


_SLAY = Economy(
    income={Piece.PINE: 0, Piece.PALM: 0},
    upkeep={Rank.PEASANT: 2, Rank.SPEARMAN: 6, Rank.BARON: 18, Rank.KNIGHT: 54},
    prices={Rank.PEASANT: 10, Rank.SPEARMAN: 20, Rank.BARON: 30, Rank.KNIGHT: 40, Piece.TOWER: 15},
    tree_reward=0,
)
_GENERIC = Economy(
    income={**_SLAY.income, Piece.FARM: 5},
    upkeep={**_SLAY.upkeep, Rank.KNIGHT: 36, Piece.TOWER: 1, Piece.STRONG_TOWER: 6},
    prices={**_SLAY.prices, Piece.FARM: 12, Piece.STRONG_TOWER: 35},
    tree_reward=3,
)

ECONOMIES = {
    "generic": _GENERIC,
    "slay": _SLAY,
    "def": _GENERIC,
    "classic": _SLAY,
    "duel": _GENERIC,
    "experimental": _GENERIC,
}
"""By the name of the rules: the original game's two, then HD's four."""
