"""Level codes of any format, in text and in files."""

import os
from pathlib import Path
from typing import IO, Any, TypeAlias

from _lintkit.files import StrPath, read_bytes, write_atomically
from _lintkit.limits import MAX_CODE_BYTES
from antiyoy_codec.board import Level
from antiyoy_codec.classic import ClassicLevel
from antiyoy_codec.classic import reader as classic_reader
from antiyoy_codec.classic import writer as classic_writer
from antiyoy_codec.errors import field_error, type_error
from antiyoy_codec.hd import HdLevel
from antiyoy_codec.hd import reader as hd_reader
from antiyoy_codec.hd import writer as hd_writer
from antiyoy_codec.legacy import LegacyLevel
from antiyoy_codec.legacy import reader as legacy_reader
from antiyoy_codec.legacy import writer as legacy_writer
from antiyoy_codec.syntax.finding import Found
from antiyoy_codec.syntax.reading import Reading
from antiyoy_codec.syntax.texts import as_text, certain_level, only_level, split_codes

AnyLevel: TypeAlias = ClassicLevel | LegacyLevel | HdLevel
"""A level whose format is not known in advance. Testing its ``format`` tells a type checker which it is."""

LEVELS: dict[str, type[AnyLevel]] = {"classic": ClassicLevel, "legacy": LegacyLevel, "hd": HdLevel}


def read_any(text: str, opening: Found) -> Reading[AnyLevel]:
    """Read the one code in the text with the reader of its format."""
    if opening.format == "classic":
        return classic_reader.read(text, opening)
    return hd_reader.read(text, opening) if opening.format == "hd" else legacy_reader.read(text, opening)


def as_level(value: object) -> AnyLevel:
    """The value, if it is a level."""
    if not isinstance(value, ClassicLevel | LegacyLevel | HdLevel):
        raise type_error("level", f"expected a level, not {type(value).__name__}")
    return value


def loads(text: str | bytes, *, encoding: str | None = None) -> AnyLevel:
    """The level in a text that holds one classic, legacy or HD code, however it was pasted.

    Bytes are UTF-8 or UTF-16 unless ``encoding`` names another. Raises LevelCodeError if there is no code,
    more than one, or any doubt about what it means.
    """
    return only_level(text, encoding, read_any)


def loads_all(text: str | bytes, *, encoding: str | None = None) -> list[AnyLevel]:
    """The level of every code in the text. Raises LevelCodeError if there is none, or any is in doubt."""
    whole = as_text(text, encoding).text
    return [certain_level(whole, code, read_any)[0] for code in split_codes(whole)]


def load(file: StrPath | IO[str] | IO[bytes], *, encoding: str | None = None) -> AnyLevel:
    """As ``loads``, from a path or an open file."""
    if isinstance(file, str | os.PathLike):
        return loads(read_bytes(Path(file), MAX_CODE_BYTES), encoding=encoding)
    if not hasattr(file, "read"):
        raise field_error(
            "wrong-value", "file", f"expected a path or an open file, not {type(file).__name__}"
        )
    return loads(file.read(MAX_CODE_BYTES + 1), encoding=encoding)


def dumps(level: Level, *, canonical: bool = False) -> str:
    """The level's code in its own format, with no line break added.

    It is laid out as it came. With ``canonical`` it has every section in the order of today's game, and
    neither unknown sections nor surrounding text.
    """
    known = as_level(level)
    if known.format == "classic":
        return classic_writer.dumps(known, canonical=canonical)
    if known.format == "hd":
        return hd_writer.dumps(known, canonical=canonical)
    return legacy_writer.dumps(known, canonical=canonical)


def dump(level: Level, file: StrPath | IO[str] | IO[bytes], *, canonical: bool = False) -> None:
    """As ``dumps``, to an open file, or to a path, which is replaced atomically and written in UTF-8."""
    code = dumps(level, canonical=canonical)
    if isinstance(file, str | os.PathLike):
        write_atomically(file, code.encode())
        return
    stream: IO[Any] = file
    try:
        stream.write(code)
    except TypeError:
        stream.write(code.encode())
