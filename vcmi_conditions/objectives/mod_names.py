"""The artifacts, creatures, resources and objects that mods add, and looking an identifier up among them."""

from collections.abc import Mapping
from typing import NamedTuple

from vcmi_conditions.objectives.identifiers import NUMBERS, OLD_NAMES, split_identifier

MANIFEST_KEYS = {
    "artifact": "artifacts",
    "creature": "creatures",
    "resource": "resources",
    "object": "objects",
}
"""For each kind that an objective can name, the key of mod.json that lists the files."""


class ModNames(NamedTuple):
    """One mod's names by kind. ``incomplete`` holds the kinds of which a file could not be read."""

    names: Mapping[str, frozenset[str]]
    incomplete: frozenset[str] = frozenset()


class GivenMods(NamedTuple):
    """The mods at hand by id, and the ids of those that a map or its own mod is known to need."""

    mods: Mapping[str, ModNames] = {}
    needed: tuple[str, ...] = ()

    def defining(self, kind: str, identifier: str) -> list[str]:
        """Return the mods that an objective's identifier finds, with ``core`` for the base game."""
        mod, _, name = split_identifier(identifier)
        in_core = name in NUMBERS[kind] or name in OLD_NAMES.get(kind, ())
        found = ["core"] * in_core + [each for each, added in self.mods.items() if name in added.names[kind]]
        # If the mod in the prefix lacks the name, the engine tries again without the prefix.
        return [mod] if mod in found else found

    def names(self, kind: str) -> list[str]:
        """Return every known name of a kind."""
        return [*NUMBERS[kind], *sorted(name for added in self.mods.values() for name in added.names[kind])]

    def knows_all(self, kind: str, prefix: str = "") -> bool:
        """True if every needed mod is at hand with all its files of this kind, and so is that of a prefix."""
        needed = {*self.needed, prefix} - {"", "core", "vcmi"}
        return needed <= self.mods.keys() and not any(kind in each.incomplete for each in self.mods.values())
