"""Trees, lists of names and suggestions in English."""

from typing import Any

from _lintkit.wording import printable, quote, series
from vcmi_conditions.tree import Operator, Tree, require_tree

_MOST_NAMED = 8
# By the value of an operand that settles the operator, and whether no operand may have that value.
_HEADINGS = {
    (False, True): "all of these hold:",
    (True, False): "at least one of these holds:",
    (True, True): "none of these holds:",
    (False, False): "at least one of these does not hold:",
}


def some_of(names: list[str]) -> str:
    """Return the first few names, and a count of the rest."""
    rest = len(names) - _MOST_NAMED
    return series(names if rest < 2 else [*names[:_MOST_NAMED], f"{rest:,} more"])


def suggest(meant: str | None) -> str:
    """Return ``; did you mean "fort"?``, or nothing."""
    return f"; did you mean {quote(meant, 200)}?" if meant else ""


def explain(tree: Tree[Any]) -> str:
    """Return in English when the tree is true: one clause, or an indented list of clauses."""
    require_tree(tree)
    lines: list[str] = []
    _explain(tree, True, 0, lines)
    return "\n".join(lines)


def _explain(tree: Tree[Any], holds: bool, level: int, lines: list[str]) -> None:
    margin = f"{'  ' * level}- " if level else ""
    if not isinstance(tree, Operator):
        lines.append(margin + printable(tree.describe(holds)))
    elif not tree.operands:
        lines.append(margin + ("always" if tree._if_empty == holds else "never"))
    elif len(tree.operands) == 1:
        _explain(tree.operands[0], holds == (tree._decisive != tree._if_empty), level, lines)
    else:
        lines.append(margin + _HEADINGS[tree._decisive, tree._if_empty == holds])
        for operand in tree.operands:
            _explain(operand, True, level + 1, lines)
