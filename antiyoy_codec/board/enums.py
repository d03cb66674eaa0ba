"""The games' magic numbers and keywords, by name."""

from collections.abc import Mapping, Sequence
from typing import Literal
from zlib import crc32

from antiyoy_codec.fields.enums import OpenEnum, OrderedEnum


class Owner(OpenEnum):
    """A colour of either game. Each has its own set, and its own ``NEUTRAL``."""

    @classmethod
    def _name_for(cls, value: OpenEnum) -> str | None:
        """The two games' colours pass for each other by name."""
        if not isinstance(value, Owner):
            return None
        return "neutral" if value.is_neutral else str(value)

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

    @classmethod
    def _code_words(cls) -> Mapping[str, str]:
        return {"capital": "city"}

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
    def _code_words(cls) -> Mapping[str, str]:
        return {"enemy": "war"}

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

    @classmethod
    def _code_words(cls) -> Mapping[str, str]:
        return {"default": "def"}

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
