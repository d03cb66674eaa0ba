"""The search for fair starts: one attempt after another, until the result is good enough."""

from collections.abc import Iterator
from importlib import import_module
from itertools import repeat
from random import Random
from typing import NamedTuple

from _lintkit.progress import Progress
from _lintkit.wording import plural, series
from antiyoy_codec.analysis.balance import FRONTIER_RATIO
from antiyoy_codec.generators.errors import GenerationError, require
from antiyoy_codec.generators.levels.generic_provinces import ProvinceSearch, Starts
from antiyoy_codec.generators.levels.grids import HexGrid
from antiyoy_codec.generators.levels.land import island, joined, largest_island, trimmed
from antiyoy_codec.generators.levels.slay_provinces import deal

_TRIES, _PLAIN_TRIES, _EXACTING_TRIES = 100, 4, 20
_LEAST_HEXES_TO_A_PLAYER = {"generic": 8, "slay": 4}
_USUAL_LAND, _MOST_LAND, _HEXES_TO_A_PLAYER = 0.45, 0.72, 26
_MOST_SUNK, _MOST_CHANGED = 0.05, 0.15
"""The share of given land that may be sunk from its coast, and of new land that may be sunk or raised."""


class Search(NamedTuple):
    """A request. ``source`` is "island", "terrain", "world", "picture" or "level"."""

    grid: HexGrid
    source: str
    players: int
    rules: str
    size: str | None
    rng: Random

    def run(self, dry: int, progress: Progress) -> Starts:
        """The best starts on new land or on ``dry``. The longer it takes, the less it asks of them."""
        is_given, found = self.source in ("picture", "level"), list[Starts]()
        lands = self._given_land(dry) if is_given else self._new_lands()
        for attempt, land in zip(range(_TRIES), lands, strict=False):
            progress("provinces", attempt, _TRIES)
            if land and self.rules == "slay":
                found += deal(self.grid, land, self.players, self.rng)
            elif land:
                keep = (found or attempt < _EXACTING_TRIES) if self.source == "level" else attempt < 2
                change = _MOST_CHANGED if not is_given else 0 if keep else _MOST_SUNK
                search = ProvinceSearch(self.grid, land, self.players, self.rng, vary=attempt >= _PLAIN_TRIES)
                found += search.run(change, only_sink_coast=is_given)
            if found and min(map(self._badness, found)) <= max(attempt / _EXACTING_TRIES - 1, 0):
                break
        if not found:
            what = f"{attempt + 1} tries found no fair way to share this land among {self.players} players"
            raise self._error(what, "", "another seed")
        progress("provinces", _TRIES, _TRIES)
        best = min(found, key=lambda starts: (self._badness(starts), starts.extra_rivals))
        return best._replace(attempts=attempt + 1)

    def _badness(self, starts: Starts) -> float:
        """0 for ideal starts. Being tie-proof matters most on land that can simply be replaced."""
        ties = {"level": 0.01, "picture": 1}.get(self.source, 1 if self.grid.order > 1 else 100)
        return max(starts.frontier_ratio - FRONTIER_RATIO, 0) + (0 if starts.tie_proof else ties)

    def _new_lands(self) -> Iterator[int]:
        make, room = island, self.grid.all.bit_count()
        if self.source != "island":
            require(f"land from {self.source}", "numpy", "scipy")
            make = getattr(import_module("antiyoy_codec.generators.levels.map_land"), self.source)
        self._check_room(most := int(_MOST_LAND * room), "this symmetry leaves room for", "no symmetry")
        hexes = min(max(_HEXES_TO_A_PLAYER * self.players, int(_USUAL_LAND * room)), most)
        while True:
            land = self._one_piece(make(self.grid, hexes, self.rng.getrandbits(64)))
            yield land if land.bit_count() >= self.players * _LEAST_HEXES_TO_A_PLAYER[self.rules] else 0

    def _given_land(self, dry: int) -> Iterator[int]:
        ways = ("a bolder shape", "inverting it") if self.source == "picture" else ("more land",)
        mainland = largest_island(self.grid, dry) if self.source == "level" else joined(self.grid, dry)
        part = "'s largest island" if self.source == "level" and mainland != dry else ""
        self._check_room(mainland.bit_count(), f"the {self.source}{part} gives", *ways)
        return repeat(self._one_piece(mainland), _EXACTING_TRIES if self.rules == "slay" else _TRIES)

    def _one_piece(self, dry: int) -> int:
        return trimmed(self.grid, joined(self.grid, dry), self.players if self.rules == "slay" else 1)

    def _check_room(self, hexes: int, cause: str, *ways: str) -> None:
        if hexes < (needed := self.players * _LEAST_HEXES_TO_A_PLAYER[self.rules]):
            what = f"{cause} {plural(hexes, 'hex', 'hexes')} of land"
            raise self._error(what, f", and {self.players} players need {needed}", *ways)

    def _error(self, what: str, why: str, *ways: str) -> GenerationError:
        larger = ["a larger size"] * (self.source != "level" and self.size != "huge")
        advice = series([*larger, *["fewer players"] * (self.players > 2), *ways], "or")
        return GenerationError(f"{what}{f' at size {self.size}' if self.size else ''}{why}; try {advice}")
