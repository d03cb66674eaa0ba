"""Looking into JSON values of any shape: their members, elements, types and pointers (RFC 6901)."""

from typing import Any, TypeGuard

from vcmi_conditions.errors import JsonPath


def to_pointer(path: JsonPath) -> str:
    """``/data~1gem:2/triggeredEvents``."""
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)


def member(value: Any, *keys: str) -> Any:
    """What lies under these keys, or None if something on the way is missing or not an object."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def members(value: Any, *keys: str) -> dict[str, Any]:
    """The object under these keys, or an empty one."""
    found = member(value, *keys)
    return found if isinstance(found, dict) else {}


def elements(value: Any, *keys: str) -> list[Any]:
    """The array under these keys, or an empty one."""
    found = member(value, *keys)
    return found if isinstance(found, list) else []


def is_number(value: Any) -> TypeGuard[int | float]:
    """Whether a value is a JSON number. A boolean is not."""
    return isinstance(value, (int, float)) and not isinstance(value, bool)


def type_name(value: Any) -> str:
    """``a string``, ``null``."""
    names = {bool: "a boolean", int: "a number", float: "a number", str: "a string", list: "an array"}
    names |= {dict: "an object", type(None): "null"}
    return names.get(type(value), f"a {type(value).__name__}")
