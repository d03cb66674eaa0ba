"""Describing hexes and provinces in messages."""

from collections.abc import Sequence

from _lintkit.wording import plural, quote, series
from antiyoy_codec.board.board import Province
from antiyoy_codec.board.geometry import Position


def describe_hexes(positions: Sequence[Position]) -> str:
    """``the hex (1, 2)``, or ``the 9 hexes (1, 2), (3, 4), (5, 6) and 6 more``."""
    if len(positions) == 1:
        return f"the hex {positions[0]}"
    rest = [f"{len(positions) - 3:,} more"] if len(positions) > 3 else []
    return f"the {len(positions):,} hexes {series([*positions[:3], *rest])}"


def describe_province(province: Province) -> str:
    """``the red province "Redford"``, or ``the red province at (1, 2)``."""
    return f"the {province.owner} province {quote(province.name) if province.name else f'at {province.seat}'}"


def count_things(count: int, thing: str) -> str:
    """Return a number of pieces or units in words: ``1 strong tower``, ``2 spearmen``."""
    return plural(count, thing.replace("_", " "), "spearmen" if thing == "spearman" else None)
