"""From one field as a person brought it to the field that was meant."""

import re
from collections.abc import Sequence

from _lintkit.wording import quote
from antiyoy_codec.board.fields import LARGEST, SMALLEST, WORD
from antiyoy_codec.syntax.shapes import DECIMAL, Field, Shape, java_integer

INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
BLANKS = re.compile(rf"[\s{INVISIBLE}]+")
BREAKS = re.compile(r"[\r\n]+(?:> )*")
"""A line break, with the marks that mail puts before a quoted line."""

_ESCAPE = re.compile(r"\\([\r\n]*(?:[!-/:-@\[-`{-~]|\Z))")
_MINUS_SIGNS = str.maketrans("\u2212\u2013\u2010\u2011", "----")
_FLAGS = {"true": "true", "false": "false", "0": "false", "no": "false"}
_EXPECTED = {"integer": "a whole number", "decimal": "a number", "flag": "true or false"}


class Doubt(Exception):
    """A record has no certain meaning. ``at`` is the text to point at, and ``guess`` the likeliest fields."""

    def __init__(self, code: str, cause: str, at: str = "", guess: Sequence[str] | None = None) -> None:
        self.code, self.cause, self.at, self.guess = code, cause, at, guess


def unescaped(text: str) -> str:
    """The text without Markdown's backslashes. One at its end belongs to the separator that follows."""
    return _ESCAPE.sub(r"\1", text)


def clean_fields(pieces: Sequence[str], shape: Shape) -> list[str]:
    """The first fields of a record as the game writes them. Raises Doubt."""
    return [clean_field(piece, field) for piece, field in zip(pieces, shape.fields, strict=False)]


def clean_field(piece: str, field: Field) -> str:
    """One field as the game writes it. Raises Doubt."""
    if field.kind == "name" and (not piece or ">" in piece):
        problem = f'{quote(piece)} holds ">"' if piece else "is empty"
        raise Doubt("bad-field", f"the {field.name} {problem}", ">")
    if field.kind in ("text", "name"):
        return piece
    text = BLANKS.sub(" ", piece).strip().translate(_MINUS_SIGNS)
    if field.kind == "integer" and (number := java_integer(text)) is not None:
        return str(number)
    if field.kind == "decimal" and DECIMAL.fullmatch(text):
        return text
    if field.kind == "flag" and text.lower() in _FLAGS:
        return _FLAGS[text.lower()]
    if field.kind == "word" and (word := _keyword(text.lower(), field)) and re.fullmatch(WORD, word):
        return word
    problem = f"is not {_EXPECTED.get(field.kind, 'a word that the game knows here')}"
    if field.kind == "integer" and re.fullmatch(r"[+-]?\d+", text):
        problem = "does not fit the game's 32-bit integers"
    raise Doubt("bad-field", f"the {field.name} {quote(text)} {problem}", piece)


def _keyword(text: str, field: Field) -> str | None:
    """Markdown may have taken a keyword's underscores for italics."""
    eaten = (word for word in field.words.values() if word and word.replace("_", "") == text)
    return field.words[text] if text in field.words else next(eaten, text)


def guess_fields(pieces: Sequence[str], shape: Shape) -> list[str] | None:
    """The likeliest fields of a record that has the right number of them, if there is a guess for each."""
    guesses = [_guess(piece, field) for piece, field in zip(pieces, shape.fields, strict=False)]
    return None if None in guesses else [each for each in guesses if each is not None]


def _guess(piece: str, field: Field) -> str | None:
    try:
        return clean_field(piece, field)
    except Doubt:
        text = BLANKS.sub("", piece).lower()
    if field.kind == "flag":
        return "true" if text in ("1", "yes", "on") or text.startswith("t") else "false"
    if field.kind == "name":
        return piece.replace(">", "-") or field.default
    number = re.fullmatch(r"(-?[0-9]{1,30})(?:\.[0-9]*)?", text) if field.name == "money" else None
    return str(min(max(int(number[1]), SMALLEST), LARGEST)) if number else field.default
