"""How often the best start of a generated HD level wins, on dice that the generator has not seen.

python -m benchmarks.fair_levels [LEVELS [MATCHES [--no-playtest]]]
"""

import sys
import time
from statistics import median

import antiyoy_codec as ac
from antiyoy_codec.generators.levels import generate_level

_FRESH_SEED = -1


def main(levels: int, matches: int, playtest: bool) -> None:
    """Print a line for each number of players."""
    for players in 2, 3, 4:
        best_shares, seconds, all_can_win, unfinished = [], [], 0, 0
        for seed in range(levels):
            start = time.process_time()
            level = generate_level(players=players, to="hd", playtest=playtest, seed=seed)
            seconds.append(time.process_time() - start)
            result = ac.playtest(level, matches, _FRESH_SEED)
            best_shares.append(max(result.wins.values()) / max(matches - result.unfinished, 1))
            all_can_win += min(result.wins.values()) > 0
            unfinished += result.unfinished
        print(
            f"{players} players: the best start has a median of {median(best_shares):.0%} of the wins"
            f" (worst {max(best_shares):.0%}); everyone wins some on {all_can_win} of {levels} levels;"
            f" {unfinished / levels / matches:.0%} unfinished; {median(seconds):.1f} s a level",
            flush=True,
        )


if __name__ == "__main__":
    numbers = [int(each) for each in sys.argv[1:] if each.isdecimal()]
    main(*[*numbers, *[15, 50][len(numbers) :]], playtest="--no-playtest" not in sys.argv)
