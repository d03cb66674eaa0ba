"""Running the rules over a text or a level."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

import attrs

from _lintkit.diagnostics import Diagnostic, Locator, Place, Severity
from _lintkit.limits import MOST_PER_RULE
from antiyoy_codec.board import Level
from antiyoy_codec.checks.records import land_of
from antiyoy_codec.checks.registry import RULES, Finding, Rule, fix_command
from antiyoy_codec.codes import AnyLevel, as_level, dumps, read_any
from antiyoy_codec.conversion.sources import as_document, source_text
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.syntax.reading import Fault, Reading, first_difference
from antiyoy_codec.syntax.texts import Code, read_code, split_codes

AROUND_A_CODE = ("surrounding-text", "final-line-break")
"""What separates the codes of a list is no fault of theirs."""

_SEVERITIES = list(Severity)


class Verdict(NamedTuple):
    """The diagnostics of a text, how many codes it holds, and how many are written back byte for byte."""

    diagnostics: list[Diagnostic]
    codes: int = 0
    intact: int = 0


def check(source: str | bytes | Level, *, encoding: str | None = None) -> list[Diagnostic]:
    """Everything that the game will crash on, refuse or silently change, and what is merely odd.

    The source is a level, or text with level JSON or any number of codes. Bad content never raises.
    """
    return examine(source, encoding).diagnostics


def examine(source: str | bytes | Level, encoding: str | None = None) -> Verdict:
    """As ``check``, with the outcome of the round trip."""
    if isinstance(source, Level):
        return Verdict(_by_severity(list(_level_diagnostics(as_level(source)))))
    try:
        text = source_text(source, encoding).text
        if document := as_document(text):
            return Verdict(_by_severity(list(map(document.locate, _level_diagnostics(document.level())))))
        codes = split_codes(text)
    except LevelCodeError as error:
        return Verdict(error.diagnostics)
    locator, diagnostics, intact = Locator(text), [], 0
    for number, code in enumerate(codes):
        reading = read_among(code, codes)
        if number == 1:
            message = (
                f"the text holds {len(codes):,} codes, and the game reads only the first: paste one at a time"
            )
            diagnostics.append(
                Diagnostic("several-codes", Severity.WARNING, message, *locator.place(code.start))
            )
        change = _round_trip(code, reading) if not reading.faults else None
        intact += not reading.faults and change is None
        faults = [*reading.faults, *([change] if change else [])]
        found = [
            _with_command(fault, reading).located(locator, code.start) for fault in faults if not fault.quiet
        ]
        if reading.level is not None:
            found += _level_diagnostics(reading.level, reading, _placer(locator, code, reading))
        diagnostics += _by_severity(found)
    return Verdict(diagnostics, len(codes), intact)


def read_among(code: Code, codes: list[Code]) -> Reading[AnyLevel]:
    """Read one of a text's codes."""
    reading = read_code(code, read_any)
    if len(codes) == 1:
        return reading
    return reading._replace(faults=[each for each in reading.faults if each.code not in AROUND_A_CODE])


def findings(level: AnyLevel, *, whole: bool = True) -> Iterator[tuple[Rule[Any], Finding]]:
    """Every breach of a rule. Unless the level is ``whole``, only the local rules are applied."""
    for rule in _rules_for(level.format):
        if rule.local or (whole and (level.land or rule.code == "empty-land")):
            for number, finding in enumerate(rule.findings(level), 1):
                if number == MOST_PER_RULE:
                    yield rule, attrs.evolve(finding, message=f"{finding.message} (any more are not listed)")
                    break
                yield rule, finding


@cache
def _rules_for(format_name: str) -> list[Rule[Any]]:
    return [rule for rule in RULES.values() if format_name in rule.formats and rule.find]


def _level_diagnostics(
    level: AnyLevel,
    reading: Reading[AnyLevel] | None = None,
    place: Callable[[str, int | None], Place] | None = None,
) -> Iterator[Diagnostic]:
    indexes = cache(lambda: {each.position: index for index, each in enumerate(land_of(level))})
    for rule, finding in findings(level, whole=reading is None or reading.whole):
        field, index = finding.field, finding.index
        if index is None and finding.positions and field in ("land", "provinces"):
            field, index = "land", indexes().get(finding.positions[0])
        repair = rule.repair_for(finding)
        where = place(field, index)._asdict() if place else {}
        yield Diagnostic(
            rule.code,
            finding.severity or rule.severity,
            finding.message,
            fix=repair and f"{repair.description} ({repair.command})",
            path={"layout": "layout.unknown"}.get(field, field) + ("" if index is None else f"[{index}]"),
            positions=tuple(finding.positions),
            **where,
        )


def _placer(locator: Locator, code: Code, reading: Reading[AnyLevel]) -> Callable[[str, int | None], Place]:
    return lambda field, index: locator.place(code.start + reading.offset_of(field, index))


def _round_trip(code: Code, reading: Reading[AnyLevel]) -> Fault | None:
    try:
        written = dumps(reading.level) if reading.level else ""
    except LevelCodeError as error:
        return Fault(
            "round-trip", Severity.NOTE, f"the code cannot be written back: {error.diagnostics[0].message}", 0
        )
    if written == code.text or (code.opening.format == "legacy" and code.text.startswith(written + "\n")):
        return None
    at = first_difference(written, code.text)
    return Fault(
        "round-trip", Severity.NOTE, "written back, the code means the same but differs from here on", at
    )


def _with_command(fault: Fault, reading: Reading[AnyLevel]) -> Fault:
    """The fault with the command that mends it. Where no land can be read, there is nothing to guess at."""
    if fault.doubt and not fault.edit and not (reading.level and reading.level.land):
        return fault._replace(fix=None)
    return fault._replace(fix=f"{fault.fix} ({fix_command(fault.doubt)})") if fault.fix else fault


def _by_severity(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    return sorted(
        diagnostics, key=lambda each: (_SEVERITIES.index(each.severity), each.line or 0, each.column or 0)
    )
