"""Levels as JSON values, and back. Both directions follow the declared types of the level's fields."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import attrs

from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.wording import did_you_mean, quote, series
from antiyoy_codec.board import Level
from antiyoy_codec.codes import LEVELS, AnyLevel, as_level
from antiyoy_codec.errors import LevelCodeError, WrongTypeError
from antiyoy_codec.fields.types import (
    INTEGER,
    ChoiceType,
    FieldType,
    ListType,
    OneOfType,
    OptionalType,
    PositionType,
    RecordType,
    StructuredTextType,
    WrongValue,
    show,
)

VERSIONS = {"classic": 1, "legacy": 1, "hd": 2}
"""The newest version of each format's documents. HD's second spells out events and letters."""
TYPE_KEY = "type"
SCHEMA_KEY = "$schema"
PARSED, CHECKSUM = "_parsed", "_checksum"
"""Endings of the keys beside a structured text: its values, and a number that tells which was edited."""

_MAX_ERRORS = 100
_MISSING = "this key is missing"


class _Mistakes(Exception):
    """What is wrong in a JSON value: for each mistake, its path inside the value and its cause."""

    def __init__(self, mistakes: Iterable[tuple[str, str]]) -> None:
        self.mistakes = list(mistakes)

    def under(self, step: str) -> Iterator[tuple[str, str]]:
        """Yield the mistakes with their paths as seen from one step further out."""
        return ((step + path, cause) for path, cause in self.mistakes)


def to_json(level: Level) -> dict[str, Any]:
    """Return the level as plain dicts and lists, with its settings first."""
    known = as_level(level)
    fields = _write_record(known)
    settings_first = sorted(
        fields, key=lambda name: (name in ("history", "layout"), type(fields[name]) is list)
    )
    # A document has the oldest version that can hold it, so that older releases read all that they can.
    version = 2 if any(key.endswith(PARSED) for key in fields.get("history", ())) else 1
    return {"format": known.format, "version": version} | {name: fields[name] for name in settings_first}


def from_json(data: Any) -> AnyLevel:
    """Return the level in a JSON value. Raises LevelCodeError with the path and cause of each mistake."""
    if not isinstance(data, dict):
        message = f"data: a level document is an object, not {show(data)}"
        raise WrongTypeError([Diagnostic("bad-document", Severity.ERROR, message, path="")])
    try:
        fields = _without_header(data)
        level: AnyLevel = _read_record(fields, LEVELS[data["format"]])
    except _Mistakes as error:
        mistakes = ((path.removeprefix("."), cause) for path, cause in error.mistakes[:_MAX_ERRORS])
        raise LevelCodeError(
            Diagnostic("bad-document", Severity.ERROR, f"{path}: {cause}", path=path)
            for path, cause in mistakes
        ) from None
    return level


def _without_header(data: dict[str, Any]) -> dict[str, Any]:
    """Check the format and version, and return the other keys. Migrations from older versions belong here."""
    name, version = data.get("format"), _whole(data.get("version"))
    if not isinstance(name, str) or name not in LEVELS:
        cause = f"{show(name)} is not a format" if "format" in data else _MISSING
        raise _Mistakes([("format", f"{cause}; the formats are {series(LEVELS)}")])
    newest = VERSIONS[name]
    if type(version) is not int or not 1 <= version <= newest:
        cause = f"{show(version)} is not a version" if "version" in data else _MISSING
        if type(version) is int and version > newest:
            cause = f"{show(version)} is newer than this release of antiyoy-codec can read"
        raise _Mistakes([("version", f"{cause}; the current version is {newest}")])
    if not isinstance(data.get(SCHEMA_KEY, ""), str):
        raise _Mistakes([(SCHEMA_KEY, f"{show(data[SCHEMA_KEY])} is not text")])
    return {key: value for key, value in data.items() if key not in ("format", "version", SCHEMA_KEY)}


def _write_record(record: Any) -> dict[str, Any]:
    cls: type = type(record)
    written = {}
    for name, write, omitted in _fields_to_write(cls):
        if (value := getattr(record, name)) is not omitted and value != omitted:
            written[name] = write(value)
    for name, type_ in structured_fields(cls).items():
        if name in written:
            written |= _parsed_keys(name, written[name], type_)
    return written


@cache
def structured_fields(cls: type) -> dict[str, StructuredTextType]:
    """Return the fields that a document gives both as text and as the values that the text spells."""
    types = {field.name: field.metadata["type"] for field in attrs.fields(cls)}
    return {name: type_ for name, type_ in types.items() if isinstance(type_, StructuredTextType)}


@cache
def _fields_to_write(cls: type) -> list[tuple[str, Callable[[Any], Any], object]]:
    """Return each field's name, its writer, and the value at which it is left out. Such fields come last."""
    omitted = {each.name: each.default for each in attrs.fields(cls) if "omit_default" in each.metadata}
    return [
        (field.name, writer_for(field.metadata["type"]), omitted.get(field.name, attrs.NOTHING))
        for field in sorted(attrs.fields(cls), key=lambda field: field.name in omitted)
    ]


def writer_for(type_: FieldType) -> Callable[[Any], Any]:
    """Return the function that gives the JSON value for a value of this type."""
    if isinstance(type_, ChoiceType):
        # A mod's word is wrapped, so that a typing mistake cannot pass for one.
        return lambda value: (
            str(value) if value.is_known else value.number if type_.by_number else {"unknown": str(value)}
        )
    if isinstance(type_, PositionType):
        return list
    if isinstance(type_, RecordType):
        return _write_record
    if isinstance(type_, OneOfType):
        return lambda value: {TYPE_KEY: type_.names[type(value)]} | _write_record(value)
    if isinstance(type_, ListType | OptionalType):
        inner = writer_for(type_.inner)
        if isinstance(type_, ListType):
            return lambda items: list(map(inner, items))
        return lambda value: None if value is None else inner(value)
    return lambda value: value


