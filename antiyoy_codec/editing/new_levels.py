"""``new_level``: a level to start drawing on."""

from typing import Any, Literal, overload

import attrs

from antiyoy_codec.board import area
from antiyoy_codec.board.names import AnySize
from antiyoy_codec.classic import ClassicLevel
from antiyoy_codec.codes import LEVELS, AnyLevel
from antiyoy_codec.editing.reshaping import at_most_a_field
from antiyoy_codec.fields.types import one_of
from antiyoy_codec.hd import HdLevel
from antiyoy_codec.legacy import LegacyLevel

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
    """Return a hexagon of neutral land, centred in ``size`` or in the smallest size that holds it."""
    cls: Any = LEVELS[one_of(format, _Format, "format")]
    hex_ = attrs.fields(cls).land.metadata["type"].inner.cls
    level: AnyLevel = cls([hex_(at) for at in area((0, 0), at_most_a_field(radius, "radius"))])
    return level.fit(size)
