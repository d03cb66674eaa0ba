"""``find``: each level in a text, with what ``check`` says of it."""

import attrs

from _lintkit.diagnostics import Diagnostic, Locator
from antiyoy_codec.checks.checker import check, code_diagnostics
from antiyoy_codec.codes import AnyLevel, Code, read_codes
from antiyoy_codec.documents.embedded import EmbeddedDocument, blanked, find_documents
from antiyoy_codec.documents.sources import read
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.syntax.source import as_text


@attrs.frozen
class FoundCode:
    """A code or level JSON in a text, from ``span[0]`` to ``span[1]``. It has a ``level`` or an ``error``.

    ``diagnostics`` are what ``check`` says of this code, pasted alone. ``missing_parts`` has the numbers of
    the parts that its labels announce and the text lacks.
    """

    span: tuple[int, int]
    format: str
    level: AnyLevel | None
    error: LevelCodeError | None = attrs.field(eq=False)
    diagnostics: list[Diagnostic] = attrs.field(factory=list, eq=False)
    missing_parts: tuple[int, ...] = ()
    is_json: bool = False


def find(text: str | bytes, *, encoding: str | None = None) -> list[FoundCode]:
    """Return each code and each level JSON in the text, so that a bad one does not hide the rest.

    Spans count characters. Raises LevelCodeError only for bytes that are not text, and input over a limit.
    """
    whole = as_text(text, encoding).text
    locator, documents = Locator(whole), find_documents(whole)
    rest = blanked(whole, documents)
    found = [_found_code(code, rest, locator) for code in codes_in(rest)]
    found += (_found_document(document, whole, locator) for document in documents)
    return sorted(found, key=lambda each: each.span)


def codes_in(text: str) -> list[Code]:
    """Return the codes in a text, which may have none. Raises LevelCodeError if it is over a limit."""
    try:
        return read_codes(text)
    except LevelCodeError as error:
        if error.diagnostics[0].code == "too-large":
            raise
        return []


def _found_code(code: Code, text: str, locator: Locator) -> FoundCode:
    try:
        level, error = code.level(locator), None
    except LevelCodeError as refusal:
        level, error = None, refusal
    diagnostics = code_diagnostics(code, text, locator, is_alone=False)
    missing_parts = code.damage.missing_parts if code.damage else ()
    return FoundCode(code.span, code.format.name, level, error, diagnostics, missing_parts)


def _found_document(document: EmbeddedDocument, text: str, locator: Locator) -> FoundCode:
    source, start = text[slice(*document.span)], locator.place(document.span[0])

    def in_whole_text(diagnostic: Diagnostic) -> Diagnostic:
        line, column = diagnostic.line or 1, diagnostic.column or 1
        column += start.column - 1 if line == 1 else 0
        return attrs.evolve(diagnostic, line=line + start.line - 1, column=column)

    diagnostics = list(map(in_whole_text, check(source)))
    try:
        level, error = read(source), None
    except LevelCodeError:
        level, error = None, LevelCodeError(diagnostics)
    return FoundCode(document.span, document.format, level, error, diagnostics, is_json=True)
