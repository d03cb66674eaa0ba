"""How the engine lays one JSON value over another."""

import re
from typing import Any

from vcmi_conditions.syntax.scalars import Override

_POSITIONED = re.compile(r"(insert|modify)@([0-9]{1,9})")


def merge(base: Any, patch: Any) -> Any:
    """The patched value; neither argument is changed. A null stays, to mark what it has removed."""
    if isinstance(patch, dict) and isinstance(base, dict):
        merged = dict(base)
        for key, value in patch.items():
            merged[key] = value if isinstance(key, Override) else merge(base.get(key), value)
        return merged
    if isinstance(base, list) and is_array_edit(patch):
        return _edit(list(base), patch)
    return patch


def is_array_edit(patch: Any) -> bool:
    """Whether a value is an object made of the keys that edit an array."""
    return isinstance(patch, dict) and all(
        key in ("append", "appendItems") or _POSITIONED.fullmatch(key) for key in patch
    )


def _edit(items: list[Any], patch: dict[str, Any]) -> list[Any]:
    for key, value in sorted(patch.items()):
        if key == "append":
            items.append(value)
        elif key == "appendItems":
            items += value if isinstance(value, list) else []
        else:
            action, _, number = key.partition("@")
            index = int(number) - 1
            if action == "insert" and 0 <= index <= len(items):
                items.insert(index, value)
            elif action == "modify" and 0 <= index < len(items):
                items[index] = merge(items[index], value)
    return items
