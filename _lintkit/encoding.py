"""Decoding files as editors save them, and encoding them again in the same way."""

import codecs
from typing import NamedTuple

from _lintkit.diagnostics import Diagnostic, DiagnosticError, Severity
from _lintkit.wording import quote

# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Decoded(NamedTuple):
    """Text without its byte order mark, with the encoding and mark that it was saved with."""

    text: str
    encoding: str
    bom: bytes

    def encode(self, text: str) -> bytes:
        """Return other text in the same encoding, with a byte order mark only if there was one.

        Raises DiagnosticError if the encoding cannot hold a character.
        """
        try:
            return self.bom + text.encode(self.encoding)
        except UnicodeEncodeError as error:
            message = (
                f"{self.encoding} cannot hold {quote(text[error.start : error.end])}, so nothing is written"
            )
            fix = "save the file as UTF-8 first"
            raise DiagnosticError([Diagnostic("wrong-encoding", Severity.ERROR, message, fix=fix)]) from None


class EncodingError(ValueError):
    """Bytes that are not text in the encoding tried.

    ``text`` is the whole input with U+FFFD for what cannot be read, and ``offset`` the first such place.
    """

    def __init__(self, message: str, text: str, offset: int) -> None:
        super().__init__(message)
        self.text = text
        self.offset = offset


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Read UTF-8, UTF-16 or UTF-32, or the encoding named. An 8-bit encoding is never guessed.

    A byte order mark overrules ``encoding``, so that one flag serves a folder of mixed files.
    """
    bom, found = next(((mark, name) for mark, name in _MARKS if data.startswith(mark)), (b"", None))
    name = found or (_without_mark(encoding, data) if encoding else _wide_encoding(data)) or "utf-8"
    body = data[len(bom) :]
    try:
        return Decoded(body.decode(name), name, bom)
    except UnicodeDecodeError as error:
        message = f"byte 0x{body[error.start]:02X} is not {name.upper()} text"
        if name == "utf-8":
            message += "; if the file is in an 8-bit encoding, name it (--encoding cp1251, --encoding cp1252)"
        offset = len(body[: error.start].decode(name, "replace"))
        raise EncodingError(message, body.decode(name, "replace"), offset) from None


def _without_mark(encoding: str, data: bytes) -> str:
    """Return the form of an encoding that writes no byte order mark, for data that has none."""
    name = codecs.lookup(encoding).name
    if name in ("utf-16", "utf-32"):
        return f"{name}-be" if data.startswith(b"\0") else f"{name}-le"
    return "utf-8" if name == "utf-8-sig" else encoding


def _wide_encoding(data: bytes) -> str | None:
    """Recognise UTF-16 without a mark: the text is mostly ASCII, so every other byte is zero."""
    head = data[:512]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) * 4 < len(head) or min(even, odd) * 8 > len(head) or len(head) < 2:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"
