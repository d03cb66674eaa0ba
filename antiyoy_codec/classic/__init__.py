"""The format of today's Antiyoy: ``antiyoy_level_code#level_size:1#...``."""

from antiyoy_codec.classic.format import CLASSIC as _FORMAT
from antiyoy_codec.classic.model import ClassicLevel
from antiyoy_codec.classic.records import Goal, Hex, MoneyEntry, ProvinceEntry, Relation, Unit
from antiyoy_codec.syntax.layout import Layout, UnknownSection
from antiyoy_codec.syntax.loading import load_level as _load_level
from antiyoy_codec.syntax.source import as_text as _as_text
from antiyoy_codec.syntax.writer import write as _write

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
    return _load_level(_as_text(text, encoding).text, [_FORMAT])


def dumps(level: ClassicLevel, *, canonical: bool = False) -> str:
    """The level's code, laid out as it came, or with ``canonical`` as today's game lays one out."""
    return _write(_FORMAT, level, canonical=canonical)
