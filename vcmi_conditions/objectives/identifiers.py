"""The names and numbers of the base game and of mods, and the ways to spell an identifier."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from vcmi_conditions.buildings.library import IDS
from vcmi_conditions.mods.manifest import BUILT_IN

COLOURS = ("red", "blue", "tan", "green", "orange", "purple", "teal", "pink")
NO_TYPE = -1
"""The number that names nothing."""

_DATA = json.loads(Path(__file__).with_name("identifiers.json").read_bytes())

NUMBERS: dict[str, dict[str, int]] = {
    "colour": {colour: number for number, colour in enumerate(COLOURS)},
    "building": IDS,
    **{kind: _DATA[kind] for kind in ("artifact", "creature", "resource", "object", "faction", "heroClass")},
}
"""For each kind, the number of each name."""
NAMES = {kind: {number: name for name, number in numbers.items()} for kind, numbers in NUMBERS.items()}
"""For each kind, the name of each number."""
OLD_NAMES: dict[str, dict[str, str]] = _DATA["oldNames"]
"""For each kind, the names that the engine still accepts for another."""


class Identifier(NamedTuple):
    """The parts of ``[mod:][kind.]name``."""

    mod: str
    kind: str
    name: str


def split_identifier(text: str) -> Identifier:
    """Split at the first colon and then at the first dot. Only the mod ignores case."""
    mod, rest = text.split(":", 1) if ":" in text else ("", text)
    kind, name = rest.split(".", 1) if "." in rest else ("", rest)
    return Identifier(mod.lower(), kind, name)


def is_digits(text: object) -> bool:
    """True for a string that spells a numeric id."""
    return isinstance(text, str) and len(text) < 11 and text.isascii() and text.isdigit()


def canonical(kind: str, spelling: str | int) -> str:
    """Return one spelling for ``town``, ``object.town``, ``core:town`` and ``98``. A mod's prefix stays."""
    if isinstance(spelling, int) or is_digits(spelling):
        return NAMES[kind].get(int(spelling), str(int(spelling)))
    mod, _, name = split_identifier(spelling)
    return OLD_NAMES.get(kind, {}).get(name, name) if mod in ("", "core") else f"{mod}:{name}"


def without_mod(identifier: str) -> str:
    """Return a canonical identifier without its mod's prefix."""
    return identifier.rpartition(":")[2]


def same_thing(kind: str, a: str | int, b: str | int) -> bool:
    """True if two identifiers can name one thing: the engine finds a mod's things without their prefix."""
    first, second = canonical(kind, a), canonical(kind, b)
    return first in (second, without_mod(second)) or second == without_mod(first)


def types_in_play(object_type: str | int) -> list[str]:
    """Return the type of an object once the game has started. A random object may have one of several."""
    name = canonical("object", object_type)
    return _DATA["randomObjects"].get(name) or [name]


def counts_as(object_type: str | int, wanted: str) -> bool:
    """True if an object of this type may be of the wanted type once the game has started."""
    return any(same_thing("object", name, wanted) for name in types_in_play(object_type))


def h3m_name(mod: str, kind: str, number: int) -> str | None:
    """Return the name that the mod of a .h3m format gives a number, if it gives one."""
    numbers: dict[str, int] = _DATA["h3mNumbers"][mod].get(kind, {})
    return next((name for name in numbers if numbers[name] == number), None)


MANIFEST_KEYS = {kind: f"{kind}s" for kind in ("artifact", "creature", "resource", "object")}
"""For each kind that an objective can name, the key of mod.json that lists the files."""


class ModNames(NamedTuple):
    """One mod's names by kind. ``incomplete`` holds the kinds of which a file could not be read.

    ``overrides`` are the keys of its mapOverrides.json.
    """

    names: Mapping[str, frozenset[str]]
    incomplete: frozenset[str] = frozenset()
    overrides: frozenset[str] = frozenset()


class GivenMods(NamedTuple):
    """The mods at hand by id, and the ids of those that a map or its own mod is known to need."""

    mods: Mapping[str, ModNames] = {}
    needed: tuple[str, ...] = ()

    def defining(self, kind: str, identifier: str) -> list[str]:
        """Return the mods that an objective's identifier finds, with ``core`` for the base game."""
        mod, _, name = split_identifier(identifier)
        in_core = name in NUMBERS[kind] or name in OLD_NAMES.get(kind, ())
        found = ["core"] if in_core else []
        found += [each for each, added in self.mods.items() if name in added.names[kind]]
        # If the mod in the prefix lacks the name, the engine tries again without the prefix.
        return [mod] if mod in found else found

    def names(self, kind: str) -> list[str]:
        """Return every known name of a kind."""
        return [*NUMBERS[kind], *sorted(name for added in self.mods.values() for name in added.names[kind])]

    def knows_all(self, kind: str, prefix: str = "") -> bool:
        """True if every needed mod is at hand with all its files of this kind, and so is that of a prefix."""
        needed = {*self.needed, prefix} - {"", *BUILT_IN}
        return needed <= self.mods.keys() and not any(kind in each.incomplete for each in self.mods.values())
