"""Converting a level to another format: ``convert``."""

from typing import Generic, Literal, TypeVar, overload

import attrs

from _lintkit.diagnostics import Diagnostic
from _lintkit.wording import series
from antiyoy_codec.board import Level
from antiyoy_codec.classic import ClassicLevel
from antiyoy_codec.codes import AnyLevel, as_level
from antiyoy_codec.comparison.losses import losses
from antiyoy_codec.comparison.requests import Result
from antiyoy_codec.conversion.builders import build_classic, build_hd, build_legacy
from antiyoy_codec.errors import field_error, require_type
from antiyoy_codec.fields.types import show
from antiyoy_codec.hd import HdLevel
from antiyoy_codec.legacy import LegacyLevel

_L_co = TypeVar("_L_co", bound=Level, covariant=True)

_BUILDERS = {"classic": build_classic, "legacy": build_legacy, "hd": build_hd}


@attrs.frozen
class Converted(Generic[_L_co]):
    """The level in its new format, and a warning for each thing that was lost."""

    level: _L_co
    losses: list[Diagnostic]


@overload
def convert(level: Level, to: Literal["classic"]) -> Converted[ClassicLevel]: ...
@overload
def convert(level: Level, to: Literal["legacy"]) -> Converted[LegacyLevel]: ...
@overload
def convert(level: Level, to: Literal["hd"]) -> Converted[HdLevel]: ...
@overload
def convert(level: Level, to: str) -> Converted[AnyLevel]: ...
def convert(level: Level, to: str) -> Converted[AnyLevel]:
    """Return the level in another format, with all that the format can hold.

    The land may be shifted, but keeps its shape. Raises LevelCodeError if the level has too many colours for
    the target, or is too large.
    """
    source = as_level(level)
    require_type(to, str, "to", "the name of a format")
    if to not in _BUILDERS:
        raise field_error("wrong-value", "to", f"{show(to)} is not {series(_BUILDERS, 'or')}")
    converted, request = Result(source) if source.format == to else _BUILDERS[to](source)
    if converted.about is not source.about:
        converted = attrs.evolve(converted, about=source.about)
    return Converted(converted, losses(source, converted, request))
