"""What the importers share: reading text as the games' Java code does, and recording what goes wrong."""

import re
from collections.abc import Callable, Iterable
from itertools import repeat
from typing import Any, NamedTuple, TypeVar

import attrs

from _lintkit.diagnostics import Severity
from antiyoy_codec.fields.enums import OpenEnum, code_word
from antiyoy_codec.fields.fast_init import build
from antiyoy_codec.fields.types import LARGEST, SMALLEST
from antiyoy_codec.syntax.reading import Span, Values

_E = TypeVar("_E", bound=OpenEnum)

_JAVA_INTEGER = re.compile(r"([+-]?)0*(\d{1,10})")


class Outcome(NamedTuple):
    """What the game does, as the end of a sentence."""

    severity: Severity
    effect: str


CRASH = Outcome(Severity.ERROR, "the game crashes")
REFUSED = Outcome(Severity.ERROR, "Import does nothing")
NO_LAND = Outcome(Severity.ERROR, "the game gets no land, and nothing can be played")
SKIPPED = Outcome(Severity.WARNING, "the game skips it, and says nothing")
NOTHING_TO_READ = Outcome(Severity.NOTE, "the game passes over it")


class Incident(NamedTuple):
    """Something that the game cannot read, and what it does then. ``span`` is None for what is not there."""

    outcome: Outcome
    section: str
    span: Span | None
    code: str = "bad-field"


class UnknownWord(ValueError):
    """Java's ``valueOf`` fails. The argument is the code of the rule for such a word."""


def java_integer(text: str) -> int | None:
    """What Java makes of a number: signs, leading zeros and the digits of any script are fine."""
    match = _JAVA_INTEGER.fullmatch(text)
    return number if match and SMALLEST <= (number := int(match[1] + match[2])) <= LARGEST else None


def integer(text: str) -> int:
    """Java's ``parseInt``. Raises ValueError."""
    number = java_integer(text)
    if number is None:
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
    """What the game makes of a text: its ``values``, named as in the grammar, and the ``incidents``.

    The game stops at a crash. This goes on, so that one check can report every fault. ``origin`` is added to
    all offsets.
    """

    def __init__(self, text: str, origin: int = 0) -> None:
        self.text = text
        self.origin = origin
        self.values: Values = {}
        self.starts: dict[str, list[int]] = {}
        self.bodies: dict[str, Span] = {}
        self.incidents: list[Incident] = []

    @property
    def failure(self) -> Outcome | None:
        """The first refusal, crash or other error, if there is one."""
        return next(
            (each.outcome for each in self.incidents if each.outcome.severity is Severity.ERROR), None
        )

    def report(
        self, outcome: Outcome, section: str, span: Span | None = None, code: str = "bad-field"
    ) -> None:
        """Record an incident."""
        shifted = span and (span[0] + self.origin, span[1] + self.origin)
        self.incidents.append(Incident(outcome, section, shifted, code))

    def require(self, word: str, section: str) -> None:
        """The game refuses a text that does not have the word anywhere."""
        if word not in self.text:
            self.report(REFUSED, section, code="missing-section")

    def require_records(self, name: str, section: str, outcome: Outcome, code: str) -> None:
        """The game fails if it has read no record into the list, unless it has failed already."""
        if not self.values.get(name) and not self.failure:
            self.incidents.append(Incident(outcome, section, self.bodies.get(section), code))

    def section(self, name: str) -> Span | None:
        """The body after the first ``#name`` and the next colon, or None if it is empty or unclosed."""
        at = self.text.find("#" + name)
        start = self.text.find(":", at) + 1  # With no colon, this is the start of the text.
        end = self.text.find("#", start)
        if at < 0 or end < 0:
            return None
        self.bodies[name] = start + self.origin, end + self.origin
        return (start, end) if start < end else None

    def read_settings(
        self, section: str, span: Span | None, read: Callable[[str], Values], failure: Outcome = CRASH
    ) -> None:
        """Read a body as one record."""
        if span:
            try:
                self.values |= read(self.text[slice(*span)])
            except (ValueError, IndexError) as error:
                self.report(failure, section, span, _rule_for(error))

    def read_records(
        self,
        section: str,
        span: Span | None,
        name: str,
        cls: type,
        read: Callable[[str], tuple[Any, ...] | Outcome],
        failure: Outcome = CRASH,
        separator: str = ",",
    ) -> None:
        """Read a list into the value ``name``. ``read`` gives a record's first attributes, or an outcome.

        After a failure that is not an error, the game abandons the rest of the list.
        """
        if span is None:
            return
        rows, start = [], span[0]
        self.starts[name] = [start + self.origin]
        for piece in split(self.text[slice(*span)], separator):
            place, start = (start, start + len(piece)), start + len(piece) + 1
            try:
                row = read(piece)
            except (ValueError, IndexError) as error:
                self.report(failure, section, place, _rule_for(error))
                if failure.severity is Severity.ERROR:
                    continue
                break
            if isinstance(row, Outcome):
                self.report(row, section, place)
            else:
                rows.append(row)
                self.starts[name].append(place[0] + self.origin)
        columns: list[Iterable[Any]] = list(zip(*rows, strict=True))
        defaults = [repeat(field.default) for field in attrs.fields(cls)[len(columns) :]]
        self.values[name] = build(cls, len(rows), *columns, *defaults)


def _rule_for(error: Exception) -> str:
    if isinstance(error, UnknownWord):
        return str(error)
    return "missing-fields" if isinstance(error, IndexError) else "bad-field"
