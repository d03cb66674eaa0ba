"""Mending a text: its spelling, and then the level that it spells."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import attrs

from _lintkit.diagnostics import Diagnostic, Locator, Severity
from _lintkit.edits import apply_edits
from antiyoy_codec.checks.checker import AROUND_A_CODE, check, findings, read_among
from antiyoy_codec.checks.registry import RULES, Repair
from antiyoy_codec.codes import AnyLevel, dumps, read_any
from antiyoy_codec.conversion.sources import as_document, source_text
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.syntax.reading import Fault
from antiyoy_codec.syntax.texts import Code, read_code, split_codes

_MOST_ROUNDS = 8
"""One repair can uncover another fault, as a dropped hex drowns its unit. Real chains are far shorter."""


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


def fix(text: str | bytes, unsafe: bool = False, *, encoding: str | None = None) -> Fixed:
    """Make every repair whose intent is certain, in each code of the text, or in level JSON.

    With ``unsafe``, also make those that guess or discard. Text that needs no repair comes back unchanged.
    Raises LevelCodeError only for bytes that are not text, and for input over the limit.
    """
    result = source_text(text, encoding).text
    applied: list[Diagnostic] = []
    for _ in range(_MOST_ROUNDS):
        try:
            mended, repairs = _fix_once(result, unsafe)
        except LevelCodeError:
            break  # There is nothing to read, or the result cannot be written; check says why.
        if mended == result:
            break
        result = mended
        applied += repairs
    return Fixed(result, applied, check(result))


def _fix_once(text: str, unsafe: bool) -> tuple[str, list[Diagnostic]]:
    applied: list[Diagnostic] = []
    if document := as_document(text):
        level = _repaired(document.level(), unsafe, applied)
        return document.holding(level) if applied else text, applied
    codes, locator = split_codes(text), Locator(text)
    return "".join(_fix_code(code, codes, unsafe, locator, applied) for code in codes), applied


def _fix_code(
    code: Code, codes: list[Code], unsafe: bool, locator: Locator, applied: list[Diagnostic]
) -> str:
    reading = read_among(code, codes)

    def listed(faults: list[Fault]) -> Iterator[Diagnostic]:
        return (fault.located(locator, code.start) for fault in faults if not fault.quiet)

    # A guess at the text comes first, as it changes how the rest reads.
    edits = [fault for fault in reading.doubts if fault.edit and unsafe]
    if edits or reading.level is None or (reading.doubts and not (unsafe and reading.level.land)):
        # The level is a guess, so it must not be written. Mend the text around what is in doubt.
        edits = edits or [fault for fault in reading.faults if fault.edit and not fault.doubt]
        applied += listed(edits)
        return apply_edits(code.text, [fault.edit for fault in edits if fault.edit])
    before = len(applied)
    applied += listed([fault for fault in reading.faults if fault.fix or fault.quiet])
    level = _repaired(reading.level, unsafe, applied)
    if len(applied) == before:
        return code.text
    opening, closing = _kept_around(code) if len(codes) > 1 else ("", "")
    return opening + dumps(level) + closing


def _kept_around(code: Code) -> tuple[str, str]:
    """The text around a legacy code, which its level does not hold, but which parts it from the next code."""
    edits = [
        each.edit for each in read_code(code, read_any).faults if each.edit and each.code in AROUND_A_CODE
    ]
    opening = "".join(code.text[: each.end] for each in edits if each.start == 0)
    return opening, "".join(code.text[each.start :].lstrip("#") for each in edits if each.start)


def _repaired(level: AnyLevel, unsafe: bool, applied: list[Diagnostic]) -> AnyLevel:
    """The level with each broken rule's repairs made, the gravest first."""
    broken = dict.fromkeys(rule for rule, _ in findings(level))
    for rule in sorted(broken, key=lambda rule: list(Severity).index(rule.severity)):
        for repair in rule.repairs:
            if (unsafe or not repair.unsafe) and any(each.repairable for each in rule.findings(level)):
                with suppress(LevelCodeError):  # The format cannot hold the result.
                    mended = repair.apply(level)
                    applied += _mended_by(repair, level, mended) if mended != level else ()
                    level = mended
    return level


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
