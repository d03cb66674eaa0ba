"""``loads`` and ``dumps`` for hd codes alone."""

from antiyoy_codec.hd.format import HD
from antiyoy_codec.hd.model import HdLevel
from antiyoy_codec.syntax.source import as_text
from antiyoy_codec.syntax.writer import write


def loads(text: str | bytes, *, encoding: str | None = None) -> HdLevel:
    """The level in a text that holds one HD code. Raises LevelCodeError for any other."""
    from antiyoy_codec.codes import load_as

    return load_as(HD, as_text(text, encoding).text)


def dumps(level: HdLevel, *, canonical: bool = False) -> str:
    """The level's code, laid out as it came, or with ``canonical`` as today's game lays one out."""
    return write(HD, level, canonical=canonical)
