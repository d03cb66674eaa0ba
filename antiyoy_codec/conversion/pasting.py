"""What a player who pastes a code starts with, where that is not what the code says."""

import attrs

from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.codes import AnyLevel


def as_pasted(level: AnyLevel) -> AnyLevel:
    """Return the level as it starts after a paste, which gives each province of a legacy code 10 coins."""
    if level.format != "legacy" or all(each.money == STARTING_MONEY for each in level.land):
        return level
    return attrs.evolve(level, land=[attrs.evolve(each, money=STARTING_MONEY) for each in level.land])
