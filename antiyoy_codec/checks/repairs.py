"""Fixes a text: first by the edits that make its codes well formed, and then by the level rules' repairs."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

import attrs

from _lintkit.diagnostics import Diagnostic, Locator, Severity
from _lintkit.edits import Edit, apply_edits
from _lintkit.wording import did_you_mean, quote
from antiyoy_codec.checks.all_rules import RULES
from antiyoy_codec.checks.checker import check, findings
from antiyoy_codec.checks.registry import Repair
from antiyoy_codec.checks.severity import Paste
from antiyoy_codec.codes import AnyLevel, Code, dumps, read_codes
from antiyoy_codec.comparison.requests import Request
from antiyoy_codec.damaged import edits as damaged
from antiyoy_codec.documents.sources import as_document, read, source_text
from antiyoy_codec.editing.history import with_updated_history
from antiyoy_codec.errors import LevelCodeError, field_error, require_type
from antiyoy_codec.fields.types import ListType, TextType

_MOST_ROUNDS = 12
"""One repair can uncover another fault, as when a dropped hex leaves its unit in the sea."""


_MOST_TRIED_WITHOUT = 20
_AROUND_THE_CODE = ("surrounding-text", "final-line-break", "split-code")
_WRAPPING = ("line-break", "ambiguous-break")
"""Each line break is evidence of what the others stand for. Without it, a guess would look certain."""


@attrs.frozen
class Fixed:
    """The fixed text, the faults that were fixed, each with its ``fix``, and what ``check`` still finds."""

    text: str
    applied: list[Diagnostic]
    remaining: list[Diagnostic]

    @property
    def ok(self) -> bool:
        """Whether no error remains, and the text reads as one level."""
        if any(each.severity is Severity.ERROR for each in self.remaining):
            return False
        try:
            read(self.text)
        except LevelCodeError:
            return False
        return True


class Permissions(NamedTuple):
    """Which repairs may be made. ``keep_words`` is for a text that will replace its own file."""

    unsafe: bool = False
    ignore: frozenset[str] = frozenset()
    keep_words: bool = False


class _Change(NamedTuple):
    """An edit of the text, and the faults that it fixes."""

    edit: Edit
    fixed: Sequence[Diagnostic]


def fix(
    text: str | bytes, unsafe: bool = False, *, encoding: str | None = None, ignore: Iterable[str] = ()
) -> Fixed:
    """Make every repair whose intent is certain, in each code of the text, or in level JSON.

    With ``unsafe``, also make those that guess or discard. The rules in ``ignore`` are neither repaired nor
    listed. Text that needs no repair comes back unchanged. Raises LevelCodeError only for bytes that are not
    text, and for input over the limit.
    """
    ignored = frozenset(ListType(TextType()).accept(ignore, "ignore"))
    for code in sorted(ignored.difference(RULES)):
        raise field_error(
            "wrong-value", "ignore", f"no rule is called {quote(code)}{did_you_mean(code, RULES)}"
        )
    require_type(unsafe, bool, "unsafe", "True or False")
    return fix_text(source_text(text, encoding).text, Permissions(unsafe, ignored))


def fix_text(text: str, permissions: Permissions) -> Fixed:
    """As ``fix``, for a text and the permissions."""
    first = _changes(text, permissions)
    fixed = _fixed(text, first, permissions)
    if permissions.unsafe or not first or not _errors(fixed.remaining):
        return _without_ignored(fixed, permissions)
    # A section whose name is fixed may hold something on which the game then fails. That edit is left out.
    found = check(text)
    fewer = ([*first[:index], *first[index + 1 :]] for index in range(min(len(first), _MOST_TRIED_WITHOUT)))
    attempts = chain([fixed], (_fixed(text, each, permissions, rounds=1) for each in fewer))
    harmless = (each for each in attempts if not _errors(each.remaining) - _errors(found))
    return _without_ignored(next(harmless, Fixed(text, [], found)), permissions)


def _fixed(text: str, changes: list[_Change], permissions: Permissions, rounds: int = _MOST_ROUNDS) -> Fixed:
    """Return the text after these changes, and after those of the next rounds."""
    applied: list[Diagnostic] = []
    while changes and rounds:
        text, rounds = apply_edits(text, [change.edit for change in changes]), rounds - 1
        applied += [each for change in changes for each in change.fixed]
        changes = _changes(text, permissions)
    return Fixed(text, applied, check(text))


def _without_ignored(fixed: Fixed, permissions: Permissions) -> Fixed:
    return attrs.evolve(
        fixed, remaining=[each for each in fixed.remaining if each.code not in permissions.ignore]
    )


def _errors(diagnostics: Iterable[Diagnostic]) -> set[str]:
    return {each.code for each in diagnostics if each.severity is Severity.ERROR}


def _changes(text: str, permissions: Permissions) -> list[_Change]:
    """Return the next changes to make, which do not overlap."""
    try:
        if document := as_document(text):
            level, fixed = _repaired(document.level(), permissions)
            return [_Change(Edit(0, len(text), document.holding(level)), fixed)] if fixed else []
        codes, locator = read_codes(text), Locator(text)
        return [
            each
            for code in codes
            for each in _code_changes(code, text, locator, permissions, is_alone=len(codes) == 1)
        ]
    except LevelCodeError:
        return []  # There is nothing to read, or the result cannot be written; check says why.


def _code_changes(
    code: Code, text: str, locator: Locator, permissions: Permissions, *, is_alone: bool
) -> list[_Change]:
    """Return the code's edits that are permitted or, once it needs none, the code with its level repaired."""
    fixed, start, end = list[Diagnostic](), *code.span
    if code.damage:
        paste = Paste(code, text, locator, is_alone=is_alone)
        permitted = _permitted(code.edits, text, permissions)
        changes = [
            _Change(diagnostic.edits[0], [attrs.evolve(diagnostic, fix=edit.advice)])
            for edit, diagnostic in (paste.edit_diagnostics() if permitted else ())
            if edit in permitted and text[edit.start : edit.end] != edit.replacement
        ]
        if changes or any(not each.is_certain or start <= each.start < end for each in code.edits):
            return changes
        fixed += [each for each in [paste.misread_layout()] if each and each.code not in permissions.ignore]
    assert code.reading
    level, repairs = _repaired(code.reading.level, permissions)
    fixed += repairs
    return [_Change(Edit(start, end, dumps(level, bare=True)), fixed)] if fixed else []


