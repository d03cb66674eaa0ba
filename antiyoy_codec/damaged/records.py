"""The edit for one record. It is certain if the record has exactly one reading that keeps its fields."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, islice

from _lintkit.wording import quote
from antiyoy_codec.damaged.characters import BLANKS, BREAKS, INVISIBLE, LINE_BREAKS, MINUS_SIGNS, UNSEEN
from antiyoy_codec.damaged.edits import Edit, guess
from antiyoy_codec.damaged.guesses import guess_record
from antiyoy_codec.damaged.rules import RecordRule
from antiyoy_codec.syntax.reading import first_difference

_GAP = re.compile(f"({BLANKS.pattern})")
_ODD_SPACE = re.compile(rf"[^\S {LINE_BREAKS}]|[{INVISIBLE}]")
_LINE_BREAK = re.compile(f"[{LINE_BREAKS}]")
_MOST_TRIED = 300
_MOST_WORDS_IN_AN_EVENT = 6


def record_edit(
    rule: RecordRule, written: str, start: int, terminator: str = "", extra_count: int = 0
) -> Edit | None:
    """Return the edit for the text of a record, or None if it needs none.

    ``terminator`` follows each record of its list, and ``extra_count`` is how many extra fields most have.
    """
    readings = readings_of(rule, written, terminator, extra_count)
    if not readings:
        return guess_record(rule, written, start, terminator)
    edit = _edit_for(readings, written, start, rule.noun, terminator, rule.closing)
    if edit and BREAKS.search(written) and (word := _made_up_word(rule, readings[0], written)):
        cause = f"closing a line break gives {quote(word)}, which the game does not know"
        return edit._replace(code="ambiguous-break", cause=cause, is_certain=False)
    return edit


def _made_up_word(rule: RecordRule, reading: str, written: str) -> str | None:
    """Return a word of the reading that is neither the game's nor whole in the text. It may hold chat."""
    fields, words = reading.split(rule.separator), set(re.findall(r"\w+", written.lower()))
    for form in rule.forms_for(len(fields)) if not rule.is_known(fields) else ():
        for field, text in zip(form, fields, strict=True):
            if field.keywords and not field.is_known(text) and text not in words:
                return text
    return None


def spelling_edit(rules: Sequence[re.Pattern[str]], written: str, start: int, terminator: str) -> Edit | None:
    """Return the edit for an event or a letter. One that fits no rule is well formed if it is on one line."""

    def read(words: list[str]) -> str | None:
        text = " ".join(words).translate(MINUS_SIGNS)
        return text if any(rule.fullmatch(text) for rule in rules) else None

    def read_several(words: list[str]) -> str | None:
        records = list[str]()
        while words:
            counts = range(min(len(words), _MOST_WORDS_IN_AN_EVENT), 0, -1)
            if not (count := next((each for each in counts if read(words[:each])), 0)):
                return None
            records.append(read(words[:count]) or "")
            del words[:count]
        return terminator.join(records)

    if any(rule.fullmatch(written) for rule in rules):
        return None
    if readings := _spaced_readings(written, read, lambda _: True):
        return _edit_for(readings, written, start, "record", "", "")
    if written.count(" ") < _MOST_TRIED and (several := read_several(written.split())):
        return _edit_for([several], written, start, "record", terminator, "")
    if found := BREAKS.search(written):
        cause = f"there is a line break in {quote(written)}, which is nothing that the game writes"
        return guess(start, start + len(written), BREAKS.sub("", written), "line-break", cause, found.start())
    return None


def readings_of(rule: RecordRule, written: str, terminator: str = "", extra_count: int = 0) -> list[str]:
    """Return every well-formed text that certain edits can make of a record: one record, or else several."""
    if rule.separator != " ":
        records = _separated_records(rule, written, may_be_several=bool(terminator))
        return [terminator.join(map(rule.separator.join, records))] if records else []

    def read_one(words: list[str]) -> str | None:
        fields = rule.respell(words, extra_count)
        return " ".join(fields) if fields else None

    def is_usual(reading: str) -> bool:
        fields = reading.split(" ")
        return rule.is_known(fields) and len(fields) not in range(rule.width, rule.width + extra_count)

    readings = _spaced_readings(written, read_one, is_usual)
    if readings or not terminator:
        return readings
    several = (
        _run_together(rule, each.split(), extra_count)
        for each in (UNSEEN.sub("", written), BLANKS.sub(" ", written))
    )
    return list(dict.fromkeys(terminator.join(each) for each in several if each))


def _spaced_readings(
    written: str, read: Callable[[list[str]], str | None], is_usual: Callable[[str], bool]
) -> list[str]:
    """Return the readings of a record whose fields are separated by spaces.

    Each gap that cannot be seen is either closed or a space. If no choice gives a record, blanks beside a
    line break may close with it. A reading with a mod's word or an unusual length counts only if there is
    no other.
    """
    pieces = _GAP.split(written)
    pieces = pieces[2 if not pieces[0] else 0 : -2 if not pieces[-1] else None]
    words, gaps = pieces[::2], pieces[1::2]
    unseen = [index for index, gap in enumerate(gaps) if UNSEEN.fullmatch(gap)]
    with_break = [index for index, gap in enumerate(gaps) if UNSEEN.search(gap)]
    for closable in (unseen, with_break):
        readings = []
        for tried, closed in enumerate(islice(_most_first(closable), _MOST_TRIED)):
            if reading := read(_closed(words, closed)):
                if tried == 0 and is_usual(reading):
                    return [reading]  # Every space more would give a field too many.
                readings.append(reading)
        if readings:
            return list(dict.fromkeys([*filter(is_usual, readings)] or readings))
    return []


