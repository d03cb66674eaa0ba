from .model import ClassicLevel as ClassicLevel, Layout as Layout, UnknownSection as UnknownSection
from .records import (
    Goal as Goal,
    Hex as Hex,
    MoneyEntry as MoneyEntry,
    ProvinceEntry as ProvinceEntry,
    Relation as Relation,
    Unit as Unit,
)
from .text import dumps as dumps, loads as loads
