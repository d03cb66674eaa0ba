"""The edits for line breaks and odd blanks in names and messages, judged by those in the records."""

import re
from collections.abc import Iterator

from _lintkit.wording import quote
from antiyoy_codec.damaged.characters import BREAKS
from antiyoy_codec.damaged.edits import Edit, Revision, guess

_WORD = re.compile(r"\w+")
_LINE_OF_WORDS = re.compile(r"(?<![\r\n])[\r\n]++([^\s#@<>]++(?: [^\s#@<>]++)++)[\r\n]++")
_REACH = 40
_RAGGED_MARGIN = 4
_END_LENGTH = 20
"""How much of a line's end tells it from the other lines."""
_INSERTED_BLANKS = {"\xa0": " ", "\xad": "", "\u200b": "", "\u2060": ""}
"""What programs put in place of spaces or into long words, and the text that was there."""


def line_break_edits(code: Revision, wrapped: str) -> Iterator[Edit]:
    """Yield an edit for each line break that the earlier stages have left.

    ``wrapped`` is the code with all its line breaks, and without its framing. A break is a space or nothing,
    whichever the breaks in the records were. Where they do not tell, it is a guess.
    """
    text = code.text
    breaks = list(BREAKS.finditer(text))
    if not breaks:
        return
    wrapping = _Wrapping(wrapped, text)
    is_in_parts = any(each.code == "split-code" for each in code.edits)
    if not (wrapping.spaces or wrapping.closed or is_in_parts) and (line := _LINE_OF_WORDS.search(text)):
        cause = f"the line {quote(line[1])} seems to be chat inside the code"
        yield guess(*line.span(), "", "split-code", cause, line.start(1) - line.start())
        breaks = [each for each in breaks if not line.start() <= each.start() < line.end()]
    cause = "there is a line break in a name or a message"
    for found in breaks:
        start, end = found.span()
        replacement = wrapping.meaning_of(text[max(start - _REACH, 0) : start], text[end : end + _REACH])
        if replacement is None:
            yield guess(start, end, "", "ambiguous-break", f"{cause}, which may or may not stand for a space")
        else:
            yield Edit(start, end, replacement, "line-break", cause)


class _Wrapping:
    """How a code was wrapped: how many breaks in its records were ``spaces``, and how many ``closed``."""

    def __init__(self, wrapped: str, repaired: str) -> None:
        resolved = len(BREAKS.findall(wrapped)) - len(BREAKS.findall(repaired))
        self.spaces = max(min(repaired.count(" ") - wrapped.count(" "), resolved), 0)
        self.closed = resolved - self.spaces
        self._words = set(_WORD.findall(repaired))
        lines = BREAKS.split(wrapped)
        *_, second, longest = sorted([0, *map(len, lines)])
        # A program that cuts long words fills the line. One line far longer than the rest is an uncut word.
        is_width = self.closed or longest - second <= _RAGGED_MARGIN
        self._full_line_ends = {line[-_END_LENGTH:] for line in lines if is_width and len(line) == longest}

    def meaning_of(self, before: str, after: str) -> str | None:
        """Return what the break between two texts stands for, or None if it could be a space or nothing."""
        head, tail = re.split(r"\W", before)[-1], re.split(r"\W", after)[0]
        is_one_word = head and tail and head + tail in self._words
        if is_one_word or not self.spaces or re.search(r"(?: |\w-)\Z", before) or after.startswith(" "):
            return ""
        if BREAKS.split(before)[-1][-_END_LENGTH:] not in self._full_line_ends:
            return " "
        return None if head and tail else ""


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
