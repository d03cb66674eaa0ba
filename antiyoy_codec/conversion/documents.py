"""Levels as JSON values, and back."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.wording import did_you_mean, quote, series
from antiyoy_codec.board import Level
from antiyoy_codec.board.enums import OpenEnum
from antiyoy_codec.board.fields import (
    ChoiceType,
    FieldType,
    IntegerType,
    ListType,
    OptionalType,
    PositionType,
    RecordType,
    WrongValue,
    show,
)
from antiyoy_codec.codes import LEVELS, AnyLevel, as_level
from antiyoy_codec.errors import LevelCodeError

VERSION = 1
SCHEMA_KEY = "$schema"

_MOST_ERRORS = 100
_MISSING = "this key is missing"
_CONVERTER = cattrs.Converter()

_Hook = Callable[[Any], Any]
_Problem = tuple[str, str]
"""A path, and what is wrong there."""


class _Problems(Exception):
    def __init__(self, problems: list[_Problem]) -> None:
        self.problems = problems


def to_json(level: Level) -> dict[str, Any]:
    """The level as plain dicts and lists, with its settings first."""
    known = as_level(level)
    fields = _writer(type(known))(known)
    settings_first = sorted(
        fields, key=lambda name: (name in ("history", "layout"), type(fields[name]) is list)
    )
    return {"format": known.format, "version": VERSION} | {name: fields[name] for name in settings_first}


def from_json(data: Any) -> AnyLevel:
    """The level that a document describes. Raises LevelCodeError with the path and cause of each mistake."""
    try:
        fields = _current_fields(data)
        level: AnyLevel = _reader(LEVELS[data["format"]])(fields)
    except _Problems as error:
        raise LevelCodeError(
            Diagnostic("bad-document", Severity.ERROR, f"{path}: {cause}" if path else cause, path=path)
            for raw, cause in error.problems[:_MOST_ERRORS]
            for path in [raw.removeprefix(".")]
        ) from None
    return level


def _current_fields(data: Any) -> dict[str, Any]:
    """The document without its envelope. Migrations from older versions belong here."""
    if not isinstance(data, dict):
        raise _Problems([("", f"a level document is an object, not {show(data)}")])
    name, version = data.get("format"), _whole(data.get("version"))
    if not isinstance(name, str) or name not in LEVELS:
        cause = f"{show(name)} is not a format" if "format" in data else _MISSING
        raise _Problems([("format", f"{cause}; the formats are {series(LEVELS)}")])
    if type(version) is not int or version != VERSION:
        cause = f"{show(version)} is not a version" if "version" in data else _MISSING
        if type(version) is int and version > VERSION:
            cause = f"{show(version)} is newer than this release of antiyoy-codec can read"
        raise _Problems([("version", f"{cause}; the current version is {VERSION}")])
    if not isinstance(data.get(SCHEMA_KEY, ""), str):
        raise _Problems([(SCHEMA_KEY, f"{show(data[SCHEMA_KEY])} is not text")])
    return {key: value for key, value in data.items() if key not in ("format", "version", SCHEMA_KEY)}


@cache
def _writer(cls: type) -> Callable[[Any], dict[str, Any]]:
    overrides: dict[str, Any] = {
        field.name: override(
            unstruct_hook=_writing(field.metadata["type"]), omit_if_default="omit_default" in field.metadata
        )
        for field in attrs.fields(cls)
    }
    return make_dict_unstructure_fn(cls, _CONVERTER, **overrides)


def _writing(type_: FieldType) -> _Hook:
    match type_:
        case OptionalType():
            present = _writing(type_.inner)
            return lambda value: None if value is None else present(value)
        case ListType():
            item = _writing(type_.inner)
            return lambda values: list(map(item, values))
        case RecordType():
            return _writer(type_.cls)
        case ChoiceType():
            return lambda name: _written_name(name, type_)
        case PositionType():
            return list
    return lambda value: value


def _written_name(name: OpenEnum, type_: ChoiceType) -> object:
    """A mod's word is wrapped, so that a slip of the pen cannot pass for one."""
    if name.is_known:
        return str(name)
    return name.number if type_.by_number else {"unknown": str(name)}


