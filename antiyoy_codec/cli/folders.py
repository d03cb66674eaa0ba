"""Commands on a folder of levels: one output file for each, or one result for each. Both use all cores."""

import argparse
import io
import sys
from collections.abc import Callable
from contextlib import redirect_stderr
from functools import partial
from pathlib import Path
from typing import TypeVar

import attrs

from _lintkit import console
from _lintkit.batch import Batch, map_files
from _lintkit.diagnostics import Severity
from _lintkit.files import STDIN, display_name, is_input, write_atomically
from _lintkit.progress import clear_progress
from _lintkit.wording import plural
from antiyoy_codec.checks.listing import Listed, list_levels
from antiyoy_codec.cli import inputs
from antiyoy_codec.documents.sources import format_of
from antiyoy_codec.errors import field_error

_T = TypeVar("_T")


def map_levels(
    options: argparse.Namespace, result_of: Callable[[Listed], _T], activity: str
) -> tuple[list[_T], int]:
    """Return a result for each level of the inputs, and the exit status. ``result_of`` must be picklable.

    A level that cannot be read is reported with its first error, and has a result too.
    """
    batch, results = Batch(), list[_T]()
    paths = inputs.level_files(options, batch.unreadable)
    console.check_output(options.output)
    for found in _run_jobs(partial(_results_in, result_of, options.encoding), paths, activity, batch):
        results += found or ()
    return results, batch.status


def _results_in(result_of: Callable[[Listed], _T], encoding: str | None, path: str, batch: Batch) -> list[_T]:
    levels = list_levels(display_name(path), inputs.read_source(path), encoding)
    for listed in levels:
        if listed.level is None:
            error = next(each for each in listed.problems if each.severity is Severity.ERROR)
            console.say(str(attrs.evolve(error, file=listed.row.file)))
            batch.fail()
    return list(map(result_of, levels))


def mirror_folder(
    options: argparse.Namespace, suffix: str | None, make: Callable[[str], str | bytes], done: str
) -> int:
    """Write ``make(path)`` for each level below ``options.file`` to the same place below ``options.output``.

    Each file gets the ``suffix``, or with None keeps its own. ``make`` must be picklable. ``done`` is the
    verb for the last line, such as "Converted". Returns the exit status. Raises UsageError, before anything
    is written, if an output would replace an input.
    """
    batch = Batch()
    targets = _targets(options, suffix, batch)
    sources: dict[Path, str] = {}
    for path, target in targets.items():
        with batch.working_on(path):
            if sources.setdefault(target, path) != path:
                raise field_error(
                    "cannot-convert", str(target), "another file of the folder has taken this name"
                )
    job = partial(_write_output, make, options.file, options.output, suffix)
    written = sum(filter(None, _run_jobs(job, list(sources.values()), done, batch)))
    console.say(f"{done} {written:,} of {plural(len(targets), 'file')}.")
    return batch.status


def _targets(options: argparse.Namespace, suffix: str | None, batch: Batch) -> dict[str, Path]:
    if options.output in (None, STDIN):
        raise console.UsageError("a folder needs -o FOLDER")
    source, destination = Path(options.file).resolve(), Path(options.output).resolve()
    if destination == source and inputs.is_level_name(f"level{suffix or ''}", options):
        raise console.UsageError("-o names the folder itself, whose files would be overwritten; name another")
    found = inputs.level_files(options, batch.unreadable)
    # Files in an output folder inside the input folder are usually from an earlier run.
    is_nested = source in destination.parents
    skipped = {
        real for path in found if is_nested and (real := Path(path).resolve()).is_relative_to(destination)
    }
    targets = {
        path: _target(path, options.file, options.output, suffix)
        for path in found
        if not skipped or Path(path).resolve() not in skipped
    }
    for path, target in targets.items():
        if is_input(target) and not (target.resolve() in skipped and _is_earlier_output(target, options)):
            raise console.UsageError(
                f"the result for {path} would replace the input {target}; name another -o"
            )
    return targets


def _target(path: str, source: str, destination: str, suffix: str | None) -> Path:
    target = Path(destination, Path(path).relative_to(source))
    return target if suffix is None else target.with_suffix(suffix)


def _is_earlier_output(path: Path, options: argparse.Namespace) -> bool:
    """False if the file holds a level in another format than this command writes."""
    return format_of(inputs.read_source(str(path)), options.encoding) in (None, getattr(options, "to", None))


def _write_output(
    make: Callable[[str], str | bytes], source: str, destination: str, suffix: str | None, path: str, _: Batch
) -> bool:
    content, target = make(path), _target(path, source, destination, suffix)
    target.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(target, content.encode() if isinstance(content, str) else content)
    return True


def _run_jobs(
    job: Callable[[str, Batch], _T], paths: list[str], activity: str, batch: Batch
) -> list[_T | None]:
    """Return the job's result for each file, or None where it failed. Messages come in the files' order."""
    results = []
    for result, messages, status in map_files(partial(_with_messages, job), paths, activity):
        if messages:
            clear_progress()
            sys.stderr.write(messages)
        batch.fail(status)
        results.append(result)
    return results


def _with_messages(job: Callable[[str, Batch], _T], path: str) -> tuple[_T | None, str, int]:
    batch, result = Batch(), None
    with redirect_stderr(io.StringIO()) as messages, batch.working_on(path):
        result = job(path, batch)
    return result, messages.getvalue(), batch.status
