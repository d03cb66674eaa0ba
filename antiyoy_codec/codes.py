"""Level codes of any format, in text and in files."""

import os
from pathlib import Path
from typing import IO, Any, TypeAlias

import attrs

from _lintkit.diagnostics import Locator
from _lintkit.files import StrPath, read_bytes, write_atomically
from _lintkit.limits import MAX_CODE_BYTES
from antiyoy_codec.board import Level
from antiyoy_codec.classic import ClassicLevel
from antiyoy_codec.classic.format import CLASSIC
from antiyoy_codec.errors import LevelCodeError, type_error
from antiyoy_codec.hd import HdLevel
from antiyoy_codec.hd.format import HD
from antiyoy_codec.legacy import LegacyLevel
from antiyoy_codec.legacy.format import LEGACY
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.loading import certain_level, load_level, read_codes
from antiyoy_codec.syntax.reading import Reading
from antiyoy_codec.syntax.source import as_text
from antiyoy_codec.syntax.writer import write

AnyLevel: TypeAlias = ClassicLevel | LegacyLevel | HdLevel
"""A level whose format is not known in advance. Testing its ``format`` tells a type checker which it is."""

FORMATS: dict[str, Format[AnyLevel]] = {"classic": CLASSIC, "legacy": LEGACY, "hd": HD}
LEVELS = {name: format.level_class for name, format in FORMATS.items()}

_IN_READING_ORDER = FORMATS["classic"], FORMATS["hd"], FORMATS["legacy"]


@attrs.frozen
class FoundCode:
    """One code in a text, from ``span[0]`` to ``span[1]``. It has either a ``level`` or an ``error``."""

    span: tuple[int, int]
    format: str
    level: AnyLevel | None
    error: LevelCodeError | None = attrs.field(eq=False)


def read_all(text: str) -> list[Reading[AnyLevel]]:
    """Every code in the text, with its slips. Raises LevelCodeError if there is none."""
    return read_codes(text, _IN_READING_ORDER)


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
    return load_level(as_text(text, encoding).text, _IN_READING_ORDER)


def loads_all(text: str | bytes, *, encoding: str | None = None) -> list[AnyLevel]:
    """The level of every code in the text. Raises LevelCodeError if there is none, or any is in doubt."""
    whole = as_text(text, encoding).text
    locator = Locator(whole)
    return [certain_level(reading, locator) for reading in read_all(whole)]


def find(text: str | bytes, *, encoding: str | None = None) -> list[FoundCode]:
    """Each code in the text, with its level or its error, so that a bad one does not hide the rest.

    Spans count characters. Raises LevelCodeError only for bytes that are not text, and input over a limit.
    """
    whole = as_text(text, encoding).text
    try:
        readings = read_all(whole)
    except LevelCodeError as error:
        if error.diagnostics[0].code == "too-large":
            raise
        return []
    locator, found = Locator(whole), []
    for reading in readings:
        try:
            found.append(FoundCode(reading.span, reading.level.format, certain_level(reading, locator), None))
        except LevelCodeError as error:
            found.append(FoundCode(reading.span, reading.level.format, None, error))
    return found


def load(file: StrPath | IO[str] | IO[bytes], *, encoding: str | None = None) -> AnyLevel:
    """As ``loads``, from a path or an open file."""
    if isinstance(file, str | os.PathLike):
        return loads(read_bytes(Path(file), MAX_CODE_BYTES), encoding=encoding)
    if not hasattr(file, "read"):
        raise type_error("file", f"expected a path or an open file, not {type(file).__name__}")
    return loads(file.read(MAX_CODE_BYTES + 1), encoding=encoding)


def dumps(level: Level, *, canonical: bool = False, bare: bool = False) -> str:
    """The level's code in its own format, with no line break added.

    It is laid out as it came. With ``bare`` the text that stood around it is left out. With ``canonical`` so
    are unknown sections, and it has every section in the order of today's game.
    """
    return write(FORMATS[as_level(level).format], level, canonical=canonical, bare=bare)


def dump(level: Level, file: StrPath | IO[str] | IO[bytes], *, canonical: bool = False) -> None:
    """As ``dumps``, to an open file, or to a path, which is replaced atomically and written in UTF-8."""
    code = dumps(level, canonical=canonical)
    if isinstance(file, str | os.PathLike):
        write_atomically(file, code.encode())
        return
    if not hasattr(file, "write"):
        raise type_error("file", f"expected a path or an open file, not {type(file).__name__}")
    stream: IO[Any] = file
    try:
        stream.write(code)
    except TypeError:
        stream.write(code.encode())
