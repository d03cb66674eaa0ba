"""What chat programs and forums put between the parts of a code: quote marks, stamps, labels and fences.

Each pass masks what it finds with line breaks. That keeps the offsets, and lets the next pass take what
follows for the start of a line. A masked run then becomes one line break, which the later stages read as any
other.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from _lintkit import edits as plain
from _lintkit.wording import quote
from antiyoy_codec.damaged.characters import BREAKS, may_be_code
from antiyoy_codec.damaged.edits import MAX_EDITS, Edit, check_count, guess
from antiyoy_codec.damaged.labels import LABEL_ON_A_LINE
from antiyoy_codec.damaged.rules import SECTIONED, SectionRule, section_rules
from antiyoy_codec.syntax.format import letters_of
from antiyoy_codec.syntax.reading import Span

JOIN = "\n\n"
"""What is left where two parts meet."""

_START, _END = r"(?<![^\r\n])", r"(?![^\r\n])"
_QUOTE = r"(?:>|&gt;)"
_QUOTE_MARKS = rf"(?:{_QUOTE}{{1,9}}+ )++|{_QUOTE}{{2,}}+"
# With no space after it, one ">" is more likely HD's separator, unless the code's first line has it too.
_TIGHTLY_QUOTED = re.compile(rf"(?m)^{_QUOTE}(?:[a-z]{{7}}\\?_level|\d+ \d+ \d+ \d+/)")

_LANGUAGE = re.compile(r"(?<=```)[a-z]{1,12}(?=[\r\n])")
_FENCE = re.compile(
    rf"{_START}(?:```|\[/?code\])|(?:```|\[/?code\])[ ]*+{_END}"
    r"|\[/code\][ ]*+\[code\]|`[\r\n]++`(?!`)"
)
_FENCED_BLOCK = re.compile(r"```[^`]*+(?:(?P<between>```(?=[^`]{0,500}[\r\n]| +`)[^`]{1,500}+)(?=```)|```)?")

_PREFIX = re.compile(rf"{_START}[^\r\n]{{1,60}}?[:>] ")
_SHORT_LINE = re.compile(rf"{_START}[^\r\n]{{3,80}}+{_END}")
_TIME = re.compile(r"(?<![\d:])\d\d?:\d\d(?!\d)")
_ENDS_IN_TIME = re.compile(rf"{_TIME.pattern}(?::\d\d)?(?:\s?[^\W\d]\.?[^\W\d]\.?)?\]?:? ?\Z")
_NAME_LINE = re.compile(rf"{_START}[A-ZА-Я][^\W\d]{{1,30}}[\r\n]++\Z")
_PIECE_OF_CODE = re.compile(r"#(?!\d{4}\b(?![ ]-?\d))|\S[@<>]\S|\d -?\d++[ ,](?![^\d\s]|\d\d?:)|\S,\S|@\Z")


def framing_edits(text: str) -> Iterator[Edit]:
    """Yield an edit for each run of framing in a text, be it inside a code or not."""
    marks = _QUOTE_MARKS + (f"|{_QUOTE}" if _TIGHTLY_QUOTED.search(text) else "")
    unquoted = masked = _masked(text, _spans(re.compile(rf"(?<=[\r\n])(?:{marks})"), text))
    masked = _masked(masked, _spans(_LANGUAGE, masked))
    masked = _masked(masked, _prose_between_fences(masked))
    stamps, doubtful = _stamps(masked)
    masked = _masked(masked, [*stamps, *doubtful])
    for pattern in (LABEL_ON_A_LINE, _FENCE):
        masked = _masked(masked, _spans(pattern, masked))
    for run in BREAKS.finditer(masked) if masked != text else ():
        start, end = run.span()
        if (index := bisect_left(doubtful, (start, 0))) < len(doubtful) and doubtful[index][0] < end:
            cause = f"the line {quote(text[slice(*doubtful[index])])} seems to be chat inside the code"
            yield guess(start, end, JOIN, "split-code", cause, doubtful[index][0] - start)
        elif unquoted[start:end] != run[0]:
            yield Edit(start, end, JOIN, "split-code", "the code is in parts, which meet here")
        elif text[start:end] != run[0]:
            yield Edit(start, end, "\n", "line-break", "there is a line break with a quote mark")


def _spans(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    return (match.span() for match in pattern.finditer(text))


def _masked(text: str, spans: Iterable[Span]) -> str:
    masks = [plain.Edit(start, end, "\n" * (end - start)) for start, end in spans]
    check_count(len(masks), MAX_EDITS, "parts")
    return plain.apply_edits(text, masks)


def _prose_between_fences(text: str) -> Iterator[Span]:
    for block in _FENCED_BLOCK.finditer(text) if text.count("```") % 2 == 0 else ():
        if (between := block["between"]) and not (may_be_code(between) or re.search(r"\S[@<>,]\S", between)):
            yield block.span("between")


def _stamps(text: str) -> tuple[list[Span], list[Span]]:
    """Return the spans of the stamps, and of those that could also be words of a name or a message.

    A stamp ends in ": " or "> ", or fills a line. It holds a time of day, or the same words come before
    another part. And it stands, there or here, where the code cannot go on with it.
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
                by_shape[re.sub(r"\d+|\b[AaPp][Mm]\b", "0", found[0])].append(found.span())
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
    """Return a line with a time, and the line before it if that is only a name."""
    name = _NAME_LINE.search(text, max(line[0] - 40, 0), line[0])
    return (name.start(), line[1]) if name and not code.is_in_free_text(name.start()) else line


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
        self._hashes = [each.start() for each in re.finditer(r"#(?!\d{4}\b)", text)]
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
