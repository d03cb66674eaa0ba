"""How fair a board is: the land nearest to each kingdom, how exposed it is, and who is favoured."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from _lintkit.wording import series
from antiyoy_codec.board.board import Board, Province
from antiyoy_codec.board.economy import ECONOMIES
from antiyoy_codec.board.enums import Owner
from antiyoy_codec.board.geometry import Position, neighbours

SHARE_RATIO = 1.25
"""Shares count as equal while the largest is at most this many times the smallest."""
FRONTIER_RATIO = 1.5
"""The same for frontiers."""


class Sphere(NamedTuple):
    """The land that is fewer steps over land from one kingdom's provinces than from any other's.

    ``frontier`` is the part of it that touches land outside it. ``distance`` is the number of steps from the
    kingdom to the nearest other one, or None if no way over land leads to one. ``rivals`` are the kingdoms
    whose spheres touch it, directly or across one hex that is in no sphere. ``income`` is what its hexes
    would earn.
    """

    hexes: frozenset[Position]
    frontier: frozenset[Position]
    distance: int | None
    rivals: frozenset[Owner]
    income: int


def spheres(board: Board) -> dict[Owner, Sphere]:
    """Each kingdom's sphere, in turn order. A hex that is equally near to two kingdoms is in neither."""
    nearest = _two_nearest_kingdoms(board)
    hexes: dict[Owner, set[Position]] = {owner: set() for owner in board.kingdoms}
    distances: dict[Owner, list[int]] = {owner: [] for owner in board.kingdoms}
    for position, steps in nearest.items():
        if steps:
            (owner, least), *second = steps.items()
            if not second or least < second[0][1]:
                hexes[owner].add(position)
            if second and least == 0:
                distances[owner].append(second[0][1])

    def frontier(own: set[Position]) -> frozenset[Position]:
        return frozenset(at for at in own if any(tile.position not in own for tile in board.neighbours(at)))

    rivals, economy = _rivals(board, hexes), ECONOMIES.get(board.rules, ECONOMIES["def"])
    return {
        owner: Sphere(
            hexes=frozenset(own),
            frontier=frontier(own),
            distance=min(distances[owner], default=None),
            rivals=frozenset(rivals[owner] - {owner}),
            income=economy.income_of(board[at].piece for at in own),
        )
        for owner, own in hexes.items()
    }


def _rivals(board: Board, hexes: Mapping[Owner, set[Position]]) -> dict[Owner, set[Owner]]:
    """For each kingdom, the kingdoms whose spheres meet its own. It may be among them itself."""
    sphere_at = {at: owner for owner, own in hexes.items() for at in own}
    rivals: dict[Owner, set[Owner]] = {owner: set() for owner in hexes}
    for at in board:
        around = {sphere_at[near] for near in neighbours(at) if near in sphere_at}
        for owner in [sphere_at[at]] if at in sphere_at else around:
            rivals[owner] |= around
    return rivals


def _two_nearest_kingdoms(board: Board) -> dict[Position, dict[Owner, int]]:
    """For each hex, the steps to the nearest kingdom and then to the second nearest, where there are any."""
    nearest: dict[Position, dict[Owner, int]] = {position: {} for position in board}
    queue = [(at, province.owner, 0) for province in board.provinces for at in province.hexes]
    for position, owner, _ in queue:
        nearest[position][owner] = 0
    for position, owner, steps in queue:
        for near in neighbours(position):
            found = nearest.get(near)
            if found is not None and len(found) < 2 and owner not in found:
                found[owner] = steps + 1
                queue.append((near, owner, steps + 1))
    return nearest


class _Figure(NamedTuple):
    """One opening figure. A kingdom's score adds up ``weight * ln(1 + value)`` over the figures."""

    advantage: str
    weight: float
    value: Callable[[Sphere, tuple[Province, ...]], int]


# The weights were fitted to who wins published levels when HD's computer player takes every seat.
_FIGURES = (
    _Figure("more income within reach", 1.35, lambda sphere, _: sphere.income),
    _Figure("fewer rivals", -2.53, lambda sphere, _: len(sphere.rivals)),
    _Figure("more money", 0.78, lambda _, held: sum(each.money for each in held)),
)
_EVEN_SCORES = _FIGURES[0].weight * math.log(SHARE_RATIO)
"""Scores count as even while they differ by no more than equal shares can make them."""

_ADVICE = "Figures are a rough guide: antiyoy playtest shows who wins."


def favoured(board: Board, by_owner: Mapping[Owner, Sphere]) -> tuple[list[Owner], str]:
    """Return the kingdoms with the best opening figures, and a sentence that gives those figures.

    ``by_owner`` is ``spheres(board)``. No kingdom is returned if all are about even.
    """
    if len(by_owner) < 2:
        return [], "No kingdom is favoured: there are fewer than two."
    values = {
        owner: [figure.value(sphere, board.kingdoms[owner]) for figure in _FIGURES]
        for owner, sphere in by_owner.items()
    }
    scores = {
        owner: sum(
            figure.weight * math.log1p(max(value, 0)) for figure, value in zip(_FIGURES, own, strict=True)
        )
        for owner, own in values.items()
    }
    first, last = max(scores, key=scores.__getitem__), min(scores, key=scores.__getitem__)
    if scores[first] - scores[last] <= _EVEN_SCORES:
        return [], f"Income, rivals and money, taken together, favour no kingdom. {_ADVICE}"
    leaders = [owner for owner in values if values[owner] == values[first]]
    reasons = [
        f"{figure.advantage} ({best:,} against {worst:,})"
        for figure, best, worst in zip(_FIGURES, values[first], values[last], strict=True)
        if figure.weight * (best - worst) > 0
    ]
    verb = "has" if len(leaders) == 1 else "have"
    claim = f"The opening figures favour {series(leaders)}, which {verb} {series(reasons)}"
    return leaders, f"{claim} than {last}. {_ADVICE}"
