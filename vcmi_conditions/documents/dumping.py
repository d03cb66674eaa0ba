"""``dumps`` and ``to_json``: a tree, an event or a header as text or as a JSON value."""

from typing import Any, overload

from vcmi_conditions.errors import require_type
from vcmi_conditions.objectives.map_header import Event, MapHeader, write_event, write_header
from vcmi_conditions.syntax.trees import write_tree
from vcmi_conditions.syntax.writer import write_lines
from vcmi_conditions.tree import Leaf, Operator, Tree


@overload
def to_json(tree: Tree[Any]) -> list[Any]: ...
@overload
def to_json(tree: Event | MapHeader) -> dict[str, Any]: ...
def to_json(tree: Tree[Any] | Event | MapHeader) -> list[Any] | dict[str, Any]:
    """Return a tree, an event or a header as plain lists and dicts, spelt as it was given.

    An event's name is its key under ``triggeredEvents``, and so no part of its JSON.
    """
    expected = "a tree (loads and from_json make one), an Event or a MapHeader"
    require_type(tree, Leaf | Operator | Event | MapHeader, "tree", expected)
    if isinstance(tree, Event):
        return write_event(tree)
    return write_header(tree) if isinstance(tree, MapHeader) else write_tree(tree)


def dumps(tree: Tree[Any] | Event | MapHeader) -> str:
    """Return a tree, an event or a header as JSON that is safe for the engine.

    Raises ConditionError, naming the place, for text that the engine's dialect cannot hold.
    """
    return "\n".join(write_lines(to_json(tree)))
