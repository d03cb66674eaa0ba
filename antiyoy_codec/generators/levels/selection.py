"""Choosing, among candidate levels, the one that is fairest in play."""

import math
from collections.abc import Collection, Iterator
from itertools import islice

from _lintkit.progress import Progress
from antiyoy_codec.analysis.balance import spheres
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.generators.levels.candidates import Candidate
from antiyoy_codec.hd.enums import HD_SIZES
from antiyoy_codec.matches.playtests import Playtest, playtest

_BUDGET = 5_800_000
"""The work allowed, in steps of about a microsecond. Counting work, not time, lets a seed give one level."""
_STEPS_FOR_A_HEX = 4
"""What each hex costs in a lap, besides one step for each player."""
_LAPS_FOR_AN_ATTEMPT = 15
"""What one attempt of the search for starts costs, in laps of play."""
_DRAWS_FOR_EQUAL_RIVALS = 8

# How alike the seats' chances are in a fair level and in an ordinary one, as Dirichlet concentrations.
_FAIR, _ORDINARY = 15.0, 0.4
_PENALTY_FOR_UNFINISHED = 0.5


class _Budget:
    """Counts the work done, and reports it as progress."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._spent = progress, 0
        progress("playtests", 0, 100)

    @property
    def is_spent(self) -> bool:
        return self._spent >= _BUDGET

    def spend(self, level: AnyLevel, laps: int) -> None:
        self._spent += max(laps, 1) * len(level.board) * (_STEPS_FOR_A_HEX + len(level.board.kingdoms))
        self._progress("playtests", min(100 * self._spent // _BUDGET, 99), 100)


def fairest(candidates: Iterator[Candidate], seed: int, progress: Progress) -> AnyLevel:
    """Return the candidate with the best evidence of fair play. There must be at least one.

    The next match always goes to the most promising candidate. When all look less fair than an untried one
    would, a new one is drawn. So a lopsided level costs two or three matches, and a good one gets the rest.
    """
    budget = _Budget(progress)
    levels = _with_equal_rivals(candidates, budget)
    best = next(levels)
    if HD_SIZES.holds(best.board):  # The largest classic levels are too large for HD, and so for a playtest.
        levels = (each for each in levels if HD_SIZES.holds(each.board))
        results = {best: playtest(best, 0, seed)}
        while not budget.is_spent:
            if _evidence_of_fairness(results[best]) < 0 and (fresh := next(levels, None)):
                best = fresh
                results.setdefault(best, playtest(best, 0, seed + len(results)))
            results[best] = results[best].play_more(1)
            budget.spend(best, results[best].outcomes[-1].laps)
            best = max(results, key=lambda level: _evidence_of_fairness(results[level]))
    progress("playtests", 100, 100)
    return best


def _with_equal_rivals(candidates: Iterator[Candidate], budget: _Budget) -> Iterator[AnyLevel]:
    """Yield levels whose seats have equally many rivals, or else the most nearly equal of a few."""
    while not budget.is_spent:
        by_difference: dict[int, AnyLevel] = {}
        for level, attempts in islice(candidates, _DRAWS_FOR_EQUAL_RIVALS):
            budget.spend(level, attempts * _LAPS_FOR_AN_ATTEMPT)
            rivals = [len(each.rivals) for each in spheres(level.board).values()]
            by_difference.setdefault(max(rivals) - min(rivals), level)
            if 0 in by_difference or budget.is_spent:
                break
        if not by_difference:
            return
        yield by_difference[min(by_difference)]


def _evidence_of_fairness(result: Playtest) -> float:
    """Return the log of how much likelier these wins are in a fair level than in an ordinary one.

    It is 0 before the second match. Matches that nobody wins count against a level.
    """
    wins = result.wins.values()
    evidence = _log_likelihood(wins, _FAIR) - _log_likelihood(wins, _ORDINARY)
    return round(evidence - _PENALTY_FOR_UNFINISHED * result.unfinished, 6)  # Platforms round differently.


def _log_likelihood(wins: Collection[int], concentration: float) -> float:
    """Return the log of the chance of a run of wins, if the seats' chances are drawn from a Dirichlet."""
    total = concentration * len(wins)
    seats = sum(math.lgamma(concentration + count) - math.lgamma(concentration) for count in wins)
    return seats + math.lgamma(total) - math.lgamma(total + sum(wins))
