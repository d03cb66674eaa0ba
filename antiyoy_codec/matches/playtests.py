"""``playtest``: the computer plays a level many times, to show who wins."""

from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from typing import Self

import attrs

from _lintkit.progress import Progress, silent
from _lintkit.wording import plural, series
from antiyoy_codec.board import GoalKind, Level, Owner
from antiyoy_codec.codes import as_level
from antiyoy_codec.errors import require_type, type_error
from antiyoy_codec.fields.types import BOOL, COUNT
from antiyoy_codec.hd import HdLevel
from antiyoy_codec.matches.trials import MAX_LAPS, Outcome, Trials

DEFAULT_MATCHES = 20


@attrs.frozen
class Playtest:
    """The result of ``playtest``: an outcome for each match, and what they add up to.

    Colours are those of the level's own format. Each count lists every kingdom, in turn order.
    """

    outcomes: tuple[Outcome, ...]
    _trials: Trials = attrs.field(eq=False, repr=False)

    @property
    def turned(self) -> bool:
        """Whether the matches go through the turned and mirrored copies of the level."""
        return self._trials.turned

    @property
    def wins(self) -> dict[Owner, int]:
        """How many matches each kingdom won."""
        return self._count(each.winner for each in self.outcomes)

    @property
    def first_out(self) -> dict[Owner, int]:
        """In how many matches each kingdom was the first to fall."""
        return self._count(each.first_out for each in self.outcomes)

    @property
    def unfinished(self) -> int:
        """How many matches had no winner after 200 laps, or once nobody could attack any more."""
        return sum(each.winner is None for each in self.outcomes)

    @property
    def median_laps(self) -> int | None:
        """The usual length of the matches that were won, or None if none was."""
        laps = sorted(each.laps for each in self.outcomes if each.winner)
        return laps[(len(laps) - 1) // 2] if laps else None

    @property
    def caveats(self) -> list[str]:
        """A sentence for each way in which these matches differ from real play of the level."""
        stopped = sum(each.winner is None and 0 < each.laps < MAX_LAPS for each in self.outcomes)
        early = f"{plural(stopped, 'match', 'matches')} stopped once nobody could attack any more."
        return [*([early] if stopped else []), *_caveats(self._trials)]

    def saved_match(self, index: int) -> HdLevel:
        """Play the match that has, or would have, this index in ``outcomes``; return it as a saved match."""
        return self._trials.play(COUNT.accept(index, "index"))[0].saved()

    def play_more(
        self, matches: int, *, progress: Progress | None = None, executor: Executor | None = None
    ) -> Self:
        """Return this playtest with more matches: the same as if all had been asked for at once."""
        if not (progress is None or callable(progress)):
            raise type_error("progress", f"expected a function, not {type(progress).__name__}")
        require_type(executor, Executor | None, "executor", "a concurrent.futures.Executor")
        first, progress = len(self.outcomes), progress or silent
        numbers = range(first, first + COUNT.accept(matches, "matches"))
        play = self._trials.outcome
        outcomes = list(self.outcomes)
        progress("Playing", 0, len(numbers))
        for outcome in executor.map(play, numbers) if executor else map(play, numbers):
            outcomes.append(outcome)
            progress("Playing", len(outcomes) - first, len(numbers))
        return attrs.evolve(self, outcomes=tuple(outcomes))

    def _count(self, colours: Iterable[Owner | None]) -> dict[Owner, int]:
        counts = Counter(colours)
        return {kingdom: counts[kingdom] for kingdom in self._trials.level.board.kingdoms}


def playtest(
    level: Level,
    matches: int = DEFAULT_MATCHES,
    seed: int = 0,
    *,
    turned: bool = False,
    progress: Progress | None = None,
    executor: Executor | None = None,
) -> Playtest:
    """Let HD's computer player play every seat of a level, so many times, and return the outcomes.

    With ``turned``, the matches go through the level's 12 turned and mirrored copies, which evens out the
    computer's tie-breaks. Classic and legacy levels are converted, and always turned.

    ``progress(stage, done, total)`` is called after each match, and an exception in it stops the playtest.
    All the work is done in this thread, unless an ``executor`` is given; the result is the same.
    Raises LevelCodeError if HD cannot play the level.
    """
    level = as_level(level)
    require_type(seed, int, "seed", "an integer")
    trials = Trials(level, seed, BOOL.accept(turned, "turned") or level.format != "hd")
    return Playtest((), trials).play_more(matches, progress=progress, executor=executor)


def _caveats(trials: Trials) -> Iterator[str]:
    level, board = trials.level, trials.level.board
    if len(board.kingdoms) == 1:
        yield "There is only one kingdom, so it has won before any move."
    elif not trials.can_be_fought():
        pairs = "no two kingdoms that share an island are at war"
        yield f"Nobody can attack: {pairs if board.diplomacy else 'no two kingdoms share an island'}."
    if level.format != "hd":
        has_goal = level.format == "classic" and level.goal.kind is not GoalKind.DEFAULT
        left_out = (
            "rules and computer player, and this level's goal," if has_goal else "rules and computer player"
        )
        yield f"The level was converted to HD: the original game's {left_out} are not modelled."
    if board.diplomacy:
        yield "Diplomacy is on, but the computer's diplomacy is not modelled: nobody sends letters."
    if humans := [each for each in board.humans if each in board.kingdoms]:
        seats = "the human seats" if board.random_start else series(humans)
        yield f"The computer also played {seats}, where a human may do better or worse."
