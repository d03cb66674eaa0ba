"""Terrain against the textbook diamond-square, which makes heights alone: python -m benchmarks.terrain"""

import subprocess
import sys
from functools import partial
from statistics import fmean

from antiyoy_codec.generators.terrain import generate_terrain
from benchmarks.baselines import textbook_diamond_square
from benchmarks.timing import race, report

SEEDS = range(5)

_PEAK = """
import resource, sys, time
from antiyoy_codec.generators.terrain import generate_terrain
start = time.perf_counter()
generate_terrain(4000, 4000, seed=1)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
verdict = "met" if peak <= 2048 else "MISSED"
print(f"4000x4000: {time.perf_counter() - start:.1f} s, peak {peak:.0f} MiB  (at most 2048: {verdict})")
"""


def main() -> None:
    usual = [partial(generate_terrain, 500, 500, seed=seed) for seed in SEEDS]
    tenfold = [partial(generate_terrain, 1581, 1581, seed=seed) for seed in SEEDS]
    baseline, *times = race(partial(textbook_diamond_square, 9, 1), *usual, *tenfold, rounds=5)
    small, large = fmean(times[: len(SEEDS)]), fmean(times[len(SEEDS) :])
    report("500x500 with road and rivers / textbook heights", small, baseline, at_most=1.0)
    report("ten times the area / 500x500", large, small, at_most=15)
    if sys.platform != "win32":
        sys.stdout.flush()
        subprocess.run([sys.executable, "-c", _PEAK], check=True)


if __name__ == "__main__":
    main()
