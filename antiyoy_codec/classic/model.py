"""A classic level."""

from collections.abc import Callable, Mapping, Sequence
from itertools import repeat
from typing import Annotated, ClassVar, Literal, Self

import attrs
from attrs import evolve

from antiyoy_codec.board import bounds, inheritance, setup
from antiyoy_codec.board.board import Board, Province, Tile
from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.enums import Colour, Difficulty, GoalKind, Owner, Size, Stance
from antiyoy_codec.board.fast_init import build, columns_of
from antiyoy_codec.board.fields import OMIT_DEFAULT, ByNumber, ChoiceType, TextType, checked
from antiyoy_codec.board.geometry import Position, Transform
from antiyoy_codec.board.level import Level
from antiyoy_codec.board.place_names import place_name
from antiyoy_codec.classic.records import Goal, Hex, MoneyEntry, ProvinceEntry, Relation, Unit
from antiyoy_codec.classic.sections import DIALECT, PLAIN_GOALS
from antiyoy_codec.errors import field_error
from antiyoy_codec.syntax.dialect import check_ending
from antiyoy_codec.syntax.layout import STANDARD, Layout

_COLOURS = ChoiceType(Colour, by_number=True)


def _fitting_size(level: "ClassicLevel") -> Size:
    return bounds.smallest_size([each.position for each in level.land], may_shift=False) or Size.HUGE


