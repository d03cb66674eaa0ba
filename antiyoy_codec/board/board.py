"""A level as the game works it out when play starts."""

from collections import defaultdict
from collections.abc import Callable, ItemsView, Iterator, KeysView, Mapping, Sequence, ValuesView
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

import attrs

from antiyoy_codec.board import geometry
from antiyoy_codec.board.bounds import Bounds
from antiyoy_codec.board.defence import GUARDS, defence_of
from antiyoy_codec.board.economy import ECONOMIES
from antiyoy_codec.board.enums import Colour, HdColour, Owner, Piece, Rank, Stance
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.board.names import AnyColour
from antiyoy_codec.fields.types import POSITION, ChoiceType


@attrs.frozen
class Tile:
    """One hex of land, with all that stands on it. ``ready`` says whether its unit may still move."""

    position: Position
    owner: Owner
    piece: Piece = Piece.NONE
    unit: Rank | None = None
    ready: bool = False

    @property
    def is_free(self) -> bool:
        """Whether nothing stands on it."""
        return self.piece is Piece.NONE and self.unit is None


@attrs.frozen
class Province:
    """Two or more connected hexes of one colour, in sorted order, with their name and economy.

    ``name`` is None if the game makes one up. ``income`` is before upkeep; both are None under a
    ruleset that the game lacks. ``capitals`` is empty if the game will add one.
    """

    owner: Owner
    hexes: tuple[Position, ...]
    name: str | None
    money: int
    income: int | None
    upkeep: int | None
    capitals: tuple[Position, ...]
    army: tuple[Rank, ...]

    @property
    def size(self) -> int:
        """The number of hexes."""
        return len(self.hexes)

    @property
    def seat(self) -> Position:
        """The hex that stands for the province: its capital, or else its first hex."""
        return (self.capitals or self.hexes)[0]


class Seat(NamedTuple):
    """A player: its colour, and whether it is human."""

    colour: Owner
    human: bool


_ORIGINAL_COLOURS = ChoiceType(Colour, by_number=True)

Label: TypeAlias = tuple[Position, str | None, int | None]
"""A name and a balance for the province that holds a hex. A balance of None leaves it as it was."""


