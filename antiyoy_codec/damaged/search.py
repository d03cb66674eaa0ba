"""``find_codes``: runs the stages over a text."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from _lintkit import edits as plain
from antiyoy_codec.damaged import labels
from antiyoy_codec.damaged.edits import Edit, Revision, apply_edits, check_count, guess
from antiyoy_codec.damaged.endings import end_of_code
from antiyoy_codec.damaged.escapes import escape_edits
from antiyoy_codec.damaged.framing import framing_edits, why_parts_do_not_belong
from antiyoy_codec.damaged.free_text import line_break_edits, odd_blank_edits
from antiyoy_codec.damaged.legacy import legacy_span, repair_legacy, surrounding_edits
from antiyoy_codec.damaged.openings import Opening, find_openings, has_opening, why_no_code
from antiyoy_codec.damaged.sections import (
    hashtag_edits,
    lost_hash_edits,
    marker_edits,
    repair_sections,
    section_outside,
)
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.reading import Span
from antiyoy_codec.syntax.source import text_error

# These bound the time and memory that the longest text can take.
MAX_CODES = 10_000
MAX_RECORDS = 600_000


class DamagedCode(NamedTuple):
    """One code in a text, and the ``edits`` to that text which make it the well-formed ``code``.

    ``span`` is where it stands, and ``before`` and ``after`` are what the edits leave around it.
    ``source_offset`` turns an offset in ``code`` into one in the text.
    """

    format: Format[Any]
    span: Span
    edits: Sequence[Edit]
    code: str
    before: str
    after: str
    source_offset: Callable[[int], int]
    missing_parts: tuple[int, ...] = ()


def find_codes(source: str) -> list[DamagedCode]:
    """Return every code in a text. Raises LevelCodeError if there is none, or the text is over a limit."""
    check_count(source.count(","), MAX_RECORDS, "commas")
    check_count(source.count("#"), MAX_RECORDS, "sections or hexes")
    sorted_parts = list(labels.in_order(source, has_opening))
    text = plain.apply_edits(source, [plain.Edit(*span, parts) for span, parts in sorted_parts])
    joined = Revision(text)
    joined.revise(framing_edits(text))
    openings = find_openings(joined.text)
    if not any(each.start < each.end for each in openings) and (missing := _first_part_missing(text)):
        raise missing
    if not openings:
        raise text_error(*why_no_code(source), source, len(source) - len(source.lstrip()))
    check_count(len(openings), MAX_CODES, "codes")
    codes, joins = [], [each for each in joined.edits if each.code == "split-code"]
    # The text between two codes goes with the first.
    segments = pairwise([0, *(each.start for each in openings[1:]), len(joined.text)])
    for opening, (start, end) in zip(openings, segments, strict=True):
        own_opening = Opening(opening.format, opening.start - start, opening.end - start)
        segment = joined.part(start, end)
        first = bisect_left(joins, segment.span[0], key=lambda each: each.end)
        last = bisect_right(joins, segment.span[1], key=lambda each: each.start)
        code = _repair(segment, own_opening, joins[first:last], is_alone=len(openings) == 1)
        moved = [span for span, _ in sorted_parts if span[0] < code.span[1] and code.span[0] < span[1]]
        codes.append(_as_one_edit(code, text, moved) if moved else code)
    return codes


def _first_part_missing(text: str) -> LevelCodeError | None:
    found = labels.labels_in(text)
    if found and found[0].number > 1 and found[0].total:
        return text_error("part-missing", f"part 1 of {found[0].total} is missing", text, found[0].start)
    return None


def _repair(segment: Revision, opening: Opening, joins: Sequence[Edit], *, is_alone: bool) -> DamagedCode:
    """Return the code at an opening. ``segment`` is that code, joined, with the text around it.

    ``joins`` are the edits of the framing in that text and at its ends.
    """
    format, source, framing = opening.format, segment.source, list(segment.edits)
    code = _sectioned_code(segment, opening) if format.grammar.marker else _legacy_code(segment, opening)
    framing = [each for each in framing if code.span[0] <= each.start and each.end <= code.span[1]]
    code.revise(line_break_edits(code, apply_edits(source, framing, code.span)))
    code.revise(odd_blank_edits(code))
    found = _labels_of(code, format, joins, segment.span)
    inner_joins = [each for each in framing if each.code == "split-code"]
    part_count = 1 + len(inner_joins)
    inside, (start, end) = list(code.edits), code.span
    around: list[Edit] = []
    if cause := labels.why_labels_do_not_add_up(found, part_count):
        # No edit can supply a part, and any might remove the labels that show it to be missing.
        inside = [guess(end, end, None, "part-missing", cause)]
    elif stranger := why_parts_do_not_belong(source, inner_joins):
        inside = [guess(stranger[0].end, stranger[0].end, None, "split-code", stranger[1])]
    elif is_alone and (word := section_outside(format, source, code.span, code.text)):
        cause = f"the section {word} stands outside the code, so its parts may be out of order"
        inside = [guess(end, end, None, "part-missing", cause)]
    elif found and format.grammar.marker:
        around += _outer_framing(joins, code.span)
    elif is_alone and format.grammar.marker:
        around += hashtag_edits(format, source, code.span, code.text)
    elif is_alone:
        around += surrounding_edits(source, code.span)
    edits_before = [each for each in around if each.start < start]
    edits_after = around[len(edits_before) :]
    before = apply_edits(source, edits_before, (0 if segment.span[0] < start else start, start))
    after = apply_edits(source, edits_after, (end, len(source) if is_alone else max(segment.span[1], end)))
    edits = [*edits_before, *inside, *edits_after]
    missing = labels.missing_parts(found, part_count)
    return DamagedCode(format, code.span, edits, code.text, before, after, code.source_offset, missing)


def _preceding(segment: Revision, opening: Opening) -> str:
    """Return the character before an opening. It is in the segment of the code before, if there is one."""
    start = segment.source_offset(opening.start)
    return segment.source[max(start - 1, 0) : start]


def _sectioned_code(segment: Revision, opening: Opening) -> Revision:
    format, start, _ = opening
    escapes = list(escape_edits(segment.text, opening, _preceding(segment, opening)))
    shortened_by = sum(
        each.end - each.start - len(each.replacement or "") for each in escapes if each.end <= opening.end
    )
    segment.revise(escapes)
    segment.revise(marker_edits(segment.text, opening._replace(end=opening.end - shortened_by)))
    first_hash = start + len(format.grammar.marker)
    segment.revise(lost_hash_edits(format, segment.text, first_hash))
    code = segment.part(start, end_of_code(format, segment.text, first_hash, start))
    repair_sections(format, code)
    return code


def _legacy_code(segment: Revision, opening: Opening) -> Revision:
    has_header = opening.start < opening.end or segment.text.startswith("/", opening.end)
    preceding = _preceding(segment, opening)
    segment.revise(escape_edits(segment.text, opening, preceding))
    if has_header:
        opening = opening._replace(end=segment.text.index("/", opening.start))
    span, has_certain_end = legacy_span(segment.text, opening, preceding)
    code = segment.part(*span)
    repair_legacy(code, has_header=has_header)
    if not has_certain_end:
        cause = "the number on the next line may or may not be more of this one"
        code.revise([guess(len(code.text), len(code.text), "", "ambiguous-break", cause)])
    return code


def _labels_of(
    code: Revision, format: Format[Any], joins: Sequence[Edit], segment: Span
) -> list[labels.Label]:
    """Return the labels of a code's parts. A label counts only if the code has several parts or may go on."""
    source, (start, end) = code.source, code.span
    inside = [each for each in joins if start <= each.start and each.end <= end]
    last_section = f"#{next(reversed(format.grammar.sections))}:"
    is_truncated = any(each.code == "truncated" for each in code.edits)
    if not inside and last_section in code.text and not is_truncated:
        return []
    leading = [
        each
        for each in labels.labels_in(source[max(start - labels.LABEL_REACH, 0) : start])[-1:]
        if each.number == 1
    ]
    found = leading + [label for each in inside for label in labels.labels_in(source[each.start : each.end])]
    # Labels follow their parts unless the first leads. One on a later line may be the next code's.
    following = source[end : min(end + labels.LABEL_REACH, segment[1])].lstrip("#`")
    is_own = segment[1] == len(source) or (found and found[0].number == 1)
    trailing = [] if leading else labels.labels_in(following if is_own else following.partition("\n")[0])[:1]
    return found + [each for each in trailing if found or each.number == 1]


def _outer_framing(joins: Sequence[Edit], span: Span) -> Iterator[Edit]:
    """Yield edits that remove the framing before the first part and after the last, with their labels."""
    for each in joins:
        if each.end == span[0] or each.start == span[1]:
            yield each._replace(
                replacement="\n" if each.start else "", cause="a label or a fence of a part stands here"
            )


def _as_one_edit(code: DamagedCode, text: str, moved: Sequence[Span]) -> DamagedCode:
    """Return a code whose parts were put in order, with one edit for that and all the others."""
    spans = [*moved, code.span, *((each.start, each.end) for each in code.edits)]
    start, end = min(each[0] for each in spans), max(each[1] for each in spans)
    cause = "the parts of the code are out of order, or one is repeated"
    whole = Edit(start, end, apply_edits(text, code.edits, (start, end)), "split-code", cause)
    if guesses := [each for each in code.edits if not each.is_certain]:
        first = guesses[0]
        replacement = None if first.replacement is None else whole.replacement
        whole = guess(start, end, replacement, first.code, first.cause)
    return code._replace(span=(start, end), edits=[whole], source_offset=lambda _: start)
