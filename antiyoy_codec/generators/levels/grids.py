"""Grids whose sets of cells are integers: bit ``n`` of a *mask* is set if cell ``n`` is in the set.

A few shifts then grow a whole set by one step, which makes searches fast enough in pure Python.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import compress, count

from antiyoy_codec.board.geometry import STEPS, Extent, Position, Transform, altitude

_DIGITS_TO_BITS = bytes.maketrans(b"01", b"\0\1")


def cells(mask: int) -> list[int]:
    """The cells of a mask, in rising order."""
    return list(compress(count(), f"{mask:b}"[::-1].encode().translate(_DIGITS_TO_BITS)))


def mask_of(numbers: Iterable[int]) -> int:
    """The mask of some cells, none of which is given twice."""
    return sum(1 << number for number in numbers)


class Grid(ABC):
    """The operations on masks that depend on which cells touch."""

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
            yield (group := self.flood(starts & -starts, mask))
            mask ^= group


class HexGrid(Grid):
    """Hexes around the origin. ``copies[cell]`` lists the cell and its images, ``order`` in all."""

    def __init__(self, positions: Collection[Position], symmetry: Sequence[Transform]) -> None:
        # Cells are numbered column by column, with unused numbers between so that no step wraps round.
        stride = self._stride = Extent.of(map(altitude, positions)).span // 2 + 3
        first = min(row + column * stride for row, column in positions) - stride
        cell_at = self.cell_at = {at: at[0] + at[1] * stride - first for at in sorted(positions)}
        self.positions = {cell: at for at, cell in cell_at.items()}
        self.copies = {cell: [cell_at[move(at)] for move in symmetry] for at, cell in cell_at.items()}
        self.steps = [rows + columns * stride for rows, columns in STEPS]
        self.order, self.all = len(symmetry), mask_of(self.positions)
        # Each cell's x and y are as in a picture: to the right and downwards, with neighbours 1 apart.
        self.centres = {cell: (at[1] * 3**0.5 / 2, -altitude(at) / 2) for at, cell in cell_at.items()}
        self.right: float = max(x for x, _ in self.centres.values())
        self.bottom = max(y for _, y in self.centres.values())

    def grow(self, mask: int, steps: int = 1) -> int:
        """The cells within so many steps of the mask, some of which may be off the grid."""
        for _ in range(steps):
            mask |= mask << 1
            mask |= mask << self._stride - 1
            mask |= mask >> self._stride
        return mask

    def coast(self, land: int) -> int:
        """The cells of the land that touch any other cell."""
        return land & self.grow(self.grow(land) ^ land)

    def symmetric(self, mask: int) -> int:
        """The mask together with all its copies."""
        return mask_of({copy for cell in cells(mask) for copy in self.copies[cell]})

    def nearest(self, land: int, kingdoms: Sequence[int]) -> tuple[list[int], int]:
        """For each kingdom, the land that no other is nearer to; and the land that several tie for."""
        claims, free, tied, reached = list(kingdoms), land, 0, sum(kingdoms)
        while reached:
            free, reached = free ^ reached, 0
            for player, claim in enumerate(claims):
                new = claim | claim << 1  # This is ``grow``, written out for speed.
                new |= new << self._stride - 1
                if new := (new | new >> self._stride) & free:
                    claims[player], tied, reached = claim | new, tied | reached & new, reached | new
        return claims, tied
