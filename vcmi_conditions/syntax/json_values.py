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
    if not isinstance(patch, dict) or base is None:
        return patch
    if isinstance(base, list):
        return edit_array(base, patch)[0]
    if not isinstance(base, dict):
        return base
    merged = dict(base)
    for key, value in patch.items():
        if isinstance(key, Override):
            merged.pop(key, None)  # The flag has to stay on the key, for the next merge.
        merged[key] = merge(merged.get(key), value)
    return merged


def is_array_edit(patch: Any) -> bool:
    """True if a value is an object made of the keys that edit an array."""
    return isinstance(patch, dict) and all(map(_ARRAY_EDIT.fullmatch, patch))


def edit_array(array: list[Any], patch: dict[str, Any]) -> tuple[list[Any], list[str]]:
    """Return the edited array, and the keys that are skipped since they name an item that it lacks."""
    items, skipped = list(array), []
    for key in sorted(filter(_ARRAY_EDIT.fullmatch, patch)):
        action, _, number = key.partition("@")
        if action == "append":
            items.append(patch[key])
        elif action == "appendItems":
            items += elements(patch, key)
        elif not 0 <= (index := int(number) - 1) < len(items):
            skipped.append(key)
        elif action == "insert":
            items.insert(index, patch[key])
        else:
            items[index] = merge(items[index], patch[key])
    return items, skipped
