"""Finds where each code in a text opens, and tells its format."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from antiyoy_codec.syntax.grammar import grammar_of

_WITH_MARKERS = ("classic", "hd")

# A legacy code has no marker. It shows by the "/" between the numbers of its header and its first hex.
_SLASH = re.compile(r"/\s*+[+-]?\d++\s++[+-]?\d[^#/]*+(#\s*+(?:[+-]?\d|\Z))?")
_HEADER_BACKWARDS = re.compile(r"[\d\s+-]*\d[+-]?")
_DAMAGED_HEADER = re.compile(r"(?:\d+ ){2}\S+ \S+\Z|\d[^\r\n]{0,12}\Z")
_ONLY_NUMBERS = re.compile(r"[^/#]{0,40}+(?=/[\d #+-]*#[\d\s#+-]*\Z)")
_WORD = re.compile(r"[^\W\d]+")
_HEADER_REACH = 200
HEADER_FIELDS, HEX_FIELDS = (len(grammar_of("legacy").record(name).parts) for name in ("header", "hex"))

_RECORD = re.compile(
    r"(?<![\d.:/])\d++(?:[ @<]-?\d++){2}(?![.:/]\d)|\d -?\d++ [a-z]++[^,\r\n]{0,20},(?:-?\d|$)|#\w{3,}:\S"
)


class Opening(NamedTuple):
    """Where a code opens: its marker up to the first section, or a legacy code's header up to the ``/``."""

    format: str
    start: int
    end: int

    def shifted(self, by: int) -> "Opening":
        """The same opening at another offset."""
        return Opening(self.format, self.start + by, self.end + by)


def may_be_code(text: str) -> bool:
    """Whether the text holds something like a record or a section, and so must not be taken for prose."""
    return bool(_RECORD.search(text))


def find_openings(text: str) -> list[Opening]:
    """The opening of every code, in order."""
    found = [each for name in _WITH_MARKERS for each in _marked(text, name)]
    if "/" in text:
        found += _headers(text, certain=bool(found))
    if not found and (header := _ONLY_NUMBERS.match(text)):
        found = [Opening("legacy", 0, header.end())]  # The game reads any such text.
    return sorted(found, key=lambda each: each.start)


def why_no_code(text: str) -> tuple[str, str]:
    """The rule and the message for a text without a code."""
    stub, markers = text.strip(), [grammar_of(name).marker for name in _WITH_MARKERS]
    if not stub:
        return "no-code", "the text is empty"
    if len(stub) > 4 and any(marker.startswith(stub) for marker in markers):
        return "truncated", "the code is truncated in its marker: Import does nothing"
    if stub.startswith("{"):
        return "no-code", "this looks like JSON, not a level code; read takes level JSON too"
    if "save_active_hexes" in text:
        return (
            "no-code",
            "this is a save slot of the game, not a level code; Export in the editor gives the code",
        )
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
def _patterns(format_name: str) -> _Patterns:
    grammar = grammar_of(format_name)
    # The marker may be in any case, broken across lines, with its underscores escaped or taken for italics.
    letters = (r"(?:\\[\r\n]*+)?_?" if each == "_" else each for each in grammar.marker)
    land = next(word for word, section in grammar.sections.items() if "land" in section.parts)
    return _Patterns(
        re.compile(r"[\r\n]*+".join(letters), re.IGNORECASE),
        re.compile(f"(?:{'|'.join(grammar.sections)}):"),
        f"#{next(iter(grammar.sections))}:",
        f"#{land}:",
    )


def _marked(text: str, format_name: str) -> Iterator[Opening]:
    """The openings of one format: its markers, and first sections whose marker is lost or misspelt."""
    patterns = _patterns(format_name)
    markers = list(patterns.marker.finditer(text))
    for marker, following in zip([None, *markers], [*markers, None], strict=True):
        at, stop = marker.end() if marker else 0, following.start() if following else len(text)
        if marker and (end := _end_of_marker(text, marker, stop)) is not None:
            yield Opening(format_name, marker.start(), end)
            at = text.find(patterns.land_section, end, stop)
        # Past the land of one code, a first section with land after it opens another.
        while at >= 0:
            first = text.find(patterns.first_section, at, stop)
            at = text.find(patterns.land_section, first, stop) if first >= 0 else -1
            if at >= 0:
                yield Opening(format_name, _start_of_misspelt_marker(text, first, format_name), first)


def _end_of_marker(text: str, marker: re.Match[str], stop: int) -> int | None:
    """Where the first section begins, or None if the marker is a word of prose or part of a name."""
    sections = [_patterns(name) for name in _WITH_MARKERS]
    end = text.find("#", marker.end(), min(stop, marker.end() + 80))
    if any(each.any_section.match(text, marker.end()) for each in sections):
        return marker.end()
    if end < 0:
        return None
    if any(text.startswith(each.first_section, end) for each in sections):
        return end
    own_section = text.rfind("#", max(marker.start() - 5000, 0), marker.start()) + 1
    if own_section and any(each.any_section.match(text, own_section) for each in sections):
        return None
    is_close = not re.sub(r"[\s\\:,]", "", text[marker.end() : end])
    return end if is_close or any(each.any_section.match(text, end + 1) for each in sections) else None


def _start_of_misspelt_marker(text: str, end: int, format_name: str) -> int:
    marker = grammar_of(format_name).marker
    start = max(end - len(marker) - 6, text.rfind("#", 0, end) + 1)
    blocks = SequenceMatcher(None, text[start:end].lower(), marker).get_matching_blocks()
    if sum(block.size for block in blocks) < len(marker) // 2:
        return end
    first = next(block for block in blocks if block.size > 1 or not block.size)
    word = re.search(rf"\w{{0,{first.b + 1}}}\Z", text[start : start + first.a]) if first.b else None
    return start + (word.start() if word else first.a)


def _headers(text: str, *, certain: bool) -> Iterator[Opening]:
    """The openings of legacy codes. With ``certain``, only those that cannot be a name or a message."""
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
        if before.removesuffix(header).endswith(("#", "/")) and HEADER_FIELDS < len(fields) <= HEX_FIELDS:
            continue  # This is a hex with a "/" in it, or in place of its "#".
        # Numbers that end a sentence or the code before are left out if the header is whole without them.
        follows_text = re.search(r"\S[^\S\r\n]*\Z", before.removesuffix(header))
        if len(fields) > HEADER_FIELDS and follows_text and not re.search(r"[\r\n]", header):
            header = header[[*re.finditer(r"\S+", header)][-HEADER_FIELDS].start() :]
        is_complete = is_whole_hex and len(fields) >= HEADER_FIELDS
        is_terse = len(_WORD.findall(first_hex)) * 4 < len(first_hex.split())
        if (slash[1] and is_complete) or (not certain and (is_complete or (is_terse and slash[1]))):
            yield Opening("legacy", end - len(header), end)
            certain = True


def _header_in(numbers: str) -> str:
    """The header at the end of some numbers, without earlier lines if it has its four fields."""
    endings = [numbers[found.end() :] for found in re.finditer(r"[\r\n]+\s*", numbers)][::-1]
    # A break inside the header is more likely to be in a number than in place of a space.
    for ending in endings:
        if _count_without_breaks(ending) >= HEADER_FIELDS:
            return ending
    has_more = _count_without_breaks(numbers) > HEADER_FIELDS
    return next((each for each in endings if has_more and len(each.split()) >= HEADER_FIELDS), numbers)


def _count_without_breaks(numbers: str) -> int:
    return len(re.sub(r"[\r\n]", "", numbers).split())
