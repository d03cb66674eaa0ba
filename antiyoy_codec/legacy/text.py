"""``loads`` and ``dumps`` for legacy codes alone."""

from antiyoy_codec.legacy.format import LEGACY
from antiyoy_codec.legacy.model import LegacyLevel
from antiyoy_codec.syntax.source import as_text
from antiyoy_codec.syntax.writer import write


def loads(text: str | bytes, *, encoding: str | None = None) -> LegacyLevel:
    """The level in a text that holds one legacy code. Raises LevelCodeError for any other."""
    from antiyoy_codec.codes import load_as

    return load_as(LEGACY, as_text(text, encoding).text)


def dumps(level: LegacyLevel, *, canonical: bool = False) -> str:
    """The level's code. A legacy code has only one layout, so ``canonical`` changes nothing."""
    return write(LEGACY, level, canonical=canonical)
