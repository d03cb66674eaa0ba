"""Rules on names and messages in the original game."""

import html
import re
import unicodedata
from collections.abc import Iterator

from attrs import evolve

from _lintkit.diagnostics import Severity
from _lintkit.wording import quote
from antiyoy_codec.board.inheritance import deciding_entries
from antiyoy_codec.checks.registry import Finding, rule
from antiyoy_codec.classic import ClassicLevel
from antiyoy_codec.classic.records import NOT_IN_FONT

_FEWEST_CHARACTERS = 5
_FOUR_LINES = 200
_HTML_ESCAPE = re.compile("&(?:gt|lt|amp|quot);")


def _what_the_font_lacks(text: str) -> str:
    missing = NOT_IN_FONT.findall(text)
    symbol = next((each for each in missing if not each.isalpha()), None)
    if symbol:
        return f"its font lacks {quote(symbol)}"
    return f"its font lacks {quote(missing[0])} unless it is set to a language with that letter"


@rule("name-replaced", Severity.WARNING)
def name_replaced(level: ClassicLevel) -> Iterator[Finding]:
    """One character outside the game's font replaces a province's whole name with a made-up one. The font has
    printable ASCII but for "~", then "´" and "ö", and the letters of the player's own language."""
    for index in sorted(deciding_entries(level.provinces, level.board).values()):
        entry = level.provinces[index]
        if NOT_IN_FONT.search(entry.name):
            message = f"the game replaces the name {quote(entry.name)}: {_what_the_font_lacks(entry.name)}"
            yield Finding(
                message,
                [entry.position],
                "provinces",
                index,
                repairable=_plain(entry.name) != entry.name,
                letters="".join(NOT_IN_FONT.findall(entry.name)),
            )


@name_replaced.repair("drop accents and symbols, where that leaves a name", unsafe=True)
def _plain_names(level: ClassicLevel) -> ClassicLevel:
    return evolve(level, provinces=[evolve(each, name=_plain(each.name)) for each in level.provinces])


def _plain(name: str) -> str:
    """The name without accents and symbols, or unchanged if it would lose a letter."""
    if any(each.isalpha() for each in NOT_IN_FONT.findall(unicodedata.normalize("NFKD", name))):
        return name
    spelt = NOT_IN_FONT.sub(lambda found: re.sub("[#,@]", "", unicodedata.normalize("NFKD", found[0])), name)
    return NOT_IN_FONT.sub("", spelt) or name


@rule("html-escape", Severity.NOTE, local=True)
def html_escape(level: ClassicLevel) -> Iterator[Finding]:
    """The game shows an escape from a web page, such as "&amp;", as it is written."""
    for field, texts in (
        ("provinces", [each.name for each in level.provinces]),
        ("messages", level.messages),
    ):
        for index, text in enumerate(texts):
            if found := _HTML_ESCAPE.search(text):
                message = (
                    f"the game shows {quote(found[0])} in {quote(text)}, not {quote(_unescaped(found[0]))}"
                )
                yield Finding(message, field=field, index=index)


@html_escape.repair("write the character itself", unsafe=True)
def _unescape_all(level: ClassicLevel) -> ClassicLevel:
    provinces = [evolve(each, name=_unescaped(each.name)) for each in level.provinces]
    return evolve(level, provinces=provinces, messages=list(map(_unescaped, level.messages)))


def _unescaped(text: str) -> str:
    return _HTML_ESCAPE.sub(lambda found: html.unescape(found[0]), text)


@rule("name-empty", Severity.NOTE)
def name_empty(level: ClassicLevel) -> Iterator[Finding]:
    """An entry with money and an empty name gives its province no name at all."""
    for index in sorted(deciding_entries(level.provinces, level.board).values()):
        entry = level.provinces[index]
        if not entry.name and entry.money is not None:
            yield Finding(
                f"the province at {entry.position} has an empty name", [entry.position], "provinces", index
            )


@rule("messages-dropped", Severity.WARNING, local=True)
def messages_dropped(level: ClassicLevel) -> Iterator[Finding]:
    """A paste drops all the messages if together they have fewer than 5 characters, counting one "@" each."""
    if _shortfall(level):
        message = f"the game drops {quote('@'.join(level.messages))}: it is too short to count as a message"
        yield Finding(message, field="messages", certain=True)


@messages_dropped.repair("pad the message with spaces")
def _pad(level: ClassicLevel) -> ClassicLevel:
    *earlier, last = level.messages
    return evolve(level, messages=[*earlier, last + " " * _shortfall(level)])


def _shortfall(level: ClassicLevel) -> int:
    length = sum(len(each.encode("utf-16-le")) // 2 + 1 for each in level.messages[:_FEWEST_CHARACTERS])
    return max(_FEWEST_CHARACTERS - length, 0) if any(map(str.strip, level.messages)) else 0


@rule("message-unreadable", Severity.WARNING, local=True)
def message_unreadable(level: ClassicLevel) -> Iterator[Finding]:
    """Characters outside the game's font are missing from a message on the screen."""
    for index, text in enumerate(level.messages):
        if NOT_IN_FONT.search(text):
            yield Finding(
                f"the game shows {quote(text)} with gaps: {_what_the_font_lacks(text)}",
                field="messages",
                index=index,
                letters="".join(NOT_IN_FONT.findall(text)),
            )


@rule("message-long", Severity.NOTE, local=True)
def message_long(level: ClassicLevel) -> Iterator[Finding]:
    """The game shows four wrapped lines of a message. How much that is depends on the screen; over 200
    characters are unlikely to fit."""
    for index, text in enumerate(level.messages):
        if len(text) > _FOUR_LINES:
            message = f"this message has {len(text):,} characters, and the game shows only four lines"
            yield Finding(message, field="messages", index=index)
