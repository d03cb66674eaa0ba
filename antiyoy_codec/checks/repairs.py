"""Mends a text: first its spelling, and then the level that it spells."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import attrs

from _lintkit.diagnostics import Diagnostic, Locator, Severity
from _lintkit.edits import Edit, apply_edits
from _lintkit.wording import did_you_mean, quote
from antiyoy_codec.checks.all_rules import RULES
from antiyoy_codec.checks.checker import check, faults_of, findings
from antiyoy_codec.checks.registry import Repair
from antiyoy_codec.codes import AnyLevel, dumps, read_all
from antiyoy_codec.documents.sources import as_document, source_text
from antiyoy_codec.errors import LevelCodeError, field_error, require_type
from antiyoy_codec.fields.types import ListType, TextType
from antiyoy_codec.syntax.reading import Reading, Slip

_MOST_ROUNDS = 12
"""One repair can uncover another fault, as when a dropped hex leaves its unit in the sea."""


@attrs.frozen
class Fixed:
    """The mended text, the faults that were mended, each with its ``fix``, and what ``check`` still finds."""

    text: str
    applied: list[Diagnostic]
    remaining: list[Diagnostic]

    @property
    def ok(self) -> bool:
        """Whether no error remains."""
        return all(each.severity is not Severity.ERROR for each in self.remaining)


class Permissions(NamedTuple):
    """Which repairs may be made. ``keep_words`` is for a text that will replace its own file."""

    unsafe: bool = False
    ignore: frozenset[str] = frozenset()
    keep_words: bool = False

    def allow(self, slip: Slip) -> bool:
        """Whether the slip may be mended."""
        is_safe = not (slip.doubt or slip.discards or (slip.removes_words and self.keep_words))
        return slip.fix is not None and slip.code not in self.ignore and (self.unsafe or is_safe)


class _Change(NamedTuple):
    """An edit of the text, the section that it is in, and the faults that it mends."""

    edit: Edit
    section: str
    mended: Sequence[Diagnostic]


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
    require_type(unsafe, int | None, "unsafe", "True or False")
    return mend(source_text(text, encoding).text, Permissions(bool(unsafe), ignored))


def mend(text: str, permissions: Permissions) -> Fixed:
    """As ``fix``, for a text and the permissions."""
    mended, changes = _mend_all(text, permissions)
    remaining = check(mended)
    if changes and not permissions.unsafe and _errors(remaining):
        # Mending a name can make the game read a section that it then fails on. That section is left alone.
        found = check(text)
        sections = list(dict.fromkeys(change.section for change in changes))
        while _errors(remaining) - _errors(found):
            mended, changes = _mend_all(text, permissions, {sections.pop(), ""}) if sections else (text, [])
            remaining = check(mended)
    applied = [each for change in changes for each in change.mended]
    return Fixed(mended, applied, [each for each in remaining if each.code not in permissions.ignore])


def _mend_all(text: str, permissions: Permissions, spared: Container[str] = ()) -> tuple[str, list[_Change]]:
    """The text after every change but those to the spared sections, and the changes that were made."""
    made: list[_Change] = []
    for _ in range(_MOST_ROUNDS):
        try:
            changes = [each for each in _changes(text, permissions) if each.section not in spared]
        except LevelCodeError:
            break  # There is nothing to read, or the result cannot be written; check says why.
        if not changes:
            break
        text = apply_edits(text, [change.edit for change in changes])
        made += changes
    return text, made


def _errors(diagnostics: Iterable[Diagnostic]) -> Counter[str]:
    return Counter(each.code for each in diagnostics if each.severity is Severity.ERROR)


def _changes(text: str, permissions: Permissions) -> list[_Change]:
    """The next changes to make, which do not overlap."""
    if document := as_document(text):
        level, mended = _repaired(document.level(), permissions)
        return [_Change(Edit(0, len(text), document.holding(level)), "", mended)] if mended else []
    readings, locator, changes = read_all(text), Locator(text), list[_Change]()
    found = [
        each
        for reading in readings
        for each in _code_changes(reading, len(readings) == 1, text, locator, permissions)
    ]
    for change in sorted(found, key=lambda each: (each.edit.start, -each.edit.end)):
        is_idle = text[change.edit.start : change.edit.end] == change.edit.text
        if not is_idle and (not changes or change.edit.start >= changes[-1].edit.end):
            changes.append(change)
    return changes


def _code_changes(
    reading: Reading[AnyLevel],
    is_alone: bool,
    text: str,
    locator: Locator,
    permissions: Permissions,
) -> Iterator[_Change]:
    """The edits that mend slips in place; or if there are none, the whole code written anew."""
    faults = [each for each in faults_of(reading, text, is_alone=is_alone)[0] if not each.is_unexplained]
    listed = {
        each.slip: Diagnostic(
            each.slip.code, each.severity, each.message, *locator.place(each.slip.at), each.slip.fix
        )
        for each in faults
    }
    allowed = [slip for slip in listed if permissions.allow(slip)]
    refused = [slip for slip in listed if not permissions.allow(slip)]
    if any(slip.doubt and slip.scope == "code" for slip in refused):
        # The labels of the parts are the evidence that something is missing.
        allowed = [slip for slip in allowed if slip.code != "split-code" and slip.scope != "section"]
    if any(slip.code == "surrounding-text" for slip in refused):
        # A quote or a fence after the code belongs with the words before it.
        allowed = [slip for slip in allowed if slip.code not in ("surrounding-text", "final-line-break")]
    in_place = [slip for slip in allowed if slip.replacement is not None]
    # A guess at the text comes first, as it changes how the rest reads.
    for slip in [each for each in in_place if each.doubt] or in_place:
        yield _Change(Edit(*slip.span, slip.replacement or ""), slip.section, [listed[slip]])
    start, end = reading.span
    is_blocked = any(slip.doubt or start <= slip.at < end or slip.scope == "code" for slip in refused)
    if not (in_place or is_blocked or (reading.doubts and not reading.level.land)):
        level, mended = _repaired(reading.level, permissions)
        if allowed or mended:
            edit = Edit(start, end, dumps(level, bare=True))
            yield _Change(edit, "", [*map(listed.__getitem__, allowed), *mended])


def _repaired(level: AnyLevel, permissions: Permissions) -> tuple[AnyLevel, list[Diagnostic]]:
    """The level with each broken rule's repairs made, the worst first, and the findings that they mended."""
    mended: list[Diagnostic] = []
    broken = dict.fromkeys(rule for rule, _ in findings(level) if rule.code not in permissions.ignore)
    for rule in sorted(broken, key=lambda rule: rule.severity, reverse=True):
        for repair in rule.repairs:
            if (permissions.unsafe or not repair.unsafe) and any(
                each.repairable for each in rule.findings(level)
            ):
                with suppress(LevelCodeError):  # The format cannot hold the result.
                    result = repair.apply(level)
                    if result != level and (permissions.unsafe or _is_a_match(result) == _is_a_match(level)):
                        mended += _mended_by(repair, level, result)
                        level = result
    return level, mended


def _is_a_match(level: AnyLevel) -> bool:
    """Whether the level has events or letters, which a change to its map drops."""
    return level.format == "hd" and bool(
        level.history and (level.history.events or level.history.letter_list)
    )


def _mended_by(repair: Repair[Any], before: AnyLevel, after: AnyLevel) -> list[Diagnostic]:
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
