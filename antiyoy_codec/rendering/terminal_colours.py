"""A terminal's 256 colours. Unlike 24-bit colour, they work in macOS Terminal too."""

import math
from functools import cache, lru_cache
from itertools import product

from antiyoy_codec.board import Colour, HdColour
from antiyoy_codec.rendering.palette import Rgb, colour_of

# The first 16 depend on the terminal's theme. A cube of colours and a ramp of greys follow them.
_CUBE = product((0, 95, 135, 175, 215, 255), repeat=3)
_GREYS = ((grey, grey, grey) for grey in range(8, 248, 10))
_PALETTE = dict(enumerate([*_CUBE, *_GREYS], 16))


@lru_cache(maxsize=1024)
def terminal_number(colour: Rgb) -> int:
    """Return the number of the terminal colour that stands for this one."""
    return _kingdom_numbers().get(colour) or _nearest_first(colour)[0]


@cache
def _kingdom_numbers() -> dict[Rgb, int]:
    """Give each colour of a game a number of its own, although some of HD's have the same nearest one."""
    numbers: dict[Rgb, int] = {}
    for game in Colour, HdColour:
        taken = set[int]()
        for colour in map(colour_of, game):
            numbers[colour] = next(each for each in _nearest_first(colour) if each not in taken)
            taken.add(numbers[colour])
    return numbers


def _nearest_first(colour: Rgb) -> list[int]:
    return sorted(_PALETTE, key=lambda number: math.dist(colour, _PALETTE[number]))
