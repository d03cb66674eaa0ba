"""One mod in a tree of requirements, and version numbers."""

import re
from collections.abc import Hashable, Iterator
from typing import Any, TypeAlias

from vcmi_conditions.errors import Finding, require_type
from vcmi_conditions.syntax.trees import WRONG_TYPE
from vcmi_conditions.tree import Leaf, Range

Version: TypeAlias = tuple[int, ...]

BOUNDS = ("minimum", "maximum")
_VERSION = re.compile(r"[0-9]{1,9}(\.[0-9]{1,9}){0,2}")


def parse_version(text: Any) -> Version | None:
    """Return the numbers of a version, which has one to three, or None for anything else."""
    return tuple(map(int, text.split("."))) if isinstance(text, str) and _VERSION.fullmatch(text) else None


def show_version(version: Version) -> str:
    """Return a version as text, such as ``1.2.9``."""
    return ".".join(map(str, version))


def is_between(version: Version, low: Version | None, high: Version | None) -> bool:
    """True if a version is within inclusive bounds. A part that either side lacks matches anything."""

    def at_most(a: Version, b: Version) -> bool:
        return a[: len(b)] <= b[: len(a)]

    return at_most(low or (), version) and at_most(version, high or ())


def _padded(version: Version) -> Version:
    return (*version, 0, 0, 0)[:3]


class Mod(Leaf):
    """``Mod("hota", {"minimum": "1.6"})``: the mod is active, in a version within the inclusive bounds."""

    __slots__ = ()

    @property
    def id(self) -> str:
        """The name in lower case, as the engine compares it."""
        return self.name.lower()

    @property
    def minimum(self) -> Version | None:
        """The lowest version, as numbers."""
        return parse_version(self.fields.get("minimum"))

    @property
    def maximum(self) -> Version | None:
        """The highest version, as numbers. ``1.2`` includes every ``1.2.x``."""
        return parse_version(self.fields.get("maximum"))

    def accepts(self, version: str | None) -> bool:
        """True if an active mod of this version will do. An unknown version meets no bound."""
        require_type(version, str | None, "version")
        if (parsed := parse_version(version)) is None:
            return self.minimum is None and self.maximum is None
        return is_between(_padded(parsed), self.minimum, self.maximum)

    def _comparison_key(self) -> Hashable:
        if not self.fields:
            return self.id
        return self.id, self.ranges(), self.fields.canonical(without=frozenset(BOUNDS))

    def _field_problems(self) -> Iterator[Finding]:
        for bound in BOUNDS:
            if self.fields.get(bound) is not None and parse_version(self.fields[bound]) is None:
                message = f"{bound} is not a version, so it sets no bound"
                fix = 'write one to three numbers in quotes: "1.2.9"'
                yield Finding(WRONG_TYPE, (1, bound), message, fix)

    def ranges(self) -> tuple[Range, ...]:
        """Return the range of versions. An absent mod counts as below every version."""
        low, high = self.minimum or (), self.maximum
        return (Range(("mod", self.id), _padded(low), high and _padded((*high[:-1], high[-1] + 1))),)

    def describe(self, holds: bool = True) -> str:
        """Return a clause such as ``hota 1.6 or later is active``."""
        low, high = (show_version(bound or ()) for bound in (self.minimum, self.maximum))
        if low:
            versions = f"{low} to {high}" if high else f"{low} or later"
        else:
            versions = f"up to {high}" if high else ""
        return " ".join(filter(None, [self.name, versions, "is active" if holds else "is not active"]))
