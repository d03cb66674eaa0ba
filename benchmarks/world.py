"""A whole world at 40% land against textbook diamond-square heights, and how its cost grows."""

from collections.abc import Callable
from contextlib import suppress

from antiyoy_codec.generators import GenerationError
from antiyoy_codec.generators.world import generate_world
from benchmarks.baselines import textbook_diamond_square
from benchmarks.timing import race, report

FORTY_PERCENT = {
    "large": {"count": 3, "size": "8.6%"},
    "medium": {"count": 5, "size": "2.2%"},
    "small": {"count": 12, "size": "0.25%"},
    "tiny": {"tiles": "0.2%"},
    "players": {"count": 4},
}
TOO_MUCH = FORTY_PERCENT | {"large": {"count": 6, "size": "12%"}}

# A seed decides how hard the masses are to place, so every job covers several.
SEEDS = range(3)


def worlds(side: int) -> Callable[[], object]:
    return lambda: [generate_world(side, side, FORTY_PERCENT, seed=seed) for seed in SEEDS]


def failures() -> None:
    for seed in SEEDS:
        with suppress(GenerationError):
            generate_world(4000, 4000, TOO_MUCH, seed=seed)


def main() -> None:
    land = generate_world(500, 500, FORTY_PERCENT, seed=0).land.mean()
    print(f"Times are for {len(SEEDS)} seeds; land is {land:.1%}.")
    baseline, tenth, usual, tenfold, failure = race(
        lambda: [textbook_diamond_square(9, seed) for seed in SEEDS],
        worlds(158),
        worlds(500),
        worlds(1581),
        failures,
        rounds=3,
    )
    report("500x500 world / textbook diamond-square", usual, baseline, at_most=5)
    report("500x500 world / 158x158 world", usual, tenth, at_most=15)
    report("1581x1581 world / 500x500 world", tenfold, usual, at_most=15)
    report("4000x4000 failure to place / textbook diamond-square", failure, baseline, at_most=5)


if __name__ == "__main__":
    main()
