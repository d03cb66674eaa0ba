"""The clean body of a section that is not spelt as the game writes it."""

import re
from collections.abc import Sequence
from itertools import accumulate

from _lintkit.diagnostics import Severity
from _lintkit.edits import Edit
from _lintkit.wording import quote
from antiyoy_codec.syntax.cleaning import BLANKS, BREAKS, unescaped
from antiyoy_codec.syntax.dialect import Section
from antiyoy_codec.syntax.limits import MAX_FAULTS, hold_to
from antiyoy_codec.syntax.mending import mend
from antiyoy_codec.syntax.reading import Fault
from antiyoy_codec.syntax.shapes import HARMLESS, Field, Shape, game_outcome

_THOUSANDS = re.compile(r"[0-9]{3}")


class Body:
    """A section's clean text, and where the section and its records stand in the code."""

    __slots__ = ("_offsets", "start", "text")

    def __init__(self, text: str, start: int, offsets: list[int] | None = None) -> None:
        self.text = text
        self.start = start
        self._offsets = offsets

    def offset(self, index: int | None, terminator: str) -> int:
        """Where a record begins, or the body. For a clean body this is worked out only when asked."""
        if index is None or not terminator:
            return self.start
        if self._offsets is None:
            lengths = (len(record) + 1 for record in self.text.split(terminator))
            self._offsets = list(accumulate(lengths, initial=self.start))
        return self._offsets[index] if index < len(self._offsets) else self.start


def mend_body(
    section: Section, pieces: Sequence[str], start: int, faults: list[Fault], escaped: bool
) -> Body:
    """Mend a body that begins at ``start``, given as its records and the runs of commas between them."""
    raw, shape = "".join(pieces), section.shape
    if shape is None:
        return Body(_mend_text(section, raw, start, faults, escaped), start)
    bare = BLANKS.sub("", BREAKS.sub("", raw)).lower()
    if bare.strip("\\") in ("", *section.keywords):
        keyword = bare.strip("\\")
        if escaped and raw.strip("\\") == keyword != raw:
            faults.append(_unescaped(Edit(start, start + len(raw), keyword)))
        elif raw != keyword:
            faults.append(_blank_fault(raw, keyword, start, shape))
        return Body(keyword, start)
    if not section.terminator:
        records, fault = mend(raw, start, shape, "", escaped=escaped)
        faults += [fault] if fault else []
        return Body("".join(records), start)
    counter = ""
    if section.counter:
        counter, pieces, start = _take_counter(section, pieces, start, faults, escaped)
    body = mend_list(shape, section.terminator, pieces, start, faults, escaped)
    body.text = counter + body.text
    return body


def mend_list(
    shape: Shape,
    terminator: str,
    pieces: Sequence[str],
    start: int,
    faults: list[Fault],
    escaped: bool = False,
) -> Body:
    """Mend a list. In the result every record is followed by the terminator."""
    records: list[str] = []
    offsets: list[int] = []
    at = start
    for index, piece in enumerate(pieces):
        if piece[0] == terminator:
            if spare := len(piece) - (index > 0):
                last = index == len(pieces) - 1
                faults.append(empty_records(shape, terminator, at + len(piece) - spare, spare, last=last))
        elif (
            records and _THOUSANDS.fullmatch(piece) and shape.fields[-1].name == "money" and terminator == ","
        ):
            faults.append(
                _thousands(records, piece, at)._replace(quiet=bool(_THOUSANDS.fullmatch(pieces[index - 2])))
            )
        else:
            clean, fault = mend(piece, at, shape, terminator, escaped=escaped)
            records += clean
            offsets += [at] * len(clean)
            if fault and fault.edit and not clean and index + 1 < len(pieces):
                fault = fault._replace(edit=fault.edit._replace(end=fault.edit.end + 1))  # and its comma
            faults += [fault] if fault else []
        at += len(piece)
        hold_to(MAX_FAULTS, len(faults), "faults")
    return Body("".join(record + terminator for record in records), start, offsets)


def empty_records(shape: Shape, terminator: str, at: int, count: int, *, last: bool) -> Fault:
    """The fault of so many terminators too many, which are the `last` thing in the list or not."""
    severity, effect = HARMLESS if last else game_outcome("", shape, None)
    message = f"an extra {quote(terminator)} makes an empty {shape.noun}: {effect}"
    return Fault("empty-record", severity, message, at, "remove it", Edit(at, at + count, ""))


def _thousands(records: list[str], digits: str, at: int) -> Fault:
    """``1,000``: the comma ends the entry, and the game ignores the zeros."""
    if re.search(r"@.*@.*@.*@-?[0-9]{1,6}\Z", records[-1]):
        records[-1] += digits
    message = f"a comma ends the entry, so the game ignores {quote(digits)} and reads far less money"
    return Fault("thousands-comma", Severity.WARNING, message, at - 1, "remove the comma", doubt=True)


def _blank_fault(raw: str, keyword: str, start: int, shape: Shape) -> Fault:
    severity, effect = game_outcome(raw, shape, None)
    code, cause = ("line-break", "a line break") if BREAKS.search(raw) else ("stray-space", "a blank")
    if raw.lower() == keyword:
        code, cause = "letter-case", "a capital letter"
    fix = f"write {quote(keyword)}" if keyword else "remove it"
    return Fault(
        code, severity, f"there is {cause} here: {effect}", start, fix, Edit(start, start + len(raw), keyword)
    )


def _take_counter(
    section: Section, pieces: Sequence[str], start: int, faults: list[Fault], escaped: bool
) -> tuple[str, Sequence[str], int]:
    """The number that opens HD's lists of provinces, the pieces after it, and where they begin."""
    assert section.shape
    number, found, rest = pieces[0].partition(section.counter)
    if not found or section.shape.separator in number:
        severity, effect = section.shape.failure
        message = f"the list does not open with the next id and {quote(section.counter)}: {effect}"
        opening = f"{len(pieces)}{section.counter}"
        faults.append(
            Fault("missing-fields", severity, message, start, "add it", Edit(start, start, opening))
        )
        return opening, pieces, start
    shape = Shape("counter", [Field("next id")], [1], failure=section.shape.failure)
    digits = number.removesuffix("\\") if escaped else number
    if digits != number:
        faults.append(_unescaped(Edit(start + len(digits), start + len(number), "")))
    clean, fault = mend(digits, start, shape, "")
    faults += [fault] if fault else []
    after = [rest, *pieces[1:]] if rest else pieces[1:]
    return ("".join(clean) or "0") + section.counter, after, start + len(number) + 1


def _mend_text(section: Section, raw: str, start: int, faults: list[Fault], escaped: bool) -> str:
    """Spaces in free text are content. A line break is not, though it may have stood for a space."""
    text = BREAKS.sub("", unescaped(raw) if escaped else raw)
    edit = Edit(start, start + len(raw), text)
    if found := BREAKS.search(raw):
        message = f"there is a line break in {section.name}, which the game would keep; it is left out here"
        fix = "remove it, and see whether it stood for a space"
        faults.append(Fault("line-break", Severity.WARNING, message, start + found.start(), fix, edit))
    elif text != raw:
        faults.append(_unescaped(edit))
    return text


def _unescaped(edit: Edit) -> Fault:
    """More of the backslashes that were reported with the marker."""
    return Fault("escaped-text", Severity.ERROR, "a backslash", edit.start, "remove it", edit, quiet=True)
