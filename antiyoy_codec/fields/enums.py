"""Enumerations that also hold values which they do not list."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from typing import Self

from _lintkit.ordering import OrderedWords
from antiyoy_codec.errors import require_type


class OpenEnum(StrEnum):
    """An enumeration whose members equal their names in lower case: ``Piece.FARM == "farm"``.

    Mods add values, so ``from_number`` and ``from_word`` also give values that the game lacks. Such an
    unknown value compares, hashes and pickles like a member, and its ``is_known`` is False.
    """

    @classmethod
    def from_word(cls, word: str) -> Self:
        """The member with this name, or an unknown value that keeps the word."""
        require_type(word, str, "word", "text")
        member = cls._value2member_map_.get(word)
        if isinstance(member, cls):
            return member
        unknown = str.__new__(cls, word)
        unknown._name_ = unknown._value_ = word
        return unknown

    @classmethod
    def from_number(cls, number: int) -> Self:
        """The member that classic codes write as this number, or an unknown value that keeps it."""
        if not hasattr(number, "__index__"):
            require_type(number, int, "number", "an integer")
        member = _members_by_number(cls).get(number)
        return member if isinstance(member, cls) else cls.from_word(str(number))

    @classmethod
    def _numbers(cls) -> Sequence[int]:
        """The members' numbers, in the order of their definition."""
        return range(len(cls))

    @classmethod
    def _code_words(cls) -> Mapping[str, str]:
        """Return the word that a code writes for a member, for those where it is not the member's name."""
        return {}

    @classmethod
    def _name_for(cls, value: "OpenEnum") -> str | None:
        """Return the name under which this enumeration accepts a value, or None for one of another kind."""
        return str(value) if isinstance(value, cls) else None

    @property
    def is_known(self) -> bool:
        """Whether the unmodified game has this value."""
        return self in type(self)._value2member_map_

    @property
    def number(self) -> int:
        """What classic and legacy codes write for it; ValueError if they have no such value."""
        number = _numbers_by_word(type(self)).get(self)
        if number is None and not re.fullmatch("0|-?[1-9][0-9]*", self):
            raise ValueError(f"{self} has no number in classic codes")
        return int(self) if number is None else number

    def __repr__(self) -> str:
        return type(self).__name__ + (f".{self.name}" if self.is_known else f".from_word({self.value!r})")

    def __reduce_ex__(self, protocol: object) -> tuple[Callable[[str], Self], tuple[str]]:
        return type(self).from_word, (self.value,)


@cache
def _members_by_number(enum: type[OpenEnum]) -> dict[int, OpenEnum]:
    return dict(zip(enum._numbers(), enum, strict=False))


@cache
def _numbers_by_word(enum: type[OpenEnum]) -> dict[str, int]:
    return {member: number for number, member in _members_by_number(enum).items()}


class OrderedEnum(OrderedWords, OpenEnum):
    """An enumeration that sorts from least to most. Unknown numbers sort by size, and unknown words last."""

    def _position(self) -> float:
        if self.is_known:
            return self._numbers()[list(type(self)).index(self)]
        return int(self) if re.fullmatch("-?[0-9]+", self) else math.inf


def code_word(member: OpenEnum) -> str:
    """Return the word that a code writes for a member."""
    return member._code_words().get(member, str(member))
