"""Typed access to the records that several formats have, for rules that apply to them all."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from _lintkit.wording import closest
from antiyoy_codec import classic, hd, legacy
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.fields.enums import OpenEnum

_N = TypeVar("_N", bound=OpenEnum)

Sectioned = classic.ClassicLevel | hd.HdLevel
"""A level with province entries and relations."""
Original = classic.ClassicLevel | legacy.LegacyLevel
"""A level for the original game, which reads both of these formats."""


def land_of(level: AnyLevel) -> Sequence[classic.Hex | legacy.Hex | hd.Hex]:
    """The hexes as they are listed."""
    return level.land


def entries_of(level: Sectioned) -> Sequence[classic.ProvinceEntry | hd.ProvinceEntry]:
    """The province entries as they are listed."""
    return level.provinces


def relations_of(level: Sectioned) -> Sequence[classic.Relation | hd.Relation]:
    """The relations as they are listed."""
    return level.relations


def likeliest(value: _N, choices: Iterable[_N], fallback: _N) -> _N:
    """The value if the game knows it; otherwise the likeliest choice, or else the fallback."""
    by_name = {str(each): each for each in choices}
    return value if value.is_known else by_name.get(closest(value, by_name) or "", fallback)
