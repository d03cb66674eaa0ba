"""The numbered matches of a playtest. Each follows from the seed and its number alone."""

from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

import attrs

from antiyoy_codec.board import HdColour, Owner, Position, Stance, geometry
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.comparison.colours import hd_colours
from antiyoy_codec.hd import HdLevel
from antiyoy_codec.hd.enums import HD_SIZES
from antiyoy_codec.matches import computer
from antiyoy_codec.matches.live import LiveMatch
from antiyoy_codec.matches.opening import Opening, as_hd, set_up
from antiyoy_codec.matches.state import MatchState

MAX_LAPS = 200
"""A match that is not won within so many laps is unfinished."""

# Sixths of a turn, and whether to mirror. Each run of four balances left with right, and top with bottom.
_ORIENTATIONS = [
    (sixths + half, mirror) for sixths in (0, 1, 2) for mirror in (False, True) for half in (0, 3)
]


class Outcome(NamedTuple):
    """How a match went. ``winner`` is None if it is unfinished, and ``first_out`` if no kingdom fell."""

    winner: Owner | None
    laps: int
    first_out: Owner | None


class Trials:
    """Plays the matches of one level and seed, in any order and in any process."""

    def __init__(self, level: AnyLevel, seed: int, turned: bool) -> None:
        self.level, self.seed, self.turned = level, seed, turned
        self._hd_level = as_hd(level)
        self._openings = {(0, 0): set_up(self._hd_level)}
        renamed = {} if level.format == "hd" else hd_colours(level.board)
        self._own_colours = {new: old for old, new in renamed.items()}

    def __reduce__(self) -> tuple[Any, ...]:
        return Trials, (self.level, self.seed, self.turned)

    def can_be_fought(self) -> bool:
        """Return whether any kingdom can ever attack another."""
        return _can_be_fought(self._openings[0, 0].state)

    def outcome(self, number: int) -> Outcome:
        """Play a match, and return how it went, in the level's own colours."""
        return self.play(number)[1]

    def play(self, number: int) -> tuple[LiveMatch, Outcome]:
        """Play a match until it is won, nobody can attack any more, or the laps run out."""
        dice = Random(f"{self.seed} {number}")
        match = LiveMatch(self._opening(number, dice), dice)
        state, fallen = match.state, list[HdColour]()
        kingdoms, turns = state.territory.kingdoms(), 0
        while not match.winner and turns < MAX_LAPS * len(state.players):
            if turns % len(state.players) == 0 and not _can_be_fought(state):
                break
            computer.play_turn(match)
            turns += 1
            if not fallen and (lost := kingdoms - state.territory.kingdoms()):
                fallen = [each for each in state.players if each in lost]
        laps = -(-turns // len(state.players))
        return match, Outcome(
            self._own_colour(match.winner), laps, self._own_colour(next(iter(fallen), None))
        )

    def _own_colour(self, colour: HdColour | None) -> Owner | None:
        return colour and self._own_colours.get(colour, colour)

    def _opening(self, number: int, dice: Random) -> Opening:
        level, players = self._hd_level, self._hd_level.players
        orientation = number % len(_ORIENTATIONS) if self.turned else 0
        first = dice.randrange(len(players)) if self.level.board.random_start else 0
        if (orientation, first) not in self._openings:
            if first:
                level = attrs.evolve(level, players=[*players[first:], *players[:first]])
            if orientation:
                level = _turned(level, *_ORIENTATIONS[orientation])
            self._openings[orientation, first] = set_up(level)
        return self._openings[orientation, first]


def _turned(level: HdLevel, sixths: int, mirror: bool) -> HdLevel:
    """Return the position turned and mirrored, without its history.

    Land too long to lie at a slant in any field gets a half turn or none, which always fits.
    """
    turn = geometry.rotation((0, 0), sixths)
    moved = {at: turn((at[0] + at[1], -at[1]) if mirror else at) for at in level.board}
    if not HD_SIZES.holds(moved.values()):
        return _turned(level, sixths - sixths % 3, mirror)
    shift, size = HD_SIZES.grow(moved.values(), level.size)
    moved = {old: geometry.translation(*shift)(new) for old, new in moved.items()}
    ready: list[Position] = [moved[at] for at, tile in level.board.items() if tile.ready]
    return attrs.evolve(
        level,
        land=[attrs.evolve(each, position=moved[each.position]) for each in level.land],
        provinces=[
            attrs.evolve(each, position=moved[each.position])
            for each in level.provinces
            if each.position in moved
        ],
        ready=ready,
        size=size,
        history=None,
    )


def _can_be_fought(state: MatchState) -> bool:
    """Return whether two kingdoms share an island, and are at war or may be drawn into one as allies."""
    relations = state.diplomacy.relations()
    stances = {each.stance for each in relations}
    if not state.has_diplomacy or {Stance.ENEMY, Stance.ALLIANCE} <= stances:
        return any(_neighbouring_kingdoms(state))
    return any(
        not {first, second} <= {*state.players} or state.diplomacy.is_at_war(first, second)
        for first, second in _neighbouring_kingdoms(state)
    )


def _neighbouring_kingdoms(state: MatchState) -> Iterator[tuple[HdColour, HdColour]]:
    islands = state.territory.grid.islands
    settled = {(each.owner, islands[each.hexes[0]]) for each in state.territory.provinces}
    for (first, island), (second, other_island) in combinations(settled, 2):
        if island == other_island:
            yield first, second
