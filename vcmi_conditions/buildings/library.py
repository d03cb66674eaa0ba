"""The standard buildings: their ids, and the defaults that a town's building of the same name inherits."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from vcmi_conditions.syntax.json_values import members, merge

_GUILDS = [f"mageGuild{level}" for level in range(1, 6)]
WALLS = ["fort", "citadel", "castle"]
HALLS = ["villageHall", "townHall", "cityHall", "capitol"]
_EXTRA_HALLS = ["extraTownHall", "extraCityHall", "extraCapitol"]
_TIERS = ["", "Up", "Up2", "Up3", "Up4", "Up5"]
_NAMES_FROM_ID = {
    0: [*_GUILDS, "tavern", "shipyard", *WALLS, *HALLS, "marketplace", "resourceSilo", "blacksmith"],
    17: ["special1", "horde1", "horde1Upgr", "ship", "special2", "special3", "special4"],
    24: ["horde2", "horde2Upgr", "grail", *_EXTRA_HALLS],
    30: [f"dwelling{tier}Lvl{level}" for tier in _TIERS for level in range(1, 8)],
    100: [f"horde1Upgr{tier}" for tier in range(2, 6)],
    110: [f"horde2Upgr{tier}" for tier in range(2, 6)],
    150: [f"dwelling{tier}Lvl8" for tier in _TIERS],
}
NAMES_BY_ID = {at: name for first, names in _NAMES_FROM_ID.items() for at, name in enumerate(names, first)}
IDS = {name: number for number, name in NAMES_BY_ID.items()}


def _defaults() -> dict[str, dict[str, Any]]:
    library: dict[str, dict[str, Any]] = {name: {"id": number} for name, number in IDS.items()}
    for line in (_GUILDS, WALLS, HALLS, ["shipyard", "ship"]):
        for lower, higher in pairwise(line):
            library[higher]["upgrades"] = lower
    requirements: dict[str, list[Any]] = {
        "townHall": ["tavern"],
        "cityHall": ["allOf", ["mageGuild1"], ["marketplace"], ["blacksmith"]],
        "capitol": ["castle"],
        **{name: ["marketplace"] for name in ("resourceSilo", "artifactMerchant", "freelancersGuild")},
        **{extra: [hall] for extra, hall in zip(_EXTRA_HALLS, HALLS[1:], strict=True)},
    }
    for name, tree in requirements.items():
        library.setdefault(name, {})["requires"] = tree
    for name in ("villageHall", *_EXTRA_HALLS, *(name for name in IDS if "Upgr" in name)):
        library[name]["mode"] = "auto"
    library["grail"]["mode"] = "grail"
    return library


LIBRARY = _defaults()
"""By name or ``type``, as in the engine's buildingsLibrary.json."""

MODES = ("normal", "auto", "special", "grail")

_FIELDS = ("id", "type", "mode", "upgrades", "requires")


def read_library(value: Any) -> dict[str, Any]:
    """Return the defaults in a buildingsLibrary.json, over the built-in ones."""
    library = dict(LIBRARY)
    for name in members(value):
        library[name] = {key: field for key, field in members(value, name).items() if key in _FIELDS}
    return library


def inherit(name: str, written: dict[str, Any], library: Mapping[str, Any] = LIBRARY) -> dict[str, Any]:
    """Return a building's fields, over the library's entry for its name, over the entry for its ``type``.

    If the library has an id for it, that is its id, whatever is written.
    """

    def over(entry: dict[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
        without_flags = {str(key): value for key, value in fields.items()}  # #override does not stop this.
        return dict(merge(entry, without_flags)) | ({"id": entry["id"]} if "id" in entry else {})

    fields = over(library.get(name, {}), written)
    return over(library.get(kind, {}), fields) if isinstance(kind := fields.get("type"), str) else fields
