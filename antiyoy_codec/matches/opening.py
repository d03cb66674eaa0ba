"""Setting a level up for play, with a history from which the game's viewer can replay it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

import attrs

from antiyoy_codec.board import Level, Owner, Stance
from antiyoy_codec.board.place_names import place_name
from antiyoy_codec.codes import as_level
from antiyoy_codec.conversion.formats import convert
from antiyoy_codec.conversion.pasting import as_pasted
from antiyoy_codec.errors import LevelCodeError, field_error
from antiyoy_codec.hd import HdLevel, History, Player, ProvinceEntry, events
from antiyoy_codec.matches.event_effects import apply_event
from antiyoy_codec.matches.replayer import events_of, states, why_unplayable
from antiyoy_codec.matches.state import MatchState
from antiyoy_codec.matches.territory import IllegalEvent


class Opening(NamedTuple):
    """The ``state`` in which play begins, and the ``events`` that lead to it from the position ``start``."""

    start: HdLevel | History
    events: Sequence[events.AnyEvent]
    state: MatchState


def as_hd(level: Level) -> HdLevel:
    """Return the HD level on which a level of any format is played."""
    return convert(as_pasted(as_level(level)), "hd").level


def is_in_progress(level: HdLevel) -> bool:
    """Return whether a level is a position from a match. One from the editor always starts afresh."""
    return level.is_saved_match or (bool(level.turn or level.lap) and level.editing_time is None)


def set_up(level: HdLevel) -> Opening:
    """Return the opening of a match on a level. Raises LevelCodeError if the game cannot play it."""
    if cause := why_unplayable(level) or (None if level.board.provinces else "there is no province"):
        raise field_error("cannot-play", "level", cause)
    if not is_in_progress(level):
        level = _launched(level)
    start, history, state = _replayed(level) or _restarted(level)
    history = list(history)
    for event in _corrections(state, level):
        with suppress(IllegalEvent):  # The game skips a letter or a relation that names no player.
            apply_event(state, event)
            history.append(event)
    return Opening(start, history, state)


def _launched(level: HdLevel) -> HdLevel:
    """Return the level as the editor launches it: with a player for each kingdom, and the first to move."""
    listed: dict[Owner, Player] = {each.colour: each for each in reversed(level.players)}
    seats = level.board.turn_order
    players = [listed.get(seat.colour) or Player(seat.colour) for seat in seats]
    return attrs.evolve(level, players=players, turn=0, lap=0, ready=None)


def _replayed(level: HdLevel) -> Opening | None:
    """Return the end of a saved match's own history, if that leads to the saved land and turn."""
    if not (level.history and level.is_saved_match):
        return None
    try:
        *_, state = states(level)
    except LevelCodeError:
        return None
    is_exact = set(state.territory.records()) == set(level.land) and state.turn == level.turn
    return Opening(level.history, events_of(level), state) if is_exact else None


def _restarted(level: HdLevel) -> Opening:
    """Return a history that starts on the level's own land, and passes turns until the same player is up.

    A history always starts in lap 0. All later laps have the same rules, so lap 1 stands for any of them.
    """
    provinces = [
        ProvinceEntry(each.seat, each.name or place_name(number), each.money, number)
        for number, each in enumerate(level.board.provinces)
    ]
    start = attrs.evolve(level, provinces=provinces, next_province_id=len(provinces), history=None)
    state = MatchState(start)
    start = state.level()
    if not 0 <= level.turn < len(level.players) or level.players[level.turn].colour not in state.players:
        raise field_error("cannot-play", "turn", f"{level.turn} is not the index of a player")
    history: list[events.AnyEvent] = []
    while state.to_move != level.players[level.turn].colour or state.lap < min(level.lap, 1):
        history.append(events.EndTurn(state.to_move))
        state.end_turn()
    for wanted, present in zip(start.land, state.territory.records(), strict=True):
        if wanted.unit and not present.unit:  # It starved while the turns were passed.
            history.append(events.RemovePiece(wanted.position))
            history.append(events.AddPiece(wanted.position, wanted.unit, wanted.id or 0))
            state.put(state.territory.number_of(wanted.position), wanted.unit, wanted.id)
    return Opening(start, history, state)


def _corrections(state: MatchState, level: HdLevel) -> Iterator[events.AnyEvent]:
    """Yield the events that give the state the level's money, ready units, letters and relations."""
    territory = state.territory
    for wanted in level.board.provinces:
        province = state.province_at(territory.number_of(wanted.seat))
        if province.money != wanted.money:
            yield events.SetMoney(province.id, wanted.money)
    for at in sorted(territory.units):
        position = territory.grid.positions[at]
        is_ready = level.board[position].ready and territory.province_of[at] is not None
        if is_ready != (at in territory.ready):
            yield events.SetReady(position, is_ready)
    if level.history and not state.diplomacy.letters:
        letters = level.history.letter_list
        yield from (events.SendLetter(each) for each in letters if isinstance(each, events.Letter))
    relations = {
        frozenset((each.first, each.second)): each for each in level.relations if each.stance.is_known
    }
    for first, second in combinations(state.players, 2):
        present, saved = state.diplomacy.between(first, second), relations.get(frozenset((first, second)))
        # The game saves no neutral pair, so it loses the lock of one.
        stance, lock = (
            (saved.stance, saved.lock) if saved and saved.stance != "neutral" else (Stance.NEUTRAL, 0)
        )
        if (present.stance, present.lock) != (stance, lock):
            yield events.SetRelation(first, second, stance, lock)
