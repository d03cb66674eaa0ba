"""The records of an HD code."""

from collections.abc import Sequence
from typing import Annotated

import attrs
from attrs.converters import optional

from antiyoy_codec.board import names
from antiyoy_codec.board.enums import HdColour, Piece, Rank, Stance
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.errors import field_error
from antiyoy_codec.fields.types import (
    OMIT_DEFAULT,
    ChoiceType,
    ExtraFields,
    TextType,
    checked,
)
from antiyoy_codec.hd.enums import PlayerKind, player_kind
from antiyoy_codec.hd.events import EVENT, LETTER, AnyEvent, AnyLetter

_Colour = Annotated[HdColour, ChoiceType(HdColour, by_number=False, reserved=["grey"])]


@attrs.frozen(field_transformer=checked)
class Hex:
    """One hex of land, with a piece or a unit.

    Attributes:
        position: The hex's row and column.
        owner: The colour of the land. Gray is neutral.
        piece: The tree, building or grave on it.
        unit: The rank of the unit on it, if there is one.
        id: A number that no other unit has. A level numbers the units that have none.
        extra: Fields that a mod wrote after the id, which the game ignores. They go when the piece or unit
            does.
    """

    position: Position
    owner: _Colour = attrs.field(default=HdColour.GRAY, converter=names.hd_colour)
    piece: Annotated[Piece, ChoiceType(Piece, by_number=False, reserved=["city", *Rank])] = attrs.field(
        default=Piece.NONE, converter=names.piece, metadata=OMIT_DEFAULT
    )
    unit: Annotated[Rank, ChoiceType(Rank, by_number=False, closed=True)] | None = attrs.field(
        default=None, converter=optional(names.rank), metadata=OMIT_DEFAULT
    )
    id: int | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    extra: ExtraFields = attrs.field(default=(), repr=False, metadata=OMIT_DEFAULT)

    def __attrs_post_init__(self) -> None:
        if self.unit and self.piece is not Piece.NONE:
            raise field_error(
                "cannot-hold", "Hex.unit", f"an HD hex cannot hold both a {self.unit} and a {self.piece}"
            )
        if not self.unit and (self.id == -1 or self.piece is Piece.NONE):
            object.__setattr__(self, "id", None)
        if self.extra and not self.unit and self.piece is Piece.NONE:
            object.__setattr__(self, "extra", ())


@attrs.frozen(field_transformer=checked)
class Player:
    """A seat in the turn order.

    Attributes:
        colour: The colour that it plays.
        kind: Who plays it: a human, or which computer player.
        name: The player's name.
        extra: The fourth field that one dialect writes.
    """

    colour: _Colour = attrs.field(converter=names.hd_colour)
    kind: PlayerKind = attrs.field(default=PlayerKind.AI_BALANCER, converter=player_kind)
    name: Annotated[str, TextType("#,>\r\n", may_be_empty=False)] = "-"
    extra: Annotated[str, TextType("#,>\r\n", may_be_empty=False)] | None = attrs.field(
        default=None, metadata=OMIT_DEFAULT
    )


@attrs.frozen(field_transformer=checked)
class ProvinceEntry:
    """The name and balance of the province that holds a hex. Without one a province has no money.

    Attributes:
        position: Any hex of the province.
        name: The province's name.
        money: Its coins.
        id: The number by which a saved match's events name it.
    """

    position: Position
    name: Annotated[str, TextType("#,<>\r\n", may_be_empty=False)]
    money: int = 10
    id: int = 0


@attrs.frozen(field_transformer=checked)
class Relation:
    """How two players stand towards each other.

    Attributes:
        first: One player's colour.
        second: The other player's colour.
        stance: How they stand.
        lock: For how many laps that cannot change. 999 is for ever.
    """

    first: _Colour = attrs.field(converter=names.hd_colour)
    second: _Colour = attrs.field(converter=names.hd_colour)
    stance: Annotated[Stance, ChoiceType(Stance, by_number=False, reserved=["war"])] = attrs.field(
        converter=names.stance
    )
    lock: int = 0


@attrs.frozen(field_transformer=checked)
class History:
    """How a saved game came to its position.

    Attributes:
        land: The hexes as the match began.
        provinces: The provinces' names and money as the match began.
        next_province_id: The id that the first province founded in the match gets.
        event_list: What has happened since, in order.
        letter_list: The letters that wait for an answer.
        next_letter_id: The id that the next letter gets.
    """

    land: Sequence[Hex]
    provinces: Sequence[ProvinceEntry]
    next_province_id: int
    event_list: Sequence[Annotated[AnyEvent, EVENT]] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    letter_list: Sequence[Annotated[AnyLetter, LETTER]] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    next_letter_id: int = attrs.field(default=0, metadata=OMIT_DEFAULT)
