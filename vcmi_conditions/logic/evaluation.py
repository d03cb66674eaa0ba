"""The value of a tree, given the values of its leaves."""

from collections.abc import Callable, Container
from typing import Any

from vcmi_conditions.tree import L, Operator, Tree


def evaluate(tree: Tree[L], holds: Callable[[L], object]) -> bool:
    """Whether the tree is true. ``holds`` is asked about leaves in order, until the answer is certain."""
    if not isinstance(tree, Operator):
        return bool(holds(tree))
    for operand in tree.operands:
        if evaluate(operand, holds) is tree._decisive:
            return not tree._if_empty
    return tree._if_empty


def evaluate_partly(tree: Tree[L], holds: Callable[[L], bool | None]) -> bool | None:
    """The tree's value if the leaves that are known settle it. None stands for unknown."""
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
    """The leaves that gave the tree its value, each with its own."""
    return _justify(tree, holds)[1]


def _justify(tree: Tree[L], holds: Callable[[L], object]) -> tuple[bool, dict[L, bool]]:
    if not isinstance(tree, Operator):
        value = bool(holds(tree))
        return value, {tree: value}
    together: dict[L, bool] = {}
    for operand in tree.operands:
        value, leaves = _justify(operand, holds)
        if value is tree._decisive:
            return not tree._if_empty, leaves
        together |= leaves
    return tree._if_empty, together


def predicate(tree: Tree[Any]) -> Callable[[Container[Any]], bool]:
    """Compile the tree to a fast function of the set of true leaves.

    A name in the set stands for a leaf without fields.
    """
    first = _link(tree, True, False)

    def holds(true_leaves: Container[Any]) -> bool:
        step = first
        while step is not True and step is not False:
            leaf, if_true, if_false = step
            step = if_true if leaf in true_leaves else if_false
        return step

    return holds


def _link(tree: Tree[Any], if_true: Any, if_false: Any) -> Any:
    """Turn the operators into jumps. A step is a result, or a leaf and the step to take on either answer."""
    if isinstance(tree, Operator):
        step, settled = (if_true, if_false) if tree._if_empty else (if_false, if_true)
        for operand in reversed(tree.operands):
            step = _link(operand, settled, step) if tree._decisive else _link(operand, step, settled)
        return step
    if not isinstance(tree._key, str) or tree != tree._key:
        return tree, if_true, if_false
    # A string is hashed without a call into Python, and still finds the leaf, which is equal to it.
    if tree.name != tree._key:
        if_false = tree.name, if_true, if_false
    return tree._key, if_true, if_false
