"""The relations and letters of a match in progress."""

import copy
from collections.abc import Callable, Sequence
from functools import cache
from typing import Self

import attrs

from antiyoy_codec.board.enums import HdColour, Stance
from antiyoy_codec.comparison.locks import PERMANENT_LOCK
from antiyoy_codec.hd import Relation
from antiyoy_codec.hd.events import Action, Condition, Letter
from antiyoy_codec.matches.territory import STRENGTHS, IllegalEvent, Territory

_WORST_FIRST = (Stance.ENEMY, Stance.NEUTRAL, Stance.FRIEND, Stance.ALLIANCE)
_DECLARED_WAR_LOCK = 3


class Diplomacy:
    """How each pair of players stands, and the letters that wait for an answer."""

    def __init__(self, players: Sequence[HdColour], territory: Territory) -> None:
        self._players = players
        self._territory = territory
        self._relations = {
            frozenset((first, second)): Relation(first, second, Stance.NEUTRAL)
            for index, first in enumerate(players)
            for second in players[index + 1 :]
        }
        self._is_untouched = True
        self.letters: dict[int, Letter] = {}
        self._written_ids: dict[int, int] = {}
        self.next_letter_id = 0
        self.followed_written_id = False

    def copy(self, territory: Territory) -> Self:
        """Return the same relations and letters, for a copy of the territory."""
        twin = copy.copy(self)
        twin._territory, twin._relations = territory, self._relations.copy()
        twin.letters, twin._written_ids = self.letters.copy(), self._written_ids.copy()
        return twin

    def is_at_war(self, first: HdColour, second: HdColour) -> bool:
        """Return whether two players are at war."""
        return self.between(first, second).stance is Stance.ENEMY

    def relations(self) -> tuple[Relation, ...]:
        """The pairs that are not neutral, which are those that the game saves."""
        return tuple(each for each in self._relations.values() if each.stance is not Stance.NEUTRAL)

    def set_relation(self, first: HdColour, second: HdColour, stance: Stance | None, lock: int) -> None:
        """Set how two players stand."""
        if stance is None:
            raise IllegalEvent("a relation cannot change to null")
        changed = attrs.evolve(self.between(first, second), stance=stance, lock=lock)
        self._relations[frozenset((first, second))] = changed
        self._is_untouched = False

    def send(self, letter: Letter) -> None:
        """Number a letter and keep it. A notice of a worse relation takes effect at once, unless locked."""
        present = self.between(letter.sender, letter.recipient)
        self.letters[self.next_letter_id] = attrs.evolve(letter, id=self.next_letter_id)
        self._written_ids[letter.id] = self.next_letter_id
        self.next_letter_id += 1
        for each in letter.conditions:
            worse = _WORST_FIRST[: _WORST_FIRST.index(present.stance)]
            if each.action is Action.NOTIFICATION and each.stance in worse and not present.lock:
                lock = _DECLARED_WAR_LOCK if each.stance is Stance.ENEMY else 0
                self.set_relation(letter.sender, letter.recipient, each.stance, lock)
                present = self.between(letter.sender, letter.recipient)

    def take(self, letter_id: int) -> Letter:
        """Remove and return a letter.

        The id is the viewer's count of letters. Resuming a match can restart the ids, so where the viewer
        would find no letter, the one that was written with this id is taken.
        """
        for key in (letter_id, self._written_ids.get(letter_id)):
            if key in self.letters:
                self.followed_written_id |= key != letter_id
                return self.letters.pop(key)
        raise IllegalEvent(f"no letter with id {letter_id} is waiting")

    def accept(self, letter: Letter) -> None:
        """Carry out a letter's conditions, gifts of land last."""
        # Lone units die only once: after the first change that takes effect, or else at the end.
        kill_lone_units_once = cache(self._territory.kill_lone_units)
        for each in sorted(letter.conditions, key=lambda each: each.action is Action.GIVE_LANDS):
            other = letter.recipient if each.executor is letter.sender else letter.sender
            if each.action is Action.GIVE_MONEY:
                self._give_money(each, other, kill_lone_units_once)
            elif each.action is Action.GIVE_LANDS:
                self._give_lands(each, other, kill_lone_units_once)
            elif each.action is Action.CHANGE_RELATION:
                self.set_relation(each.executor, each.third_party or other, each.stance, each.lock)
                kill_lone_units_once()
        self._territory.add_capitals()
        kill_lone_units_once()

    def end_turn(self, finished: HdColour, next_up: HdColour) -> None:
        """Drop the unanswered letters of one player, count down the locks of the next, and spread wars."""
        self.letters = {key: each for key, each in self.letters.items() if each.recipient is not finished}
        if self._is_untouched:
            return
        for pair, each in self._relations.items():
            if each.first is next_up and each.lock not in (0, PERMANENT_LOCK):
                self._relations[pair] = attrs.evolve(each, lock=each.lock - 1)
        for each in self._relations.values():
            if each.stance is Stance.ENEMY:
                self._call_allies(each.first, each.second, each.lock)
                self._call_allies(each.second, each.first, each.lock)

    def _call_allies(self, side: HdColour, enemy: HdColour, lock: int) -> None:
        for ally in self._players:
            if ally is not side and self.between(ally, side).stance is Stance.ALLIANCE:
                present = self.between(ally, enemy)
                if present.stance is not Stance.ENEMY and not present.lock:
                    self.set_relation(ally, enemy, Stance.ENEMY, lock)

    def between(self, first: HdColour, second: HdColour) -> Relation:
        """Return how two players stand. Raises IllegalEvent unless they are two players."""
        if relation := self._relations.get(frozenset((first, second))):
            return relation
        raise IllegalEvent(f"{first} and {second} are not two players")

    def _give_money(self, gift: Condition, receiver: HdColour, after_change: Callable[[], None]) -> None:
        paying, receiving = self._territory.owned_by(gift.executor), self._territory.owned_by(receiver)
        owed = gift.amount
        if receiving and sum(each.money for each in paying) >= owed:
            max(receiving, key=lambda each: len(each.hexes)).add_money(owed)
            for province in sorted(paying, key=lambda each: -each.money):
                paid = min(owed, max(province.money, 0))
                province.add_money(-paid)
                owed -= paid
            after_change()

    def _give_lands(self, gift: Condition, receiver: HdColour, after_change: Callable[[], None]) -> None:
        territory = self._territory
        hexes = list(map(territory.number_of, gift.hexes))
        before = [territory.things[at] for at in hexes]
        for at in hexes:
            if territory.owners[at] is not receiver:
                territory.change_colour(at, receiver)
                after_change()
        for at, thing in zip(hexes, before, strict=True):
            territory.ready.pop(at, None)
            if territory.things[at] is not thing:
                territory.put(at, None if thing in STRENGTHS else thing)  # A piece is restored, but no unit.
