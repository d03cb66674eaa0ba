"""A legacy level."""

from collections.abc import Callable, Mapping, Sequence
from itertools import repeat
from typing import ClassVar, Literal, Self

import attrs
from attrs import evolve

from antiyoy_codec.board import bounds, inheritance, setup
from antiyoy_codec.board.board import Board, Province, Tile
from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.enums import Colour, Difficulty, Owner, Piece, Rank, Size
from antiyoy_codec.board.fast_init import build, columns_of
from antiyoy_codec.board.fields import OMIT_DEFAULT, ByNumber, ChoiceType, checked
from antiyoy_codec.board.geometry import Position, Transform
from antiyoy_codec.board.level import Level
from antiyoy_codec.errors import field_error

MOST_EXTRA = 6
"""One more, and the numbers would read as another hex."""

_COLOURS = ChoiceType(Colour, by_number=True)


@attrs.frozen(field_transformer=checked)
class Hex:
    """One hex of land with its unit. The last hex listed of a province holds its ``money``.

    ``extra`` are numbers after the seventh, which the game ignores.
    """

    position: Position
    owner: ByNumber[Colour] = Colour.NEUTRAL
    piece: ByNumber[Piece] = attrs.field(default=Piece.NONE, metadata=OMIT_DEFAULT)
    unit: ByNumber[Rank] | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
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


def _fitting_size(level: "LegacyLevel") -> Size:
    return bounds.smallest_size([each.position for each in level.land], may_shift=False) or Size.HUGE


@attrs.frozen(field_transformer=checked)
class LegacyLevel(Level):
    """What a legacy code says. The player is always green, and nothing has a name."""

    format: ClassVar[Literal["legacy"]] = "legacy"
    _colours: ClassVar[ChoiceType] = _COLOURS

    land: Sequence[Hex]
    size: ByNumber[Size] = attrs.Factory(_fitting_size, takes_self=True)
    difficulty: ByNumber[Difficulty] = Difficulty.NORMAL
    humans: int = 1
    fractions: int = attrs.field(default=setup.FRACTIONS, metadata=OMIT_DEFAULT)

    def __attrs_post_init__(self) -> None:
        if not self.land:
            raise field_error("cannot-hold", "LegacyLevel.land", "a legacy code needs at least one hex")

    def _set_up(self) -> Board:
        positions, owners, pieces, money = columns_of(self.land, "position", "owner", "piece", "money")
        listed = build(Tile, len(positions), positions, owners, pieces, repeat(None), repeat(False))
        tiles = dict(zip(positions, listed, strict=True))
        for each in self.land:
            if each.unit:
                owner = tiles[each.position].owner
                tiles[each.position] = Tile(each.position, owner, unit=each.unit, ready=each.ready)
        screen = bounds.SCREENS.get(self.size)
        return Board(
            tiles=tiles,
            labels=list(zip(positions, repeat(None), money)),
            unlabelled_money=STARTING_MONEY,
            rules=setup.rules_of(tiles.values()),
            bounds=screen.buildable if screen else None,
            seats=setup.seats(Colour.GREEN, self.humans),
        )

    def _with_tiles(self, changes: Mapping[Position, Tile | None]) -> Self:
        old = {each.position: each for each in self.land}
        land = [
            evolve(
                old.get(tile.position) or Hex(tile.position),
                owner=Colour.from_word(tile.owner),
                piece=tile.piece,
                unit=tile.unit,
                ready=tile.ready,
            )
            for tile in changes.values()
            if tile
        ]
        return evolve(self, land=inheritance.replaced(self.land, changes, land))

    def _inheriting(self, before: Board) -> Self:
        money = dict.fromkeys(self.board, STARTING_MONEY)
        for first, heir in inheritance.heirs(before, self.board).items():
            old = before.province_at(first)
            money |= dict.fromkeys(heir.hexes, old.money if old else STARTING_MONEY)
        # A province whose borders have not moved keeps its hexes' figures, even ones that disagree.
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

    def _with_colours(self, swap: Callable[[Owner], Owner]) -> Self:
        return evolve(
            self, land=[evolve(each, owner=Colour.from_word(swap(each.owner))) for each in self.land]
        )

    def _moved(self, motion: Transform) -> Self:
        return evolve(self, land=inheritance.moved_all(self.land, motion))

    def _refitted(self, before: Self) -> Self:
        shift, size = bounds.refit(before.board, self.board, self.size)
        return evolve(self.shift(*shift), size=size)
