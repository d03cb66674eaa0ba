"""Commands that work through many files: going on past a bad one, and using all cores."""

import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

import attrs

from _lintkit import console
from _lintkit.diagnostics import DiagnosticError
from _lintkit.files import STDIN, display_name
from _lintkit.progress import progress_bar

if TYPE_CHECKING:
    from concurrent.futures import Executor

_T = TypeVar("_T")

_FILES_PER_TASK = 32
_FEWEST_FOR_WORKERS = 100
"""With fewer files than this, starting the workers costs more than they save."""


@contextmanager
def errors_in(path: str) -> Iterator[None]:
    """Add this file's name to the diagnostics of any error raised in the block, if they name none."""
    try:
        yield
    except DiagnosticError as error:
        name = display_name(path)
        raise type(error)(attrs.evolve(each, file=each.file or name) for each in error.diagnostics) from None


class Batch:
    """Reports each file that fails, and keeps the worst exit status."""

    def __init__(self) -> None:
        self.status = console.OK

    def fail(self, status: int = console.BAD_INPUT) -> None:
        """Raise the exit status to at least this."""
        self.status = max(self.status, status)

    def unreadable(self, error: OSError) -> None:
        """Report a file that cannot be read or written."""
        console.say(console.describe(error))
        self.fail(console.BAD_CALL)

    def refused(self, error: DiagnosticError) -> None:
        """Report a file with bad content."""
        console.show(error.diagnostics)
        self.fail()

    @contextmanager
    def working_on(self, path: str) -> Iterator[None]:
        """Report an error that ends the work on one file, instead of letting it end the command."""
        try:
            with errors_in(path):
                yield
        except DiagnosticError as error:
            self.refused(error)
        except BrokenPipeError:
            raise
        except OSError as error:
            self.unreadable(error)


def with_progress(items: Sequence[_T], activity: str, unit: str = "files") -> Iterator[_T]:
    """Yield each item. If there are several, a terminal shows how many are done."""
    with progress_bar(unit) as progress:
        for done, item in enumerate(items):
            if len(items) > 1:
                progress(activity, done, len(items))
            yield item


def map_files(job: Callable[[str], _T], paths: Sequence[str], activity: str) -> Iterator[_T]:
    """Yield the job's result for each path in order, using all cores. Job and results must be picklable."""
    in_workers = len(paths) >= _FEWEST_FOR_WORKERS and STDIN not in paths
    results = _map_in_workers(job, paths) if in_workers else map(job, paths)
    for _, result in zip(with_progress(paths, activity), results, strict=True):
        yield result


def _map_in_workers(job: Callable[[str], _T], paths: Sequence[str]) -> Iterator[_T]:
    with worker_pool() as pool:
        yield from pool.map(job, paths, chunksize=_FILES_PER_TASK)


@contextmanager
def worker_pool() -> Iterator["Executor"]:
    """Give a pool with a process for each core. Raises UsageError if one of them is killed.

    The workers leave Ctrl-C to the main process.
    """
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    try:
        with ProcessPoolExecutor(initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)) as pool:
            yield pool
    except BrokenExecutor as error:
        raise console.UsageError(error) from None
