"""The base class of all levels. Its edit methods are one line each: ``editing`` does the work."""

from collections.abc import Iterable
from typing import ClassVar, Literal, Self, TypeAlias

from antiyoy_codec.board.board import Province
from antiyoy_codec.board.enums import Difficulty, GoalKind, Piece, Rank, Stance
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.board.level_base import LevelBase
from antiyoy_codec.board.names import (
    AnyColour,
    AnySize,
    Corner,
    DifficultyName,
    Direction,
    GoalKindName,
    PieceName,
    RankName,
    RulesetName,
    Side,
    StanceName,
    Symmetry,
)
from antiyoy_codec.fields.enums import OpenEnum
from antiyoy_codec.fields.types import one_of

_Place: TypeAlias = tuple[int, ...] | Province | str

Where: TypeAlias = _Place | Iterable[_Place]
"""A position, a province, a province's name, a colour, a piece or a rank; or any number of those."""

Feature: TypeAlias = Literal[
    "name", "goal", "messages", "difficulty", "rules", "fog", "diplomacy", "relations", "locks",
    "first_player", "province_names",
]  # fmt: skip
"""A setting that only some formats hold."""


class Level(LevelBase):
    """A level in any format. It is frozen: each edit returns a new level.

    An edit changes only what it is asked to, and ``ac.edit`` lists what found no room. An edit of a saved
    match's position raises LevelCodeError: ``restart`` first. Colours, pieces and the like are members of
    their enumerations, or their names.
    """

    _name_field: ClassVar[str] = "name"
    _features: ClassVar[frozenset[str]] = frozenset()

    @property
    def name(self) -> str:
        """The level's name, or "" if it has none. Both games write the name of the save slot here."""
        return ""

    def can_hold(self, feature: Feature) -> bool:
        """Return whether a code of this format has a place for the setting."""
        return one_of(feature, Feature, "feature") in self._features

    def _repr_svg_(self) -> str:
        from antiyoy_codec.rendering.drawing import render

        return render(self, "svg")

    def _edited(self, method: str, *arguments: object) -> Self:
        from antiyoy_codec.editing.editor import edited

        return edited(self, method, *arguments)

    # Land, and what stands on it

    def add_land(self, where: Where, owner: AnyColour = "neutral") -> Self:
        """Turn sea into empty land. Positions that are land already stay as they are."""
        return self._edited("add_land", where, owner)

    def remove_land(self, where: Where, *, skip_sea: bool = False) -> Self:
        """Turn land, with all that stands on it, into sea."""
        return self._edited("remove_land", where, skip_sea)

    def recolour(self, where: Where, owner: AnyColour, *, skip_sea: bool = False) -> Self:
        """Give land, with all that stands on it, to another colour."""
        return self._edited("recolour", where, owner, skip_sea)

    def place(
        self,
        where: Where,
        thing: Piece | Rank | PieceName | RankName,
        *,
        ready: bool = False,
        skip_sea: bool = False,
    ) -> Self:
        """Put a piece or a unit on land, in place of whatever stands there."""
        return self._edited("place", where, thing, ready, skip_sea)

    def remove(self, where: Where, *, skip_sea: bool = False) -> Self:
        """Take away the piece or unit, and leave the land."""
        return self._edited("remove", where, skip_sea)

    def crop(self, where: Where) -> Self:
        """Keep only the land in ``where``, which may include sea. Positions and the size stay as they are."""
        return self._edited("crop", where)

    def swap_colours(self, first: AnyColour, second: AnyColour) -> Self:
        """Exchange two kingdoms' colours everywhere: land, relations, the goal, and who the player is.

        One of the colours may be unused. A legacy level's player is always green.
        """
        return self._edited("swap_colours", first, second)

    # Provinces, players and settings

    def rename_province(self, where: Where, name: str) -> Self:
        """Name the province that holds each hex."""
        return self._edited("rename_province", where, name)

    def set_money(self, where: Where, money: int) -> Self:
        """Set the starting balance of the province that holds each hex."""
        return self._edited("set_money", where, money)

    def set_relation(self, first: AnyColour, second: AnyColour, stance: Stance | StanceName) -> Self:
        """Set how two kingdoms stand, and turn diplomacy on. A lock on the pair stays."""
        return self._edited("set_relation", first, second, stance)

    def set_lock(self, first: AnyColour, second: AnyColour, laps: int) -> Self:
        """Lock two HD players' relation for so many laps, and turn diplomacy on. 999 is for ever."""
        return self._edited("set_lock", first, second, laps)

    def set_locked(self, on: bool) -> Self:
        """Lock every relation for the whole game, or none."""
        return self._edited("set_locked", on)

    def set_goal(self, kind: GoalKind | GoalKindName, argument: int | AnyColour | None = None) -> Self:
        """Set the goal, with its turns, income or target colour. Only classic codes hold a goal."""
        return self._edited("set_goal", kind, argument)

    def set_name(self, name: str) -> Self:
        """Name the level; "" takes its name away. Legacy codes hold no name."""
        return self._edited("set_name", name)

    def set_messages(self, messages: Iterable[str]) -> Self:
        """Replace the messages that are shown when play starts. Only classic codes hold any."""
        return self._edited("set_messages", messages)

    def set_humans(self, humans: int | AnyColour | Iterable[AnyColour]) -> Self:
        """Set how many of the kingdoms are human, or which colours are.

        The original game gives humans the first seats, so there no other kingdom may sit among the colours,
        nor in a legacy level before them.
        """
        return self._edited("set_humans", humans)

    def set_first_player(self, colour: AnyColour | Literal["random"]) -> Self:
        """Set who moves first, or with "random" let the game pick. In a classic level that is the human."""
        return self._edited("set_first_player", colour)

    def set_difficulty(self, difficulty: Difficulty | DifficultyName) -> Self:
        """Set how well the computer plays. HD codes hold no difficulty."""
        return self._edited("set_difficulty", difficulty)

    def set_rules(self, rules: OpenEnum | RulesetName) -> Self:
        """Set HD's ruleset. The original game has no such setting: its rules follow from the land."""
        return self._edited("set_rules", rules)

    def set_fog(self, on: bool) -> Self:
        """Turn the fog of war on or off. Legacy codes hold none."""
        return self._edited("set_fog", on)

    def set_diplomacy(self, on: bool) -> Self:
        """Turn diplomacy on or off. Legacy codes hold none, and HD codes hold no relations without it."""
        return self._edited("set_diplomacy", on)

    def restart(self) -> Self:
        """Return a saved match's position as a fresh level, without its turn, lap and events.

        Waiting letters stay. A pasted level starts with its first player, so the players are rotated until
        the one to move leads. A classic or legacy level is returned as it is.
        """
        return self._edited("restart")

    # Moving and reshaping

    def shift(self, rows: int = 0, columns: int = 0, *, east: int = 0) -> Self:
        """Move everything, exactly: ``rows`` up, and ``columns`` along the grid's axis, which slants upwards.

        ``east`` moves by so many columns straight to the right, to within half a hex.
        """
        return self._edited("shift", rows, columns, east)

    def mirror(self, direction: Direction = "horizontal") -> Self:
        """Flip everything in place: ``horizontal`` exchanges left and right, ``vertical`` top and bottom."""
        return self._edited("mirror", direction)

    def rotate(self, sixths: int = 1, *, around: Position | None = None) -> Self:
        """Turn everything clockwise in steps of 60 degrees, about a hex or else about the land's middle.

        Without ``around``, land that would leave the field is moved back in, and the size grows if it must.
        """
        return self._edited("rotate", sixths, around)

    def fit(self, size: AnySize | None = None) -> Self:
        """Centre the land in the smallest size that holds it, or in the given ``size``."""
        return self._edited("fit", size)

    def scale(self, factor: float) -> Self:
        """Make the land ``factor`` times as wide and as high. The size grows if it must.

        The kingdoms and the rules stay the same, each piece and unit stays one, and provinces keep their
        names and money. On less land, room goes to capitals first, then to units, other buildings and trees.
        """
        return self._edited("scale", factor)

    def symmetrise(
        self,
        symmetry: Symmetry = "mirror",
        *,
        side: Side | Corner | None = None,
        around: Position | None = None,
    ) -> Self:
        """Add a mirrored or turned copy of the level, or three for ``double-mirror``, in free colours.

        The copy just touches the original on ``side``, which for ``double-mirror`` is a corner. By default
        it is the first with room where land links the kingdoms to their copies. With ``around``, that hex is
        the centre; a mirror's axis through it is vertical, unless ``side`` is north or south. The size may
        grow.
        """
        return self._edited("symmetrise", symmetry, side, around)
