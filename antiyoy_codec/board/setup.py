"""Which rules and which turn order the original game gives a classic or legacy level."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from antiyoy_codec.board.board import Seat, Tile
from antiyoy_codec.board.enums import Colour, Piece
from antiyoy_codec.board.geometry import Position, neighbours

FRACTIONS = len(Colour)
PLAYER_COLOURS = tuple(colour for colour in Colour if not colour.is_neutral)

_COLOURS = tuple(Colour)
_NEUTRAL = Colour.NEUTRAL.number


def rules_of(tiles: Collection[Tile]) -> str:
    """ "generic" if there is any neutral hex, farm or strong tower, or else "slay"."""
    if Colour.NEUTRAL in {tile.owner for tile in tiles}:
        return "generic"
    return "generic" if {tile.piece for tile in tiles} & {Piece.FARM, Piece.STRONG_TOWER} else "slay"


@lru_cache(maxsize=128)
def seats(first: Colour, humans: int) -> tuple[Seat, ...]:
    """The ten seats in moving order.

    The game rotates all eleven colours, neutral included, until ``first`` is first, and never uses seat 7.
    The seat that would be neutral gets the colour of seat 7 instead.
    """
    start = first.number
    rotated = [_COLOURS[(seat + start) % FRACTIONS] for seat in range(FRACTIONS)]
    spare = rotated.pop(_NEUTRAL)
    return tuple(
        Seat(spare if colour is Colour.NEUTRAL else colour, seat < humans)
        for seat, colour in enumerate(rotated)
    )


def lowest_kingdom(tiles: Mapping[Position, Tile]) -> Colour:
    """The first colour that has a province, or green if none has."""
    owners = {
        tile.owner
        for tile in tiles.values()
        if any(near in tiles and tiles[near].owner == tile.owner for near in neighbours(tile.position))
    }
    return next((colour for colour in PLAYER_COLOURS if colour in owners), Colour.GREEN)
