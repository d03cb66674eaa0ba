"""Editing functions that are not methods of a level: ``new_level``, ``join`` and ``fingerprint``."""

import hashlib
import json
from typing import Any, Literal, TypeVar, overload

import attrs

from antiyoy_codec.board import Level, area, reshaping, traversal
from antiyoy_codec.board.arrangement import Side
from antiyoy_codec.board.bounds import LONGEST_SIDE
from antiyoy_codec.board.names import AnySize
from antiyoy_codec.classic import ClassicLevel
from antiyoy_codec.codes import LEVELS, AnyLevel
from antiyoy_codec.conversion.formats import convert
from antiyoy_codec.errors import field_error, require_type
from antiyoy_codec.fields.types import COUNT, one_of
from antiyoy_codec.hd import HdLevel
from antiyoy_codec.legacy import LegacyLevel

_L = TypeVar("_L", bound=Level)
_Format = Literal["classic", "legacy", "hd"]


@overload
def new_level(
    format: Literal["classic"] = ..., *, size: AnySize | None = ..., radius: int = ...
) -> ClassicLevel: ...
@overload
def new_level(format: Literal["legacy"], *, size: AnySize | None = ..., radius: int = ...) -> LegacyLevel: ...
@overload
def new_level(format: Literal["hd"], *, size: AnySize | None = ..., radius: int = ...) -> HdLevel: ...
def new_level(format: _Format = "classic", *, size: AnySize | None = None, radius: int = 3) -> AnyLevel:
    """A level to start drawing on: a hexagon of neutral land, centred in ``size`` or the smallest size."""
    cls: Any = LEVELS[one_of(format, _Format, "format")]
    hex_ = attrs.fields(cls).land.metadata["type"].inner.cls
    level: AnyLevel = cls([hex_(at) for at in area((0, 0), _at_most_a_field(radius, "radius"))])
    return level.fit(size)


def join(first: _L, second: Level, *, side: Side = "east", gap: int = 0) -> _L:
    """The two levels side by side, touching or with ``gap`` hexes of sea where they are closest.

    The result has the format and the settings of ``first``, in a size that holds it. A ``second`` of another
    format is converted. Its kingdoms keep their names, money, units and relations, and take free colours
    where ``first`` uses theirs. Raises LevelCodeError if there are too few colours or too little room.
    """
    require_type(first, Level, "first", "a level")
    require_type(second, Level, "second", "a level")
    other: Any = convert(second, first.format).level
    joined: _L = reshaping.join(first, other, one_of(side, Side, "side"), _at_most_a_field(gap, "gap"))
    return joined


def fingerprint(level: Level) -> str:
    """64 hexadecimal digits, which are the same for levels that differ only in the order of their records.

    The order of the turns and of the messages counts. Spelling, layout and HD history do not.
    """
    require_type(level, Level, "level", "a level")
    turns = [each.colour for each in getattr(level, "players", ())]
    return hashlib.sha256(json.dumps([level.format, traversal.unordered(level), turns]).encode()).hexdigest()


def _at_most_a_field(value: int, name: str) -> int:
    hexes: int = COUNT.accept(value, name)
    if hexes > LONGEST_SIDE:
        raise field_error("cannot-hold", name, f"there is too little room for {hexes:,} hexes in any level")
    return hexes
