"""Runs the rules over a text or a level."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple

import attrs

from _lintkit.diagnostics import Diagnostic, Locator, Place, Severity
from _lintkit.limits import MOST_PER_RULE
from antiyoy_codec.board import Level, Position
from antiyoy_codec.checks.all_rules import RULES
from antiyoy_codec.checks.languages import Language, has_letters
from antiyoy_codec.checks.registry import Finding, Rule, fix_command
from antiyoy_codec.codes import AnyLevel, Code, as_level, dumps, read_codes
from antiyoy_codec.documents.sources import as_document, source_text
from antiyoy_codec.errors import LevelCodeError, require_type
from antiyoy_codec.fields.types import one_of
from antiyoy_codec.syntax.reading import Span, first_difference

_PATHS = {
    "layout": "layout.unknown",
    "starting_land": "history.land",
    "events": "history.event_list",
    "letters": "history.letter_list",
}
"""Where a level and its JSON hold the fields that a grammar names otherwise."""

_RANKS = {Severity.ERROR: 0, Severity.WARNING: 1, Severity.NOTE: 2}


class Verdict(NamedTuple):
    """The diagnostics of a text, how many codes it holds, and how many are written back byte for byte."""

    diagnostics: list[Diagnostic]
    codes: int = 0
    intact: int = 0


def check(
    source: str | bytes | Level, *, encoding: str | None = None, language: Language = "en"
) -> list[Diagnostic]:
    """Everything that the game will crash on, refuse or silently change, and what is merely odd.

    The source is a level, or text with level JSON or any number of codes. Bad content never raises.
    ``language`` is the one that the player's game is set to, which decides the letters that it can show.
    """
    require_type(source, str | bytes | bytearray | Level, "source", "a level, str or bytes")
    require_type(encoding, str | None, "encoding", "the name of an encoding")
    return examine(source, encoding, one_of(language, Language, "language")).diagnostics


def examine(
    source: str | bytes | Level,
    encoding: str | None = None,
    language: str = "en",
    *,
    round_trip: bool = False,
) -> Verdict:
    """As ``check``. With ``round_trip``, well-formed codes are also written back, to count those intact."""
    if isinstance(source, Level):
        return Verdict(_by_severity(list(_level_diagnostics(as_level(source), language))))
    try:
        text = source_text(source, encoding).text
        if document := as_document(text):
            return Verdict(
                _by_severity(list(map(document.locate, _level_diagnostics(document.level(), language))))
            )
        codes = read_codes(text)
    except LevelCodeError as error:
        return Verdict(error.diagnostics)
    locator, diagnostics, intact = Locator(text), [], 0
    for number, code in enumerate(codes):
        if number == 1:
            diagnostics.append(_several_codes(codes, text, locator))
        found = code_diagnostics(code, text, locator, language, is_alone=len(codes) == 1)
        if code.reading and not code.edits and (round_trip or code.damage):
            changes = _round_trip(code.reading.level, code.span, text, locator)
            found += changes
            intact += not changes
        diagnostics += _by_severity(found)
    return Verdict(diagnostics, len(codes), intact)


def code_diagnostics(
    code: Code, text: str, locator: Locator, language: str = "en", *, is_alone: bool
) -> list[Diagnostic]:
    """Return the diagnostics of one code in a text: those of its edits, and those of the level rules.

    The rules judge the level that the game gets or, if it gets none, the level that was meant.
    """
    reading, damage = code.reading, code.damage
    if damage is None:
        assert reading
        found = _level_diagnostics(reading.level, language, True, _placer(locator, reading.starts, 0))
        return [*found, *_early_ending(code, text, locator)]
    from antiyoy_codec.checks.severity import Paste

    def starts(name: str) -> Sequence[int]:
        own = reading.starts(name) if reading else ()
        return game_starts.get(name) or list(map(damage.source_offset, own))

    paste = Paste(code, text, locator, is_alone=is_alone)
    diagnostics = _one_for_all_escapes([each for _, each in paste.edit_diagnostics()])
    diagnostics += filter(None, [paste.misread_layout()])
    level, game_starts = paste.other_level() or (reading and reading.level, {})
    if level:
        is_whole = not paste.fails or all(each.is_certain for each in code.edits)
        # The start of a level often has no kingdom yet. The truncation is the fault then, and is reported.
        is_cut = any(each.code in ("truncated", "part-missing") for each in code.edits)
        explained = ["decided-at-once"] if is_cut else []
        found = _level_diagnostics(level, language, is_whole, _placer(locator, starts, code.span[0]))
        # What a guess puts in place of a record is not the author's, so the rules have nothing to say of it.
        guessed = {
            locator.place(each.start)[:2] for each in code.edits if paste.fails and not each.is_certain
        }
        diagnostics += [
            each for each in found if each.code not in explained and (each.line, each.column) not in guessed
        ]
    if paste.fails and all(each.severity is not Severity.ERROR for each in diagnostics):
        diagnostics.append(paste.first_failure())
    return _by_severity(diagnostics + _early_ending(code, damage.code, locator))


def _one_for_all_escapes(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Escapes are undone all or none, so they are one fault with many edits."""
    escapes = [each for each in diagnostics if each.code == "escaped-text"]
    if not escapes:
        return diagnostics
    edits = tuple(edit for each in escapes for edit in each.edits)
    together = attrs.evolve(escapes[0], edits=edits, fix=f"undo them all ({fix_command(False)})")
    return [together, *(each for each in diagnostics if each.code != "escaped-text")]


