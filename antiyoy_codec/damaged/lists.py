"""The edits for the body of one section: its separators, and each of its records."""

import re
from collections.abc import Iterator
from itertools import accumulate

from _lintkit.wording import quote
from antiyoy_codec.damaged.characters import BLANKS, BREAKS, MINUS_SIGNS
from antiyoy_codec.damaged.edits import Edit, guess
from antiyoy_codec.damaged.records import describe, readings_of, record_edit, spelling_edit
from antiyoy_codec.damaged.rules import RecordRule, SectionRule
from antiyoy_codec.syntax.extra_fields import could_be_a_record, usual_extra_count

_THOUSANDS = re.compile(r"[0-9]{3}(?![0-9])")
_MOST_COMMAS_IN_A_NAME = 50


def body_edits(section: SectionRule, body: str, start: int) -> Iterator[Edit]:
    """Yield the edits for a section's body. Line breaks in free text are left for ``free_text``."""
    if section.accepts(body) and not section.spellings:
        return
    end, keyword = start + len(body), BLANKS.sub("", body).translate(MINUS_SIGNS).lower()
    if section.is_free_text:
        yield from _free_list_edits(section, body, start) if section.list else ()
    elif section.record and not section.list:
        if edit := record_edit(section.record, body, start):
            yield edit
    elif section.record and section.terminator not in body and section.accepts(keyword):  # "off", or nothing.
        code, cause, caret = describe(body, keyword, f"the {section.word} section")
        yield Edit(start, end, keyword, code, cause, caret=caret)
    elif section.counter:
        yield from _counted_list_edits(section, body, start)
    else:
        yield from list_edits(section, body, start)


def _free_list_edits(section: SectionRule, body: str, start: int) -> Iterator[Edit]:
    """Yield the edit for what follows the last terminator of a list of texts: an item, or nothing visible."""
    rest, end = body.rpartition(section.terminator)[2], start + len(body)
    if BLANKS.sub("", rest):
        yield _missing_terminator(section, end)
    elif BREAKS.sub("", rest):
        code, cause, _ = describe(rest, "", f"the end of {section.word}")
        yield Edit(end - len(rest), end, "", code, cause)


def _counted_list_edits(section: SectionRule, body: str, start: int) -> Iterator[Edit]:
    """Yield the edits for a list that opens with the next id, as in ``3>`` or ``0,``."""
    assert section.counter
    closing = section.grammar_rule.separator
    number, found, _ = body.partition(closing)
    clean = section.counter.respell(BREAKS.sub("", number))
    skipped = len(number + found)
    if clean is None:
        # If only the ">" is lost, the next id has become the first digits of a row.
        skipped = skipped if found and len(BLANKS.sub("", number)) < 20 and "<" not in number else 0
        cause = f"the list does not open with the next id and {quote(closing)}"
        opening = f"{body[skipped:].count(section.terminator)}{closing}"
        yield guess(start, start + skipped, opening, "missing-fields", cause)
    elif number + found != clean + closing:
        code, cause, caret = describe(number + found, clean + closing, "the next id")
        yield Edit(start, start + skipped, clean + closing, code, cause, caret=caret)
    yield from list_edits(section, body[skipped:], start + skipped)


def list_edits(section: SectionRule, body: str, start: int) -> Iterator[Edit]:
    """Yield the edits for a list of records."""
    assert section.list
    terminator, rule = section.terminator, section.record
    pieces = body.split(terminator)
    starts = list(accumulate((len(piece) + 1 for piece in pieces), initial=start))
    extra_count = _usual_extra_count(rule, pieces)
    index, is_open = 0, False
    while index < len(pieces):
        piece, at, count = pieces[index], starts[index], 1
        if not BLANKS.sub("", piece):
            edit = _empty_record(section, piece, at, is_last=index == len(pieces) - 1)
        elif rule is None:
            edit = spelling_edit(section.spellings, piece, at, terminator)
        elif glued := _glued(rule, pieces[index : index + _MOST_COMMAS_IN_A_NAME], at, terminator):
            edit, count = glued
        elif _is_well_formed(section, piece, extra_count):
            edit = None
        else:
            edit = record_edit(rule, piece, at, terminator, extra_count)
        index += count
        is_open = bool(piece) and not (edit and edit.replacement == "")
        if edit and edit.replacement == "" and index < len(pieces):
            edit = edit._replace(end=starts[index])  # Its terminator goes too.
        if edit:
            yield edit
    if is_open and section.list.terminated:
        yield _missing_terminator(section, start + len(body))


def _missing_terminator(section: SectionRule, at: int) -> Edit:
    cause = f"no {quote(section.terminator)} follows the last item of {section.word}"
    return Edit(at, at, section.terminator, "missing-separator", cause)


def _empty_record(section: SectionRule, blanks: str, at: int, *, is_last: bool) -> Edit | None:
    if is_last and blanks:
        code, cause, _ = describe(blanks, "", f"the end of {section.word}")
        return Edit(at, at + len(blanks), "", code, cause)
    cause = f"an extra {quote(section.terminator)} makes an empty record"
    return None if is_last else Edit(at, at + len(blanks), "", "empty-record", cause)


def _usual_extra_count(rule: RecordRule | None, pieces: list[str]) -> int:
    if rule is None or rule.extra is None:
        return 0
    countable = (piece for piece in pieces if not re.search(r"[\r\n] | [\r\n]", piece))
    lengths = (len(BREAKS.sub("", piece).split()) for piece in countable)
    return usual_extra_count([length - rule.width for length in lengths if length >= rule.width])


def _is_well_formed(section: SectionRule, piece: str, extra_count: int) -> bool:
    assert section.record
    assert section.items
    if not section.items.rule.regex.fullmatch(piece):
        return False
    fields = piece.split(section.record.separator)
    extra = fields[section.record.width :]
    if extra and could_be_a_record(section.items, extra, extra_count):
        return False
    return section.record.respell(fields, len(extra)) == fields


def _glued(rule: RecordRule, pieces: list[str], start: int, terminator: str) -> tuple[Edit, int] | None:
    """Return the guess for a comma in a name or in money, and the number of pieces that it joins."""
    if rule.separator == " ":
        return None
    text, count, reading = pieces[0], 1, None
    for number, piece in enumerate(pieces[1:], 2):
        is_digits = bool(_THOUSANDS.match(piece)) and text[-1].isdecimal()
        if readings_of(rule, piece) or not (is_digits or piece.lstrip()[:1].isalpha()):
            break
        text += piece if is_digits else " " + piece.lstrip()
        if readings := readings_of(rule, text):
            reading, count = readings[0], number
    opens_record = reading and re.split(r"\W", pieces[1].strip())[0] in rule.forms[0][0].keywords.values()
    if reading is None or opens_record or (rule.forms[0][0].keywords and rule.separator in pieces[1]):
        return None
    end, comma = start + len(terminator.join(pieces[:count])), len(pieces[0])
    if _THOUSANDS.match(pieces[1]):
        cause = f"a comma ends the record, so {quote(pieces[1][:3])} is cut off from the number before it"
        return guess(start, end, reading, "thousands-comma", cause, comma), count
    cause = f"the name holds {quote(terminator)}, which ends the {rule.noun}"
    return guess(start, end, reading, "bad-field", cause, comma), count
