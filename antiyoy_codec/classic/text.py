"""``loads`` and ``dumps`` for classic codes alone."""

from antiyoy_codec.classic.format import CLASSIC
from antiyoy_codec.classic.model import ClassicLevel
from antiyoy_codec.syntax.source import as_text
from antiyoy_codec.syntax.writer import write


def loads(text: str | bytes, *, encoding: str | None = None) -> ClassicLevel:
    """The level in a text that holds one classic code. Raises LevelCodeError for any other."""
    from antiyoy_codec.codes import load_as

    return load_as(CLASSIC, as_text(text, encoding).text)


def dumps(level: ClassicLevel, *, canonical: bool = False) -> str:
    """The level's code, laid out as it came, or with ``canonical`` as today's game lays one out."""
    return write(CLASSIC, level, canonical=canonical)
