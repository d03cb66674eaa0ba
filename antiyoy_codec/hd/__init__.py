"""The format of Antiyoy HD and Antiyoy Online: ``onliyoy_level_code#client_init:tiny,-1#...``."""

from antiyoy_codec.hd.enums import HdSize, PlayerKind, Ruleset
from antiyoy_codec.hd.format import HD as _FORMAT
from antiyoy_codec.hd.model import HdLevel
from antiyoy_codec.hd.records import Hex, History, Player, ProvinceEntry, Relation
from antiyoy_codec.syntax.layout import Layout, UnknownSection
from antiyoy_codec.syntax.loading import load_level as _load_level
from antiyoy_codec.syntax.source import as_text as _as_text
from antiyoy_codec.syntax.writer import write as _write

__all__ = [
    "HdLevel",
    "HdSize",
    "Hex",
    "History",
    "Layout",
    "Player",
    "PlayerKind",
    "ProvinceEntry",
    "Relation",
    "Ruleset",
    "UnknownSection",
    "dumps",
    "loads",
]


def loads(text: str | bytes, *, encoding: str | None = None) -> HdLevel:
    """The level in a text that holds one HD code. Raises LevelCodeError for any other."""
    return _load_level(_as_text(text, encoding).text, [_FORMAT])


def dumps(level: HdLevel, *, canonical: bool = False) -> str:
    """The level's code, laid out as it came, or with ``canonical`` as today's game lays one out."""
    return _write(_FORMAT, level, canonical=canonical)
