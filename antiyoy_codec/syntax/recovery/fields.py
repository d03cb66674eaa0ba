"""From one field as a person wrote it to the field that was meant."""

import re
from contextlib import suppress
from typing import NamedTuple

from _lintkit.wording import quote
from antiyoy_codec.fields.types import LARGEST, SMALLEST, BoolType, ChoiceType, TextType, WrongValue
from antiyoy_codec.syntax.importing import java_integer
from antiyoy_codec.syntax.values import Codec

INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
BLANKS = re.compile(rf"[\s{INVISIBLE}]+")
BREAKS = re.compile(r"[\r\n]+")

MINUS_SIGNS = str.maketrans("\u2212\u2013\u2010\u2011", "----")
_FLAGS = {"true": "true", "false": "false", "0": "false", "no": "false"}
_OTHER_SPELLINGS = {"grey": "gray"}


class Doubt(Exception):
    """A record has no certain meaning. ``at`` is the text to point at, and ``guess`` the likeliest fields."""

    def __init__(self, code: str, cause: str, at: str = "", guess: dict[str, str] | None = None) -> None:
        self.code, self.cause, self.at, self.guess = code, cause, at, guess


class FieldReader(NamedTuple):
    """One field of a rule: its pattern in the grammar, its codec, and the text of its default, if any."""

    name: str
    pattern: str
    codec: Codec
    default: str | None = None

    @property
    def is_text(self) -> bool:
        """Whether it is free text, in which blanks are content."""
        return bool(re.fullmatch(self.pattern, "a b"))

    @property
    def is_flag(self) -> bool:
        """Whether it is written as ``true`` or ``false``."""
        return isinstance(self.codec.type, BoolType) and bool(re.fullmatch(self.pattern, "true"))

    @property
    def is_word(self) -> bool:
        """Whether it is a keyword."""
        return isinstance(self.codec.type, ChoiceType) and not self.codec.type.by_number

    def clean(self, piece: str) -> str:
        """The field as the game writes it. Raises Doubt."""
        if re.fullmatch(self.pattern, piece):
            return piece
        label, type_ = self.name.replace("_", " "), self.codec.type
        if self.is_text:
            try:
                return str(type_.convert(piece))
            except WrongValue as error:
                raise Doubt("bad-field", f"the {label} {error.cause if piece else 'is empty'}", ">") from None
        text = BLANKS.sub(" ", piece).strip().translate(MINUS_SIGNS)
        if self.is_flag:
            clean, problem = _FLAGS.get(text.lower()), "is not true or false"
        elif self.is_word:
            clean, problem = self._keyword(text.lower()), "is not a word that the game knows here"
        elif isinstance(type_, TextType):
            clean, problem = text if re.fullmatch(self.pattern, text) else None, "does not belong here"
        else:
            number, is_digits = java_integer(text), re.fullmatch(r"[+-]?\d+", text)
            clean = None if number is None else str(number)
            problem = "does not fit the game's 32-bit integers" if is_digits else "is not a whole number"
        if clean is None:
            raise Doubt("bad-field", f"the {label} {quote(text)} {problem}", piece)
        return clean

    def _keyword(self, text: str) -> str | None:
        """The game's word for the text, or the text itself if it may be a mod's word."""
        type_ = self.codec.type
        assert isinstance(type_, ChoiceType)
        text = _OTHER_SPELLINGS.get(text, text)
        for name, member in type_.members.items():
            word = self.codec.write(member)
            if text in (name, word, word.replace("_", "")):  # Markdown takes underscores for italics.
                return word if re.fullmatch(self.pattern, word) else None
        with suppress(WrongValue):
            return str(type_.convert(type_.enum.from_word(text)))
        return None

    def guess(self, piece: str) -> str | None:
        """The likeliest field for a piece, or None if there is no guess."""
        with suppress(Doubt):
            return self.clean(piece)
        text = BLANKS.sub("", piece).lower()
        if self.is_flag:
            return "true" if text in ("1", "yes", "on") or text.startswith("t") else "false"
        if self.is_text:
            return piece.replace(">", "-") or "-"
        if self.name != "money":
            return self.default
        number = re.fullmatch(r"(-?[0-9]{1,30})(?:\.[0-9]*)?", text)
        return str(min(max(int(number[1]), SMALLEST), LARGEST)) if number else self.default or "10"
