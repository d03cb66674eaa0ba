"""Rules about the events and letters of a saved HD match.

Few levels have any, so the code that reads and replays them is imported only for those.
"""

from collections.abc import Iterator
from itertools import starmap

from _lintkit.diagnostics import Severity
from _lintkit.wording import quote
from antiyoy_codec.checks.registry import Finding, rule
from antiyoy_codec.hd import HdLevel, History
from antiyoy_codec.hd.event_text import write_letters
from antiyoy_codec.hd.events import AnyLetter, Unknown

_SHORTEST_BASKET = 5
"""The game does not read a mail_basket with fewer characters."""
_LETTER_FIELDS = 3


def _finding(message: str, field: str, index: int | None = None) -> Finding:
    return Finding(message, field=field, index=index)


def _history_with_letters(level: HdLevel) -> History | None:
    """The level's history, if there may be letters in it."""
    return (
        level.history if level.history and (level.history.letter_list or level.history.event_list) else None
    )


@rule("history-cut-short", Severity.WARNING)
def history_cut_short(level: HdLevel) -> Iterator[Finding]:
    """The replay viewer drops an event that it cannot read and all that follow, and says nothing. It does the
    same with the hexes of the opening position."""
    if level.is_saved_match:
        from antiyoy_codec.matches import viewer

        yield from starmap(_finding, viewer.cuts(level))


@rule("history-stalls", Severity.WARNING)
def history_stalls(level: HdLevel) -> Iterator[Finding]:
    """The replay viewer stops for good at an event that names a hex in the sea."""
    if level.is_saved_match:
        from antiyoy_codec.matches import viewer

        if problem := viewer.stall(level):
            yield _finding(*problem)


@rule("history-drifts", Severity.NOTE)
def history_drifts(level: HdLevel) -> Iterator[Finding]:
    """The events do not lead to the saved position. That need not mean damage: the game itself writes such a
    history for a match that was saved, resumed and saved again."""
    if level.is_saved_match:
        from antiyoy_codec.matches import viewer

        if message := viewer.drift(level):
            yield _finding(message, "events")


@rule("letter-crashes", Severity.ERROR, local=True)
def letter_crashes(level: HdLevel) -> Iterator[Finding]:
    """A waiting letter crashes the game if it names a colour that the game lacks, changes a relation to
    null, or lacks its sender, its recipient or its id."""
    if history := _history_with_letters(level):
        from antiyoy_codec.matches import viewer

        for number, letter in enumerate(history.letter_list, 1):
            if cause := viewer.why_letter_crashes(letter) or _why_cut_letter_crashes(history, letter):
                yield _finding(f"letter {number} crashes the game: {cause}", "letters")


def _why_cut_letter_crashes(history: History, letter: AnyLetter) -> str | None:
    is_read = len(f"{history.next_letter_id},{write_letters(history.letter_list)}") >= _SHORTEST_BASKET
    if is_read and isinstance(letter, Unknown) and len(letter.text.rstrip(">").split(">")) < _LETTER_FIELDS:
        return f"{quote(letter.text)} lacks a sender, a recipient or an id"
    return None


@rule("letter-lost", Severity.WARNING, local=True)
def letter_lost(level: HdLevel) -> Iterator[Finding]:
    """A letter with a condition that the game does not know arrives with no conditions, and one that the game
    cannot read does not arrive."""
    if history := _history_with_letters(level):
        from antiyoy_codec.matches import viewer

        yield from starmap(_finding, viewer.lost_letters(history))