def _most_first(gaps: list[int]) -> Iterator[set[int]]:
    """Yield each subset of the gaps, the largest first."""
    for count in range(len(gaps) + 1 if len(gaps) < _MOST_TRIED else 0):
        for opened in combinations(gaps, count):
            yield set(gaps).difference(opened)


def _closed(words: list[str], gaps: set[int]) -> list[str]:
    """Return the words, with the gaps after those at these indexes closed."""
    return "".join(word if index in gaps else word + " " for index, word in enumerate(words)).split()


def _run_together(rule: RecordRule, words: list[str], extra_count: int) -> list[str] | None:
    """Return the whole records that the words are, if they are that. The longest form that fits is taken."""
    counts = sorted({rule.width + extra_count, *map(len, rule.forms)}, reverse=True)
    records, done = [], 0
    while done < len(words):
        fitting = (rule.respell(words[done : done + count], extra_count) for count in counts)
        if not (fields := next(filter(None, fitting), None)):
            return None
        records.append(" ".join(fields))
        done += len(fields)
    return records


def _separated_records(rule: RecordRule, written: str, *, may_be_several: bool) -> list[list[str]] | None:
    """Return the records in a text whose fields have a separator of their own. A gap may part two records."""
    pieces = written.split(rule.separator)
    while len(pieces) > len(rule.forms[0]) and not BREAKS.sub("", pieces[-1]):
        pieces.pop()
    records, done = [], 0
    while not (len(pieces) - done <= rule.width and (fields := _respell(rule, pieces[done:]))):
        for count in sorted(map(len, rule.forms), reverse=True) if may_be_several else ():
            *own, shared = pieces[done : done + count]
            gap = re.search(r"\s+(?=\S+\Z)", shared[-200:])
            first = (
                gap
                and len(own) == count - 1
                and _respell(rule, [*own, shared.removesuffix(gap.string[gap.start() :])])
            )
            if (
                gap
                and first
                and done + count < len(pieces)
                and rule.forms[0][0].is_known(gap.string[gap.end() :])
            ):
                records.append(first)
                done += count - 1
                pieces[done] = gap.string[gap.end() :]
                break
        else:
            return None
    return [*records, fields]


def _respell(rule: RecordRule, pieces: Sequence[str]) -> list[str] | None:
    """As ``rule.respell``, with unseen gaps closed outside free text."""
    (form, *_) = rule.forms_for(len(pieces)) or [[]]
    closed = [
        piece if field.is_text else _without_unseen_gaps(piece)
        for field, piece in zip(form, pieces, strict=False)
    ]
    return rule.respell(closed) if form else None


def _without_unseen_gaps(text: str) -> str:
    return _GAP.sub(lambda gap: "" if UNSEEN.search(gap[0]) else gap[0], text)


def _edit_for(
    readings: Sequence[str], written: str, start: int, noun: str, terminator: str, closing: str
) -> Edit | None:
    end, clean = start + len(written), readings[0] + closing
    if len(readings) > 1:
        cause = f"line breaks let this be {quote(readings[0])} or {quote(readings[1])}"
        gap = UNSEEN.search(written)
        return guess(start, end, clean, "ambiguous-break", cause, gap.start() if gap else 0)
    if written == clean:
        return None
    lost = terminator if terminator and terminator in clean else ""
    code, cause, caret = describe(written, clean, f"this {noun}", lost)
    return Edit(start, end, clean, code, cause, caret=caret)


def describe(written: str, clean: str, subject: str, lost_separator: str = "") -> tuple[str, str, int]:
    """Return the rule, the cause and the offset of the first difference from the clean spelling."""
    at = first_difference(written, clean)
    if found := _LINE_BREAK.search(written, at):
        return "line-break", f"there is a line break in {subject}", found.start()
    if (found := _ODD_SPACE.search(written, at)) and found[0] not in clean:
        blank = {"\t": "a tab", "\xa0": "a no-break space"}.get(found[0], f"the blank U+{ord(found[0]):04X}")
        return "odd-space", f"{blank} stands in {subject}", found.start()
    if lost_separator:
        return "missing-separator", f"a {quote(lost_separator)} is missing after {subject}", at
    if re.match(r" +-?\d", written[at:]):
        return "space-before-number", f"there is an extra space before a number in {subject}", at
    if written.startswith(" ", at):
        return "stray-space", f"there is an extra space in {subject}", at
    if at == len(written):
        return "missing-separator", f"a {quote(clean[at:])} is missing after {subject}", at
    if written[at].lower() == clean[at : at + 1]:
        return "letter-case", f"there is a capital letter in {subject}", at
    return "odd-spelling", f"{subject} is not spelt as the game writes it", at
