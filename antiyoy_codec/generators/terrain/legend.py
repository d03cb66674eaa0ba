"""The tiles of terrain, and their pictures."""

import numpy as np

from antiyoy_codec.generators.tilemap import Colour, Grid, Tile

_WATER, _SAND, _GRASS, _RIVER = (66, 135, 200), (228, 212, 150), (124, 176, 84), (58, 125, 205)

# A coast is named for where its water lies. An outer corner is a cape, with water on two sides; an inner
# corner is the head of a bay, which water touches only at that corner.
LEGEND = (
    Tile("=", "deep water", (36, 88, 156)),
    Tile("~", "water", _WATER),
    Tile("n", "coast north", _SAND),
    Tile("e", "coast east", _SAND),
    Tile("s", "coast south", _SAND),
    Tile("w", "coast west", _SAND),
    Tile("1", "coast outer north-east", _SAND),
    Tile("2", "coast outer south-east", _SAND),
    Tile("3", "coast outer south-west", _SAND),
    Tile("4", "coast outer north-west", _SAND),
    Tile("5", "coast inner north-east", _SAND),
    Tile("6", "coast inner south-east", _SAND),
    Tile("7", "coast inner south-west", _SAND),
    Tile("8", "coast inner north-west", _SAND),
    Tile("N", "river mouth north", _RIVER),
    Tile("E", "river mouth east", _RIVER),
    Tile("S", "river mouth south", _RIVER),
    Tile("W", "river mouth west", _RIVER),
    Tile(".", "grass", _GRASS),
    Tile("*", "meadow", (178, 200, 92)),
    Tile("T", "forest", (52, 116, 62)),
    Tile("^", "rock", (134, 130, 124)),
    Tile("_", "plain", (164, 180, 128)),
    Tile("r", "river", _RIVER),
    Tile("#", "road", (122, 72, 40)),
    Tile("+", "road over river", (70, 44, 28)),
)


class Kind:
    """Indices into the legend. Each kind of shore faces north or north-east, and its three turns follow it.

    Not an IntEnum, because numpy widens a whole grid to 64 bits to compare it with one.
    """

    DEEP_WATER = 0
    WATER = 1
    COAST = 2
    OUTER_CORNER = 6
    INNER_CORNER = 10
    MOUTH = 14
    GRASS = 18
    """This and all that follow are inland."""
    MEADOW = 19
    FOREST = 20
    ROCK = 21
    PLAIN = 22
    RIVER = 23
    ROAD = 24
    BRIDGE = 25


# In pixels. Below these, detail would only shimmer.
_SMALLEST_SHORE, _SMALLEST_TEXTURE = 4, 8


def sprite(tile: Tile, size: int) -> Grid:
    """A tile's picture. The shoreline meets each edge at the same place, so neighbouring coasts join."""
    picture = np.full((size, size, 3), tile.colour, dtype=np.uint8)
    if size < _SMALLEST_SHORE:
        return picture
    index = LEGEND.index(tile)
    y, x = (np.indices((size, size)) + 0.5) / size
    if Kind.COAST <= index < Kind.GRASS:
        turns = (index - Kind.COAST) % 4
        # Unturned, the water is to the north or north-east; this is the distance from it.
        ashore = {Kind.OUTER_CORNER: 1 - np.hypot(x, 1 - y), Kind.INNER_CORNER: np.hypot(1 - x, y)}.get(
            index - turns, y
        )
        picture[:] = _GRASS
        picture[ashore < 0.85] = _SAND
        picture[ashore < 0.25] = _WATER
        if index >= Kind.MOUTH:
            picture[ashore >= 0.25] = _RIVER
        return np.rot90(picture, -turns)
    if size < _SMALLEST_TEXTURE:
        return picture
    if index == Kind.FOREST:
        picture[np.hypot(x - 0.55, y - 0.58) < 0.4] = _shade(tile.colour, -16)
        picture[np.hypot(x - 0.45, y - 0.45) < 0.33] = _shade(tile.colour, 12)
    elif index == Kind.ROCK:
        peak = (abs(x - 0.5) < (y - 0.1) * 0.6) & (y < 0.85)
        picture[peak & (x < 0.5)] = _shade(tile.colour, 30)
        picture[peak & (x >= 0.5)] = _shade(tile.colour, -26)
    elif index == Kind.MEADOW:
        picture[np.minimum(np.hypot(x - 0.3, y - 0.3), np.hypot(x - 0.75, y - 0.7)) < 0.1] = (244, 232, 130)
    return picture


def _shade(colour: Colour, by: int) -> list[int]:
    return [channel + by for channel in colour]
