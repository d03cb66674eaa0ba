"""Many generated levels, each checked and audited: python -m benchmarks.generated_levels [COUNT [FIRST_SEED]]

The audit, which the tests use too, works from the code's text. The exit status is 1 if any level fails.
"""

import itertools
import random
import sys
import time
from collections import Counter, defaultdict
from statistics import median
from typing import Any

import antiyoy_codec as ac
from _lintkit import console
from _lintkit.batch import with_progress
from antiyoy_codec.generators import GenerationError
from antiyoy_codec.generators.levels import generate_level
from benchmarks.level_audit import audit, frontier_ratio, ratios

SIZES = ("small", "medium", "big", "huge")
KEYS = ("land", "size", "players", "rules", "to", "symmetry")
CHOICES = (
    ("island", "terrain", "world"),
    SIZES,
    range(2, 11),
    ("generic", "slay"),
    ("classic", "legacy", "hd"),
)


def requests() -> list[dict[str, Any]]:
    """Every request that must succeed, and then in a shuffled order every symmetric one that hexes allow."""
    plain = [each for each in itertools.product(*CHOICES) if each[1] != "small" or each[2] <= 6]
    symmetric = [(*each, "mirror") for each in plain if each[2] % 2 == 0]
    symmetric += [(*each, "rotational") for each in plain if each[2] not in (5, 7)]
    symmetric += [(*each, "double-mirror") for each in plain if each[2] in (4, 8) and each[3] == "generic"]
    random.Random(0).shuffle(symmetric)
    return [dict(zip(KEYS, each, strict=True)) for each in [*((*each, None) for each in plain), *symmetric]]


def main(count: int = 1000, first_seed: int = 0) -> int:
    problems = Counter(dict.fromkeys(("refused", "failed the audit", "error", "warning", "note"), 0))
    worst: dict[str, float] = defaultdict(float)
    seconds: dict[tuple[str, str], list[float]] = defaultdict(list)
    frontiers: dict[int, list[float]] = defaultdict(list)
    seeds = with_progress(range(first_seed, first_seed + count), "Generating", "levels")
    for seed, request in zip(seeds, itertools.cycle(requests())):
        try:
            start = time.process_time()
            code = ac.dumps(generate_level(**request, playtest=False, seed=seed))
            seconds[request["size"], request["rules"]].append(time.process_time() - start)
            problems.update(diagnostic.severity.value for diagnostic in ac.check(code))
            level = audit(code, tie_proof=not request["symmetry"], **{key: request[key] for key in KEYS[1:]})
        except (GenerationError, AssertionError) as error:
            problems["refused" if isinstance(error, GenerationError) else "failed the audit"] += 1
            console.say(f"seed {seed}, {request}: {error}")
            continue
        if request["rules"] == "generic":
            worst |= {reading: max(worst[reading], float(ratio)) for reading, ratio in ratios(level).items()}
            frontiers[request["players"]].append(frontier_ratio(level))

    print(f"{count:,} levels: " + ", ".join(f"{name} {number}" for name, number in problems.items()))
    for reading, ratio in worst.items():
        print(f"largest share / smallest, tied hexes {reading:21} {ratio:.3f}")
    for players, each in sorted(frontiers.items()):
        print(f"frontier ratio, {players:2} players: median {median(each):.2f}, worst {max(each):.2f}")
    for (size, rules), times in seconds.items():
        spread = f"median {median(times):.2f} s, slowest {max(times):.2f} s"
        print(f"{size:6} {rules:7} {len(times):5} levels, {spread}")
    return int(problems.total() > problems["note"])


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3])))
