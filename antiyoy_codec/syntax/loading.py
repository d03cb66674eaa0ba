"""Reads the codes in a text: by the grammar if it is one well-formed code, and otherwise by recovery."""

from collections.abc import Sequence
from typing import TypeVar

from _lintkit.diagnostics import Diagnostic, Locator, Severity
from antiyoy_codec.board.level import Level
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.reading import Reading
from antiyoy_codec.syntax.source import text_error

_L = TypeVar("_L", bound=Level)


def read_codes(text: str, formats: Sequence[Format[_L]]) -> list[Reading[_L]]:
    """Every code in the text. Raises LevelCodeError if there is none, or one is of another format."""
    for format in formats:
        if reading := format.read(text):
            return [reading]
    from antiyoy_codec.syntax.recovery import recover_codes

    return recover_codes(text, formats)


def read_only_code(text: str, formats: Sequence[Format[_L]]) -> Reading[_L]:
    """The code of a text that must hold exactly one."""
    first, *others = read_codes(text, formats)
    if others:
        message = (
            f"the text holds {len(others) + 1:,} codes, and this is the second; split it, or use loads_all"
        )
        raise text_error("several-codes", message, text, others[0].span[0])
    return first


def certain_level(reading: Reading[_L], locator: Locator) -> _L:
    """The level of a code. Raises LevelCodeError with every doubt about its meaning."""
    if reading.slips and reading.doubts:
        raise LevelCodeError(
            Diagnostic(slip.code, Severity.ERROR, slip.cause, *locator.place(slip.at), slip.fix)
            for slip in reading.doubts
        )
    return reading.level


def load_level(text: str, formats: Sequence[Format[_L]]) -> _L:
    """The level of a text that holds exactly one code, whose meaning is certain."""
    return certain_level(read_only_code(text, formats), Locator(text))
