"""The fields of a leaf: a JSON object that cannot be changed."""

import json
import math
from collections.abc import Iterator, Mapping
from typing import Any

from _lintkit.limits import MAX_NESTING
from vcmi_conditions.errors import condition_error, require_type, too_deep, type_error

INTEGERS = range(-(2**63), 2**63)


class Fields(Mapping[str, Any]):
    """A read-only mapping in written order. It hands out copies of the lists and objects in it."""

    __slots__ = ("_data", "depth")

    def __init__(self, data: Mapping[str, Any]) -> None:
        require_type(data, Mapping, "fields")
        self._data: dict[str, Any] = copy_json(data)
        self.depth = nesting(self._data)

    def __getitem__(self, key: str) -> Any:
        return copy_json(self._data[key])

    def __contains__(self, key: object) -> bool:
        return key in self._data

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self._data else default

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)

    def __hash__(self) -> int:
        return hash(frozenset(self._data))

    def __repr__(self) -> str:
        return repr(self._data)

    def __reduce__(self) -> str | tuple[Any, ...]:
        # As text, because pickle and deepcopy would spend several stack frames on each level.
        return "NO_FIELDS" if self is NO_FIELDS else (_from_text, (json.dumps(self._data),))

    def canonical(self, without: frozenset[str] = frozenset()) -> str:
        """Return the same text for the same content in any order; empty if no field is left."""
        if without.issuperset(self._data):
            return ""
        return json.dumps({key: self._data[key] for key in self._data.keys() - without}, sort_keys=True)


def _from_text(text: str) -> Fields:
    return Fields(json.loads(text))


def as_fields(data: Mapping[str, Any]) -> Fields:
    """Return the mapping as Fields."""
    return data if type(data) is Fields else Fields(data)


def copy_json(value: Any, room: int = MAX_NESTING) -> Any:
    """Return a deep copy as plain lists and dicts. Raises for what is not JSON, or is over 64 bits."""
    if value is None or isinstance(value, (str, bool)):
        return value
    if isinstance(value, int):
        if int(value) not in INTEGERS:
            raise condition_error("number-too-large", "a number does not fit in 64 bits")
        return int(value)
    if isinstance(value, float) and math.isfinite(value):
        return value
    if not room:
        raise too_deep()
    if isinstance(value, (list, tuple)):
        return [copy_json(item, room - 1) for item in value]
    if isinstance(value, (dict, Mapping)) and all(isinstance(key, str) for key in value):
        return {str(key): copy_json(item, room - 1) for key, item in value.items()}
    raise type_error("fields", "only JSON values with string keys", value)


def nesting(value: Any) -> int:
    """Return how many containers lie one inside another at the deepest place of a plain list or dict."""
    depth, level = 0, [value]
    while level:
        depth += 1
        level = [
            item
            for container in level
            for item in (container.values() if type(container) is dict else container)
            if type(item) is dict or type(item) is list
        ]
    return depth


NO_FIELDS = Fields({})
"""The fields of ``["name"]``. ``["name", {}]`` may mean something else, so the two stay apart."""
NO_FIELDS.depth = 0
