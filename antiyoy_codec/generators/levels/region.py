"""A set of hexes as a graph. Everything here and beyond speaks of a hex by its index."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components, dijkstra

from antiyoy_codec.board.geometry import Position, Transform, neighbours
from antiyoy_codec.generators.tilemap import Mask

Indices: TypeAlias = NDArray[np.intp]
Distances: TypeAlias = NDArray[np.int16]
Scores: TypeAlias = NDArray[np.float64]

COLUMN_WIDTH = 3**0.5 / 2
"""From one column to the next, where neighbouring hexes are 1 apart."""


class Region:
    """Hexes around the origin that a symmetry maps onto themselves.

    ``motions`` are the steps of the symmetry, the first of which moves nothing. ``images[step, hex]`` is
    where a step takes a hex, so a column of it is the hex's orbit.
    """

    def __init__(self, positions: Iterable[Position], motions: Sequence[Transform]) -> None:
        self.positions = sorted(positions)
        self.motions = motions
        index = {position: number for number, position in enumerate(self.positions)}
        self.neighbours = [[index[near] for near in neighbours(at) if near in index] for at in self.positions]
        self.images: Indices = np.array([[index[move(at)] for at in index] for move in motions], np.intp)

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def order(self) -> int:
        """How many like parts the symmetry makes; 1 if there is none."""
        return len(self.motions)

    def part(self, kept: Mask) -> Self:
        """The hexes that are marked, which must be whole orbits."""
        return type(self)((self.positions[each] for each in np.flatnonzero(kept)), self.motions)

    def is_coast(self, hex_: int) -> bool:
        """Whether the hex has a neighbour outside the region."""
        return len(self.neighbours[hex_]) < 6

    def around(self, values: Mask | Scores) -> Scores:
        """For each hex, the sum of its neighbours' values."""
        return np.asarray(self.links @ values.astype(np.float64))

    @cached_property
    def centres(self) -> tuple[Scores, Scores]:
        """Each hex's x and y as in a picture: to the right and downwards."""
        rows, columns = np.array(self.positions, dtype=np.float64).T
        return columns * COLUMN_WIDTH, -(rows + columns / 2)

    @cached_property
    def links(self) -> "csr_matrix[np.float64]":
        """The adjacency matrix."""
        ends = [near for around in self.neighbours for near in around]
        starts = np.cumsum([0, *map(len, self.neighbours)])
        return csr_matrix((np.ones(len(ends)), np.array(ends, np.int32), starts), shape=(len(self),) * 2)

    @cached_property
    def distances(self) -> Distances:
        """The steps between every two hexes of a connected region."""
        return dijkstra(self.links, unweighted=True).astype(np.int16)

    def islands(self, marked: Mask) -> list[Indices]:
        """The marked hexes in connected groups, the largest first."""
        hexes = np.flatnonzero(marked)
        count, labels = connected_components(self.links[hexes][:, hexes], directed=False)
        return sorted((hexes[labels == label] for label in range(count)), key=lambda g: (-len(g), g[0]))
