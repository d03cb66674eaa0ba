"""Type checks for the fields of the public classes in this folder. Each TypeError names the field."""

from collections.abc import Callable, Iterable
from types import UnionType
from typing import Any, TypeVar

import attrs

from vcmi_conditions.errors import require_type, type_error

_T = TypeVar("_T")


def of_type(types: type | UnionType, expected: str) -> Callable[[object, "attrs.Attribute[Any]", Any], None]:
    """Return an attrs validator that requires one of the types."""

    def validate(_: object, field: "attrs.Attribute[Any]", value: Any) -> None:
        if not isinstance(value, types):
            raise type_error(field.name, expected, value)

    return validate


def tuple_of(items: Iterable[_T], types: type | UnionType, argument: str, expected: str) -> tuple[_T, ...]:
    """Return the items of a collection, each of which must have one of the types."""
    if not isinstance(items, tuple):
        if isinstance(items, (str, bytes)) or not isinstance(items, Iterable):
            raise type_error(argument, expected, items)
        items = tuple(items)
    for item in items:
        require_type(item, types, argument, expected)
    return items
