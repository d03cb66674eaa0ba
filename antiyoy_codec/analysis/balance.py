"""How fair a board is: the land nearest to each kingdom, how exposed it is, and who is favoured."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from _lintkit.wording import plural, series
from antiyoy_codec.board.board import Board, Province
from antiyoy_codec.board.enums import Owner
from antiyoy_codec.board.geometry import Position, neighbours

SHARE_RATIO = 1.25
"""Shares, land, money or armies count as equal while the largest is at most this many times the smallest."""
FRONTIER_RATIO = 1.5
"""The same for frontiers."""


class Sphere(NamedTuple):
    """The land that is fewer steps over land from one kingdom's provinces than from any other's.

    ``frontier`` is the part of it that touches land outside it. ``distance`` is the number of steps from the
    kingdom to the nearest other one, or None if no way over land leads to one.
    """

    hexes: frozenset[Position]
    frontier: frozenset[Position]
    distance: int | None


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

    return {
        owner: Sphere(frozenset(own), frontier(own), min(distances[owner], default=None))
        for owner, own in hexes.items()
    }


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


class _Measure(NamedTuple):
    """One way to compare kingdoms. ``best`` is ``max`` or ``min``."""

    advantage: str
    value: Callable[[Sphere, tuple[Province, ...]], int]
    unit: tuple[str, str]
    best: Callable[[list[int]], int] = max
    ratio: float = SHARE_RATIO


def _strength(provinces: tuple[Province, ...]) -> int:
    return sum(rank.number if rank.is_known else 1 for each in provinces for rank in each.army)


_HEXES = "hex", "hexes"
_MEASURES = (
    _Measure("the largest share of the land", lambda sphere, _: len(sphere.hexes), _HEXES),
    _Measure("the most land at the start", lambda _, held: sum(each.size for each in held), _HEXES),
    _Measure("the most money", lambda _, held: sum(each.money for each in held), ("coin", "coins")),
    _Measure("the strongest army", lambda _, held: _strength(held), ("strength point", "strength points")),
    _Measure("the shortest frontier", lambda sphere, _: len(sphere.frontier), _HEXES, min, FRONTIER_RATIO),
)


def favoured(board: Board, by_owner: Mapping[Owner, Sphere]) -> tuple[list[Owner], str]:
    """The kingdoms that start best, and a sentence that says why. ``by_owner`` is ``spheres(board)``.

    They are those that lead in the first measure that is unequal. The sentence also gives each later
    unequal measure in which they lead.
    """
    if len(by_owner) < 2:
        return [], "No kingdom is favoured: there are fewer than two."
    leaders: list[Owner] = []
    reasons = []
    for measure in _MEASURES:
        values = {owner: measure.value(sphere, board.kingdoms[owner]) for owner, sphere in by_owner.items()}
        low, high = min(values.values()), max(values.values())
        if high == low or high <= measure.ratio * low:
            continue
        best = measure.best([low, high])
        leaders = leaders or [owner for owner, value in values.items() if value == best]
        if all(values[owner] == best for owner in leaders):
            last = max(values, key=lambda owner: abs(values[owner] - best))
            figures = f"{plural(best, *measure.unit)}, against {values[last]:,} for {last}"
            reasons.append(f"{measure.advantage} ({figures})")
    if not leaders:
        return [], "No kingdom is favoured: shares, land, money, armies and frontiers are about equal."
    verb = "is favoured: it has" if len(leaders) == 1 else "are favoured: they have"
    return leaders, f"{series(leaders).capitalize()} {verb} {series(reasons)}."
