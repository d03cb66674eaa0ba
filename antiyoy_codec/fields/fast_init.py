"""Creating thousands of records quickly, without their constructors' checks."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import repeat, starmap
from operator import attrgetter
from typing import Any, Generic, TypeVar

import attrs

_K = TypeVar("_K")
_T = TypeVar("_T")


def build(cls: type[_T], count: int, *columns: Iterable[Any]) -> tuple[_T, ...]:
    """Instances of a slotted attrs class, from a column of values for each field.

    The values must be valid already: this skips ``__init__``. Filling one slot of all the instances at a
    time keeps the loop in C, and is several times faster.
    """
    instances = tuple(starmap(object.__new__, repeat((cls,), count)))
    for fill, column in zip(_slot_setters(cls).values(), columns, strict=True):  # type: ignore[arg-type]
        deque(starmap(fill, zip(instances, column, strict=False)), maxlen=0)
    return instances


def columns_of(records: Sequence[object], *fields: str) -> list[list[Any]]:
    """The reverse of ``build``: a list of values for each field."""
    return [list(map(attrgetter(field), records)) for field in fields]


def make(cls: type[_T], **fields: Any) -> _T:
    """One instance, from a valid value for every field. Like ``build``, this skips ``__init__``."""
    instance = object.__new__(cls)
    for name, fill in _slot_setters(cls).items():  # type: ignore[arg-type]
        fill(instance, fields[name])
    return instance


@cache
def _slot_setters(cls: type) -> dict[str, Callable[[object, object], None]]:
    return {field.name: getattr(cls, field.name).__set__ for field in attrs.fields(cls)}


class LookupTable(dict[_K, _T], Generic[_K, _T]):
    """A function as a dict, which is quicker to look up than to call. The results kept are bounded."""

    _MOST_KEPT = 8192

    def __init__(self, function: Callable[[_K], _T], usual: Iterable[_K]) -> None:
        super().__init__((key, function(key)) for key in usual)
        self._function = function

    def __missing__(self, key: _K) -> _T:
        result = self._function(key)
        if len(self) < self._MOST_KEPT:
            self[key] = result
        return result

    def map(self, keys: Iterable[_K]) -> Iterator[_T]:
        """The result for each key."""
        return map(self.__getitem__, keys)
