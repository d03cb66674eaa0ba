"""What goes wrong when the game loads a saved match's letters and plays its events."""

from collections.abc import Iterator
from typing import NamedTuple

from _lintkit.wording import did_you_mean, plural, quote
from antiyoy_codec.board import HdColour, Piece, Position, Rank
from antiyoy_codec.board.phrases import describe_hexes, describe_province
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.fields.enums import OpenEnum
from antiyoy_codec.hd import HdLevel, Hex, History
from antiyoy_codec.hd.enums import PIECE_WORDS
from antiyoy_codec.hd.events import Action, AnyEvent, AnyLetter, Letter, Move, SendLetter, SetReady, Unknown
from antiyoy_codec.matches.replayer import describe_event, events_of, states, why_unplayable


class Problem(NamedTuple):
    """A message, and the list of the history and the item in it that it is about."""

    message: str
    field: str
    item: int | None = None


def cuts(level: HdLevel) -> Iterator[Problem]:
    """Where the viewer stops reading the opening position, and where it stops reading the events."""
    for index, each in enumerate(level.history.land if level.history else ()):
        if (words := _unknown_words(each)) or each.position not in level.board:
            fault = _lacks(words[0]) if words else "it is sea in the saved position"
            message = f"the viewer drops the opening position from the hex {each.position} on: {fault}"
            yield Problem(message, "starting_land", index)
            break
    events = events_of(level)
    for index, event in enumerate(events):
        if cause := _why_unreadable(event):
            rest = f" and the {plural(after, 'event')} after it" if (after := len(events) - index - 1) else ""
            yield Problem(f"the viewer drops {describe_event(level, index)}{rest}: {cause}", "events", index)
            break


def stall(level: HdLevel) -> Problem | None:
    """Where the viewer stops for good, if it reads that far."""
    for index, event in enumerate(events_of(level)):
        if _why_unreadable(event):
            break
        if sea := [at for at in _positions(event) if at not in level.board]:
            message = f"the viewer stops for good at {describe_event(level, index)}: {sea[0]} is sea"
            return Problem(message, "events", index)
    return None


def is_broken(level: HdLevel) -> bool:
    """Whether the viewer cannot get to the end of the match."""
    return bool(why_unplayable(level) or any(cuts(level)) or stall(level))


def drift(level: HdLevel) -> str | None:
    """How the viewer misses the saved position, if it does and is not broken."""
    if is_broken(level):
        return None
    try:
        for number, state in enumerate(states(level)):
            if state.diplomacy.followed_written_id:
                event = describe_event(level, number - 1)
                return f"the viewer numbers the letters afresh, and so finds none for {event}"
    except LevelCodeError as error:
        cause = error.diagnostics[0].message.partition(": ")[2]
        return f"the events do not lead to the saved position: {cause}"
    end = state.level()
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
    if any(each.action is Action.CHANGE_RELATION and each.stance is None for each in letter.conditions):
        return "it changes a relation to null"
    return None


def lost_letters(history: History) -> Iterator[Problem]:
    """The letters, waiting or sent in an event, that the game drops or empties."""
    letters: list[tuple[str, AnyLetter, str, int | None]] = [
        (f"letter {number}", each, "letters", None) for number, each in enumerate(history.letter_list, 1)
    ]
    for index, event in enumerate(history.event_list):
        if isinstance(event, SendLetter):
            letters.append((f"the letter of event {index + 1}", event.letter, "events", index))
    for name, letter, field, item in letters:
        if isinstance(letter, Unknown):
            if ">" in letter.text:
                yield Problem(f"the game cannot read {name} ({quote(letter.text)})", field, item)
        elif (words := _unknown_words(letter)) and not why_letter_crashes(letter):
            yield Problem(f"{name} arrives with no conditions: {_lacks(words[0])}", field, item)


def _why_unreadable(event: AnyEvent) -> str | None:
    if isinstance(event, Unknown):
        return "the game writes no such event"
    if isinstance(event, SendLetter):
        return why_letter_crashes(event.letter)
    # The suffix runs into the last field. A flag is then merely false, but a number or a word is unreadable.
    if event.suffix and not isinstance(event, Move | SetReady):
        return f"the game cannot read another tool's {quote(event.suffix)}"
    return None


def _lacks(word: OpenEnum) -> str:
    choices = [*PIECE_WORDS.values(), *Rank] if isinstance(word, Piece) else type(word)
    return f"the game has no {quote(word)}{did_you_mean(word, choices)}"


def _unknown_words(record: Hex | Letter) -> list[OpenEnum]:
    words: list[OpenEnum | None]
    if isinstance(record, Hex):
        words = [record.owner, record.piece]
    else:
        words = [record.sender, record.recipient]
        for each in record.conditions:
            words += each.action, each.executor, each.third_party
    return [word for word in words if word is not None and not word.is_known]


def _positions(event: AnyEvent) -> list[Position]:
    if isinstance(event, SendLetter):
        return [at for each in event.letter.conditions for at in each.hexes]
    return [getattr(event, name) for name in ("position", "source", "target") if hasattr(event, name)]


def _contents(level: HdLevel) -> dict[Position, object]:
    return {at: (tile.owner, tile.piece, tile.unit) for at, tile in level.board.items()}
