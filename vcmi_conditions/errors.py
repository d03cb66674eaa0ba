"""The exceptions, the type checks of arguments, and the rules and findings that diagnostics are made from."""

from collections.abc import Iterable
from types import NoneType, UnionType
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_args

import attrs

from _lintkit.diagnostics import Diagnostic as Diagnostic, DiagnosticError, Severity as Severity
from _lintkit.limits import MAX_NESTING
from _lintkit.wording import series
from vcmi_conditions.repairs import Repair

T = TypeVar("T")

JsonPath: TypeAlias = tuple[str | int, ...]
"""The keys and indices that lead to a place in a JSON value."""


class ConditionError(DiagnosticError):
    """Input that cannot be read, written or decided. ``diagnostics`` holds every reason."""


class Rule(NamedTuple):
    """One kind of finding. ``summary`` is its line in the manual."""

    code: str
    severity: Severity
    summary: str

    def error(self, message: str, file: str | None = None) -> ConditionError:
        """Return the error for input that breaks this rule so that the work cannot go on."""
        return condition_error(self.code, message, file=file)


class Finding(NamedTuple):
    """A rule broken at a place in a JSON value. ``elsewhere`` are other places that cause it too."""

    rule: Rule
    path: JsonPath
    message: str
    fix: str | None = None
    elsewhere: tuple[JsonPath, ...] = ()
    repair: Repair | None = None


def under(path: JsonPath, findings: Iterable[Finding]) -> list[Finding]:
    """Return the findings of a part of a value, with the part's path in front of their own."""
    return [each._replace(path=path + each.path) for each in findings]


RULES: dict[str, Rule] = {}


def declare(code: str, severity: Severity, summary: str) -> Rule:
    """Add a rule to RULES, which ``--ignore`` and the manual use."""
    RULES[code] = Rule(code, severity, summary)
    return RULES[code]


def condition_error(
    code: str, message: str, *, file: str | None = None, path: str | None = None
) -> ConditionError:
    """Return an error with one reason and no place in a text."""
    return ConditionError([Diagnostic(code, Severity.ERROR, message, file=file, path=path)])


def type_error(argument: str, expected: str, value: object) -> TypeError:
    """Return the error for an argument of the wrong type: ``text: expected str or bytes, not int``."""
    return TypeError(f"{argument}: expected {expected}, not {type(value).__name__}")


def require_type(value: object, types: type | UnionType, argument: str, expected: str = "") -> None:
    """Raise a TypeError that names the argument, unless its value has one of the types."""
    if not isinstance(value, types):
        names = [each.__name__ for each in _alternatives(types) if each is not NoneType]
        words = (f"{'an' if name[0].lower() in 'aeio' else 'a'} {name}" for name in names)
        raise type_error(argument, expected or series(words, "or"), value)


def check_field_types(_: type, fields: list[Any]) -> list[Any]:
    """An attrs ``field_transformer`` that makes each field refuse a value of another class than its own.

    It passes over a field that has a converter, or whose type is generic.
    """

    def validate(_: object, field: Any, value: object) -> None:
        require_type(value, bool | int if field.type is bool else field.type, field.name)

    def checked(field: Any) -> Any:
        if field.converter or not all(isinstance(each, type) for each in _alternatives(field.type)):
            return field
        return field.evolve(validator=attrs.validators.and_(validate, *filter(None, [field.validator])))

    return list(map(checked, fields))


def _alternatives(types: Any) -> tuple[Any, ...]:
    return get_args(types) if isinstance(types, UnionType) else (types,)


def tuple_of(items: Iterable[T], types: type | UnionType, argument: str, expected: str) -> tuple[T, ...]:
    """Return the items of an argument. Raises a TypeError for one of another type, and for a lone string."""
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise type_error(argument, expected, items)
    for item in (items := tuple(items)):
        require_type(item, types, argument, expected)
    return items


TOO_LARGE = declare(
    "too-large", Severity.ERROR, "A file or an unpacked header beyond the [limits](limits.md)."
)
TOO_DEEP = declare("too-deep", Severity.ERROR, f"More than {MAX_NESTING} nested arrays and objects.")
TOO_DEEP_MESSAGE = f"the nesting is deeper than the limit of {MAX_NESTING} levels"
TOO_COMPLEX = declare(
    "too-complex", Severity.NOTE, "A tree or town is too complex to reason about, so its logic is unchecked."
)


def too_deep() -> ConditionError:
    """Return the error for a value that is nested beyond the limit."""
    return TOO_DEEP.error(TOO_DEEP_MESSAGE)
