"""Inputs that are not one JSON text: a .h3m map, and a campaign. Both are read-only."""

import json
from collections.abc import Iterable
from functools import cached_property

import attrs

from _lintkit.diagnostics import Diagnostic
from _lintkit.encoding import Decoded
from vcmi_conditions.documents.binary_fields import BAD_BINARY, GZIP, GzipMember
from vcmi_conditions.documents.h3m import MainTowns
from vcmi_conditions.documents.source import Source, with_place
from vcmi_conditions.documents.tree_locations import TreeLocation
from vcmi_conditions.errors import ConditionError, Finding, JsonPath
from vcmi_conditions.objectives.identifiers import h3m_name
from vcmi_conditions.objectives.leaf import Objective
from vcmi_conditions.objectives.map_header import EVENTS, MapHeader, write_header
from vcmi_conditions.objectives.overrides import BASE_KEYS
from vcmi_conditions.objectives.placed_objects import PlacedObjects
from vcmi_conditions.syntax.json_values import is_number, member, to_pointer


class ConvertedMap(Source):
    """A map whose events were never written as JSON here. Its text is the header that a .vmap would have.

    ``mod`` is the one that gives the map's numbers their meaning.
    """

    is_converted = True

    def __init__(
        self,
        content: bytes,
        name: str | None,
        header: MapHeader,
        mod: str | None = None,
        main_towns: MainTowns | None = None,
    ) -> None:
        super().__init__(content, name)
        self.read_only = "a Heroes III map can only be read; save it as .vmap in the map editor to change it"
        self._header = header
        self._mod = mod
        self._main_towns = main_towns or {}
        self._listed_mods = [{"modId": mod}] if mod else None

    @cached_property
    def _decoded(self) -> Decoded:
        value = write_header(self._header) | {"mods": self._listed_mods}
        return Decoded(json.dumps(value, indent="\t", ensure_ascii=False) + "\n")

    @cached_property
    def trees(self) -> dict[str, TreeLocation]:
        """The conditions by pointer, in firing order."""
        return {to_pointer(location.path): location for location in self.locations}

    def require_complete(self) -> None:
        """Do nothing: the header was read whole."""

    def sections(self) -> list[JsonPath]:
        return [()]

    def header(self, path: JsonPath = ()) -> MapHeader:
        events = self._header.events
        positions = (leaf.position for each in events for leaf in each.condition.leaves())
        if not self._mod and self._main_towns.keys().isdisjoint(positions):
            return self._header
        named = [attrs.evolve(each, condition=each.condition.map(self.named)) for each in events]
        return attrs.evolve(self._header, events=named)

    def named(self, objective: Objective) -> Objective:
        number, kind = objective.fields.get("type"), objective._definition.kind
        if self._mod and kind and is_number(number) and (name := h3m_name(self._mod, kind, int(number))):
            objective = attrs.evolve(objective, _mod_name=name)
        if colour := self._main_towns.get(objective.position or ()):
            targets = {"town": f"{colour}'s main town", "hero": f"the hero in {colour}'s main town"}
            objective = attrs.evolve(objective, _target=targets.get(objective._definition.target_type))
        return objective

    def damage(self) -> list[Diagnostic]:
        if isinstance(self.content, bytes) and self.content.startswith(GZIP):
            try:
                GzipMember(self.content).skip_to_end()
            except ConditionError as error:
                return with_place(error, self.name).diagnostics
        return []

    def report(self, finding: Finding) -> Diagnostic:
        """Return the diagnostic for a finding. With no text to point into, it names the event."""
        event = f"{finding.path[1]}: " if finding.path[:1] == (EVENTS,) and finding.path[1:] else ""
        rule, message = finding.rule, self.label + event + finding.message
        return Diagnostic(rule.code, rule.severity, message, file=self.name, path=self.pointer(finding.path))


class OverriddenMap(ConvertedMap):
    """A campaign's scenario whose events, icons and summaries come from mapOverrides.json."""

    def __init__(self, original: Source, override: MapHeader) -> None:
        header = attrs.evolve(
            original.header(),
            events=override.events,
            victory_text=override.victory_text,
            victory_icon=override.victory_icon,
            defeat_text=override.defeat_text,
            defeat_icon=override.defeat_icon,
        )
        super().__init__(b"", original.name, header)
        self._original = original
        self._listed_mods = member(original.value, "mods")

    @cached_property
    def objects(self) -> PlacedObjects | None:
        return self._original.objects

    def named(self, objective: Objective) -> Objective:
        return self._original.named(objective)


class Campaign(Source):
    """A .h3c or .vcmp. Its text is its own JSON header, if it has one, and its trees are its scenarios'."""

    key: str | None = None
    """What the keys of its overrides start with, such as ``maps/isles``; known only if it lies in a mod."""

    def __init__(
        self, content: bytes, name: str | None, header: Source | None, scenarios: Iterable[tuple[int, Source]]
    ) -> None:
        self._own_header = header or Source("{}")
        super().__init__(content, name)
        self.read_only = "a campaign can only be read; change its scenarios as separate .vmap files"
        self.scenarios: dict[str, Source] = {}
        for number, scenario in scenarios:
            self._add(str(number), scenario)
        if not self.scenarios:
            raise BAD_BINARY.error("the campaign has no scenario")

    def _add(self, key: str, scenario: Source) -> None:
        scenario.scenario_key, scenario.read_only = key, self.read_only
        self.scenarios[key] = scenario

    def apply_overrides(self, overrides: Source) -> None:
        """Replace the events of each scenario that has a key such as ``maps/isles:2`` in the overrides."""
        for key, scenario in self.scenarios.items():
            written = overrides.value.get(entry := f"{self.key}:{key}")
            # Without events of its own, an entry for a base key keeps the base game's, which are not known.
            if isinstance(written, dict) and (EVENTS in written or entry not in BASE_KEYS):
                self._add(key, OverriddenMap(scenario, overrides.header((entry,))))

    @cached_property
    def _decoded(self) -> Decoded:
        return self._own_header._decoded

    @cached_property
    def locations(self) -> list[TreeLocation]:
        return []

    @cached_property
    def trees(self) -> dict[str, TreeLocation]:
        """The trees of all scenarios. Each pointer starts with the scenario's number."""
        return {
            f"/{key}{pointer}": location._replace(path=(key, *location.path))
            for key, scenario in self.scenarios.items()
            for pointer, location in scenario.trees.items()
        }

    def require_complete(self) -> None:
        for scenario in self.scenarios.values():
            scenario.require_complete()

    def report(self, finding: Finding) -> Diagnostic:
        if finding.path and (scenario := self.scenarios.get(str(finding.path[0]))):
            return scenario.report(finding._replace(path=finding.path[1:]))
        return super().report(finding)
