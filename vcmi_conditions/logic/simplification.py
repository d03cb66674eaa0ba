"""A smaller tree with the same truth table."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from vcmi_conditions.errors import ConditionError
from vcmi_conditions.logic.circuit import FALSE, TRUE, Circuit
from vcmi_conditions.logic.reasoning import are_equivalent, size
from vcmi_conditions.logic.solver import Budget, TooComplexError, constant_value
from vcmi_conditions.tree import OPERATORS, AllOf, AnyOf, L, NoneOf, Operator, Tree, constant, require_tree

_MOST_ROUNDS = 12
_SMALL_TREE = 64
_PROOF_STEPS = 300_000


def simplify(tree: Tree[L]) -> Tree[L]:
    """Return the tree without needless operators, and without operands that the others make redundant.

    The leaves that stay keep their spelling. A tree that is always true becomes ``AllOf()``, and one that
    never is ``AnyOf()``. The result has no noneOf directly inside a noneOf.
    """
    require_tree(tree)
    circuit, budget = Circuit(), Budget(_PROOF_STEPS, nodes=size(tree))
    # Lifting one noneOf out of another can add a level; at the limit of nesting the tree stays as it is.
    with suppress(ConditionError):
        tree = _reduce(tree, circuit)
        with suppress(TooComplexError):
            if (value := constant_value(circuit, circuit.literal(tree), budget)) is not None:
                return constant(value)
            while size(tree) <= _SMALL_TREE and (smaller := _drop_operand(tree, circuit, budget)) is not None:
                tree = _reduce(smaller, circuit)
    return tree


def _reduce(tree: Tree[L], circuit: Circuit) -> Tree[L]:
    """Reduce each operand by those before it, then by those after it, until nothing changes."""
    for _ in range(_MOST_ROUNDS):
        before = tree
        for direction in (1, -1):
            tree = _Assumptions(circuit, direction).reduce(tree)[0]
        if tree == before:
            break
    return tree


class _Assumptions:
    """What may be assumed at a place in a tree, because otherwise that place would not matter."""

    def __init__(self, circuit: Circuit, direction: int) -> None:
        self._circuit = circuit
        self._direction = direction
        self._known = {TRUE}
        self._bounds: dict[tuple[Hashable, bool], Any] = {}
        self._undo: list[tuple[int, Any]] = []

    def reduce(self, tree: Tree[L]) -> tuple[Tree[L], int]:
        """Return the reduced tree, and its literal."""
        if isinstance(tree, Operator):
            mark, operands, literals = len(self._undo), [], []
            for written in tree.operands[:: self._direction]:
                operand, literal = self.reduce(written)
                undecided = -literal if tree._decisive else literal
                if undecided != TRUE:
                    operands.append(operand)
                    literals.append(literal)
                    self._assume(undecided)
            self._forget_since(mark)
            literal = self._circuit.combine(tree, literals)
            tree = _flatten(tree, operands[:: self._direction])
        else:
            literal = self._circuit.literal(tree)
        value = self._value(literal)
        return (tree, literal) if value is None else (constant(value), TRUE if value else FALSE)

    def _value(self, literal: int, *, look_inside: bool = True) -> bool | None:
        if literal in self._known or -literal in self._known:
            return literal in self._known
        if threshold := self._circuit.inputs.get(abs(literal)):
            quantity, bound = threshold
            low, high = self._bounds.get((quantity, True)), self._bounds.get((quantity, False))
            if low is not None and low >= bound:
                return literal > 0
            if high is not None and high <= bound:
                return literal < 0
        elif look_inside:
            values = {self._value(each, look_inside=False) for each in self._circuit.gates[abs(literal)]}
            if False in values or values == {True}:
                return (False not in values) == (literal > 0)
        return None

    def _assume(self, literal: int) -> None:
        if self._value(literal, look_inside=False) is not None:
            return
        self._known.add(literal)
        previous = None
        if threshold := self._circuit.inputs.get(abs(literal)):
            previous = self._bounds.get(side := (threshold[0], literal > 0))
            self._bounds[side] = threshold[1]
        self._undo.append((literal, previous))
        for operand in self._circuit.gates.get(literal, ()):
            self._assume(operand)

    def _forget_since(self, mark: int) -> None:
        while len(self._undo) > mark:
            literal, previous = self._undo.pop()
            self._known.remove(literal)
            if threshold := self._circuit.inputs.get(abs(literal)):
                self._bounds[threshold[0], literal > 0] = previous


def _flatten(operator: Operator[L], operands: list[Tree[L]]) -> Tree[L]:
    """Return the operator over reduced operands, with no more nodes than it needs."""
    if isinstance(operator, NoneOf):
        operands = _spliced(AnyOf, operands)
        lifted = [~operand for operand in operands if isinstance(operand, NoneOf)]
        rest = [operand for operand in operands if not isinstance(operand, NoneOf)]
        return _flatten(AllOf(), [*lifted, NoneOf(*rest)] if rest else lifted)
    operands = _spliced(type(operator), operands)
    return operands[0] if len(operands) == 1 else OPERATORS[operator.name](*operands)


def _spliced(kind: type[Operator[Any]], operands: list[Tree[L]]) -> list[Tree[L]]:
    """Return the operands, with each of this kind replaced by its own."""
    return list(chain(*[each.operands if isinstance(each, kind) else [each] for each in operands]))


def _drop_operand(tree: Tree[L], circuit: Circuit, budget: Budget) -> Tree[L] | None:
    """Return the tree without one operand that provably makes no difference, or None if it has none."""
    literal = circuit.literal(tree)
    for smaller in _without_one_operand(tree):
        if are_equivalent(circuit, literal, circuit.literal(smaller), budget):
            return smaller
    return None


def _without_one_operand(tree: Tree[L]) -> Iterator[Tree[L]]:
    if isinstance(tree, Operator):
        for index in reversed(range(len(tree.operands))):
            before, after = tree.operands[:index], tree.operands[index + 1 :]
            yield type(tree)(*before, *after)
            for operand in _without_one_operand(tree.operands[index]):
                yield type(tree)(*before, operand, *after)
