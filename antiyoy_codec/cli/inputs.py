"""The files that commands are given."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import attrs

from _lintkit import console
from _lintkit.diagnostics import Severity
from _lintkit.files import STDIN, display_name, find_files, read_bytes
from _lintkit.limits import MAX_DOCUMENT_BYTES
from _lintkit.wording import plural, series
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.conversion.sources import level_from
from antiyoy_codec.errors import LevelCodeError, field_error

_SUFFIXES = ("", ".txt", ".json", ".antiyoy")
_NOT_LEVELS = ("LICENSE", "README", "MAKEFILE")


def add_input(parser: argparse.ArgumentParser) -> None:
    """One ``FILE``, and ``--encoding``."""
    parser.add_argument("file", metavar="FILE", help="a level code or level JSON; - for standard input")
    console.add_encoding_option(parser)


def add_inputs(parser: argparse.ArgumentParser) -> None:
    """Any number of files and folders, and ``--encoding``."""
    explanation = "a level code or level JSON; a folder of .txt and .json files; - for standard input"
    parser.add_argument("paths", nargs="+", metavar="PATH", help=explanation)
    console.add_encoding_option(parser)


def level_files(paths: Sequence[str], on_error: Callable[[OSError], None]) -> list[str]:
    """The files named, and the level files in the folders named. Finding none is a wrong call."""
    found = list(find_files(paths, _is_level_file, on_error))
    if not found:
        raise console.UsageError(f"there are no .txt or .json files in {series(paths, 'or')}")
    return found


def _is_level_file(name: str) -> bool:
    return Path(name).suffix.lower() in _SUFFIXES and Path(name).stem.upper() not in _NOT_LEVELS


def read_source(path: str) -> bytes:
    """A file's bytes, or enough of them to know that there are too many."""
    return read_bytes(path, MAX_DOCUMENT_BYTES)


@contextmanager
def blaming(path: str) -> Iterator[None]:
    """Name the file in any LevelCodeError."""
    try:
        yield
    except LevelCodeError as error:
        name = display_name(path)
        raise LevelCodeError(attrs.evolve(each, file=name) for each in error.diagnostics) from None


def read_level(path: str, encoding: str | None) -> AnyLevel:
    """The one level in a file, be it a code or JSON. Damage that the game would mind is mentioned."""
    with blaming(path):
        level, faults = level_from(read_source(path), encoding)
    mended = [
        each.code for each in faults if each.severity is not Severity.NOTE and each.code != "final-line-break"
    ]
    if mended:
        damage = f"the code is damaged ({series(dict.fromkeys(mended))}), and is read as it was meant"
        damage += ", unless it is truncated" * ("unclosed-section" in mended)
        console.say(f"{display_name(path)}: warning: {damage}; antiyoy check has the details")
    return level


class Batch:
    """The exit status of a command that goes on past a bad file."""

    def __init__(self) -> None:
        self.status = console.OK

    def unreadable(self, error: OSError) -> None:
        """Report a file that cannot be read or written."""
        console.say(console.describe(error))
        self.status = console.BAD_CALL

    @contextmanager
    def guarding(self, path: str) -> Iterator[None]:
        """Report what stops the work on one file, and go on."""
        try:
            with blaming(path):
                yield
        except LevelCodeError as error:
            console.show(error.diagnostics)
            self.status = max(self.status, console.BAD_INPUT)
        except BrokenPipeError:
            raise
        except OSError as error:
            self.unreadable(error)


def mirror_folder(
    folder: str, output: str | None, suffix: str, make: Callable[[str], str | bytes], done: str
) -> int:
    """Write what is made of each level below a folder to the same place below another; return the status."""
    if output is None or output == STDIN:
        raise console.UsageError("a folder needs -o FOLDER")
    source, destination = Path(folder).resolve(), Path(output).resolve()
    if destination == source and suffix in _SUFFIXES:
        raise console.UsageError("-o names the folder itself, whose files would be overwritten; name another")
    batch, written = Batch(), set[Path]()
    paths = level_files([folder], batch.unreadable)
    if source in destination.parents:  # What an earlier run wrote there is not input.
        paths = [path for path in paths if not Path(path).resolve().is_relative_to(destination)]
    for path in paths:
        with batch.guarding(path):
            target = Path(output, Path(path).relative_to(folder)).with_suffix(suffix)
            if target in written:
                raise field_error(
                    "cannot-convert", str(target), "another file of the folder has taken this name"
                )
            content = make(path)
            target.parent.mkdir(parents=True, exist_ok=True)
            console.emit(content, str(target))
            written.add(target)
    console.say(f"{done} {len(written):,} of {plural(len(paths), 'file')}.")
    return batch.status
