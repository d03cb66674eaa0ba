"""Diagnostics as text for people, JSON for programs, and annotations for GitHub."""

from collections import Counter
from collections.abc import Iterable, Iterator

from _lintkit.diagnostics import Diagnostic, Severity, location
from _lintkit.wording import display_width, printable

_SHOWN_PER_CODE = 3
_SHOWN_IF_FIXED_BY_HAND = 100
"""An error with no fix must be found and corrected by the reader, who needs to see each one."""
_ANSI = {Severity.ERROR: "1;31", Severity.WARNING: "1;33", Severity.NOTE: "1;36"}


def format_text(diagnostics: Iterable[Diagnostic], *, colour: bool = False) -> Iterator[str]:
    """Yield lines that show each place, message and fix. After a few of one code, the rest are counted."""
    diagnostics = list(diagnostics)
    totals = Counter((each.file, each.code) for each in diagnostics)
    seen = Counter[tuple[str | None, str]]()
    limits: dict[tuple[str | None, str], int] = {}
    for each in diagnostics:
        key = each.file, each.code
        seen[key] += 1
        is_fixed_by_hand = each.severity is Severity.ERROR and not each.fix
        limit = limits.setdefault(key, _SHOWN_IF_FIXED_BY_HAND if is_fixed_by_hand else _SHOWN_PER_CODE)
        hidden = totals[key] - limit
        if seen[key] <= limit or hidden == 1:
            yield from _entry(each, colour)
        if seen[key] == limit and hidden > 1:
            yield f"    and {hidden:,} more of [{each.code}] (check --output-format json lists them all)\n"


def _entry(diagnostic: Diagnostic, colour: bool) -> Iterator[str]:
    def paint(text: str) -> str:
        return f"\x1b[{_ANSI[diagnostic.severity]}m{text}\x1b[0m" if colour else text

    label = f"{diagnostic.severity}[{diagnostic.code}]"
    yield str(diagnostic).replace(label, paint(label), 1) + "\n"
    if diagnostic.excerpt:
        yield f"    {printable(diagnostic.excerpt)}\n"
        yield f"    {' ' * display_width(diagnostic.excerpt[: diagnostic.caret])}{paint('^')}\n"
    if diagnostic.fix:
        yield f"    fix: {printable(diagnostic.fix)}\n"


def format_json(diagnostic: Diagnostic) -> str:
    """Return one object of the JSON report. It is ASCII, so no console can garble it."""
    import json

    fields = ("file", "line", "column", "severity", "code", "message")
    extras = {name: value for name in ("fix", "path", "positions") if (value := getattr(diagnostic, name))}
    return json.dumps({name: getattr(diagnostic, name) for name in fields} | extras)


def format_github(diagnostic: Diagnostic) -> str:
    """Return a workflow command that GitHub shows as an annotation on the file."""
    properties = {
        "file": diagnostic.file,
        "line": diagnostic.line,
        "col": diagnostic.column,
        "title": diagnostic.code,
    }
    listed = ",".join(
        f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value is not None
    )
    level = "notice" if diagnostic.severity is Severity.NOTE else diagnostic.severity
    # The log shows only the text, and GitHub shows only the first few annotations beside the files.
    return f"::{level} {listed}::{_escaped(location(diagnostic) + diagnostic.message)}\n"


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25")
