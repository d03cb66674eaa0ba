from .enums import HdSize as HdSize, PlayerKind as PlayerKind, Ruleset as Ruleset
from .model import HdLevel as HdLevel, Layout as Layout, UnknownSection as UnknownSection
from .records import (
    Hex as Hex,
    History as History,
    Player as Player,
    ProvinceEntry as ProvinceEntry,
    Relation as Relation,
)
from .text import dumps as dumps, loads as loads
