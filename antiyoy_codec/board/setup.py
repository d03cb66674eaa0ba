"""Which rules and which turn order the original game gives a classic or legacy level."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from antiyoy_codec.board.board import Seat, Tile
from antiyoy_codec.board.enums import Colour, Piece
from antiyoy_codec.board.geometry import Position, neighbours

FRACTIONS = len(Colour)
PLAYER_COLOURS = tuple(colour for colour in Colour if not colour.is_neutral)

_NEUTRAL = Colour.NEUTRAL.number


def rules_of(tiles: Collection[Tile]) -> str:
    """The rules: ``generic`` if there is any neutral hex, farm or strong tower, and otherwise ``slay``."""
    if Colour.NEUTRAL in {tile.owner for tile in tiles}:
        return "generic"
    return "generic" if {tile.piece for tile in tiles} & {Piece.FARM, Piece.STRONG_TOWER} else "slay"


@lru_cache(maxsize=128)
def seats(first: Colour, humans: int) -> tuple[Seat, ...]:
    """The ten seats in moving order.

    The game adds the fraction of ``first`` to each seat's number, and subtracts 11 at most twice to wrap it.
    The seat that lands on neutral takes the colour of the neutral seat, which never plays, wrapped only once.
    So a ``first`` far outside 0 to 10 leaves some colours without a seat.
    """

    def wrapped(number: int) -> int:
        return number - FRACTIONS if number >= FRACTIONS else number

    rotated = [wrapped(wrapped(seat + first.number)) for seat in range(FRACTIONS) if seat != _NEUTRAL]
    spare = wrapped(_NEUTRAL + first.number)
    return tuple(
        Seat(Colour.from_number(spare if number == _NEUTRAL else number), seat < humans)
        for seat, number in enumerate(rotated)
    )


def lowest_kingdom(tiles: Mapping[Position, Tile]) -> Colour:
    """The first colour that has a province, or green if none has."""
    owners = {
        tile.owner
        for tile in tiles.values()
        if any(near in tiles and tiles[near].owner == tile.owner for near in neighbours(tile.position))
    }
    return next((colour for colour in PLAYER_COLOURS if colour in owners), Colour.GREEN)
