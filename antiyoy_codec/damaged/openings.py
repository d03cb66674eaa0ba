"""Finds where each code in a text opens, and tells its format."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from typing import Any, NamedTuple

from antiyoy_codec.damaged.characters import BREAKS, INVISIBLE, may_be_code
from antiyoy_codec.damaged.rules import SECTIONED
from antiyoy_codec.legacy.format import LEGACY
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.grammar import parts_of

HEADER_FIELDS, HEX_FIELDS = (
    len(parts_of(LEGACY.grammar.record(name).forms[0])) for name in ("header", "hex")
)

# A legacy code has no marker. It shows by the "/" between the numbers of its header and its first hex.
_GAP = rf"[\s{INVISIBLE}]"
_SLASH = re.compile(rf"\\?/{_GAP}*+[+-]?\d++{_GAP}++[+-]?\d[^#/]*+(#{_GAP}*+(?:[+-]?\d|\Z))?")
_HEADER_BACKWARDS = re.compile(rf"[\d\s{INVISIBLE}+-]*\d[+-]?")
_DAMAGED_HEADER = re.compile(r"(?:\d+ ){2}\S+ \S+\Z|\d[^\r\n]{0,12}\Z")
_ONLY_NUMBERS = re.compile(r"[^/#]{0,40}+(?=/[\d #+-]*#[\d\s#+-]*\Z)")
_HEX = rf"-?\d++(?: -?\d++){{{HEX_FIELDS - 1}}}"
_HEX_LIST = re.compile(rf"(?<![\d-]){_HEX}(?:#{_HEX})++")
_NEW_STRING = re.compile(r'[^+"\s]\s*"\Z')  # After "+" or another string, the same text goes on.
_WORD = re.compile(r"[^\W\d]+")
_HEADER_REACH = 200


class Opening(NamedTuple):
    """Where a code opens: its marker up to the first section, or a legacy code's header up to the ``/``."""

    format: Format[Any]
    start: int
    end: int


def find_openings(text: str) -> list[Opening]:
    """Return the opening of every code, in order. A list of legacy hexes with no header has an empty one."""
    found = [each for format in SECTIONED for each in _marked(text, format)]
    if "/" in text:
        found += _headers(text, only_whole=bool(found))
    if not found and (header := _ONLY_NUMBERS.match(text)):
        found = [Opening(LEGACY, 0, header.end())]  # The game reads any such text.
    found.sort(key=lambda each: each.start)
    return sorted([*found, *_lists_without_header(text, found)], key=lambda each: each.start)


def _lists_without_header(text: str, others: list[Opening]) -> Iterator[Opening]:
    """Yield the lists of legacy hexes that are not the rest of a legacy code.

    After such a code, a list is one of its own only if it opens a string, as in a source file.
    """
    for found in _HEX_LIST.finditer(text):
        before = bisect_right(others, found.start(), key=lambda each: each.start)
        opens_string = _NEW_STRING.search(text, max(found.start() - _HEADER_REACH, 0), found.start())
        if not before or others[before - 1].format is not LEGACY or opens_string:
            yield Opening(LEGACY, found.start(), found.start())


def has_opening(text: str) -> bool:
    """Return whether a marker or a legacy header opens a code in the text."""
    return any(each.start < each.end for each in find_openings(text))


def why_no_code(text: str) -> tuple[str, str]:
    """Return the rule and the message for a text without a code."""
    stub, markers = text.strip(), [format.grammar.marker for format in SECTIONED]
    if not stub:
        return "no-code", "the text is empty"
    if len(stub) > 4 and any(marker.startswith(stub) for marker in markers):
        return "truncated", "the code is truncated in its marker: Import does nothing"
    if stub.startswith("{"):
        return "no-code", "this looks like JSON, not a level code; read takes level JSON too"
    if may_be_code(text):
        return "no-code", "the opening of the code is missing, misspelt or cut off: Import does nothing"
    return (
        "no-code",
        f"there is no level code here: one opens with {' or '.join(markers)}, or is a legacy code",
    )


class _Patterns(NamedTuple):
    marker: re.Pattern[str]
    any_section: re.Pattern[str]
    first_section: str
    land_section: str


@cache
def _patterns(format: Format[Any]) -> _Patterns:
    grammar, gap = format.grammar, rf"[\r\n{INVISIBLE}]*+"
    # The marker may be in any case, broken across lines, with its underscores escaped or taken for italics.
    letters = (rf"(?:\\{gap})?_?" if each == "_" else each for each in grammar.marker)
    land = next(word for word, section in grammar.sections.items() if "land" in section.parts)
    return _Patterns(
        re.compile(gap.join(letters), re.IGNORECASE),
        re.compile(f"(?:{'|'.join(grammar.sections)}):"),
        f"#{next(iter(grammar.sections))}:",
        f"#{land}:",
    )


