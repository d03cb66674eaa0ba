"""How often a playtest, and the opening figures, name the game's own winner; and what a match costs.

python -m benchmarks.playtest [SEED]
"""

import json
import sys
import time
from collections.abc import Collection, Mapping
from statistics import fmean

import antiyoy_codec as ac
from benchmarks.baselines import split_to_objects
from benchmarks.timing import corpus, report

MATCHES = 12


def leaders(wins: Mapping[ac.Owner, int]) -> list[ac.Owner]:
    """Return the kingdoms with the most wins."""
    return [colour for colour, count in wins.items() if count == max(wins.values())]


def agreement(named: Collection[str], game_wins: Mapping[ac.Owner, int]) -> float:
    """Return the chance that one of the kingdoms named is the one that won most in the game, ties split."""
    best = leaders(game_wins)
    return sum(colour in best for colour in named) / len(named) / len(best)


def main() -> None:
    """Playtest each level whose winners the game recorded."""
    seed = int(sys.argv[1]) if sys.argv[1:] else 0
    codes = [path.read_text(encoding="utf-8") for path in corpus("antiyoy/classic").iterdir()]
    lines = (corpus("antiyoy") / "wins-hd.jsonl").read_text(encoding="utf-8").splitlines()
    scores: dict[str, list[float]] = {"playtest": [], "favoured": [], "chance": []}
    seconds, baselines, unfinished = 0.0, [], 0
    for record in map(json.loads, lines):
        level = ac.load(corpus("antiyoy/hd") / f"{record['name']}.txt")
        start = time.process_time()
        result = ac.playtest(level, MATCHES, seed)
        played = time.process_time()
        for code in codes:
            split_to_objects(code)
        seconds += played - start
        baselines.append(time.process_time() - played)
        unfinished += result.unfinished
        if record["wins"]:
            kingdoms = list(level.board.kingdoms)
            scores["playtest"].append(agreement(leaders(result.wins), record["wins"]))
            scores["favoured"].append(agreement(ac.summary(level)["favoured"] or kingdoms, record["wins"]))
            scores["chance"].append(agreement(kingdoms, record["wins"]))
    for method, values in scores.items():
        print(
            f"{method:9} names the game's most frequent winner on {fmean(values):.1%} of {len(values)} levels"
        )
    print(f"unfinished: {unfinished / MATCHES / len(lines):.1%} of the matches")
    baseline = fmean(baselines) / len(codes)
    report("a match / split_to_objects", seconds / MATCHES / len(lines), baseline, 180)


if __name__ == "__main__":
    main()
