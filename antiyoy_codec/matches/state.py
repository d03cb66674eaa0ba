"""A match in progress: what each event does to it, and its position as a level."""

import attrs

from antiyoy_codec.board.economy import ECONOMIES
from antiyoy_codec.board.enums import TREES, HdColour, Piece, Rank
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.board.place_names import place_name
from antiyoy_codec.fields.fast_init import build, make
from antiyoy_codec.fields.types import LARGEST
from antiyoy_codec.hd import HdLevel, Hex, History, Layout, ProvinceEntry, Ruleset, events
from antiyoy_codec.hd.records import fingerprint
from antiyoy_codec.matches.diplomacy import Diplomacy
from antiyoy_codec.matches.territory import IllegalEvent, LiveProvince, Territory


class MatchState:
    """The state of a match, which starts at the opening position of a saved one and changes in place."""

    def __init__(self, saved: HdLevel) -> None:
        opening = saved.history or saved
        listed = {each.position: each for each in opening.land}
        self.territory = Territory(
            (listed.get(each.position) or Hex(each.position) for each in saved.land), saved.size
        )
        self.territory.next_province_id = opening.next_province_id
        for entry in opening.provinces:
            if province := self.territory.province_at.get(entry.position):
                province.id, province.money, province.name = entry.id, entry.money, entry.name
        self.territory.add_capitals()
        colours = dict.fromkeys(each.colour for each in saved.players)
        self.players = [HdColour.from_word(colour) for colour in colours if not colour.is_neutral]
        self.diplomacy = Diplomacy(self.players, self.territory)
        self.turn = self.lap = 0
        self._next_unit_id = max([each.id or 0 for each in listed.values() if each.unit], default=-1) + 1
        self._economy = ECONOMIES[saved.rules]
        self._bought_units_are_ready = saved.rules in (Ruleset.DEF, Ruleset.CLASSIC)
        self._final_names = {each.id: each.name for each in saved.provinces}
        self._settings = attrs.asdict(saved, recurse=False)
        self._settings.update(layout=Layout(), campaign=None)
        self._make_units_ready()

    def level(self) -> HdLevel:
        """The present position. It has a history only while letters wait, since they are kept there."""
        territory, relations = self.territory, self.diplomacy.relations()
        land, live = tuple(territory.land.values()), territory.provinces
        provinces = build(
            ProvinceEntry,
            len(live),
            [each.hexes[0] for each in live],
            [each.name or self._final_names.get(each.id) or place_name(abs(each.id)) for each in live],
            [each.money for each in live],
            [each.id for each in live],
        )
        next_province_id, history = min(territory.next_province_id, LARGEST), None
        if self.diplomacy.letters:
            checksum = fingerprint(land, provinces, self._settings["players"])
            history = History(checksum, land, provinces, next_province_id, letters=self.diplomacy.mail())
        position = {
            "land": land,
            "provinces": provinces,
            "relations": relations,
            "diplomacy": self._settings["diplomacy"] or bool(relations),
            "ready": tuple(territory.ready),
            "turn": self.turn,
            "lap": self.lap,
            "next_unit_id": min(self._next_unit_id, LARGEST),
            "next_province_id": next_province_id,
            "history": history,
        }
        return make(HdLevel, **self._settings | position)

    def apply(self, event: events.AnyEvent) -> None:
        """Carry out an event and all that follows from it. Raises IllegalEvent if that is impossible."""
        territory = self.territory
        match event:
            case events.Move():
                self._move(event)
            case events.EndTurn():
                self._end_turn()
            case events.Buy():
                self._buy(event)
            case events.Merge(start, end, unit_id):
                if start == end:
                    raise IllegalEvent("a unit cannot join itself")
                self._merge(end, self._unit(start), unit_id, stays_ready=start in territory.ready)
                territory.put(start, Piece.NONE)
            case events.BuyAndMerge(at, piece, unit_id, province_id):
                self._pay(self._province(province_id), piece)
                self._merge(at, piece, unit_id, stays_ready=self._bought_units_are_ready)
            case events.AddPiece(at, piece, unit_id):
                if taken := territory[at].unit or territory[at].piece:
                    raise IllegalEvent(f"there is a {taken} on {at} already")
                self._put(at, piece, unit_id)
            case events.RemovePiece(at):
                territory.put(at, Piece.NONE)
            case events.SetMoney(province_id, money):
                self._province(province_id).money = money
            case events.SubtractMoney(at, money):
                self._province_at(at).add_money(-money)
            case events.SendLetter(letter):
                self.diplomacy.send(letter)
            case events.AcceptLetter(letter_id):
                self.diplomacy.accept(self.diplomacy.take(letter_id))
            case events.DeclineLetter(letter_id):
                self.diplomacy.take(letter_id)
            case events.SetRelation(first, second, stance, lock):
                self.diplomacy.set_relation(first, second, stance, lock)
            case events.ChangeColour(at, colour):
                territory.change_colour(at, colour)
            case events.SetReady(at, ready):
                self._put(at, self._unit(at), territory[at].id, ready=ready)
            case _:
                raise IllegalEvent("the game writes no such event")

    def _move(self, move: events.Move) -> None:
        territory, unit = self.territory, self._unit(move.source)
        start, end = territory[move.source], territory[move.target]
        if end.piece in TREES and end.owner is start.owner:
            self._province_at(move.source).add_money(self._economy.tree_reward)
        territory.put(move.source, Piece.NONE)
        territory.put(move.target, unit, start.id)
        if move.captures and end.owner is not start.owner:
            territory.change_colour(move.target, start.owner)
            territory.kill_lone_units()

    def _buy(self, buy: events.Buy) -> None:
        territory, province, at = self.territory, self._province(buy.province_id), buy.position
        old, is_unit = territory[at], isinstance(buy.thing, Rank)
        is_own = old.owner is province.owner
        self._pay(province, buy.thing)
        if is_own and old.piece in TREES:
            province.add_money(self._economy.tree_reward)
        ready = is_unit and is_own and self._bought_units_are_ready and not (old.unit or old.piece)
        self._put(at, buy.thing, buy.id, ready=ready)
        if is_unit and not is_own:
            territory.change_colour(at, province.owner)
            if not old.owner.is_neutral:
                territory.kill_lone_units()

    def _merge(self, at: Position, added: Piece | Rank, unit_id: int, *, stays_ready: bool) -> None:
        unit = self._unit(at)
        if not isinstance(added, Rank) or unit.number + added.number > Rank.KNIGHT.number:
            raise IllegalEvent(f"a {added} cannot join a {unit}")
        merged = Rank.from_number(unit.number + added.number)
        self._put(at, merged, unit_id, ready=stays_ready and at in self.territory.ready)

    def _end_turn(self) -> None:
        territory, finished = self.territory, self.players[self.turn]
        self.turn = (self.turn + 1) % len(self.players)
        self.lap += self.turn == 0
        self._make_units_ready()
        for province in territory.owned_by(self.players[self.turn]):
            hexes = [territory.land[at] for at in province.hexes]
            pieces, army = [each.piece for each in hexes], [each.unit for each in hexes if each.unit]
            if self.lap:
                province.add_money(self._economy.income_of(pieces) - self._economy.upkeep_of(pieces, army))
            if province.money < 0:
                province.money = 0
                territory.kill_units(set(province.hexes).__contains__)
        territory.kill_lone_units()
        self.diplomacy.end_turn(finished, self.players[self.turn])

    def _make_units_ready(self) -> None:
        territory = self.territory
        provinces = territory.owned_by(self.players[self.turn])
        territory.ready = {at: None for each in provinces for at in each.hexes if at in territory.units}

    def _put(self, at: Position, thing: Piece | Rank, unit_id: int | None, *, ready: bool = False) -> None:
        self.territory.put(at, thing, unit_id)
        if isinstance(thing, Rank):
            self._next_unit_id = max(self._next_unit_id, (unit_id or 0) + 1)
        if ready:
            self.territory.ready[at] = None

    def _pay(self, province: LiveProvince, thing: Piece | Rank) -> None:
        if thing not in self._economy.prices:
            raise IllegalEvent(f"a {thing} cannot be bought under these rules")
        price = self._economy.price_of(thing, self.territory.count(Piece.FARM, province.hexes))
        if price > province.money:
            raise IllegalEvent(f"a {thing} costs {price}, and province {province.id} has {province.money}")
        province.money -= price

    def _unit(self, at: Position) -> Rank:
        if unit := self.territory[at].unit:
            return unit
        raise IllegalEvent(f"there is no unit on {at}")

    def _province(self, province_id: int) -> LiveProvince:
        for province in self.territory.provinces:
            if province.id == province_id:
                return province
        raise IllegalEvent(f"there is no province with id {province_id}")

    def _province_at(self, at: Position) -> LiveProvince:
        if province := self.territory.province_at.get(self.territory[at].position):
            return province
        raise IllegalEvent(f"{at} is in no province")