def _permitted(edits: Sequence[damaged.Edit], text: str, permissions: Permissions) -> set[damaged.Edit]:
    """Return the edits that may be made. Those that go together are made all or none."""

    def is_permitted(edit: damaged.Edit) -> bool:
        removes_words = edit.code in _AROUND_THE_CODE and _removes_words(edit, text)
        is_safe = edit.is_certain and not (removes_words and permissions.keep_words)
        return (
            edit.replacement is not None
            and edit.code not in permissions.ignore
            and (is_safe or permissions.unsafe)
        )

    permitted = set(filter(is_permitted, edits))
    for group in (_AROUND_THE_CODE, _WRAPPING):
        if any(each.code in group and each not in permitted for each in edits):
            permitted = {each for each in permitted if each.code not in group}
    return permitted


def _removes_words(edit: damaged.Edit, text: str) -> bool:
    """Return whether an edit removes more than blanks, fences and quote marks."""
    written, kept = (
        re.sub(r"```\w*+(?=[\r\n])|\[/?code\]|&gt;|[\W_]", "", each)
        for each in (text[edit.start : edit.end], edit.replacement or "")
    )
    return len(written) > len(kept)


def _repaired(level: AnyLevel, permissions: Permissions) -> tuple[AnyLevel, list[Diagnostic]]:
    """The level with each broken rule's repairs made, the worst first, and the findings that they fixed."""
    fixed: list[Diagnostic] = []
    broken = dict.fromkeys(rule for rule, _ in findings(level) if rule.code not in permissions.ignore)
    for rule in sorted(broken, key=lambda rule: rule.severity, reverse=True):
        for repair in rule.repairs:
            if (permissions.unsafe or not repair.unsafe) and any(
                each.repairable for each in rule.findings(level)
            ):
                with suppress(LevelCodeError):  # The format cannot hold the result.
                    result = _with_opening_updated(level, repair.apply(level))
                    if _content(result) != _content(level) and (
                        permissions.unsafe or not _breaks_replay(level, result)
                    ):
                        fixed += _fixed_by(repair, level, result)
                        level = result
    return level, fixed


def _with_opening_updated(before: AnyLevel, after: AnyLevel) -> AnyLevel:
    """A history without events opens with the level itself. Events stay as they are written."""
    if before.format == "hd" and after.format == "hd" and not before.is_saved_match:
        return with_updated_history(before, after, Request())
    return after


def _content(level: AnyLevel) -> object:
    return level, getattr(level, "layout", None)


def _breaks_replay(before: AnyLevel, after: AnyLevel) -> bool:
    """Return whether a repair changes the position to which a saved match's events lead."""
    return before.format == "hd" and before.is_saved_match and before.land != after.land


def _fixed_by(repair: Repair[Any], before: AnyLevel, after: AnyLevel) -> list[Diagnostic]:
    """The findings that a repair did away with, under every rule that shares its function."""
    rules = [rule for rule in RULES.values() if before.format in rule.formats]
    found = [
        (rule, each, finding)
        for rule in rules
        for each in rule.repairs
        if each.apply is repair.apply
        for finding in rule.findings(before)
    ]
    left = {finding.message for rule in {rule for rule, _, _ in found} for finding in rule.findings(after)}
    return [
        Diagnostic(
            rule.code,
            finding.severity or rule.severity,
            finding.message,
            fix=each.description,
            positions=tuple(finding.positions),
        )
        for rule, each, finding in [entry for entry in found if entry[2].message not in left] or found
    ]
