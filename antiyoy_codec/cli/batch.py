"""One job for each of many files: on all cores, in order, in flat memory, with progress on a terminal."""

import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from _lintkit.console import UsageError
from _lintkit.files import STDIN

_T = TypeVar("_T")

_CHUNK = 32
_FEWEST_FOR_WORKERS = 100
"""Below this, starting the workers costs more than they save."""


def map_files(job: Callable[[str], _T], paths: Sequence[str], activity: str) -> Iterator[_T]:
    """The job's result for each path. The job and its results must be picklable."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if cores > 1 and len(paths) >= _FEWEST_FOR_WORKERS and STDIN not in paths:
        chunks = _in_workers(job, paths, min(cores, 60))  # Windows cannot wait on more.
    else:
        chunks = ([job(path)] for path in paths)
    if not (sys.stderr.isatty() and len(paths) > 1):
        for chunk in chunks:
            yield from chunk
        return
    done = 0
    while done < len(paths):
        line = f"{activity} {done:,} of {len(paths):,} files"
        print(line, end="\r", file=sys.stderr, flush=True)
        try:
            results = _for_a_moment(chunks)
        finally:
            print(" " * len(line), end="\r", file=sys.stderr, flush=True)
        done += len(results)
        yield from results


def _for_a_moment(chunks: Iterator[list[_T]]) -> list[_T]:
    """Results are held back briefly, so that the line of progress stays up between their reports."""
    results, until = [], time.monotonic() + 0.2
    for chunk in chunks:
        results += chunk
        if time.monotonic() > until:
            break
    return results


def _in_workers(job: Callable[[str], _T], paths: Sequence[str], workers: int) -> Iterator[list[_T]]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    waiting = deque[Future[list[_T]]]()
    try:
        for start in range(0, len(paths), _CHUNK):
            waiting.append(pool.submit(_run_chunk, job, paths[start : start + _CHUNK]))
            if len(waiting) > 4 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor:
        raise UsageError("a worker process was killed, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _run_chunk(job: Callable[[str], _T], paths: Sequence[str]) -> list[_T]:
    return [job(path) for path in paths]
