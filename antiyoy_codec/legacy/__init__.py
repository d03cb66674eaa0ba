"""The format of older Antiyoy versions: ``1 1 1 3/28 5 0 3 0 0 25#...``."""

from antiyoy_codec.legacy.format import LEGACY as _FORMAT
from antiyoy_codec.legacy.model import Hex, LegacyLevel
from antiyoy_codec.syntax.loading import load_level as _load_level
from antiyoy_codec.syntax.source import as_text as _as_text
from antiyoy_codec.syntax.writer import write as _write

__all__ = ["Hex", "LegacyLevel", "dumps", "loads"]


def loads(text: str | bytes, *, encoding: str | None = None) -> LegacyLevel:
    """The level in a text that holds one legacy code. Raises LevelCodeError for any other."""
    return _load_level(_as_text(text, encoding).text, [_FORMAT])


def dumps(level: LegacyLevel, *, canonical: bool = False) -> str:
    """The level's code. A legacy code has only one layout, so ``canonical`` changes nothing."""
    return _write(_FORMAT, level, canonical=canonical)
