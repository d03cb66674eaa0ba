"""One building of a town, and the engine's test of whether it can be built."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

import attrs

from vcmi_conditions.buildings.leaf import Building, building_name
from vcmi_conditions.errors import Finding, check_field_types
from vcmi_conditions.syntax.json_values import is_number
from vcmi_conditions.syntax.trees import read_tree
from vcmi_conditions.tree import OPERATORS, AllOf, NoneOf, Operator, Tree, require_tree


@attrs.frozen(field_transformer=check_field_types)
class TownBuilding:
    """One building of a town, with the library's defaults filled in.

    ``mode`` is ``normal``, ``auto``, ``special`` or ``grail``. No requirement is ``AllOf()``.
    """

    name: str
    id: int | None = None
    mode: str = "normal"
    upgrades: str | None = None
    requires: Tree[Building] = attrs.field(factory=AllOf)

    def __attrs_post_init__(self) -> None:
        require_tree(self.requires, "requires")

    @property
    def condition(self) -> Tree[Building]:
        """All that must hold to build it: ``upgrades`` and ``requires`` together."""
        if self.upgrades is None:
            return self.requires
        # No leaf may have the name of an operator, so such a building gets an empty prefix.
        return Building(f":{self.upgrades}" if self.upgrades in OPERATORS else self.upgrades) & self.requires


def read_building(name: str, fields: dict[str, Any], findings: list[Finding]) -> TownBuilding:
    """Return the building with these inherited fields. A malformed tree counts as no condition."""
    number, mode, upgrades, requires = map(fields.get, ("id", "mode", "upgrades", "requires"))
    tree = None if requires is None else read_tree(requires, Building, findings)
    return TownBuilding(
        name,
        int(number) if is_number(number) else None,
        mode if isinstance(mode, str) else "normal",
        building_name(upgrades) if isinstance(upgrades, str) and upgrades else None,
        AllOf() if tree is None else tree,
    )


def _mentions(tree: Tree[Building]) -> Iterator[tuple[str, bool]]:
    """Yield each building in a tree, and whether having it helps (True) or hinders (False)."""
    waiting: list[tuple[Tree[Building], bool]] = [(tree, True)]
    while waiting:
        node, wanted = waiting.pop()
        if isinstance(node, Operator):
            wanted = wanted != isinstance(node, NoneOf)
            waiting += [(operand, wanted) for operand in reversed(node.operands)]
        else:
            yield node.building, wanted


def _as_minimized(tree: Tree[Building]) -> Tree[Building]:
    """Return the tree as the engine minimizes it: a noneOf is wrongly spliced into a noneOf around it."""
    if not isinstance(tree, Operator):
        return tree
    operands: list[Tree[Building]] = []
    for operand in map(_as_minimized, tree.operands):
        if isinstance(tree, NoneOf) and isinstance(operand, NoneOf):
            operands += operand.operands
        else:
            operands.append(operand)
    return type(tree)(*operands)


class Requirements:
    """Each building's condition as the engine applies it."""

    def __init__(self, buildings: Mapping[str, TownBuilding], *, whole: bool) -> None:
        self.buildings = buildings
        self._whole = whole
        self.parts: dict[str, list[Tree[Building]]] = {}
        """What it upgrades, if anything, and what it requires."""
        self.needs: dict[str, list[str]] = {}
        self.excludes: dict[str, list[str]] = {}
        for name, building in buildings.items():
            parts = [_as_minimized(building.requires)]
            named = list(_mentions(parts[0]))
            if building.upgrades is not None:
                parts.insert(0, Building(f":{building.upgrades}"))
                named.insert(0, (building.upgrades, True))
            self.parts[name] = parts
            self.needs[name] = [other for other, helps in named if helps and other in buildings]
            self.excludes[name] = [other for other, helps in named if not helps and other in buildings]

    def unknown_holds(self, wanted: bool) -> bool:
        """True if an unknown name counts as built: always in a whole town, and otherwise if wanted."""
        return self._whole or wanted

    def allows(self, name: str, built: Collection[str]) -> bool:
        """True if the engine lets it be built. This does not recurse, as a chain can be of any length."""
        expanded = {name} if name in built else set()
        stack = [_Frame(AllOf, iter(self.parts[name]), wanted=True)]
        while True:
            frame = stack[-1]
            node = next(frame.operands, None)
            if isinstance(node, Operator):
                wanted = frame.wanted != isinstance(node, NoneOf)
                stack.append(_Frame(type(node), iter(node.operands), wanted))
            elif node is None:
                stack.pop()
                if not stack:
                    return frame.value
                stack[-1].take(frame.value)
            elif node.building not in self.parts:
                frame.take(node.building in built or self.unknown_holds(frame.wanted))
            elif node.building in built and node.building not in expanded:
                expanded.add(node.building)
                stack.append(_Frame(AllOf, iter(self.parts[node.building]), frame.wanted))
            else:
                frame.take(node.building in built)


@attrs.define
class _Frame:
    """An operator under evaluation. Every operand is visited, as each may expand a building."""

    kind: type[Operator[Any]]
    operands: Iterator[Tree[Building]]
    wanted: bool
    settled: bool = False

    def take(self, value: bool) -> None:
        self.settled |= value == self.kind._decisive

    @property
    def value(self) -> bool:
        return self.kind._if_empty != self.settled
