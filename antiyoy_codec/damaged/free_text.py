"""Blanks in names and messages. The grammar cannot judge them, so the rest of the code does."""

import re
from collections.abc import Iterator

from _lintkit.wording import quote
from antiyoy_codec.damaged.characters import BLANKS, BREAKS
from antiyoy_codec.damaged.edits import Edit, Revision, guess

_WORD = re.compile(r"\w+")
_LINE_OF_WORDS = re.compile(r"(?<![\r\n])[\r\n]++([^\s#@<>]++(?: [^\s#@<>]++)++)[\r\n]++")
_REACH = 40
_INSERTED_BLANKS = {"\xa0": " ", "\xad": "", "\u200b": "", "\u2060": ""}
"""What programs put in place of spaces or into long words, and the text that was there."""


def line_break_edits(code: Revision) -> Iterator[Edit]:
    """Yield an edit for each line break that the earlier stages have left.

    The breaks inside records show how the code was wrapped. If none replaced a space, none did here. If all
    did, so did these. If some did, then a line that is shorter than the longest ended at a space, and one of
    full length may have ended anywhere. A word that stands whole elsewhere in the code is closed in any case.
    In a code that was neither wrapped nor cut, a line of several words may be chat, and is a guess.
    """
    text = code.text
    breaks = list(BREAKS.finditer(text))
    if not breaks:
        return
    spaces, closed = _count_breaks_in_records(code)
    is_in_parts = any(each.code == "split-code" for each in code.edits)
    if not (spaces or closed or is_in_parts) and (line := _LINE_OF_WORDS.search(text)):
        cause = f"the line {quote(line[1])} seems to be chat inside the code"
        yield guess(*line.span(), "", "split-code", cause, line.start(1) - line.start())
        breaks = [each for each in breaks if not line.start() <= each.start() < line.end()]
    words = set(_WORD.findall(text))
    longest = max(map(len, code.source[slice(*code.span)].splitlines()))
    for found in breaks:
        start, end = found.span()
        before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
        head, tail = re.search(r"\w*\Z", before), _WORD.match(after)
        is_word = bool(head and head[0] and tail and head[0] + tail[0] in words)
        cause = "there is a line break in a name or a message"
        if not spaces or is_word or before.endswith(" ") or after.startswith(" "):
            yield Edit(start, end, "", "line-break", cause)
        elif not closed or (_line_length(code, start, longest) < longest and not before.endswith("-")):
            yield Edit(start, end, " ", "line-break", cause)
        elif head and head[0] and tail:
            yield guess(start, end, "", "ambiguous-break", f"{cause}, which may or may not stand for a space")
        else:
            yield Edit(start, end, "", "line-break", cause)


def odd_blank_edits(code: Revision) -> Iterator[Edit]:
    """Yield an edit for each odd blank that is left, if the same one was put into the records too.

    A no-break space counts only if the code has no ordinary space at all.
    """
    written = code.source[slice(*code.span)]
    for blank, replacement in _INSERTED_BLANKS.items():
        is_in_records = written.count(blank) > code.text.count(blank)
        if is_in_records and not (replacement and replacement in written):
            for found in re.finditer(blank, code.text):
                cause = f"the blank U+{ord(blank):04X} stands in a name or a message, as in the records"
                yield Edit(*found.span(), replacement, "odd-space", cause)


def _count_breaks_in_records(code: Revision) -> tuple[int, int]:
    """Return how many of the line breaks that are already edited became spaces, and how many were closed."""
    spaces = closed = 0
    for edit in code.edits:
        if edit.code == "line-break" and edit.is_certain and edit.replacement is not None:
            written = code.source[edit.start : edit.end]
            gaps = BLANKS.findall(written.strip())
            opened = max(
                edit.replacement.strip().count(" ") - sum(not BREAKS.fullmatch(gap) for gap in gaps), 0
            )
            spaces += opened
            closed += len(BREAKS.findall(written)) - len(BREAKS.findall(edit.replacement)) - opened
    return spaces, closed


def _line_length(code: Revision, end: int, longest: int) -> int:
    """Return the length of the source's line that ends at an offset of the text."""
    at = code.source_offset(end)
    return len(re.split(r"[\r\n]", code.source[max(at - longest, 0) : at])[-1])
