"""The events and letters of a saved HD match, as frozen values."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, TypeAlias

import attrs

from _lintkit.wording import quote
from antiyoy_codec.board.enums import HdColour, Piece, Rank, Stance
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.fields.enums import OpenEnum
from antiyoy_codec.fields.types import OMIT_DEFAULT, WORD, ChoiceType, OneOfType, TextType, checked

__all__ = [
    "AcceptLetter", "Action", "AddPiece", "Buy", "BuyAndMerge", "ChangeColour", "Condition", "DeclineLetter",
    "EndTurn", "Event", "Letter", "Merge", "Move", "RemovePiece", "SendLetter", "SetMoney",
    "SetReady", "SetRelation", "SubtractMoney", "Unknown",
]  # fmt: skip


class Action(OpenEnum):
    """What a condition of a letter does."""

    GIVE_MONEY = "give_money"
    GIVE_LANDS = "give_lands"
    CHANGE_RELATION = "change_relation"
    NOTIFICATION = "notification"
    SMILEYS = "smileys"


class _PieceOrRankType(ChoiceType):
    """A piece or a unit's rank: events write both in one field."""

    def __init__(self) -> None:
        super().__init__(Piece, by_number=False, closed=True)
        del self.members["none"]
        self.members |= {str(rank): rank for rank in Rank}

    def convert(self, value: Any) -> OpenEnum:
        return super().convert(str(value) if isinstance(value, Rank) else value)


THING = _PieceOrRankType()
_PieceOrRank = Annotated[Piece | Rank, THING]
_Colour = Annotated[HdColour, ChoiceType(HdColour, by_number=False, closed=True)]
_AnyColour = Annotated[HdColour, ChoiceType(HdColour, by_number=False, reserved=["null"])]
_Stance = Annotated[Stance, ChoiceType(Stance, by_number=False, closed=True)]


@attrs.frozen(field_transformer=checked)
class Condition:
    """One term of a letter, which ``executor`` carries out. Its action decides which other fields count.

    A relation changes with ``third_party``, or else with the other party to the letter.
    ``smileys`` is None in older codes, which lack the field.
    """

    action: Action
    executor: _AnyColour
    stance: _Stance | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    third_party: _AnyColour | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    amount: int = attrs.field(default=0, metadata=OMIT_DEFAULT)
    lock: int = attrs.field(default=0, metadata=OMIT_DEFAULT)
    hexes: Sequence[Position] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    smileys: Sequence[Annotated[str, TextType(pattern=WORD)]] | None = attrs.field(
        default=None, metadata=OMIT_DEFAULT
    )


@attrs.frozen(field_transformer=checked)
class Letter:
    """An offer or a notice from one player to another."""

    sender: _AnyColour
    recipient: _AnyColour
    id: int
    conditions: Sequence[Condition] = ()


@attrs.frozen(field_transformer=checked)
class Unknown:
    """An event or a letter that is not spelt as the game writes one. It is kept as text."""

    text: Annotated[str, TextType("#,\r\n", may_be_empty=False)]

    def __str__(self) -> str:
        return f"unknown: {quote(self.text)}"


@attrs.frozen(field_transformer=checked)
class Event:
    """One thing that a player or a tree did; ``str`` says it in words.

    ``suffix`` is what another tool wrote after it, from a "|" on.
    """

    _sentence: ClassVar[str] = "an event"

    suffix: Annotated[str, TextType(pattern=r"(?:\|[^#,\r\n]*)?")] = attrs.field(
        default="", kw_only=True, repr=False, metadata=OMIT_DEFAULT
    )

    def __str__(self) -> str:
        return self._sentence.format(**attrs.asdict(self, recurse=False)).replace("_", " ")


@attrs.frozen(field_transformer=checked)
class Move(Event):
    """The unit on ``source`` moves to ``target``, and takes that hex if ``captures``."""

    _sentence = "the unit on {source} moves to {target}"

    source: Position
    target: Position
    captures: bool = attrs.field(default=True, metadata=OMIT_DEFAULT)


