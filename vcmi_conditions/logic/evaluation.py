"""The value of a tree, given the values of its leaves."""

from collections.abc import Callable, Container
from typing import Any

from vcmi_conditions.errors import type_error
from vcmi_conditions.tree import L, Operator, Tree, require_function, require_tree


def evaluate(tree: Tree[L], holds: Callable[[L], object]) -> bool:
    """True if the tree is true. ``holds`` is asked about leaves in order, until the answer is certain."""
    require_tree(tree)
    require_function(holds, "holds")
    return _evaluate(tree, holds)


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
    """Compile the tree to a fast function of the set of true leaves.

    A name in the set stands for a leaf without fields.
    """
    require_tree(tree)
    first = _compile(tree, True, False)

    def holds(true_leaves: Container[Any]) -> bool:
        # In a string, "in" would find "fort" in "fortress".
        if type(true_leaves) is not set and not _is_collection(true_leaves):
            raise type_error("true_leaves", "a set of leaves or names", true_leaves)
        step = first
        while step is not True and step is not False:
            leaf, if_true, if_false = step
            step = if_true if leaf in true_leaves else if_false
        return step

    return holds


def _is_collection(value: object) -> bool:
    return hasattr(value, "__contains__") and not isinstance(value, (str, bytes))


def _compile(tree: Tree[Any], if_true: Any, if_false: Any) -> Any:
    """Turn the operators into jumps. A step is a result, or a leaf and the step to take on either answer."""
    if isinstance(tree, Operator):
        step, settled = (if_true, if_false) if tree._if_empty else (if_false, if_true)
        for operand in reversed(tree.operands):
            step = _compile(operand, settled, step) if tree._decisive else _compile(operand, step, settled)
        return step
    if not isinstance(tree._key, str) or tree != tree._key:
        return tree, if_true, if_false
    # A string is hashed without a call into Python, and still finds the leaf, which is equal to it.
    if tree.name != tree._key:
        if_false = tree.name, if_true, if_false
    return tree._key, if_true, if_false
