"""Where a legacy code begins and ends in a text, and what the game makes of the text around it."""

import re
from collections.abc import Iterator

from _lintkit.diagnostics import Severity
from _lintkit.edits import Edit
from _lintkit.wording import quote
from antiyoy_codec.syntax.cleaning import BREAKS, INVISIBLE
from antiyoy_codec.syntax.finding import Found
from antiyoy_codec.syntax.reading import Fault
from antiyoy_codec.syntax.shapes import java_integer

# After a "#", a hex is told from a hashtag by its numbers: several, or fewer if no words came before them.
_CLEARLY_A_HEX = re.compile(r"(?:[^#]{0,20}?[\d\\]\s++(?=[+-]?\d)){3}")
_OPENS_WITH_NUMBERS = re.compile(r"[\s>]*+[+-]?\s*+\d++\s*+(?:[+-]?\d|#|\Z)")
_LETTER = re.compile(r"[^\W\d]")
_FIELDS = 7
_MOST_BREAKS = 200
_NUMBERS = re.compile(rf"(?:(?:[\s{INVISIBLE}]|(?<=\n)> )*+(?:[+-][\r\n]*+)?\d++)*")
_GLUED = re.compile(r"(?:[.,]?\w|[^\S\r\n]++\S{1,12}[^\S\r\n]++\d)[^#\r\n]*+")


def start_of_code(text: str, header: Found) -> int:
    """Numbers that a sentence ends in are not the header's, if it has its four without them."""
    if text[header.start] in "+-" and text[: header.start][-1:].strip():
        header = header._replace(start=header.start + 1)  # It is a dash.
    fields = list(re.finditer(r"\S+", text[header.start : header.end]))
    line = text[: header.start].rpartition("\n")[2]
    is_unbroken = not re.search(r"[\r\n]", text[header.start : header.end])
    if len(fields) > 4 and line.strip() and is_unbroken:
        return header.start + fields[-4].start()
    # A header that is short, or that starts inside a number, has a field that is not a number.
    if (len(fields) < 4 and line.strip(f" \t`\"'{INVISIBLE}")) or re.search(r"\d[.,]\Z", line):
        return header.start - len(line.lstrip())
    return header.start


def last_hex(text: str, slash: int) -> int:
    """Where the last hex begins."""
    mark = text.rfind("#")
    while mark > slash:
        previous = max(text.rfind("#", 0, mark), slash)
        if _CLEARLY_A_HEX.match(text, mark + 1) or (
            _OPENS_WITH_NUMBERS.match(text, mark + 1) and not _LETTER.search(text, previous, mark)
        ):
            break
        mark = previous
    return max(mark, slash) + 1


def end_of_code(text: str, slash: int, last: int) -> tuple[int, bool]:
    """Where the last hex ends, and whether that is certain: a number on the next line may be more of it."""
    numbers = _NUMBERS.match(text, last)
    end = numbers.end() if numbers else last
    for count, line_break in enumerate(BREAKS.finditer(text, last, end)):
        fields = BREAKS.sub("", text[last : line_break.start()]).split()
        if len(fields) >= _FIELDS or count > _MOST_BREAKS:
            line_end = last + len(text[last : line_break.start()].rstrip())
            goes_on = _goes_on(text[slash:last], fields[-1], text[line_end:end]) if fields else False
            return end if goes_on else line_end, goes_on is not None
    words = list(re.finditer(r"\S+", text[last:end]))
    if (
        len(words) > _FIELDS
        and "\n" not in text[last:end]
        and re.match(r"[^\S\r\n]*+[^\s`#\\]", text[end : end + 80])
    ):
        return last + words[_FIELDS - 1].end(), True  # The words after the code open with a number.
    glued = _GLUED.match(text, end)
    is_damage = glued and (not glued[0][0].isspace() or len(words) < _FIELDS)
    return glued.end() if glued and is_damage else end, True


def _goes_on(earlier: str, money: str, rest: str) -> bool | None:
    """Whether the digits after a line break are more of the last hex's money; None if nothing tells.

    The game writes a province's money on each of its hexes, and 10 elsewhere, so the other hexes do tell.
    """
    digits = "".join(rest.split())
    if not digits.isdecimal() or re.search(r"\n[^\S\n]*\n|\d[^\S\r\n]+\d", rest):
        return False
    usual = {"10", *re.findall(r"(?<!\d)\d++(?=#)", BREAKS.sub("", earlier))}
    if (money in usual) != (money + digits in usual):
        return money + digits in usual
    return True if "\n" in earlier else None


def surrounding_faults(text: str, start: int, slash: int, end: int) -> Iterator[Fault]:
    """The game takes the whole clipboard for the code, so anything around it but spaces does harm."""
    before, after = text[:start], text[end:]
    link = "Import does nothing with any text that holds a link"
    if before.strip(" "):
        severity, effect = Severity.ERROR, link if "http" in before else "the game crashes"
        fields = [field for field in text[:slash].split(" ") if field]
        if len(fields) <= 4 and not re.search("http|[/.]", before):
            meant = [java_integer(field) for field in text[start:slash].split()]
            same = [java_integer(field) or 0 for field in fields] == meant
            severity, effect = (Severity.NOTE if same else Severity.WARNING), "the game reads its field as 0"
        message = f"{quote(before.strip() or before)} stands before the code: {effect}"
        yield Fault("surrounding-text", severity, message, 0, "remove it", Edit(0, start, ""))
    edit = Edit(end, len(text), "#" if "#" not in text[slash:end] else "")
    if after.lstrip("#").isspace() and re.search(r"[\r\n]", after):
        message = "the game crashes if the line break after the code is copied with it"
        yield Fault("final-line-break", Severity.WARNING, message, end, "remove it", edit)
    elif after.strip(" ").strip("#"):
        effect = link if "http" in after else "the game crashes"
        message = f"{quote(after.strip() or after)} follows the code: {effect}"
        yield Fault("surrounding-text", Severity.ERROR, message, end, "remove it", edit)
    if "#" not in text:
        message = 'the game knows a legacy code by its "#", and one hex needs none: Import does nothing'
        yield Fault("unclosed-section", Severity.ERROR, message, end, 'add "#"', None if after else edit)
