"""A legacy level."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal, Self

import attrs
from attrs import evolve
from attrs.converters import optional

from antiyoy_codec.board import inheritance, names
from antiyoy_codec.board.about import About
from antiyoy_codec.board.board import Board, Province, Tile
from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.enums import Colour, Difficulty, Piece, Rank, Size
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.board.original_game import FRACTIONS, OriginalLevel, seats
from antiyoy_codec.errors import field_error
from antiyoy_codec.fields.types import OMIT_DEFAULT, ByNumber, checked

MOST_EXTRA = 6
"""One more, and the numbers would read as another hex."""


@attrs.frozen(field_transformer=checked)
class Hex:
    """One hex of land with its unit.

    Attributes:
        position: The hex's row and column.
        owner: The colour of the land.
        piece: The tree, building or grave on it.
        unit: The rank of the unit on it, if there is one.
        ready: Whether that unit may still move.
        money: The coins of its province, if it is the last hex listed of that province. A paste ignores it.
        extra: Numbers after the seventh, which the game ignores.
    """

    position: Position
    owner: ByNumber[Colour] = attrs.field(default=Colour.NEUTRAL, converter=names.colour)
    piece: ByNumber[Piece] = attrs.field(default=Piece.NONE, converter=names.piece, metadata=OMIT_DEFAULT)
    unit: ByNumber[Rank] | None = attrs.field(
        default=None, converter=optional(names.rank), metadata=OMIT_DEFAULT
    )
    ready: bool = attrs.field(default=False, metadata=OMIT_DEFAULT)
    money: int = attrs.field(default=STARTING_MONEY, metadata=OMIT_DEFAULT)
    extra: Sequence[int] = attrs.field(default=(), metadata=OMIT_DEFAULT)

    def __attrs_post_init__(self) -> None:
        if self.unit and self.unit.number < 1:
            raise field_error("cannot-hold", "Hex.unit", "a strength below 1 is how a code says None")
        if len(self.extra) > MOST_EXTRA:
            raise field_error(
                "cannot-hold", "Hex.extra", f"more than {MOST_EXTRA} numbers would read as a hex"
            )


@attrs.frozen(field_transformer=checked)
class LegacyLevel(OriginalLevel):
    """What a legacy code says. The player is always green, and nothing has a name.

    Attributes:
        land: The hexes that are not sea. There must be at least one.
        size: The size of the field. It defaults to the smallest that holds the land.
        difficulty: How well the computer plays.
        humans: How many of the first seats are human.
        fractions: How many colours take part if the level is bundled with the game. A paste ignores it.
        about: The author, tags and notes. They have no part in ``==``, and no code holds them.
    """

    format: ClassVar[Literal["legacy"]] = "legacy"
    _features: ClassVar[frozenset[str]] = frozenset(["difficulty"])

    land: Sequence[Hex]
    size: ByNumber[Size] = attrs.field(
        default=attrs.Factory(OriginalLevel._default_size, takes_self=True), converter=names.size
    )
    difficulty: ByNumber[Difficulty] = attrs.field(default=Difficulty.NORMAL, converter=names.difficulty)
    humans: int = 1
    fractions: int = attrs.field(default=FRACTIONS, metadata=OMIT_DEFAULT)
    about: About | None = attrs.field(default=None, eq=False, repr=False, metadata=OMIT_DEFAULT)

    def __attrs_post_init__(self) -> None:
        if not self.land:
            raise field_error("cannot-hold", "LegacyLevel.land", "a legacy code needs at least one hex")

    def _make_board(self) -> Board:
        tiles = self._tiles_with((each.position, each.unit, each.ready) for each in self.land if each.unit)
        labels = [(each.position, None, each.money) for each in self.land]
        return self._board_of(tiles, labels=labels, seats=seats(Colour.GREEN, self.humans))

    def _with_tiles(self, changes: Mapping[Position, Tile | None]) -> Self:
        land = {
            at: {"owner": tile.owner, "piece": tile.piece, "unit": tile.unit, "ready": tile.ready}
            for at, tile in changes.items()
            if tile
        }
        return evolve(self, land=inheritance.updated(self.land, Hex, changes, land))

    def _inherit_from(self, before: Board) -> Self:
        money = dict.fromkeys(self.board, STARTING_MONEY)
        for first, heir in inheritance.heirs(before, self.board).items():
            old = before.province_at(first)
            money |= dict.fromkeys(heir.hexes, old.money if old else STARTING_MONEY)
        # A province whose borders have not moved keeps each hex's money, even where the hexes disagree.
        for province in {*before.provinces} & {*self.board.provinces}:
            for position in province.hexes:
                del money[position]
        return self._with_money(money)

    def _with_labels(self, provinces: list[Province], name: str | None, money: int | None) -> Self:
        if money is None:
            raise field_error("cannot-hold", "name", "legacy codes hold no names; convert the level first")
        return self._with_money({position: money for province in provinces for position in province.hexes})

    def _with_money(self, money: Mapping[Position, int]) -> Self:
        land = [
            each
            if money.get(each.position, each.money) == each.money
            else evolve(each, money=money[each.position])
            for each in self.land
        ]
        return evolve(self, land=land)
