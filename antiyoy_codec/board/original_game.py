"""The original game's rules and turn order, and the base class of its levels, classic and legacy."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import TYPE_CHECKING, Any, ClassVar, Self

from _lintkit.wording import series
from antiyoy_codec.board import bounds
from antiyoy_codec.board.board import Board, Seat, Tile
from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.enums import Colour, Owner, Piece, Rank, Size
from antiyoy_codec.board.geometry import Position, neighbours
from antiyoy_codec.board.level import Level
from antiyoy_codec.board.traversal import evolve_any
from antiyoy_codec.errors import field_error
from antiyoy_codec.fields.fast_init import build, columns_of
from antiyoy_codec.fields.types import ChoiceType

FRACTIONS = len(Colour)
PLAYER_COLOURS = tuple(colour for colour in Colour if not colour.is_neutral)

_NEUTRAL = Colour.NEUTRAL.number


def rules_of(tiles: Collection[Tile]) -> str:
    """The rules: ``generic`` if there is any neutral hex, farm or strong tower, and otherwise ``slay``."""
    if Colour.NEUTRAL in (tile.owner for tile in tiles):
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


class OriginalLevel(Level):
    """A level of the original game, whose seats follow from the first player and the number of humans."""

    _colours: ClassVar[ChoiceType] = ChoiceType(Colour, by_number=True)
    _sizes: ClassVar[bounds.Sizes] = bounds.ORIGINAL_SIZES

    if TYPE_CHECKING:

        @property
        def fractions(self) -> int: ...

    def _default_size(self) -> Size:
        return self._sizes.smallest([each.position for each in self.land]) or Size.HUGE

    def _tiles_with(self, units: Iterable[tuple[Position, Rank, bool]]) -> dict[Position, Tile]:
        """The land's tiles, with each unit and its readiness in place of the piece on its hex."""
        positions, owners, pieces = columns_of(self.land, "position", "owner", "piece")
        listed = build(Tile, len(positions), positions, owners, pieces, repeat(None), repeat(False))
        tiles = dict(zip(positions, listed, strict=True))
        for position, rank, ready in units:
            if position in tiles:
                tiles[position] = Tile(position, tiles[position].owner, unit=rank, ready=ready)
        return tiles

    def _board_of(self, tiles: dict[Position, Tile], **settings: Any) -> Board:
        screen = self._sizes.screens.get(self.size)
        return Board(
            tiles=tiles,
            unlabelled_money=STARTING_MONEY,
            rules=rules_of(tiles.values()),
            bounds=screen.buildable if screen else None,
            **settings,
        )

    def _with_human_count(self, count: int) -> Self:
        if count > len(PLAYER_COLOURS):
            raise field_error("cannot-hold", "humans", f"the game has {len(PLAYER_COLOURS)} seats")
        # Seats that own nothing count in the code, so the humans must reach as far as the last kingdom.
        kingdoms = [
            index for index, seat in enumerate(self.board.seats) if seat.colour in self.board.kingdoms
        ]
        taken = kingdoms[:count]
        return self._with_human_seats(
            min(taken[-1] + 1 + count - len(taken), len(PLAYER_COLOURS)) if taken else count
        )

    def _with_human_seats(self, count: int) -> Self:
        # The editor crashes on a level with neither humans nor fractions.
        return evolve_any(self, humans=count, fractions=self.fractions if self.fractions > 0 else FRACTIONS)

    def _with_human_colours(self, colours: Sequence[Owner]) -> Self:
        """Humans take the first seats, so find the first player with whom these colours have them."""
        can_choose = hasattr(self, "first_player")
        choices: list[tuple[int, Owner]] = []
        for colour in colours if can_choose else [Colour.GREEN]:
            order = [seat.colour for seat in seats(Colour.from_word(colour), 0)]
            count = max((index + 1 for index, each in enumerate(order) if each in colours), default=0)
            if {*order[:count]} & {*self.board.kingdoms, *colours} == {*colours}:
                choices.append((count, colour))
        if choices:
            count, first = min(choices, key=lambda choice: choice[0])
            level = self._with_human_seats(count)
            return evolve_any(level, first_player=first) if can_choose else level
        cause = (
            f"humans take the first seats, in the order {series(PLAYER_COLOURS)}"
            f"{' from any start' * can_choose}; swap colours so that no other kingdom sits among them"
        )
        raise field_error("cannot-hold", "humans", cause)

    def _with_players(self, colours: Collection[Owner]) -> Self:
        """In a level that is bundled with the game, only the fractions below ``fractions`` move."""
        needed = [colour.number + 1 for colour in colours if colour.is_known]
        return evolve_any(self, fractions=max([self.fractions, *needed]))
