"""Find cheapest paths over a large grid, in two passes.

Searching every tile would cost more than all the rest of the generator. So the grid is cut into blocks, and
each block into its connected patches. A search of the patches says exactly whether there is a way, and
roughly where; a search of the tiles in a corridor of blocks around it gives the path.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components, dijkstra

from _lintkit.progress import Progress
from antiyoy_codec.generators.terrain.coasts import dilate
from antiyoy_codec.generators.terrain.diamond_square import hashes
from antiyoy_codec.generators.tilemap import Mask

Point: TypeAlias = tuple[int, int]
"""A tile of the map, as (x, y)."""
Indices: TypeAlias = NDArray[np.integer]
Costs: TypeAlias = NDArray[np.float64]

BLOCK = 8
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))

_ROWS_PER_BATCH = 64


class PathTree(NamedTuple):
    """For each node, the cost of the cheapest path to a goal, and the next node on it."""

    cost: Costs
    next_node: Indices

    def walk(self, start: int) -> Iterator[int]:
        """The nodes from this one to its goal."""
        node = int(start)
        while node >= 0:
            yield node
            node = self.next_node.item(node)


def _search(graph: "csr_matrix[np.float64]", goals: Indices) -> PathTree:
    """Dijkstra's search, outward from the goals; ``graph[to, from]`` is the cost of a step."""
    cost, next_node, _ = dijkstra(graph, indices=goals, min_only=True, return_predecessors=True)
    return PathTree(cost, next_node)


def noise_at(key: int, x: Indices, y: Indices) -> Costs:
    """A number from 0 to 1 for each place. Add some to costs, so that scipy never has to break a tie."""
    return hashes(key, x, y).astype(np.float64) / 2**32


def without_loops(path: list[Point]) -> list[Point]:
    """The path with a short cut wherever it comes back beside itself."""
    order = {point: index for index, point in enumerate(path)}
    result = path[:1]
    while result[-1] != path[-1]:
        x, y = result[-1]
        result.append(path[max([order.get((x + dx, y + dy), 0) for dx, dy in SIDES])])
    return result


def distinct(numbers: Indices) -> Indices:
    """numpy's ``unique``, which in recent releases is several times slower than this."""
    ordered = np.sort(numbers)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


class Patches:
    """The passable tiles as a graph of patches, numbered from 1. ``x`` and ``y`` give a tile of each."""

    def __init__(self, passable: Mask, progress: Progress) -> None:
        progress("ways", 0, 2)
        self.passable = passable
        self.labels, self.x, self.y = _label(passable)
        progress("ways", 1, 2)
        self.count = len(self.x)
        one, other = _touching(self.labels, self.count)
        self.sources, self.targets = np.concatenate([one, other]), np.concatenate([other, one])
        progress("ways", 2, 2)

    def at(self, x: Indices, y: Indices) -> Indices:
        """The patches of these tiles; 0 where a tile is not passable."""
        return self.labels[y, x]

    def block(self, patch: int) -> tuple[int, int]:
        """The row and column of a patch's block."""
        return self.y.item(patch) // BLOCK, self.x.item(patch) // BLOCK

    def lengths(self) -> Costs:
        """How far each step from a source to a target goes, in tiles."""
        column, row = self.x // BLOCK, self.y // BLOCK
        diagonal = (column[self.sources] != column[self.targets]) & (row[self.sources] != row[self.targets])
        return np.where(diagonal, BLOCK * 1.4142, BLOCK)

    def steps_to(self, goals: Indices) -> Costs:
        """How many patches lie between each and the nearest of these; infinite if there is no way."""
        return _search(self._graph(np.ones(len(self.sources))), distinct(goals)).cost

    def regions(self) -> Indices:
        """For each patch, a number that it shares with all that can be reached from it."""
        return connected_components(self._graph(np.ones(len(self.sources))), directed=False)[1]

    def paths_to(self, goals: Indices, costs: Costs) -> PathTree:
        """The cheapest paths to the nearest of these patches, given the cost of each step."""
        return _search(self._graph(costs + noise_at(0, self.sources, self.targets) / 1000), distinct(goals))

    def _graph(self, costs: Costs) -> "csr_matrix[np.float64]":
        return csr_matrix((costs, (self.targets, self.sources)), (self.count, self.count))


