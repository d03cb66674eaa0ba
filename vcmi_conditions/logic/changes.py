"""The fewest leaves that must change for a tree to become true."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain, islice, product
from typing import Generic, TypeVar

from vcmi_conditions.errors import require_type
from vcmi_conditions.logic.circuit import FALSE, TRUE, Circuit
from vcmi_conditions.logic.evaluation import LeafValues, as_function, evaluate
from vcmi_conditions.logic.reasoning import size
from vcmi_conditions.logic.solver import Budget, Solver
from vcmi_conditions.tree import L, Operator, Tree, require_tree

T = TypeVar("T")


def smallest_changes(tree: Tree[L], holds: LeafValues[L], *, limit: int = 20) -> list[dict[L, bool]]:
    """Return up to ``limit`` ways to make the tree true by changing as few of its leaves as possible.

    Each way gives the leaves that change their new values; a leaf that must follow another is among them.
    A true tree gives ``[{}]``, and one that can never be true ``[]``.
    Raises ConditionError if the tree is too complex to decide.
    """
    require_tree(tree)
    test = as_function(holds)
    require_type(limit, int, "limit")
    if limit < 1:
        raise ValueError("limit must be at least 1")
    now = {leaf: bool(test(leaf)) for leaf in dict.fromkeys(tree.leaves())}
    if evaluate(tree, now.__getitem__):
        return [{}]
    budget = Budget(nodes=4 * size(tree))
    order = {leaf: index for index, leaf in enumerate(now)}
    ways = [sorted(way, key=order.__getitem__) for way in _Search(now, limit, budget).ways(tree, True)]
    ways.sort(key=lambda way: [order[leaf] for leaf in way])
    return [{leaf: not now[leaf] for leaf in way} for way in ways]


class _Search(Generic[L]):
    """Parts that share nothing are solved apart, in linear time; the solver takes the rest."""

    def __init__(self, now: dict[L, bool], limit: int, budget: Budget) -> None:
        self._now = now
        self._limit = limit
        self._budget = budget
        self._circuit = Circuit()
        self._related = _clusters(list(now), lambda leaf: [each.quantity for each in leaf.ranges()])
        self._group_of = {leaf: number for number, group in enumerate(self._related) for leaf in group}

    def ways(self, tree: Tree[L], wanted: bool) -> list[frozenset[L]]:
        """Return the smallest sets of leaves whose change gives the tree the wanted value."""
        if not isinstance(tree, Operator):
            if self._now[tree] == wanted:
                return [frozenset()]
            if self._has_related(tree) or abs(self._circuit.literal(tree)) not in self._circuit.inputs:
                return self._solve(tree, wanted)
            return [frozenset([tree])]
        needs_all = wanted == tree._if_empty

        def shared_keys(operand: Tree[L]) -> list[int]:
            # Alternatives may share leaves freely, unless changing one changes others too.
            return [self._group_of[leaf] for leaf in operand.leaves() if needs_all or self._has_related(leaf)]

        parts = []
        for cluster in _clusters(tree.operands, shared_keys):
            if len(cluster) == 1:
                parts.append(self.ways(cluster[0], tree._decisive != needs_all))
            else:
                parts.append(self._solve(type(tree)(*cluster), wanted))
        if needs_all:
            return [frozenset(chain(*choice)) for choice in islice(product(*parts), self._limit)]
        options = dict.fromkeys(chain(*parts))
        fewest = min(map(len, options), default=0)
        return [way for way in options if len(way) == fewest][: self._limit]

    def _has_related(self, leaf: L) -> bool:
        return len(self._related[self._group_of[leaf]]) > 1

    def _solve(self, tree: Tree[L], wanted: bool) -> list[frozenset[L]]:
        circuit = self._circuit
        goal = circuit.literal(tree) * (1 if wanted else -1)
        numbers = dict.fromkeys(self._group_of[leaf] for leaf in tree.leaves())
        leaves = [leaf for number in numbers for leaf in self._related[number]]
        changed = {leaf: circuit.literal(leaf) * (-1 if self._now[leaf] else 1) for leaf in leaves}

        def solver_for(*required: int) -> Solver:
            unchanged = [-literal for literal in changed.values()]
            solver = Solver(circuit, [*required, *unchanged], self._budget, prefer=unchanged)
            for literal in required:
                solver.add_clause([literal])
            return solver

        solver = solver_for(goal)
        if not solver.solve():
            return []
        free = [literal for literal in changed.values() if not solver.is_forced(literal)]
        fewest = sum(literal in solver.assignment for literal in free)
        at_least = self._counter(free, fewest + 1)
        while fewest and (solver := solver_for(goal, -at_least[fewest])).solve():
            fewest = sum(literal in solver.assignment for literal in free)
        solver = solver_for(goal, -at_least[fewest + 1])
        ways: list[frozenset[L]] = []
        while len(ways) < self._limit and solver.solve():
            ways.append(frozenset(leaf for leaf in leaves if changed[leaf] in solver.assignment))
            solver.add_clause([-changed[leaf] for leaf in ways[-1]])
        return ways

    def _counter(self, literals: list[int], most: int) -> list[int]:
        """Return for each count up to ``most`` the literal that at least so many of the literals are true."""
        self._budget.spend(10 * len(literals) * most)
        at_least = [TRUE] + [FALSE] * most
        for literal in literals:
            for count in range(most, 0, -1):
                reached = self._circuit.all_of([at_least[count - 1], literal], splice=False)
                at_least[count] = -self._circuit.all_of([-at_least[count], -reached], splice=False)
        return at_least


def _clusters(items: Sequence[T], shared_keys: Callable[[T], Iterable[Hashable]]) -> list[list[T]]:
    """Return the items in groups, so that two which share a key are in one group."""
    leader = list(range(len(items)))

    def find(index: int) -> int:
        while leader[index] != index:
            leader[index] = index = leader[leader[index]]
        return index

    first: dict[Hashable, int] = {}
    for index, item in enumerate(items):
        for key in shared_keys(item):
            leader[find(index)] = find(first.setdefault(key, index))
    groups: defaultdict[int, list[T]] = defaultdict(list)
    for index, item in enumerate(items):
        groups[find(index)].append(item)
    return list(groups.values())
