"""The format of older Antiyoy versions: ``1 1 1 3/28 5 0 3 0 0 25#...``."""

from antiyoy_codec.legacy.model import Hex, LegacyLevel
from antiyoy_codec.legacy.reader import read as _read
from antiyoy_codec.legacy.writer import dumps
from antiyoy_codec.syntax.texts import only_level as _only_level

__all__ = ["Hex", "LegacyLevel", "dumps", "loads"]


def loads(text: str | bytes, *, encoding: str | None = None) -> LegacyLevel:
    """The level in a text that holds one legacy code. Raises LevelCodeError for any other."""
    return _only_level(text, encoding, _read, "legacy")
