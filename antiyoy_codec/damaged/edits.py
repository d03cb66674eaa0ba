"""``Edit``, a replacement with its cause; and ``Revision``, a text with the edits made to it so far."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from _lintkit import edits as plain
from _lintkit.wording import quote
from antiyoy_codec.syntax.reading import Span
from antiyoy_codec.syntax.source import text_error

MAX_EDITS = 100_000


class Edit(NamedTuple):
    """Text to put in place of a span, with the code of its rule and its cause.

    The ``replacement`` is None for a fault that nothing can repair. ``caret`` is the offset of the fault
    from ``start``.
    """

    start: int
    end: int
    replacement: str | None
    code: str
    cause: str
    is_certain: bool = True
    caret: int = 0

    @property
    def advice(self) -> str | None:
        """The edit in words, such as ``write "30 6 7 0"``."""
        if self.replacement is None:
            return None
        if not self.replacement.strip("\n"):
            return "remove it"
        return f"{'add' if self.start == self.end else 'write'} {quote(self.replacement)}"


def guess(start: int, end: int, replacement: str | None, code: str, cause: str, caret: int = 0) -> Edit:
    """Return an edit that is not certain."""
    return Edit(start, end, replacement, code, cause, False, caret)


def apply_edits(text: str, edits: Iterable[Edit], span: Span | None = None) -> str:
    """Return the text, or a span of it, with these edits made. They must not overlap."""
    start, end = span or (0, len(text))
    moved = (
        plain.Edit(each.start - start, each.end - start, each.replacement)
        for each in edits
        if each.replacement is not None
    )
    return plain.apply_edits(text[start:end], moved)


def check_count(count: int, limit: int, things: str) -> None:
    """Raise LevelCodeError if the count is over the limit."""
    if count > limit:
        raise text_error("too-large", f"the text has over {limit:,} {things}, which is the limit", "", 0)


class _Placed(NamedTuple):
    """An edit, and its span in a revision's present text. A new edit is yet to be made there."""

    start: int
    end: int
    is_new: bool
    edit: Edit


class Revision:
    """A ``span`` of a ``source`` text after some ``edits``, which use the source's offsets and are disjoint.

    ``text`` is the result so far. A stage looks only at that, and gives its own edits to ``revise``.
    """

    def __init__(self, source: str, span: Span | None = None, edits: Iterable[Edit] = ()) -> None:
        self.source = source
        self.span = span or (0, len(source))
        self._set_edits(list(edits))

    def _set_edits(self, edits: list[Edit]) -> None:
        check_count(len(edits), MAX_EDITS, "faults")
        self.edits = edits
        self.text = apply_edits(self.source, edits, self.span)
        # Before edit n, an offset in the source is shifts[n] more than the same place in the text.
        self._shifts = list(accumulate(map(_shrinkage, edits), initial=self.span[0]))
        self._placed = [
            _Placed(edit.start - before, edit.end - after, False, edit)
            for edit, before, after in zip(edits, self._shifts, self._shifts[1:], strict=False)
        ]

    def source_offset(self, offset: int) -> int:
        """Return the offset in the source for one in the text. Where text was removed, it is after that."""
        passed = bisect_right(self._placed, offset, key=lambda each: each.end)
        if passed < len(self._placed) and self._placed[passed].start < offset:
            return self.edits[passed].start
        return offset + self._shifts[passed]

    def part(self, start: int, end: int) -> "Revision":
        """Return a span of the text as a revision of its own, with the edits inside it."""
        first = bisect_right(self._placed, start, key=lambda each: each.end)
        last = max(bisect_right(self._placed, end - 1, key=lambda each: each.start), first)
        edits = self.edits[first:last]
        source_start, source_end = start + self._shifts[first], end + self._shifts[last]
        if edits:
            source_start, source_end = min(source_start, edits[0].start), max(source_end, edits[-1].end)
        return Revision(self.source, (source_start, max(source_start, source_end)), edits)

    def revise(self, edits: Iterable[Edit]) -> None:
        """Make edits that use the offsets of ``text``. One that overlaps earlier edits merges with them."""
        new = [_Placed(each.start, each.end, True, each) for each in islice(edits, MAX_EDITS + 1)]
        if not new:
            return
        merged, shift = [], self.span[0]
        for group in _overlapping(sorted([*self._placed, *new], key=lambda each: each[:3])):
            start, end = group[0].start, max(each.end for each in group)
            source_start = start + shift
            shift += sum(_shrinkage(each.edit) for each in group if not each.is_new)
            # A guess outweighs certain edits. Of certain ones, the earlier stage names the root cause.
            main = min(group, key=lambda each: (each.edit.is_certain, each.is_new))
            replacement = main.edit.replacement
            if len(group) > 1 and replacement is not None:
                replacement = apply_edits(
                    self.text, [each.edit for each in group if each.is_new], (start, end)
                )
            fault = main.edit.start + main.edit.caret + (source_start - start if main.is_new else 0)
            merged.append(
                main.edit._replace(
                    start=source_start, end=end + shift, replacement=replacement, caret=fault - source_start
                )
            )
        self._set_edits(merged)


def _shrinkage(edit: Edit) -> int:
    return 0 if edit.replacement is None else edit.end - edit.start - len(edit.replacement)


def _overlapping(placed: list[_Placed]) -> Iterator[list[_Placed]]:
    """Yield the groups of sorted edits that overlap. Edits that only touch are in groups of their own."""
    group, end = list[_Placed](), 0
    for each in placed:
        if group and each.start >= end:
            yield group
            group = []
        group.append(each)
        end = max(end, each.end)
    yield group
