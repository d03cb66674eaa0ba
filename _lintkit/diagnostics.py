"""Diagnostics, the error that carries them, and turning offsets into lines and columns."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

import attrs

from _lintkit.edits import Edit
from _lintkit.ordering import OrderedWords
from _lintkit.wording import printable


class Severity(OrderedWords, StrEnum):
    """What the game does about a finding. A worse one is greater: ``NOTE < WARNING < ERROR``."""

    ERROR = "error"
    """It crashes, refuses the input, or gets nothing playable from it."""
    WARNING = "warning"
    """It loads, but something is silently lost or changed, or the game is decided at once."""
    NOTE = "note"
    """Odd but harmless."""

    def _position(self) -> float:
        return -super()._position()


@attrs.frozen
class Diagnostic:
    """A finding: its stable code, what happens, where, and how to fix it.

    ``line`` and ``column`` count characters from 1, and are None when there is no text to point into.
    ``excerpt`` is the text around the place with control characters escaped, and ``caret`` the index in it
    of the place. ``path`` names the place in the value, such as ``land[3]``; ``positions`` are the map tiles
    concerned. ``edits`` are the replacements in the text that fix it, if there are any.
    """

    code: str
    severity: Severity
    message: str
    line: int | None = None
    column: int | None = None
    excerpt: str | None = None
    caret: int = 0
    fix: str | None = None
    file: str | None = None
    path: str | None = None
    positions: tuple[tuple[int, ...], ...] = ()
    edits: tuple[Edit, ...] = ()

    def __str__(self) -> str:
        return printable(f"{location(self)}{self.severity}[{self.code}]: {self.message}")


def location(diagnostic: Diagnostic) -> str:
    """Return as much of ``file:line:column: `` as is known, to put before a message."""
    parts = (diagnostic.file, diagnostic.line, diagnostic.column)
    known = ":".join(str(part) for part in parts if part is not None)
    return known and f"{known}: "


class DiagnosticError(ValueError):
    """Input that cannot be read or written; ``diagnostics`` holds every reason."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        lines = [str(diagnostic) for diagnostic in self.diagnostics[:5]]
        if len(self.diagnostics) > len(lines):
            lines.append(f"and {len(self.diagnostics) - len(lines):,} more")
        super().__init__("\n".join(lines))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.diagnostics,)


class Place(NamedTuple):
    """The fields of a Diagnostic that follow its message: ``Diagnostic(code, severity, text, *place)``."""

    line: int
    column: int
    excerpt: str
    caret: int


class Locator:
    """Turns offsets in one text into lines and columns. Lines are counted only on first use."""

    _CHARACTERS_EACH_SIDE = 30

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _line_starts(self) -> Sequence[int]:
        starts = array("I", [0])  # A list would take ten times the size of a file of blank lines.
        if "\n" not in self._text and "\r" not in self._text:
            return starts
        has_lone_return = self._text.count("\r") != self._text.count("\r\n")
        starts.extend(map(re.Match.end, re.finditer(r"\r\n?|\n" if has_lone_return else "\n", self._text)))
        return starts

    def place(self, offset: int) -> Place:
        """Return the line and column of an offset, with a part of that line: a code is one very long line."""
        starts = self._line_starts
        line = bisect_right(starts, offset)
        start = starts[line - 1]
        end = starts[line] if line < len(starts) else len(self._text)
        left, right = (
            max(start, offset - self._CHARACTERS_EACH_SIDE),
            min(end, offset + self._CHARACTERS_EACH_SIDE),
        )
        before = ("…" if left > start else "") + _on_one_line(self._text[left:offset]).lstrip(" ")
        after = self._text[offset:right]
        after = _on_one_line(after.rstrip("\r\n") or after) + ("…" if right < end else "")
        return Place(line, offset - start + 1, before + after, len(before))


def _on_one_line(text: str) -> str:
    return printable(text.replace("\t", " "))
