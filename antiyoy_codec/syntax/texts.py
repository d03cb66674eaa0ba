"""From a person's text or bytes to the codes in it, and from a code to its one certain level."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple, TypeVar

from _lintkit.diagnostics import Diagnostic, Locator, Severity
from _lintkit.encoding import Decoded, EncodingError, decode
from _lintkit.limits import MAX_CODE_BYTES, MIB
from antiyoy_codec.board.level import Level
from antiyoy_codec.errors import LevelCodeError, field_error
from antiyoy_codec.syntax.finding import MARKERS, Found, find_codes
from antiyoy_codec.syntax.limits import MAX_CODES
from antiyoy_codec.syntax.reading import Fault, Reading

_L = TypeVar("_L", bound=Level)


class Code(NamedTuple):
    """One code with the text around it, from ``start`` in the whole. ``opening`` counts from there."""

    text: str
    start: int
    opening: Found


def as_text(source: str | bytes, encoding: str | None = None, limit: int = MAX_CODE_BYTES) -> Decoded:
    """The text in a string or a file's bytes. Raises LevelCodeError if it is too long or not text."""
    if not isinstance(source, str | bytes | bytearray):
        raise field_error("wrong-value", "text", f"expected str or bytes, not {type(source).__name__}")
    if is_too_long(source, limit):
        message = f"the input is over the limit of {limit // MIB} MiB"
        raise LevelCodeError([Diagnostic("too-large", Severity.ERROR, message, 1, 1)])
    try:
        decoded = (
            Decoded(source, "utf-8", b"") if isinstance(source, str) else decode(bytes(source), encoding)
        )
    except LookupError:
        raise field_error("wrong-value", "encoding", f"{encoding!r} is not a text encoding") from None
    except EncodingError as error:
        raise text_error("wrong-encoding", str(error), error.text, error.offset) from None
    if not decoded.text.isascii() and (half := re.search("[\ud800-\udfff]", decoded.text)):
        raise text_error(
            "wrong-encoding", "this is half of a surrogate pair, not text", decoded.text, half.start()
        )
    return decoded


def is_too_long(source: str | bytes | bytearray, limit: int = MAX_CODE_BYTES) -> bool:
    """Whether there are more bytes than the limit. In UTF-8 a character takes four at most."""
    if isinstance(source, str) and len(source) <= limit < len(source) * 4:
        return len(source.encode("utf-8", "replace")) > limit
    return len(source) > limit


def text_error(code: str, message: str, text: str, offset: int) -> LevelCodeError:
    """The error for one place in a text."""
    return LevelCodeError([Diagnostic(code, Severity.ERROR, message, *Locator(text).place(offset))])


def split_codes(text: str) -> list[Code]:
    """Every code in the text; what lies between two goes with the first. Raises LevelCodeError for none."""
    found = find_codes(text)
    if not found:
        raise text_error(*_why_no_code(text), text, len(text) - len(text.lstrip()))
    if len(found) > MAX_CODES:
        raise text_error(
            "too-large", f"the text holds over {MAX_CODES:,} codes", text, found[MAX_CODES].start
        )
    starts = [0, *(each.start for each in found[1:]), len(text)]
    return [
        Code(text[start:end], start, Found(each.format, each.start - start, each.end - start))
        for each, (start, end) in zip(found, pairwise(starts), strict=True)
    ]


def _why_no_code(text: str) -> tuple[str, str]:
    stub = text.strip()
    if not stub:
        return "no-code", "the text is empty"
    if len(stub) > 4 and any(marker.startswith(stub) for marker in MARKERS.values()):
        return "truncated", "the code is truncated in its marker: Import does nothing"
    if stub.startswith("{"):
        return "no-code", "this looks like JSON, not a level code; from_json reads a level document"
    if "#land:" in text or "#hexes:" in text:
        return (
            "no-code",
            "the marker that opens a code is missing, misspelt or cut off: Import does nothing",
        )
    return (
        "no-code",
        f"there is no level code here: one opens with {' or '.join(MARKERS.values())}, or is a legacy code",
    )


def read_code(code: Code, read: Callable[[str, Found], Reading[_L]]) -> Reading[_L]:
    """Read a code with its format's reader. What the model refuses to hold is a fault like any other."""
    try:
        return read(code.text, code.opening)
    except LevelCodeError as error:
        at = code.opening.start
        reason = error.diagnostics[0]
        rule = "too-large" if reason.code == "too-large" else "bad-field"
        return Reading(None, [Fault(rule, reason.severity, reason.message, at, doubt=True)], whole=False)


def certain_level(text: str, code: Code, read: Callable[[str, Found], Reading[_L]]) -> tuple[_L, list[Fault]]:
    """The level of one of a text's codes, and its faults. Raises LevelCodeError with every doubt."""
    reading = read_code(code, read)
    if reading.level is None or (reading.faults and reading.doubts):
        locator = Locator(text)
        raise LevelCodeError(fault.located(locator, code.start) for fault in reading.doubts or reading.faults)
    return reading.level, reading.faults


def only_code(text: str) -> Code:
    """The code of a text that must hold exactly one."""
    codes = split_codes(text)
    if len(codes) > 1:
        message = f"the text holds {len(codes):,} codes, and this is the second; split it, or use loads_all"
        raise text_error("several-codes", message, text, codes[1].start)
    return codes[0]


def only_level(
    source: str | bytes,
    encoding: str | None,
    read: Callable[[str, Found], Reading[_L]],
    expected: str | None = None,
) -> _L:
    """The level of a text that holds exactly one code, of the expected format if one is named."""
    text = as_text(source, encoding).text
    code = only_code(text)
    if expected not in (None, code.opening.format):
        message = f"this is a code in the {code.opening.format} format, not {expected}"
        raise text_error("no-code", message, text, code.opening.start)
    return certain_level(text, code, read)[0]
