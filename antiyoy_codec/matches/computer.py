"""The game's computer player, ``ai_balancer``, as it plays with diplomacy off.

It never looks ahead. It takes provinces, hexes and neighbours in the game's order, and ties go to the first.
"""

from antiyoy_codec.board.enums import TREES, Rank
from antiyoy_codec.matches import rules
from antiyoy_codec.matches.live import LiveMatch
from antiyoy_codec.matches.survey import Survey
from antiyoy_codec.matches.territory import (
    FARM,
    PALM,
    PINE,
    RANKS,
    STRENGTHS,
    STRONG_TOWER,
    TOWER,
    LiveProvince,
    Thing,
)

_PEASANT, _BARON = Rank.PEASANT.number, Rank.BARON.number
_MOST_TOWERS, _MOST_ATTACKS = 100, 50
_DEAREST_FARM = 80
_PROFIT_FOR_STRONG_TOWER = 11
_TURNS_TO_KEEP_ATTACKERS = 5
_MOST_RESERVES = 14
_HEXES_TO_MARCH = 21


def play_turn(match: LiveMatch) -> None:
    """Make the computer's moves for the player to move, and end the turn."""
    if match.state.territory.owned_by(match.state.to_move):
        _Turn(match).play()
    match.end_turn()


class _Turn:
    """One turn of the computer player."""

    def __init__(self, match: LiveMatch) -> None:
        self.match, self.state, self.territory = match, match.state, match.state.territory
        self.things = self.territory.things
        self.survey = Survey(match.state)
        self.most_purchases = 50 if self.state.is_duel or self.state.is_classic else 100

    def play(self) -> None:
        for at in rules.movable_units(self.state):
            self._clear_tree_or_attack(at)
        # The game walks this list as it changes, so a province can miss its go when another one ends.
        for province in self.territory.provinces:
            if province.owner is self.state.to_move:
                self._spend(province)
        if not self.state.is_classic:
            for province in self.territory.owned_by(self.state.to_move):
                self._starve_idle_army(province)
        self._march()

    def _clear_tree_or_attack(self, at: int) -> None:
        strength = self.state.strength_at(at)
        own, foreign = self.territory.reach(at, rules.UNIT_STEPS)
        counts = self.state.province_at(at).counts
        if (counts[PALM] or counts[PINE]) and (trees := [near for near in own if self.things[near] in TREES]):
            palms = [near for near in trees if self.things[near] is PALM and strength < _BARON]
            self.match.move_unit(at, (palms or trees)[0])
            return
        target = self.survey.best_target(self._capturable(foreign, strength), strength)
        if target is not None and not self.survey.is_needed_as_guard(at):
            self.match.move_unit(at, target)

    def _capturable(self, foreign: list[int], strength: int) -> list[int]:
        return [at for at in foreign if not rules.why_not_capture(self.state, strength, at)]

    def _spend(self, province: LiveProvince) -> None:
        """Spend a province's money. If it ends by joining another, it has none left for the later steps."""
        self._build_towers(province)
        if not self.state.is_classic:
            self._build_farms(province)
        self._buy_peasants_on_palms(province)
        self._buy_attackers(province)
        if self.state.is_duel:
            self._buy_reserves(province)
        self._merge_units(province)

    def _can_pay(self, province: LiveProvince, thing: Thing) -> bool:
        return province.money >= self.state.price(province, thing)

    def _can_keep(self, province: LiveProvince, strength: int, turns: int | None = None) -> bool:
        """Return whether a province can buy a unit and feed it, by default for strength + 1 turns."""
        unit, economy = RANKS[strength], self.state.economy
        if province.money < economy.prices[unit]:
            return False
        return province.money + (turns or strength + 1) * (province.profit - economy.upkeep[unit]) >= 0

    def _build_towers(self, province: LiveProvince) -> None:
        for _ in range(_MOST_TOWERS):
            if self._can_pay(province, TOWER) and (at := self.survey.tower_site(province)) is not None:
                self.match.buy(province, TOWER, at)
            elif self._can_afford_strong_tower(province) and (
                (at := self.survey.threatened_tower(province)) is not None
            ):
                self.match.buy(province, STRONG_TOWER, at)
            else:
                return

    def _can_afford_strong_tower(self, province: LiveProvince) -> bool:
        is_rich = province.profit >= _PROFIT_FOR_STRONG_TOWER
        return is_rich and not self.state.is_classic and self._can_pay(province, STRONG_TOWER)

    def _build_farms(self, province: LiveProvince) -> None:
        if self.state.price(province, FARM) > _DEAREST_FARM:
            return
        for _ in range(self.most_purchases):
            if not self._can_pay(province, FARM) or self._has_better_use_for_money_or_land(province):
                return
            empty = [at for at in province.hexes if self.things[at] is None]
            sites = [at for at in empty if not rules.why_not_place(self.state, FARM, at)]
            if not sites:
                return
            self.match.buy(province, FARM, self.match.dice.choice(sites))

    def _has_better_use_for_money_or_land(self, province: LiveProvince) -> bool:
        if self.state.is_duel and len(province.hexes) >= 6 and province.counts[None] <= 3:
            return True
        if province.money > 2 * self.state.price(province, FARM):
            return False
        return self.survey.is_outnumbered(province) or self.survey.tower_site(province) is not None

    def _buy_peasants_on_palms(self, province: LiveProvince) -> None:
        if province.counts[PALM] and self._can_keep(province, _PEASANT):
            own, _ = self.territory.reach(province.hexes[0])
            for at in [at for at in own if self.things[at] is PALM][: self.most_purchases]:
                if self._can_keep(province, _PEASANT):
                    self.match.buy(province, RANKS[_PEASANT], at)

    def _buy_attackers(self, province: LiveProvince) -> None:
        for strength in RANKS:
            if not self._can_keep(province, strength, _TURNS_TO_KEEP_ATTACKERS):
                break
            for _ in range(_MOST_ATTACKS):
                if not self._buy_attacker(province, strength):
                    break
        if _unit_count(province) <= 1:
            self._buy_attacker(province, _PEASANT)

    def _buy_attacker(self, province: LiveProvince, strength: int) -> bool:
        """Buy a unit on the best target, if there is one and it can be kept. Return whether it did."""
        if not self._can_keep(province, strength):
            return False
        unit, (_, foreign) = RANKS[strength], self.territory.reach(province.hexes[0])
        allowed = [at for at in foreign if not rules.why_not_place(self.state, unit, at)]
        target = self.survey.best_target(allowed, strength)
        if target is not None:
            self.match.buy(province, unit, target)
        return target is not None

    def _buy_reserves(self, province: LiveProvince) -> None:
        income = self.state.economy.income_of(self.things[at] for at in province.hexes)
        if province.money < income + 5:
            return
        own, _ = self.territory.reach(province.hexes[0])
        for at in reversed(own):
            if self.things[at] is None and self._can_keep(province, _PEASANT):
                self.match.buy(province, RANKS[_PEASANT], at)
                if _unit_count(province) >= _MOST_RESERVES:
                    return

    def _merge_units(self, province: LiveProvince) -> None:
        ready = self.territory.ready
        for at in province.hexes:
            if at not in ready:
                continue
            strength = self.state.strength_at(at)
            partners = {
                rank
                for other, rank in RANKS.items()
                if province.counts[rank]
                and strength + other in RANKS
                and self._can_keep(province, strength + other)
            }
            zone = self.territory.reach(at, rules.UNIT_STEPS)[0][1:] if partners else []
            for near in zone:
                if self.things[near] in partners and (near in ready or not self.state.is_classic):
                    self.match.move_unit(at, near)
                    break

    def _starve_idle_army(self, province: LiveProvince) -> None:
        """Make a strong army that found nothing to do so dear that it starves, and can be bought afresh."""
        units = [at for at in province.hexes if at in self.territory.units]
        strength_at = self.state.strength_at
        if not all(at in self.territory.ready for at in units) or all(
            strength_at(at) < _BARON for at in units
        ):
            return
        for _ in range(100 if self.state.is_duel else 1000):
            units = [at for at in units if strength_at(at) < rules.KNIGHT_STRENGTH]
            if not units or province.profit < 0 or not self._can_keep(province, _PEASANT):
                return
            self.match.buy(province, RANKS[_PEASANT], max(units, key=strength_at))

    def _march(self) -> None:
        """Send each idle unit of a large province towards a random hex of its front."""
        fronts: dict[LiveProvince, list[int]] = {}
        for at in rules.movable_units(self.state):
            province = self.state.province_at(at)
            if len(province.hexes) < _HEXES_TO_MARCH:
                continue
            if province not in fronts:
                fronts[province] = self.survey.front(province)
            if not fronts[province]:
                continue
            goal = self.match.dice.choice(fronts[province])
            own, foreign = self.territory.reach(at, rules.UNIT_STEPS)
            if free := [near for near in own if self.things[near] is None or self.things[near] in TREES]:
                self.match.move_unit(at, self.territory.grid.nearest(free, goal))
            elif targets := self._capturable(foreign, self.state.strength_at(at)):
                self.match.move_unit(at, self.match.dice.choice(targets))
                fronts.clear()


def _unit_count(province: LiveProvince) -> int:
    return sum(province.counts[rank] for rank in STRENGTHS)
