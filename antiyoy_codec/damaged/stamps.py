"""Finds stamps: the name, the time or the like that a program puts before each message.

No program is known here. A stamp shows by its shape, which is its text apart from numbers, and by standing
where the code cannot go on with it.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from antiyoy_codec.damaged.characters import BREAKS, LINE_END, LINE_START, may_be_code
from antiyoy_codec.damaged.labels import LABEL_ON_A_LINE
from antiyoy_codec.damaged.rules import SECTIONED, SectionRule, section_rules
from antiyoy_codec.syntax.format import letters_of
from antiyoy_codec.syntax.reading import Span

_VARYING = re.compile(r"\d+|(?<![^\W\d])[AaPp][Mm]\b")
"""What may differ between two stamps of one shape."""

_LONGEST_LEAD_IN, _MOST_LEAD_IN_LINES = 200, 4
_MOST_SEARCHED = 30_000_000
"""Each shape takes a search of the whole text. This many characters in all keep the cost linear."""
_COULD_BE_WRAPPED_CODE = re.compile(r"[\d\s,-]*|[#@<>]\d*[ ]*|[a-z_]+")
"""A line of a wrapped code may open with these, so they are no evidence of a stamp."""

_PREFIX = re.compile(rf"{LINE_START}[^\r\n]{{1,60}}?[:>] ")
_SHORT_LINE = re.compile(rf"{LINE_START}[^\r\n]{{3,80}}+{LINE_END}")
_TIME = re.compile(r"(?<![\d:])\d\d?:\d\d(?!\d)")
_ENDS_IN_TIME = re.compile(rf"{_TIME.pattern}(?::\d\d)?(?:\s?[^\W\d]\.?[^\W\d]\.?)?\]?:? ?\Z")
_NAME_LINE = re.compile(rf"{LINE_START}[^\W\d]{{2,31}}(?=[\r\n]++\Z)")
_HASH = re.compile(r"#(?!\d{4}\b(?![ ]-?\d))")
"""A "#" of a code, and not that of a user's tag such as "Sam#1234"."""
_PIECE_OF_CODE = re.compile(
    rf"""{_HASH.pattern}
    | \S[@<>]\S | @\Z                       # the separators of provinces, players and messages
    | \S,\S                                 # a comma between two records
    | \d[ ]-?\d++[ ,](?![^\d\s]|\d\d?:)     # numbers in a row, unless a word or a time follows
    """.replace("#(?!", r"\#(?!"),
    re.VERBOSE,
)


def lead_in_stamps(text: str, starts: Sequence[int]) -> list[Span]:
    """Return the spans of what stands right before a code, wherever a line opens with that shape again.

    ``starts`` are the offsets of the codes. The longest lead-in that comes again counts.
    """
    spans, tried = list[Span](), set[str]()
    for start in starts:
        for shape in _lead_in_shapes(text, start):
            if shape in tried or len(tried) * len(text) > _MOST_SEARCHED:
                continue
            tried.add(shape)
            found = [each.span() for each in re.finditer(LINE_START + shape, text)]
            if any(at > start for at, _ in found):
                spans += found
                break
    return _without_overlaps(spans)


def _lead_in_shapes(text: str, start: int) -> Iterator[str]:
    """Yield patterns for the text before a code, from the start of each of a few lines, the longest first."""
    lines = re.compile(rf"{LINE_START}[^\r\n]").finditer(text, max(start - _LONGEST_LEAD_IN, 0), start)
    for line in list(lines)[-_MOST_LEAD_IN_LINES:]:
        lead_in = text[line.start() : start]
        if not (_COULD_BE_WRAPPED_CODE.fullmatch(lead_in) or may_be_code(lead_in) or has_fence(lead_in)):
            literals = (BREAKS.split(each) for each in _VARYING.split(lead_in))
            yield f"(?:{_VARYING.pattern})".join(r"[\r\n]++".join(map(re.escape, each)) for each in literals)


def has_fence(text: str) -> bool:
    """Return whether the text has a backtick or a forum's code tag."""
    return "`" in text or "code]" in text