@attrs.frozen(slots=False, kw_only=True, eq=False, repr=False)
class Board(Mapping[Position, Tile]):
    """A mapping from positions to tiles, with all that follows from them. Get one from ``level.board``.

    ``rules`` is ``slay``, ``generic`` or HD's ruleset. ``bounds`` is where things can be built, or None at a
    size that the game lacks. With ``random_start`` the game picks who begins, and ``seats`` is the order
    for the lowest colour with a province.
    """

    _tiles: dict[Position, Tile]
    _labels: Sequence[Label]
    _unlabelled_money: int
    _stances: Sequence[tuple[Owner, Owner, Stance]] = ()
    _capital_site: Callable[[Mapping[Position, Tile]], Position | None] | None = None
    """Where a province that has no capital gets one, if the game does not choose at random."""
    _colours: ChoiceType = _ORIGINAL_COLOURS
    rules: str
    bounds: Bounds | None
    seats: tuple[Seat, ...]
    random_start: bool = False
    diplomacy: bool = False
    fog: bool = False

    def __getitem__(self, position: Position) -> Tile:
        return self._tiles[position]

    def __contains__(self, position: object) -> bool:
        return position in self._tiles

    def __iter__(self) -> Iterator[Position]:
        return iter(self._tiles)

    def __len__(self) -> int:
        return len(self._tiles)

    def keys(self) -> KeysView[Position]:
        """The positions of the land."""
        return self._tiles.keys()

    def values(self) -> ValuesView[Tile]:
        """The tiles."""
        return self._tiles.values()

    def items(self) -> ItemsView[Position, Tile]:
        """The tiles with their positions."""
        return self._tiles.items()

    def __eq__(self, other: object) -> bool:
        """Boards are equal when the same game starts on them."""
        return self._identity() == other._identity() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.provinces)

    def _identity(self) -> tuple[object, ...]:
        play = self.rules, self.turn_order, self.random_start, self.diplomacy, self.relations, self.fog
        return self._tiles, self.provinces, play

    def __repr__(self) -> str:
        return f"<Board of {len(self)} hexes and {len(self.provinces)} provinces, {self.rules} rules>"

    def neighbours(self, position: Position) -> list[Tile]:
        """The land around a position, clockwise from the top."""
        return [self._tiles[near] for near in geometry.neighbours(position) if near in self._tiles]

    def is_coast(self, position: Position) -> bool:
        """Whether the sea touches this position."""
        return len(self.neighbours(position)) < 6

    def defence(self, position: Position) -> int:
        """How strongly a hex is guarded, from 0 to 4, by HD's rule. An attacker must be stronger.

        It is the highest guard on the hex, or on a neighbour of its colour. The sea has 0.
        """
        position = POSITION.accept(position, "position")
        if position not in self._tiles:
            return 0
        tiles = [self._tiles[position], *self.neighbours(position)]
        owners = [tile.owner for tile in tiles]
        guards = [max(GUARDS.get(tile.piece, 0), GUARDS.get(tile.unit, 0)) for tile in tiles]
        return defence_of(0, range(1, len(tiles)), owners, guards)

    def owned_by(self, owner: AnyColour) -> list[Position]:
        """All the land of one colour, lone hexes included. "neutral" is HD's gray too."""
        colour = self._colour(owner, "owner")
        return [tile.position for tile in self.values() if tile.owner == colour]

    def _colour(self, value: Owner | str, name: str) -> Owner:
        """The colour that the value names, which may be the other game's. A mod's word must have land."""
        if isinstance(value, Owner) and not value.is_neutral:
            return value
        if isinstance(value, str) and value not in self._colours.members:
            for each in (*Colour, *HdColour, *(tile.owner for tile in self.values())):
                if each == value and not each.is_neutral:
                    return each
        colour: Owner = self._colours.accept(value, name)
        return colour

    @cached_property
    def islands(self) -> tuple[frozenset[Position], ...]:
        """The connected masses of land, the largest first."""
        if geometry.is_one_group(self._tiles):
            return (frozenset(self._tiles),)
        groups = sorted(geometry.connected(self._tiles), key=lambda group: (-len(group), min(group)))
        return tuple(map(frozenset, groups))

    @cached_property
    def provinces(self) -> tuple[Province, ...]:
        """The provinces, sorted by their first hex. They follow from the land; entries only label them."""
        by_owner = defaultdict[Owner, list[Position]](list)
        for tile in self.values():
            by_owner[tile.owner].append(tile.position)
        groups = sorted(
            sorted(group)
            for owner, positions in by_owner.items()
            if not owner.is_neutral
            for group in geometry.connected(positions)
            if len(group) > 1
        )
        numbers = {position: number for number, group in enumerate(groups) for position in group}
        names = {numbers.get(at): name or None for at, name, _ in self._labels}
        money = {numbers.get(at): money for at, _, money in self._labels if money is not None}
        return tuple(
            self._province(group, names.get(number), money.get(number, self._unlabelled_money))
            for number, group in enumerate(groups)
        )

    def _province(self, hexes: list[Position], name: str | None, money: int) -> Province:
        tiles = list(map(self._tiles.__getitem__, hexes))
        capital = Piece.CAPITAL  # Looking up a member is slow.
        capitals = tuple([tile.position for tile in tiles if tile.piece is capital])
        if self._capital_site and not capitals and not any(tile.is_free for tile in tiles):
            site = self._capital_site(dict(zip(hexes, tiles, strict=True)))  # It replaces what stands there.
            tiles = [Tile(tile.position, tile.owner) if tile.position == site else tile for tile in tiles]
        pieces = [tile.piece for tile in tiles]
        army = tuple([tile.unit for tile in tiles if tile.unit])
        economy = ECONOMIES.get(self.rules)
        return Province(
            owner=tiles[0].owner,
            hexes=tuple(hexes),
            name=name,
            money=money,
            income=economy.income_of(pieces) if economy else None,
            upkeep=economy.upkeep_of(pieces, army) if economy else None,
            capitals=capitals,
            army=army,
        )

    @cached_property
    def _out_of_bounds(self) -> list[Position]:
        """The land outside ``bounds``, or all of it if there are none. Several rules start from this."""
        return self.bounds.outside(self._tiles) if self.bounds else list(self._tiles)

    @cached_property
    def _provinces_by_hex(self) -> dict[Position, Province]:
        return {position: province for province in self.provinces for position in province.hexes}

    def province_at(self, position: Position) -> Province | None:
        """The province that holds a hex; None for the sea, neutral land and lone hexes."""
        is_pair = type(position) is tuple and len(position) == 2
        return self._provinces_by_hex.get(position if is_pair else POSITION.accept(position, "position"))

    @cached_property
    def kingdoms(self) -> Mapping[Owner, tuple[Province, ...]]:
        """The provinces of each colour that has any: in turn order, and then those that never move."""
        grouped: dict[Owner, list[Province]] = {seat.colour: [] for seat in self.seats}
        for province in self.provinces:
            grouped.setdefault(province.owner, []).append(province)
        return MappingProxyType({owner: tuple(held) for owner, held in grouped.items() if held})

    @property
    def turn_order(self) -> tuple[Seat, ...]:
        """The seats that have a province to play, in the order in which they move."""
        return tuple(seat for seat in self.seats if seat.colour in self.kingdoms)

    @property
    def humans(self) -> tuple[Owner, ...]:
        """The colours of the human seats, whether or not they own anything."""
        return tuple(seat.colour for seat in self.seats if seat.human)

    @cached_property
    def relations(self) -> Mapping[frozenset[Owner], Stance]:
        """The pairs of kingdoms that do not start neutral. There are none while diplomacy is off."""
        kingdoms = self.kingdoms if self.diplomacy else {}
        stances = {
            frozenset((first, second)): stance
            for first, second, stance in self._stances
            if first != second and first in kingdoms and second in kingdoms and stance.is_known
        }
        return MappingProxyType({pair: each for pair, each in stances.items() if each is not Stance.NEUTRAL})

    def stance(self, first: AnyColour, second: AnyColour) -> Stance:
        """How two kingdoms stand when play starts."""
        pair = frozenset((self._colour(first, "first"), self._colour(second, "second")))
        return self.relations.get(pair, Stance.NEUTRAL)

    def __getstate__(self) -> dict[str, object]:
        return {field.name: getattr(self, field.name) for field in attrs.fields(Board)}
