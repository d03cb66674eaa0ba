"""Values and trees as text that the engine reads back unchanged."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from _lintkit.wording import quote
from vcmi_conditions.errors import JsonPath, condition_error
from vcmi_conditions.syntax.json_values import Override, to_pointer
from vcmi_conditions.tree import OPERATORS

WIDTH = 80

# The engine has no \u escape, and drops these if they are written raw. Surrogates are not UTF-8.
_UNWRITABLE = re.compile("[\x00-\x07\x0b\x0e-\x1f\ud800-\udfff]")


class Comments(NamedTuple):
    """The comments of a node: on the lines above it, and at the end of its first line."""

    above: list[str]
    beside: list[str]


def write_lines(
    value: Any, indent: str = "\t", comments: Mapping[JsonPath, Comments] | None = None
) -> list[str]:
    """Return the lines of any JSON value. ``comments`` are those on the nodes of a tree."""
    layout = _Layout(indent, comments or {})
    layout.write(value, (), 0, "", "")
    return layout.lines


class _Layout:
    def __init__(self, indent: str, comments: Mapping[JsonPath, Comments]) -> None:
        self.lines: list[str] = []
        self._indent = indent
        self._comments = comments
        self._spread = {path[:length] for path in comments for length in range(len(path))}

    def write(self, value: Any, path: JsonPath, level: int, label: str, comma: str) -> None:
        margin = self._indent * level
        above, beside = self._comments.get(path, ((), ()))
        self.lines += [margin + comment for comment in above]
        ending = "".join(f" {comment}" for comment in beside)
        if _takes_several_lines(value):
            self.lines.append(f"{margin}{label}{{")
            for number, (key, item) in enumerate(value.items(), 1):
                separator = "," if number < len(value) else ""
                self.write(item, (*path, key), level + 1, f"{write_key(key, path)} : ", separator)
            self.lines.append(f"{margin}}}{comma}")
        elif _has_operands(value) and (ending or path in self._spread or not _is_short(value, path)):
            self.lines += f"{margin}{label}[", f'{margin}{self._indent}"{value[0]}",{ending}'
            for index in range(1, len(value)):
                self.write(value[index], (*path, index), level + 1, "", "," if index < len(value) - 1 else "")
            self.lines.append(f"{margin}]{comma}")
        else:
            self.lines.append(f"{margin}{label}{_inline(value, path)}{comma}{ending}")


def _takes_several_lines(value: Any) -> bool:
    """True for an object of several members, or whose only member is such an object."""
    return isinstance(value, dict) and (len(value) > 1 or any(map(_takes_several_lines, value.values())))


def _has_operands(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 1 and isinstance(value[0], str) and value[0] in OPERATORS


def _is_short(value: list[Any], path: JsonPath) -> bool:
    # Counting nodes first keeps a large tree from being written out once for each of its levels.
    nodes = [value]
    for node in nodes:
        if _has_operands(node):
            nodes += node[1:WIDTH]
        if len(nodes) * len('[ "" ]') > WIDTH:
            return False
    return len(_inline(value, path)) <= WIDTH


def _inline(value: Any, path: JsonPath) -> str:
    if isinstance(value, list) and value:
        return f"[ {', '.join([_inline(item, (*path, at)) for at, item in enumerate(value)])} ]"
    if isinstance(value, dict) and value:
        pairs = [f"{write_key(key, path)} : {_inline(item, (*path, key))}" for key, item in value.items()]
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, str) and (bad := _UNWRITABLE.search(value)):
        raise _unwritable(path, f"the engine's JSON cannot hold the {quote(bad[0])} in {quote(value)}")
    return json.dumps(value, ensure_ascii=False)


def write_key(key: str, path: JsonPath) -> str:
    """Return a key of the object at a path, in quotes."""
    if "#" in key:
        raise _unwritable((*path, key), f"the engine would cut the key {quote(key)} at the #")
    return _inline(f"{key}#override" if isinstance(key, Override) else key, (*path, key))


def _unwritable(path: JsonPath, problem: str) -> Exception:
    return condition_error("unwritable-text", f"{problem}, at {to_pointer(path)}", path=to_pointer(path))
