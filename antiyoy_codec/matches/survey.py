"""How the computer player judges the board: targets, fronts and places for towers."""

from collections import defaultdict

from antiyoy_codec.board.defence import defence_of
from antiyoy_codec.board.enums import HdColour, Rank
from antiyoy_codec.matches.rules import KNIGHT_STRENGTH
from antiyoy_codec.matches.state import MatchState
from antiyoy_codec.matches.territory import CAPITAL, FARM, STRENGTHS, STRONG_TOWER, TOWER, LiveProvince

_TOWERS = {TOWER, STRONG_TOWER}
_BARON_STRENGTH = Rank.BARON.number


class Survey:
    """The view of the player to move, for one turn. A rival is a province of another colour."""

    def __init__(self, state: MatchState) -> None:
        self._state, self._territory, self._colour = state, state.territory, state.to_move
        self._things, self._owners = state.territory.things, state.territory.owners
        self._neighbours = state.territory.grid.neighbours
        self._sizes_at_start = defaultdict[HdColour, int](int)
        for province in state.territory.provinces:
            self._sizes_at_start[province.owner] += len(province.hexes)

    def best_target(self, hexes: list[int], strength: int) -> int | None:
        """Return the best of the foreign hexes that a unit can take, or None if there are none.

        Strong units go for towers. Of equal targets, those of the largest kingdom come first.
        """
        if len(hexes) < 2:
            return hexes[0] if hexes else None
        hexes = sorted(hexes, key=lambda at: -self._sizes_at_start[self._owners[at]])
        if strength >= _BARON_STRENGTH:
            towers = _TOWERS if strength == KNIGHT_STRENGTH and not self._state.is_classic else {TOWER}
            for at in hexes:
                if self._things[at] in towers:
                    return at
            for at in hexes:
                if self._is_covered(at):
                    return at
        return max(hexes, key=self._score)

    def _score(self, at: int) -> int:
        score = 0
        for near in self._neighbours[at]:
            if self._owners[near] is self._colour:
                score += 6 if self._things[near] is CAPITAL else 1
        return 2 * score if self._things[at] is FARM and not self._state.is_classic else score

    def _is_covered(self, at: int) -> bool:
        """Return whether a tower of either kind stands on a hex, or on a neighbour of its colour."""
        things, owners = self._things, self._owners
        for near in self._neighbours[at]:
            if things[near] in _TOWERS and owners[near] is owners[at]:
                return True
        return things[at] in _TOWERS

    def _rivals_on(self, hexes: list[int]) -> list[LiveProvince]:
        provinces = map(self._territory.province_of.__getitem__, hexes)
        return [each for each in provinces if each and each.owner is not self._colour]

    def _rival_land(self) -> set[int]:
        return set().union(
            *[each.hexes for each in self._territory.provinces if each.owner is not self._colour]
        )

    def front(self, province: LiveProvince) -> list[int]:
        """Return the hexes of a province that touch a rival."""
        rival_land = self._rival_land()
        return [at for at in province.hexes if not rival_land.isdisjoint(self._neighbours[at])]

    def is_needed_as_guard(self, at: int) -> bool:
        """Return whether four hexes of the front would be much weaker without the unit on this hex."""
        territory = self._territory
        guarded = territory.neighbours_of_colour(at, self._colour)
        if len(guarded) < 4:
            return False
        weakened = 0
        for near in guarded:
            if self._rivals_on(self._neighbours[near]):
                others = [each for each in self._neighbours[near] if each != at]
                present = defence_of(near, self._neighbours[near], self._owners, territory.guards)
                without = defence_of(near, others, self._owners, territory.guards)
                weakened += without == 0 or present - without >= 2
        return weakened >= 4

    def tower_site(self, province: LiveProvince) -> int | None:
        """Return the first empty hex near a rival where a tower would cover enough new land, or None."""
        if self._state.lap == 0 and not self._state.is_classic:
            return None
        things, owners = self._things, self._owners
        rival_land, lookouts = self._rival_land(), self._territory.grid.lookouts
        covered: set[int] = set()
        for at in self._territory.hexes_with(TOWER) + self._territory.hexes_with(STRONG_TOWER):
            if self._owners[at] is self._colour:
                covered.update([at], self._neighbours[at])
        for at in province.hexes:
            if things[at] is None and not rival_land.isdisjoint(lookouts[at]):
                gain = 0 if at in covered else 1
                for near in self._neighbours[at]:
                    if owners[near] is self._colour:
                        if near not in covered:
                            gain += 1
                        elif things[near] in _TOWERS:
                            gain -= 1
                if gain >= 3:
                    return at
        return None

    def threatened_tower(self, province: LiveProvince) -> int | None:
        """Return the first plain tower near a rival of more than half the province's size, or None."""
        for at in province.hexes:
            if self._things[at] is TOWER:
                for rival in self._rivals_on(self._territory.grid.lookouts[at]):
                    if 2 * len(rival.hexes) > len(province.hexes):
                        return at
        return None

    def is_outnumbered(self, province: LiveProvince) -> bool:
        """Return whether a province's army is less than half that of a rival that touches it."""
        army = _army(province)
        for rival in self._territory.provinces:
            if rival.owner is not self._colour and army < _army(rival) // 2:
                rival_land = set(rival.hexes)
                if not all(rival_land.isdisjoint(self._neighbours[at]) for at in province.hexes):
                    return True
        return False


def _army(province: LiveProvince) -> int:
    return sum([strength * province.counts[rank] for rank, strength in STRENGTHS.items()])
