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
    """One term of a letter. Its action decides which other fields count.

    Attributes:
        action: What it does.
        executor: The player who carries it out.
        stance: The new relation.
        third_party: With whom the relation changes, if not with the other party to the letter.
        amount: The coins that are given.
        lock: For how many laps the new relation cannot change.
        hexes: The land that is given.
        smileys: The smileys that are sent. Older codes lack the field.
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
    """An offer or a notice from one player to another.

    Attributes:
        sender: The colour that sends it.
        recipient: The colour that answers it.
        id: The number by which events name it.
        conditions: Its terms.
    """

    sender: _AnyColour
    recipient: _AnyColour
    id: int
    conditions: Sequence[Condition] = ()


@attrs.frozen(field_transformer=checked)
class Unknown:
    """An event or a letter that is not spelt as the game writes one.

    Attributes:
        text: The event or letter as the code has it.
    """

    text: Annotated[str, TextType("#,\r\n", may_be_empty=False)]

    def __str__(self) -> str:
        return f"unknown: {quote(self.text)}"


@attrs.frozen(field_transformer=checked)
class Event:
    """One thing that a player or a tree did; ``str`` says it in words.

    Attributes:
        suffix: What another tool wrote after the event, from a "|" on.
    """

    _sentence: ClassVar[str] = "an event"

    suffix: Annotated[str, TextType(pattern=r"(?:\|[^#,\r\n]*)?")] = attrs.field(
        default="", kw_only=True, repr=False, metadata=OMIT_DEFAULT
    )

    def __str__(self) -> str:
        return self._sentence.format(**attrs.asdict(self, recurse=False)).replace("_", " ")


@attrs.frozen(field_transformer=checked)
class Move(Event):
    """A unit moves.

    Attributes:
        source: The hex that it leaves.
        target: The hex that it moves to.
        captures: Whether that hex takes the unit's colour.
    """

    _sentence = "the unit on {source} moves to {target}"

    source: Position
    target: Position
    captures: bool = attrs.field(default=True, metadata=OMIT_DEFAULT)


@attrs.frozen(field_transformer=checked)
class Merge(Event):
    """A unit joins another.

    Attributes:
        source: The hex of the unit that moves.
        target: The hex of the unit that it joins.
        id: The id of the resulting unit.
    """

    _sentence = "the unit on {source} joins the one on {target}"

    source: Position
    target: Position
    id: int


@attrs.frozen(field_transformer=checked)
class Buy(Event):
    """A province buys a piece or a unit.

    Attributes:
        position: The hex that it is put on.
        thing: The piece, or the unit's rank.
        id: The new unit's id. It does not count for a piece.
        province_id: The id of the province that pays.
    """

    _sentence = "province {province_id} buys a {thing} for {position}"

    position: Position
    thing: _PieceOrRank
    id: int
    province_id: int


@attrs.frozen(field_transformer=checked)
class BuyAndMerge(Event):
    """A province buys a unit onto another.

    Attributes:
        position: The hex of the unit that is there.
        thing: The rank that is bought.
        id: The id of the resulting unit.
        province_id: The id of the province that pays.
    """

    _sentence = "province {province_id} buys a {thing} onto the unit on {position}"

    position: Position
    thing: _PieceOrRank
    id: int
    province_id: int


@attrs.frozen(field_transformer=checked)
class EndTurn(Event):
    """A turn ends.

    Attributes:
        colour: Whose turn it was. Older codes do not say.
        time: The time that only online matches record.
    """

    _sentence = "the turn ends"

    colour: _Colour | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    time: Annotated[str, TextType(pattern="-?[0-9]+")] | None = attrs.field(
        default=None, metadata=OMIT_DEFAULT
    )


@attrs.frozen(field_transformer=checked)
class AddPiece(Event):
    """A piece appears on an empty hex. In play, a tree grows.

    Attributes:
        position: The hex's row and column.
        thing: The piece, or the unit's rank.
        id: The unit's id, or -1 for a piece.
    """

    _sentence = "a {thing} appears on {position}"

    position: Position
    thing: _PieceOrRank
    id: int = attrs.field(default=-1, metadata=OMIT_DEFAULT)


@attrs.frozen(field_transformer=checked)
class RemovePiece(Event):
    """A hex is emptied. In play, a grave or a lone capital is about to become a tree.

    Attributes:
        position: The hex's row and column.
    """

    _sentence = "{position} is emptied"

    position: Position


@attrs.frozen(field_transformer=checked)
class SetMoney(Event):
    """A province's money is set.

    Attributes:
        province_id: The id of the province.
        amount: The coins that it now has.
    """

    _sentence = "the money of province {province_id} is set to {amount}"

    province_id: int
    amount: int


@attrs.frozen(field_transformer=checked)
class SubtractMoney(Event):
    """A province loses money.

    Attributes:
        position: Any hex of the province.
        amount: The coins that it loses.
    """

    _sentence = "the province at {position} loses {amount}"

    position: Position
    amount: int


@attrs.frozen(field_transformer=checked)
class SendLetter(Event):
    """A letter is sent. A notice of a worse relation takes effect at once.

    Attributes:
        letter: The letter that is sent.
    """

    _sentence = "{letter.sender} sends letter {letter.id} to {letter.recipient}"

    letter: Letter


@attrs.frozen(field_transformer=checked)
class AcceptLetter(Event):
    """The recipient accepts a letter, and its conditions are carried out.

    Attributes:
        id: The letter's id.
    """

    _sentence = "letter {id} is accepted"

    id: int


@attrs.frozen(field_transformer=checked)
class DeclineLetter(Event):
    """A letter is thrown away.

    Attributes:
        id: The letter's id.
    """

    _sentence = "letter {id} is declined"

    id: int


@attrs.frozen(field_transformer=checked)
class ChangeColour(Event):
    """A hex takes a colour.

    Attributes:
        position: The hex's row and column.
        colour: Its new colour.
    """

    _sentence = "{position} turns {colour}"

    position: Position
    colour: _Colour


@attrs.frozen(field_transformer=checked)
class SetRelation(Event):
    """Two players get a relation and a lock.

    Attributes:
        first: One player's colour.
        second: The other player's colour.
        stance: How they stand.
        lock: For how many laps that cannot change. 999 is for ever.
    """

    _sentence = "the relation of {first} and {second} becomes {stance}"

    first: _Colour
    second: _Colour
    stance: _Stance
    lock: int = 0


@attrs.frozen(field_transformer=checked)
class SetReady(Event):
    """A unit's readiness is set.

    Attributes:
        position: The row and column of its hex.
        is_ready: Whether it may move.
    """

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
