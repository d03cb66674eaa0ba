"""Applies the repairs that ``check`` attaches to its findings, and checks the result."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress

import attrs

from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.edits import Edit, apply_edits
from vcmi_conditions.checks.checker import check_source
from vcmi_conditions.documents.formats import open_source
from vcmi_conditions.documents.source import Source
from vcmi_conditions.errors import ConditionError, require_type, tuple_of
from vcmi_conditions.repairs import SaveAsUtf8
from vcmi_conditions.syntax import problems
from vcmi_conditions.syntax.editing import Editor
from vcmi_conditions.syntax.reader import FATAL
from vcmi_conditions.syntax.trees import MALFORMED_NODE

# One repair can bring the next problem to light, so the text is checked again after each round.
_MOST_ROUNDS = 30
_MOST_TRIED_ALONE = 10
# What is reported after one of these may be only its effect.
_MISLEADING = {
    rule.code for rule in (*FATAL, problems.BLOCK_COMMENT, problems.SINGLE_SLASH, problems.UNCLOSED_STRING)
}
_WRONG_QUOTES = {problems.UNCLOSED_STRING.code, problems.UNESCAPED_QUOTE.code}


@attrs.frozen
class Fixed:
    """The repaired text, the findings that were repaired, and those that ``check`` still has."""

    text: str
    applied: list[Diagnostic]
    remaining: list[Diagnostic]
    _source: Source = attrs.field(eq=False, repr=False)

    @property
    def ok(self) -> bool:
        """True if no error remains."""
        return all(each.severity is not Severity.ERROR for each in self.remaining)

    def to_bytes(self) -> bytes:
        """Return the whole repaired file. For a .vmap, ``text`` is only its header."""
        return self._source.to_bytes()


def fix(
    text: str | bytes,
    unsafe: bool = False,
    *,
    kind: str | None = None,
    name: str | None = None,
    only: Iterable[Diagnostic] | None = None,
) -> Fixed:
    """Make every repair whose intent is certain in a text or a .vmap, and change no other byte.

    With ``unsafe``, also make those that guess or discard. ``kind`` and ``name`` are as for ``check``.
    ``only`` limits the repairs to those for some of the findings of ``check``.
    Raises ConditionError only if there is no text to read: a broken archive, or input over the limit.
    """
    require_type(text, str | bytes, "text", "str or bytes")
    require_type(unsafe, bool, "unsafe")
    require_type(name, str | None, "name")
    chosen = None if only is None else tuple_of(only, Diagnostic, "only", "a list of findings")
    fixed = fix_source(open_source(text, name, kind=kind), check_source, unsafe=unsafe, only=chosen)
    has_bom = isinstance(text, str) and text.startswith("\ufeff")
    return attrs.evolve(fixed, text="\ufeff" + fixed.text) if has_bom else fixed


def fix_source(
    source: Source,
    check: Callable[[Source], list[Diagnostic]],
    *,
    unsafe: bool,
    only: Collection[Diagnostic] | None = None,
) -> Fixed:
    """Repair what ``check`` finds. A repair that would leave a new error or repeat a key is not made."""
    best = latest = Fixed(source.text, [], check(source), source)  # Only ``latest`` may have new errors.
    for _ in range(_MOST_ROUNDS):
        wanted = [each for each in _repairable(latest, unsafe=unsafe) if only is None or each in only]
        for chosen in _selections(wanted):
            with suppress(ConditionError):
                repaired, done = _apply(latest._source, chosen)
                if not done:
                    continue
                if _repeats_a_key(latest._source, repaired):
                    continue
                result = Fixed(repaired.text, latest.applied + done, check(repaired), repaired)
                # Correcting "AllOf" in ["AllOf", "a"] brings an error that the next round repairs.
                if (new := _new_errors(best, result)).issubset(_repairable(result, unsafe=unsafe)):
                    latest = result
                    best = best if new else result
                    only = None if only is None else new
                    break
        else:
            break
    return best


def _repairable(state: Fixed, *, unsafe: bool) -> list[Diagnostic]:
    """Return the findings to repair now. One that may be the effect of an earlier one has to wait."""
    source, found = state._source, state.remaining
    first = next((at for at, each in enumerate(found) if each.code in _MISLEADING), len(found))
    earlier = found[:first] if source.parsed.complete else []
    ready = earlier + [each for each in found[first:] if each.code == found[first].code]
    # One quote too many or too few swaps what is inside and outside the strings of its line.
    unsure_lines = {each.line for each in found if each.code in _WRONG_QUOTES}
    ready = [each for each in ready if each.code in _WRONG_QUOTES or each.line not in unsure_lines]
    return [each for each in ready if each in source.repairs and (unsafe or source.repairs[each][1].safe)]


def _selections(repairable: list[Diagnostic]) -> Iterator[list[Diagnostic]]:
    """Yield the findings to try: all together, then those of each rule, then the first few alone."""
    yield repairable
    if len(codes := dict.fromkeys(each.code for each in repairable)) > 1:
        yield from ([each for each in repairable if each.code == code] for code in codes)
    if len(repairable) > 1:
        yield from ([each] for each in repairable[:_MOST_TRIED_ALONE])


def _repeats_a_key(before: Source, after: Source) -> bool:
    """True if a repair has made two keys of an object the same, so that the engine loses one's value."""

    def repeats(source: Source) -> int:
        return source.parsed.problems.counts[problems.DUPLICATE_KEY, True]

    # A text that could not be read to its end may have had the repeat in its unread part.
    return before.parsed.complete and repeats(after) > repeats(before)


def _apply(source: Source, chosen: list[Diagnostic]) -> tuple[Source, list[Diagnostic]]:
    """Return the source after the repairs that do not overlap, and the findings that these are for."""
    editor, edits, done, position = Editor(source.parsed), list[Edit](), list[Diagnostic](), -1
    for each in chosen:
        path, repair = source.repairs[each]
        if isinstance(repair, SaveAsUtf8):
            return source.with_text(source.text, as_utf8=True), [each]
        if (own := sorted(editor.repair(path, repair))) and own[0].start >= position:
            edits += own
            done.append(each)
            position = own[-1].end
    return source.with_text(apply_edits(source.text, edits)) if done else source, done


def _new_errors(before: Fixed, after: Fixed) -> set[Diagnostic]:
    """Return the errors of a kind that was not there before, unless a repaired error hid them."""
    old = {each.code for each in before.remaining if each.severity is Severity.ERROR}
    if not before._source.parsed.complete or (MALFORMED_NODE.code in old and after._source.parsed.complete):
        return set()
    return {each for each in after.remaining if each.severity is Severity.ERROR and each.code not in old}
