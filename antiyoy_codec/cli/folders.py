"""Making one output file for each level in a folder, as ``convert`` and ``render`` do."""

import argparse
from collections.abc import Callable
from pathlib import Path

from _lintkit import console
from _lintkit.batch import Batch, with_progress
from _lintkit.files import STDIN, is_input, write_atomically
from _lintkit.wording import plural
from antiyoy_codec.cli import inputs
from antiyoy_codec.documents.sources import format_of
from antiyoy_codec.errors import field_error


def mirror_folder(
    options: argparse.Namespace, suffix: str, make: Callable[[str], str | bytes], done: str
) -> int:
    """Write ``make(path)`` for each level below ``options.file`` to the same place below ``options.output``.

    ``done`` is the verb for the last line, such as "Converted". Returns the exit status. Raises UsageError,
    before anything is written, if an output would replace an input.
    """
    if options.output in (None, STDIN):
        raise console.UsageError("a folder needs -o FOLDER")
    source, destination = Path(options.file).resolve(), Path(options.output).resolve()
    if destination == source and inputs.is_level_name(f"level{suffix}", options):
        raise console.UsageError("-o names the folder itself, whose files would be overwritten; name another")
    batch = Batch()
    found = inputs.level_files(options, batch.unreadable)
    # Files in an output folder inside the input folder are usually from an earlier run.
    is_nested = source in destination.parents
    skipped = {
        real for path in found if is_nested and (real := Path(path).resolve()).is_relative_to(destination)
    }
    targets = {
        path: Path(options.output, Path(path).relative_to(options.file)).with_suffix(suffix)
        for path in found
        if Path(path).resolve() not in skipped
    }
    for path, target in targets.items():
        if is_input(target) and not (target.resolve() in skipped and _is_earlier_output(target, options)):
            raise console.UsageError(
                f"the result for {path} would replace the input {target}; name another -o"
            )
    written = set[Path]()
    for path in with_progress(list(targets), done):
        with batch.working_on(path):
            if (target := targets[path]) in written:
                raise field_error(
                    "cannot-convert", str(target), "another file of the folder has taken this name"
                )
            content = make(path)
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, content.encode() if isinstance(content, str) else content)
            written.add(target)
    console.say(f"{done} {len(written):,} of {plural(len(targets), 'file')}.")
    return batch.status


def _is_earlier_output(path: Path, options: argparse.Namespace) -> bool:
    """False if the file holds a level in another format than this command writes."""
    return format_of(inputs.read_source(str(path)), options.encoding) in (None, getattr(options, "to", None))