def _parsed_keys(name: str, text: str, type_: StructuredTextType) -> dict[str, Any]:
    """Return the keys that spell the text out, or none if its values would not give it back exactly."""
    structure = type_.structure()
    values = writer_for(structure.type)(structure.read(text))
    with suppress(_Mistakes):
        if _read_value(values, type_) == text:
            return {name + CHECKSUM: _checksum(text), name + PARSED: values}
    return {}


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="surrogatepass")) >> 1


def _without_parsed_keys(record: dict[str, Any], name: str, type_: StructuredTextType) -> dict[str, Any]:
    """Return the record with just the text, which is written anew if its values were edited."""
    record, read = dict(record), {}
    for key, key_type in ((name + PARSED, type_), (name + CHECKSUM, INTEGER)):
        try:
            read[key] = _read_value(record.pop(key), key_type) if key in record else None
        except _Mistakes as error:
            raise _Mistakes(error.under(f".{key}")) from None
    parsed, checksum = read.values()
    if parsed is None or _checksum(parsed) == checksum:
        return record
    text = record.get(name, parsed)
    if text != parsed and not (isinstance(text, str) and _checksum(text) == checksum):
        cause = f'this and "{name}" were both edited, and disagree; delete one of them'
        raise _Mistakes([(f".{name}{PARSED}", cause)])
    return record | {name: parsed}


def _read_value(value: Any, type_: FieldType) -> Any:
    if isinstance(type_, StructuredTextType) and not isinstance(value, str):
        value = _read_value(value, type_.structure().type)
    if isinstance(type_, OneOfType):
        return _read_one_of(value, type_)
    if isinstance(type_, RecordType):
        return _read_record(value, type_.cls)
    if isinstance(type_, ListType):
        return _read_list(value, type_.inner)
    if isinstance(type_, OptionalType):
        return None if value is None else _read_value(value, type_.inner)
    if isinstance(value, list):
        value = [_whole(each) for each in value]
    elif isinstance(type_, ChoiceType) and not type_.by_number and _is_wrapped_word(value):
        value = type_.enum.from_word(value["unknown"])
    try:
        return type_.convert(_whole(value))
    except WrongValue as error:
        raise _Mistakes([(error.within, error.cause)]) from None


def _read_record(value: Any, cls: type) -> Any:
    if not isinstance(value, dict):
        raise _Mistakes([("", f"{show(value)} is not an object")])
    for name, type_ in structured_fields(cls).items():
        value = _without_parsed_keys(value, name, type_)
    fields = attrs.fields(cls)
    arguments, mistakes, missing = {}, list[tuple[str, str]](), []
    for field in fields:
        if field.name in value:
            try:
                arguments[field.name] = _read_value(value[field.name], field.metadata["type"])
            except _Mistakes as error:
                mistakes += error.under(f".{field.name}")
        elif field.default is attrs.NOTHING:
            missing.append((f".{field.name}", _MISSING))
    if missing or len(arguments) < len(value):
        names = [field.name for field in fields]
        unknown_keys = [str(key) for key in value if key not in names][:_MAX_ERRORS]
        # If a key is unknown, it may be the missing one misspelt, so do not report both.
        raise _Mistakes([*([_unknown_key(key, names) for key in unknown_keys] or missing), *mistakes])
    try:
        return cls(**arguments)
    except LevelCodeError as error:
        # The class refuses a combination of fields, and names one as "Class.field".
        raise _Mistakes(
            ((each.path or "").removeprefix(cls.__name__), each.message.removeprefix(f"{each.path}: "))
            for each in error.diagnostics
        ) from None


def _read_one_of(value: Any, type_: OneOfType) -> Any:
    if not isinstance(value, dict):
        raise _Mistakes([("", f"{show(value)} is not an object")])
    name = value.get(TYPE_KEY)
    if not isinstance(name, str) or name not in type_.classes:
        hint = did_you_mean(str(name), type_.classes) or f"; the types are {series(type_.classes)}"
        cause = f"{show(name)} is not a type here{hint}" if TYPE_KEY in value else _MISSING
        raise _Mistakes([(f".{TYPE_KEY}", cause)])
    return _read_record({key: each for key, each in value.items() if key != TYPE_KEY}, type_.classes[name])


def _read_list(values: Any, item_type: FieldType) -> list[Any]:
    if not isinstance(values, list | tuple):
        raise _Mistakes([("", f"{show(values)} is not a list")])
    items, mistakes = [], list[tuple[str, str]]()
    for index, value in enumerate(values):
        try:
            items.append(_read_value(value, item_type))
        except _Mistakes as error:
            mistakes += error.under(f"[{index}]")
            if len(mistakes) >= _MAX_ERRORS:
                break
    if mistakes:
        raise _Mistakes(mistakes)
    return items


def _unknown_key(key: str, names: list[str]) -> tuple[str, str]:
    hint = did_you_mean(key, names) or f"; the keys are {series(names)}"
    return f".{quote(key)[1:-1]}", f"{quote(key)} is not a key here{hint}"


def _is_wrapped_word(value: Any) -> bool:
    return isinstance(value, dict) and list(value) == ["unknown"] and isinstance(value["unknown"], str)


def _whole(value: Any) -> Any:
    """Return 3 for 3.0, which a JSON Schema takes for an integer. Any other value is returned as it is."""
    return int(value) if type(value) is float and value.is_integer() else value
