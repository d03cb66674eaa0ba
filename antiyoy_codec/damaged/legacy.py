"""Finds where a legacy code begins and ends, and gives the edits that make it well formed."""

import re
from collections.abc import Iterator

from _lintkit.wording import quote
from antiyoy_codec.board.bounds import ORIGINAL_SIZES
from antiyoy_codec.board.enums import Size
from antiyoy_codec.damaged.characters import BLANKS, BREAKS, INVISIBLE, may_be_code
from antiyoy_codec.damaged.edits import Edit, Revision, guess
from antiyoy_codec.damaged.lists import list_edits
from antiyoy_codec.damaged.openings import HEADER_FIELDS, HEX_FIELDS, Opening
from antiyoy_codec.damaged.records import record_edit
from antiyoy_codec.damaged.rules import section_rules
from antiyoy_codec.legacy.format import LEGACY
from antiyoy_codec.syntax.reading import Span
from antiyoy_codec.syntax.writer import write_section

# After a "#", a hex is told from a hashtag by its numbers: several, or fewer if no words came before them.
_CLEARLY_A_HEX = re.compile(rf"(?:[^#]{{0,20}}?\d[\s{INVISIBLE}]++(?=[+-]?\d)){{3}}")
_OPENS_WITH_NUMBERS = re.compile(r"\s*+[+-]?\s*+\d++\s*+(?:[+-]?\d|#|\Z)")
_LETTER = re.compile(r"[^\W\d]")
# The numbers of one hex, and of any cells or lines after it.
_NUMBERS = re.compile(rf"(?:[\s{INVISIBLE}]*+(?:[+-][\r\n]*+)?\d++){{0,200}}")
# What may be more of a hex: a letter or a sign that touches it, or a short word with numbers after it.
_DAMAGE = re.compile(r"(?:[.,]?\w|[^\s#`]\d|[^\S\r\n]*+[^\s#]{1,12}[^\S\r\n]++\d)[^#\r\n]*+")
# Lines that hold only digits, which may be the wrapped end of the last number.
_DIGITS_ON_THE_NEXT_LINES = re.compile(r"(?:[ ]*+[\r\n]++\d{1,9}+(?![^\S\r\n]*+[^\s`\"']))+")


def legacy_span(text: str, opening: Opening, preceding: str) -> tuple[Span, bool]:
    """Return the span of the code at an opening, and whether its end is certain.

    ``preceding`` is the character before the opening.
    """
    last = _start_of_last_hex(text, opening.end)
    end = _end_of_last_hex(text, last, follows_comma=preceding == ",")
    if text.startswith("#", end) and "#" not in text[opening.start : end]:
        return (_start_of_header(text, opening), end + 1), True  # One "#" follows a lone hex.
    more = _DIGITS_ON_THE_NEXT_LINES.match(text, end) if len(text[last:end].split()) >= HEX_FIELDS else None
    goes_on = _money_goes_on(text[opening.end : last], text[last:end], more[0]) if more else False
    return (_start_of_header(text, opening), more.end() if more and goes_on else end), goes_on is not None


def _start_of_header(text: str, header: Opening) -> int:
    if header.start == header.end:
        return header.start
    start = header.start + (text[header.start] in "+-" and bool(text[: header.start][-1:].strip()))  # A dash.
    fields, line = text[start : header.end].split(), re.split(r"[\r\n]", text[:start])[-1]
    # A header that is short, or that starts inside a number, has a field that is not a number.
    is_short = len(fields) < HEADER_FIELDS and line.strip(f" \t`\"'>{INVISIBLE}")
    # A comma or a semicolon ends a cell instead, unless it may mark thousands.
    is_in_number = re.match(r"\d[^\w\s,;]|\d,\d{3}", line[-2:] + text[start : start + 3]) and len(line) > 1
    return start - len(line.lstrip()) if is_short or is_in_number else start


def _start_of_last_hex(text: str, slash: int) -> int:
    mark = text.rfind("#")
    while mark > slash:
        previous = max(text.rfind("#", 0, mark), slash)
        follows_hex = not _LETTER.search(text, previous, mark)
        if _CLEARLY_A_HEX.match(text, mark + 1) or (
            follows_hex and _OPENS_WITH_NUMBERS.match(text, mark + 1)
        ):
            break
        mark = previous
    return max(mark, slash) + 1


