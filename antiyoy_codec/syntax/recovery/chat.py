"""Takes away what chat programs, mail and web pages add to a code: quotes, labels, fences and escapes."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from _lintkit.edits import Edit, apply_edits
from antiyoy_codec.syntax.reading import Slip, Span
from antiyoy_codec.syntax.recovery.draft import MAX_SLIPS, check_count
from antiyoy_codec.syntax.recovery.finding import Opening, may_be_code
from antiyoy_codec.syntax.source import HTML_ESCAPES

JOIN = "\n\r"
"""What is left where two parts of a code meet. It reads as a line break, and can be told from a real one."""

_NUMBERING = r"(?P<number>\d{1,3})(?: ?(?:/|of|из) ?(?P<total>\d{1,3}))?"
_WORDED_LABEL = rf"[*_(\[]{{0,3}}(?:part|pt\.?|message|msg|часть) ?{_NUMBERING}(?![\d,#@])"
_LABEL = re.compile(rf"{_WORDED_LABEL}|(?<![\d/])(?P<nth>\d\d?)/(?P<of>\d\d?)(?![\d/])", re.IGNORECASE)
_TIME = r"\d\d?[:.]\d\d(?::\d\d)?(?:\s?[ap]m)?"
_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{2,4}"
_NAME = r"[^\r\n#@<>,`]{1,40}?(?:#\d{4})?"
_START, _END = r"(?<![^\r\n])", r"[ ]?(?![^\r\n])"
_LABEL_TEXT = (
    re.sub(r"\?P<\w+>", "?:", _WORDED_LABEL) + r"[*_)\]]{0,3}(?::|\.| -)?[*_]{0,2}"
    r"|[(\[]\d\d?/\d\d?[)\]]:?|[(\[](?:continued|cont\.?)[)\]]"
)
_DECORATION = "|".join(
    [
        r"```(?:[a-z]{1,12}(?=[\r\n]))?|\[/?code\]",
        rf"{_START}`|`(?![^\r\n])",
        # A name and a time on a line of their own, as Discord, Slack and Telegram copy them.
        rf"{_START}(?=[^\r\n]{{0,40}}[^\W\d]){_NAME}(?:"
        rf"\s{{1,3}}[—–-]\s{{1,3}}(?:today|yesterday|{_DATE})(?:,? (?:at )?{_TIME})?"
        rf"|,?\s{{1,3}}(?:[—–-]\s{{1,3}})?\[?(?:{_DATE},? )?\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m)?\]?){_END}",
        # A time and a name before the text, as WhatsApp and IRC write them.
        rf"{_START}(?:\[(?:{_DATE},? )?{_TIME}(?:,? {_DATE})?\]|{_DATE},? {_TIME} -) (?:<[^\s>]+>|{_NAME}:) ",
        rf"(?:{_START}|(?<=[`\]])|(?<=: ))(?:{_LABEL_TEXT}) ?| ?(?:{_LABEL_TEXT}){_END}",
        rf"{_START}\d/\d(?::[ ]?|{_END})",
    ]
)
_DECORATIONS = re.compile(rf"(?:(?<![\r\n])[\r\n]++)?+(?:(?:{_DECORATION})(?:[ ]*+[\r\n]++)*+)++", re.IGNORECASE)
_BETWEEN_FENCES = re.compile(r"```[^`]*+(?:(?P<between>```[^`]{1,500}+)(?=```)|```)?")
_SEPARATOR = re.compile(r"\S[@<>,]\S")

_QUOTE = r"(?:>|&gt;)"
_QUOTE_MARKS = rf"(?:{_QUOTE}{{1,9}}+ )++|{_QUOTE}{{2,}}+"
# With no space after it, one ">" is more likely HD's separator, unless the code's first line has it too.
_TIGHTLY_QUOTED = re.compile(rf"(?m)^{_QUOTE}(?:[a-z]{{7}}\\?_level|\d+ \d+ \d+ \d+/)")

_MARKDOWN_ESCAPE = re.compile(r"\\(?=[\r\n]*+(?:[!-/:-@\[-`{-~]))")
_HTML_ESCAPE = re.compile("|".join(HTML_ESCAPES))
_ESCAPED_SEPARATOR = re.compile(r"(?:human|balancer|random|provinces:\d+)&gt;")


class Rewritten:
    """A text after some edits, which can turn its offsets into those of the source."""

    def __init__(self, source: str, edits: Iterable[Edit]) -> None:
        self.source = source
        self.edits = list(edits)
        self.text = apply_edits(source, self.edits)
        self._removed = [0, *accumulate(end - start - len(text) for start, end, text in self.edits)]
        self._ends = [edit.end - removed for edit, removed in zip(self.edits, self._removed[1:], strict=True)]

    def original(self, offset: int) -> int:
        """The offset in the source. Where text was removed, it is the offset after that text."""
        return offset + self._removed[bisect_right(self._ends, offset)]

    def rewritten(self, offset: int) -> int:
        """The offset in the text for one in the source."""
        return offset - self._removed[bisect_right(self.edits, offset, key=lambda edit: edit.end)]


def join_parts(text: str) -> Rewritten:
    """The text without quote marks, and with JOIN in place of whatever stands between the parts of a code."""
    marks = _QUOTE_MARKS + (f"|{_QUOTE}" if _TIGHTLY_QUOTED.search(text) else "")
    quotes = [each.span() for each in re.finditer(rf"(?<=[\r\n])(?:{marks})", text)]
    # Line breaks in place of the quote marks keep the offsets, and let a label open its line.
    masked = apply_edits(text, [Edit(start, end, "\n" * (end - start)) for start, end in quotes])
    spans = [each.span() for each in _DECORATIONS.finditer(masked)] if _may_have_parts(masked) else []
    for block in _BETWEEN_FENCES.finditer(masked) if masked.count("```") % 2 == 0 else ():
        if block["between"] and not (may_be_code(block["between"]) or _SEPARATOR.search(block["between"])):
            spans.append(block.span("between"))
    edits: list[Edit] = []
    for start, end, new in sorted([*((*each, JOIN) for each in spans), *((*each, "") for each in quotes)]):
        if edits and start <= edits[-1].end:
            edits[-1] = Edit(edits[-1].start, max(end, edits[-1].end), new or edits[-1].text)
        else:
            edits.append(Edit(start, end, new))
    # Three backticks in the middle of a line, with no others beside them, are part of a name.
    kept = [each for each in edits if not each.text or _is_between_lines(text, each)]
    check_count(sum(bool(each.text) for each in kept), MAX_SLIPS, "parts")
    return Rewritten(text, kept)


def _may_have_parts(text: str) -> bool:
    return any(each in text.rstrip() for each in ("\n", "\r", "```", "[code]"))


def _is_between_lines(text: str, edit: Edit) -> bool:
    removed = text[edit.start : edit.end]
    return edit.start == 0 or edit.end == len(text) or bool(re.search(r"[\r\n]|```.*```|\].*\[", removed))


def as_join(slip: Slip) -> Slip:
    """The slip of a line break, reworded for one where two parts meet."""
    return slip._replace(code="split-code", cause="the code is in parts, which meet here")


def missing_parts(joined: Rewritten, code: Span, share: Span, format_name: str) -> Iterator[Slip]:
    """The slip of a code whose labels show that a part is missing or out of order.

    ``share`` is the code with the text that follows it, up to the next code.
    """
    first, last = (bisect_left(joined.edits, at, key=lambda edit: edit.start) for at in (code[0], share[1]))
    joins = [each for each in joined.edits[first:last] if each.text]
    inside = [each for each in joins if each.start < code[1]]
    opening = _labels(joined.source, max(code[0] - 40, 0), code[0])[-1:]
    labels = [each for each in opening if inside or each[0] == 1]
    for label in (each for join in joins for each in _labels(joined.source, join.start, join.end)):
        if label[0] == 1 and labels:
            break  # It belongs to the next code.
        labels.append(label)
    # Where no parts meet, a label may be a title. A first part alone is seen to be cut, unless it is legacy.
    if not labels or (not inside and not (format_name == "legacy" and opening)):
        return
    numbers = [number for number, _ in labels]
    due = list(range(2 if numbers[0] == 2 and not opening else 1, max(map(max, labels)) + 1))
    if numbers != due and len(numbers) >= len(inside):
        absent = [number for number in due if number not in numbers]
        cause = (
            f"part {absent[0]} of the code is missing" if absent else "the parts of the code are out of order"
        )
        at = inside[0].start if inside else code[1]
        yield Slip("part-missing", cause, at, (at, at), scope="code", doubt=True)


def _labels(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The number and the total (or 0) of each label in a span."""
    found = [
        (int(each["number"] or each["nth"]), int(each["total"] or each["of"] or 0))
        for each in _LABEL.finditer(text, start, end)
        if each["number"] or re.fullmatch(r"[\s(\[`>]*", text[max(start, each.start() - 1) : each.start()])
    ]
    return [(number, total) for number, total in found if number <= (total or number)]


