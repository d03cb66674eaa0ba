"""The grammar's PLAIN terminal: a whole array or object with nothing in it to report.

Comments and trailing commas are blanked out, and whatever the engine reads otherwise than standard JSON is
spoilt, in a copy with the same offsets. What the standard decoder then accepts is plain.
"""

import json
import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NoReturn

_GAP = r"(?>[\x00-\x20]++|//[^\n]*+)*+"
_STANDARD = rf"""(?>[^"'/,#<]++|"[^"\\\n#]*+(?>\\["\\/bfnrt][^"\\\n#]*+)*+"|,(?!{_GAP}[\]}}]))*+"""
_SEPARATORS = re.compile(r"[\s,:]++")
# The copy ends after this many comments and slips, so that nothing beyond them is plain.
_MOST_PIECES = 2_000_000


def piece_pattern(irregular: str) -> re.Pattern[str]:
    """Matches standard text and what ends it. ``irregular`` is the grammar's strings and stray comments."""
    return re.compile(rf"({_STANDARD})(?:(//[^\n]*+)|(,)|{irregular}|[\s\S]|\Z)")


class _Text(str):
    """A decoding error counts the lines before it, which would be quadratic with a slip in every record."""

    __slots__ = ()

    def count(self, *_: Any, **__: Any) -> int:
        return 0

    rfind = count


class PlainDecoder:
    """Decodes the plain containers of one text."""

    def __init__(self, text: str, pieces: re.Pattern[str]) -> None:
        parts, last = list[str](), ""
        for match in islice(pieces.finditer(text), _MOST_PIECES):
            standard, comment, trailing_comma = match.group(1, 2, 3)
            last = standard.rstrip()[-1:] or last
            blank = comment or (trailing_comma and last not in "[{")
            parts += standard, (" " if blank else "\0") * (match.end() - match.end(1))
        self._text = _Text("".join(parts))
        self._decoder = json.JSONDecoder(
            object_pairs_hook=_object, parse_int=_integer, parse_float=_decimal, parse_constant=_refuse
        )

    def decode(self, start: int) -> tuple[Any, int] | None:
        """The container at an offset and its end, if it is plain."""
        try:
            return self._decoder.raw_decode(self._text, start)
        except (ValueError, RecursionError):
            return None

    def entries(self, start: int) -> Iterator[tuple[str | None, int, Any, int, int]]:
        """The key, the key's offset, the value and its span, for each entry of a plain container."""
        text, is_object = self._text, self._text[start] == "{"
        key, position = None, self._skip(start + 1)
        while text[position] not in "]}":
            key_start = position
            if is_object:
                key, end = self._decoder.raw_decode(text, position)
                position = self._skip(end)
            value, end = self._decoder.raw_decode(text, position)
            yield key, key_start, value, position, end
            position = self._skip(end)

    def _skip(self, position: int) -> int:
        separators = _SEPARATORS.match(self._text, position)
        return separators.end() if separators else position


def _refuse(_: object) -> NoReturn:
    raise ValueError


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    return members if len(members) == len(pairs) else _refuse(pairs)


def _integer(digits: str) -> int:
    return int(digits) if len(digits) < 19 else _refuse(digits)


def _decimal(digits: str) -> float:
    return number if "E" not in digits and math.isfinite(number := float(digits)) else _refuse(digits)