def _label(passable: Mask) -> tuple[NDArray[np.int32], Indices, Indices]:
    """Each tile's patch, on a grid of whole blocks; and the column and row of a tile in each patch."""
    height, width = passable.shape
    rows, columns = -(-height // BLOCK), -(-width // BLOCK)
    blocks = np.pad(passable, ((0, -height % BLOCK), (0, -width % BLOCK))).reshape(
        rows, BLOCK, columns, BLOCK
    )
    labels = np.zeros(blocks.shape, dtype=np.int32)
    count = 0
    for row in range(0, rows, _ROWS_PER_BATCH):
        band = blocks[row : row + _ROWS_PER_BATCH]
        # Impassable lines between the blocks let one call label them all.
        apart = np.pad(band, ((0, 0), (0, 1), (0, 0), (0, 1)))
        found, more = ndimage.label(apart.reshape(-1, columns * (BLOCK + 1)))
        found = found.reshape(apart.shape)[:, :BLOCK, :, :BLOCK]
        np.add(found, count, out=labels[row : row + _ROWS_PER_BATCH], where=band)
        count += more

    # Each patch is represented by its tile nearest the middle of the block, which is written last.
    x, y = np.zeros((2, count + 1), dtype=np.int32)
    top, left = np.indices((rows, columns), dtype=np.int32) * BLOCK
    for i, j in sorted(np.ndindex(BLOCK, BLOCK), key=lambda at: -sum((n - BLOCK // 2) ** 2 for n in at)):
        patches = labels[:, i, :, j].astype(np.intp)
        x[patches], y[patches] = left + j, top + i
    x[0] = y[0] = 0
    return labels.reshape(rows * BLOCK, columns * BLOCK), x, y


def _touching(labels: NDArray[np.int32], count: int) -> tuple[Indices, Indices]:
    """Each pair of patches that meet along a side, or across a corner that is passable all round."""
    before, after = slice(BLOCK - 1, -1, BLOCK), slice(BLOCK, None, BLOCK)
    corners = [labels[y, x] for y in (before, after) for x in (before, after)]
    north_west, north_east, south_west, south_east = np.where(np.all(corners, axis=0), corners, 0)
    pairs = []
    for one, other in (
        (labels[before], labels[after]),
        (labels[:, before].T, labels[:, after].T),
        (north_west, south_east),
        (north_east, south_west),
    ):
        wanted = (one > 0) & (other > 0)
        wanted[:, 1:] &= (one[:, 1:] != one[:, :-1]) | (other[:, 1:] != other[:, :-1])
        pairs.append(distinct(one[wanted].astype(np.int64) * count + other[wanted]))
    first, second = np.divmod(np.concatenate(pairs), count)
    return first.astype(np.int32), second.astype(np.int32)


class Corridor:
    """The passable tiles in and beside the blocks of some patches, as nodes at ``x`` and ``y``."""

    def __init__(self, patches: Patches, along: list[int]) -> None:
        chosen = np.zeros([size // BLOCK for size in patches.labels.shape], dtype=bool)
        chosen[patches.y[along] // BLOCK, patches.x[along] // BLOCK] = True
        rows, columns = np.nonzero(dilate(chosen))
        # A table of node numbers for each block chosen. Table 0, which has none, serves for all the others,
        # and for the one more row and column that steps off the map land in.
        self._table_of = np.zeros([size + 1 for size in chosen.shape], dtype=np.int32)
        self._table_of[rows, columns] = np.arange(1, len(rows) + 1)
        blocks = patches.labels.reshape(len(chosen), BLOCK, -1, BLOCK)
        passable = blocks[rows, :, columns, :] > 0
        block, i, j = np.unravel_index(np.flatnonzero(passable), passable.shape)
        self._tables = np.full((len(rows) + 1, BLOCK, BLOCK), -1, dtype=np.int32)
        self._tables[1:][passable] = np.arange(len(block))
        self.x: Indices = (columns[block] * BLOCK + j).astype(np.int32)
        self.y: Indices = (rows[block] * BLOCK + i).astype(np.int32)

    def at(self, x: Indices, y: Indices) -> Indices:
        """The nodes of these tiles, which may lie one step off the map; -1 where there is none."""
        column, row = x // BLOCK, y // BLOCK
        table = self._table_of.take(row * self._table_of.shape[1] + column)
        nodes: Indices = self._tables.take((table * BLOCK + y - row * BLOCK) * BLOCK + x - column * BLOCK)
        return nodes

    def neighbours(self, steps: tuple[Point, ...]) -> Indices:
        """For each step, the node that it leads to from each node, or -1."""
        return np.stack([self.at(self.x + dx, self.y + dy) for dx, dy in steps])

    def point(self, node: int) -> Point:
        """A node's (x, y)."""
        return self.x.item(node), self.y.item(node)

    def paths_to(self, goals: Indices, neighbours: Indices, costs: Costs) -> PathTree:
        """The cheapest paths to the nearest of these nodes, given each neighbour's cost of a step."""
        degree, count = neighbours.shape
        nodes = np.arange(count, dtype=np.int32)
        # A missing neighbour becomes the node itself, so that all rows are equally long and need no sorting.
        sources = np.where(neighbours < 0, nodes, neighbours)
        starts = np.arange(count + 1, dtype=np.int32) * degree
        return _search(csr_matrix((costs.T.ravel(), sources.T.ravel(), starts), (count, count)), goals)
