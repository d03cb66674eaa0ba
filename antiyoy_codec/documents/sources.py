"""Telling a level code from level JSON, and reading either."""

import re
from typing import TYPE_CHECKING

from _lintkit.diagnostics import Locator
from _lintkit.encoding import Decoded
from _lintkit.limits import MAX_CODE_BYTES, MAX_DOCUMENT_BYTES
from antiyoy_codec.codes import AnyLevel, only_code
from antiyoy_codec.errors import LevelCodeError, require_type
from antiyoy_codec.syntax.source import as_text

if TYPE_CHECKING:
    from antiyoy_codec.documents.json_text import LevelDocument

# JSON opens an object, or a list whose first string or object may follow some numbers. A chat's "[12:30]" and
# a forum's "[code]" do neither. Comments and wrong quotes count as JSON, so that the reader can name them.
_JSON_OPENING = r"""(?x)[\s\ufeff]*+ (?:```\w*+)? GAP
    (?: \{ GAP (?: ["'“”„‘«}] | \w++\s*+: | \Z )
      | \[ (?: GAP (?:[-\d.,[]|true|false|null) )*+ GAP (?: "| \{ GAP ["'“”„}] )
    )""".replace("GAP", r"(?:\s++|(?://|\#)[^\r\n]*+|/\*(?s:.*?)\*/)*+")


def _opens_as_json(text: str) -> bool:
    """A code opens with a letter or a digit, so checking one need not compile the expression."""
    return not text[:1].isalnum() and bool(re.match(_JSON_OPENING, text))


def source_text(source: str | bytes, encoding: str | None = None) -> Decoded:
    """Return the text of a code or of JSON. Raises LevelCodeError if it is over the limit for its kind."""
    head = source[:4096] if isinstance(source, str | bytes | bytearray) else ""
    if not isinstance(head, str):
        head = head.decode("ascii", "ignore").replace("\0", "")  # Whatever the encoding, this much is ASCII.
    return as_text(source, encoding, MAX_DOCUMENT_BYTES if _opens_as_json(head) else MAX_CODE_BYTES)


def as_document(text: str) -> "LevelDocument | None":
    """Return the text as level JSON if it is JSON of any kind, even JSON that only mentions a level code."""
    if not _opens_as_json(text):
        return None
    from antiyoy_codec.documents.json_text import LevelDocument  # Checking a code need not load it.

    return LevelDocument(text)


def read(text: str | bytes, *, encoding: str | None = None) -> AnyLevel:
    """As ``loads``, but the text may also be level JSON, as it may for ``check`` and the commands."""
    whole = source_text(text, encoding).text
    if document := as_document(whole):
        return document.level()
    return only_code(whole).level(Locator(whole))


def decode(data: bytes, *, encoding: str | None = None) -> str:
    """Return the text in a file's bytes, unrepaired: lines, columns and spans count its characters.

    Raises LevelCodeError for bytes that are not text, and for input over the limit.
    """
    require_type(data, bytes | bytearray, "data", "bytes")
    return source_text(data, encoding).text


def is_saved_map(data: bytes) -> bool:
    """Return whether a file's content is no level, but the JSON of generated terrain or of a world."""
    ascii_text = data.replace(b"\0", b"")  # Whatever the encoding, the keys are ASCII.
    return b'"rows"' in ascii_text and bool(re.search(rb'"kind"\s*:\s*"(?:terrain|world)"', ascii_text))


def format_of(source: bytes, encoding: str | None = None) -> str | None:
    """Return "json" or the format of the code in a file's content, or None if it holds no level."""
    try:
        text = source_text(source, encoding).text
        return "json" if as_document(text) else read(text).format
    except LevelCodeError:
        return None
