"""Grids whose sets of cells are integers: bit ``n`` of a *mask* is set if cell ``n`` is in the set.

A few shifts then grow a whole set by one step, which makes searches fast enough in pure Python.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import compress, count

from antiyoy_codec.board.geometry import Extent, Position, Transform, altitude

_DIGITS_TO_BITS = bytes.maketrans(b"01", b"\0\1")


def cells(mask: int) -> list[int]:
    """The cells of a mask, in rising order."""
    return list(compress(count(), f"{mask:b}"[::-1].encode().translate(_DIGITS_TO_BITS)))


def mask_of(numbers: Iterable[int]) -> int:
    """The mask of some cells, none of which is given twice."""
    return sum(1 << number for number in numbers)


class Grid(ABC):
    """Set operations that depend on which cells touch. ``all`` is the mask of the whole grid."""

    all: int

    @abstractmethod
    def grow(self, mask: int, steps: int = 1) -> int:
        """The cells within so many steps of the mask."""

    def flood(self, start: int, within: int) -> int:
        """The cells that can be reached from ``start`` without leaving ``within``."""
        while (larger := self.grow(start) & within) != start:
            start = larger
        return start

    def groups(self, mask: int, touching: int = -1) -> Iterator[int]:
        """The connected parts of a mask; or only those with a cell in ``touching``."""
        while starts := mask & touching:
            group = self.flood(starts & -starts, mask)
            mask ^= group
            yield group


class HexGrid(Grid):
    """Hexes around the origin, which each transform of a symmetry maps onto themselves.

    The first transform moves nothing. ``copies[cell]`` lists where each transform takes the cell.
    """

    def __init__(self, positions: Collection[Position], symmetry: Sequence[Transform]) -> None:
        # Cells are numbered column by column, with unused numbers between so that no step wraps round.
        self.stride = Extent.of(map(altitude, positions)).span // 2 + 3
        first = min(row + column * self.stride for row, column in positions) - self.stride
        self.cell_at = {
            (row, column): row + column * self.stride - first for row, column in sorted(positions)
        }
        self.positions = {cell: position for position, cell in self.cell_at.items()}
        self.copies = {
            cell: [self.cell_at[move(at)] for move in symmetry] for at, cell in self.cell_at.items()
        }
        self.order = len(symmetry)
        self.all = mask_of(self.positions)

    def grow(self, mask: int, steps: int = 1) -> int:
        """The cells within so many steps of the mask, some of which may be off the grid."""
        for _ in range(steps):
            mask |= mask << 1
            mask |= mask << self.stride - 1
            mask |= mask >> self.stride
        return mask

    def coast(self, land: int) -> int:
        """The cells of the land that touch any other cell."""
        return land & self.grow(self.grow(land) ^ land)

    def copies_of(self, numbers: Iterable[int]) -> list[int]:
        """The mask that each transform makes of one or more cells."""
        return [mask_of(copy) for copy in zip(*map(self.copies.__getitem__, numbers), strict=True)]

    def symmetric(self, mask: int) -> int:
        """The mask together with all its copies."""
        return mask_of({copy for cell in cells(mask) for copy in self.copies[cell]})

    def centres(self) -> dict[int, tuple[float, float]]:
        """Each cell's x and y as in a picture: to the right and downwards, with neighbours 1 apart."""
        return {cell: (at[1] * 3**0.5 / 2, -altitude(at) / 2) for cell, at in self.positions.items()}

    def nearest(self, land: int, kingdoms: Sequence[int]) -> tuple[list[int], int]:
        """For each kingdom, the land that no other is nearer to; and the land that several are as near to."""
        claims, free, tied = list(kingdoms), land ^ sum(kingdoms), 0
        players, stride, diagonal = range(len(claims)), self.stride, self.stride - 1
        while free:
            reached = 0
            for player in players:
                # This is ``grow``, written out because the search spends half its time here.
                claim = claims[player]
                new = claim | claim << 1
                new |= new << diagonal
                if new := (new | new >> stride) & free:
                    claims[player] = claim | new
                    tied |= reached & new
                    reached |= new
            if not reached:
                break
            free ^= reached
        return claims, tied