@attrs.frozen(field_transformer=checked)
class Merge(Event):
    """The unit on ``source`` joins the one on ``target``. ``id`` is that of the resulting unit."""

    _sentence = "the unit on {source} joins the one on {target}"

    source: Position
    target: Position
    id: int


@attrs.frozen(field_transformer=checked)
class Buy(Event):
    """The province with this id buys a piece or a unit. ``id`` counts only for a unit."""

    _sentence = "province {province_id} buys a {thing} for {position}"

    position: Position
    thing: _PieceOrRank
    id: int
    province_id: int


@attrs.frozen(field_transformer=checked)
class BuyAndMerge(Event):
    """The province with this id buys a unit onto another. ``id`` is that of the resulting unit."""

    _sentence = "province {province_id} buys a {thing} onto the unit on {position}"

    position: Position
    thing: _PieceOrRank
    id: int
    province_id: int


@attrs.frozen(field_transformer=checked)
class EndTurn(Event):
    """A turn ends. Older codes do not say whose, and only online matches have a ``time``."""

    _sentence = "the turn ends"

    colour: _Colour | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    time: Annotated[str, TextType(pattern="-?[0-9]+")] | None = attrs.field(
        default=None, metadata=OMIT_DEFAULT
    )


@attrs.frozen(field_transformer=checked)
class AddPiece(Event):
    """A piece appears on an empty hex. In play, a tree grows."""

    _sentence = "a {thing} appears on {position}"

    position: Position
    thing: _PieceOrRank
    id: int = attrs.field(default=-1, metadata=OMIT_DEFAULT)


@attrs.frozen(field_transformer=checked)
class RemovePiece(Event):
    """A hex is emptied. In play, a grave or a lone capital is about to become a tree."""

    _sentence = "{position} is emptied"

    position: Position


@attrs.frozen(field_transformer=checked)
class SetMoney(Event):
    """The province with this id now has so much money."""

    _sentence = "the money of province {province_id} is set to {amount}"

    province_id: int
    amount: int


@attrs.frozen(field_transformer=checked)
class SubtractMoney(Event):
    """The province that holds a hex loses so much money."""

    _sentence = "the province at {position} loses {amount}"

    position: Position
    amount: int


@attrs.frozen(field_transformer=checked)
class SendLetter(Event):
    """A letter is sent. A notice of a worse relation takes effect at once."""

    _sentence = "{letter.sender} sends letter {letter.id} to {letter.recipient}"

    letter: Letter


@attrs.frozen(field_transformer=checked)
class AcceptLetter(Event):
    """The recipient accepts the letter with this id, and its conditions are carried out."""

    _sentence = "letter {id} is accepted"

    id: int


@attrs.frozen(field_transformer=checked)
class DeclineLetter(Event):
    """The letter with this id is thrown away."""

    _sentence = "letter {id} is declined"

    id: int


@attrs.frozen(field_transformer=checked)
class ChangeColour(Event):
    """A hex takes a colour."""

    _sentence = "{position} turns {colour}"

    position: Position
    colour: _Colour


@attrs.frozen(field_transformer=checked)
class SetRelation(Event):
    """Two players get a relation and a lock."""

    _sentence = "the relation of {first} and {second} becomes {stance}"

    first: _Colour
    second: _Colour
    stance: _Stance
    lock: int = 0


@attrs.frozen(field_transformer=checked)
class SetReady(Event):
    """The unit on a hex may move, or may not."""

    _sentence = "the readiness of the unit on {position} is set"

    position: Position
    is_ready: bool


AnyEvent: TypeAlias = Event | Unknown
AnyLetter: TypeAlias = Letter | Unknown

EVENT = OneOfType(
    Move, Merge, Buy, BuyAndMerge, EndTurn, AddPiece, RemovePiece, SetMoney, SubtractMoney, SendLetter,
    AcceptLetter, DeclineLetter, ChangeColour, SetRelation, SetReady, Unknown,
)  # fmt: skip
LETTER = OneOfType(Letter, Unknown)
