"""The keywords that only HD has, and the fields that its sizes offer."""

from collections.abc import Collection

from antiyoy_codec.board.bounds import Bounds
from antiyoy_codec.board.enums import OpenEnum, Piece, Stance
from antiyoy_codec.board.geometry import Position


class HdSize(OpenEnum):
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


PIECE_WORDS: dict[Piece, str] = {
    each: "city" if each is Piece.CAPITAL else each.value for each in Piece if each is not Piece.NONE
}
STANCE_WORDS = {each: "war" if each is Stance.ENEMY else each.value for each in Stance}

_REACH = ((4, 12), (5, 16), (7, 21), (8, 25), (13, 37), (17, 50), (29, 31))
FIELDS = {
    size: Bounds(columns=range(-across, across + 1), altitudes=range(-up, up + 1))
    for size, (across, up) in zip(HdSize, _REACH, strict=True)
}


def smallest_size(positions: Collection[Position]) -> HdSize | None:
    """The first size that holds the land where it is."""
    return next((size for size, field in FIELDS.items() if not field.outside(positions)), None)


def smallest_fit(
    positions: Collection[Position], least: HdSize = HdSize.TINY
) -> tuple[Position, HdSize] | None:
    """The first size, from ``least`` on, that holds the land anywhere, and the least shift into it."""
    sizes = list(HdSize)
    shifts = ((FIELDS[size].shift_to_fit(positions), size) for size in sizes[sizes.index(least) :])
    return next(((shift, size) for shift, size in shifts if shift), None)
