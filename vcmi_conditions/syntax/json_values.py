"""JSON values of any shape: looking into them, pointers (RFC 6901), and merging them as the engine does."""

import re
from typing import Any, TypeGuard

from vcmi_conditions.errors import JsonPath

_ARRAY_EDIT = re.compile(r"append|appendItems|(insert|modify)@[0-9]{1,9}")


def to_pointer(path: JsonPath) -> str:
    """Return a JSON pointer such as ``/data~1gem:2/triggeredEvents``."""
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)


def member(value: Any, *keys: str) -> Any:
    """Return what lies under these keys, or None if something on the way is missing or not an object."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def members(value: Any, *keys: str) -> dict[str, Any]:
    """Return the object under these keys, or an empty one."""
    found = member(value, *keys)
    return found if isinstance(found, dict) else {}


def elements(value: Any, *keys: str) -> list[Any]:
    """Return the array under these keys, or an empty one."""
    found = member(value, *keys)
    return found if isinstance(found, list) else []


def is_number(value: Any) -> TypeGuard[int | float]:
    """True if a value is a JSON number. A boolean is not."""
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def type_name(value: Any) -> str:
    """Return a value's JSON type in words, such as ``a string`` or ``null``."""
    names = {bool: "a boolean", int: "a number", float: "a number", str: "a string", list: "an array"}
    names |= {dict: "an object", type(None): "null"}
    return names.get(type(value), f"a {type(value).__name__}")


class Override(str):
    """A key that was written ``key#override``: its value replaces what it is merged onto."""

    __slots__ = ()


def merge(base: Any, patch: Any) -> Any:
    """Return the patched value; neither argument is changed. A null stays, to mark what it has removed."""
    if isinstance(patch, dict) and isinstance(base, dict):
        merged = dict(base)
        for key, value in patch.items():
            merged[key] = value if isinstance(key, Override) else merge(base.get(key), value)
        return merged
    if isinstance(base, list) and is_array_edit(patch):
        return _edit(list(base), patch)
    return patch


def is_array_edit(patch: Any) -> bool:
    """True if a value is an object made of the keys that edit an array."""
    return isinstance(patch, dict) and all(map(_ARRAY_EDIT.fullmatch, patch))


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
