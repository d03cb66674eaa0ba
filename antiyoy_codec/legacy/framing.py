"""Where a legacy code begins and ends in a text, and what the game makes of the text around it."""

import re
from collections.abc import Iterator

from _lintkit.diagnostics import Severity
from _lintkit.wording import quote
from antiyoy_codec.syntax.finding import Found
from antiyoy_codec.syntax.mending import INVISIBLE
from antiyoy_codec.syntax.reading import Edit, Fault
from antiyoy_codec.syntax.shapes import java_integer

# After a "#", a hex is told from a hashtag by holding several numbers, or nothing but one.
_HEX_AHEAD = re.compile(r"\s*+(?:[+-]?\s*+\d++\s*+(?:[+-]?\d|#|\Z)|[^#\r\n]{0,20}?(?: \d++){3})")
_NUMBERS = re.compile(rf"(?:[\s{INVISIBLE}]*+(?:[+-][\r\n]*+)?\d++)*")
_GLUED = re.compile(r"(?:[.,]?\w|[^\S\r\n]++\S{1,12}[^\S\r\n]++\d)[^#\r\n]*+")


def start_of_code(text: str, header: Found) -> int:
    """Numbers that a sentence ends in are not the header's, if it has its four without them."""
    fields = list(re.finditer(r"\S+", text[header.start : header.end]))
    line = text[: header.start].rpartition("\n")[2]
    is_unbroken = not re.search(r"[\r\n]", text[header.start : header.end])
    if len(fields) > 4 and line.strip() and is_unbroken:
        return header.start + fields[-4].start()
    # A header that is short, or that starts inside a number, has a field that is not a number.
    if (len(fields) < 4 and line.strip(f" \t`\"'{INVISIBLE}")) or re.search(r"\d[.,]\Z", line):
        return header.start - len(line.lstrip())
    return header.start


def end_of_code(text: str, slash: int) -> tuple[int, int]:
    """Where the last hex begins and ends."""
    mark = text.rfind("#")
    while mark > slash and not _HEX_AHEAD.match(text, mark + 1):
        mark = text.rfind("#", 0, mark)
    start = max(mark, slash) + 1
    match = _NUMBERS.match(text, start)
    end = match.end() if match else start
    line_end = max(text.rfind("\n", start, end), text.rfind("\r", start, end))
    goes_on = re.match(r"[^\S\r\n]*+[^\s`]", text[end : end + 80])
    is_wrapped = "\n" in text[slash : max(slash, line_end - 2)]
    if goes_on and line_end > 0 and not is_wrapped and len(text[start:line_end].split()) >= 7:
        return start, start + len(text[start:line_end].rstrip())  # The next line only opens with a number.
    glued = _GLUED.match(text, end)
    is_damage = glued and (not glued[0][0].isspace() or len(text[start:end].split()) < 7)
    return start, glued.end() if glued and is_damage else end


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
