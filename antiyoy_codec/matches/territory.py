"""The land and the provinces of a match in progress, and how provinces split and join."""

from collections.abc import Callable, Iterable

import attrs

from antiyoy_codec.board.enums import HdColour, Piece, Rank
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.fields.fast_init import make
from antiyoy_codec.fields.types import SMALLEST
from antiyoy_codec.hd import HdSize, Hex
from antiyoy_codec.hd.order import capital_site, flood, ordered_field


class IllegalEvent(Exception):
    """Why an event cannot apply to the position."""


@attrs.define(eq=False)
class LiveProvince:
    """A province during a match. The order of ``hexes`` decides ties, and where a new capital goes."""

    id: int
    owner: HdColour
    hexes: list[Position]
    money: int = 0
    name: str | None = None

    def add_money(self, amount: int) -> None:
        """Change the balance, which overflows as the game's 32-bit integers do."""
        self.money = (self.money + amount - SMALLEST) % 2**32 + SMALLEST


class Territory:
    """The hexes, the provinces in the game's order, and the units that may still move."""

    def __init__(self, land: Iterable[Hex], size: HdSize) -> None:
        self.land = {each.position: each for each in land}
        self.units = {at for at, each in self.land.items() if each.unit}
        self.ready: dict[Position, None] = {}
        self.provinces: list[LiveProvince] = []
        self.province_at: dict[Position, LiveProvince] = {}
        self.next_province_id = 0
        field = ordered_field(size)
        self._neighbours = {at: [near for near in field[at] if near in self.land] for at in self.land}
        for at in filter(self.land.__contains__, field):
            if at not in self.province_at and not self.land[at].owner.is_neutral:
                self._add_province_if_large(self._connected(at))

    def __getitem__(self, at: Position) -> Hex:
        if at not in self.land:
            raise IllegalEvent(f"{at} is sea")
        return self.land[at]

    def owned_by(self, owner: HdColour) -> list[LiveProvince]:
        """The provinces of one colour."""
        return [each for each in self.provinces if each.owner is owner]

    def count(self, piece: Piece, hexes: Iterable[Position]) -> int:
        """How many of the hexes hold the piece."""
        return [self.land[at].piece for at in hexes].count(piece)

    def put(self, at: Position, thing: Piece | Rank, unit_id: int | None = None) -> None:
        """Replace what stands on a hex. A unit put there is not ready."""
        owner = self[at].owner
        self.ready.pop(at, None)
        if isinstance(thing, Rank):
            self.land[at] = make(
                Hex, position=at, owner=owner, piece=Piece.NONE, unit=thing, id=unit_id, extra=()
            )
            self.units.add(at)
        else:
            self.land[at] = make(Hex, position=at, owner=owner, piece=thing, unit=None, id=None, extra=())
            self.units.discard(at)

    def kill_units(self, dies: Callable[[Position], bool]) -> None:
        """Turn units into graves."""
        for at in list(filter(dies, self.units)):
            self.put(at, Piece.GRAVE)

    def kill_lone_units(self) -> None:
        """Turn the units that are in no province into graves, except on neutral land."""
        self.kill_units(lambda at: at not in self.province_at and not self.land[at].owner.is_neutral)

    def add_capitals(self) -> None:
        """Give a capital to each province that has none."""
        for province in self.provinces:
            if not self.count(Piece.CAPITAL, province.hexes):
                self.put(capital_site(province.hexes, self.land), Piece.CAPITAL)

    def change_colour(self, at: Position, colour: HdColour) -> None:
        """Give a hex to another colour, and split and join provinces to match."""
        old = self[at]
        if old.owner is colour:
            return
        self.land[at] = make(
            Hex, position=at, owner=colour, piece=old.piece, unit=old.unit, id=old.id, extra=old.extra
        )
        if province := self.province_at.pop(at, None):
            self._split(province, at)
        if not colour.is_neutral and (friends := self._neighbours_of_colour(at, colour)):
            self._join(at, friends)
        if not old.owner.is_neutral:
            self.add_capitals()

    def _split(self, province: LiveProvince, lost: Position) -> None:
        """The part with the capital, or else with the most farms, keeps the id, the name and the money."""
        parts: list[list[Position]] = []
        for near in self._neighbours_of_colour(lost, province.owner):
            if not any(near in part for part in parts):
                parts.append(self._connected(near))
        with_capital = [part for part in parts if self.count(Piece.CAPITAL, part)]
        heir = with_capital[0] if with_capital else max(parts, key=lambda part: self.count(Piece.FARM, part))
        kept = set(heir) if len(heir) > 1 else set()
        for at in set(province.hexes) - kept - {lost}:
            del self.province_at[at]
        province.hexes = [at for at in province.hexes if at in kept]
        if not kept:
            self.provinces.remove(province)
        for part in parts:
            if part is not heir:
                self._add_province_if_large(part)

    def _join(self, gained: Position, friends: list[Position]) -> None:
        """The largest province beside the hex takes in the others, and keeps its best-farmed capital."""
        lone = [at for at in friends if at not in self.province_at]
        beside = list(dict.fromkeys(self.province_at[at] for at in friends if at in self.province_at))
        colour = self.land[gained].owner
        largest = max(beside, key=lambda each: len(each.hexes)) if beside else self._new_province(colour)
        self._extend(largest, [gained])
        for other in beside:
            if other is not largest:
                self._extend(largest, other.hexes)
                largest.add_money(other.money)
                self.provinces.remove(other)
        self._extend(largest, lone)
        capitals = [at for at in largest.hexes if self.land[at].piece is Piece.CAPITAL]
        capitals.sort(key=lambda at: self.count(Piece.FARM, self._neighbours_of_colour(at, colour)))
        for at in capitals[:-1]:
            self.put(at, Piece.NONE)

    def _add_province_if_large(self, hexes: list[Position]) -> None:
        if len(hexes) > 1:
            self._extend(self._new_province(self.land[hexes[0]].owner), hexes)

    def _new_province(self, owner: HdColour) -> LiveProvince:
        self.provinces.append(LiveProvince(self.next_province_id, owner, []))
        self.next_province_id += 1
        return self.provinces[-1]

    def _extend(self, province: LiveProvince, hexes: list[Position]) -> None:
        province.hexes += hexes
        self.province_at.update(dict.fromkeys(hexes, province))

    def _neighbours_of_colour(self, at: Position, colour: HdColour) -> list[Position]:
        return [near for near in self._neighbours[at] if self.land[near].owner is colour]

    def _connected(self, start: Position) -> list[Position]:
        colour = self.land[start].owner
        return flood(start, self._neighbours.__getitem__, lambda at: self.land[at].owner is colour)
