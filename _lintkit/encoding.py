"""Decoding files as editors save them, and encoding them again in the same way."""

import json
from typing import NamedTuple

from _lintkit.diagnostics import Diagnostic, DiagnosticError, Severity
from _lintkit.wording import quote


class Decoded(NamedTuple):
    """Text without its byte order mark, and the codec that writes it as it was saved, mark included."""

    text: str
    encoding: str = "utf-8"

    def encode(self, text: str) -> bytes:
        """Return other text in the same encoding, with a byte order mark only if there was one.

        Raises DiagnosticError if the encoding cannot hold a character.
        """
        try:
            return text.encode(self.encoding)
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
    """Return the text in UTF-8, UTF-16 or UTF-32 bytes. Raises EncodingError.

    ``encoding`` replaces only UTF-8 without a byte order mark, so that it serves a folder of mixed files.
    """
    name: str = json.detect_encoding(data)
    if encoding and name == "utf-8":
        name = encoding
    try:
        return Decoded(data.decode(name), name)
    except UnicodeDecodeError as error:
        message = (
            f"byte 0x{error.object[error.start]:02X} is not {error.encoding.upper()} text; if the file is in "
            "an 8-bit encoding, name it (--encoding cp1251, --encoding cp1252)"
        )
        offset = len(error.object[: error.start].decode(name, "replace"))
        raise EncodingError(message, data.decode(name, "replace"), offset) from None