@cache
def _reader(cls: type) -> _Hook:
    names = [field.name for field in attrs.fields(cls)]
    overrides: dict[str, Any] = {
        field.name: override(struct_hook=_typeless(_reading(field.metadata["type"])))
        for field in attrs.fields(cls)
    }
    structure: Any = make_dict_structure_fn(cls, _CONVERTER, _cattrs_detailed_validation=True, **overrides)

    def read(value: Any) -> Any:
        if not isinstance(value, dict):
            raise _Problems([("", f"{show(value)} is not an object")])
        strangers = [key for key in value if key not in names][:_MOST_ERRORS]
        problems = [_stranger(key, names) for key in strangers]
        try:
            result = structure(value, cls)
        except cattrs.ClassValidationError as error:
            # A misspelt key is one mistake, not a stranger and an absence.
            problems += [each for each in _field_problems(error) if not (strangers and each[1] == _MISSING)]
        if problems:
            raise _Problems(problems)
        return result

    return read


def _typeless(read: _Hook) -> Callable[[Any, Any], Any]:
    return lambda value, _: read(value)


def _stranger(key: object, names: list[str]) -> _Problem:
    text = str(key)
    hint = did_you_mean(text, names) or f"; the keys are {series(names)}"
    return f".{quote(text)[1:-1]}", f"{quote(text)} is not a key here{hint}"


def _field_problems(error: cattrs.ClassValidationError) -> Iterator[_Problem]:
    in_fields, in_constructor = error.group_exceptions()
    for cause, note in in_fields:
        found = cause.problems if isinstance(cause, _Problems) else [("", _MISSING)]
        yield from ((f".{note.name}{path}", text) for path, text in found)
    for cause in in_constructor:
        if not isinstance(cause, LevelCodeError):
            raise cause
        for each in cause.diagnostics:
            path, _, text = each.message.partition(": ")
            yield "." + path.partition(".")[2], text


def _reading(type_: FieldType) -> _Hook:
    match type_:
        case OptionalType():
            present = _reading(type_.inner)
            return lambda value: None if value is None else present(value)
        case ListType():
            item = _reading(type_.inner)
            return lambda values: _read_list(values, item)
        case RecordType():
            return _reader(type_.cls)
    return lambda value: _read_leaf(value, type_)


def _read_list(values: Any, read: _Hook) -> list[Any]:
    if not isinstance(values, list | tuple):
        raise _Problems([("", f"{show(values)} is not a list")])
    items, problems = [], list[_Problem]()
    for index, value in enumerate(values):
        try:
            items.append(read(value))
        except _Problems as error:
            problems += [(f"[{index}]{path}", cause) for path, cause in error.problems]
            if len(problems) >= _MOST_ERRORS:
                break
    if problems:
        raise _Problems(problems)
    return items


def _read_leaf(value: Any, type_: FieldType) -> Any:
    if isinstance(type_, PositionType) and isinstance(value, list):
        value = [_whole(each) for each in value]
    elif isinstance(type_, ChoiceType) and not type_.by_number and isinstance(value, dict):
        if list(value) == ["unknown"] and isinstance(value["unknown"], str):
            value = type_.enum.from_word(value["unknown"])
    elif isinstance(type_, IntegerType | ChoiceType):
        value = _whole(value)
    try:
        return type_.convert(value)
    except WrongValue as error:
        raise _Problems([(error.within, error.cause)]) from None


def _whole(value: Any) -> Any:
    """JSON has one kind of number, and to a JSON Schema 3.0 is the integer 3."""
    return int(value) if type(value) is float and value.is_integer() else value
