"""Frontiers and time, against another version: python -m benchmarks.level_frontiers OTHER_CHECKOUT [SEEDS]

Each version makes the same requests in a process of its own, and the two take turns.
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import mean, median

from benchmarks.level_audit import frontier_ratio, parse, ratios
from benchmarks.timing import ROOT

REQUESTS = [
    {"players": players, "size": size} for size in ("small", "medium", "big", "huge") for players in (4, 6)
]
REQUESTS += [
    {"players": players, "symmetry": each} for each in ("mirror", "rotational") for players in (4, 6)
]
REQUESTS += [{"players": players, "land": each} for each in ("terrain", "world") for players in (4, 6)]

WORKER = """
import json, sys, time
from antiyoy_codec import dumps
from antiyoy_codec.generators.levels import generate_level

request, seeds = json.loads(sys.argv[1])
generate_level(**request, seed=0)
for seed in range(seeds):
    start = time.process_time()
    code = dumps(generate_level(**request, seed=seed))
    print(json.dumps([time.process_time() - start, code]))
"""


def measure(checkout: Path, request: dict[str, object], seeds: int) -> tuple[float, str]:
    """The mean seconds for a level, and a line about the levels' frontiers and shares."""
    call = [sys.executable, "-c", WORKER, json.dumps([request, seeds])]
    lines = subprocess.run(call, cwd=checkout, capture_output=True, text=True, check=True).stdout.splitlines()
    times, codes = zip(*map(json.loads, lines), strict=True)
    levels = list(map(parse, codes))
    frontiers, shares = list(map(frontier_ratio, levels)), max(ratios(each)["split"] for each in levels)
    figures = (
        f"{median(frontiers):5.2f} {max(frontiers):5.2f} {float(shares):5.2f} {mean(times) * 1e3:4.0f} ms"
    )
    return mean(times), figures


def main(other: str, seeds: str = "50") -> None:
    print(
        "Median and worst frontier ratio, worst share ratio, and mean CPU time: the other version, then this"
    )
    for request in REQUESTS:
        (before, theirs), (now, ours) = (measure(each, request, int(seeds)) for each in (Path(other), ROOT))
        name = " ".join(map(str, request.values()))
        print(f"{name:14} {theirs} | {ours} | {now / before:.2f} times the time", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
