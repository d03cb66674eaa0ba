"""What Antiyoy makes of any text that is pasted as a legacy code.

This models the game's own reading, not the grammar. What follows from the values read is for the level rules.
"""

import re
from typing import Any

from _lintkit.diagnostics import Severity
from antiyoy_codec.board.enums import Colour, Difficulty, Piece, Size
from antiyoy_codec.legacy.format import read_unit
from antiyoy_codec.legacy.model import Hex
from antiyoy_codec.syntax.grammar import grammar_of
from antiyoy_codec.syntax.importing import CRASH, REFUSED, Import, integer
from antiyoy_codec.syntax.reading import Values

_LOOKS_LIKE_A_NUMBER = re.compile(r"-?[0-9]*\.?[0-9]+")


def import_code(game: Import) -> None:
    """Read the text as the editor's Import does."""
    text, end = game.text, len(game.text.rstrip(" \r\n"))
    if "http" in text:
        game.fail(f"{REFUSED} with any text that holds a link", text.index("http"), "surrounding-text")
    if (marker := grammar_of("classic").marker) in text:
        game.fail(REFUSED, text.index(marker), "surrounding-text")
    game.require("#")
    game.require("/")
    if (slash := text.find("/")) >= 0:
        game.read_settings((0, slash), _header)
        game.read_records((slash + 1, end), "land", Hex, _hex, separator="#")
    if text[end:].strip(" "):
        # This is only a warning, as editors add a line break to every file and people rarely copy it.
        game.fail(f"{CRASH} if it is copied with the code", end, "final-line-break", Severity.WARNING)


def _header(text: str) -> Values:
    """A field that is missing or not a number counts as 0. A fifth number crashes the game."""
    numbers = [0] * 4
    for index, field in enumerate(filter(None, text.split(" "))):
        if _LOOKS_LIKE_A_NUMBER.fullmatch(field):
            numbers[index] = integer(field)
    difficulty, size, humans, fractions = numbers
    settings = {"difficulty": Difficulty.from_number(difficulty), "size": Size.from_number(size)}
    return settings | {"humans": humans, "fractions": fractions}


def _hex(record: str) -> tuple[Any, ...]:
    """Runs of spaces are fine, and missing fields are 0."""
    numbers = [integer(field) for field in record.split(" ") if field]
    row, column, owner, piece, strength, ready, money = (numbers + [0] * 7)[:7]
    unit = read_unit(str(strength))
    return (row, column), Colour.from_number(owner), Piece.from_number(piece), unit, ready == 1, money