def _marked(text: str, format: Format[Any]) -> Iterator[Opening]:
    """Yield the openings of one format: its markers, and first sections whose marker is lost or misspelt."""
    patterns = _patterns(format)
    markers = list(patterns.marker.finditer(text))
    for marker, following in zip([None, *markers], [*markers, None], strict=True):
        at, stop = marker.end() if marker else 0, following.start() if following else len(text)
        if marker and (end := _end_of_marker(text, marker, stop)) is not None:
            yield Opening(format, marker.start(), end)
            at = text.find(patterns.land_section, end, stop)
        # Past the land of one code, a first section with land after it opens another.
        while at >= 0:
            first = text.find(patterns.first_section, at, stop)
            at = text.find(patterns.land_section, first, stop) if first >= 0 else -1
            if at >= 0:
                yield Opening(format, _start_of_misspelt_marker(text, first, format.grammar.marker), first)


def _end_of_marker(text: str, marker: re.Match[str], stop: int) -> int | None:
    """Return where the first section begins, or None if the marker is a word of prose or part of a name."""
    patterns = [_patterns(format) for format in SECTIONED]
    end = text.find("#", marker.end(), min(stop, marker.end() + 80))
    if any(each.any_section.match(text, marker.end()) for each in patterns):
        return marker.end()
    if end < 0:
        return None
    if any(text.startswith(each.first_section, end) for each in patterns):
        return end
    own_section = text.rfind("#", max(marker.start() - 5000, 0), marker.start()) + 1
    if own_section and any(each.any_section.match(text, own_section) for each in patterns):
        return None
    is_close = not re.sub(rf"[\s{INVISIBLE}\\:,]", "", text[marker.end() : end])
    return end if is_close or any(each.any_section.match(text, end + 1) for each in patterns) else None


def _start_of_misspelt_marker(text: str, end: int, marker: str) -> int:
    start = max(end - len(marker) - 6, text.rfind("#", 0, end) + 1)
    blocks = SequenceMatcher(None, text[start:end].lower(), marker).get_matching_blocks()
    if sum(block.size for block in blocks) < len(marker) // 2:
        return end
    first = next(block for block in blocks if block.size > 1 or not block.size)
    word = re.search(rf"\w{{0,{first.b + 1}}}\Z", text[start : start + first.a]) if first.b else None
    return start + (word.start() if word else first.a)


def _headers(text: str, *, only_whole: bool) -> Iterator[Opening]:
    """Yield the openings of legacy codes. With ``only_whole``, only those that cannot be free text."""
    for slash in _SLASH.finditer(text):
        end = slash.start()
        before = text[max(0, end - _HEADER_REACH) : end]
        numbers = _HEADER_BACKWARDS.match(before[::-1])
        first_hex = slash[0].partition("#")[0]
        is_whole_hex = len(first_hex.split()) >= HEX_FIELDS
        if numbers:
            header = _header_in(numbers[0][::-1])
        elif is_whole_hex and slash[1] and (damaged := _DAMAGED_HEADER.search(before)):
            header = damaged[0]
        else:
            continue
        fields = header.split()
        if only_whole and "#" in header:
            continue  # This is the end of a hex in the code before.
        if before.removesuffix(header).endswith(("#", "/")) and HEADER_FIELDS < len(fields) <= HEX_FIELDS:
            continue  # This is a hex with a "/" in it, or in place of its "#".
        # Numbers that end a sentence or the code before are left out if the header is whole without them.
        follows_text = re.search(r"\S[^\S\r\n]*\Z", before.removesuffix(header))
        if len(fields) > HEADER_FIELDS and follows_text and not BREAKS.search(header):
            header = header[[*re.finditer(r"\S+", header)][-HEADER_FIELDS].start() :]
        is_complete = is_whole_hex and len(fields) >= HEADER_FIELDS
        is_terse = len(_WORD.findall(first_hex)) * 4 < len(first_hex.split())
        if (slash[1] and is_complete) or (not only_whole and (is_complete or (is_terse and slash[1]))):
            yield Opening(LEGACY, end - len(header), end)
            only_whole = True


def _header_in(numbers: str) -> str:
    """Return the header at the end of some numbers, without earlier lines or cells if it is whole without."""
    endings = [numbers[found.end() :] for found in re.finditer(r"[\t\r\n]+\s*", numbers)][::-1]
    # A break inside the header is more likely to be in a number than in place of a space.
    for ending in endings:
        if len(BREAKS.sub("", ending).split()) >= HEADER_FIELDS:
            return ending
    has_more = len(BREAKS.sub("", numbers).split()) > HEADER_FIELDS
    return next((each for each in endings if has_more and len(each.split()) >= HEADER_FIELDS), numbers)
