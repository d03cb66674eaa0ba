"""The records of a classic code."""

from typing import Annotated

import attrs

from antiyoy_codec.board.geometry import Position
from antiyoy_codec.board.kinds import QUIET, ByNumber, Choice, Text, checked
from antiyoy_codec.board.names import Colour, GoalKind, Piece, Rank, Stance


@attrs.frozen(field_transformer=checked)
class Hex:
    """One hex of land."""

    position: Position
    owner: ByNumber[Colour] = Colour.NEUTRAL
    piece: ByNumber[Piece] = attrs.field(default=Piece.NONE, metadata=QUIET)


@attrs.frozen(field_transformer=checked)
class Unit:
    """A unit. It belongs to whoever owns its hex, and ``ready`` says whether it may still move."""

    position: Position
    rank: ByNumber[Rank] = Rank.PEASANT
    ready: bool = False


@attrs.frozen(field_transformer=checked)
class ProvinceEntry:
    """The name and starting balance of the province that holds a hex. The game does nothing with ``id``.

    Without ``money`` the province has 10 coins; with neither that nor a name the game makes up a name.
    """

    position: Position
    name: Annotated[str, Text("#,@\r\n")] = ""
    money: int | None = attrs.field(default=None, metadata=QUIET)
    id: int = 1


@attrs.frozen(field_transformer=checked)
class Relation:
    """How two kingdoms stand towards each other."""

    first: ByNumber[Colour]
    second: ByNumber[Colour]
    stance: ByNumber[Stance]


@attrs.frozen(field_transformer=checked)
class Goal:
    """How the level is won. ``argument`` is a number of turns, an income, or the target's fraction."""

    kind: Annotated[GoalKind, Choice(GoalKind, by_number=False, reserved=["def"])] = GoalKind.DEFAULT
    argument: int = 0

    @property
    def target(self) -> Colour | None:
        """The kingdom that the goal is about, if it is about one."""
        aimed = self.kind in (GoalKind.DESTROY_TARGET_KINGDOM, GoalKind.ENSURE_TARGET_VICTORY)
        return Colour.from_number(self.argument) if aimed else None


@attrs.frozen(field_transformer=checked)
class MoneyEntry:
    """A record of ``real_money``, which the game writes for its own tests and never reads."""

    position: Position
    money: int