def sender_of(framing: str) -> str:
    """Return the words of the stamp in some framing, or "" if it has none. Fences hide a sender."""
    if has_fence(framing):
        return ""
    stamp = re.sub(r"&gt;", "", LABEL_ON_A_LINE.sub("", framing))
    return " ".join(re.findall(r"[^\W\d]+", _VARYING.sub(" ", stamp)))


def shaped_stamps(text: str) -> tuple[list[Span], list[Span]]:
    """Return the spans of the other stamps, and of those that could also be words of a name or a message.

    Such a stamp ends in ": " or "> ", or fills a line. It holds a time of day, or the same words come
    before another part. And it stands, there or here, where the code cannot go on with it.
    """
    code = _CodeSoFar(text)
    by_shape = defaultdict[str, list[Span]](list)
    for line in re.finditer(r"[^\r\n]+", text) if BREAKS.search(text) else ():
        for pattern in (_PREFIX, _SHORT_LINE):
            found = pattern.match(text, line.start())
            if (
                found
                and not _PIECE_OF_CODE.search(found[0])
                and not code.opens_section(found.start(), found[0])
            ):
                by_shape[_VARYING.sub("0", found[0])].append(found.span())
                break
    stamps, doubtful = list[Span](), list[Span]()
    for spans in by_shape.values():
        first, is_prefix = text[slice(*spans[0])], _PREFIX.fullmatch(text, *spans[0])
        has_time = (_TIME if is_prefix else _ENDS_IN_TIME).search(first)
        # A wrapped code repeats short lines of its own, but they have no capitals and none precedes the code.
        is_title = spans[0][0] < code.first_hash and first != first.lower() and "=" not in first
        is_repeated = len(spans) > 1 and (is_prefix or is_title)
        if (has_time or is_repeated) and not all(code.is_in_free_text(start) for start, _ in spans):
            stamps += spans if is_prefix or not has_time else [_with_name(text, code, span) for span in spans]
        elif has_time:
            doubtful += spans
    return _without_overlaps(stamps), sorted(doubtful)


def _with_name(text: str, code: "_CodeSoFar", line: Span) -> Span:
    """Return a line with a time, and the line before it if that is only a name with a capital."""
    name = _NAME_LINE.search(text, max(line[0] - 40, 0), line[0])
    is_name = name and name[0].istitle() and not code.is_in_free_text(name.start())
    return (name.start(), line[1]) if name and is_name else line


def _without_overlaps(spans: list[Span]) -> list[Span]:
    kept: list[Span] = []
    for start, end in sorted(spans):
        if kept and start < kept[-1][1]:
            start = kept.pop()[0]
        kept.append((start, end))
    return kept


class _CodeSoFar:
    """Says what a code could go on with at an offset, going by the section that the last ``#`` opened."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._hashes = [each.start() for each in _HASH.finditer(text)]
        self.first_hash = self._hashes[0] if self._hashes else len(text)

    def _start_of_section(self, offset: int) -> int:
        index = bisect_left(self._hashes, offset)
        return self._hashes[index - 1] + 1 if index else 0

    def opens_section(self, offset: int, line: str) -> bool:
        """Return whether a line at this offset completes the name of a section."""
        start = self._start_of_section(offset)
        name, colon, _ = (
            (self._text[start:offset] + line).partition(":") if offset - start < 40 else ("", "", "")
        )
        is_in_line = len(name) >= offset - start
        return bool(colon) and is_in_line and letters_of(name) in _sections_by_letters()

    def is_in_free_text(self, offset: int) -> bool:
        """Return whether the offset may be in a name or a message."""
        start = self._start_of_section(offset)
        name, colon, _ = self._text[start : min(start + 40, offset)].partition(":")
        section = _sections_by_letters().get(letters_of(name)) if colon and start else None
        if section is None or not section.holds_text:
            return False
        is_between_records = self._text[max(offset - 200, start) : offset].rstrip("\r\n").endswith((",", ":"))
        return section.is_free_text or not is_between_records


@cache
def _sections_by_letters() -> dict[str, SectionRule]:
    return {letters_of(word): rule for format in SECTIONED for word, rule in section_rules(format).items()}
