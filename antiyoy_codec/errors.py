"""The package's exceptions, and helpers that raise them for one field or argument."""

from types import UnionType

from _lintkit.diagnostics import Diagnostic as Diagnostic, DiagnosticError, Severity as Severity


class LevelCodeError(DiagnosticError):
    """A code, document or value that is no level, or that the format cannot hold.

    It is a ValueError, and ``diagnostics`` lists every reason with its place.
    """


def field_error(code: str, path: str, cause: str) -> LevelCodeError:
    """The error for one field or argument."""
    return LevelCodeError([Diagnostic(code, Severity.ERROR, f"{path}: {cause}", path=path)])


def type_error(name: str, cause: str) -> TypeError:
    """The error for a field or argument of the wrong type."""
    return TypeError(f"{name}: {cause}")


def require_type(value: object, types: type | UnionType, name: str, expected: str) -> None:
    """Raise ``name: expected <expected>, not int`` unless the value is an instance of one of the types."""
    if not isinstance(value, types):
        raise type_error(name, f"expected {expected}, not {type(value).__name__}")
