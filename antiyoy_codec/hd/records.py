"""The records of an HD code."""

import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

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
    ListType,
    RecordType,
    Structure,
    StructuredTextType,
    TextType,
    checked,
)
from antiyoy_codec.hd.enums import PlayerKind, player_kind

if TYPE_CHECKING:
    from antiyoy_codec.hd.events import AnyEvent, AnyLetter

NO_LETTERS = "0,"

_Colour = Annotated[HdColour, ChoiceType(HdColour, by_number=False, reserved=["grey"])]


@attrs.frozen(field_transformer=checked)
class Hex:
    """One hex of land, with a piece or a unit.

    Each unit needs an ``id`` of its own; a level numbers those that have None. ``extra`` are fields that a
    mod wrote after the id, which the game ignores. They go when the piece or unit does.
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
    """A seat in the turn order. ``extra`` is the fourth field that one dialect writes."""

    colour: _Colour = attrs.field(converter=names.hd_colour)
    kind: PlayerKind = attrs.field(default=PlayerKind.AI_BALANCER, converter=player_kind)
    name: Annotated[str, TextType("#,>\r\n", may_be_empty=False)] = "-"
    extra: Annotated[str, TextType("#,>\r\n", may_be_empty=False)] | None = attrs.field(
        default=None, metadata=OMIT_DEFAULT
    )


@attrs.frozen(field_transformer=checked)
class ProvinceEntry:
    """The name and balance of the province that holds a hex. Without one a province has no money."""

    position: Position
    name: Annotated[str, TextType("#,<>\r\n", may_be_empty=False)]
    money: int = 10
    id: int = 0


@attrs.frozen(field_transformer=checked)
class Relation:
    """How two players stand, and for how many laps that cannot change; 999 is for ever."""

    first: _Colour = attrs.field(converter=names.hd_colour)
    second: _Colour = attrs.field(converter=names.hd_colour)
    stance: Annotated[Stance, ChoiceType(Stance, by_number=False, reserved=["war"])] = attrs.field(
        converter=names.stance
    )
    lock: int = 0


def _events() -> Structure:
    from antiyoy_codec.hd.event_text import read_events, write_events
    from antiyoy_codec.hd.events import EVENT

    return Structure(ListType(EVENT), read_events, write_events)


def _mail() -> Structure:
    from antiyoy_codec.hd.event_text import read_mail, write_mail
    from antiyoy_codec.hd.events import Mail

    return Structure(RecordType(Mail), read_mail, write_mail)


@attrs.frozen(field_transformer=checked)
class History:
    """How a saved game came to its position: where it began, what happened since, and the letters sent.

    It holds positions and colours, so it is true of one map only. ``fingerprint`` says which, and a level
    drops a history that is not its own.
    """

    fingerprint: int
    land: Sequence[Hex]
    provinces: Sequence[ProvinceEntry]
    next_province_id: int
    events: Annotated[str, StructuredTextType(_events)] = attrs.field(default="", metadata=OMIT_DEFAULT)
    letters: Annotated[str, StructuredTextType(_mail, may_be_empty=False)] = attrs.field(
        default=NO_LETTERS, metadata=OMIT_DEFAULT
    )

    @cached_property
    def event_list(self) -> "tuple[AnyEvent, ...]":
        """The events, as values of the classes in ``hd.events``."""
        return tuple(_events().read(self.events))

    @cached_property
    def letter_list(self) -> "tuple[AnyLetter, ...]":
        """The letters that wait for an answer, as values of the classes in ``hd.events``."""
        return tuple(_mail().read(self.letters).waiting)


def fingerprint(land: Sequence[Hex], provinces: Sequence[ProvinceEntry], players: Sequence[Player]) -> int:
    """A checksum of all that a history depends on. Level JSON stores it, so it must never change."""
    hexes = [f"{each.position} {each.owner!s} {each.piece!s} {each.unit!s} {each.id}" for each in land]
    entries = [f"{each.position} {each.id} {each.money} {each.name}" for each in provinces]
    return zlib.crc32(",".join([*hexes, *entries, *(each.colour for each in players)]).encode()) >> 1
