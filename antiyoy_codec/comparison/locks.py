"""Whether relations are locked, in terms that all formats share."""

from itertools import combinations

from antiyoy_codec.codes import AnyLevel

PERMANENT_LOCK = 999
"""The number of laps that locks an HD relation for the whole game."""


def is_locked(level: AnyLevel) -> bool:
    """True if no relation can ever change."""
    if level.format != "hd":
        return level.format == "classic" and level.locked and level.diplomacy
    fixed = {frozenset((each.first, each.second)) for each in level.relations if each.lock == PERMANENT_LOCK}
    return bool(fixed) and all(frozenset(pair) in fixed for pair in combinations(level.board.kingdoms, 2))
