"""From scores to one connected land."""

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from antiyoy_codec.generators.levels.region import Indices, Region, Scores
from antiyoy_codec.generators.tilemap import Mask

_SMALLEST_ISLAND = 3


def join_islands(field: Region, scores: Scores) -> Mask:
    """The land, with a causeway to each island that has more hexes than it takes, and without the others."""
    dry = scores > 0
    islands = field.islands(dry)
    land = np.zeros(len(field), dtype=np.bool_)
    if not islands:
        return land
    # A step costs by the depth of the water that it enters, so causeways follow the shallows.
    depth = np.where(dry, 0.01, 1 + 2 * scores / min(scores.min(), -1e-9))
    links = field.links
    tolls = csr_matrix((depth[links.indices], links.indices, links.indptr), shape=links.shape)

    land[field.images[:, islands[0]]] = True
    while len(parts := field.islands(land)) > 1:  # The largest island's own images.
        land[field.images[:, _causeway(tolls, parts[0], np.concatenate(parts[1:]))]] = True
    for island in islands[1:]:
        if len(island) >= _SMALLEST_ISLAND and not land[island].all():
            way = _causeway(tolls, np.flatnonzero(land), island)
            if np.count_nonzero(~dry[way]) < len(island):
                land[field.images[:, way + island.tolist()]] = True
    return next(_marked(field, part) for part in field.islands(land | dry) if land[part].any())


def _causeway(tolls: "csr_matrix[np.float64]", starts: Indices, ends: Indices) -> list[int]:
    costs, before, _ = dijkstra(tolls, indices=starts, min_only=True, return_predecessors=True)
    way = [int(ends[costs[ends].argmin()])]
    while before[way[-1]] >= 0:
        way.append(int(before[way[-1]]))
    return way


def _marked(field: Region, hexes: Indices) -> Mask:
    marks = np.zeros(len(field), dtype=np.bool_)
    marks[hexes] = True
    return marks


def trim_to_multiple(field: Region, scores: Scores, land: Mask, players: int) -> Mask:
    """Sink the lowest hexes of the coast, never parting the land, until the players can share it exactly."""
    while np.count_nonzero(land) % players:
        inland = field.around(land) == 6
        by_height = np.lexsort((scores, inland))
        smaller = (land & ~_marked(field, field.images[:, each]) for each in by_height if land[each])
        # Only a symmetric ring has no hex to spare. Nothing is left of it, and the caller says so.
        land = next((rest for rest in smaller if len(field.islands(rest)) == 1), np.zeros_like(land))
    return land
