"""Finding the codes in a text, and telling their formats."""

import re
from collections.abc import Iterator
from typing import NamedTuple

MARKERS = {"classic": "antiyoy_level_code", "hd": "onliyoy_level_code"}


def _however_pasted(word: str) -> str:
    """A pattern for the word in any case, broken across lines, with its underscores escaped or eaten."""
    letters = (r"(?:\\[\r\n]*+)?_?" if each == "_" else f"[{each}{each.upper()}]" for each in word)
    return r"[\r\n]*+".join(letters)


# The markers end alike. A search for one fixed letter is several times faster than for either of two, so
# there is a pattern for each case of the first.
_REST = r"[\r\n]*+" + _however_pasted("oy_level_code") + r"[\s\\:,]*+(?=#)"
_MARKER_ENDS = re.compile("y" + _REST), re.compile("Y" + _REST)
_MARKER_START = re.compile(rf"(?:({_however_pasted('anti')})|{_however_pasted('onli')})[\r\n]*\Z")

# A legacy code has no marker. It shows by the "/" between the numbers of its header and its first hex.
_SLASH = re.compile(r"/\s*+[+-]?\d++\s++[+-]?\d[^#/]*+(#[\s>]*+(?:[+-]?\d|\Z))?")
_HEADER_BACKWARDS = re.compile(r"[\d\s+-]*\d[+-]?")
_DAMAGED_HEADER = re.compile(r"\d+ \d+ \S+ \S+\Z")
_WORD = re.compile(r"[^\W\d]+")
_HEADER_REACH = 200


class Found(NamedTuple):
    """Where a code opens: its marker up to the first ``#``, or a legacy code's header up to the ``/``."""

    format: str
    start: int
    end: int


def find_markers(text: str) -> Iterator[Found]:
    """The openings of classic and HD codes."""
    ends = [end for pattern in _MARKER_ENDS for end in pattern.finditer(text)]
    for end in sorted(ends, key=re.Match.start):
        if start := _MARKER_START.search(text, max(0, end.start() - 16), end.start()):
            yield Found("classic" if start[1] else "hd", start.start(), end.end())


def find_headers(text: str, *, certain: bool) -> Iterator[Found]:
    """The openings of legacy codes. With ``certain``, only those that no message could be taken for."""
    for slash in _SLASH.finditer(text):
        end = slash.start()
        before = text[max(0, end - _HEADER_REACH) : end]
        match = _HEADER_BACKWARDS.match(before[::-1])
        first_hex = slash[0].partition("#")[0]
        is_whole_hex = len(first_hex.split()) >= 7
        if match:
            header = _header_in(match[0][::-1])
        elif is_whole_hex and slash[1] and (damaged := _DAMAGED_HEADER.search(before)):
            header = damaged[0]
        else:
            continue
        is_complete = is_whole_hex and len(header.split()) >= 4
        is_terse = not certain and len(_WORD.findall(first_hex)) * 4 < len(first_hex.split())
        if (is_complete and (slash[1] or not certain)) or (is_terse and slash[1]):
            yield Found("legacy", end - len(header), end)


def _header_in(numbers: str) -> str:
    """Numbers on earlier lines are no part of a header that has its four fields without them."""
    endings = [numbers[found.end() :] for found in re.finditer(r"[\r\n]+\s*", numbers)][::-1]
    # A break inside the header is more likely to be in a number than in place of a space.
    for ending in endings:
        if _count_closed_up(ending) >= 4:
            return ending
    has_more = _count_closed_up(numbers) > 4
    return next((ending for ending in endings if has_more and len(ending.split()) >= 4), numbers)


def _count_closed_up(numbers: str) -> int:
    return len(re.sub(r"[\r\n]", "", numbers).split())


def find_codes(text: str) -> list[Found]:
    """The opening of every code, in order. Each code's text runs to the start of the next."""
    found = list(find_markers(text))
    if "/" in text:
        found = sorted([*found, *find_headers(text, certain=bool(found))], key=lambda each: each.start)
    return found