@attrs.frozen(field_transformer=checked)
class ClassicLevel(Level):
    """What a classic code says, section by section. Only ``land`` has no default.

    ``size`` defaults to the smallest that holds the land. ``first_player`` moves first, and is the human
    if there is one; None lets the game pick. ``locked`` keeps relations from changing. The game ignores
    ``map_name``, ``coalitions`` and ``real_money``, and on a paste ``fractions`` too.
    """

    format: ClassVar[Literal["classic"]] = "classic"
    _colours: ClassVar[ChoiceType] = _COLOURS

    land: Sequence[Hex]
    units: Sequence[Unit] = ()
    provinces: Sequence[ProvinceEntry] = ()
    relations: Sequence[Relation] = ()
    messages: Sequence[Annotated[str, TextType("#@\r\n")]] = ()
    goal: Goal = attrs.Factory(Goal)
    map_name: Annotated[str, TextType("#\r\n")] = ""
    size: ByNumber[Size] = attrs.Factory(_fitting_size, takes_self=True)
    difficulty: ByNumber[Difficulty] = Difficulty.NORMAL
    humans: int = 1
    first_player: ByNumber[Colour] | None = Colour.GREEN
    diplomacy: bool = False
    fog: bool = False
    locked: bool = False
    fractions: int = attrs.field(default=setup.FRACTIONS, metadata=OMIT_DEFAULT)
    coalitions: Annotated[str, TextType("#\r\n", may_be_empty=False)] = attrs.field(
        default="temporary", metadata=OMIT_DEFAULT
    )
    real_money: Sequence[MoneyEntry] = attrs.field(default=(), metadata=OMIT_DEFAULT)
    layout: Layout = attrs.field(default=STANDARD, eq=False, repr=False, metadata=OMIT_DEFAULT)

    def __attrs_post_init__(self) -> None:
        if self.first_player == "-1":
            raise field_error("cannot-hold", "ClassicLevel.first_player", "-1 is how a code says None")
        check_ending(self.map_name, "ClassicLevel.map_name")
        check_ending(self.coalitions, "ClassicLevel.coalitions")
        DIALECT.check(self.layout, "ClassicLevel.layout")

    def set_relation(self, first: Owner | str, second: Owner | str, stance: Stance | str) -> Self:
        """Set how two kingdoms stand, and turn diplomacy on, without which relations have no effect."""
        new = Relation(
            _COLOURS.accept(first, "first"),
            _COLOURS.accept(second, "second"),
            ChoiceType(Stance, by_number=True).accept(stance, "stance"),
        )
        kept = [each for each in self.relations if {each.first, each.second} != {new.first, new.second}]
        return evolve(self, relations=kept if new.stance is Stance.NEUTRAL else [*kept, new], diplomacy=True)

    def set_goal(self, kind: GoalKind | str, argument: int | Owner | str | None = None) -> Self:
        """Set the goal, with its number of turns, its income or its target's colour."""
        goal = Goal(ChoiceType(GoalKind, by_number=False).accept(kind, "kind"))
        if goal.target and argument is not None:
            return evolve(self, goal=Goal(goal.kind, target=_COLOURS.accept(argument, "argument")))
        if isinstance(argument, str) or (argument is None and goal.kind not in PLAIN_GOALS):
            raise field_error(
                "wrong-value", "argument", f"{goal.kind} takes a {'colour' if goal.target else 'number'}"
            )
        return evolve(self, goal=Goal(goal.kind, argument or 0))

    def _set_up(self) -> Board:
        positions, owners, pieces = columns_of(self.land, "position", "owner", "piece")
        listed = build(Tile, len(positions), positions, owners, pieces, repeat(None), repeat(False))
        tiles = dict(zip(positions, listed, strict=True))
        for unit in self.units:
            if tile := tiles.get(unit.position):
                tiles[unit.position] = Tile(tile.position, tile.owner, unit=unit.rank, ready=unit.ready)
        screen = bounds.SCREENS.get(self.size)
        return Board(
            tiles=tiles,
            labels=[(each.position, each.name, each.money) for each in self.provinces],
            unlabelled_money=STARTING_MONEY,
            stances=[(each.first, each.second, each.stance) for each in self.relations],
            rules=setup.rules_of(tiles.values()),
            bounds=screen.buildable if screen else None,
            seats=setup.seats(self.first_player or setup.lowest_kingdom(tiles), self.humans),
            random_start=self.first_player is None,
            diplomacy=self.diplomacy,
            fog=self.fog,
        )

    def _with_tiles(self, changes: Mapping[Position, Tile | None]) -> Self:
        tiles = [tile for tile in changes.values() if tile]
        land = [Hex(tile.position, _COLOURS.accept(tile.owner, "owner"), tile.piece) for tile in tiles]
        units = [Unit(tile.position, tile.unit, tile.ready) for tile in tiles if tile.unit]
        return evolve(
            self,
            land=inheritance.replaced(self.land, changes, land),
            units=inheritance.replaced(self.units, changes, units),
        )

    def _inheriting(self, before: Board) -> Self:
        return evolve(self, provinces=list(inheritance.follow(self.provinces, before, self.board)))

    def _with_labels(self, provinces: list[Province], name: str | None, money: int | None) -> Self:
        def new_entry(seat: Position, index: int) -> ProvinceEntry:
            return ProvinceEntry(seat, place_name(index), id=index + 1)

        entries = inheritance.labelled(self.provinces, self.board, provinces, (name, money), new_entry)
        return evolve(self, provinces=entries)

    def _with_colours(self, swap: Callable[[Owner], Owner]) -> Self:
        colours = {
            each: Colour.from_word(swap(each)) for each in {*Colour, *(each.owner for each in self.land)}
        }
        target, first = self.goal.target, self.first_player
        return evolve(
            self,
            land=[evolve(each, owner=colours[each.owner]) for each in self.land],
            relations=[
                Relation(Colour.from_word(swap(each.first)), Colour.from_word(swap(each.second)), each.stance)
                for each in self.relations
            ],
            goal=Goal(self.goal.kind, target=Colour.from_word(swap(target))) if target else self.goal,
            first_player=Colour.from_word(swap(first)) if first else None,
        )

    def _moved(self, motion: Transform) -> Self:
        return evolve(
            self,
            land=inheritance.moved_all(self.land, motion),
            units=inheritance.moved_all(self.units, motion),
            provinces=inheritance.moved_all(self.provinces, motion),
            real_money=inheritance.moved_all(self.real_money, motion),
        )

    def _refitted(self, before: Self) -> Self:
        shift, size = bounds.refit(before.board, self.board, self.size)
        return evolve(self.shift(*shift), size=size)
