"""A match that is being played: its moves are recorded, dice grow its trees, and it ends."""

import copy
from random import Random
from typing import Any, Self

import attrs

from antiyoy_codec.board.enums import HdColour
from antiyoy_codec.hd import HdLevel, History, events
from antiyoy_codec.matches.opening import Opening
from antiyoy_codec.matches.territory import CAPITAL, GRAVE, GRAY, PALM, PINE, LiveProvince, Thing

_CHANCE_OF_SPREADING = 0.33


class LiveMatch:
    """A state, the dice, and a record of the moves made. Its methods trust that a move is legal."""

    def __init__(self, opening: Opening, dice: Random) -> None:
        self.state = opening.state.copy()
        self.dice = dice
        self.winner: HdColour | None = None
        self._opening = opening
        self._events = list(opening.events)
        # Most matches are never saved, so a move is noted as an event's class and fields until one is.
        self._notes: list[tuple[Any, ...]] = []
        self._look_for_winner()

    def copy(self) -> Self:
        """Return a match that goes on from here with the same dice, without changing this one."""
        twin = copy.copy(self)
        twin.state, twin.dice = self.state.copy(), copy.copy(self.dice)
        twin._events, twin._notes = self._events.copy(), self._notes.copy()
        return twin

    def saved(self) -> HdLevel:
        """Return the present position, with the history that leads to it."""
        self._events += [event_class(*fields) for event_class, *fields in self._notes]
        self._notes.clear()
        position, start = self.state.level(), self._opening.start
        diplomacy = self.state.diplomacy
        letters = tuple(diplomacy.letters.values()), diplomacy.next_letter_id
        history = History(start.land, start.provinces, start.next_province_id, self._events, *letters)
        return attrs.evolve(position, history=history)

    def move_unit(self, source: int, target: int) -> None:
        """Send a unit to a hex, where it joins an own unit or destroys anything else."""
        state, positions = self.state, self.state.territory.grid.positions
        if self._has_own_unit(target):
            self._notes.append((events.Merge, positions[source], positions[target], state.next_unit_id))
            state.merge_units(source, target, state.next_unit_id)
        else:
            self._notes.append((events.Move, positions[source], positions[target]))
            state.move_unit(source, target)

    def buy(self, province: LiveProvince, thing: Thing, at: int) -> None:
        """Buy a piece or a unit for a hex."""
        state = self.state
        fields = state.territory.grid.positions[at], thing, state.next_unit_id, province.id
        if self._has_own_unit(at):
            self._notes.append((events.BuyAndMerge, *fields))
            state.buy_onto_unit(province, thing, at, state.next_unit_id)
        else:
            self._notes.append((events.Buy, *fields))
            state.buy(province, thing, at, state.next_unit_id)

    def _has_own_unit(self, at: int) -> bool:
        territory = self.state.territory
        return at in territory.units and territory.owners[at] is self.state.to_move

    def end_turn(self) -> None:
        """Pass the turn on, grow the trees, and see whether the match is won."""
        state, territory = self.state, self.state.territory
        graves = territory.hexes_with(GRAVE)  # The units that die at this change of turn leave no tree yet.
        self._notes.append((events.EndTurn, state.to_move))
        state.end_turn()
        if state.turn == 0:
            for at in self._seeded_hexes():
                if self.dice.random() < _CHANCE_OF_SPREADING:
                    self._grow_tree(at)
        for at in graves:
            if territory.owners[at] is state.to_move:
                self._grow_tree(at)
        for at in territory.hexes_with(CAPITAL):
            if territory.province_of[at] is None and territory.owners[at] is not GRAY:
                self._grow_tree(at)
        self._look_for_winner()

    def _look_for_winner(self) -> None:
        if len(kingdoms := self.state.territory.kingdoms()) == 1:
            self.winner = kingdoms.pop()

    def _seeded_hexes(self) -> list[int]:
        """Return the empty hexes on the coast beside a palm, or beside a pine and one more tree."""
        territory, grid = self.state.territory, self.state.territory.grid
        trees = territory.hexes_with(PALM) + territory.hexes_with(PINE)
        seeded = set()
        for at in {
            near for tree in trees for near in grid.neighbours[tree] if territory.things[near] is None
        }:
            around = [territory.things[near] for near in grid.neighbours[at]]
            palms, pines = around.count(PALM), around.count(PINE)
            if (palms and grid.is_coast(at)) or (pines and palms + pines >= 2):
                seeded.add(at)
        return [at for at in grid.flood_order if at in seeded]

    def _grow_tree(self, at: int) -> None:
        """Put a tree on a hex. The first player pays 1 for it, having been paid just before trees spread."""
        state, territory = self.state, self.state.territory
        position, tree = territory.grid.positions[at], PALM if territory.grid.is_coast(at) else PINE
        if territory.things[at] is not None:
            self._notes.append((events.RemovePiece, position))
        self._notes.append((events.AddPiece, position, tree))
        state.put(at, tree)
        province = territory.province_of[at]
        if province and province.owner is state.players[0] and province.money > 0:
            self._notes.append((events.SubtractMoney, position, 1))
            province.add_money(-1)
