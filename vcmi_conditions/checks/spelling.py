"""Finding the name or key that a misspelt one was meant to be."""

from collections.abc import Collection, Iterator, Mapping

from _lintkit.wording import closest, quote
from vcmi_conditions.checks.rule_set import Violation
from vcmi_conditions.english import suggest
from vcmi_conditions.errors import JsonPath
from vcmi_conditions.repairs import RenameKey

_SHORTEST = 6


def unknown_key(path: JsonPath, known: Collection[str], message: str) -> Violation:
    """Return the violation for the key at a path, with the nearest known key as its repair."""
    meant = closest(key := str(path[-1]), known)
    repair = RenameKey(meant, safe=same_but_for_case(key, meant)) if meant else None
    return Violation(path, message + suggest(meant), repair=repair)


def misspelt_key(path: JsonPath, known: Collection[str], mistaken: Mapping[str, str]) -> Iterator[Violation]:
    """Yield a violation if the key at a path is a typo of a known one, or one of the ``mistaken``."""
    key = str(path[-1])
    if meant := mistaken.get(key) or typo_of(key, known):
        repair = RenameKey(meant, safe=key.lower() == meant.lower())
        yield Violation(path, f"the engine ignores the key {quote(key)}{suggest(meant)}", repair=repair)


def typo_of(name: str, known: Collection[str]) -> str | None:
    """Return the known name that this one is almost surely a typo of.

    Mods make new names by changing digits and adding letters at the end, so those differences do not count.
    """
    if name in known:
        return None
    return next((other for other in known if abs(len(name) - len(other)) < 2 and _is_typo(name, other)), None)


def _is_typo(name: str, other: str) -> bool:
    if name.lower() == other.lower():
        return True
    same = next((at for at, (x, y) in enumerate(zip(name, other, strict=False)) if x != y), len(name))
    a, b = name[same:], other[same:]
    if not (a and b) or not (a[0] + b[0]).islower():
        return False
    swapped = a[:2] == b[1::-1] and a[2:] == b[2:]
    changed = a[1:] == b[1:] and (a[0] + b[0]).isalpha()
    added, dropped = a[1:] == b and a[0].isalpha(), a == b[1:] and b[0].isalpha()
    return swapped or (len(other) >= _SHORTEST and (changed or added or dropped))


def same_but_for_case(written: str, meant: str) -> bool:
    """True if correcting one name to the other is no guess."""
    return written.replace("_", "").lower() == meant.lower()
