"""The files that commands are given."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import attrs

from _lintkit import console
from _lintkit.files import display_name, read_bytes
from _lintkit.limits import MAX_DOCUMENT_BYTES
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.conversion.sources import level_from
from antiyoy_codec.errors import LevelCodeError

_SUFFIXES = ("", ".txt", ".json", ".antiyoy")


def add_input(parser: argparse.ArgumentParser) -> None:
    """One ``FILE``, and ``--encoding``."""
    parser.add_argument("file", metavar="FILE", help="a level code or level JSON; - for standard input")
    console.add_encoding_option(parser)


def add_inputs(parser: argparse.ArgumentParser) -> None:
    """Any number of files and folders, and ``--encoding``."""
    explanation = "a level code or level JSON; a folder of .txt and .json files; - for standard input"
    parser.add_argument("paths", nargs="+", metavar="PATH", help=explanation)
    console.add_encoding_option(parser)


def is_level_file(name: str) -> bool:
    """Whether a file found in a folder is taken for a level."""
    return Path(name).suffix.lower() in _SUFFIXES and name not in ("LICENSE", "README", "Makefile")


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
    """The one level in a file, be it a code or JSON."""
    with blaming(path):
        return level_from(read_source(path), encoding)
