"""Reads a damaged legacy code, which has nothing to mark where it begins and ends in a text."""

import re
from collections.abc import Iterator

from _lintkit.diagnostics import Severity
from _lintkit.wording import quote
from antiyoy_codec.syntax.grammar import Repeat
from antiyoy_codec.syntax.reading import Slip, Span
from antiyoy_codec.syntax.recovery.chat import has_words
from antiyoy_codec.syntax.recovery.draft import Draft
from antiyoy_codec.syntax.recovery.fields import BLANKS, BREAKS, INVISIBLE
from antiyoy_codec.syntax.recovery.finding import HEADER_FIELDS, HEX_FIELDS, Opening, may_be_code
from antiyoy_codec.syntax.recovery.record_lists import read_list
from antiyoy_codec.syntax.recovery.records import RecordReader
from antiyoy_codec.syntax.recovery.section_bodies import read_settings
from antiyoy_codec.syntax.recovery.sections import KEEP_COMPLETE

# After a "#", a hex is told from a hashtag by its numbers: several, or fewer if no words came before them.
_CLEARLY_A_HEX = re.compile(r"(?:[^#]{0,20}?\d\s++(?=[+-]?\d)){3}")
_OPENS_WITH_NUMBERS = re.compile(r"\s*+[+-]?\s*+\d++\s*+(?:[+-]?\d|#|\Z)")
_LETTER = re.compile(r"[^\W\d]")
_NUMBERS = re.compile(rf"(?:[\s{INVISIBLE}]*+(?:[+-][\r\n]*+)?\d++)*")
_DAMAGE = re.compile(r"(?:[.,]?\w|[^\s#`]\d|[^\S\r\n]*+[^\s#]{1,12}[^\S\r\n]++\d)[^#\r\n]*+")
_MOST_BREAKS = 200


def read_legacy(draft: Draft, opening: Opening) -> None:
    """Fill the draft from the code at an opening."""
    text, format, slash = draft.text, draft.format, opening.end
    header, land = format.grammar.sections["header"], format.grammar.sections["land"].parts["land"]
    assert isinstance(land, Repeat)
    start, last = _start_of_code(text, opening), _start_of_last_hex(text, slash)
    end, draft.has_certain_end = _end_of_code(text, slash, last)
    draft.span, draft.bodies = (start, end), {"header": (start, slash), "land": (slash + 1, end)}
    read_settings(
        draft, header, RecordReader(format, header, format.codecs, format.class_defaults), (start, slash)
    )
    is_cut = _is_cut_short(text, last, end)
    read_list(draft, land, (slash + 1, last - 1 if is_cut else end))
    draft.slips = [each._replace(section="header" if each.at < slash else "land") for each in draft.slips]
    if is_cut:
        cause = "the code is truncated in its last hex"
        draft.report(Slip("truncated", cause, end, (last, end), KEEP_COMPLETE, scope="code", doubt=True))
    elif not (draft.values["land"] and start < slash):
        cause = "the code has no hexes" if start < slash else "the code has no header"
        draft.report(Slip("missing-fields", cause, slash, (slash, slash), scope="code", doubt=True))
    if "#" not in text[slash:]:
        cause = 'the game knows a legacy code by its "#", and one hex needs none'
        draft.report(Slip("unclosed-section", cause, end, (end, end), 'add "#"', "#", scope="code"))
    draft.is_whole = not any(each.doubt for each in draft.slips)


def _start_of_code(text: str, header: Opening) -> int:
    """Where the header begins. A sign right after a word is a dash."""
    start = header.start + (text[header.start] in "+-" and bool(text[: header.start][-1:].strip()))
    fields, line = text[start : header.end].split(), re.split(r"[\r\n]", text[:start])[-1]
    # A header that is short, or that starts inside a number, has a field that is not a number.
    if (len(fields) < HEADER_FIELDS and line.strip(f" \t`\"'>{INVISIBLE}")) or re.search(
        r"\d[^\w\s]\Z", line
    ):
        return start - len(line.lstrip())
    return start


def _start_of_last_hex(text: str, slash: int) -> int:
    mark = text.rfind("#")
    while mark > slash:
        previous = max(text.rfind("#", 0, mark), slash)
        if _CLEARLY_A_HEX.match(text, mark + 1) or (
            _OPENS_WITH_NUMBERS.match(text, mark + 1) and not _LETTER.search(text, previous, mark)
        ):
            break
        mark = previous
    return max(mark, slash) + 1


