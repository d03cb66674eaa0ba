"""Satisfiability and equivalence of trees, given what their leaves imply about one another."""

from typing import Any

from vcmi_conditions.logic.circuit import Circuit
from vcmi_conditions.logic.solver import Budget, Solver, is_satisfiable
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
    root = circuit.literal(tree)
    literals = {leaf: circuit.literal(leaf) for leaf in tree.leaves()}
    solver = Solver(circuit, [root, *literals.values()], budget)
    solver.add_clause([root])
    if not solver.solve():
        return None
    return {leaf: literal in solver.assignment for leaf, literal in literals.items()}


def equivalent(a: Tree[Any], b: Tree[Any]) -> bool:
    """True if two trees agree in every situation. Raises ConditionError if that is too complex to decide."""
    require_tree(a, "a")
    require_tree(b, "b")
    circuit, budget = Circuit(), Budget(nodes=size(a) + size(b))
    return are_equivalent(circuit, circuit.literal(a), circuit.literal(b), budget)


def are_equivalent(circuit: Circuit, a: int, b: int, budget: Budget) -> bool:
    """True if two literals always have the same value."""
    differences = (circuit.all_of(pair) for pair in ((a, -b), (-a, b)))
    return a == b or not any(is_satisfiable(circuit, each, budget) for each in differences)
