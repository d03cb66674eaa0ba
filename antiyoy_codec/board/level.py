"""What the levels of all formats have in common: a board, and the edits."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import ClassVar, Literal, Self, TypeAlias

import attrs

from _lintkit.wording import did_you_mean
from antiyoy_codec.board import geometry
from antiyoy_codec.board.board import Board, Province, Tile
from antiyoy_codec.board.enums import GoalKind, Owner, Piece, Rank, Stance
from antiyoy_codec.board.fields import BOOL, INTEGER, POSITION, ChoiceType, ListType, TextType, show
from antiyoy_codec.board.geometry import Position, Transform
from antiyoy_codec.errors import field_error

Where: TypeAlias = Position | Iterable[Position]
"""One position, or many."""


class Level(ABC):
    """A level in any format. It is frozen: each edit returns a new level.

    An edit changes only what it is asked to, except that a province's name and money follow it when its
    borders move. Colours, pieces and the like are members of their enumerations, or their names.
    """

    format: ClassVar[str]
    _colours: ClassVar[ChoiceType]

    @cached_property
    def board(self) -> Board:
        """The level as the game works it out: tiles, provinces, economy and turn order."""
        return self._set_up()

    def add_land(self, where: Where, owner: Owner | str = "neutral") -> Self:
        """Raise empty land from the sea. Positions that are land already stay as they are."""
        colour = self._colours.accept(owner, "owner")
        return self._edited({at: Tile(at, colour) for at in _positions(where) if at not in self.board})

    def remove_land(self, where: Where) -> Self:
        """Sink land, with all that stands on it."""
        return self._edited(dict.fromkeys(tile.position for tile in self._tiles(where)))

    def recolour(self, where: Where, owner: Owner | str) -> Self:
        """Give land, with all that stands on it, to another colour."""
        colour = self._colours.accept(owner, "owner")
        return self._edited({tile.position: attrs.evolve(tile, owner=colour) for tile in self._tiles(where)})

    def place(self, where: Where, thing: Piece | Rank | str, *, ready: bool = False) -> Self:
        """Put a piece or a unit on land, in place of whatever stands there."""
        piece, unit = _thing(thing)
        ready = BOOL.accept(ready, "ready") and unit is not None
        tiles = (Tile(tile.position, tile.owner, piece, unit, ready) for tile in self._tiles(where))
        return self._with_tiles({tile.position: tile for tile in tiles})

    def remove(self, where: Where) -> Self:
        """Take away the piece or unit, and leave the land."""
        return self.place(where, Piece.NONE)

    def swap_colours(self, first: Owner | str, second: Owner | str) -> Self:
        """Exchange two kingdoms' colours everywhere: land, relations, the goal, and who the player is.

        One of the colours may be unused. A legacy level's player is always green.
        """
        one, other = self._colours.accept(first, "first"), self._colours.accept(second, "second")
        if one.is_neutral or other.is_neutral:
            raise field_error(
                "wrong-value", "first" if one.is_neutral else "second", "neutral land is no kingdom"
            )
        return self._with_colours(lambda colour: {one: other, other: one}.get(colour, colour))

    def rename_province(self, where: Where, name: str) -> Self:
        """Name the province that holds each hex."""
        return self._with_labels(self._provinces(where), TextType().accept(name, "name"), None)

    def set_money(self, where: Where, money: int) -> Self:
        """Set the starting balance of the province that holds each hex."""
        return self._with_labels(self._provinces(where), None, INTEGER.accept(money, "money"))

    def set_relation(self, first: Owner | str, second: Owner | str, stance: Stance | str) -> Self:
        """Set how two kingdoms stand, and turn diplomacy on. Legacy codes hold no relations."""
        raise field_error(
            "cannot-hold", "relations", f"{self.format} codes hold none; convert the level first"
        )

    def set_goal(self, kind: GoalKind | str, argument: int | Owner | str | None = None) -> Self:
        """Set the goal, with its turns, income or target colour. Only classic codes hold a goal."""
        raise field_error("cannot-hold", "goal", f"{self.format} codes hold none; convert the level first")

    def shift(self, rows: int = 0, columns: int = 0) -> Self:
        """Move everything up and to the right, exactly. Each column to the right is also half a hex up."""
        return self._moved(
            geometry.translation(INTEGER.accept(rows, "rows"), INTEGER.accept(columns, "columns"))
        )

    def mirror(self, direction: Literal["horizontal", "vertical"] = "horizontal") -> Self:
        """Flip everything in place: ``horizontal`` exchanges left and right, ``vertical`` top and bottom."""
        if direction not in ("horizontal", "vertical"):
            raise field_error(
                "wrong-value", "direction", f'{show(direction)} is not "horizontal" or "vertical"'
            )
        return self._moved(geometry.reflection(self.board, vertical=direction == "vertical"))._refitted(self)

    def rotate(self, sixths: int = 1, *, around: Position | None = None) -> Self:
        """Turn everything clockwise in steps of 60 degrees, about a hex or else about the land's middle.

        Without ``around``, land that would leave the field is moved back in, and the size grows if it must.
        """
        centre = geometry.middle(self.board) if around is None else POSITION.accept(around, "around")
        turned = self._moved(geometry.rotation(centre, INTEGER.accept(sixths, "sixths")))
        return turned._refitted(self) if around is None else turned

    def _repr_svg_(self) -> str:
        from antiyoy_codec.rendering import render

        return render(self, "svg")

    def _tiles(self, where: Where) -> list[Tile]:
        positions = _positions(where)
        for position in positions:
            if position not in self.board:
                raise field_error("wrong-value", "where", f"{position} is sea; add_land puts land there")
        return [self.board[position] for position in positions]

    def _provinces(self, where: Where) -> list[Province]:
        found = {}
        for position in _positions(where):
            province = self.board.province_at(position)
            if province is None:
                cause = f"{position} is in no province, which takes two touching hexes of one colour"
                raise field_error("wrong-value", "where", cause)
            found[province.seat] = province
        return list(found.values())

    def _edited(self, changes: Mapping[Position, Tile | None]) -> Self:
        return self._with_tiles(changes)._inheriting(self.board)

    @abstractmethod
    def _set_up(self) -> Board:
        """Work out the board."""

    @abstractmethod
    def _with_tiles(self, changes: Mapping[Position, Tile | None]) -> Self:
        """Replace or add these tiles, and sink those that are None."""

    @abstractmethod
    def _inheriting(self, before: Board) -> Self:
        """Hand the names and money of the provinces on the earlier board to their heirs."""

    @abstractmethod
    def _with_labels(self, provinces: list[Province], name: str | None, money: int | None) -> Self:
        """Set the provinces' name or money, whichever is not None."""

    @abstractmethod
    def _with_colours(self, swap: Callable[[Owner], Owner]) -> Self:
        """Pass every colour through the function."""

    @abstractmethod
    def _moved(self, motion: Transform) -> Self:
        """Pass every position through the function."""

    @abstractmethod
    def _refitted(self, before: Self) -> Self:
        """Shift the land and grow the size, as little as makes it fit as well as it did before."""


def _positions(where: Where) -> tuple[Position, ...]:
    if isinstance(where, tuple | list) and where and not isinstance(where[0], tuple | list):
        return (POSITION.accept(where, "where"),)
    positions: tuple[Position, ...] = ListType(POSITION).accept(
        where.keys() if isinstance(where, Board) else where, "where"
    )
    return positions


def _thing(thing: object) -> tuple[Piece, Rank | None]:
    if isinstance(thing, Rank) or (type(thing) is str and thing in tuple(Rank)):
        return Piece.NONE, Rank.from_word(thing)
    if isinstance(thing, Piece) or (type(thing) is str and thing in tuple(Piece)):
        return Piece.from_word(thing), None
    hint = did_you_mean(thing, [*Piece, *Rank]) if isinstance(thing, str) else ""
    raise field_error("wrong-value", "thing", f"{show(thing)} is not a piece or a rank{hint}")
