"""Satisfiability and equivalence of trees, given what their leaves imply about one another."""

from typing import Any

from vcmi_conditions.logic.circuit import Circuit
from vcmi_conditions.logic.solver import Budget, Solver, can_hold
from vcmi_conditions.tree import L, Tree, require_tree


def size(tree: Tree[Any]) -> int:
    """Return the number of nodes."""
    return sum(1 for _ in tree.walk())


def witness(tree: Tree[L]) -> dict[L, bool] | None:
    """Return a value for each leaf that makes the tree true, or None if it can never be true.

    Raises ConditionError if the tree is too complex to decide.
    """
    require_tree(tree)
    circuit, budget = Circuit(), Budget(nodes=size(tree))
    root = circuit.signal(tree)
    signals = {leaf: circuit.signal(leaf) for leaf in tree.leaves()}
    solver = Solver(circuit, [root, *signals.values()], budget)
    solver.require([root])
    return {leaf: signal in solver.on for leaf, signal in signals.items()} if solver.solve() else None


def equivalent(a: Tree[Any], b: Tree[Any]) -> bool:
    """True if two trees agree in every situation. Raises ConditionError if that is too complex to decide."""
    require_tree(a, "a")
    require_tree(b, "b")
    circuit, budget = Circuit(), Budget(nodes=size(a) + size(b))
    return same_signal(circuit, circuit.signal(a), circuit.signal(b), budget)


def same_signal(circuit: Circuit, a: int, b: int, budget: Budget) -> bool:
    """True if two signals are always on together."""
    return a == b or not any(can_hold(circuit, circuit.all_of(pair), budget) for pair in ((a, -b), (-a, b)))
