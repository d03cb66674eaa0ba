"""Stepping through a saved match, and playtests."""

import functools
import re
from collections.abc import Iterator, Sequence

import attrs

import antiyoy_codec as ac

from .calls import Json, exposed
from .viewing import describe, read
from .wording import listed, plain

_PROVINCE_ID = re.compile(r"\bprovince (-?\d+)")
_LETTER_ID = re.compile(r"\bletter -?\d+")


@functools.lru_cache(maxsize=1)
def _replay_of(text: str) -> tuple[list[ac.HdLevel], Iterator[ac.HdLevel]]:
    """Return the positions of a match that have been reached so far, and an iterator of the rest."""
    return [], ac.replay(read(text))


def _position_at(text: str, index: int) -> ac.HdLevel:
    """Return the position after so many events."""
    reached, rest = _replay_of(text)
    try:
        reached.extend(next(rest) for _ in range(index + 1 - len(reached)))
    except ac.LevelCodeError:
        _replay_of.cache_clear()  # An iterator that has raised cannot raise again.
        raise
    return attrs.evolve(reached[index])  # A copy, so that the boards of all the positions are not kept.


def _events_of(level: ac.AnyLevel) -> Sequence[object]:
    return level.history.event_list if level.format == "hd" and level.history else ()


@exposed
def moment(text: str, index: int, spheres: bool) -> Json:
    """Return a position of a match, its code and problems, and the event that led to it.

    The code of the last position is the whole saved match. ``nextTurn`` is the index at which the turn ends.
    """
    events, position = _events_of(read(text)), _position_at(text, index)
    code = text if index == len(events) else ac.dumps(position)
    turn_ends = (at + 1 for at in range(index, len(events)) if isinstance(events[at], ac.hd.events.EndTurn))
    return {
        "level": describe(position, spheres),
        "code": code,
        "problems": listed(ac.check(code)),
        "event": _in_words(events[index - 1], _position_at(text, index - 1)) if index else None,
        "nextTurn": next(turn_ends, len(events)),
    }


def _in_words(event: object, before: ac.HdLevel) -> str:
    """Return an event as a sentence without ids, which the game shows to nobody."""
    names = {str(each.id): each.name for each in before.provinces}
    sentence = _LETTER_ID.sub("a letter", plain(str(event)))
    return _PROVINCE_ID.sub(lambda found: names.get(found[1]) or "a province", sentence)


@exposed
def restart(text: str, index: int | None) -> str:
    """Return a position of a match, or else the saved one, as the code of a fresh level."""
    return ac.dumps((read(text) if index is None else _position_at(text, index)).restart())


@functools.lru_cache(maxsize=1)
def _playtests_of(text: str) -> list[ac.Playtest]:
    """Return the playtests of a level that have been made so far: of no match, of one, of two, and so on."""
    return [ac.playtest(read(text), matches=0)]


@exposed
def playtest(text: str, matches: int) -> Json:
    """Return the result of so many matches. Asking for one more each time plays only that one."""
    results = _playtests_of(text)
    while len(results) <= matches:
        results.append(results[-1].play_more(1))
    result = results[matches]
    return {
        "wins": result.wins,
        "firstOut": result.first_out,
        "unfinished": result.unfinished,
        "medianLaps": result.median_laps,
        "caveats": list(map(plain, result.caveats)),
        "outcomes": [{"winner": each.winner, "laps": each.laps} for each in result.outcomes],
    }


@exposed
def playtest_match(text: str, index: int) -> Json:
    """Return one match of a level's playtest as a saved match, and its number of events."""
    match = _playtests_of(text)[0].saved_match(index)
    return {"code": ac.dumps(match), "events": len(_events_of(match))}
