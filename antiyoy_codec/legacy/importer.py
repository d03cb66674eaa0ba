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
from antiyoy_codec.syntax.importing import REFUSED, Import, Outcome, integer
from antiyoy_codec.syntax.reading import Values

_COPIED_LINE_BREAK = Outcome(Severity.WARNING, "the game crashes if it is copied with the code")
"""Only a warning, as editors add one to every file and people rarely copy it."""
_HAS_LINK = Outcome(Severity.ERROR, "Import does nothing with any text that holds a link")
_LOOKS_LIKE_A_NUMBER = re.compile(r"[-+]?\d*\.?\d+")


def import_code(game: Import) -> None:
    """Read the text as the editor's Import does."""
    text, end = game.text, len(game.text.rstrip(" \r\n"))
    if text[end:].strip(" "):
        game.report(_COPIED_LINE_BREAK, "land", (end, len(text)))
    for word, outcome in (("http", _HAS_LINK), (grammar_of("classic").marker, REFUSED)):
        if word in text:
            game.report(outcome, "", (text.index(word), text.index(word) + len(word)), "surrounding-text")
    game.require("#", "")
    slash = text.index("/")
    game.bodies = {
        "header": (game.origin, game.origin + slash),
        "land": (game.origin + slash + 1, game.origin + end),
    }
    game.read_settings("header", (0, slash), _header)
    game.read_records("land", (slash + 1, end), "land", Hex, _hex, separator="#")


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
