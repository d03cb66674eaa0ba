"""Faults in what opens a code or a section: the marker, a name, or a ``#`` that was meant as text."""

from collections.abc import Container

from _lintkit.diagnostics import Severity
from _lintkit.edits import Edit
from _lintkit.wording import quote
from antiyoy_codec.syntax.cleaning import BREAKS
from antiyoy_codec.syntax.dialect import REFUSED, Dialect, Section
from antiyoy_codec.syntax.finding import Found
from antiyoy_codec.syntax.reading import Fault
from antiyoy_codec.syntax.shadows import borrowed_outcome
from antiyoy_codec.syntax.shapes import HARMLESS, Outcome

NO_LOSS = Outcome(Severity.NOTE, "the game loses nothing by it")


def marker_fault(dialect: Dialect, text: str, marker: Found) -> Fault:
    """The fault of a marker that is not spelt as it must be."""
    raw, due = text[marker.start : marker.end], dialect.marker
    code, cause = _misspelling(raw, due)
    severity, effect = HARMLESS if due in text and "\\" not in raw else REFUSED
    fix = "remove the backslashes throughout" if "\\" in raw else f"write {quote(due)}"
    edit = Edit(marker.start, marker.end, due)
    return Fault(code, severity, f"the marker {quote(raw)} {cause}: {effect}", marker.start, fix, edit)


def head_fault(dialect: Dialect, text: str, at: int, head: str, section: Section, body: str) -> Fault:
    """The fault of a section whose ``head``, after the ``#`` at ``at``, is not its name and a colon."""
    if not head.endswith(":"):
        code, cause = "missing-colon", "has no colon after it"
        outcome = borrowed_outcome(section, text, at)
    else:
        code, cause = _misspelling(head[:-1], section.name)
        outcome = dialect.outcome_without(section, text)
        is_found = head.startswith(section.name) and outcome != REFUSED
        if is_found or (section.is_idle(body) and outcome.severity is not Severity.ERROR):
            outcome = NO_LOSS
    message = f"the section name {quote(head.rstrip(':'))} {cause}: {outcome.effect}"
    edit = Edit(at + 1, at + 1 + len(head), section.name + ":")
    return Fault(code, outcome.severity, message, at + 1, f"write {quote(edit.text)}", edit)


def _misspelling(raw: str, due: str) -> tuple[str, str]:
    """The rule and the words for how a marker or a section's name is wrong."""
    if BREAKS.search(raw):
        return "line-break", "is broken across lines"
    if "\\" in raw:
        return "escaped-text", "has backslashes from Markdown"
    if raw.lower() == due:
        return "letter-case", "has capital letters"
    if "".join(raw.split()) == due:
        return "stray-space", "has a blank in it"
    return "odd-spelling", "is misspelt"


def is_hash_in_text(dialect: Dialect, text: str, at: int, piece: str, previous: Section) -> bool:
    """Whether the ``#`` at ``at`` is part of a name or a message, and the piece after it the rest of that."""
    lookalike, body_at = dialect.identify(piece) or (None, 0)
    if lookalike:
        is_proper = piece[body_at - 1] == ":"
        holds_text = previous.holds_names or previous.shape is None
        return not is_proper and holds_text and f"#{lookalike.name}:" in text
    is_open = previous.holds_names and text[at - 1] not in f":>\\\r\n{previous.terminator}"
    if is_open and piece.endswith(previous.terminator):
        return True
    return dialect.is_cut_off_text(BREAKS.sub("", piece), previous)


def hash_fault(dialect: Dialect, text: str, at: int, previous: Section, found: Container[str]) -> Fault:
    """The fault of such a ``#``. The game may also take what follows for a section not yet ``found``."""
    severity, effect = Severity.WARNING, "the game loses the rest of it"
    for name, section in dialect.sections.items():
        if text.startswith("#" + name, at) and name not in found:
            outcome = borrowed_outcome(section, text, at)
            if outcome.severity is Severity.ERROR:
                severity, effect = outcome.severity, f"taking it for {name}, {outcome.effect}"
    message = f'a "#" ends the {previous.name} section here: {effect}'
    return Fault("hash-in-text", severity, message, at, 'remove the "#"', Edit(at, at + 1, ""), doubt=True)
