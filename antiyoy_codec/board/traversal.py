"""Finding, changing and merging the positions and colours in a level, by its fields' types.

No format is named here, so the edits take up a new section as soon as it is a field of the level. Fields that
take no part in ``==``, such as the layout, are left alone.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeAlias, TypeVar

import attrs

from antiyoy_codec.board.enums import Owner
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.fields.enums import OpenEnum
from antiyoy_codec.fields.types import ChoiceType, FieldType, ListType, OptionalType, PositionType, RecordType

_T = TypeVar("_T")
_Wanted: TypeAlias = Callable[[FieldType], bool]


def is_position(type_: FieldType) -> bool:
    """Whether values of this type are positions."""
    return isinstance(type_, PositionType)


def is_colour(type_: FieldType) -> bool:
    """Whether values of this type are colours."""
    return isinstance(type_, ChoiceType) and issubclass(type_.enum, Owner)


def evolve_any(value: _T, **fields: Any) -> _T:
    """``attrs.evolve`` for a value whose exact class the type checker does not know."""
    untyped: Any = value
    changed: _T = attrs.evolve(untyped, **fields)
    return changed


def replace_all(record: _T, wanted: _Wanted, change: Callable[[Any], Any]) -> _T:
    """The level or record with every value of the wanted type, at any depth, passed through ``change``."""

    def replacer(type_: FieldType) -> Callable[[Any], Any]:
        if isinstance(type_, RecordType):
            fields = [(name, replacer(each)) for name, each in _fields_holding(type_.cls, wanted)]
            return lambda old: attrs.evolve(old, **{name: new(getattr(old, name)) for name, new in fields})
        if not isinstance(type_, OptionalType | ListType):
            return change
        inner = replacer(type_.inner)
        if isinstance(type_, ListType):
            return lambda items: list(map(inner, items))
        return lambda value: None if value is None else inner(value)

    replaced: _T = replacer(RecordType(type(record)))(record)
    return replaced


def filter_positions(level: _T, keep: Callable[[Position], bool]) -> _T:
    """The level with only the records whose positions all pass the test."""
    return _filter(level, is_position, keep)


def filter_colours(level: _T, keep: Callable[[Owner], bool]) -> _T:
    """The level with only the players, relations and other records of no position whose colours all pass."""
    return _filter(level, is_colour, keep)


def merge(first: _T, second: _T) -> _T:
    """``first``, with the records of ``second`` that are about other positions or other colours."""
    merged = {}
    for name, item_type, subject in _lists(type(first)):
        ours, theirs = getattr(first, name) or (), getattr(second, name) or ()
        taken = {frozenset(_find_all(item, item_type, subject)) for item in ours}
        if new := [item for item in theirs if frozenset(_find_all(item, item_type, subject)) not in taken]:
            merged[name] = [*ours, *new]
    return evolve_any(first, **merged)


def unordered(value: Any) -> Any:
    """The value as plain lists, with records sorted and with fields that have their default left out."""
    if attrs.has(type(value)):
        unordered_lists = {name for name, _, _ in _lists(type(value))}
        contents = []
        for field in attrs.fields(type(value)):
            if field.eq and (content := getattr(value, field.name)) != field.default:
                plain = unordered(content)
                is_unordered = field.name in unordered_lists and plain is not None
                contents.append([field.name, sorted(plain, key=repr) if is_unordered else plain])
        return sorted(contents)
    if isinstance(value, tuple):
        return list(map(unordered, value))
    return str(value) if isinstance(value, OpenEnum) else value


def _filter(level: _T, wanted: _Wanted, keep: Callable[[Any], bool]) -> _T:
    lists = {
        name: [item for item in items if all(map(keep, _find_all(item, item_type, wanted)))]
        for name, item_type, subject in _lists(type(level))
        if subject is wanted and (items := getattr(level, name))
    }
    return evolve_any(level, **lists)


def _find_all(value: Any, type_: FieldType, wanted: _Wanted) -> Iterator[Any]:
    match type_:
        case OptionalType():
            yield from () if value is None else _find_all(value, type_.inner, wanted)
        case ListType():
            for item in value:
                yield from _find_all(item, type_.inner, wanted)
        case RecordType():
            for name, inner in _fields_holding(type_.cls, wanted):
                yield from _find_all(getattr(value, name), inner, wanted)
        case _:
            yield value


def _lists(cls: type) -> Iterator[tuple[str, FieldType, _Wanted]]:
    """Each list field's name and item type, and what its items are about: positions, or else colours."""
    for name, type_ in dict(_fields_holding(cls, is_position) + _fields_holding(cls, is_colour)).items():
        present = type_.inner if isinstance(type_, OptionalType) else type_
        if isinstance(present, ListType):
            yield name, present.inner, is_position if _holds(present, is_position) else is_colour


@cache
def _fields_holding(cls: type, wanted: _Wanted) -> list[tuple[str, FieldType]]:
    types = [(field.name, field.metadata["type"]) for field in attrs.fields(cls) if field.eq]
    return [(name, type_) for name, type_ in types if _holds(type_, wanted)]


def _holds(type_: FieldType, wanted: _Wanted) -> bool:
    if isinstance(type_, OptionalType | ListType):
        return _holds(type_.inner, wanted)
    return bool(_fields_holding(type_.cls, wanted)) if isinstance(type_, RecordType) else wanted(type_)
