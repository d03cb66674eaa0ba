"""The library's diagnostics, worded for someone who uses neither Python nor a terminal."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import antiyoy_codec as ac

MAX_LISTED = 200
_MAX_CAUSES = 3

_COMMAND_HINT = re.compile(r" \((antiyoy|vcmi-conditions) [^()]*\)$")
_ESCAPE = re.compile(r"\\r\\n|\\.")
_SYMBOLS = {r"\r\n": "↵", r"\n": "↵", r"\r": "↵", r"\t": "⇥"}
_QUOTATION_OR_WORD = re.compile(r'"[^"]*"|\w+')
_NAMES = {str(name) for names in (ac.Colour, ac.Piece, ac.GoalKind) for name in names}


def plain(message: str) -> str:
    """Return a message without commands, with ``dark_green`` as words unless quoted, and ``\\n`` as ↵."""
    message = _QUOTATION_OR_WORD.sub(
        lambda found: found[0].replace("_", " ") if found[0] in _NAMES else found[0], message
    )
    return _with_symbols(_COMMAND_HINT.sub("", message)).replace("antiyoy playtest", "a playtest")


def _with_symbols(text: str) -> str:
    return _ESCAPE.sub(lambda found: _SYMBOLS.get(found[0], found[0]), text)


def explain_error(error: ValueError) -> str:
    """Return the first causes of an error, one on each line, without the names of Python's fields."""
    found = getattr(error, "diagnostics", ())[:_MAX_CAUSES]
    causes = [plain(each.message.removeprefix(f"{each.path}: ")) for each in found] or [str(error)]
    return "\n".join(cause[:1].upper() + cause[1:] for cause in causes)


def listed(
    diagnostics: Sequence[ac.Diagnostic],
    is_fixable: Callable[[ac.Diagnostic], bool] = lambda diagnostic: bool(diagnostic.fix),
) -> dict[str, Any]:
    """Return the first diagnostics as dicts, and the count of each severity."""
    counts = Counter(each.severity for each in diagnostics)
    return {
        "listed": [_problem(each) | {"isFixable": is_fixable(each)} for each in diagnostics[:MAX_LISTED]],
        "counts": {severity: counts[severity] for severity in ac.Severity},
    }


def _problem(diagnostic: ac.Diagnostic) -> dict[str, Any]:
    excerpt, caret = diagnostic.excerpt, diagnostic.caret
    return {
        "code": diagnostic.code,
        "severity": diagnostic.severity,
        "message": plain(diagnostic.message),
        "fix": diagnostic.fix and plain(diagnostic.fix),
        "line": diagnostic.line,
        "column": diagnostic.column,
        "excerpt": excerpt and _with_symbols(excerpt),
        "caret": len(_with_symbols(excerpt[:caret])) if excerpt else 0,
        "positions": diagnostic.positions,
    }
