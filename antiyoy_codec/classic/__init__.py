"""The format of today's Antiyoy: ``antiyoy_level_code#level_size:1#...``."""

from antiyoy_codec.classic.model import ClassicLevel
from antiyoy_codec.classic.reader import read as _read
from antiyoy_codec.classic.records import Goal, Hex, MoneyEntry, ProvinceEntry, Relation, Unit
from antiyoy_codec.classic.writer import dumps
from antiyoy_codec.syntax.layout import Layout, UnknownSection
from antiyoy_codec.syntax.texts import only_level as _only_level

__all__ = [
    "ClassicLevel",
    "Goal",
    "Hex",
    "Layout",
    "MoneyEntry",
    "ProvinceEntry",
    "Relation",
    "Unit",
    "UnknownSection",
    "dumps",
    "loads",
]


def loads(text: str | bytes, *, encoding: str | None = None) -> ClassicLevel:
    """The level in a text that holds one classic code. Raises LevelCodeError for any other."""
    return _only_level(text, encoding, _read, "classic")
