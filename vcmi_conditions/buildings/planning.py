"""What can be built in a town, in which order, and what each choice shuts out."""

from collections.abc import Collection, Iterable, Iterator, Sequence

import attrs

from _lintkit.wording import series
from vcmi_conditions.buildings.leaf import Building
from vcmi_conditions.buildings.requirements import Requirements
from vcmi_conditions.errors import condition_error
from vcmi_conditions.logic.cycles import strong_components
from vcmi_conditions.logic.solver import Budget
from vcmi_conditions.tree import AllOf, NoneOf, Operator, Tree

_STEPS_PER_TEST = 4


@attrs.frozen
class Step:
    """One building of a plan, and the buildings that can no longer be built once it stands."""

    building: str
    shuts_out: tuple[str, ...] = ()


class Planner:
    """Searches the build orders of one town.

    Only a building that some noneOf names is a choice. Any other can only help, and is built when it can be.
    """

    def __init__(self, rules: Requirements) -> None:
        self._rules = rules
        self._cost = {
            name: _STEPS_PER_TEST * (1 + len(rules.needs[name]) + len(rules.excludes[name]))
            for name in rules.parts
        }
        self._budget = Budget(nodes=sum(self._cost.values()))
        self.choices = {name for names in rules.excludes.values() for name in names}
        self.order = [name for group in strong_components(rules.needs) for name in group]
        """The buildings, each after those that it needs."""

    def within_reach(self, built: Collection[str] = (), among: Sequence[str] | None = None) -> set[str]:
        """Return the buildings that stand or may yet be built, if every choice still open goes their way."""
        reach: set[str] = set()
        waiting = list(self.order if among is None else among)
        while True:
            blocked = []
            for name in waiting:
                if self._may_hold(name, reach, built):
                    reach.add(name)
                else:
                    blocked.append(name)
            # A built building that fails its own requirements does not count, unless it needs only itself.
            standing = [name for name in blocked if name in built]
            reach.update([name for name in standing if self._may_hold(name, reach | {name}, built)])
            blocked = [name for name in blocked if name not in reach]
            if not blocked or blocked == waiting:
                return reach.union(built)
            waiting = blocked

    def find(self, targets: Sequence[str], built: Collection[str] = ()) -> list[str] | None:
        """Return some order that builds all the targets, or None if there is none."""
        useful = self._ancestors(targets, outright=False)
        self._budget.spend(len(self.order))
        relevant = [name for name in self.order if name in useful]
        waiting: list[list[str]] = [[]]
        seen: set[frozenset[str]] = set()
        while waiting:
            order = waiting.pop()
            standing = {*built, *order}
            order += self._build_all([name for name in relevant if name not in self.choices], standing)
            left = [name for name in targets if name not in standing]
            if not left or (len(left) == 1 and self._allows(left[0], standing)):
                return order + left
            state = frozenset(standing & self.choices)
            if state not in seen and self.within_reach(standing, relevant).issuperset(left):
                seen.add(state)
                open_choices = [name for name in relevant if name in self.choices and name not in standing]
                waiting += [[*order, name] for name in reversed(open_choices) if self._allows(name, standing)]
        return None

    def buildable(self) -> set[str]:
        """Return every building that some order reaches from an empty town."""
        reach = self.within_reach()
        if not self.choices:
            return reach
        found = set(self._build_all(self.order, set()))
        for name in reversed(self.order):
            if name in reach and name not in found:
                found.update(self.find([name]) or ())
        return found

    def steps(self, targets: Sequence[str], built: set[str]) -> list[Step]:
        """Return the plan for ``Town.plan``. What a built building needs outright counts as built too."""
        standing = built | self._ancestors([name for name in built if name in self._cost], outright=True)
        targets = [name for name in dict.fromkeys(targets) if name not in standing]
        if (order := self.find(targets, standing)) is None:
            message = f"{series(targets)} cannot all be built: one shuts out what another needs"
            if alone := next((name for name in targets if self.find([name], standing) is None), None):
                message = f"{alone} can never be built: {self.obstacle(alone, standing)}"
            raise condition_error("never-buildable", message)
        steps, reach = [], self.within_reach(standing)
        for name in self._trim(order, targets, standing):
            standing.add(name)
            lost = reach - self.within_reach(standing) if name in self.choices else set()
            reach -= lost
            steps.append(Step(name, tuple(filter(lost.__contains__, self.order)) if lost else ()))
        return steps

    def obstacle(self, target: str, built: Collection[str] = ()) -> str:
        """Return why no order reaches the target, in English."""
        reach, route = self.within_reach(built), {target: None}
        while True:
            name = next(reversed(route))
            if excluded_by := [each for each in self._rules.excludes[name] if each in built]:
                cause = f"is shut out by {series(dict.fromkeys(excluded_by))}"
                break
            missing = next((each for each in self._rules.needs[name] if each not in reach), None)
            if missing is None:
                cause = "has requirements that cannot all be met at once"
                break
            if missing in route:
                cause = "requires itself" if missing == name else f"needs {missing}, in a circle"
                break
            route[missing] = None
        return f"it {cause}" if name == target else f"it needs {name}, which {cause}"

    def _ancestors(self, targets: Sequence[str], *, outright: bool) -> set[str]:
        """Return the targets and what may help to reach them; with ``outright``, only what is essential."""
        found, waiting = set(targets), list(targets)
        while waiting:
            name = waiting.pop()
            self._budget.spend(self._cost[name])
            parents = needed_outright(self._rules.parts[name]) if outright else self._rules.needs[name]
            fresh = {parent for parent in parents if parent in self._cost} - found
            found |= fresh
            waiting += fresh
        return found

    def _trim(self, order: list[str], targets: Sequence[str], built: set[str]) -> list[str]:
        """Return the order without each step that the targets can do without."""
        essential = self._ancestors(targets, outright=True)
        while True:
            length = len(order)
            optional = [each for each in reversed(order) if each not in essential]
            # What the player cannot simply build goes first, if there is a way around it.
            optional.sort(key=lambda each: self._rules.buildings[each].mode in ("normal", "auto"))
            for name in optional:
                shorter = [each for each in order if each != name]
                if len(self._build_all(shorter, set(built), repeat=False)) == len(shorter):
                    order = shorter
            if len(order) == length:
                return order

    def _build_all(self, names: Sequence[str], standing: set[str], *, repeat: bool = True) -> list[str]:
        """Build as many of the names as possible, adding them to ``standing``; returns the order."""
        order: list[str] = []
        while True:
            length = len(order)
            is_consistent = self._is_consistent(standing)
            for name in names:
                if name not in standing and self._allows(name, standing, is_consistent):
                    standing.add(name)
                    order.append(name)
                    if name in self.choices:
                        is_consistent = self._is_consistent(standing)
            if len(order) == length or not repeat:
                return order

    def _is_consistent(self, standing: set[str]) -> bool:
        """True if every built building meets its requirements, so that the plain test is the engine's."""
        return all(self._may_hold(name, standing, standing) for name in standing if name in self._cost)

    def _allows(self, name: str, standing: set[str], is_consistent: bool = False) -> bool:
        if is_consistent:
            return self._may_hold(name, standing, standing)
        self._budget.spend(_STEPS_PER_TEST * len(standing) + self._cost[name])
        return self._rules.allows(name, standing)

    def _may_hold(self, name: str, available: Collection[str], built: Collection[str]) -> bool:
        self._budget.spend(self._cost[name])
        return all(self._may_be(part, True, available, built) for part in self._rules.parts[name])

    def _may_be(
        self, tree: Tree[Building], wanted: bool, available: Collection[str], built: Collection[str]
    ) -> bool:
        """True if the tree can have the wanted value, given what is ``built`` and what is ``available``."""
        if not isinstance(tree, Operator):
            name = tree.building
            if name not in self._cost:
                return wanted == (name in built or self._rules.unknown_holds(wanted))
            return name in available if wanted else name not in built
        needs_all = wanted == tree._if_empty
        for operand in tree.operands:
            if self._may_be(operand, wanted != isinstance(tree, NoneOf), available, built) != needs_all:
                return not needs_all
        return needs_all


def needed_outright(parts: Iterable[Tree[Building]]) -> Iterator[str]:
    """Yield the buildings that are needed outright, not as one of several."""
    waiting = list(parts)
    while waiting:
        node = waiting.pop()
        if not isinstance(node, Operator):
            yield node.building
        elif isinstance(node, AllOf) or (len(node.operands) == 1 and not isinstance(node, NoneOf)):
            waiting += node.operands
