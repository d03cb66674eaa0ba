"""An HD level."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import count, repeat
from operator import attrgetter
from typing import Annotated, ClassVar, Literal, Self

import attrs
from attrs import evolve

from _lintkit.wording import plural
from antiyoy_codec.board import inheritance, traversal
from antiyoy_codec.board.about import About
from antiyoy_codec.board.board import Board, Province, Seat, Tile
from antiyoy_codec.board.bounds import Sizes
from antiyoy_codec.board.enums import HdColour, Owner
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.board.level import Level
from antiyoy_codec.board.place_names import place_name
from antiyoy_codec.errors import field_error
from antiyoy_codec.fields.enums import OpenEnum
from antiyoy_codec.fields.fast_init import build, columns_of
from antiyoy_codec.fields.types import LARGEST, OMIT_DEFAULT, ChoiceType, TextType, checked
from antiyoy_codec.hd.enums import (
    FIELDS,
    HD_SIZES,
    HdSize,
    PlayerKind,
    Ruleset,
    default_size,
    hd_size,
    ruleset,
)
from antiyoy_codec.hd.order import EXTENTS, opening_capital_site
from antiyoy_codec.hd.records import Hex, History, Player, ProvinceEntry, Relation
from antiyoy_codec.syntax.layout import (
    STANDARD,
    Layout as Layout,
    UnknownSection as UnknownSection,
    check_layout,
)

SCREEN = "420.0 672.0 29.4"
"""A body for core_init, which the game demands and never reads."""

_COLOURS = ChoiceType(HdColour, by_number=False)
NO_NAME = "-"
_Decimals = Annotated[str, TextType(pattern=" ".join([r"-?[0-9]+(?:\.[0-9]+)?(?:E-?[0-9]+)?"] * 3))]
_Opaque = Annotated[str, TextType("#\r\n", may_be_empty=False)]


def _colours_on(land: Sequence[Hex]) -> list[HdColour]:
    return [colour for colour in dict.fromkeys(map(attrgetter("owner"), land)) if not colour.is_neutral]


def _one_player_each(level: "HdLevel") -> Sequence[Player]:
    kinds = [PlayerKind.HUMAN, *[PlayerKind.AI_BALANCER] * len(level.land)]
    return list(map(Player, _colours_on(level.land), kinds))


def _as_computer(player: Player) -> Player:
    return evolve(player, kind=PlayerKind.AI_BALANCER) if player.kind is PlayerKind.HUMAN else player


def _fitting_size(level: "HdLevel") -> HdSize:
    return default_size([each.position for each in level.land])


def _free_province_id(level: "HdLevel") -> int:
    return min(max((each.id for each in level.provinces), default=-1) + 1, LARGEST)


@attrs.frozen(field_transformer=checked)
class HdLevel(Level):
    """What an HD code says. Only ``land`` has no default.

    The fields from ``ready`` on are mostly a saved game's state, which a pasted level does not use. A field
    without a value stands for an absent section.

    Attributes:
        land: The hexes that are not sea.
        players: The players in turn order. By default each colour has one, and the first is human.
        provinces: Names and money for provinces. The provinces themselves follow from the land.
        relations: How pairs of players stand. They need diplomacy on.
        size: The size of the field. It defaults to the smallest that holds the land.
        rules: The ruleset.
        diplomacy: Whether players can be friends, allies and enemies.
        fog: Whether there is a fog of war.
        rules_version: The version of the ruleset.
        ai_version: The version of the computer player, or -1 for the newest.
        ready: The hexes of the units that may still move.
        turn: Who is to move, as an index into ``players``.
        lap: How many times every player has moved.
        next_unit_id: The id that the next unit gets.
        next_province_id: The id that the next province gets.
        camera: The view's x, y and zoom, separated by spaces.
        screen_size: The width, height and hex radius of the screen that wrote the code. The game never reads
            them.
        editing_time: The text of the ``editor`` section: the time spent in the editor.
        campaign: The text of the ``campaign`` section, which is the index of a campaign level.
        pause_name: The level's name, or "-" for none.
        history: How a saved game came to this position.
        layout: How the code was laid out, where that is not as today's game does it.
        about: The author, tags and notes. They have no part in ``==``, and no code holds them.
    """

    format: ClassVar[Literal["hd"]] = "hd"
    _colours: ClassVar[ChoiceType] = _COLOURS
    _sizes: ClassVar[Sizes] = HD_SIZES
    _name_field: ClassVar[str] = "pause_name"
    _features: ClassVar[frozenset[str]] = frozenset(
        ["name", "rules", "fog", "diplomacy", "relations", "locks", "first_player", "province_names"]
    )

    land: Sequence[Hex]
    players: Sequence[Player] = attrs.Factory(_one_player_each, takes_self=True)
    provinces: Sequence[ProvinceEntry] = ()
    relations: Sequence[Relation] = ()
    size: HdSize = attrs.field(default=attrs.Factory(_fitting_size, takes_self=True), converter=hd_size)
    rules: Ruleset = attrs.field(default=Ruleset.DEF, converter=ruleset)
    diplomacy: bool = False
    fog: bool = False
    rules_version: int = attrs.field(default=1, metadata=OMIT_DEFAULT)
    ai_version: int = attrs.field(default=-1, metadata=OMIT_DEFAULT)
    ready: Sequence[Position] | None = attrs.field(default=(), metadata=OMIT_DEFAULT)
    turn: int = attrs.field(default=0, metadata=OMIT_DEFAULT)
    lap: int = attrs.field(default=0, metadata=OMIT_DEFAULT)
    next_unit_id: int = attrs.field(default=0, metadata=OMIT_DEFAULT)
    next_province_id: int = attrs.Factory(_free_province_id, takes_self=True)
    camera: _Decimals | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    screen_size: _Decimals = attrs.field(default=SCREEN, metadata=OMIT_DEFAULT)
    editing_time: _Opaque | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    campaign: _Opaque | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    pause_name: _Opaque | None = attrs.field(default=None, metadata=OMIT_DEFAULT)
    history: History | None = attrs.field(default=None, eq=False, repr=False, metadata=OMIT_DEFAULT)
    layout: Layout = attrs.field(default=STANDARD, eq=False, repr=False, metadata=OMIT_DEFAULT)
    about: About | None = attrs.field(default=None, eq=False, repr=False, metadata=OMIT_DEFAULT)

    def __attrs_post_init__(self) -> None:
        if self.relations and not self.diplomacy:
            raise field_error(
                "cannot-hold", "HdLevel.relations", "an HD code holds them only with diplomacy on"
            )
        check_layout(self.layout, self.format, "HdLevel.layout")
        if any(each.id is None for each in filter(attrgetter("unit"), self.land)):
            self._number_units()

    def _number_units(self) -> None:
        taken = {each.id for each in self.land if each.unit}
        free = (number for number in count() if number not in taken)
        land = tuple(
            evolve(each, id=next(free)) if each.unit and each.id is None else each for each in self.land
        )
        highest = max(each.id or 0 for each in land if each.unit)
        object.__setattr__(self, "land", land)
        object.__setattr__(self, "next_unit_id", max(self.next_unit_id, min(highest + 1, LARGEST)))

    @property
    def is_saved_match(self) -> bool:
        """Whether the level has events, which ``replay`` can play through."""
        return bool(self.history and self.history.event_list)

    @property
    def name(self) -> str:
        """The level's name, or "" if it has none."""
        return "" if self.pause_name == NO_NAME else self.pause_name or ""

    def _make_board(self) -> Board:
        positions, *contents = columns_of(self.land, "position", "owner", "piece", "unit")
        listed = build(Tile, len(positions), positions, *contents, repeat(False))
        tiles = dict(zip(positions, listed, strict=True))
        if len(tiles) < len(listed):  # Of a hex listed twice, the last colour and the first piece win.
            tiles |= {
                each.position: evolve(each, owner=tiles[each.position].owner)
                for each in reversed(listed)
                if not each.is_free
            }
        for position in self._ready_positions():
            if position in tiles and tiles[position].unit:
                tiles[position] = evolve(tiles[position], ready=True)
        # The game skips a gray or repeated player, and gives a computer player to a colour that has none.
        humans = {each.colour: each.kind is PlayerKind.HUMAN for each in reversed(self.players)}
        colours = dict.fromkeys([*(each.colour for each in self.players), *_colours_on(self.land)])
        return Board(
            tiles=tiles,
            labels=[(each.position, each.name, each.money) for each in self.provinces],
            unlabelled_money=0,
            capital_site=partial(opening_capital_site, self.size),
            stances=[
                (each.first, each.second, each.stance)
                for each in self.relations
                if each.first in humans and each.second in humans
            ],
            colours=_COLOURS,
            rules=str(self.rules),
            bounds=FIELDS.get(self.size),
            seats=tuple(
                Seat(colour, humans.get(colour, False)) for colour in colours if not colour.is_neutral
            ),
            diplomacy=self.diplomacy,
            fog=self.fog,
        )

    def _ready_positions(self) -> Sequence[Position]:
        if self.ready is not None:
            return self.ready
        moving = self.players[self.turn].colour if 0 <= self.turn < len(self.players) else None
        return [each.position for each in self.land if each.unit and each.owner == moving]

    def _with_tiles(self, changes: Mapping[Position, Tile | None]) -> Self:
        tiles = [tile for tile in changes.values() if tile]
        ids = {(each.position, each.piece, each.unit): each.id for each in self.land}
        land = {
            at: {
                "owner": tile.owner,
                "piece": tile.piece,
                "unit": tile.unit,
                "id": ids.get((at, tile.piece, tile.unit)),
            }
            for at, tile in changes.items()
            if tile
        }
        ready = dict.fromkeys([*self._ready_positions(), *(tile.position for tile in tiles if tile.ready)])
        resting = {position for position, tile in changes.items() if not (tile and tile.ready)}
        return evolve(
            self,
            land=inheritance.updated(self.land, Hex, changes, land),
            ready=[position for position in ready if position not in resting],
        )

    def _inherit_from(self, before: Board) -> Self:
        level = evolve(self, provinces=list(inheritance.follow(self.provinces, before, self.board)))
        return level._with_players([owner for owner in self.board.kingdoms if owner not in before.kingdoms])

    def _with_labels(self, provinces: list[Province], name: str | None, money: int | None) -> Self:
        ids = count(first_id := max(self.next_province_id, _free_province_id(self)))
        entries = inheritance.labelled(
            self.provinces,
            self.board,
            provinces,
            (name, money),
            lambda seat, index: ProvinceEntry(seat, place_name(index), id=next(ids)),
        )
        added = len(entries) - len(self.provinces)
        return evolve(
            self, provinces=entries, next_province_id=first_id + added if added else self.next_province_id
        )

    def _with_players(self, colours: Collection[Owner]) -> Self:
        players = list(self.players)
        for colour in colours:
            if all(each.colour != colour for each in players):
                players.append(Player(colour, PlayerKind.AI_BALANCER if players else PlayerKind.HUMAN))
        return evolve(self, players=players)

    def _without_players(self, colours: Collection[Owner]) -> Self:
        """The humans stay, as in the other formats, and so does one player in any case."""
        leaving = {*colours} - {*self.board.humans}
        if all(each.colour in leaving for each in self.players):
            leaving -= {each.colour for each in self.players[:1]}
        level = super()._without_players(leaving)
        return level if level.players == self.players else evolve(level, turn=0)

    def _with_human_count(self, count: int) -> Self:
        seats = sorted(
            self.board.seats, key=lambda seat: (seat.colour not in self.board.kingdoms, not seat.human)
        )
        if count > len(seats):
            raise field_error("cannot-hold", "humans", f"the level has only {plural(len(seats), 'player')}")
        return self._with_human_colours([seat.colour for seat in seats[:count]])

    def _with_human_colours(self, colours: Sequence[Owner]) -> Self:
        players = [
            evolve(each, kind=PlayerKind.HUMAN) if each.colour in colours else _as_computer(each)
            for each in self._with_players(colours).players
        ]
        return evolve(self, players=players)

    def _merged(self, other: Self) -> Self:
        """The other's units and provinces get new ids, and its humans become computer players."""
        ids = count(max(self.next_province_id, _free_province_id(self)))
        other = evolve(
            other,
            provinces=[evolve(each, id=next(ids)) for each in other.provinces],
            players=list(map(_as_computer, other.players)),
            ready=other._ready_positions(),
        )
        level = traversal.merge(
            evolve(self, ready=self._ready_positions(), next_province_id=next(ids)), other
        )
        ours = self.board.keys()
        return evolve(
            level,
            land=[
                evolve(each, id=None) if each.unit and each.position not in ours else each
                for each in level.land
            ],
        )

    def _with_size(self, size: OpenEnum) -> Self:
        """The camera is measured from the field's corner, so it moves with the field's centre."""
        level = super()._with_size(size)
        if self.camera is None or self.size not in EXTENTS or level.size not in EXTENTS:
            return level
        x, y, zoom = self.camera.split()
        growth = (new - old for old, new in zip(EXTENTS[self.size], EXTENTS[level.size], strict=True))
        moved = (round(float(at) + more / 2, 6) + 0.0 for at, more in zip((x, y), growth, strict=True))
        return evolve(
            level,
            camera=" ".join(
                [*(format(each, "f").rstrip("0") + "0" * each.is_integer() for each in moved), zoom]
            ),
        )
