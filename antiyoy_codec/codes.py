"""Level codes of any format, in text and in files."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar, cast

from _lintkit.diagnostics import Diagnostic, Locator, Severity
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
from antiyoy_codec.syntax.reading import Reading, Span
from antiyoy_codec.syntax.source import as_text, text_error
from antiyoy_codec.syntax.writer import write

if TYPE_CHECKING:  # A well-formed code is read without importing these.
    from antiyoy_codec.damaged.edits import Edit
    from antiyoy_codec.damaged.search import DamagedCode

_L = TypeVar("_L", bound=Level)

AnyLevel: TypeAlias = ClassicLevel | LegacyLevel | HdLevel
"""A level whose format is not known in advance. Testing its ``format`` tells a type checker which it is."""

FORMATS: dict[str, Format[AnyLevel]] = {"classic": CLASSIC, "legacy": LEGACY, "hd": HD}
LEVELS = {name: format.level_class for name, format in FORMATS.items()}

_IN_READING_ORDER = FORMATS["classic"], FORMATS["hd"], FORMATS["legacy"]


class Code(NamedTuple):
    """One code in a text, and how it reads once all its edits are made.

    ``damage`` is None if the whole text is one well-formed code.
    The ``reading`` is None if even a guess gives no well-formed code.
    """

    format: Format[AnyLevel]
    span: Span
    reading: Reading[AnyLevel] | None
    damage: "DamagedCode | None" = None

    @property
    def edits(self) -> "Sequence[Edit]":
        """The edits to the text that make the code well formed."""
        return self.damage.edits if self.damage else ()

    def level(self, locator: Locator) -> AnyLevel:
        """Return the level. Raises LevelCodeError with the place and cause of every guess that it needs."""
        guesses = [each for each in self.edits if not each.is_certain]
        if self.reading and not guesses:
            return self.reading.level
        raise LevelCodeError(
            Diagnostic(
                each.code, Severity.ERROR, each.cause, *locator.place(each.start + each.caret), each.advice
            )
            for each in guesses
        )


def read_codes(text: str) -> list[Code]:
    """Return every code in a text. Raises LevelCodeError if there is none."""
    for format in _IN_READING_ORDER:
        if (reading := format.read(text)) and not format.may_be_damaged(reading, text):
            return [Code(format, (0, reading.end), reading)]
    from antiyoy_codec.damaged.search import find_codes

    return [_read_damaged(each) for each in find_codes(text)]


def _read_damaged(found: "DamagedCode") -> Code:
    from antiyoy_codec.damaged.edits import guess

    reading = found.format.read(found.code, found.before, found.after)
    if reading is None and all(each.is_certain for each in found.edits):
        start = found.span[0]
        unreadable = guess(start, start, None, "bad-field", "this code has damage that no edit repairs")
        found = found._replace(edits=[unreadable, *found.edits])
    return Code(found.format, found.span, reading, found)


def only_code(text: str) -> Code:
    """Return the code of a text that must hold exactly one."""
    first, *others = read_codes(text)
    if others:
        message = (
            f"the text holds {len(others) + 1:,} codes, and this is the second; "
            "antiyoy extract and loads_all take them apart"
        )
        raise text_error("several-codes", message, text, others[0].span[0])
    return first


def load_as(format: Format[_L], text: str) -> _L:
    """Return the level in a text that holds one code of this format."""
    code = only_code(text)
    if code.format.name != format.name:
        message = f"this is a code in the {code.format.name} format, not {format.name}"
        raise text_error("no-code", message, text, code.span[0])
    return cast(_L, code.level(Locator(text)))


def as_level(value: object) -> AnyLevel:
    """The value, if it is a level."""
    if not isinstance(value, ClassicLevel | LegacyLevel | HdLevel):
        raise type_error("level", f"expected a level, not {type(value).__name__}")
    return value


def loads(text: str | bytes, *, encoding: str | None = None) -> AnyLevel:
    """The level in a text that holds one classic, legacy or HD code, however it was pasted.

    Bytes are UTF-8 or UTF-16 unless ``encoding`` names another. Raises LevelCodeError if there is no code,
    more than one, or if reading it takes a guess.
    """
    whole = as_text(text, encoding).text
    return only_code(whole).level(Locator(whole))


def loads_all(text: str | bytes, *, encoding: str | None = None) -> list[AnyLevel]:
    """The level of every code in the text. Raises LevelCodeError if there is none, or any takes a guess."""
    whole = as_text(text, encoding).text
    locator = Locator(whole)
    return [code.level(locator) for code in read_codes(whole)]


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
