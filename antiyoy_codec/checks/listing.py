"""Makes a row of facts for each level of a collection, for ``antiyoy info`` and the gallery."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from _lintkit.diagnostics import Diagnostic, Locator, Severity
from antiyoy_codec.analysis.summaries import goal_in_words
from antiyoy_codec.board import About
from antiyoy_codec.checks.checker import check, code_diagnostics
from antiyoy_codec.codes import AnyLevel, read_codes
from antiyoy_codec.comparison.fingerprints import fingerprint
from antiyoy_codec.documents.sources import as_document, source_text
from antiyoy_codec.errors import LevelCodeError


class Row(NamedTuple):
    """One level of a collection. If it cannot be read, it has only its file and its problems.

    ``problems`` are the rules behind its errors and warnings. ``copies`` counts the other rows that have its
    ``outline``.
    """

    file: str
    name: str | None = None
    format: str | None = None
    size: str | None = None
    hexes: int | None = None
    rules: str | None = None
    kingdoms: int | None = None
    humans: int | None = None
    goal: str | None = None
    errors: int = 0
    warnings: int = 0
    problems: Sequence[str] = ()
    outline: str | None = None
    copies: int = 0
    author: str | None = None
    tags: Sequence[str] = ()
    notes: str | None = None


class Listed(NamedTuple):
    """A row with its level, or with None if that cannot be read, and with its errors and warnings."""

    row: Row
    level: AnyLevel | None
    problems: list[Diagnostic]


def list_levels(file: str, data: bytes, encoding: str | None) -> list[Listed]:
    """Return an entry for each level in a file's content, or one without a level if it holds none."""
    try:
        return [_listed(file, *each) for each in _checked_levels(source_text(data, encoding).text)]
    except LevelCodeError as error:
        return [_listed(file, None, error.diagnostics)]


def with_copies(rows: Iterable[Row]) -> list[Row]:
    """Return the rows with their ``copies`` counted."""
    rows = list(rows)
    counts = Counter(row.outline for row in rows)
    return [row._replace(copies=counts[row.outline] - 1) if row.outline else row for row in rows]


def _checked_levels(text: str) -> Iterator[tuple[AnyLevel | None, list[Diagnostic]]]:
    if document := as_document(text):
        level = document.level()
        yield level, check(level)
        return
    codes, locator = read_codes(text), Locator(text)
    for code in codes:
        diagnostics = code_diagnostics(code, text, locator, is_alone=len(codes) == 1)
        try:
            yield code.level(locator), diagnostics
        except LevelCodeError as error:
            has_error = any(each.severity is Severity.ERROR for each in diagnostics)
            yield None, diagnostics if has_error else error.diagnostics


def _listed(file: str, level: AnyLevel | None, diagnostics: list[Diagnostic]) -> Listed:
    problems = [each for each in diagnostics if each.severity is not Severity.NOTE]
    errors = sum(each.severity is Severity.ERROR for each in problems)
    rules = list(dict.fromkeys(each.code for each in problems))
    row = Row(file, errors=errors, warnings=len(problems) - errors, problems=rules)
    if level:
        board, about = level.board, level.about or About()
        row = row._replace(
            name=level.name or None,
            format=level.format,
            size=str(level.size),
            hexes=len(board),
            rules=board.rules,
            kingdoms=len(board.kingdoms),
            humans=sum(seat.human for seat in board.turn_order),
            goal=goal_in_words(level),
            outline=fingerprint(level, outline=True),
            author=about.author or None,
            tags=about.tags,
            notes=about.notes or None,
        )
    return Listed(row, level, problems)
