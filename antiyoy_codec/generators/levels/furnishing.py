"""From a deal to all that stands on the map, in no format yet."""

from typing import NamedTuple

import numpy as np

from antiyoy_codec.board.enums import Piece
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.board.place_names import place_name
from antiyoy_codec.generators.levels.deal import Deal
from antiyoy_codec.generators.levels.region import Region

_WOODED = 0.1
_PLAIN_NAMES = 253


class Site(NamedTuple):
    """A hex. ``player`` counts from 0 in turn order, and a capital has the ``name`` of its province."""

    position: Position
    player: int | None
    piece: Piece
    name: str | None


def furnish(deal: Deal, middle: Position, rng: np.random.Generator) -> list[Site]:
    """Every hex with its owner, capital or tree, moved from around the origin to around ``middle``."""
    land, leaders = deal.land, len(deal.provinces)
    seats = rng.permutation(leaders * land.order).reshape(land.order, leaders).tolist()
    owners: dict[int, int] = {}
    capitals: list[int] = []
    for image, players in zip(land.images.tolist(), seats, strict=True):
        for player, provinces, lone in zip(players, deal.provinces, deal.lone_hexes, strict=True):
            owners |= {image[hex_]: player for patch in (*provinces, lone) for hex_ in patch}
            capitals += [image[province[0]] for province in provinces]

    numbers = rng.permutation(max(len(capitals), _PLAIN_NAMES)).tolist()
    names = dict(zip(capitals, map(place_name, numbers), strict=False))
    pieces = {hex_: Piece.PALM if land.is_coast(hex_) else Piece.PINE for hex_ in _trees(land, deal, rng)}
    pieces |= dict.fromkeys(capitals, Piece.CAPITAL)
    return [
        Site((row + middle[0], column + middle[1]), owners.get(at), pieces.get(at, Piece.NONE), names.get(at))
        for at, (row, column) in enumerate(land.positions)
    ]


def _trees(land: Region, deal: Deal, rng: np.random.Generator) -> list[int]:
    """A tenth of the land, as far as the groves allow: the same for each player, and in loose woods."""
    chance = rng.normal(size=len(land))
    fertility = chance + 0.35 * land.around(chance)
    wanted = _WOODED * len(land) / (len(deal.provinces) * land.order)
    offered = [min(map(len, grove)) for grove in deal.groves]
    trees = []
    for grove, room in zip(deal.groves, offered, strict=True):
        count = min(round(wanted * room / max(sum(offered), 1)), room)
        for hexes in grove:
            trees += sorted(hexes, key=lambda hex_: -fertility[hex_])[:count]
    return list(land.images[:, trees].ravel().tolist())
