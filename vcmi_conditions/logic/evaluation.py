"""The value of a tree, given the values of its leaves."""

from collections.abc import Callable, Container, Mapping
from typing import Any, TypeAlias

from vcmi_conditions.errors import type_error
from vcmi_conditions.tree import L, Leaf, Operator, Tree, require_tree

LeafValues: TypeAlias = Callable[[L], object] | Container[Any]
"""Which leaves hold: a function of a leaf, a set of the true leaves, or a mapping of leaves to values."""


def as_function(holds: LeafValues[L]) -> Callable[[L], object]:
    """Return the function that gives a leaf's value. A leaf that a set or mapping lacks is false."""
    if callable(holds):
        return holds
    true_leaves = _true_leaves(holds, "holds", "a function of a leaf, a set of leaves or a mapping")
    return lambda leaf: any(key in true_leaves for key in _lookup_keys(leaf))


def _true_leaves(values: Any, argument: str, expected: str) -> Container[Any]:
    if isinstance(values, Mapping):
        return {leaf for leaf, value in values.items() if value}
    # In a string, "in" would find "fort" in "fortress".
    if not isinstance(values, Container) or isinstance(values, str | bytes):
        raise type_error(argument, expected, values)
    return values


def _lookup_keys(leaf: Leaf) -> tuple[Leaf | str, ...]:
    """Return what stands for a leaf in a set. A leaf without fields is also found by its name."""
    if not isinstance(leaf._key, str) or leaf != leaf._key:
        return (leaf,)
    # A string is hashed without a call into Python, and still finds the leaf, which is equal to it.
    return (leaf._key,) if leaf.name == leaf._key else (leaf.name, leaf._key)


def evaluate(tree: Tree[L], holds: LeafValues[L]) -> bool:
    """True if the tree is true. ``holds`` is asked about leaves in order, until the answer is certain."""
    require_tree(tree)
    return _evaluate(tree, as_function(holds))


def _evaluate(tree: Tree[L], holds: Callable[[L], object]) -> bool:
    if not isinstance(tree, Operator):
        return bool(holds(tree))
    for operand in tree.operands:
        if _evaluate(operand, holds) is tree._decisive:
            return not tree._if_empty
    return tree._if_empty


def evaluate_partly(tree: Tree[L], holds: Callable[[L], bool | None]) -> bool | None:
    """Return the tree's value if the leaves that are known settle it. None stands for unknown."""
    if not isinstance(tree, Operator):
        return holds(tree)
    result: bool | None = tree._if_empty
    for operand in tree.operands:
        value = evaluate_partly(operand, holds)
        if value is tree._decisive:
            return not tree._if_empty
        if value is None:
            result = None
    return result


def reasons(tree: Tree[L], holds: Callable[[L], object]) -> dict[L, bool]:
    """Return the leaves that gave the tree its value, each with its own."""
    return _value_and_reasons(tree, holds)[1]


def _value_and_reasons(tree: Tree[L], holds: Callable[[L], object]) -> tuple[bool, dict[L, bool]]:
    if not isinstance(tree, Operator):
        value = bool(holds(tree))
        return value, {tree: value}
    together: dict[L, bool] = {}
    for operand in tree.operands:
        value, leaves = _value_and_reasons(operand, holds)
        if value is tree._decisive:
            return not tree._if_empty, leaves
        together |= leaves
    return tree._if_empty, together


def predicate(tree: Tree[Any]) -> Callable[[Container[Any]], bool]:
    """Compile the tree to a fast function of the set of true leaves, or of a mapping of leaves to values.

    A name stands for a leaf without fields.
    """
    require_tree(tree)
    first = _compile(tree, True, False)

    def holds(true_leaves: Container[Any]) -> bool:
        if type(true_leaves) is not set:
            true_leaves = _true_leaves(true_leaves, "true_leaves", "a set of leaves or names, or a mapping")
        step = first
        while step is not True and step is not False:
            leaf, if_true, if_false = step
            step = if_true if leaf in true_leaves else if_false
        return step

    return holds


def _compile(tree: Tree[Any], if_true: Any, if_false: Any) -> Any:
    """Turn the operators into jumps. A step is a result, or a leaf and the step to take on either answer."""
    if isinstance(tree, Operator):
        step, settled = (if_true, if_false) if tree._if_empty else (if_false, if_true)
        for operand in reversed(tree.operands):
            step = _compile(operand, settled, step) if tree._decisive else _compile(operand, step, settled)
        return step
    step = if_false
    for key in _lookup_keys(tree):
        step = key, if_true, step
    return step
