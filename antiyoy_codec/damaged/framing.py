"""What chat programs and forums put between the parts of a code: quote marks, stamps, labels and fences.

Each pass masks what it finds with line breaks. That keeps the offsets, and lets the next pass take what
follows for the start of a line. A masked run then becomes one line break, which the later stages read as any
other.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from _lintkit import edits as plain
from _lintkit.wording import quote
from antiyoy_codec.damaged.characters import BREAKS, LINE_END, LINE_START, may_be_code
from antiyoy_codec.damaged.edits import MAX_EDITS, Edit, check_count, guess
from antiyoy_codec.damaged.labels import LABEL_ON_A_LINE
from antiyoy_codec.damaged.openings import find_openings
from antiyoy_codec.damaged.stamps import has_fence, lead_in_stamps, sender_of, shaped_stamps
from antiyoy_codec.syntax.reading import Span

JOIN = "\n\n"
"""What is left where two parts meet."""

_QUOTE = r"(?:>|&gt;)"
_QUOTE_MARKS = rf"(?:{_QUOTE}{{1,9}}+ )++|{_QUOTE}{{2,}}+"
# With no space after it, one ">" is more likely HD's separator, unless the code's first line has it too.
_TIGHTLY_QUOTED = re.compile(rf"(?m)^{_QUOTE}(?:[a-z]{{7}}\\?_level|\d+ \d+ \d+ \d+/)")

_INDENT = re.compile(rf"{LINE_START}(?:[ ]{{2,}}|\t)[ \t]*\Z")
_LONGEST_INDENT = 32
_SHORTEST_COPY = 20
"""Shorter parts, such as the lines of a narrow column, may be equal by chance."""

_LANGUAGE = re.compile(r"(?<=```)[a-z]{1,12}(?=[\r\n])")
_FENCE = re.compile(
    rf"{LINE_START}(?:```|\[/?code\])|(?:```|\[/?code\])[ ]*+{LINE_END}"
    r"|\[/code\][ ]*+\[code\]|`[\r\n]++`(?!`)"
)
_FENCED_BLOCK = re.compile(r"```[^`]*+(?:(?P<between>```(?=[^`]{0,500}[\r\n]| +`)[^`]{1,500}+)(?=```)|```)?")


def framing_edits(text: str) -> Iterator[Edit]:
    """Yield an edit for each run of framing in a text, be it inside a code or not."""
    if "\n" not in text and "\r" not in text and not has_fence(text):
        return
    starts = [each.start for each in find_openings(text)]
    marks = _QUOTE_MARKS + (f"|{_QUOTE}" if _TIGHTLY_QUOTED.search(text) else "")
    if starts and (indent := _INDENT.search(text, max(starts[0] - _LONGEST_INDENT, 0), starts[0])):
        marks += f"|{indent[0]}"
    unquoted = masked = _masked(text, _spans(re.compile(rf"{LINE_START}(?:{marks})"), text))
    masked = _masked(masked, _spans(_LANGUAGE, masked))
    masked = _masked(masked, _prose_between_fences(masked))
    masked = _masked(masked, lead_in_stamps(masked, starts))
    stamps, doubtful = shaped_stamps(masked)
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
            yield Edit(start, end, "\n", "line-break", "there is a line break with a quote mark or an indent")


def why_parts_do_not_belong(source: str, joins: Sequence[Edit]) -> tuple[Edit, str] | None:
    """Return a join inside a code and the cause, if what follows it may be no part of that code."""
    senders = [(sender, each) for each in joins if (sender := sender_of(source[each.start : each.end]))]
    if len({sender for sender, _ in senders}) > 1:
        return senders[0][1], "the messages inside the code are not all from one sender"
    parts = {join: source[join.end : following.start] for join, following in pairwise(joins)}
    for (_, earlier), (join, part) in pairwise(parts.items()):
        if part == earlier and len(part) >= _SHORTEST_COPY:
            return join, "this part of the code stands twice"
    return None


def _spans(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    return (match.span() for match in pattern.finditer(text))


def _masked(text: str, spans: Iterable[Span]) -> str:
    masks = [plain.Edit(start, end, "\n" * (end - start)) for start, end in spans]
    check_count(len(masks), MAX_EDITS, "parts")
    return plain.apply_edits(text, masks)


def _prose_between_fences(text: str) -> Iterator[Span]:
    for block in _FENCED_BLOCK.finditer(text) if text.count("```") % 2 == 0 else ():
        if (between := block["between"]) and not (may_be_code(between) or re.search(r"\w[@<>,]\S", between)):
            yield block.span("between")
