"""The records of a classic code."""

import re
from typing import Annotated

import attrs
from attrs.converters import optional

from antiyoy_codec.board import names
from antiyoy_codec.board.enums import Colour, GoalKind, Piece, Rank, Stance
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.errors import field_error
from antiyoy_codec.fields.types import OMIT_DEFAULT, ByNumber, ChoiceType, ExtraFields, TextType, checked

NOT_IN_FONT = re.compile("[^ -}´ö]")
"""A character that the game cannot show, unless it is a letter of the language that the player has set."""


@attrs.frozen(field_transformer=checked)
class Hex:
    """One hex of land.

    Attributes:
        position: The hex's row and column.
        owner: The colour of the land.
        piece: The tree, building or grave on it.
        extra: Further fields that a mod wrote, which the game ignores.
    """

    position: Position
    owner: ByNumber[Colour] = attrs.field(default=Colour.NEUTRAL, converter=names.colour)
    piece: ByNumber[Piece] = attrs.field(default=Piece.NONE, converter=names.piece, metadata=OMIT_DEFAULT)
    extra: ExtraFields = attrs.field(default=(), repr=False, metadata=OMIT_DEFAULT)


@attrs.frozen(field_transformer=checked)
class Unit:
    """A unit. It belongs to whoever owns its hex.

    Attributes:
        position: The row and column of its hex.
        rank: Its strength.
        ready: Whether it may still move.
        extra: Further fields that a mod wrote, which the game ignores.
    """

    position: Position
    rank: ByNumber[Rank] = attrs.field(default=Rank.PEASANT, converter=names.rank)
    ready: bool = False
    extra: ExtraFields = attrs.field(default=(), repr=False, metadata=OMIT_DEFAULT)


@attrs.frozen(field_transformer=checked)
class ProvinceEntry:
    """The name and starting balance of the province that holds a hex.

    Attributes:
        position: Any hex of the province.
        name: The province's name. With neither a name nor money, the game makes one up.
        money: Its starting coins. Without a value it has 10.
        id: A number that the game writes and does nothing with.
    """

    position: Position
    name: Annotated[str, TextType("#,@\r\n")] = ""
    money: int | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    id: int = 1


@attrs.frozen(field_transformer=checked)
class Relation:
    """How two kingdoms stand towards each other.

    Attributes:
        first: One kingdom's colour.
        second: The other kingdom's colour.
        stance: How they stand when play starts.
    """

    first: ByNumber[Colour] = attrs.field(converter=names.colour)
    second: ByNumber[Colour] = attrs.field(converter=names.colour)
    stance: ByNumber[Stance] = attrs.field(converter=names.stance)


@attrs.frozen(field_transformer=checked)
class Goal:
    """How the level is won.

    A code has one number for argument and target, so a goal that needs a target and has none takes its
    ``argument`` as the target's fraction.

    Attributes:
        kind: What the player must do.
        argument: The turns to survive, or the income to reach.
        target: The kingdom to destroy, or to help to win.
    """

    kind: Annotated[GoalKind, ChoiceType(GoalKind, by_number=False, reserved=["def"])] = attrs.field(
        default=GoalKind.DEFAULT, converter=names.goal_kind
    )
    argument: int = attrs.field(default=0, metadata=OMIT_DEFAULT)
    target: ByNumber[Colour] | None = attrs.field(
        default=None, converter=optional(names.colour), metadata=OMIT_DEFAULT
    )

    def __attrs_post_init__(self) -> None:
        if self.target and (self.argument or self.kind.takes != "colour"):
            cause = (
                "a goal has a target or an argument, not both" if self.argument else f"{self.kind} has none"
            )
            raise field_error("cannot-hold", "Goal.target", cause)
        if self.kind.takes == "colour" and not self.target:
            object.__setattr__(self, "target", Colour.from_number(self.argument))
            object.__setattr__(self, "argument", 0)


@attrs.frozen(field_transformer=checked)
class MoneyEntry:
    """A record of ``real_money``, which the game writes for its own tests and never reads.

    Attributes:
        position: The hex's row and column.
        money: The coins of the province that holds it.
    """

    position: Position
    money: int
