"""The format of Antiyoy HD and Antiyoy Online: ``onliyoy_level_code#client_init:tiny,-1#...``."""

from antiyoy_codec.hd.enums import HdSize, PlayerKind, Ruleset
from antiyoy_codec.hd.model import HdLevel
from antiyoy_codec.hd.reader import read as _read
from antiyoy_codec.hd.records import Hex, History, Player, ProvinceEntry, Relation
from antiyoy_codec.hd.writer import dumps
from antiyoy_codec.syntax.layout import Layout, UnknownSection
from antiyoy_codec.syntax.texts import only_level as _only_level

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
    return _only_level(text, encoding, _read, "hd")
