"""Small helpers for messages that quote what a person wrote."""

import re
import unicodedata
from collections.abc import Iterable

# Controls, line and paragraph separators, invisible and direction-changing marks, lone surrogates.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\xa0\xad\u061c\u2000-\u200f\u2028-\u202f\u2060-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Return the text with every control or invisible character escaped, so that it is safe to print."""
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def display_width(text: str) -> int:
    """Return the width in terminal columns: East Asian letters take two, and combining marks none."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))


def quote(text: str, limit: int = 40) -> str:
    """Return the text in double quotes, escaped, and truncated if it is long."""
    return '"' + printable(text[:limit]) + ('…"' if len(text) > limit else '"')


def plural(count: int, singular: str, many: str | None = None) -> str:
    """Return ``1 hex``, ``2 hexes``."""
    return f"{count:,} {singular if count == 1 else many or singular + 's'}"


def series(items: Iterable[object], joiner: str = "and") -> str:
    """Return ``a``, ``a and b``, ``a, b and c``."""
    words = [str(item) for item in items]
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def closest(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that the word is most likely a misspelling of, or None."""
    import difflib

    by_folded = {choice.casefold(): choice for choice in choices}
    matches = difflib.get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=0.65)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return ``; did you mean "green"?``, or nothing when no choice is close."""
    match = closest(word, choices)
    return f"; did you mean {quote(match)}?" if match else ""
