"""Decodes, with the json module, each array or object that has nothing in it to report (a PLAIN token).

It works on a copy of the text with the same offsets. There comments and trailing commas are spaces, and
whatever the engine reads otherwise than standard JSON is NUL characters, which the json module refuses.
"""

import json
import math
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, NoReturn

from _lintkit import json_text
from vcmi_conditions.syntax.lexer import pattern_of

_GAP = r"(?>[\x00-\x20]++|//[^\n]*+)*+"
_STANDARD = rf"""(?>[^"'/,#<]++|"[^"\\\n#]*+(?>\\["\\/bfnrt][^"\\\n#]*+)*+"|,(?!{_GAP}[\]}}]))*+"""
# The copy ends after this many comments and problems, so that nothing beyond them is plain.
_MOST_PIECES = 2_000_000
_FIRST_WINDOW = 1024
_LONGEST_LITERAL = len("-Infinity")


@cache
def _pieces() -> re.Pattern[str]:
    """Matches a run of standard JSON, and then a comment, a trailing comma or something irregular."""
    irregular = pattern_of("STRING", "BLOCK_COMMENT", "SINGLE_SLASH", "HASH_COMMENT", "PLACEHOLDER")
    return re.compile(rf"({_STANDARD})(?:({pattern_of('COMMENT')})|(,)|{irregular}|[\s\S]|\Z)")


class PlainDecoder:
    """Decodes the plain containers of one text."""

    def __init__(self, text: str) -> None:
        parts, last = list[str](), ""
        for match in islice(_pieces().finditer(text), _MOST_PIECES):
            standard, comment, trailing_comma = match.group(1, 2, 3)
            last = standard.rstrip()[-1:] or last
            blank = comment or (trailing_comma and last not in "[{")
            parts += standard, (" " if blank else "\0") * (match.end() - match.end(1))
        self._text = "".join(parts)
        self._decoder = json.JSONDecoder(
            object_pairs_hook=_object, parse_int=_integer, parse_float=_decimal, parse_constant=_refuse
        )

    def decode(self, start: int) -> tuple[Any, int] | None:
        """Return the container at an offset and its end, if it is plain."""
        # A JSONDecodeError counts the lines before it, which would be quadratic with a problem in every
        # record. So the decoder gets a window that grows until it holds the container or the problem.
        size = _FIRST_WINDOW
        try:
            while size < start:
                try:
                    value, end = self._decoder.raw_decode(self._text[start : start + size] + "\0")
                except json.JSONDecodeError as error:
                    if error.pos < size - _LONGEST_LITERAL:
                        return None
                    size *= 8
                else:
                    return value, start + end
            return self._decoder.raw_decode(self._text, start)
        except (ValueError, RecursionError):
            return None

    def members(self, start: int) -> Iterator[json_text.Member]:
        """Yield the members of the plain container at an offset."""
        return json_text.members(self._text, start)


def _refuse(_: object) -> NoReturn:
    raise ValueError


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    return members if len(members) == len(pairs) else _refuse(pairs)


def _integer(digits: str) -> int:
    return int(digits) if len(digits) < 19 else _refuse(digits)


def _decimal(digits: str) -> float:
    return number if "E" not in digits and math.isfinite(number := float(digits)) else _refuse(digits)
