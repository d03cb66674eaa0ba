"""What the importers share: reading text as the games' Java code does, and recording where that fails."""

import re
from collections.abc import Callable, Iterable
from itertools import repeat
from typing import Any, TypeVar

import attrs

from _lintkit.diagnostics import Diagnostic, Locator, Severity
from _lintkit.limits import MOST_PER_RULE
from antiyoy_codec.fields.enums import OpenEnum, code_word
from antiyoy_codec.fields.fast_init import build
from antiyoy_codec.fields.types import LARGEST, SMALLEST
from antiyoy_codec.syntax.reading import Span, Values

_E = TypeVar("_E", bound=OpenEnum)

_JAVA_INTEGER = re.compile(r"([+-]?)0*(\d{1,10})")
_LAST_JAVA_CHARACTER = "\uffff"

CRASH = "the game crashes"
REFUSED = "Import does nothing"
NO_LAND = "the game gets no land, and nothing can be played"


class UnknownWord(ValueError):
    """Java's ``valueOf`` fails. The argument is the code of the rule for such a word."""


def integer(text: str) -> int:
    """Java's ``parseInt``, which takes signs, leading zeros and most scripts' digits. Raises ValueError."""
    match = _JAVA_INTEGER.fullmatch(text)
    if (
        not match
        or max(text) > _LAST_JAVA_CHARACTER
        or not SMALLEST <= (number := int(match[1] + match[2])) <= LARGEST
    ):
        raise ValueError(text)
    return number


def boolean(text: str) -> bool:
    """Java's ``parseBoolean``: anything but ``true``, in any case, is false."""
    return text.lower() == "true"


def keyword(text: str, members: Iterable[_E], rule: str) -> _E:
    """Java's ``valueOf``: the member with this word. Raises UnknownWord."""
    for member in members:
        if code_word(member) == text:
            return member
    raise UnknownWord(rule)


def split(text: str, separator: str) -> list[str]:
    """Java's ``split``: nothing is trimmed, and empty pieces at the end are dropped."""
    stripped = text.rstrip(separator)
    return stripped.split(separator) if stripped or not text else []


class Import:
    """What the game makes of a text: its ``values``, named as in the grammar, and its ``failures``.

    A failure's message says what the game does. The game stops at the first, but this goes on, so that one
    fault does not hide another. ``starts`` has the offset of each list, and then those of its records.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.values: Values = {}
        self.starts: dict[str, list[int]] = {}
        self.failures: list[Diagnostic] = []
        self._locator = Locator(text)

    def fail(
        self, effect: str, offset: int, code: str = "bad-field", severity: Severity = Severity.ERROR
    ) -> None:
        """Record that the game crashes, refuses the text, or gets nothing playable."""
        if len(self.failures) < MOST_PER_RULE:
            self.failures.append(Diagnostic(code, severity, effect, *self._locator.place(offset)))

    def require(self, word: str) -> None:
        """The game refuses a text that does not have the word anywhere."""
        if word not in self.text:
            self.fail(REFUSED, 0, "missing-section")

    def require_records(self, name: str, effect: str, code: str) -> None:
        """The game fails if it has read no record into the list, unless it has failed already."""
        if not self.values.get(name) and not self.failures:
            self.fail(effect, self.starts.get(name, [0])[0], code)

    def section(self, name: str) -> Span | None:
        """Return the body after the first ``#name`` and the next colon, unless it is empty or unclosed."""
        at = self.text.find("#" + name)
        start = self.text.find(":", at) + 1  # With no colon, this is the start of the text.
        end = self.text.find("#", start)
        return (start, end) if at >= 0 and start < end else None

    def read_settings(
        self, span: Span | None, read: Callable[[str], Values], effect: str | None = CRASH
    ) -> None:
        """Read a body as one record. If that fails, the ``effect`` follows, or with None nothing does."""
        if span:
            try:
                self.values |= read(self.text[slice(*span)])
            except (ValueError, IndexError) as error:
                if effect:
                    self.fail(effect, span[0], _rule_for(error))

    def read_records(
        self,
        span: Span | None,
        name: str,
        cls: type,
        read: Callable[[str], tuple[Any, ...] | None],
        effect: str | None = CRASH,
        separator: str = ",",
    ) -> None:
        """Read a list into the value ``name``. ``read`` gives a record's first attributes, or None.

        If a record cannot be read, the ``effect`` follows. With None the game drops the rest of the list.
        """
        if span is None:
            return
        rows, start = [], span[0]
        self.starts[name] = [start]
        for piece in split(self.text[slice(*span)], separator):
            try:
                if row := read(piece):
                    rows.append(row)
                    self.starts[name].append(start)
            except (ValueError, IndexError) as error:
                if effect is None:
                    break
                self.fail(effect, start, _rule_for(error))
            start += len(piece) + 1
        columns: list[Iterable[Any]] = list(zip(*rows, strict=True))
        defaults = [repeat(field.default) for field in attrs.fields(cls)[len(columns) :]]
        self.values[name] = build(cls, len(rows), *columns, *defaults)


def _rule_for(error: Exception) -> str:
    if isinstance(error, UnknownWord):
        return str(error)
    return "missing-fields" if isinstance(error, IndexError) else "bad-field"
