"""The events and letters of a saved HD match, as frozen values."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, TypeAlias

import attrs

from _lintkit.wording import quote
from antiyoy_codec.board.enums import HdColour, OpenEnum, Piece, Rank, Stance
from antiyoy_codec.board.fields import OMIT_DEFAULT, WORD, ChoiceType, TextType, checked
from antiyoy_codec.board.geometry import Position


class ConditionKind(OpenEnum):
    """What a condition of a letter does."""

    GIVE_MONEY = "give_money"
    GIVE_LANDS = "give_lands"
    CHANGE_RELATION = "change_relation"
    NOTIFICATION = "notification"
    SMILEYS = "smileys"


class _PieceOrRankType(ChoiceType):
    """A piece or a unit's rank: events write both in one field."""

    def __init__(self) -> None:
        super().__init__(Piece, by_number=False, reserved=["city", "none"])
        del self.members["none"]
        self.members |= {str(rank): rank for rank in Rank}

    def convert(self, value: Any) -> OpenEnum:
        return super().convert(str(value) if isinstance(value, Rank) else value)


_PieceOrRank = Annotated[Piece | Rank, _PieceOrRankType()]
_Colour = Annotated[HdColour, ChoiceType(HdColour, by_number=False, reserved=["null"])]
_Stance = Annotated[Stance, ChoiceType(Stance, by_number=False, reserved=["war", "null"])]


@attrs.frozen(field_transformer=checked)
class Condition:
    """One term of a letter, which ``executor`` carries out. Its kind decides which other fields count.

    ``smileys`` is None in older codes, which lack the field.
    """

    kind: ConditionKind
    executor: _Colour
    stance: _Stance | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    colour: _Colour | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    money: int = attrs.field(default=0, metadata=OMIT_DEFAULT)
    lock: int = attrs.field(default=0, metadata=OMIT_DEFAULT)
    hexes: Sequence[Position] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    smileys: Sequence[Annotated[str, TextType(pattern=WORD)]] | None = attrs.field(
        default=(), metadata=OMIT_DEFAULT
    )


@attrs.frozen(field_transformer=checked)
class Letter:
    """An offer or a notice from one player to another."""

    sender: _Colour
    recipient: _Colour
    id: int
    conditions: Sequence[Condition] = ()


@attrs.frozen(field_transformer=checked)
class UnknownRecord:
    """An event or a letter that is not spelt as the game writes one. It is kept as text."""

    text: Annotated[str, TextType("#,\r\n")]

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
    """The unit on ``start`` moves to ``end``, and takes that hex if ``captures``."""

    _sentence = "the unit on {start} moves to {end}"

    start: Position
    end: Position
    captures: bool = attrs.field(default=True, metadata=OMIT_DEFAULT)


@attrs.frozen(field_transformer=checked)
class Merge(Event):
    """The unit on ``start`` joins the one on ``end``. ``id`` is that of the resulting unit."""

    _sentence = "the unit on {start} joins the one on {end}"

    start: Position
    end: Position
    id: int


@attrs.frozen(field_transformer=checked)
class Buy(Event):
    """The province with this id buys a piece or a unit. ``id`` counts only for a unit."""

    _sentence = "province {province} buys a {piece} for {position}"

    position: Position
    piece: _PieceOrRank
    id: int
    province: int


@attrs.frozen(field_transformer=checked)
class BuyAndMerge(Event):
    """The province with this id buys a unit onto another. ``id`` is that of the resulting unit."""

    _sentence = "province {province} buys a {piece} onto the unit on {position}"

    position: Position
    piece: _PieceOrRank
    id: int
    province: int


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

    _sentence = "a {piece} appears on {position}"

    position: Position
    piece: _PieceOrRank
    id: int = attrs.field(default=-1, metadata=OMIT_DEFAULT)


@attrs.frozen(field_transformer=checked)
class RemovePiece(Event):
    """A hex is emptied. In play, a grave or a lone capital is about to become a tree."""

    _sentence = "{position} is emptied"

    position: Position


@attrs.frozen(field_transformer=checked)
class SetMoney(Event):
    """The province with this id now has so much money."""

    _sentence = "the money of province {province} is set to {money}"

    province: int
    money: int


@attrs.frozen(field_transformer=checked)
class SubtractMoney(Event):
    """The province that holds a hex loses so much money."""

    _sentence = "the province at {position} loses {money}"

    position: Position
    money: int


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
    ready: bool


AnyEvent: TypeAlias = Event | UnknownRecord
AnyLetter: TypeAlias = Letter | UnknownRecord
