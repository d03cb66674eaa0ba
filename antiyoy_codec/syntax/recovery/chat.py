"""Takes away what chat programs, mail and web pages add to a code: quotes, labels, fences and escapes."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from _lintkit.edits import Edit, apply_edits
from _lintkit.wording import quote
from antiyoy_codec.syntax.reading import Slip, Span
from antiyoy_codec.syntax.recovery.draft import MAX_SLIPS, check_count
from antiyoy_codec.syntax.recovery.fields import INVISIBLE
from antiyoy_codec.syntax.recovery.finding import Opening, may_be_code
from antiyoy_codec.syntax.source import HTML_ESCAPES

JOIN = "\n\r"
"""What is left where two parts of a code meet. It reads as a line break, and can be told from a real one."""

_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}
_PART = (
    rf"(?:part|pt\.?|message|msg|часть) ?#?(\d{{1,3}}|{'|'.join(_NUMBERS)})\b(?: ?(?:/|of|из) ?(\d{{1,3}}))?"
)
_FRACTION = r"(\d\d?)(?:/| of )(\d\d?)"
_LABEL = re.compile(rf"{_PART}|(?:^|(?<=[\s(\[`])){_FRACTION}(?![\d/])", re.IGNORECASE)
_TIME = r"\d\d?[:.]\d\d(?::\d\d)?(?:\s?[ap]m)?"
_DATE = r"(?:\d{1,4}[./-]\d\d?[./-]\d{2,4}|\d\d? [a-z]{3,9} \d{4}|today|yesterday)"
_MOMENT = rf"(?:{_DATE},? (?:at )?{_TIME}|(?=\d+:){_TIME}(?:,? {_DATE})?)"
_NAME = r"[^\r\n#@<>,`]{1,40}?(?:#\d{4})?"
_START, _END = r"(?<![^\r\n])", r"[ ]?(?![^\r\n])"
_BRACKETED_LABEL = rf"[(\[](?:{_PART}|{_FRACTION}|continued|cont\.?|edited)[)\]]:?"
_WORDED_LABEL = rf"(?:[*_]{{1,2}}|[-=]{{2,9}} ?)?{_PART}(?![,#@])(?: ?[-=]{{2,9}}| -|[*_:.]{{0,4}})"
_DECORATION = "|".join(
    [
        r"```(?:[a-z]{1,12}(?=[\r\n]))?|\[/?code\]",
        rf"{_START}`|`(?![^\r\n])|`(?= ?{_BRACKETED_LABEL}{_END})",
        # A name and a time on a line of their own, as Discord, Slack and Telegram copy them. One space and a
        # bare time are not enough, as a line of a message may end like that.
        rf"{_START}(?=[^\r\n]{{0,40}}[^\W\d]){_NAME}(?:\s{{1,3}}[—–-]\s{{1,3}}(?:{_MOMENT}|{_DATE})"
        rf"|(?:, |  | (?=\[|{_DATE}|[\d:]+\s?[ap]m)|\s\s?(?=today|yesterday))\[?{_MOMENT}\]?:?){_END}",
        # A time before the text, with or without a name, as WhatsApp and IRC write them.
        rf"{_START}(?:\[{_MOMENT}\]|{_DATE},? {_TIME} -)(?: ?<[^\s>]+> | ?{_NAME}: |{_END})",
        rf"(?:{_START}|(?<=[`\]])|(?<=: ))(?:{_WORDED_LABEL}|{_BRACKETED_LABEL}) ?",
        rf" ?{_BRACKETED_LABEL}{_END}",
        rf"{_START}\d(?:/| of )\d(?::[ ]?|{_END})",
    ]
)
_DECORATIONS = re.compile(
    rf"(?:(?<![\r\n])[\r\n]++)?+(?:(?:{_DECORATION})(?:`(?!`))?(?:[ ]*+[\r\n]++)*+)++", re.IGNORECASE
)
_BETWEEN_FENCES = re.compile(
    r"```[^`]*+(?:(?P<between>```(?=[^`]{0,500}[\r\n]| +`)[^`]{1,500}+)(?=```)|```)?"
)
_SEPARATOR = re.compile(r"\S[@<>,]\S")
_LINE_OF_WORDS = re.compile(r"(?<=[\r\n])(?=[^\r\n]*?[^\W\d]{2})[^\r\n#@<>,]++(?=[\r\n])")
_PACKAGING = re.compile(rf"(?:[\s{INVISIBLE}\"'>#]|&gt;|```\w*+(?=[\r\n])|`|\[/?code\])*+")
_NARROWEST_WRAP, _WIDEST_WRAP = 40, 140
_LABEL_REACH = 200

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

    def edits_in(self, span: Span) -> list[Edit]:
        """The edits that begin in a span of the source."""
        first, last = (bisect_left(self.edits, at, key=lambda edit: edit.start) for at in span)
        return self.edits[first:last]

    def rewritten(self, offset: int) -> int:
        """The offset in the text for one in the source."""
        return offset - self._removed[bisect_right(self.edits, offset, key=lambda edit: edit.end)]


def join_parts(text: str) -> Rewritten:
    """The text without quote marks, and with JOIN in place of whatever stands between the parts of a code."""
    marks = _QUOTE_MARKS + (f"|{_QUOTE}" if _TIGHTLY_QUOTED.search(text) else "")
    quotes = [Edit(*each.span(), "") for each in re.finditer(rf"(?<=[\r\n])(?:{marks})", text)]
    # Line breaks in place of the quote marks keep the offsets, and let a label open its line.
    masked = apply_edits(text, [Edit(start, end, "\n" * (end - start)) for start, end, _ in quotes])
    joins = [Edit(start, end, JOIN) for start, end in _packaging(masked)]
    edits = [each for each in _merged(quotes + joins) if not each.text or _is_between_lines(text, each)]
    check_count(sum(bool(each.text) for each in edits), MAX_SLIPS, "parts")
    return Rewritten(text, edits)


def _packaging(text: str) -> Iterator[Span]:
    """The spans of fences, labels and name-and-time lines, and of the prose between two fenced blocks."""
    if any(each in text.rstrip() for each in ("\n", "\r", "```", "[code]")):
        yield from (each.span() for each in _DECORATIONS.finditer(text))
    for block in _BETWEEN_FENCES.finditer(text) if text.count("```") % 2 == 0 else ():
        if (between := block["between"]) and not (may_be_code(between) or _SEPARATOR.search(between)):
            yield block.span("between")


def _merged(edits: list[Edit]) -> list[Edit]:
    """The edits in order, with those that touch made one."""
    merged: list[Edit] = []
    for start, end, text in sorted(edits):
        if merged and start <= merged[-1].end:
            merged[-1] = Edit(merged[-1].start, max(end, merged[-1].end), text or merged[-1].text)
        else:
            merged.append(Edit(start, end, text))
    return merged


def _is_between_lines(text: str, edit: Edit) -> bool:
    """False for three backticks alone in the middle of a line, which are part of a name."""
    removed = text[edit.start : edit.end]
    return edit.start == 0 or edit.end == len(text) or bool(re.search(r"[\r\n]|```.*```|\].*\[", removed))


def has_words(text: str) -> bool:
    """Whether text around a code or between its parts is more than blanks, fences and quote marks."""
    return not _PACKAGING.fullmatch(text)


def removes_words(joined: Rewritten, span: Span) -> bool:
    """Whether joining the parts took words out of a span of the source."""
    return any(has_words(joined.source[each.start : each.end]) for each in joined.edits_in(span))


def blame_chat(slip: Slip, text: str) -> Slip:
    """The slip of a record or a text, reworded if its cause is that parts meet or a line of chat is in it."""
    start, end = slip.span
    is_suspect = slip.scope == "record" and (slip.doubt or slip.code == "line-break")
    for line in _LINE_OF_WORDS.finditer(text, start, end) if is_suspect else ():
        if _is_too_short_for_wrapping(line):
            cause = f"the line {quote(line[0])} seems to be chat inside the code"
            rest = text[start : line.start()] + text[line.end() : end]
            return Slip(
                "split-code", cause, line.start(), slip.span, "remove it", rest, slip.section, doubt=True
            )
    if slip.code == "line-break" and JOIN in text[start:end]:
        return slip._replace(code="split-code", cause="the code is in parts, which meet here")
    return slip


def _is_too_short_for_wrapping(line: re.Match[str]) -> bool:
    """Whether a line is much shorter than the one before it, although the next word would have fitted."""
    before = line.string[max(line.start() - _WIDEST_WRAP, 0) : line.start()].rstrip().rpartition("\n")[2]
    after = line.string[line.end() : line.end() + _WIDEST_WRAP].lstrip().partition("\n")[0]
    would_fit = len(before) > _WIDEST_WRAP - 5 or len(line[0]) + len(after.partition(" ")[0]) < len(before)
    return would_fit and len(before) >= max(_NARROWEST_WRAP, 2 * len(line[0])) and len(after) > len(line[0])


def missing_part(joined: Rewritten, code: Span, share: Span, format_name: str) -> Slip | None:
    """The slip of a code whose labels show that a part is missing or out of order.

    ``share`` is the code with the text that follows it, up to the next code.
    """
    source, is_last = joined.source, share[1] == len(joined.source)
    inside = [each for each in joined.edits_in(code) if each.text]
    # Where no parts meet, a label may be a title. A first part alone is seen to be cut, unless it is legacy.
    if not (inside or (format_name == "legacy" and is_last)):
        return None
    labels = [each for each in _labels(source[max(code[0] - _LABEL_REACH, 0) : code[0]])[-1:] if each[0] == 1]
    labels += [label for join in inside for label in _labels(source[join.start : join.end])]
    if is_last and (closing := _LABEL.match(source[code[1] : code[1] + _LABEL_REACH].lstrip(" \r\n#`*_(["))):
        labels += _labels(closing[0])
    numbers, count = [number for number, _ in labels], max(map(max, labels), default=0)
    if numbers != sorted({*numbers}):
        cause = "the parts of the code are out of order"
    elif count > len(inside) + 1 and (inside or numbers[0] == 1):
        absent = next((number for number in range(2, count + 1) if number not in numbers), count)
        cause = f"part {absent} of the code is missing"
    else:
        return None
    at = inside[0].start if inside else code[1]
    return Slip("part-missing", cause, at, (at, at), scope="code", doubt=True)


def _labels(text: str) -> list[tuple[int, int]]:
    """The number and the total (or 0) of each label in a text."""
    labels = []
    for match in _LABEL.finditer(text):
        number, total = match[1] or match[3], int(match[2] or match[4] or 0)
        labels.append((int(number) if number.isdecimal() else _NUMBERS.get(number.lower(), 1), total))
    return [(number, total) for number, total in labels if number <= (total or number)]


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
