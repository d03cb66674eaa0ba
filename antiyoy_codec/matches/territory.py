"""The land and the provinces of a match in progress, and how provinces split and join."""

import copy
from collections import defaultdict
from collections.abc import Iterable
from typing import Self, TypeAlias

import attrs

from antiyoy_codec.board.defence import GUARDS
from antiyoy_codec.board.economy import Economy
from antiyoy_codec.board.enums import HdColour, Piece, Rank
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.fields.fast_init import make
from antiyoy_codec.fields.types import SMALLEST
from antiyoy_codec.hd import HdSize, Hex
from antiyoy_codec.hd.order import capital_site
from antiyoy_codec.matches.grid import Grid

Thing: TypeAlias = Piece | Rank
"""What can stand on a hex. An empty hex has None."""

STRENGTHS: dict[Thing | None, int] = {rank: rank.number for rank in Rank}
RANKS = {rank.number: rank for rank in Rank}

# Looking up a member of an enumeration is slow, and a match does it very often.
GRAY, CAPITAL, FARM, GRAVE = HdColour.GRAY, Piece.CAPITAL, Piece.FARM, Piece.GRAVE
PALM, PINE, TOWER, STRONG_TOWER = Piece.PALM, Piece.PINE, Piece.TOWER, Piece.STRONG_TOWER


class IllegalEvent(Exception):
    """Why an event cannot apply to the position."""


@attrs.define(eq=False)
class LiveProvince:
    """A province during a match. The order of ``hexes`` decides ties, and where a new capital goes.

    ``counts`` says how many of each thing it holds, and ``profit`` is its income less its upkeep. A province
    that has ended has no hexes and no money.
    """

    id: int
    owner: HdColour
    hexes: list[int] = attrs.Factory(list)
    money: int = 0
    name: str | None = None
    counts: defaultdict[Thing | None, int] = attrs.Factory(lambda: defaultdict(int))
    profit: int = 0

    def add_money(self, amount: int) -> None:
        """Change the balance, which overflows as the game's 32-bit integers do."""
        self.money = (self.money + amount - SMALLEST) % 2**32 + SMALLEST