def _end_of_code(text: str, slash: int, last: int) -> tuple[int, bool]:
    """Where the last hex ends, and whether that is certain: a number on the next line may be more of it."""
    numbers = _NUMBERS.match(text, last)
    end = numbers.end() if numbers else last
    for count, line_break in enumerate(BREAKS.finditer(text, last, end)):
        fields = BREAKS.sub("", text[last : line_break.start()]).split()
        if len(fields) >= HEX_FIELDS or count > _MOST_BREAKS:
            line_end = last + len(text[last : line_break.start()].rstrip())
            goes_on = _continues_money(text[slash:last], fields[-1], text[line_end:end]) if fields else False
            return end if goes_on else line_end, goes_on is not None
    words = list(re.finditer(r"\S+", text[last:end]))
    is_followed_by_words = re.match(r"[^\S\r\n]*+[^\s`#]", text[end : end + 80])
    if HEX_FIELDS < len(words) <= HEX_FIELDS + 2 and "\n" not in text[last:end] and is_followed_by_words:
        return last + words[HEX_FIELDS - 1].end(), True  # The words after the code open with a number.
    # Text that touches the last number is damage to it. After a space it is so only if the hex is short.
    damage = _DAMAGE.match(text, end)
    is_damage = damage and (len(words) < HEX_FIELDS or re.match(r"\w|\S\w", damage[0]))
    return damage.end() if damage and is_damage else end, True


def _continues_money(earlier: str, money: str, rest: str) -> bool | None:
    """Whether the digits after a line break are more of the last hex's money, or None if nothing tells.

    The game writes a province's money on each of its hexes, and 10 elsewhere, so the other hexes do tell.
    """
    digits = "".join(rest.split())
    if not digits.isdecimal() or re.search(r"\n[^\S\n]*\n|\d[^\S\r\n]+\d", rest):
        return False
    usual = {"10", *re.findall(r"(?<!\d)\d++(?=#)", BREAKS.sub("", earlier))}
    if (money in usual) != (money + digits in usual):
        return money + digits in usual
    return True if "\n" in earlier else None


def _is_cut_short(text: str, last: int, end: int) -> bool:
    """True if the last hex is short and unterminated while the one before it is complete."""
    record = text[last:end].split()
    if len(record) >= HEX_FIELDS or text[last - 1] != "#" or text[end:].lstrip()[:1] == "#":
        return False
    previous = text[max(text.rfind("#", 0, last - 1), text.rfind("/", 0, last - 1)) + 1 : last - 1]
    return len(previous.split()) >= HEX_FIELDS and all(field.lstrip("+-").isdecimal() for field in record)


def surrounding_slips(text: str, code: Span, share: Span, *, is_certain: bool) -> Iterator[Slip]:
    """The game takes the whole clipboard for the code, so anything around it but spaces is a slip."""
    start, end = code
    before, after = text[share[0] : start], text[end : share[1]]
    if before.strip(" "):
        yield _prose_slip(before, share[0], "stands before the code", "header")
    if not is_certain:
        cause = "the number on the next line may or may not be more of this one"
        yield _prose_slip(after, end, "", "land")._replace(code="ambiguous-break", cause=cause, doubt=True)
    elif after.lstrip("#").isspace() and BREAKS.search(after):
        span = share[1] - len(after.lstrip("#")), share[1]
        slip = Slip("final-line-break", "there is a line break after the code", end, span, "remove it", "")
        yield slip._replace(least_severity=Severity.WARNING)
    elif after.strip(" ").strip("#"):
        yield _prose_slip(after, end, "follows the code", "land")


def _prose_slip(prose: str, start: int, place: str, section: str) -> Slip:
    doubt = may_be_code(BLANKS.sub(" ", prose))
    cause = f"{quote(prose.strip() or prose)} {place}" + ", and may be part of a code" * doubt
    slip = Slip(
        "surrounding-text", cause, start, (start, start + len(prose)), "remove it", "", section, "section"
    )
    return slip._replace(doubt=doubt, removes_words=has_words(prose))