def _end_of_last_hex(text: str, last: int, *, follows_comma: bool) -> int:
    """Return the end of the first line or cell at which the hex is whole, or else of its numbers."""
    numbers = _NUMBERS.match(text, last)
    end = numbers.end() if numbers else last
    is_followed_by_words = re.match(r"[^\S\r\n]*+[^\s`#]", text[end : end + 80])
    for gap in re.finditer(r"[ ]*+[\t\r\n]\s*", text[last:end]):
        hex_, rest = text[last : last + gap.start()], text[last + gap.end() : end]
        opens_prose = is_followed_by_words and not BREAKS.search(rest)
        if len((hex_ if opens_prose else BREAKS.sub("", hex_)).split()) >= HEX_FIELDS:
            return last + gap.start()
    words = list(re.finditer(r"\S+", text[last:end]))
    if HEX_FIELDS < len(words) <= HEX_FIELDS + 2 and "\n" not in text[last:end] and is_followed_by_words:
        return last + words[HEX_FIELDS - 1].end()  # The words after the code open with a number.
    # A comma before a digit may be inside the money, unless commas part the cells of this row.
    if len(words) == HEX_FIELDS and re.match(r"[,;]" if follows_comma else r";|,\D", text[end : end + 2]):
        return end
    # Text that touches the last number is damage to it. After a space it is so only if the hex is short.
    damage = _DAMAGE.match(text, end)
    return damage.end() if damage and (len(words) < HEX_FIELDS or re.match(r"\w|\S\w", damage[0])) else end


def _money_goes_on(earlier_hexes: str, last_hex: str, digits: str) -> bool | None:
    """Return whether digits on the next line are more of the last hex's money, or None if nothing tells.

    The game writes a province's money on each of its hexes, and 10 elsewhere, so the other hexes do tell.
    """
    balances = {"10", *map(_money_of, earlier_hexes.lstrip("/").split("#"))}
    money = _money_of(last_hex)
    longer = money + "".join(digits.split())
    return None if (money in balances) == (longer in balances) else longer in balances


def _money_of(hex_: str) -> str:
    closed = BREAKS.sub("", hex_).split()
    return "".join((closed if len(closed) >= HEX_FIELDS else hex_.split())[-1:])


def repair_legacy(code: Revision, *, has_header: bool) -> None:
    """Edit a text that is one legacy code, and nothing else, until it is well formed."""
    if not has_header:
        code.revise([_header_guess(code)])
    code.revise(_truncation(code.text))
    header, land = section_rules(LEGACY).values()
    assert header.record
    text, slash = code.text, code.text.find("/")
    edits = [record_edit(header.record, text[:slash], 0), *list_edits(land, text[slash + 1 :], slash + 1)]
    if edits[0] and not edits[0].replacement:
        edits[0] = edits[0]._replace(replacement=_likely_header(text[slash + 1 :]).removesuffix("/"))
    code.revise(filter(None, edits))
    end = len(code.text)
    if code.text.endswith("/"):
        code.revise([guess(end, end, None, "missing-fields", "the code has no hexes")])
    elif "#" not in code.text:
        cause = 'the game knows a legacy code by its "#", and one hex needs none'
        is_certain = all(each.is_certain for each in code.edits)  # A guess may have removed the other hexes.
        code.revise([Edit(end, end, "#", "unclosed-section", cause, is_certain)])


def _header_guess(code: Revision) -> Edit:
    cause = "this is a list of legacy hexes with no header before it"
    if code.source.endswith('save_active_hexes">', 0, code.span[0]):
        cause = "this is a save slot of the game, whose legacy hexes have no header before them"
    return guess(0, 0, _likely_header(code.text), "missing-header", cause)


def _likely_header(hexes: str) -> str:
    """Return a header for one human on normal difficulty, with the smallest size that holds the hexes."""
    land = [(int(row), int(column)) for row, column in re.findall(r"(?:^|#)(-?\d{1,9}) (-?\d{1,9}) ", hexes)]
    size = ORIGINAL_SIZES.smallest(land) or Size.HUGE
    return write_section(LEGACY, "header", LEGACY.class_defaults | {"size": size})


def _truncation(text: str) -> Iterator[Edit]:
    """Yield a guess if the last hex is short while the one before it is whole."""
    *_, previous, last = re.split("[#/]", text)
    fields = last.split()
    is_short = 0 < len(fields) < HEX_FIELDS and all(each.lstrip("+-").isdecimal() for each in fields)
    if is_short and len(previous.split()) >= HEX_FIELDS:
        cause = "the code is truncated in its last hex"
        yield guess(len(text) - len(last) - 1, len(text), "", "truncated", cause, len(last) + 1)


def surrounding_edits(source: str, code: Span) -> Iterator[Edit]:
    """Yield the edits for the text around a legacy code: the game takes the whole clipboard for the code."""
    start, end = code
    before, after = source[:start], source[end:]
    if before.strip(" "):
        yield _prose_edit(before, 0, "stands before the code")
    if after.lstrip("#").isspace() and BREAKS.search(after):
        yield Edit(end, len(source), "", "final-line-break", "there is a line break after the code")
    elif after.strip(" ").strip("#"):
        yield _prose_edit(after, end, "follows the code")


def _prose_edit(prose: str, start: int, place: str) -> Edit:
    if start and prose.lstrip("# ").startswith(("…", "...")):
        return guess(start, start + len(prose), "", "truncated", "the code seems to be truncated here")
    is_prose = not may_be_code(BLANKS.sub(" ", prose))
    cause = f"{quote(prose.strip() or prose)} {place}{'' if is_prose else ', and may be part of a code'}"
    return Edit(start, start + len(prose), "", "surrounding-text", cause, is_prose)
