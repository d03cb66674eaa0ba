"""The kinds of blank, which decide what a certain edit may do with each."""

import re

INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
LINE_BREAKS = "\r\n\v\f\x85\u2028\u2029"

BLANKS = re.compile(rf"[\s{INVISIBLE}]+")
"""Any gap. One that can be seen is a space of some kind, and never closes up."""
UNSEEN = re.compile(rf"[{LINE_BREAKS}{INVISIBLE}]+")
"""A gap that may be inside a number or a word, or stand for a space."""
BREAKS = re.compile(r"[\r\n]+")
"""The only characters that no name or message can hold, apart from separators."""

LINE_START, LINE_END = r"(?<![^\r\n])", r"(?![^\r\n])"
"""Patterns for the two ends of a line. Unlike ``^`` and ``$``, they know a lone carriage return."""

MINUS_SIGNS = str.maketrans("\u2212\u2013\u2010\u2011", "----")

_PHONE_NUMBER = re.compile(r"\+\d[\d ()-]{6,20}(?=:)")
# Three numbers in a row that are no date or time; a hex of HD; or the name of a section.
_RECORD = re.compile(
    r"(?<![\d.:/])\d++(?:[ @<]-?\d++){2}(?![.:/]\d)|\d -?\d++ [a-z]++[^,\r\n]{0,20},(?:-?\d|$)|#\w{3,}:\S"
)


def may_be_code(text: str) -> bool:
    """Return whether the text holds something like a record or a section, and so is not safely prose."""
    return bool(_RECORD.search(_PHONE_NUMBER.sub("", text)))
