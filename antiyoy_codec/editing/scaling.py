"""Where the land, the pieces and the units go when a level is enlarged or shrunk."""

import math
from collections import defaultdict
from collections.abc import Collection
from functools import partial
from itertools import product
from typing import NamedTuple

from antiyoy_codec.board import geometry
from antiyoy_codec.board.board import Board, Tile
from antiyoy_codec.board.enums import TREES, Piece
from antiyoy_codec.board.geometry import Position, distance


class Scaling(NamedTuple):
    """How the old land and the new land correspond."""

    sources: dict[Position, Position]
    """For each new hex, the old hex that it is a copy of."""
    targets: dict[Position, Position]
    """For each old hex, the new hex that stands for it, unless its land has gone."""
    kept: set[Position]
    """The old hexes whose piece or unit has room on its target."""


def plan(board: Board, factor: float) -> Scaling:
    """Scale the land about its middle. Islands and provinces are kept in one piece where there is room."""
    origin = geometry.middle(board)
    ideal = {at: _scaled(at, origin, factor) for at in board}
    reach = {near for at in ideal.values() for near in geometry.area(at, math.ceil(factor))}
    sources = {new: old for new in sorted(reach) if (old := _scaled(new, origin, 1 / factor)) in board}
    _restore_provinces(board, ideal, sources)
    for island in board.islands:
        for new in _missing_links(_copies_of(island, sources) or [ideal[min(island)]]):
            if new not in sources:
                sources[new] = min(island, key=lambda old: (distance(ideal[old], new), old))
    return _place_contents(board, ideal, sources)


def _scaled(position: Position, origin: Position, factor: float) -> Position:
    # The small offsets decide every tie the same way, so a whole factor gives every hex as many copies.
    row, column = (position[0] - origin[0]) * factor + 1e-6, (position[1] - origin[1]) * factor + 2e-6

    def squared_distance(corner: Position) -> float:
        rows, columns = corner[0] - row, corner[1] - column
        return rows * rows + rows * columns + columns * columns

    corners = product((math.floor(row), math.ceil(row)), (math.floor(column), math.ceil(column)))
    rows, columns = min(corners, key=squared_distance)
    return origin[0] + rows, origin[1] + columns


def _copies_of(hexes: Collection[Position], sources: dict[Position, Position]) -> list[Position]:
    wanted = set(hexes)
    return [new for new, old in sources.items() if old in wanted]


def _missing_links(positions: list[Position]) -> list[Position]:
    """The positions, and the shortest lines of hexes that join them into one piece."""
    joined, *rest = sorted(map(sorted, geometry.connected(positions)), key=len, reverse=True)
    while rest:
        _, start, end, part = min((distance(a, b), a, b, part) for part in rest for a in part for b in joined)
        rest.remove(part)
        while distance(start, end) > 1:
            start = min(geometry.neighbours(start), key=partial(distance, end))
            joined.append(start)
        joined += part
    return joined


def _restore_provinces(
    board: Board, ideal: dict[Position, Position], sources: dict[Position, Position]
) -> None:
    """Give each province that came out split, or smaller than two hexes, the hexes that it lacks."""
    reserved: set[Position] = set()

    def cost(new: Position) -> tuple[bool, bool, bool]:
        return new in reserved, new in sources and bool(board.province_at(sources[new])), new not in sources

    for province in sorted(board.provinces, key=lambda each: each.size):
        hexes = _copies_of(province.hexes, sources)
        if not hexes:
            seat = ideal[province.seat]
            hexes = [
                min(geometry.area(seat, 2), key=lambda new: (new in reserved, distance(seat, new), cost(new)))
            ]
        if len(hexes) == 1:
            hexes.append(min(geometry.neighbours(hexes[0]), key=cost))
        own = set(province.hexes)
        for new in _missing_links(hexes):
            if sources.get(new) not in own and new not in reserved:
                sources[new] = min(province.hexes, key=lambda old: distance(ideal[old], new))
            reserved.add(new)


def _place_contents(
    board: Board, ideal: dict[Position, Position], sources: dict[Position, Position]
) -> Scaling:
    """Put each piece and unit on the nearest free hex of its province, or else of its colour."""

    def region_of(old: Position) -> object:
        province = board.province_at(old)
        return province.seat if province else board[old].owner

    regions, copies = defaultdict[object, list[Position]](list), defaultdict[Position, list[Position]](list)
    for new, old in sources.items():
        regions[region_of(old)].append(new)
    for province in board.provinces:
        regions[province.seat] = max(geometry.connected(regions[province.seat]), key=len, default=[])
    for region in regions.values():
        for new in region:
            copies[sources[new]].append(new)

    scaling, occupied = Scaling(sources, {}, set()), set[Position]()
    for tile in sorted(board.values(), key=_precedence):
        old, region = tile.position, regions[region_of(tile.position)]
        free = [] if tile.is_free else [new for new in copies[old] if new not in occupied]
        if not free and not tile.is_free and tile.piece not in TREES:  # A forest shrinks with its land.
            free = [new for new in region if new not in occupied]
        if choices := free or copies[old] or region:
            scaling.targets[old] = min(sorted(choices), key=partial(distance, ideal[old]))
        if free:
            sources[scaling.targets[old]] = old
            occupied.add(scaling.targets[old])
            scaling.kept.add(old)
    return scaling


def _precedence(tile: Tile) -> tuple[bool, bool, bool]:
    """Capitals get a hex first, then units, then other buildings, then trees."""
    return tile.piece is not Piece.CAPITAL, tile.unit is None, tile.piece in TREES
