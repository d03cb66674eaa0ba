"""The package's exceptions, and the rules and findings that diagnostics are made from."""

from collections.abc import Iterable
from types import UnionType
from typing import NamedTuple, TypeAlias, TypeVar

from _lintkit.diagnostics import Diagnostic, DiagnosticError, Severity
from _lintkit.limits import MAX_NESTING
from vcmi_conditions.repairs import Repair

T = TypeVar("T")

JsonPath: TypeAlias = tuple[str | int, ...]
"""The keys and indices that lead to a place in a JSON value."""


class ConditionError(DiagnosticError):
    """Input that cannot be read, written or decided. ``diagnostics`` holds every reason."""


class WrongTypeError(ConditionError, TypeError):
    """An argument of the wrong type."""


class Rule(NamedTuple):
    """One kind of finding. ``summary`` is its line in the manual."""

    code: str
    severity: Severity
    summary: str


class Finding(NamedTuple):
    """A rule broken at a place in a JSON value. ``elsewhere`` are other places that cause it too."""

    rule: Rule
    path: JsonPath
    message: str
    fix: str | None = None
    elsewhere: tuple[JsonPath, ...] = ()
    repair: Repair | None = None


RULES: dict[str, Rule] = {}


def declare(code: str, severity: Severity, summary: str) -> Rule:
    """Add a rule to RULES, which ``--ignore`` and the manual use."""
    RULES[code] = Rule(code, severity, summary)
    return RULES[code]


def condition_error(
    code: str, message: str, *, file: str | None = None, path: str | None = None
) -> ConditionError:
    """An error with one reason and no place in a text."""
    return ConditionError([Diagnostic(code, Severity.ERROR, message, file=file, path=path)])


def type_error(argument: str, expected: str, value: object) -> WrongTypeError:
    """The error for an argument of the wrong type: ``text: expected str or bytes, not int``."""
    message = f"{argument}: expected {expected}, not {type(value).__name__}"
    return WrongTypeError(condition_error("wrong-type", message).diagnostics)


def require_type(value: object, types: type | UnionType, argument: str, expected: str) -> None:
    """Raise a TypeError that names the argument, unless its value has one of the types."""
    if not isinstance(value, types):
        raise type_error(argument, expected, value)


def items_of(values: Iterable[T], kind: type[T], argument: str, expected: str) -> list[T]:
    """The items of an argument. Raises a TypeError for one of another type, and for a lone string."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise type_error(argument, f"a collection of {expected}", values)
    items = list(values)
    for item in items:
        require_type(item, kind, argument, f"only {expected} in it")
    return items


TOO_LARGE = declare("too-large", Severity.ERROR, "A file or an unpacked header beyond the [limits](#limits).")
TOO_DEEP = declare("too-deep", Severity.ERROR, f"More than {MAX_NESTING} nested arrays and objects.")
TOO_DEEP_MESSAGE = f"the nesting is deeper than the limit of {MAX_NESTING} levels"
TOO_COMPLEX = declare(
    "too-complex", Severity.NOTE, "A tree or town is too complex to reason about, so its logic is unchecked."
)


def too_deep() -> ConditionError:
    """The error for a value that is nested beyond the limit."""
    return condition_error(TOO_DEEP.code, TOO_DEEP_MESSAGE)
