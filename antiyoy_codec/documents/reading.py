"""Values from JSON, by the declared types of their fields. Each value is validated once."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import repeat
from typing import Any

import attrs

from _lintkit.wording import did_you_mean, quote, series
from antiyoy_codec.documents.writing import TYPE_KEY
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.fields.fast_init import build
from antiyoy_codec.fields.types import (
    LARGEST,
    SMALLEST,
    ChoiceType,
    FieldType,
    ListType,
    OneOfType,
    OptionalType,
    PositionType,
    RecordType,
    WrongValue,
    show,
)

MAX_MISTAKES = 100
MISSING = "this key is missing"

_Reader = Callable[[Any], Any]


class Mistakes(Exception):
    """What is wrong in a JSON value: for each mistake, its path inside the value and its cause."""

    def __init__(self, mistakes: Iterable[tuple[str, str]]) -> None:
        self.mistakes = list(mistakes)

    def under(self, step: str) -> Iterator[tuple[str, str]]:
        """Yield the mistakes with their paths as seen from one step further out."""
        return ((step + path, cause) for path, cause in self.mistakes)


@cache
def reader_for(type_: FieldType) -> _Reader:
    """Return the function that gives the value for a JSON value of this type. It raises Mistakes."""
    if isinstance(type_, OneOfType):
        return partial(_read_one_of, type_)
    if isinstance(type_, RecordType):
        return partial(read_record, type_.cls)
    if isinstance(type_, ListType):
        return partial(_read_list, type_.inner)
    if isinstance(type_, OptionalType):
        inner = reader_for(type_.inner)
        return lambda value: None if value is None else inner(value)
    if isinstance(type_, ChoiceType):
        members = type_.members
        return lambda value: (
            members[value] if type(value) is str and value in members else _read_simple(type_, value)
        )
    return _read_position if isinstance(type_, PositionType) else partial(_read_simple, type_)


def _read_position(value: Any) -> Any:
    if type(value) is list and len(value) == 2:
        row, column = value
        if type(row) is type(column) is int and SMALLEST <= row <= LARGEST and SMALLEST <= column <= LARGEST:
            return row, column
    return _read_simple(PositionType(), value)


def _read_simple(type_: FieldType, value: Any) -> Any:
    if isinstance(value, list):
        value = [whole(each) for each in value]
    elif isinstance(type_, ChoiceType) and not type_.by_number and _is_wrapped_word(value):
        value = type_.enum.from_word(value["unknown"])
    try:
        return type_.convert(whole(value))
    except WrongValue as error:
        raise Mistakes([(error.within, error.cause)]) from None


def read_record(cls: type, value: Any) -> Any:
    """Return the record or the level in a JSON object. Raises Mistakes."""
    if not isinstance(value, dict):
        raise Mistakes([("", f"{show(value)} is not an object")])
    fields = attrs.fields(cls)
    arguments, mistakes, missing = {}, list[tuple[str, str]](), []
    for field in fields:
        if field.name in value:
            try:
                arguments[field.name] = reader_for(field.metadata["type"])(value[field.name])
            except Mistakes as error:
                mistakes += error.under(f".{field.name}")
        elif field.default is attrs.NOTHING:
            missing.append((f".{field.name}", MISSING))
    if missing or len(arguments) < len(value):
        names = [field.name for field in fields]
        unknown_keys = [str(key) for key in value if key not in names][:MAX_MISTAKES]
        # If a key is unknown, it may be the missing one misspelt, so do not report both.
        raise Mistakes([*([_unknown_key(key, names) for key in unknown_keys] or missing), *mistakes])
    try:
        return cls(**arguments)
    except LevelCodeError as error:
        # The class refuses a combination of fields, and names one as "Class.field".
        raise Mistakes(
            ((each.path or "").removeprefix(cls.__name__), each.message.removeprefix(f"{each.path}: "))
            for each in error.diagnostics
        ) from None


def _read_records(cls: type, values: list[Any]) -> tuple[Any, ...]:
    """As ``read_record`` for each, but a field at a time, and without saying where a mistake is."""
    keys = set().union(*values) if set(map(type, values)) == {dict} else {""}
    columns: list[Iterable[Any]] = []
    for field in attrs.fields(cls):
        name, read, default = field.name, reader_for(field.metadata["type"]), field.default
        if default is attrs.NOTHING:
            columns.append([read(each[name]) for each in values])
        elif name in keys:
            columns.append([read(each[name]) if name in each else default for each in values])
        else:
            columns.append(repeat(default))
    if not keys <= attrs.fields_dict(cls).keys():
        raise Mistakes([])
    records: tuple[Any, ...] = build(cls, len(values), *columns)
    for record in records if hasattr(cls, "__attrs_post_init__") else ():
        record.__attrs_post_init__()
    return records


def _read_one_of(type_: OneOfType, value: Any) -> Any:
    if not isinstance(value, dict):
        raise Mistakes([("", f"{show(value)} is not an object")])
    name = value.get(TYPE_KEY)
    if not isinstance(name, str) or name not in type_.classes:
        hint = did_you_mean(str(name), type_.classes) or f"; the types are {series(type_.classes)}"
        cause = f"{show(name)} is not a type here{hint}" if TYPE_KEY in value else MISSING
        raise Mistakes([(f".{TYPE_KEY}", cause)])
    return read_record(type_.classes[name], {key: each for key, each in value.items() if key != TYPE_KEY})


def _read_list(item_type: FieldType, values: Any) -> tuple[Any, ...]:
    if not isinstance(values, list | tuple):
        raise Mistakes([("", f"{show(values)} is not a list")])
    if values and isinstance(item_type, RecordType):
        with suppress(Mistakes, LevelCodeError, KeyError, TypeError):  # The loop below finds the place.
            return _read_records(item_type.cls, list(values))
    items, mistakes, read = [], list[tuple[str, str]](), reader_for(item_type)
    for index, value in enumerate(values):
        try:
            items.append(read(value))
        except Mistakes as error:
            mistakes += error.under(f"[{index}]")
            if len(mistakes) >= MAX_MISTAKES:
                break
    if mistakes:
        raise Mistakes(mistakes)
    return tuple(items)


def _unknown_key(key: str, names: list[str]) -> tuple[str, str]:
    hint = did_you_mean(key, names) or f"; the keys are {series(names)}"
    return f".{quote(key)[1:-1]}", f"{quote(key)} is not a key here{hint}"


def _is_wrapped_word(value: Any) -> bool:
    return isinstance(value, dict) and list(value) == ["unknown"] and isinstance(value["unknown"], str)


def whole(value: Any) -> Any:
    """Return 3 for 3.0, which a JSON Schema takes for an integer. Any other value is returned as it is."""
    return int(value) if type(value) is float and value.is_integer() else value
