"""A match in progress: what each move does to it, and its position as a level."""

import copy
from typing import Self

import attrs

from antiyoy_codec.board.economy import ECONOMIES
from antiyoy_codec.board.enums import TREES, HdColour
from antiyoy_codec.board.place_names import place_name
from antiyoy_codec.fields.fast_init import build, make
from antiyoy_codec.fields.types import LARGEST
from antiyoy_codec.hd import HdLevel, Hex, History, Layout, ProvinceEntry, Ruleset
from antiyoy_codec.matches.diplomacy import Diplomacy
from antiyoy_codec.matches.territory import (
    FARM,
    GRAY,
    RANKS,
    STRENGTHS,
    IllegalEvent,
    LiveProvince,
    Territory,
    Thing,
)


class MatchState:
    """The state of a match, which starts at the opening position of a saved one and changes in place.

    Its methods carry out a move with all that follows from it. They raise IllegalEvent for a move that is
    impossible, but do not ask whether it is legal: ``rules`` does that.
    """

    def __init__(self, saved: HdLevel) -> None:
        self.economy = ECONOMIES[saved.rules]
        self.is_classic = saved.rules is Ruleset.CLASSIC
        self.is_duel = saved.rules in (Ruleset.DUEL, Ruleset.EXPERIMENTAL)
        self.has_diplomacy = saved.diplomacy
        opening = saved.history or saved
        listed = {each.position: each for each in opening.land}
        land = (listed.get(each.position) or Hex(each.position) for each in saved.land)
        self.territory = territory = Territory(land, saved.size, self.economy)
        territory.next_province_id = opening.next_province_id
        for entry in opening.provinces:
            at = territory.grid.numbers.get(entry.position)
            if at is not None and (province := territory.province_of[at]):
                province.id, province.money, province.name = entry.id, entry.money, entry.name
        territory.add_capitals()
        colours = dict.fromkeys(each.colour for each in saved.players)
        self.players = [HdColour.from_word(colour) for colour in colours if not colour.is_neutral]
        self.diplomacy = Diplomacy(self.players, territory)
        self.turn = self.lap = 0
        self.to_move = self.players[0]
        self.next_unit_id = 0
        for each in listed.values():
            if each.unit:
                self._use_up_id(each.id or 0)
        self._final_names = {each.id: each.name for each in saved.provinces}
        self._settings = attrs.asdict(saved, recurse=False)
        self._settings.update(layout=Layout(), campaign=None, editing_time=None)
        self._make_units_ready()

    def copy(self) -> Self:
        """Return a state that can change without this one."""
        twin = copy.copy(self)
        twin.territory = self.territory.copy()
        twin.diplomacy = self.diplomacy.copy(twin.territory)
        return twin

    def level(self) -> HdLevel:
        """The present position. It has a history only while letters wait, since they are kept there."""
        territory, relations = self.territory, self.diplomacy.relations()
        land, live, positions = territory.records(), territory.provinces, territory.grid.positions
        provinces = build(
            ProvinceEntry,
            len(live),
            [positions[each.hexes[0]] for each in live],
            [each.name or self._final_names.get(each.id) or place_name(abs(each.id)) for each in live],
            [each.money for each in live],
            [each.id for each in live],
        )
        next_province_id, history = min(territory.next_province_id, LARGEST), None
        if self.diplomacy.letters:
            letters = tuple(self.diplomacy.letters.values())
            history = History(land, provinces, next_province_id, (), letters, self.diplomacy.next_letter_id)
        position = {
            "land": land,
            "provinces": provinces,
            "relations": relations,
            "diplomacy": self.has_diplomacy or bool(relations),
            "ready": tuple(positions[at] for at in territory.ready),
            "turn": self.turn,
            "lap": self.lap,
            "next_unit_id": self.next_unit_id,
            "next_province_id": next_province_id,
            "history": history,
        }
        return make(HdLevel, **self._settings | position)

    def strength_at(self, at: int) -> int:
        """Return the strength of the unit on a hex. Raises IllegalEvent if there is none."""
        if strength := STRENGTHS.get(self.territory.things[at]):
            return strength
        raise IllegalEvent(f"there is no unit on {self.territory.grid.positions[at]}")

    def province_at(self, at: int) -> LiveProvince:
        """Return the province that holds a hex. Raises IllegalEvent if there is none."""
        if province := self.territory.province_of[at]:
            return province
        raise IllegalEvent(f"{self.territory.grid.positions[at]} is in no province")

    def price(self, province: LiveProvince, thing: Thing) -> int:
        """Return what a province would pay for a thing that is for sale."""
        return self.economy.price_of(thing, province.counts[FARM])

    def why_not_pay(self, province: LiveProvince, thing: Thing) -> str | None:
        """Say why a province cannot pay for a thing, or return None if it can."""
        if thing not in self.economy.prices:
            return f"a {thing} cannot be bought under these rules"
        if (price := self.price(province, thing)) > province.money:
            return f"a {thing} costs {price}, and province {province.id} has {province.money}"
        return None

    def put(self, at: int, thing: Thing | None, unit_id: int | None = None, *, ready: bool = False) -> None:
        """Replace what stands on a hex."""
        self.territory.put(at, thing, unit_id)
        if thing in STRENGTHS:
            self._use_up_id(unit_id or 0)
        if ready:
            self.territory.ready[at] = None

    def move_unit(self, source: int, target: int, captures: bool = True) -> None:
        """Move a unit, which destroys what is on the target, and takes that hex if it ``captures``."""
        territory = self.territory
        unit, unit_id, colour = (
            RANKS[self.strength_at(source)],
            territory.ids[source],
            territory.owners[source],
        )
        is_own = territory.owners[target] is colour
        if is_own and territory.things[target] in TREES:
            self.province_at(source).add_money(self.economy.tree_reward)
        territory.put(source, None)
        territory.put(target, unit, unit_id)
        if captures and not is_own:
            territory.change_colour(target, colour)
            territory.kill_lone_units()

    def merge_units(self, source: int, target: int, unit_id: int) -> None:
        """Let one unit join another. The result is ready only if both were."""
        if source == target:
            raise IllegalEvent("a unit cannot join itself")
        unit = RANKS[self.strength_at(source)]
        self._merge(target, unit, unit_id, stays_ready=source in self.territory.ready)
        self.territory.put(source, None)

    def buy(self, province: LiveProvince, thing: Thing, at: int, unit_id: int) -> None:
        """Buy a piece or a unit, in place of what is on the hex. A unit takes a foreign hex."""
        territory = self.territory
        old_colour, old_thing, is_unit = territory.owners[at], territory.things[at], thing in STRENGTHS
        is_own = old_colour is province.owner
        self._pay(province, thing)
        if is_own and old_thing in TREES:
            province.add_money(self.economy.tree_reward)
        self.put(at, thing, unit_id, ready=is_unit and is_own and old_thing is None and not self.is_duel)
        if is_unit and not is_own:
            territory.change_colour(at, province.owner)
            if old_colour is not GRAY:
                territory.kill_lone_units()

    def buy_onto_unit(self, province: LiveProvince, thing: Thing, at: int, unit_id: int) -> None:
        """Buy a unit that joins the one on the hex."""
        self._pay(province, thing)
        self._merge(at, thing, unit_id, stays_ready=not self.is_duel)

    def end_turn(self) -> None:
        """Pass the turn to the next player, who is paid and may go bankrupt. Trees are not part of this."""
        territory, finished = self.territory, self.to_move
        self.turn = (self.turn + 1) % len(self.players)
        self.lap += self.turn == 0
        self.to_move = self.players[self.turn]
        self._make_units_ready()
        for province in territory.owned_by(self.to_move):
            if self.lap:
                province.add_money(province.profit)
            if province.money < 0:
                province.money = 0
                territory.kill_units(province.hexes)
        territory.kill_lone_units()
        self.diplomacy.end_turn(finished, self.to_move)

    def _merge(self, at: int, added: Thing, unit_id: int, *, stays_ready: bool) -> None:
        strength = self.strength_at(at)
        if added not in STRENGTHS or strength + STRENGTHS[added] not in RANKS:
            raise IllegalEvent(f"a {added} cannot join a {RANKS[strength]}")
        merged = RANKS[strength + STRENGTHS[added]]
        self.put(at, merged, unit_id, ready=stays_ready and at in self.territory.ready)

    def _pay(self, province: LiveProvince, thing: Thing) -> None:
        if reason := self.why_not_pay(province, thing):
            raise IllegalEvent(reason)
        province.money -= self.price(province, thing)

    def _make_units_ready(self) -> None:
        territory, units = self.territory, self.territory.units
        provinces = territory.owned_by(self.to_move)
        territory.ready = {at: None for each in provinces for at in each.hexes if at in units}

    def _use_up_id(self, unit_id: int) -> None:
        if unit_id >= self.next_unit_id:
            self.next_unit_id = min(unit_id + 1, LARGEST)
