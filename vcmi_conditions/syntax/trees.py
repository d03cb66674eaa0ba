"""Trees from JSON values, and back."""

import re
from collections.abc import Iterator
from typing import Any

from _lintkit.diagnostics import Severity
from _lintkit.limits import MAX_NESTING
from _lintkit.wording import closest, quote
from vcmi_conditions.english import suggest
from vcmi_conditions.errors import Finding, JsonPath, declare, too_deep, under
from vcmi_conditions.fields import NO_FIELDS, copy_json
from vcmi_conditions.repairs import AddOperator, Repair, Replace, Wrap
from vcmi_conditions.syntax.json_values import type_name
from vcmi_conditions.tree import OPERATORS, L, Operator, Tree

MALFORMED_NODE = declare(
    "malformed-node", Severity.ERROR, "`[]`, null, an object or a bare string as a node crashes the engine."
)
MISSING_OPERATOR = declare(
    "missing-operator", Severity.WARNING, 'Of `["a", "b"]` only `a` counts, and of `[["a"], ["b"]]` nothing.'
)
UNKNOWN_OPERATOR = declare(
    "unknown-operator", Severity.WARNING, "A misspelt operator reads as a leaf, and its operands are lost."
)
IGNORED_ITEM = declare("ignored-item", Severity.WARNING, "The engine ignores an extra item in a leaf.")
WRONG_TYPE = declare(
    "wrong-type", Severity.WARNING, "A value of the wrong JSON type reads as 0 or as nothing."
)

_NAME = re.compile(r"[\w.:-]+")
_SYNONYMS = {"and": "allOf", "all": "allOf", "or": "anyOf", "any": "anyOf", "not": "noneOf", "none": "noneOf"}
_SYNONYMS |= {name.lower(): name for name in OPERATORS}


def write_tree(tree: Tree[Any]) -> list[Any]:
    """Return the tree as plain lists and dicts, with every name and field spelt as it was given."""
    if isinstance(tree, Operator):
        return [tree.name, *[write_tree(operand) for operand in tree.operands]]
    return [tree.name] if tree.fields is NO_FIELDS else [tree.name, copy_json(tree.fields)]


def read_tree(value: Any, leaf: type[L], findings: list[Finding], path: JsonPath = ()) -> Tree[L] | None:
    """Return the tree that the engine makes of a value, or None if it crashes. Faults go to ``findings``.

    Operand ``n`` of the result is item ``n + 1`` of the value.
    """
    if not isinstance(value, (list, tuple)) or not value:
        findings.append(_malformed(value, path))
        return None
    name = value[0]
    if isinstance(name, str) and name in OPERATORS:
        if len(path) >= MAX_NESTING:
            raise too_deep()
        operands = [read_tree(value[at], leaf, findings, (*path, at)) for at in range(1, len(value))]
        whole = [operand for operand in operands if operand is not None]
        return OPERATORS[name](*whole) if len(whole) == len(operands) else None
    if not isinstance(name, str):
        message = f"this array starts with {type_name(name)}; the engine reads all of it as one unknown leaf"
        fix, repair = 'start it with "allOf", "anyOf" or a name', _add_operator(value, to_parent=False)
        findings.append(Finding(MISSING_OPERATOR, path, message, fix, repair=repair))
        return leaf("")
    has_fields = len(value) > 1 and isinstance(value[1], dict)
    if len(value) > 1 + has_fields:
        findings.append(_extra_item(value, 1 + has_fields, path))
    result = leaf(name, value[1] if has_fields else {} if len(value) > 1 else NO_FIELDS)
    if has_fields:
        findings += under(path, result._field_problems())
    return result


def _malformed(value: Any, path: JsonPath) -> Finding:
    what, fix = type_name(value), None
    repair: Repair | None = None
    if isinstance(value, (list, tuple)):
        what, fix = "an empty array", 'remove it, or write [ "allOf" ] for no condition'
        repair = Replace(("allOf",))
    elif isinstance(value, str):
        fix = f"write [ {quote(value)} ]"
        repair = Wrap(safe=True) if _NAME.fullmatch(value) and value.lower() not in _SYNONYMS else None
    message = f"a node is an array that starts with a name; the engine crashes on {what} in its place"
    return Finding(MALFORMED_NODE, path, message, fix, repair=repair)


def _extra_item(leaf: Any, index: int, path: JsonPath) -> Finding:
    name, item = leaf[0], leaf[index]
    repair: Repair | None
    if isinstance(item, (str, list, tuple)):
        meant = _SYNONYMS.get(name.lower()) or (None if isinstance(item, str) else closest(name, OPERATORS))
        if meant and index == 1:
            message = f"{quote(name)} is not an operator, so the engine reads a leaf and ignores the operands"
            repair = Replace(meant, safe=name.lower() == meant.lower())
            return Finding(UNKNOWN_OPERATOR, (*path, 0), message + suggest(meant), repair=repair)
        lost = quote(item) if isinstance(item, str) else "what follows"
        message = f"there is no operator, so the engine tests only {quote(name)} and ignores {lost}"
        fix, repair = 'write [ "allOf", [ "a" ], [ "b" ] ]', _add_operator(leaf, to_parent=True)
        return Finding(MISSING_OPERATOR, (*path, index), message, fix, repair=repair)
    message = f"a leaf is a name and one object of fields; the engine ignores {type_name(item)} here"
    return Finding(IGNORED_ITEM, (*path, index), message)


def _add_operator(items: Any, *, to_parent: bool) -> Repair | None:
    return AddOperator(to_parent) if all(isinstance(item, (str, list)) for item in items) else None


def with_paths(tree: Tree[Any]) -> Iterator[tuple[JsonPath, Tree[Any]]]:
    """Yield every node in written order, with its path in the tree's JSON."""
    waiting: list[tuple[JsonPath, Tree[Any]]] = [((), tree)]
    while waiting:
        path, node = waiting.pop()
        yield path, node
        if isinstance(node, Operator):
            waiting += [((*path, at), node.operands[at - 1]) for at in range(len(node.operands), 0, -1)]
