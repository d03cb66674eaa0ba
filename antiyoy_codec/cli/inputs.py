"""The level files that commands are given: their arguments, finding them in folders, and reading them."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from _lintkit import console
from _lintkit.arguments import Paths, one_path
from _lintkit.batch import errors_in
from _lintkit.diagnostics import Locator, Severity
from _lintkit.files import display_name, find_files, read_bytes, record_input
from _lintkit.limits import MAX_DOCUMENT_BYTES
from _lintkit.wording import series
from antiyoy_codec.codes import AnyLevel, Code
from antiyoy_codec.documents.level_text import LevelText
from antiyoy_codec.documents.sources import source_text

_SUFFIXES = ("", ".txt", ".json", ".antiyoy")
NOT_LEVELS = ("LICENSE", "README", "MAKEFILE")


def add_input(parser: argparse.ArgumentParser, *, or_folder: bool = False) -> None:
    """Add one ``file`` argument, which may be a folder if ``or_folder``, and ``--encoding``."""
    explanation = f"a level code or level JSON{'; a folder of them' * or_folder}; - for standard input"
    parser.add_argument("file", type=one_path, metavar="PATH" if or_folder else "FILE", help=explanation)
    console.add_encoding_option(parser)
    if or_folder:
        add_suffix_option(parser)


def add_inputs(parser: argparse.ArgumentParser) -> None:
    """Add ``paths``, for any number of files and folders, with ``--encoding`` and ``--suffix``."""
    explanation = "a level code or level JSON; a folder of them; - for standard input"
    parser.add_argument("paths", nargs="+", action=Paths, metavar="PATH", help=explanation)
    console.add_encoding_option(parser)
    add_suffix_option(parser)


def add_suffix_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--suffix",
        action="extend",
        type=lambda listed: ["." + each.strip().lstrip("*.").lower() for each in listed.split(",")],
        default=[],
        help="in a folder, also take files with this suffix, besides .txt, .json, .antiyoy and none; "
        "repeat the option, or separate suffixes with commas",
    )


def level_files(options: argparse.Namespace, on_error: Callable[[OSError], None]) -> list[str]:
    """Return the files named, and the level files in the folders named. Raises UsageError if none."""
    paths = options.paths if "paths" in options else [options.file]
    found = list(find_files(paths, lambda name: is_level_name(name, options), on_error))
    if not found:
        suffixes = series([".txt", ".json", *options.suffix], "or")
        raise console.UsageError(
            f"there are no {suffixes} files in {series(paths, 'or')}; --suffix adds others"
        )
    for path in found:
        record_input(path)
    return found


def is_level_name(name: str, options: argparse.Namespace) -> bool:
    """True if a file with this name is taken for a level when it is found in a folder."""
    has_suffix = Path(name).suffix.lower() in _SUFFIXES or name.lower().endswith(tuple(options.suffix))
    return has_suffix and Path(name).stem.upper() not in NOT_LEVELS


def read_source(path: str) -> bytes:
    """Return a file's bytes, or enough of them to know that there are too many."""
    return read_bytes(path, MAX_DOCUMENT_BYTES)


class Input(NamedTuple):
    """A file of one level: its path, its text with the level in it, and the encoding that it was saved in."""

    path: str
    content: LevelText
    encoding: str


def read_input(path: str, encoding: str | None, data: bytes | None = None) -> Input:
    """Return a file of one code or of level JSON, from ``data`` if it is read already.

    Warns on stderr if the code is damaged.
    """
    with errors_in(path):
        decoded = source_text(read_source(path) if data is None else data, encoding)
        content = LevelText(decoded.text)
    if content.code and any(each.code != "final-line-break" for each in content.code.edits):
        _warn_of_damage(path, content.code, decoded.text)
    return Input(path, content, decoded.encoding)


def read_level(path: str, encoding: str | None) -> AnyLevel:
    """Return the level in a file, as ``read_input`` reads it."""
    return read_input(path, encoding).content.level


def _warn_of_damage(path: str, code: Code, text: str) -> None:
    from antiyoy_codec.checks.severity import Paste

    diagnostics = (each for _, each in Paste(code, text, Locator(text), is_alone=True).edit_diagnostics())
    if codes := [each.code for each in diagnostics if each.severity is not Severity.NOTE]:
        damage = f"the code is damaged ({series(dict.fromkeys(codes))}), and is read as it was meant"
        damage += ", unless it is truncated" * ("unclosed-section" in codes)
        console.say(f"{display_name(path)}: warning: {damage}; antiyoy check has the details")
