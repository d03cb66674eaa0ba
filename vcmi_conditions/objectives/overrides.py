"""Entries of mapOverrides.json, which replace the events of a campaign's scenario."""

import re
from collections.abc import Mapping
from functools import partial
from itertools import combinations
from typing import Any

from vcmi_conditions.logic.reasoning import witness
from vcmi_conditions.objectives.identifiers import MANIFEST_KEYS, NUMBERS
from vcmi_conditions.objectives.leaf import Objective
from vcmi_conditions.objectives.map_header import EVENTS, Event, MapHeader, name_order
from vcmi_conditions.objectives.messages import Text
from vcmi_conditions.syntax.json_values import is_number
from vcmi_conditions.syntax.trees import write_tree

OVERRIDES_FILE = "mapoverrides.json"
REQUIRED_KEYS = ("victoryIconIndex", "victoryString", "defeatIconIndex", "defeatString")
"""The keys that the engine's schema demands of an entry."""
KEY = re.compile(r"(?P<campaign>[^:]+):(?P<number>[0-9]{1,9})")

_BASE_SCENARIOS = {
    "ab": (1, 3, 6, 7),
    "crag": (0, 1, 2, 3),
    "evil2": (0,),
    "festival": (0, 1, 2, 3),
    "final": (3, 4, 5, 8, 9, 10, 11),
    "fire": (0, 1),
    "fool": (2,),
    "gelu": (1, 2, 3),
    "gem": (1, 2, 3),
    "good1": (2,),
    "good3": (2,),
    "sandro": (2, 3),
    "secret": (0, 1, 2, 3),
    "secret1": (0,),
    "slayer": (0, 1, 2, 3),
    "yog": (0, 1, 2, 3, 4),
}
BASE_KEYS = frozenset(f"data/{name}:{each}" for name, numbers in _BASE_SCENARIOS.items() for each in numbers)
"""The keys of the base game's own mapOverrides.json, into which those of mods are merged."""


def campaign_key(path: str) -> str:
    """Return what the keys of a campaign start with, from its path below a ``content`` folder."""
    return path.replace("\\", "/").lower().lstrip("/").removeprefix("content/").partition(".")[0]


def write_override(header: MapHeader, translations: Mapping[str, str]) -> dict[str, Any]:
    """Return a header as an entry that the engine's schema accepts and every release understands.

    ``translations`` are the map's own texts, which an entry cannot refer to.
    """

    def plain(text: Text) -> str:
        return text._as_string(translations)

    events = {
        name: {
            "condition": write_tree(event.condition.map(partial(_portable, event.effect))),
            **({"description": plain(event.description)} if event.description.steps else {}),
            "effect": {"messageToSend": plain(event.message_to_send), "type": event.effect},
            "message": plain(event.message),
        }
        for name, event in zip(_event_names(header.events), header.events, strict=True)
    }
    return {
        "victoryIconIndex": header.victory_icon,
        "victoryString": plain(header.victory_text),
        "defeatIconIndex": header.defeat_icon,
        "defeatString": plain(header.defeat_text),
        EVENTS: events,
    }


def _portable(effect: str, objective: Objective) -> Objective:
    """Return the objective with a name for its numeric type, and as releases up to 1.7.5 know it."""
    kind = objective._definition.kind or ""
    if kind in MANIFEST_KEYS and is_number(objective.fields.get("type")):
        known = objective.type if objective.type in NUMBERS[kind] else None
        objective = Objective(objective.name, objective.fields, type=objective._mod_name or known)
    if objective.name == "controlCurrent" and effect == "victory":  # There the two mean the same.
        return Objective("control", objective.fields)
    return objective


def _event_names(events: tuple[Event, ...]) -> list[str]:
    """Return the events' names; numbered, if in the order of the names one would keep another from firing."""
    names = [event.name for event in events]
    if names == sorted(names, key=name_order):
        return names
    for first, second in combinations(events, 2):
        swapped = first.effect != second.effect and name_order(second.name) < name_order(first.name)
        if swapped and witness(first.condition & ~second.condition) is None:
            return [f"{number}-{event.name}" for number, event in enumerate(events, 1)]
    return names
