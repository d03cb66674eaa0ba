"""Telling a slip of the fingers from a name that something we have not seen may define."""

from collections.abc import Collection

_SHORTEST = 6


def typo_of(name: str, known: Collection[str]) -> str | None:
    """The known name that this one is almost surely a slip for.

    Mods make new names by changing digits and adding letters at the end, so those differences do not count.
    """
    if name in known:
        return None
    return next((other for other in known if abs(len(name) - len(other)) < 2 and _is_slip(name, other)), None)


def _is_slip(name: str, other: str) -> bool:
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
