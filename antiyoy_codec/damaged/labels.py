"""The labels of a code's parts, such as ``Part 2 of 3``. They must add up, and then they give the order."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from _lintkit.wording import series
from antiyoy_codec.damaged.characters import LINE_END, LINE_START
from antiyoy_codec.syntax.reading import Span

LABEL_REACH = 200
"""How many characters before or after a code a label of its parts may stand."""

_NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9}
_PART = (
    r"(?:part|pt\.?|message|msg|часть|частина|teil|parte|partie|część) ?#?"
    rf"(\d{{1,3}}|{'|'.join(_NUMBERS)})\b(?: ?(?:/|of|из|з|von|de|sur|z) ?(\d{{1,3}}))?"
)
_BRACKETED = r"[(\[](\d\d?)(?:/| of )(\d\d?)[)\]]"
_BARE = r"(\d)(?:/| of )(\d)(?=:|[ ]*(?![^\r\n]))"
_IN_BRACKETS = rf"(?:[(\[](?:{_PART}|continued|cont\.?|edited)[)\]]|{_BRACKETED}):?"

_AFTER_WORDS = rf" ?[-=]{{2,9}}| -|[*_:.]{{1,4}}|(?=[ ]*(?:`|{LINE_END}))"
_WORDED = rf"(?:[*_]{{1,2}}|[-=]{{2,9}} ?)?{_PART}(?:{_AFTER_WORDS})"

LABEL_ON_A_LINE = re.compile(
    rf"{LINE_START}(?:{_WORDED}|{_IN_BRACKETS}|{_BARE}:?) ?| ?{_IN_BRACKETS}[ ]?{LINE_END}", re.IGNORECASE
)
"""A label with its decoration, where it opens or ends a line."""
_BEFORE_BARE = rf"(?:{LINE_START}|(?<=[:>] )|(?<=[^\W\d] )(?=\d/\d:))"
"""A bare label opens a line, or follows a stamp or, if it has a colon, a word of any language."""
_LABEL = re.compile(rf"\b{_PART}(?! of\b)|{_BRACKETED}(?! ?\w+: )|{_BEFORE_BARE}{_BARE}", re.IGNORECASE)
_END_OF_PART = re.compile(r"(?s)[^`]*+```[^`]*+```|.*?(?=\r?\n\r?\n|\Z)")


class Label(NamedTuple):
    """A part's number, the number of parts or 0 if the label does not say, and the label's offset."""

    number: int
    total: int
    start: int


def labels_in(text: str) -> list[Label]:
    """Return the labels in a text."""
    labels = []
    for match in _LABEL.finditer(text):
        number, total, *_ = *filter(None, match.groups()), "0"
        labels.append(Label(_NUMBERS.get(number.lower()) or int(number), int(total), match.start()))
    return [each for each in labels if 1 <= each.number <= (each.total or each.number)]


def missing_parts(labels: Sequence[Label], part_count: int) -> tuple[int, ...]:
    """Return the numbers of the parts that the labels of a code announce and that it lacks."""
    total = max((max(each.number, each.total) for each in labels), default=0)
    numbers = {1, *(each.number for each in labels)}
    unlabelled = [number for number in range(1, total + 1) if number not in numbers]
    is_all_labelled = len(labels) >= part_count
    return tuple(unlabelled if is_all_labelled or part_count < total else ())


def why_labels_do_not_add_up(labels: Sequence[Label], part_count: int) -> str | None:
    """Return what is wrong with the labels of a code that has so many parts, or None."""
    numbers, totals = [each.number for each in labels], sorted({each.total for each in labels} - {0})
    if len(totals) > 1:
        return f"the labels of the parts do not add up: they count {series(totals, 'or')} parts"
    if numbers != sorted(set(numbers)):
        return "the labels of the parts do not add up: a number is repeated or out of order"
    if missing := missing_parts(labels, part_count):
        of_total = f" of {totals[0]}" if totals else ""
        if len(missing) > 1 and len(labels) < part_count - 1 + (labels[0].number == 1):
            return "a part is missing, by the labels of the others"
        if len(missing) == 1:
            return f"part {missing[0]}{of_total} is missing"
        return f"parts {series([*missing[:5], *['more'] * (len(missing) > 5)])}{of_total} are missing"
    return None


class _Part(NamedTuple):
    label: Label
    start: int
    text: str


def in_order(text: str, holds_opening: Callable[[str], bool]) -> Iterator[tuple[Span, str]]:
    """Yield each span of parts that are out of order or repeated, with its parts in order and each once.

    The new text is padded with line breaks to the length of the old, so that no other offset changes.
    """
    for run in _runs(list(_parts(text))):
        by_number = {part.label.number: part for part in run}
        ordered = [by_number[number] for number in sorted(by_number)]
        if ordered != run and not any(holds_opening(part.text) for part in ordered if part.label.number > 1):
            start, end = run[0].start, run[-1].start + len(run[-1].text)
            yield (start, end), "\n".join(part.text for part in ordered).ljust(end - start, "\n")


def _parts(text: str) -> Iterator[_Part]:
    """Yield the text from each line that opens with a numbered label up to the next such line."""
    labels = [each for each in labels_in(text) if each.total != 1] if "\n" in text else []
    starts = [text.rfind("\n", max(each.start - 80, 0), each.start) + 1 for each in labels]
    if any(each.start - start > 80 for each, start in zip(labels, starts, strict=True)):
        return  # A label at the end of a long line follows its part.
    for label, start, end in zip(labels, starts, [*starts[1:], len(text) + 1], strict=False):
        yield _Part(label, start, text[start : max(end - 1, start)])


def _runs(parts: list[_Part]) -> Iterator[list[_Part]]:
    """Yield the parts of one code at a time, with those that were pasted twice."""
    run, own_texts = list[_Part](), dict[int, str]()
    for part in parts:
        number, own_text = part.label.number, _own_text(part)
        is_complete = bool(run) and len(own_texts) == run[0].label.total
        is_copy = own_texts.get(number) == own_text and not (is_complete and number == run[0].label.number)
        if run and (part.label.total != run[0].label.total or (number in own_texts and not is_copy)):
            yield [*run[:-1], run[-1]._replace(text=_own_text(run[-1]))]
            run, own_texts = [], {}
        run.append(part)
        own_texts[number] = own_text
    if run:
        yield [*run[:-1], run[-1]._replace(text=_own_text(run[-1]))]


def _own_text(part: _Part) -> str:
    """Return a part without the text that follows its closing fence, or else a blank line."""
    match = _END_OF_PART.match(part.text)
    return match[0].rstrip("\r\n") if match else part.text
