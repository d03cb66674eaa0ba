"""Running a saved match's events, and picking positions from it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.wording import quote
from antiyoy_codec.board import Level
from antiyoy_codec.errors import field_error, type_error
from antiyoy_codec.hd import HdLevel
from antiyoy_codec.hd.enums import FIELDS
from antiyoy_codec.hd.event_text import write_events
from antiyoy_codec.hd.events import AddPiece, AnyEvent, EndTurn, RemovePiece, SubtractMoney
from antiyoy_codec.matches.event_effects import apply_event
from antiyoy_codec.matches.state import MatchState
from antiyoy_codec.matches.territory import IllegalEvent


def replay(level: Level) -> Iterator[HdLevel]:
    """The opening position of a saved HD match, and then the position after each event.

    A level without events has one position. On reaching an event that cannot apply, the iterator raises
    LevelCodeError with the event's number, its text and the cause.
    """
    if not isinstance(level, HdLevel):
        raise type_error("level", f"only an HdLevel can hold a match, not {type(level).__name__}")
    positions = (state.level() for state in states(level))
    if level.is_saved_match:
        return positions
    # The level knows its own relations, letters and turn, which the opening of a history does not.
    return (level if each.land == level.land else each for each in positions)


def states(level: HdLevel) -> Iterator[MatchState]:
    """As ``replay``, but yields one state again and again as it changes, which costs less."""
    if cause := why_unplayable(level):
        raise field_error("cannot-replay", "history", cause)
    state = MatchState(level)
    yield state
    for index, event in enumerate(events_of(level)):
        try:
            apply_event(state, event)
        except IllegalEvent as error:
            cause = f"{describe_event(level, index)} cannot apply: {error}"
            raise field_error("cannot-replay", "history.event_list", cause) from None
        yield state


def why_unplayable(level: HdLevel) -> str | None:
    """Why no match can be played on this level, or None if one can."""
    colours = dict.fromkeys([*(each.colour for each in level.players), *(each.owner for each in level.land)])
    for word in level.size, level.rules, *colours:
        if not word.is_known:
            return f"the game has no {quote(word)}"
    if outside := FIELDS[level.size].outside([each.position for each in level.land]):
        return f"{outside[0]} is outside the size {level.size}"
    if all(each.colour.is_neutral for each in level.players):
        return "there are no players"
    return None


def events_of(level: HdLevel) -> Sequence[AnyEvent]:
    """The events of a saved match. Any other level has none."""
    return level.history.event_list if level.history else ()


def describe_event(level: HdLevel, index: int) -> str:
    """``event 3 ("te - red")``, counting from 1."""
    text = write_events([events_of(level)[index]]).removesuffix(",")
    return f"event {index + 1} ({quote(text, 60)})"


def turn_starts(level: HdLevel) -> list[int]:
    """For each turn from turn 0 on, the number of events before its player can move.

    Each player's move is one turn. The trees that grow as it begins are written after the end of the last.
    """
    starts = [0]
    for number, event in enumerate(events_of(level), 1):
        if isinstance(event, EndTurn):
            starts.append(number)
        elif isinstance(event, AddPiece | RemovePiece | SubtractMoney) and 0 < starts[-1] == number - 1:
            starts[-1] = number
    return starts


def at_turn(level: HdLevel, turn: int) -> HdLevel:
    """The position of a saved match after so many turns, which must be an index of ``turn_starts``."""
    return next(islice(states(level), turn_starts(level)[turn], None)).level()


def match_summary(level: HdLevel) -> dict[str, Any]:
    """The length of a saved match, and its winner: the only colour left with a province, or None."""
    kingdoms = list(map(str, level.board.kingdoms))
    return {
        "events": len(events_of(level)),
        "turns": len(turn_starts(level)) - 1,
        "winner": kingdoms[0] if len(kingdoms) == 1 else None,
    }


def opening_losses(position: HdLevel) -> list[Diagnostic]:
    """Return a warning for what a replayed position may lack, because a code does not store its opening."""
    message = (
        "a saved match does not store the relations and locks that it opened with, so here every pair starts "
        "neutral, and only what was agreed in the match is kept"
    )
    return [Diagnostic("lost-relations", Severity.WARNING, message)] if position.diplomacy else []
