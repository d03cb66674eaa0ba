"""Who gets what."""

from typing import NamedTuple

from antiyoy_codec.generators.levels.region import Region


class Deal(NamedTuple):
    """The land of the leading players, by leader. Under a symmetry the other players own its images.

    A province lists its capital first. Each of ``groves`` offers every leader some hexes, and all leaders
    get the same number of trees from it. A deal is ``tie_proof`` if it stays fair whoever gets the hexes
    that are equally near to two players.
    """

    land: Region
    provinces: list[list[list[int]]]
    lone_hexes: list[list[int]]
    groves: list[list[list[int]]]
    tie_proof: bool = True
