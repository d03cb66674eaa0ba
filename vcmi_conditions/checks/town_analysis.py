"""What the rules for towns need to know, worked out once."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from vcmi_conditions.buildings.leaf import Building
from vcmi_conditions.buildings.planning import Planner
from vcmi_conditions.documents.file_groups import Relations
from vcmi_conditions.documents.town_merging import MergedTown
from vcmi_conditions.english import some_of
from vcmi_conditions.errors import JsonPath
from vcmi_conditions.logic.cycles import cycles, strong_components
from vcmi_conditions.logic.solver import TooComplexError
from vcmi_conditions.syntax.json_values import elements
from vcmi_conditions.syntax.trees import with_paths
from vcmi_conditions.tree import Tree

_HALL_DEPTH = 3
"""``hallSlots`` has rows, a row has slots, and a slot has names."""


def at(building: str, *keys: str | int) -> JsonPath:
    """Return the path in a town of a building, or of one of its fields."""
    return "buildings", building, *keys


class Reference(NamedTuple):
    """A use of a building's name, and what the engine does if it finds no such building."""

    path: JsonPath
    spelling: str
    name: str
    if_unknown: str


class TownAnalysis:
    """A merged town, and what follows from its requirements."""

    def __init__(self, merged: MergedTown, relations: Relations) -> None:
        self.merged = merged
        self.relations = relations
        self.town = merged.town
        self.fields = merged.fields
        self.buildings = merged.town.buildings
        self.requirements = merged.town._requirements
        self.planner = Planner(self.requirements)
        self.gave_up = False
        self.blocked: dict[str, None] = {}
        self.shut_out: dict[str, list[str]] = {}
        try:
            buildable = self.planner.buildable()
            self.blocked = dict.fromkeys(name for name in self.buildings if name not in buildable)
            for choice in sorted(self.planner.choices & buildable):
                lost = buildable - self.planner.within_reach({choice})
                self.shut_out[choice] = [name for name in self.buildings if name in lost]
        except TooComplexError:
            self.gave_up = True

    @cached_property
    def references(self) -> list[Reference]:
        """Each use of a name in ``upgrades``, ``requires`` and the sprite filters."""
        found = []
        for name, building in self.buildings.items():
            if building.upgrades is not None:
                spelling, effect = self.fields[name]["upgrades"], "logs an error, and nothing is upgraded"
                found.append(Reference(at(name, "upgrades"), spelling, building.upgrades, effect))
            found += _leaves(at(name, "requires"), building.requires, "counts it as always built")
        for name, tree in self.town.filters.items():
            found += _leaves(("mapObject", "filters", name), tree, "counts it as never built")
        return found

    @cached_property
    def hall(self) -> list[Reference] | None:
        """The names in ``hallSlots``, or None if the town's files have no such array."""
        level: list[tuple[JsonPath, Any]] = [(("hallSlots",), self.merged.value.get("hallSlots"))]
        if not isinstance(level[0][1], list):
            return None
        for _ in range(_HALL_DEPTH):
            level = [((*path, n), item) for path, items in level for n, item in enumerate(elements(items))]
        effect = "logs an error, and the hall offers nothing for it"
        names = ((path, name) for path, name in level if isinstance(name, str))
        return [Reference(path, name, self.merged.resolve(name), effect) for path, name in names]

    @cached_property
    def unknown_names(self) -> list[Reference]:
        """Each use of a name that the town lacks."""
        return [each for each in (*self.references, *(self.hall or ())) if each.name not in self.buildings]

    @cached_property
    def upgrade_cycles(self) -> dict[str, list[str]]:
        """For each building in a circle of ``upgrades``, the buildings of that circle."""
        base = {name: each.upgrades for name, each in self.buildings.items()}
        return cycles({name: [other] if other and other in base else [] for name, other in base.items()})

    @cached_property
    def _blocked_needs(self) -> dict[str, list[str]]:
        needs = self.requirements.needs
        return {name: [each for each in needs[name] if each in self.blocked] for name in self.blocked}

    @cached_property
    def cycles(self) -> list[list[str]]:
        """The groups of buildings that can never be built because they need one another, or themselves."""
        return [group for name, group in cycles(self._blocked_needs).items() if name == group[0]]

    @cached_property
    def dependants(self) -> dict[str, list[str]]:
        """For each building that is blocked by no other, those that are blocked through it."""
        causes = {name: group[0] for group in self.cycles for name in group}
        found: dict[str, list[str]] = {group[0]: [] for group in self.cycles}
        needs = self._blocked_needs
        for group in strong_components(needs):
            if (name := group[0]) not in causes:
                causes[name] = cause = causes[needs[name][0]] if needs[name] else name
                found.setdefault(cause, [])
                if cause != name:
                    found[cause].append(name)
        return found

    def also_blocked(self, name: str) -> str:
        """Return the end of a message about a blocked building: ``; nor can citadel and castle``."""
        return f"; nor can {some_of(self.dependants[name])}" if self.dependants[name] else ""

    def condition_of(self, name: str, other: str | None = None) -> JsonPath:
        """Return the field of a building that names another, or else the one that most likely blocks it."""
        building = self.buildings[name]
        by_upgrade = building.upgrades == other if other else self.fields[name].get("requires") is None
        return at(name, "upgrades" if by_upgrade else "requires")


def _leaves(path: JsonPath, tree: Tree[Building], effect: str) -> Iterator[Reference]:
    for inner, node in with_paths(tree):
        if isinstance(node, Building) and node.name:
            yield Reference(path + inner, node.name, node.building, effect)
