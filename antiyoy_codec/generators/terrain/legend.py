"""The tiles of terrain, and their pictures."""

import numpy as np

from antiyoy_codec.generators.tilemap import Grid, RgbTuple, Tile

_WATER, _SAND, _GRASS, _RIVER = (66, 135, 200), (228, 212, 150), (124, 176, 84), (58, 125, 205)
_SIDES, _CORNERS = "north east south west", "north-east south-east south-west north-west"


def _four_ways(symbols: str, name: str, ways: str, colour: RgbTuple) -> list[Tile]:
    return [Tile(symbol, f"{name} {way}", colour) for symbol, way in zip(symbols, ways.split(), strict=True)]


# A coast is named for where its water lies. An outer corner is a cape, with water on two sides; an inner
# corner is the head of a bay, which water touches only at that corner.
LEGEND = (
    Tile("=", "deep water", (36, 88, 156)),
    Tile("~", "water", _WATER),
    *_four_ways("nesw", "coast", _SIDES, _SAND),
    *_four_ways("1234", "coast outer", _CORNERS, _SAND),
    *_four_ways("5678", "coast inner", _CORNERS, _SAND),
    *_four_ways("NESW", "river mouth", _SIDES, _RIVER),
    Tile(".", "grass", _GRASS),
    Tile("*", "meadow", (178, 200, 92)),
    Tile("T", "forest", (52, 116, 62)),
    Tile("^", "rock", (134, 130, 124)),
    Tile("_", "plain", (164, 180, 128)),
    Tile("r", "river", _RIVER),
    Tile("#", "road", (122, 72, 40)),
    Tile("+", "road over river", (70, 44, 28)),
)


class TileId:
    """Indices into the legend. Each kind of shore faces north or north-east, and its three turns follow it.

    Not an IntEnum, because numpy widens a whole grid to 64 bits to compare it with one.
    """

    DEEP_WATER, WATER = 0, 1
    COAST, OUTER_CORNER, INNER_CORNER, MOUTH = range(2, 18, 4)
    GRASS, MEADOW, FOREST, ROCK, PLAIN, RIVER, ROAD, BRIDGE = range(18, 26)  # From GRASS on, all are inland.


# In pixels. A smaller tile is drawn in one colour.
_SMALLEST_SHORE, _SMALLEST_TEXTURE = 4, 8


def sprite(tile: Tile, size: int) -> Grid:
    """A tile's picture. The shoreline meets each edge at the same place, so neighbouring coasts join."""
    picture = np.full((size, size, 3), tile.colour, dtype=np.uint8)
    if size < _SMALLEST_SHORE:
        return picture
    index = LEGEND.index(tile)
    y, x = (np.indices((size, size)) + 0.5) / size
    if TileId.COAST <= index < TileId.GRASS:
        turns = (index - TileId.COAST) % 4
        # Unturned, the water is to the north or north-east; this is the distance from it.
        corners = {TileId.OUTER_CORNER: 1 - np.hypot(x, 1 - y), TileId.INNER_CORNER: np.hypot(1 - x, y)}
        from_water = corners.get(index - turns, y)
        picture[:] = _GRASS
        picture[from_water < 0.85] = _SAND
        picture[from_water < 0.25] = _WATER
        if index >= TileId.MOUTH:
            picture[from_water >= 0.25] = _RIVER
        return np.rot90(picture, -turns)
    if size < _SMALLEST_TEXTURE:
        return picture
    if index == TileId.FOREST:
        picture[np.hypot(x - 0.55, y - 0.58) < 0.4] = np.add(tile.colour, -16)
        picture[np.hypot(x - 0.45, y - 0.45) < 0.33] = np.add(tile.colour, 12)
    elif index == TileId.ROCK:
        peak = (abs(x - 0.5) < (y - 0.1) * 0.6) & (y < 0.85)
        picture[peak & (x < 0.5)] = np.add(tile.colour, 30)
        picture[peak & (x >= 0.5)] = np.add(tile.colour, -26)
    elif index == TileId.MEADOW:
        picture[np.minimum(np.hypot(x - 0.3, y - 0.3), np.hypot(x - 0.75, y - 0.7)) < 0.1] = (244, 232, 130)
    return picture
