"""What the rules for an objective know about the map around it."""

from functools import cached_property
from typing import NamedTuple

from vcmi_conditions.documents.source import Source
from vcmi_conditions.errors import ConditionError
from vcmi_conditions.objectives.definitions import Definition
from vcmi_conditions.objectives.header import read_levels
from vcmi_conditions.objectives.leaf import Objective
from vcmi_conditions.objectives.mod_names import GivenMods
from vcmi_conditions.objectives.placed_objects import PlacedObjects
from vcmi_conditions.syntax.json_values import elements, member


class MapContext:
    """What is known about the map around an objective. Objects and mods are read only if a rule asks."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.levels = read_levels(source.value)

    @cached_property
    def objects(self) -> PlacedObjects | None:
        """The map's objects, if they are at hand and can be read."""
        try:
            return self.source.objects
        except ConditionError:  # Source.damage reports it.
            return None

    @cached_property
    def mods(self) -> GivenMods:
        """The mods at hand. Those in the header's ``mods`` are needed; old maps have the id in name."""
        given = self.source.given_mods()
        ids = (member(each, "modId") or member(each, "name") for each in elements(self.source.value, "mods"))
        listed = (each.lower() for each in ids if isinstance(each, str))
        return given._replace(needed=(*given.needed, *listed))


class ObjectiveInMap(NamedTuple):
    """An objective that the engine knows, with its definition and its map."""

    objective: Objective
    definition: Definition
    context: MapContext
