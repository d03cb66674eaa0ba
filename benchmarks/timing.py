"""What the benchmarks share: the corpus, a fair stopwatch, and one way to print a ratio."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).parent.parent


def corpus(part: str) -> Path:
    """A folder of the corpus of real files; the benchmark stops if it is absent."""
    folder = Path(os.environ.get("ANTIYOY_CODEC_CORPUS", ROOT.parent / "shared" / "corpus")) / part
    if not folder.is_dir():
        sys.exit(f"{folder} is absent; name the corpus folder in ANTIYOY_CODEC_CORPUS")
    return folder


def race(*jobs: Callable[[], object], rounds: int = 7) -> list[float]:
    """Each job's best time in seconds. The jobs take turns, so a busy machine slows them alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def report(name: str, ours: float, baseline: float, at_most: float) -> None:
    """Print a ratio of two times beside its target."""
    ratio = ours / baseline
    verdict = "met" if ratio <= at_most else "MISSED"
    times = f"{ours * 1e3:9.1f} ms / {baseline * 1e3:9.1f} ms"
    print(f"{name:52} {times} = {ratio:6.3f}  (at most {at_most:.3g}: {verdict})")
