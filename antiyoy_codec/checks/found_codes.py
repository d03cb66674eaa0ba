"""``find``: each level in a text, with what ``check`` says of it."""

import attrs

from _lintkit.diagnostics import Diagnostic, Locator
from antiyoy_codec.checks.checker import code_diagnostics
from antiyoy_codec.codes import AnyLevel, Code, read_codes
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.syntax.source import as_text


@attrs.frozen
class FoundCode:
    """One code in a text, from ``span[0]`` to ``span[1]``. It has either a ``level`` or an ``error``.

    ``diagnostics`` are what ``check`` says of this code, pasted alone. ``missing_parts`` has the numbers of
    the parts that its labels announce and the text lacks.
    """

    span: tuple[int, int]
    format: str
    level: AnyLevel | None
    error: LevelCodeError | None = attrs.field(eq=False)
    diagnostics: list[Diagnostic] = attrs.field(factory=list, eq=False)
    missing_parts: tuple[int, ...] = ()


def find(text: str | bytes, *, encoding: str | None = None) -> list[FoundCode]:
    """Return each code in the text, with its level or its error, so that a bad one does not hide the rest.

    Spans count characters. Raises LevelCodeError only for bytes that are not text, and input over a limit.
    """
    whole = as_text(text, encoding).text
    try:
        codes = read_codes(whole)
    except LevelCodeError as error:
        if error.diagnostics[0].code == "too-large":
            raise
        return []
    locator = Locator(whole)
    return [_found(code, whole, locator) for code in codes]


def _found(code: Code, text: str, locator: Locator) -> FoundCode:
    try:
        level, error = code.level(locator), None
    except LevelCodeError as refusal:
        level, error = None, refusal
    diagnostics = code_diagnostics(code, text, locator, is_alone=False)
    missing_parts = code.damage.missing_parts if code.damage else ()
    return FoundCode(code.span, code.format.name, level, error, diagnostics, missing_parts)
