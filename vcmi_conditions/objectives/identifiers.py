"""The base game's names, and identifiers in all their spellings."""

from typing import NamedTuple

from vcmi_conditions.buildings.library import NAMES_BY_ID

COLOURS = ("red", "blue", "tan", "green", "orange", "purple", "teal", "pink")
RESOURCES = ("wood", "mercury", "ore", "sulfur", "crystal", "gems", "gold")

NAMES: dict[str, dict[int, str]] = {
    "colour": dict(enumerate(COLOURS)),
    "resource": dict(enumerate(RESOURCES)),
    "building": NAMES_BY_ID,
    "artifact": {2: "grail"},
    "object": {
        5: "artifact",
        8: "boat",
        16: "creatureBank",
        17: "creatureGeneratorCommon",
        20: "creatureGeneratorSpecial",
        33: "garrisonHorizontal",
        34: "hero",
        42: "lighthouse",
        53: "mine",
        54: "monster",
        62: "prison",
        79: "resource",
        87: "shipyard",
        98: "town",
        214: "heroPlaceholder",
        219: "garrisonVertical",
        220: "abandonedMine",
    },
}
"""For each kind, the names of the numeric ids that objectives usually hold."""


class Identifier(NamedTuple):
    """``[mod:][kind.]name`` in its parts."""

    mod: str
    kind: str
    name: str


def split_identifier(text: str) -> Identifier:
    """Split at the first colon and then at the first dot. Only the mod ignores case."""
    mod, rest = text.split(":", 1) if ":" in text else ("", text)
    kind, name = rest.split(".", 1) if "." in rest else ("", rest)
    return Identifier(mod.lower(), kind, name)


def is_numeral(text: str) -> bool:
    """Whether a string spells a numeric id."""
    return len(text) < 10 and text.isascii() and text.isdigit()


def canonical(kind: str, spelling: str | int) -> str:
    """One spelling for ``town``, ``object.town``, ``core:town`` and ``98``. A mod's prefix stays."""
    if isinstance(spelling, int) or is_numeral(spelling):
        return NAMES.get(kind, {}).get(int(spelling), str(int(spelling)))
    mod, _, name = split_identifier(spelling)
    return name if mod in ("", "core") else f"{mod}:{name}"


def same_thing(kind: str, a: str | int, b: str | int) -> bool:
    """Whether two identifiers can name one thing: the engine finds a mod's things without their prefix."""
    first, second = canonical(kind, a), canonical(kind, b)
    return (
        first == second or first == second.partition(":")[2] != "" or second == first.partition(":")[2] != ""
    )
