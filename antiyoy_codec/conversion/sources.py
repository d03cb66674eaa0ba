"""Input that may be either a level code or a level document."""

import re
from typing import TYPE_CHECKING

from _lintkit.encoding import Decoded
from _lintkit.limits import MAX_CODE_BYTES, MAX_DOCUMENT_BYTES
from antiyoy_codec.codes import AnyLevel, read_any
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.syntax.reading import Fault
from antiyoy_codec.syntax.texts import as_text, certain_level, only_code

if TYPE_CHECKING:
    from antiyoy_codec.conversion.json_text import Document

_OPENS_AN_OBJECT = re.compile(r"""[\s\ufeff]*+(?:```\w*+\s*+)?\{\s*+(?:["'}/]|\w+\s*:|\Z)""")


def source_text(source: str | bytes, encoding: str | None = None) -> Decoded:
    """The text of a code or a document, each held to its own limit."""
    head = source[:200] if isinstance(source, str | bytes | bytearray) else ""
    if not isinstance(head, str):
        head = head.decode("ascii", "ignore").replace("\0", "")  # Whatever the encoding, this much is ASCII.
    return as_text(source, encoding, MAX_DOCUMENT_BYTES if _OPENS_AN_OBJECT.match(head) else MAX_CODE_BYTES)


def as_document(text: str) -> "Document | None":
    """The text as a document, if it is JSON. cattrs is imported only then, as it is slow to load."""
    if not _OPENS_AN_OBJECT.match(text):
        return None
    from antiyoy_codec.conversion.json_text import Document

    return Document(text)


def level_from(source: str | bytes, encoding: str | None = None) -> tuple[AnyLevel, list[Fault]]:
    """The one level in a code or a document, and the faults that were mended to read it."""
    text = source_text(source, encoding).text
    if document := as_document(text):
        return document.level(), []
    return certain_level(text, only_code(text), read_any)


def format_of(source: bytes, encoding: str | None = None) -> str | None:
    """Return "json" or the format of the code in a file's content, or None if it holds no level."""
    try:
        text = source_text(source, encoding).text
        return "json" if as_document(text) else level_from(text)[0].format
    except LevelCodeError:
        return None
