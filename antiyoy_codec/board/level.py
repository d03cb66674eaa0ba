"""The base class of the levels of all formats, with every edit."""

from collections.abc import Iterable
from typing import ClassVar, Literal, Self, get_args

import attrs

from _lintkit.wording import did_you_mean
from antiyoy_codec.board import geometry, reshaping, selection, traversal
from antiyoy_codec.board.arrangement import Corner, Side, Symmetry
from antiyoy_codec.board.board import Tile
from antiyoy_codec.board.bounds import LONGEST_SIDE
from antiyoy_codec.board.enums import Difficulty, GoalKind, Owner, Piece, Rank, Stance
from antiyoy_codec.board.geometry import Position, Transform
from antiyoy_codec.board.level_base import LevelBase
from antiyoy_codec.board.names import AnySize
from antiyoy_codec.board.selection import Where
from antiyoy_codec.board.traversal import evolve_any
from antiyoy_codec.errors import field_error, type_error
from antiyoy_codec.fields.types import (
    BOOL,
    COUNT,
    INTEGER,
    POSITION,
    TEXT,
    ChoiceType,
    ListType,
    one_of,
    show,
)


class Level(LevelBase):
    """A level in any format. It is frozen: each edit returns a new level.

    An edit changes only what it is asked to, except that a province's name and money follow it when its
    borders move. Colours, pieces and the like are members of their enumerations, or their names. ``where``
    is a position, a province, a province's name or a colour, or any number of those.
    """

    _name_field: ClassVar[str] = "name"

    @property
    def name(self) -> str:
        """The level's name, or "" if it has none. Both games write the name of the save slot here."""
        return ""

    def _repr_svg_(self) -> str:
        from antiyoy_codec.rendering.drawing import render

        return render(self, "svg")

    # Land, and what stands on it

    def add_land(self, where: Where, owner: Owner | str = "neutral") -> Self:
        """Turn sea into empty land. Positions that are land already stay as they are."""
        colour = self._colours.accept(owner, "owner")
        sea = [at for at in selection.positions(self.board, where) if at not in self.board]
        return self._with_borders({at: Tile(at, colour) for at in sea})

    def remove_land(self, where: Where, *, skip_sea: bool = False) -> Self:
        """Turn land, with all that stands on it, into sea."""
        removed = {tile.position: None for tile in selection.tiles(self.board, where, skip_sea)}
        return traversal.filter_positions(self._with_borders(removed), lambda at: at not in removed)

    def recolour(self, where: Where, owner: Owner | str, *, skip_sea: bool = False) -> Self:
        """Give land, with all that stands on it, to another colour."""
        colour = self._colours.accept(owner, "owner")
        tiles = selection.tiles(self.board, where, skip_sea)
        return self._with_borders({tile.position: attrs.evolve(tile, owner=colour) for tile in tiles})

    def place(
        self, where: Where, thing: Piece | Rank | str, *, ready: bool = False, skip_sea: bool = False
    ) -> Self:
        """Put a piece or a unit on land, in place of whatever stands there."""
        piece, unit = _piece_or_unit(thing)
        ready = BOOL.accept(ready, "ready") and unit is not None
        tiles = selection.tiles(self.board, where, skip_sea)
        return self._with_tiles(
            {tile.position: Tile(tile.position, tile.owner, piece, unit, ready) for tile in tiles}
        )

    def remove(self, where: Where, *, skip_sea: bool = False) -> Self:
        """Take away the piece or unit, and leave the land."""
        return self.place(where, Piece.NONE, skip_sea=skip_sea)

    # Provinces, kingdoms and settings

    def swap_colours(self, first: Owner | str, second: Owner | str) -> Self:
        """Exchange two kingdoms' colours everywhere: land, relations, the goal, and who the player is.

        One of the colours may be unused. A legacy level's player is always green.
        """
        one, other = self._kingdom_colour(first, "first"), self._kingdom_colour(second, "second")
        return self._with_colours({one: other, other: one})

    def rename_province(self, where: Where, name: str) -> Self:
        """Name the province that holds each hex."""
        return self._with_labels(selection.provinces(self.board, where), TEXT.accept(name, "name"), None)

    def set_money(self, where: Where, money: int) -> Self:
        """Set the starting balance of the province that holds each hex."""
        return self._with_labels(selection.provinces(self.board, where), None, INTEGER.accept(money, "money"))

    def set_relation(self, first: Owner | str, second: Owner | str, stance: Stance | str) -> Self:
        """Set how two kingdoms stand, and turn diplomacy on. Legacy codes hold no relations."""
        pair = {
            "first": self._colours.accept(first, "first"),
            "second": self._colours.accept(second, "second"),
        }
        cls = self._field_type("relations").inner.cls
        stance = attrs.fields(cls).stance.metadata["type"].accept(stance, "stance")
        kept, new = [], cls(**pair, stance=stance)
        for old in getattr(self, "relations", ()):
            if {old.first, old.second} == {*pair.values()}:
                new = attrs.evolve(old, **pair, stance=stance)
            else:
                kept.append(old)
        says_nothing = new == cls(**pair, stance=Stance.NEUTRAL)
        return evolve_any(self, relations=kept if says_nothing else [*kept, new], diplomacy=True)

    def set_goal(self, kind: GoalKind | str, argument: int | Owner | str | None = None) -> Self:
        """Set the goal, with its turns, income or target colour. Only classic codes hold a goal."""
        raise self._cannot_hold("goal")

    def set_name(self, name: str) -> Self:
        """Name the level; "" takes its name away. Legacy codes hold no name."""
        return self._with_setting(self._name_field, TEXT.accept(name, "name"), "name")

    def set_messages(self, messages: Iterable[str]) -> Self:
        """Replace the messages that are shown when play starts. Only classic codes hold any."""
        return self._with_setting("messages", ListType(TEXT).accept(messages, "messages"))

    def set_humans(self, humans: int | Owner | str | Iterable[Owner | str]) -> Self:
        """Set how many of the players are human, or which colours are.

        The original game gives humans the first seats, so there no other kingdom may sit among the colours,
        nor in a legacy level before them.
        """
        if isinstance(humans, Iterable) and not isinstance(humans, bytes):
            names = [humans] if isinstance(humans, str) else humans
            colours = [self._kingdom_colour(each, "humans") for each in names]
            return self._with_human_colours(colours) if colours else self._with_human_count(0)
        return self._with_human_count(COUNT.accept(humans, "humans"))

    def set_difficulty(self, difficulty: Difficulty | str) -> Self:
        """Set how well the computer plays. HD codes hold no difficulty."""
        chosen = ChoiceType(Difficulty, by_number=True).accept(difficulty, "difficulty")
        return self._with_setting("difficulty", chosen)

    def set_rules(self, rules: str) -> Self:
        """Set HD's ruleset. The original game has no such setting: its rules follow from the land."""
        cause = f"in {self.format} codes, any neutral land, farm or strong tower makes them generic, not slay"
        raise field_error("cannot-hold", "rules", cause)

    def set_fog(self, on: bool) -> Self:
        """Turn the fog of war on or off. Legacy codes hold none."""
        return self._with_setting("fog", BOOL.accept(on, "on"))

    def set_diplomacy(self, on: bool) -> Self:
        """Turn diplomacy on or off. Legacy codes hold none, and HD codes hold no relations without it."""
        return self._with_setting("diplomacy", BOOL.accept(on, "on"))

    # Moving and reshaping

    def shift(self, rows: int = 0, columns: int = 0, *, east: int = 0) -> Self:
        """Move everything, exactly: ``rows`` up, and ``columns`` along the grid's axis, which slants upwards.

        ``east`` moves by so many columns straight to the right, to within half a hex.
        """
        along_axes = geometry.translation(INTEGER.accept(rows, "rows"), INTEGER.accept(columns, "columns"))
        sideways = geometry.sideways((each.position for each in self.land), INTEGER.accept(east, "east"))
        return self._moved(lambda at: along_axes(sideways(at)))

    def mirror(self, direction: Literal["horizontal", "vertical"] = "horizontal") -> Self:
        """Flip everything in place: ``horizontal`` exchanges left and right, ``vertical`` top and bottom."""
        vertical = one_of(direction, Literal["horizontal", "vertical"], "direction") == "vertical"
        return self._moved_in_place(geometry.reflection(self.board, vertical=vertical))

    def rotate(self, sixths: int = 1, *, around: Position | None = None) -> Self:
        """Turn everything clockwise in steps of 60 degrees, about a hex or else about the land's middle.

        Without ``around``, land that would leave the field is moved back in, and the size grows if it must.
        """
        centre = geometry.middle(self.board) if around is None else POSITION.accept(around, "around")
        turn = geometry.rotation(centre, INTEGER.accept(sixths, "sixths"))
        return self._moved_in_place(turn) if around is None else self._moved(turn)

    def crop(self, where: Where) -> Self:
        """Keep only the land in ``where``, which may include sea. Positions and the size stay as they are.

        The relations and computer players of the kingdoms that are left out go with them.
        """
        kept = {tile.position for tile in selection.tiles(self.board, where, skip_sea=True)}
        if not kept:
            raise field_error("wrong-value", "where", "it holds no land, so nothing would be left")
        level = self.remove_land(self.board.keys() - kept)._only_at(kept)
        return level._without_players(self.board.kingdoms.keys() - level.board.kingdoms.keys())

    def fit(self, size: AnySize | None = None) -> Self:
        """Centre the land in the smallest size that holds it, or in the given ``size``."""
        chosen = None if size is None else self._field_type("size").accept(size, "size")
        return self._only_at(self.board)._placed(*self._sizes.centre(self.board, chosen))

    def scale(self, factor: float) -> Self:
        """Make the land ``factor`` times as wide and as high. The size grows if it must.

        Each piece and unit stays one, and provinces keep their names and money. Enlarging makes a province
        of a lone hex. Shrinking drops what finds no room: trees first, then buildings, then units.
        """
        if isinstance(factor, bool) or not isinstance(factor, int | float):
            raise type_error("factor", f"{show(factor)} is not a number")
        if not 1 / LONGEST_SIDE <= factor <= LONGEST_SIDE:
            cause = f"{show(factor)} is not between {1 / LONGEST_SIDE} and {LONGEST_SIDE}"
            raise field_error("wrong-value", "factor", cause)
        return self if factor == 1 else reshaping.scale(self, factor)

    def symmetrise(
        self,
        symmetry: Symmetry = "mirror",
        *,
        side: Side | Corner | None = None,
        around: Position | None = None,
    ) -> Self:
        """Add a mirrored or turned copy of the level, or three for ``double-mirror``, in free colours.

        The copy just touches the original on ``side``, which for ``double-mirror`` is a corner. By default it
        is the first with room where land links the kingdoms to their copies. With ``around``, that hex is the
        centre; a mirror's axis through it is vertical, unless ``side`` is north or south. The size may grow.
        """
        one_of(symmetry, Symmetry, "symmetry")
        centre = None if around is None else POSITION.accept(around, "around")
        choices = Corner if symmetry == "double-mirror" else Side
        usual_sides = ["east"] if centre else get_args(choices)
        sides = usual_sides if side is None else [one_of(side, choices, "side")]
        return reshaping.symmetrise(self, symmetry, sides, centre)

    def _moved_in_place(self, transform: Transform) -> Self:
        shift, size = self._sizes.refit(self.board.keys(), list(map(transform, self.board)), self.size)
        move = geometry.translation(*shift)
        return evolve_any(self._moved(lambda at: move(transform(at))), size=size)

    def _kingdom_colour(self, value: object, name: str) -> Owner:
        colour: Owner = self._colours.accept(value, name)
        if colour.is_neutral:
            raise field_error("wrong-value", name, "neutral land is no kingdom")
        return colour


def _piece_or_unit(thing: object) -> tuple[Piece, Rank | None]:
    if isinstance(thing, Rank) or (type(thing) is str and thing in tuple(Rank)):
        return Piece.NONE, Rank.from_word(thing)
    if isinstance(thing, Piece) or (type(thing) is str and thing in tuple(Piece)):
        return Piece.from_word(thing), None
    cause = f"{show(thing)} is not a piece or a rank"
    if not isinstance(thing, str):
        raise type_error("thing", cause)
    raise field_error("wrong-value", "thing", cause + did_you_mean(thing, [*Piece, *Rank]))
