"""The keywords that only HD has, and the fields that its sizes offer."""

import math
from collections.abc import Collection
from typing import Any, Literal, TypeAlias

from antiyoy_codec.board.bounds import Bounds, Screen, Sizes
from antiyoy_codec.board.enums import Piece
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.board.names import HdSizeName, RulesetName
from antiyoy_codec.fields.enums import OpenEnum, OrderedEnum, code_word


class HdSize(OrderedEnum):
    """The field of an HD level."""

    TINY = "tiny"
    SMALL = "small"
    NORMAL = "normal"
    BIG = "big"
    LARGE = "large"
    GIANT = "giant"
    GIANT_LANDSCAPE = "giant_landscape"


class Ruleset(OpenEnum):
    """HD's rules. ``CLASSIC`` has no farms or strong towers, like Slay."""

    DEF = "def"
    CLASSIC = "classic"
    DUEL = "duel"
    EXPERIMENTAL = "experimental"


class PlayerKind(OpenEnum):
    """Who plays a colour. Only the first three work in a level."""

    HUMAN = "human"
    AI_BALANCER = "ai_balancer"
    AI_RANDOM = "ai_random"
    AI_EASY = "ai_easy"
    AI_AVERAGE = "ai_average"
    AI_HARD = "ai_hard"
    AI_EXPERT = "ai_expert"
    NET_ENTITY = "net_entity"
    SPECTATOR = "spectator"
    DEAD_BY_DEFAULT = "dead_by_default"


# For type checkers, as in board/names.py.
PlayerKindName: TypeAlias = Literal[
    "human", "ai_balancer", "ai_random", "ai_easy", "ai_average", "ai_hard", "ai_expert", "net_entity",
    "spectator", "dead_by_default",
]  # fmt: skip


def hd_size(value: HdSize | HdSizeName) -> Any: ...
def ruleset(value: Ruleset | RulesetName) -> Any: ...
def player_kind(value: PlayerKind | PlayerKindName) -> Any: ...


PIECE_WORDS = {each: code_word(each) for each in Piece if each is not Piece.NONE}

_REACH = ((4, 12), (5, 16), (7, 21), (8, 25), (13, 37), (17, 50), (29, 31))
FIELDS = {
    size: Bounds(columns=range(-across, across + 1), altitudes=range(-up, up + 1))
    for size, (across, up) in zip(HdSize, _REACH, strict=True)
}
HD_SIZES = Sizes(
    {size: Screen(field, math.inf, math.inf) for size, field in FIELDS.items()},
    "HD's largest fields are 35 columns by 50 rows, and 59 by 31",
)


def default_size(land: Collection[Position]) -> HdSize:
    """The first size that holds the land where it is, or else giant."""
    return HD_SIZES.smallest(land) or HdSize.GIANT
