"""What the rules for towns need to know, worked out once."""

from collections.abc import Iterator
from functools import cached_property

from _lintkit.wording import series
from vcmi_conditions.buildings.leaf import Building
from vcmi_conditions.buildings.planning import Planner
from vcmi_conditions.checks.trees import with_paths
from vcmi_conditions.documents.town_merging import MergedTown
from vcmi_conditions.errors import JsonPath
from vcmi_conditions.logic.budget import TooComplexError
from vcmi_conditions.logic.cycles import strong_components
from vcmi_conditions.tree import Tree

FILTERS = -1
"""The first step of a path to a sprite filter. Every other path starts with a building's name."""

_MOST_NAMED = 8


def some_of(names: list[str]) -> str:
    """The first few names, and a count of the rest."""
    rest = len(names) - _MOST_NAMED
    return series(names if rest < 2 else [*names[:_MOST_NAMED], f"{rest:,} more"])


class TownAnalysis:
    """A merged town, and what follows from its requirements."""

    def __init__(self, assembled: MergedTown) -> None:
        self.town = assembled.town
        self.fields = assembled.fields
        self.buildings = assembled.town.buildings
        self.rules = assembled.town._requirements
        self.planner = Planner(assembled.town)
        self.gave_up = False
        self.blocked: dict[str, None] = {}
        self.shut_out: dict[str, list[str]] = {}
        try:
            buildable = self.planner.buildable()
            self.blocked = dict.fromkeys(name for name in self.buildings if name not in buildable)
            for choice in sorted(self.planner.choices & buildable):
                reach = self.planner.within_reach({choice})
                self.shut_out[choice] = [
                    name for name in self.buildings if name in buildable and name not in reach
                ]
        except TooComplexError:
            self.gave_up = True

    @cached_property
    def unknown_names(self) -> list[tuple[JsonPath, str, str]]:
        """Each use of a name that the town lacks: where, the name, and what the engine makes of it."""
        found: list[tuple[JsonPath, str, str]] = []
        for name, blueprint in self.buildings.items():
            if blueprint.upgrades is not None and blueprint.upgrades not in self.buildings:
                found.append(
                    ((name, "upgrades"), blueprint.upgrades, "logs an error, and nothing is upgraded")
                )
            found += self._absent((name, "requires"), blueprint.requires, "counts it as always built")
        for name, tree in self.town.filters.items():
            found += self._absent((FILTERS, name), tree, "counts it as never built")
        return found

    def _absent(
        self, path: JsonPath, tree: Tree[Building], effect: str
    ) -> Iterator[tuple[JsonPath, str, str]]:
        for inner, node in with_paths(tree):
            if isinstance(node, Building) and node.name and node.building not in self.buildings:
                yield path + inner, node.building, effect

    @cached_property
    def _blocked_needs(self) -> dict[str, list[str]]:
        return {
            name: [each for each in self.rules.needs[name] if each in self.blocked] for name in self.blocked
        }

    @cached_property
    def cycles(self) -> list[list[str]]:
        """The groups of buildings that can never be built because they need one another, or themselves."""
        needs = self._blocked_needs
        return [group for group in strong_components(needs) if len(group) > 1 or group[0] in needs[group[0]]]

    @cached_property
    def dependants(self) -> dict[str, list[str]]:
        """For each building that is blocked by no other, those that are blocked through it."""
        causes = {name: group[0] for group in self.cycles for name in group}
        found: dict[str, list[str]] = {group[0]: [] for group in self.cycles}
        needs = self._blocked_needs
        for group in strong_components(needs):
            if (name := group[0]) not in causes:
                causes[name] = causes[needs[name][0]] if needs[name] else name
                found.setdefault(causes[name], []).extend([name] * (causes[name] != name))
        return found

    def with_it(self, name: str) -> str:
        """The end of a message about a blocked building."""
        return f"; nor can {some_of(self.dependants[name])}" if self.dependants[name] else ""

    def condition_of(self, name: str, other: str | None = None) -> JsonPath:
        """The field of a building that names another, or else the one that most likely blocks it."""
        blueprint = self.buildings[name]
        by_upgrade = blueprint.upgrades == other if other else self.fields[name].get("requires") is None
        return name, "upgrades" if by_upgrade else "requires"
