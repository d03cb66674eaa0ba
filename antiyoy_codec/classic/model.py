"""A classic level."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal, Self

import attrs
from attrs import evolve
from attrs.converters import optional

from antiyoy_codec.board import inheritance, names
from antiyoy_codec.board.about import About
from antiyoy_codec.board.board import Board, Province, Tile
from antiyoy_codec.board.enums import Colour, Difficulty, Size
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.board.original_game import FRACTIONS, OriginalLevel, lowest_kingdom, seats
from antiyoy_codec.board.place_names import place_name
from antiyoy_codec.classic.records import Goal, Hex, MoneyEntry, ProvinceEntry, Relation, Unit
from antiyoy_codec.errors import field_error
from antiyoy_codec.fields.types import OMIT_DEFAULT, ByNumber, TextType, checked
from antiyoy_codec.syntax.layout import (
    STANDARD,
    Layout as Layout,
    UnknownSection as UnknownSection,
    check_layout,
)


@attrs.frozen(field_transformer=checked)
class ClassicLevel(OriginalLevel):
    """What a classic code says, section by section. Only ``land`` has no default.

    Attributes:
        land: The hexes that are not sea.
        units: The units on the land.
        provinces: Names and money for provinces. The provinces themselves follow from the land.
        relations: How pairs of kingdoms stand. They count only with diplomacy on.
        messages: The texts that are shown when play starts, in order.
        goal: How the level is won.
        map_name: The level's name, which the game ignores.
        size: The size of the field. It defaults to the smallest that holds the land.
        difficulty: How well the computer plays.
        humans: How many of the first seats are human.
        first_player: Who moves first, and is the human if there is one. Without a value the game picks.
        diplomacy: Whether kingdoms can be friends and enemies.
        fog: Whether there is a fog of war.
        locked: Whether relations are kept from changing.
        fractions: How many colours take part if the level is bundled with the game. A paste ignores it.
        coalitions: The text of a section that the game writes and ignores.
        real_money: Balances that the game writes and ignores.
        layout: How the code was laid out, where that is not as today's game does it.
        about: The author, tags and notes. They have no part in ``==``, and no code holds them.
    """

    format: ClassVar[Literal["classic"]] = "classic"
    _name_field: ClassVar[str] = "map_name"
    _features: ClassVar[frozenset[str]] = frozenset(
        [
            "name",
            "goal",
            "messages",
            "difficulty",
            "fog",
            "diplomacy",
            "relations",
            "locks",
            "first_player",
            "province_names",
        ]
    )

    land: Sequence[Hex]
    units: Sequence[Unit] = ()
    provinces: Sequence[ProvinceEntry] = ()
    relations: Sequence[Relation] = ()
    messages: Sequence[Annotated[str, TextType("#@\r\n")]] = ()
    goal: Goal = attrs.Factory(Goal)
    map_name: Annotated[str, TextType("#\r\n")] = ""
    size: ByNumber[Size] = attrs.field(
        default=attrs.Factory(OriginalLevel._default_size, takes_self=True), converter=names.size
    )
    difficulty: ByNumber[Difficulty] = attrs.field(default=Difficulty.NORMAL, converter=names.difficulty)
    humans: int = 1
    first_player: ByNumber[Colour] | None = attrs.field(
        default=Colour.GREEN, converter=optional(names.colour)
    )
    diplomacy: bool = False
    fog: bool = False
    locked: bool = False
    fractions: int = attrs.field(default=FRACTIONS, metadata=OMIT_DEFAULT)
    coalitions: Annotated[str, TextType("#\r\n", may_be_empty=False)] = attrs.field(
        default="temporary", metadata=OMIT_DEFAULT
    )
    real_money: Sequence[MoneyEntry] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    layout: Layout = attrs.field(default=STANDARD, eq=False, repr=False, metadata=OMIT_DEFAULT)
    about: About | None = attrs.field(default=None, eq=False, repr=False, metadata=OMIT_DEFAULT)

    def __attrs_post_init__(self) -> None:
        if self.first_player == "-1":
            raise field_error("cannot-hold", "ClassicLevel.first_player", "-1 is how a code says None")
        check_layout(self.layout, self.format, "ClassicLevel.layout")

    @property
    def name(self) -> str:
        """The level's name, or "" if it has none."""
        return self.map_name

    def _make_board(self) -> Board:
        tiles = self._tiles_with((each.position, each.rank, each.ready) for each in self.units)
        return self._board_of(
            tiles,
            labels=[(each.position, each.name, each.money) for each in self.provinces],
            stances=[(each.first, each.second, each.stance) for each in self.relations],
            seats=seats(self.first_player or lowest_kingdom(tiles), self.humans),
            random_start=self.first_player is None,
            diplomacy=self.diplomacy,
            fog=self.fog,
        )

    def _with_tiles(self, changes: Mapping[Position, Tile | None]) -> Self:
        tiles = [tile for tile in changes.values() if tile]
        land = {tile.position: {"owner": tile.owner, "piece": tile.piece} for tile in tiles}
        units = {tile.position: {"rank": tile.unit, "ready": tile.ready} for tile in tiles if tile.unit}
        return evolve(
            self,
            land=inheritance.updated(self.land, Hex, changes, land),
            units=inheritance.updated(self.units, Unit, changes, units),
        )

    def _inherit_from(self, before: Board) -> Self:
        return evolve(self, provinces=list(inheritance.follow(self.provinces, before, self.board)))

    def _with_labels(self, provinces: list[Province], name: str | None, money: int | None) -> Self:
        def new_entry(seat: Position, index: int) -> ProvinceEntry:
            return ProvinceEntry(seat, place_name(index), id=index + 1)

        entries = inheritance.labelled(self.provinces, self.board, provinces, (name, money), new_entry)
        return evolve(self, provinces=entries)
