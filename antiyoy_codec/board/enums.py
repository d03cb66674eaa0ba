"""The games' magic numbers and keywords, by name."""

import math
import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cache
from typing import Literal, Self
from zlib import crc32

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


class Owner(OpenEnum):
    """A colour of either game. Each has its own set, and its own ``NEUTRAL``."""

    @property
    def is_neutral(self) -> bool:
        """Whether this is the colour of land that nobody owns."""
        return self is type(self)["NEUTRAL"]

    @property
    def rgb(self) -> tuple[int, int, int]:
        """The red, green and blue of its land in its own game. A mod's colour gets a pale shade."""
        if self.is_known:
            shades = (_HD_SHADES if isinstance(self, HdColour) else _CLASSIC_SHADES).split()
            red, green, blue = bytes.fromhex(shades[list(type(self)).index(self)])
        else:
            red, green, blue = (
                145 + byte * 2 // 5 for byte in crc32(ascii(self.value).encode()).to_bytes(4)[:3]
            )
        return red, green, blue


# In the order of the members. The games share some names, but no shades.
_CLASSIC_SHADES = "60b55c b55c77 735cb5 5cb5b0 b5bc64 a74e40 3e8137 666666 80a32f b55dad cd782e"
_HD_SHADES = (
    "848484 b7bc64 95bc66 66bc9b 74acc2 9393c1 c189bb c38797 bd9a7b "
    "5aad71 8085e8 a9a438 6bc6c4 b7676f 80d07b d882cf d79b61"
)


class Colour(Owner):
    """The fractions of classic and legacy codes, from 0 to 10."""

    GREEN = "green"
    RED = "red"
    BLUE = "blue"
    CYAN = "cyan"
    YELLOW = "yellow"
    RUST = "rust"
    DARK_GREEN = "dark_green"
    NEUTRAL = "neutral"
    OLIVE = "olive"
    MAGENTA = "magenta"
    ORANGE = "orange"


class HdColour(Owner):
    """The colours of HD codes. ``NEUTRAL`` is another name for ``GRAY``."""

    GRAY = "gray"
    NEUTRAL = "gray"
    YELLOW = "yellow"
    GREEN = "green"
    AQUA = "aqua"
    CYAN = "cyan"
    BLUE = "blue"
    PURPLE = "purple"
    RED = "red"
    BROWN = "brown"
    MINT = "mint"
    LAVENDER = "lavender"
    BRASS = "brass"
    ICE = "ice"
    ROSE = "rose"
    ALGAE = "algae"
    ORCHID = "orchid"
    WHISKEY = "whiskey"

    @classmethod
    def _numbers(cls) -> Sequence[int]:
        return ()


class Piece(OpenEnum):
    """What stands on a hex, other than a unit. Only ``NONE`` is false. HD spells the capital ``city``."""

    NONE = "none"
    PINE = "pine"
    PALM = "palm"
    CAPITAL = "capital"
    TOWER = "tower"
    GRAVE = "grave"
    FARM = "farm"
    STRONG_TOWER = "strong_tower"

    def __bool__(self) -> bool:
        return self != "none"


TREES = (Piece.PINE, Piece.PALM)


class Rank(OrderedEnum):
    """A unit's strength, from 1 to 4."""

    PEASANT = "peasant"
    SPEARMAN = "spearman"
    BARON = "baron"
    KNIGHT = "knight"

    @classmethod
    def _numbers(cls) -> Sequence[int]:
        return (1, 2, 3, 4)


class Size(OrderedEnum):
    """The field of a classic or legacy level, numbered by how many screens it covers."""

    SMALL = "small"
    MEDIUM = "medium"
    BIG = "big"
    HUGE = "huge"

    @classmethod
    def _numbers(cls) -> Sequence[int]:
        return (1, 2, 4, 9)


class Difficulty(OrderedEnum):
    """How well the computer plays."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"
    BALANCER = "balancer"
    MASTER = "master"


class Stance(OpenEnum):
    """How two kingdoms stand. Only HD has ``ALLIANCE``, and it spells ``ENEMY`` as ``war``."""

    NEUTRAL = "neutral"
    FRIEND = "friend"
    ENEMY = "enemy"
    ALLIANCE = "alliance"

    @classmethod
    def _numbers(cls) -> Sequence[int]:
        return (0, 1, 2)


class GoalKind(OpenEnum):
    """How a classic level is won. Codes spell ``DEFAULT`` as ``def``."""

    DEFAULT = "default"
    DESTROY_EVERYONE = "destroy_everyone"
    DIPLOMATIC_VICTORY = "diplomatic_victory"
    SURVIVE_LONG_ENOUGH = "survive_long_enough"
    DESTROY_TARGET_KINGDOM = "destroy_target_kingdom"
    REACH_TARGET_INCOME = "reach_target_income"
    ENSURE_TARGET_VICTORY = "ensure_target_victory"

    @property
    def takes(self) -> Literal["turns", "income", "colour"] | None:
        """What the goal's argument is, if it has one."""
        if self in (GoalKind.DESTROY_TARGET_KINGDOM, GoalKind.ENSURE_TARGET_VICTORY):
            return "colour"
        if self is GoalKind.SURVIVE_LONG_ENOUGH:
            return "turns"
        return "income" if self is GoalKind.REACH_TARGET_INCOME else None

    @classmethod
    def _numbers(cls) -> Sequence[int]:
        return ()
