"""Runs the rules over a text or a level."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import count
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from _lintkit.diagnostics import Diagnostic, Locator, Place, Severity
from _lintkit.limits import MOST_PER_RULE
from antiyoy_codec.board import Level, Position
from antiyoy_codec.checks.all_rules import RULES
from antiyoy_codec.checks.registry import Finding, Rule, fix_command
from antiyoy_codec.codes import FORMATS, AnyLevel, as_level, dumps, read_all
from antiyoy_codec.documents.sources import as_document, source_text
from antiyoy_codec.errors import LevelCodeError, require_type
from antiyoy_codec.syntax.reading import Reading, first_difference

if TYPE_CHECKING:
    from antiyoy_codec.checks.comparison import Fault

_PATHS = {
    "layout": "layout.unknown",
    "starting_land": "history.land",
    "events": "history.events",
    "letters": "history.letters",
}
"""Where a level and its JSON hold the fields that a grammar names otherwise."""

_RANKS = {Severity.ERROR: 0, Severity.WARNING: 1, Severity.NOTE: 2}


class Verdict(NamedTuple):
    """The diagnostics of a text, how many codes it holds, and how many are written back byte for byte."""

    diagnostics: list[Diagnostic]
    codes: int = 0
    intact: int = 0


def check(source: str | bytes | Level, *, encoding: str | None = None) -> list[Diagnostic]:
    """Everything that the game will crash on, refuse or silently change, and what is merely odd.

    The source is a level, or text with level JSON or any number of codes. Bad content never raises.
    """
    require_type(source, str | bytes | bytearray | Level, "source", "a level, str or bytes")
    require_type(encoding, str | None, "encoding", "the name of an encoding")
    return examine(source, encoding).diagnostics


def examine(source: str | bytes | Level, encoding: str | None = None, *, round_trip: bool = False) -> Verdict:
    """As ``check``. With ``round_trip``, well-formed codes are also written back, to count those intact."""
    if isinstance(source, Level):
        return Verdict(_by_severity(list(_level_diagnostics(as_level(source)))))
    try:
        text = source_text(source, encoding).text
        if document := as_document(text):
            return Verdict(_by_severity(list(map(document.locate, _level_diagnostics(document.level())))))
        readings = read_all(text)
    except LevelCodeError as error:
        return Verdict(error.diagnostics)
    locator, diagnostics, intact = Locator(text), [], 0
    for number, reading in enumerate(readings):
        if number == 1:
            message = f"the text holds {len(readings):,} codes; the game reads only the first, so paste one"
            diagnostics.append(
                Diagnostic("several-codes", Severity.WARNING, message, *locator.place(reading.span[0]))
            )
        faults, judged = faults_of(reading, text, is_alone=len(readings) == 1)
        found = list(_level_diagnostics(judged.level, judged.is_whole, _placer(locator, judged)))
        # The importer and a level rule both notice a word that the game lacks. The rule knows the way out.
        codes = {each.code for each in found}
        faults = [each for each in faults if not (each.is_unexplained and each.slip.code in codes)]
        found[:0] = [_with_command(fault, reading, locator) for fault in faults]
        found += _early_ending(reading, locator)
        if not faults and (round_trip or not reading.is_well_formed):
            changes = _round_trip(reading, text, locator)
            found += changes
            intact += not changes
        diagnostics += _by_severity(found)
    return Verdict(diagnostics, len(readings), intact)


def faults_of(
    reading: Reading[AnyLevel], text: str, *, is_alone: bool
) -> "tuple[Sequence[Fault], Reading[AnyLevel]]":
    """The faults in a code's spelling, and the level to judge. A well-formed code has only one reading."""
    if reading.is_well_formed:
        return (), reading
    from antiyoy_codec.checks.comparison import Comparison

    comparison = Comparison(reading, text, is_alone=is_alone)
    return comparison.faults, comparison.judged


def findings(level: AnyLevel, *, whole: bool = True) -> Iterator[tuple[Rule[Any], Finding]]:
    """Every finding of every rule. Unless the level is ``whole``, only the local rules are applied."""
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
    whole: bool = True,
    place: Callable[[str, int | None], Place] | None = None,
) -> Iterator[Diagnostic]:
    indexes: dict[Position, int] = {}
    for rule, finding in findings(level, whole=whole):
        field, index = finding.field, finding.index
        if index is None and finding.positions and field in ("land", "provinces"):
            indexes = indexes or dict(zip(map(attrgetter("position"), level.land), count()))
            field, index = "land", indexes.get(finding.positions[0])
        repair = rule.repair_for(finding)
        line, column, excerpt, caret = place(field, index) if place else (None, None, None, 0)
        yield Diagnostic(
            rule.code,
            finding.severity or rule.severity,
            finding.message,
            line,
            column,
            excerpt,
            caret,
            fix=repair and f"{repair.description} ({repair.command})",
            path=_PATHS.get(field, field) + ("" if index is None else f"[{index}]"),
            positions=tuple(finding.positions),
        )


def _placer(locator: Locator, reading: Reading[AnyLevel]) -> Callable[[str, int | None], Place]:
    """A function that finds a field of the level, or one of its items, in the text."""
    known: dict[str, Sequence[int]] = {}

    def place(field: str, index: int | None) -> Place:
        starts = known[field] = known.get(field) or reading.starts(field) or reading.span[:1]
        return locator.place(
            starts[index + 1] if index is not None and index + 1 < len(starts) else starts[0]
        )

    return place


def _early_ending(reading: Reading[AnyLevel], locator: Locator) -> list[Diagnostic]:
    is_reported = any(slip.code in ("truncated", "missing-section") for slip in reading.slips)
    if is_reported or not FORMATS[reading.level.format].stops_early(reading.sections, reading.values):
        return []
    message = "the game writes more sections after this one, so the code may be truncated"
    return [Diagnostic("may-be-truncated", Severity.NOTE, message, *locator.place(reading.span[1]))]


def _round_trip(reading: Reading[AnyLevel], text: str, locator: Locator) -> list[Diagnostic]:
    """A note if the code is not written back byte for byte."""
    start, end = reading.span
    try:
        written, code = dumps(reading.level, bare=True), text[start:end]
    except LevelCodeError as error:
        message = f"the code cannot be written back: {error.diagnostics[0].message}"
    else:
        if reading.level.format == "legacy" and text.startswith("#", end) and not text[end:].strip("#"):
            code = text[start:]
        if written == code:
            return []
        message = "written back, the code means the same but differs from here on"
        start += first_difference(written, code)
    return [Diagnostic("round-trip", Severity.NOTE, message, *locator.place(start))]


def _with_command(fault: "Fault", reading: Reading[AnyLevel], locator: Locator) -> Diagnostic:
    """The fault with the command that mends it. Where no land can be read, there is nothing to guess at."""
    slip = fault.slip
    can_mend = slip.fix and (slip.replacement is not None or reading.level.land or not slip.doubt)
    fix = f"{slip.fix} ({fix_command(slip.doubt or slip.discards)})" if can_mend else None
    return Diagnostic(slip.code, fault.severity, fault.message, *locator.place(slip.at), fix)


def _by_severity(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    return sorted(diagnostics, key=lambda each: (_RANKS[each.severity], each.line or 0, each.column or 0))
