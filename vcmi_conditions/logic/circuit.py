"""Trees as shared AND gates over thresholds: the form in which they are reasoned about.

A literal is the number of a variable, or its negative for the negation.
Trees that differ only in the order, grouping or repetition of operands, or by De Morgan's laws,
become the same literal.
"""

from collections.abc import Hashable, Iterable
from typing import Any

from vcmi_conditions.tree import Leaf, Operator, Tree

TRUE, FALSE = 1, -1


class Circuit:
    """A growing set of inputs, each meaning ``quantity >= bound``, and of gates over them."""

    def __init__(self) -> None:
        self.inputs: dict[int, tuple[Hashable, Any]] = {}
        self.gates: dict[int, frozenset[int]] = {}
        self._literals: dict[Hashable, int] = {}
        self._leaves: dict[Leaf, int] = {}

    def literal(self, tree: Tree[Any]) -> int:
        """Return the literal that is true exactly when the tree is true."""
        if isinstance(tree, Operator):
            return self.combine(tree, [self.literal(operand) for operand in tree.operands])
        if (known := self._leaves.get(tree)) is None:
            known = self._leaves[tree] = self._meaning(tree)
        return known

    def combine(self, operator: Operator[Any], operands: Iterable[int]) -> int:
        """Return the literal of an operator, given those of its operands."""
        unsettled = self.all_of([-each for each in operands] if operator._decisive else operands)
        return unsettled if operator._if_empty else -unsettled

    def all_of(self, literals: Iterable[int], *, splice: bool = True) -> int:
        """Return the conjunction. With ``splice``, operands that are conjunctions give their own operands."""
        operands: set[int] = set()
        for literal in literals:
            if splice and literal in self.gates:
                operands |= self.gates[literal]
            elif literal != TRUE:
                operands.add(literal)
        if FALSE in operands or any(-literal in operands for literal in operands):
            return FALSE
        if len(operands) < 2:
            return operands.pop() if operands else TRUE
        gate = self._number(key := frozenset(operands))
        self.gates[gate] = key
        return gate

    def _meaning(self, leaf: Leaf) -> int:
        bounds = []
        for quantity, low, high in leaf.ranges():
            if low is not None and high is not None and low >= high:
                return FALSE
            if low is not None:
                bounds.append(self._at_least(quantity, low))
            if high is not None:
                bounds.append(-self._at_least(quantity, high))
        return bounds[0] if len(bounds) == 1 else self.all_of(bounds)

    def _at_least(self, quantity: Hashable, bound: Any) -> int:
        literal = self._number(key := (quantity, bound))
        self.inputs[literal] = key
        return literal

    def _number(self, key: Hashable) -> int:
        return self._literals.setdefault(key, len(self._literals) + 2)
