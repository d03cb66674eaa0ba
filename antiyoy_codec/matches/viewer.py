"""What goes wrong when the game loads a saved match's letters and plays its events, as messages."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import attrs

from _lintkit.wording import did_you_mean, plural, quote
from antiyoy_codec.board import HdColour, Piece, Position, Rank
from antiyoy_codec.board.enums import OpenEnum
from antiyoy_codec.board.phrases import describe_hexes, describe_province
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.hd import HdLevel, History
from antiyoy_codec.hd.enums import PIECE_WORDS
from antiyoy_codec.hd.events import (
    AnyEvent,
    AnyLetter,
    ConditionKind,
    Letter,
    Move,
    SendLetter,
    SetReady,
    UnknownRecord,
)
from antiyoy_codec.matches.replayer import describe_event, events_of, states, why_unplayable


def cuts(level: HdLevel) -> Iterator[str]:
    """Where the viewer stops reading the opening position, and where it stops reading the events."""
    for each in level.history.land if level.history else ():
        if (words := _unknown_words(each)) or each.position not in level.board:
            fault = _lacks(words[0]) if words else "it is sea in the saved position"
            yield f"the viewer drops the opening position from the hex {each.position} on: {fault}"
            break
    events = events_of(level)
    for index, event in enumerate(events):
        if cause := _why_unreadable(event):
            rest = f" and the {plural(after, 'event')} after it" if (after := len(events) - index - 1) else ""
            yield f"the viewer drops {describe_event(level, index)}{rest}: {cause}"
            break


def stall(level: HdLevel) -> str | None:
    """Where the viewer stops for good, if it reads that far."""
    for index, event in enumerate(events_of(level)):
        if _why_unreadable(event):
            break
        if sea := [at for at in _values(event) if isinstance(at, tuple) and at not in level.board]:
            return f"the viewer stops for good at {describe_event(level, index)}: {sea[0]} is sea"
    return None


def is_broken(level: HdLevel) -> bool:
    """Whether the viewer cannot get to the end of the match."""
    return bool(why_unplayable(level) or any(cuts(level)) or stall(level))


def drift(level: HdLevel) -> str | None:
    """How the replay misses the saved position, if it does and is not broken."""
    if is_broken(level):
        return None
    try:
        end = deque(states(level), maxlen=1)[0].level()
    except LevelCodeError as error:
        return (
            f"the events do not lead to the saved position: {error.diagnostics[0].message.partition(': ')[2]}"
        )
    ours, saved = _contents(end), _contents(level)
    if differing := [at for at in saved if ours[at] != saved[at]]:
        return f"the events lead to another position than the saved one, at {describe_hexes(differing)}"
    for replayed, province in zip(end.board.provinces, level.board.provinces, strict=True):
        if replayed.money != province.money:
            money = f"{replayed.money} coins, not the saved {province.money}"
            return f"the events leave {describe_province(province)} with {money}"
    return None


def why_letter_crashes(letter: AnyLetter) -> str | None:
    """Why the game crashes on a waiting letter, or None if it does not."""
    if not isinstance(letter, Letter):
        return None
    if colours := [word for word in _unknown_words(letter) if isinstance(word, HdColour)]:
        return _lacks(colours[0])
    if any(each.kind is ConditionKind.CHANGE_RELATION and each.stance is None for each in letter.conditions):
        return "it changes a relation to null"
    return None


def lost_letters(history: History) -> Iterator[str]:
    """The letters, waiting or sent in an event, that the game drops or empties."""
    letters = [(f"letter {number}", each) for number, each in enumerate(history.letter_list, 1)]
    for number, event in enumerate(history.event_list, 1):
        if isinstance(event, SendLetter):
            letters.append((f"the letter of event {number}", event.letter))
    for name, letter in letters:
        if isinstance(letter, UnknownRecord):
            if ">" in letter.text:
                yield f"the game cannot read {name} ({quote(letter.text)})"
        elif (words := _unknown_words(letter)) and not why_letter_crashes(letter):
            yield f"{name} arrives with no conditions: {_lacks(words[0])}"


def _why_unreadable(event: AnyEvent) -> str | None:
    if isinstance(event, UnknownRecord):
        return "the game writes no such event"
    if isinstance(event, SendLetter):
        return why_letter_crashes(event.letter)
    if words := _unknown_words(event):
        return _lacks(words[0])
    # The suffix runs into the last field. A flag is then merely false, but a number or a word is unreadable.
    if event.suffix and not isinstance(event, Move | SetReady):
        return f"the game cannot read another tool's {quote(event.suffix)}"
    return None


def _lacks(word: OpenEnum) -> str:
    choices = [*PIECE_WORDS.values(), *Rank] if isinstance(word, Piece) else type(word)
    return f"the game has no {quote(word)}{did_you_mean(word, choices)}"


def _unknown_words(record: object) -> list[OpenEnum]:
    return [each for each in _values(record) if isinstance(each, OpenEnum) and not each.is_known]


def _values(value: Any) -> Iterator[object]:
    """The words, numbers and positions in a record, however deeply they are nested."""
    if attrs.has(cls := type(value)):
        for field in attrs.fields(cls):
            yield from _values(getattr(value, field.name))
    elif isinstance(value, tuple) and not (value and isinstance(value[0], int)):
        for each in value:
            yield from _values(each)
    else:
        yield value


def _contents(level: HdLevel) -> dict[Position, object]:
    return {at: (tile.owner, tile.piece, tile.unit) for at, tile in level.board.items()}