class Territory:
    """What is on each hex, the provinces in the game's order, and the units that may still move.

    A hex is its number in ``grid``. Change the land only by ``put`` and ``change_colour``, which keep all the
    lists in step.
    """

    def __init__(self, land: Iterable[Hex], size: HdSize, economy: Economy) -> None:
        self._records = list({each.position: each for each in land}.values())
        self._outdated_records: set[int] = set()
        self.grid = Grid((each.position for each in self._records), size)
        self.owners = [each.owner for each in self._records]
        self.things: list[Thing | None] = [each.unit or each.piece or None for each in self._records]
        self.ids = [each.id for each in self._records]
        self.guards = [GUARDS.get(thing, 0) for thing in self.things]
        self.units = {at for at, thing in enumerate(self.things) if thing in STRENGTHS}
        self._hexes_by_thing = defaultdict[Thing | None, set[int]](set)
        for at, thing in enumerate(self.things):
            self._hexes_by_thing[thing].add(at)
        self._reach_cache: dict[tuple[int, int | None], tuple[list[int], list[int]]] = {}
        self.ready: dict[int, None] = {}
        self.provinces: list[LiveProvince] = []
        self.province_of: list[LiveProvince | None] = [None] * len(self.things)
        self.next_province_id = 0
        self._profits = {thing: economy.profit_of(thing) for thing in {*Piece, *Rank, *self.things, None}}
        for at in self.grid.flood_order:
            if self.province_of[at] is None and self.owners[at] is not GRAY:
                self._add_province_if_large(self.reach(at)[0])

    def copy(self) -> Self:
        """Return a territory that can change without this one."""
        twin = copy.copy(self)
        twin._records, twin._outdated_records = self._records.copy(), self._outdated_records.copy()
        twin.owners, twin.things, twin.ids = self.owners.copy(), self.things.copy(), self.ids.copy()
        twin.guards, twin.units, twin.ready = self.guards.copy(), self.units.copy(), self.ready.copy()
        twin._hexes_by_thing = defaultdict(set, {key: {*each} for key, each in self._hexes_by_thing.items()})
        twin._reach_cache = {}
        copies: dict[LiveProvince | None, LiveProvince] = {
            old: LiveProvince(
                old.id, old.owner, old.hexes.copy(), old.money, old.name, old.counts.copy(), old.profit
            )
            for old in self.provinces
        }
        twin.provinces = list(copies.values())
        twin.province_of = list(map(copies.get, self.province_of))
        return twin

    def number_of(self, position: Position) -> int:
        """Return the number of the hex at a position. Raises IllegalEvent for the sea."""
        if position not in self.grid.numbers:
            raise IllegalEvent(f"{position} is sea")
        return self.grid.numbers[position]

    def records(self) -> tuple[Hex, ...]:
        """Return the land as a level holds it."""
        for at in self._outdated_records:
            self._records[at] = self._record(at)
        self._outdated_records.clear()
        return tuple(self._records)

    def _record(self, at: int) -> Hex:
        old, thing = self._records[at], self.things[at]
        return make(
            Hex,
            position=old.position,
            owner=self.owners[at],
            piece=thing if isinstance(thing, Piece) else Piece.NONE,
            unit=thing if isinstance(thing, Rank) else None,
            id=self.ids[at],
            extra=old.extra if thing is (old.unit or old.piece) else (),
        )

    def owned_by(self, owner: HdColour) -> list[LiveProvince]:
        """Return the provinces of one colour."""
        return [each for each in self.provinces if each.owner is owner]

    def kingdoms(self) -> set[HdColour]:
        """Return the colours that have a province."""
        return {each.owner for each in self.provinces}

    def hexes_with(self, thing: Thing) -> list[int]:
        """Return the hexes that hold this thing."""
        return sorted(self._hexes_by_thing[thing])

    def neighbours_of_colour(self, at: int, colour: HdColour) -> list[int]:
        """Return the neighbours of a hex that have this colour."""
        owners = self.owners
        return [near for near in self.grid.neighbours[at] if owners[near] is colour]

    def reach(self, start: int, steps: int | None = None) -> tuple[list[int], list[int]]:
        """Return the own hexes and the foreign hexes within so many steps, each list breadth first.

        Own hexes have the colour of ``start``. Only the last step of a way may be onto a foreign hex. The
        lists are kept until a hex changes colour, so do not change them.
        """
        if known := self._reach_cache.get((start, steps)):
            return known
        neighbours, colour = self.grid.neighbours, self.owners[start]
        unseen: list[HdColour | None] = [*self.owners]  # A hex that has been seen loses its colour here.
        unseen[start] = None
        own, foreign = [start], []
        steps_left, last_of_ring = len(unseen) if steps is None else steps, start
        for at in own:
            for near in neighbours[at]:
                if unseen[near] is not None:
                    if unseen[near] is colour:
                        own.append(near)
                    else:
                        foreign.append(near)
                    unseen[near] = None
            if at == last_of_ring:
                steps_left, last_of_ring = steps_left - 1, own[-1]
                if not steps_left:
                    break
        self._reach_cache[start, steps] = own, foreign
        return own, foreign

    def put(self, at: int, thing: Thing | None, unit_id: int | None = None) -> None:
        """Replace what stands on a hex. A unit put there is not ready."""
        old = self.things[at]
        if province := self.province_of[at]:
            province.counts[old] -= 1
            province.counts[thing] += 1
            province.profit += self._profits[thing] - self._profits[old]
        self.things[at], self.guards[at] = thing, GUARDS.get(thing, 0)
        self._hexes_by_thing[old].remove(at)
        self._hexes_by_thing[thing].add(at)
        if thing in STRENGTHS:
            self.ids[at] = unit_id
            self.units.add(at)
        else:
            self.ids[at] = None
            self.units.discard(at)
        self.ready.pop(at, None)
        self._outdated_records.add(at)

    def kill_units(self, hexes: Iterable[int]) -> None:
        """Turn the units on these hexes into graves."""
        for at in self.units.intersection(hexes):
            self.put(at, GRAVE)

    def kill_lone_units(self) -> None:
        """Turn the units that are in no province into graves, except on neutral land."""
        province_of, owners = self.province_of, self.owners
        for at in [at for at in self.units if province_of[at] is None and owners[at] is not GRAY]:
            self.put(at, GRAVE)

    def add_capitals(self) -> None:
        """Give a capital to each province that has none."""
        for province in self.provinces:
            if not province.counts[CAPITAL]:
                land = {self.grid.positions[at]: self._record(at) for at in province.hexes}
                self.put(self.grid.numbers[capital_site(list(land), land)], CAPITAL)

    def change_colour(self, at: int, colour: HdColour) -> None:
        """Give a hex to another colour, and split and join provinces to match."""
        old_colour = self.owners[at]
        if old_colour is colour:
            return
        self.owners[at] = colour
        self._reach_cache.clear()
        self._outdated_records.add(at)
        if province := self.province_of[at]:
            self._remove(province, [at])
            self._split(province, at)
        if colour is not GRAY and (friends := self.neighbours_of_colour(at, colour)):
            self._join(at, friends)
        if old_colour is not GRAY:
            self.add_capitals()

    def _split(self, province: LiveProvince, lost: int) -> None:
        """Divide a province that has lost a hex.

        The part with the capital, or else with the most farms, keeps the id, the name and the money.
        """
        remaining = self.neighbours_of_colour(lost, province.owner)
        parts: list[list[int]] = []
        if not self._form_one_arc(remaining):
            for near in remaining:
                if not any(near in part for part in parts):
                    parts.append(self.reach(near)[0])
            with_capital = [part for part in parts if self._count(CAPITAL, part)]
            parts.remove(
                with_capital[0] if with_capital else max(parts, key=lambda part: self._count(FARM, part))
            )
        for part in parts:
            self._remove(province, part)
            self._add_province_if_large(part)
        if len(province.hexes) < 2:
            self._end(province)

    def _form_one_arc(self, ring: list[int]) -> bool:
        """Return whether these neighbours of one hex are connected to each other without it."""
        touches = 0
        for at in ring:
            for near in self.grid.neighbours[at]:
                touches += near in ring
        return touches // 2 >= len(ring) - 1

    def _join(self, gained: int, friends: list[int]) -> None:
        """Let the largest province beside the hex take in the others, and keep its best-farmed capital."""
        colour = self.owners[gained]
        lone = [at for at in friends if self.province_of[at] is None]
        beside = list(dict.fromkeys(filter(None, map(self.province_of.__getitem__, friends))))
        largest = max(beside, key=lambda each: len(each.hexes)) if beside else self._new_province(colour)
        self._extend(largest, [gained])
        for other in beside:
            if other is not largest:
                hexes = other.hexes
                largest.add_money(other.money)
                self._end(other)
                self._extend(largest, hexes)
        self._extend(largest, lone)
        if largest.counts[CAPITAL] > 1:
            capitals = [at for at in largest.hexes if self.things[at] is CAPITAL]
            capitals.sort(key=lambda at: self._count(FARM, self.neighbours_of_colour(at, colour)))
            for at in capitals[:-1]:
                self.put(at, None)

    def _count(self, piece: Piece, hexes: Iterable[int]) -> int:
        return [self.things[at] for at in hexes].count(piece)

    def _add_province_if_large(self, hexes: list[int]) -> None:
        if len(hexes) > 1:
            self._extend(self._new_province(self.owners[hexes[0]]), hexes)

    def _new_province(self, owner: HdColour) -> LiveProvince:
        self.provinces.append(LiveProvince(self.next_province_id, owner))
        self.next_province_id += 1
        return self.provinces[-1]

    def _end(self, province: LiveProvince) -> None:
        self._remove(province, province.hexes)
        province.money = 0
        self.provinces.remove(province)

    def _extend(self, province: LiveProvince, hexes: list[int]) -> None:
        province.hexes += hexes
        for at in hexes:
            self.province_of[at] = province
            province.counts[self.things[at]] += 1
            province.profit += self._profits[self.things[at]]

    def _remove(self, province: LiveProvince, hexes: list[int]) -> None:
        for at in hexes:
            self.province_of[at] = None
            province.counts[self.things[at]] -= 1
            province.profit -= self._profits[self.things[at]]
        province_of = self.province_of
        province.hexes = [at for at in province.hexes if province_of[at] is province]
