"""The package's one exception, and the register of everything that it can report."""

from typing import NamedTuple, TypeAlias

from _lintkit.diagnostics import Diagnostic, DiagnosticError, Severity
from _lintkit.limits import MAX_NESTING

JsonPath: TypeAlias = tuple[str | int, ...]
"""The keys and indices that lead to a place in a JSON value."""


class ConditionError(DiagnosticError):
    """Input that cannot be read, written or decided. ``diagnostics`` holds every reason."""


class Rule(NamedTuple):
    """One kind of finding. ``summary`` is its line in the manual."""

    code: str
    severity: Severity
    summary: str


class Finding(NamedTuple):
    """A rule broken at a place in a JSON value. ``elsewhere`` are other places that share the blame."""

    rule: Rule
    path: JsonPath
    message: str
    fix: str | None = None
    elsewhere: tuple[JsonPath, ...] = ()


RULES: dict[str, Rule] = {}


def declare(code: str, severity: Severity, summary: str) -> Rule:
    """Enter a rule in the register that ``--ignore`` and the manual draw on."""
    RULES[code] = Rule(code, severity, summary)
    return RULES[code]


def condition_error(
    code: str, message: str, *, file: str | None = None, path: str | None = None
) -> ConditionError:
    """An error with one reason and no place in a text."""
    return ConditionError([Diagnostic(code, Severity.ERROR, message, file=file, path=path)])


TOO_LARGE = declare("too-large", Severity.ERROR, "A file or an unpacked header beyond the [limits](#limits).")
TOO_DEEP = declare("too-deep", Severity.ERROR, f"More than {MAX_NESTING} nested arrays and objects.")
TOO_DEEP_MESSAGE = f"the nesting is deeper than the limit of {MAX_NESTING} levels"
TOO_COMPLEX = declare(
    "too-complex", Severity.NOTE, "A tree or town is too tangled to reason about, so its logic is unchecked."
)


def too_deep() -> ConditionError:
    """The error for a value that is nested beyond the limit."""
    return condition_error(TOO_DEEP.code, TOO_DEEP_MESSAGE)
