"""Values as JSON, by the declared types of their fields."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import cache
from itertools import compress, repeat
from operator import attrgetter, ne, setitem
from typing import Any

import attrs

from antiyoy_codec.fields.fast_init import LookupTable
from antiyoy_codec.fields.types import (
    ChoiceType,
    FieldType,
    ListType,
    OneOfType,
    OptionalType,
    PositionType,
    RecordType,
)

TYPE_KEY = "type"


@cache
def writer_for(type_: FieldType) -> Callable[[Any], Any]:
    """Return the function that gives the JSON value for a value of this type."""
    if isinstance(type_, ChoiceType):
        return _choice_writer(type_)
    if isinstance(type_, PositionType):
        return list
    if isinstance(type_, RecordType):
        return write_record
    if isinstance(type_, OneOfType):
        return lambda value: {TYPE_KEY: type_.names[type(value)]} | write_record(value)
    if isinstance(type_, ListType) and isinstance(type_.inner, RecordType):
        return _write_records
    if isinstance(type_, ListType | OptionalType):
        inner = writer_for(type_.inner)
        if isinstance(type_, ListType):
            return lambda items: list(map(inner, items))
        return lambda value: None if value is None else inner(value)
    return lambda value: value


def _choice_writer(type_: ChoiceType) -> Callable[[Any], Any]:
    """A mod's word is wrapped, so that a typing mistake cannot pass for one."""

    def write(value: Any) -> Any:
        return str(value) if value.is_known else value.number

    if type_.by_number:
        return LookupTable(write, type_.members.values()).__getitem__
    words = {member: str(member) for member in type_.members.values()}
    return lambda value: words.get(value) or {"unknown": str(value)}


def write_record(record: Any) -> dict[str, Any]:
    """Return a record or a level as an object."""
    cls: type = type(record)
    return {
        name: write(value)
        for name, write, omitted in _fields_to_write(cls)
        if (value := getattr(record, name)) is not omitted and value != omitted
    }


def _write_records(records: Sequence[Any]) -> list[dict[str, Any]]:
    """As ``write_record`` for each, but a field at a time, which keeps the loops in C."""
    objects: list[dict[str, Any]] = [{} for _ in records]
    cls: type = type(records[0]) if records else object
    for name, write, omitted in _fields_to_write(cls) if records else ():
        values, holders = list(map(attrgetter(name), records)), objects
        if omitted is not attrs.NOTHING:
            if values.count(omitted) == len(values):
                continue
            is_written = list(map(ne, values, repeat(omitted)))
            values, holders = list(compress(values, is_written)), list(compress(objects, is_written))
        deque(map(setitem, holders, repeat(name), map(write, values)), maxlen=0)
    return objects


@cache
def _fields_to_write(cls: type) -> list[tuple[str, Callable[[Any], Any], object]]:
    """Return each field's name, its writer, and the value at which it is left out. Such fields come last."""
    omitted = {each.name: each.default for each in attrs.fields(cls) if "omit_default" in each.metadata}
    return [
        (field.name, writer_for(field.metadata["type"]), omitted.get(field.name, attrs.NOTHING))
        for field in sorted(attrs.fields(cls), key=lambda field: field.name in omitted)
    ]