def _several_codes(codes: Sequence[Code], text: str, locator: Locator) -> Diagnostic:
    """The game reads the first code that has a marker, or else takes the whole text for one legacy code."""
    from antiyoy_codec.checks.severity import import_text

    first = next((code for code in codes if code.format.grammar.marker), codes[0])
    game = import_text(first.format.name, text)
    own = import_text(first.format.name, text[slice(*first.span)])
    fails = bool(game.failures) and not own.failures and game.failures[0].severity is Severity.ERROR
    effect = game.failures[0].message if fails else "the game reads only one"
    message = f"the text holds {len(codes):,} codes, so paste one at a time: pasted whole, {effect}"
    severity = Severity.ERROR if fails else Severity.WARNING
    return Diagnostic("several-codes", severity, message, *locator.place(codes[1].span[0]))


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
    language: str,
    whole: bool = True,
    place: Callable[[str, int | None], Place] | None = None,
) -> Iterator[Diagnostic]:
    indexes: dict[Position, int] = {}
    for rule, finding in findings(level, whole=whole):
        if finding.letters and has_letters(language, finding.letters):
            continue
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


def _placer(
    locator: Locator, starts_of: Callable[[str], Sequence[int]], code_start: int
) -> Callable[[str, int | None], Place]:
    """Return a function that finds a field of the level, or one of its items, in the text."""
    known: dict[str, Sequence[int]] = {}

    def place(field: str, index: int | None) -> Place:
        starts = known[field] = known.get(field) or starts_of(field) or [code_start]
        return locator.place(
            starts[index + 1] if index is not None and index + 1 < len(starts) else starts[0]
        )

    return place


def _early_ending(code: Code, text: str, locator: Locator) -> list[Diagnostic]:
    is_reported = any(each.code in ("truncated", "missing-section", "part-missing") for each in code.edits)
    if is_reported or not (code.reading and code.format.stops_early(code.reading.sections, text)):
        return []
    message = "the game writes more sections after this one, so the code may be truncated"
    return [Diagnostic("may-be-truncated", Severity.NOTE, message, *locator.place(code.span[1]))]


def _round_trip(level: AnyLevel, span: Span, text: str, locator: Locator) -> list[Diagnostic]:
    """Return a note if the code is not written back byte for byte."""
    written, code = dumps(level, bare=True), text[slice(*span)]
    if written == code:
        return []
    message = "written back, the code means the same but differs from here on"
    place = locator.place(span[0] + first_difference(written, code))
    return [Diagnostic("round-trip", Severity.NOTE, message, *place)]


def _by_severity(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    return sorted(diagnostics, key=lambda each: (_RANKS[each.severity], each.line or 0, each.column or 0))