def unescape(text: str, opening: Opening) -> Rewritten:
    """The text without the escapes of Markdown or HTML, if the code shows that it went through either."""
    return Rewritten(text, _escapes(text, opening.start, len(text), opening.format))


def _escapes(text: str, start: int, end: int, format_name: str) -> list[Edit]:
    """A name may hold a backslash or ``&amp;``, so they count only if the marker or a separator has one."""
    edits = []
    if format_name == "legacy" or "\\" in text[start : text.find("#", start)]:
        edits += [Edit(*each.span(), "") for each in _MARKDOWN_ESCAPE.finditer(text, start, end)]
    if format_name == "hd" and _ESCAPED_SEPARATOR.search(text, start, end):
        edits += [
            Edit(*each.span(), HTML_ESCAPES[each[0]]) for each in _HTML_ESCAPE.finditer(text, start, end)
        ]
    return sorted(edits)


def escape_slips(text: str, code: Span, format_name: str) -> list[Slip]:
    """One slip for all the escapes in a code, if it has any."""
    start, end = code
    edits = _escapes(text, start, end, format_name)
    if not edits:
        return []
    at, escape = edits[0].start, text[edits[0].start : edits[0].end]
    source = "backslashes from Markdown" if escape == "\\" else f'escapes from a web page, such as "{escape}"'
    plain = apply_edits(text[start:end], [Edit(a - start, b - start, new) for a, b, new in edits])
    return [Slip("escaped-text", f"the code has {source}", at, code, "undo them all", plain, scope="code")]
