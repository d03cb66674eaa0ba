"""The fields of a record, and how the game reads them."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from _lintkit.diagnostics import Severity
from antiyoy_codec.board.fields import LARGEST, SMALLEST

DECIMAL = re.compile(r"-?[0-9]+(?:\.[0-9]+)?(?:E-?[0-9]+)?")
_JAVA_INTEGER = re.compile(r"([+-]?)0*(\d{1,10})")


class Field(NamedTuple):
    """One field. ``default`` stands in for it when it is missing.

    For a ``word``, ``words`` maps each spelling that is understood to the game's, or to None if it is wrong
    and nothing is sure to be meant. Any other word is kept, since mods add some.
    """

    name: str
    kind: Literal["integer", "decimal", "flag", "word", "text", "name"] = "integer"
    default: str | None = None
    words: Mapping[str, str | None] = {}


class Outcome(NamedTuple):
    """What the game does, as the end of a sentence."""

    severity: Severity
    effect: str


CRASH = Outcome(Severity.ERROR, "the game crashes")
HARMLESS = Outcome(Severity.NOTE, "the game reads it all the same")


class Shape(NamedTuple):
    """One kind of record: its fields, and how many of them it may have."""

    noun: str
    fields: Sequence[Field]
    counts: Sequence[int]
    separator: str = " "
    failure: Outcome = CRASH
    """What follows when the game cannot parse a record."""
    skipped_below: int = 0
    """With fewer fields than this the game passes over a record."""
    may_pad: Callable[[Sequence[str]], bool] = lambda fields: False
    """Whether these fields are certain to mean a record with defaults for the rest."""
    may_guess: bool = True
    """Whether defaults make a better guess at a record that is in doubt than dropping it does."""
    lenient: bool = False
    """The legacy reader's ways: runs of spaces are fine, and missing fields are 0."""
    spare: int = 0
    """How many extra numbers are kept."""

    @property
    def pattern(self) -> str:
        """The record as a person would describe it: ``row column owner piece``."""
        return self.separator.join(field.name for field in self.fields)


def java_integer(text: str) -> int | None:
    """What Java makes of a number: signs, leading zeros and the digits of any script are fine."""
    match = _JAVA_INTEGER.fullmatch(text)
    return number if match and SMALLEST <= (number := int(match[1] + match[2])) <= LARGEST else None


def game_outcome(raw: str, shape: Shape, meant: Sequence[str] | None) -> Outcome:
    """What the game does with a record, given the clean fields that were meant, if they are known."""
    pieces = raw.rstrip(shape.separator).split(shape.separator) if len(shape.fields) > 1 else [raw]
    if shape.lenient:
        pieces = [piece for piece in pieces if piece]
        if not shape.spare:  # In the header a word counts as 0, but a decimal or a fifth field crashes.
            pieces = [piece if re.fullmatch(r"-?[\d.]+", piece) else "0" for piece in pieces]
        if None in map(java_integer, pieces) or (len(pieces) > len(shape.fields) and not shape.spare):
            return shape.failure
        pieces += ["0"] * (len(shape.fields) - len(pieces))
    if len(pieces) < shape.skipped_below:
        return Outcome(Severity.WARNING, f"the game ignores this {shape.noun}") if raw.strip() else HARMLESS
    read = [_as_the_game_reads(piece, field) for piece, field in zip(pieces, shape.fields, strict=False)]
    if None in read or len(read) not in shape.counts:
        return shape.failure
    if meant is not None and len(meant) <= len(shape.fields) and _filled(read) == _filled(meant):
        return HARMLESS
    if len(pieces) > len(shape.fields) and (meant is None or read == list(meant[: len(read)])):
        return Outcome(Severity.WARNING, f"the game ignores everything after the {shape.fields[-1].name}")
    return Outcome(Severity.WARNING, f"the game reads this {shape.noun} differently, and says nothing")


def _filled(fields: Sequence[str | None]) -> list[str | None]:
    return [field for field in fields if field != ""]


def _as_the_game_reads(piece: str, field: Field) -> str | None:
    match field.kind:
        case "integer":
            return None if (number := java_integer(piece)) is None else str(number)
        case "decimal":
            return piece.strip() if DECIMAL.fullmatch(piece.strip()) else None
        case "flag":
            return "true" if piece.lower() == "true" else "false"
        case "word":
            return piece if field.words.get(piece) == piece else None
    return None if field.kind == "name" and ">" in piece else piece
