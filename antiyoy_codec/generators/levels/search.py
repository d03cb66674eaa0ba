"""The search for fair starts: which land each attempt gets, and when the result is good enough."""

from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count, repeat
from random import Random

from _lintkit.progress import Progress
from _lintkit.wording import plural, series
from antiyoy_codec.board.balance import FRONTIER_RATIO
from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.extras import require
from antiyoy_codec.generators.levels import generic_provinces, slay_provinces
from antiyoy_codec.generators.levels.generic_provinces import Freedom, Starts
from antiyoy_codec.generators.levels.grids import HexGrid
from antiyoy_codec.generators.levels.land import island, joined, trimmed
from antiyoy_codec.generators.seeds import derive

_LEAST_HEXES = {"generic": generic_provinces.LEAST_HEXES, "slay": slay_provinces.LEAST_HEXES}
_USUAL_LAND, _MOST_LAND, _HEXES_TO_A_PLAYER = 0.45, 0.72, 26
_TRIES, _PLAIN_TRIES, _EXACTING_TRIES = 100, 4, 20


class Search:
    """The search for fair starts. Each attempt gets some land, and the freedom to change it."""

    def __init__(self, grid: HexGrid, players: int, rules: str, size: str | None) -> None:
        self.grid, self.players, self.rules, self.size = grid, players, rules, size
        self.needed = players * _LEAST_HEXES[rules]
        self.at_size = f" at size {size}" if size else ""

    def new_lands(self, source: str, seed: int) -> Iterator[tuple[int, Freedom]]:
        """One generated land after another, with less sea when there are many players to fit."""
        make: Callable[[HexGrid, int, int], int] = island
        if source != "island":
            require(f"land from {source}", "numpy", "scipy")
            make = getattr(import_module("antiyoy_codec.generators.levels.map_land"), source)
        room = self.grid.all.bit_count()
        if (most := int(_MOST_LAND * room)) < self.needed:
            raise self._error(f"this symmetry leaves room for {most} hexes of land", "no symmetry")
        hexes = min(max(_HEXES_TO_A_PLAYER * self.players, int(_USUAL_LAND * room)), most)
        for attempt in count():
            yield self._one_piece(make(self.grid, hexes, derive(seed, "land", attempt))), Freedom(0.15, False)

    def given_land(self, dry: int, source: str) -> Iterator[tuple[int, Freedom]]:
        """The same land again and again: first to be left as it is, and then to lose a little coast."""
        land = self._one_piece(dry)
        if land.bit_count() < self.needed:
            ways = ("a bolder shape", "inverting it") if source == "picture" else ("more land",)
            raise self._error(f"the {source} gives {plural(land.bit_count(), 'hex', 'hexes')} of land", *ways)
        yield from repeat((land, Freedom(0)), 0 if source == "picture" else _EXACTING_TRIES)
        yield from repeat((land, Freedom(0.05)))

    def run(self, attempts: Iterator[tuple[int, Freedom]], rng: Random, progress: Progress) -> Starts:
        """The best starts found. The longer it takes, the less the search asks of frontiers and ties."""
        found: list[Starts] = []
        for attempt, (land, freedom) in zip(range(_TRIES), attempts, strict=False):
            progress("provinces", attempt, _TRIES)
            if land.bit_count() < self.needed:
                continue
            if self.rules == "slay":
                found += slay_provinces.deal(self.grid, land, self.players, rng)
            else:
                vary = attempt >= _PLAIN_TRIES
                found += generic_provinces.settle(self.grid, land, self.players, freedom, rng, vary=vary)
            if not freedom.only_sink_coast and self.grid.order == 1:
                found = [each for each in found if each.tie_proof]
            found.sort(key=lambda each: max(each.frontier_ratio, FRONTIER_RATIO) + (not each.tie_proof))
            limit = FRONTIER_RATIO + max(attempt + 1 - _EXACTING_TRIES, 0) / _EXACTING_TRIES
            if found and found[0].frontier_ratio + (not found[0].tie_proof and freedom.share > 0) <= limit:
                break
        if not found:
            raise GenerationError(
                f"{_TRIES} tries found no fair way to share this land among {self.players} players"
                f"{self.at_size}; try {self._ways_out('another seed')}"
            )
        progress("provinces", _TRIES, _TRIES)
        return found[0]

    def _one_piece(self, dry: int) -> int:
        land = joined(self.grid, dry)
        return trimmed(self.grid, land, self.players) if self.rules == "slay" else land

    def _error(self, amount: str, *ways: str) -> GenerationError:
        needs = f"{self.players} players need {self.needed}"
        return GenerationError(f"{amount}{self.at_size}, and {needs}; try {self._ways_out(*ways)}")

    def _ways_out(self, *others: str) -> str:
        ways = {
            "a larger size": self.size not in (None, "huge"),
            "fewer players": self.players > 2,
        }
        return series([*(way for way, is_open in ways.items() if is_open), *others], "or")
