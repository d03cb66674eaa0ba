"""From a level to the text of a legacy code."""

from antiyoy_codec.legacy.model import LegacyLevel
from antiyoy_codec.syntax.assembly import within_limit
from antiyoy_codec.syntax.numbers import COLOUR_DIGITS, DIGITS, PIECE_DIGITS, RANK_DIGITS


def dumps(level: LegacyLevel, *, canonical: bool = False) -> str:
    """The level's code. A legacy code has only one layout, so ``canonical`` changes nothing."""
    hexes = [
        f"{DIGITS[row]} {DIGITS[column]} {COLOUR_DIGITS[each.owner]} {PIECE_DIGITS[each.piece]} "
        f"{RANK_DIGITS[each.unit] if each.unit else '0'} {'1' if each.ready else '0'} {DIGITS[each.money]}"
        + ("".join(f" {number}" for number in each.extra) if each.extra else "")
        for each in level.land
        for row, column in [each.position]
    ]
    if len(hexes) == 1:
        hexes.append("")  # The game refuses a code without a "#".
    header = f"{level.difficulty.number} {level.size.number} {level.humans} {level.fractions}"
    return within_limit(f"{header}/{'#'.join(hexes)}")
