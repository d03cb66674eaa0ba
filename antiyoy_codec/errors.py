"""The package's one exception."""

from _lintkit.diagnostics import Diagnostic, DiagnosticError, Severity


class LevelCodeError(DiagnosticError):
    """A code, document or value that is no level, or that the format cannot hold.

    It is a ValueError, and ``diagnostics`` lists every reason with its place.
    """


def field_error(code: str, path: str, cause: str) -> LevelCodeError:
    """The error for one field or argument."""
    return LevelCodeError([Diagnostic(code, Severity.ERROR, f"{path}: {cause}", path=path)])
