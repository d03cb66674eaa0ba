"""The JSON Schema of level documents, made from the same field types that the reader enforces."""

from copy import deepcopy
from typing import Any

import attrs

from antiyoy_codec import classic, hd, legacy
from antiyoy_codec.board import GoalKind
from antiyoy_codec.codes import LEVELS
from antiyoy_codec.documents.level_json import SCHEMA_KEY, VERSION
from antiyoy_codec.documents.migrations import OLD_HISTORY_KEYS
from antiyoy_codec.documents.writing import TYPE_KEY
from antiyoy_codec.fields import types as fields
from antiyoy_codec.fields.descriptions import class_description, field_descriptions
from antiyoy_codec.legacy.model import MOST_EXTRA

_Schema = dict[str, Any]

_INTEGER = {"type": "integer", "minimum": fields.SMALLEST, "maximum": fields.LARGEST}

_HEADER: dict[str, _Schema] = {
    "format": {"description": "The format of the level's code.", "enum": list(LEVELS)},
    "version": {
        "description": "The version of level JSON that this document follows.",
        "type": "integer",
        "minimum": 1,
        "maximum": VERSION,
    },
    SCHEMA_KEY: {"description": "The address of this schema, for an editor.", "type": "string"},
}
_TYPE = {"description": "Which kind of event or letter this is."}
_MOD_WORD = {"description": "A word that only a mod of the game knows."}


def _object_with(**properties: _Schema) -> _Schema:
    return {"required": list(properties), "properties": properties}


# What the classes refuse beyond the types of their fields.
_CONSTRAINTS: dict[type, _Schema] = {
    classic.ClassicLevel: {"not": _object_with(first_player={"const": -1})},
    classic.Goal: {
        "if": _object_with(target={"not": {"type": "null"}}),
        "then": {
            "allOf": [
                _object_with(kind={"enum": [str(each) for each in GoalKind if each.takes == "colour"]}),
                {"properties": {"argument": {"const": 0}}},
            ]
        },
    },
    legacy.LegacyLevel: _object_with(land={"minItems": 1}),
    legacy.Hex: {"properties": {"unit": {"minimum": 1}, "extra": {"maxItems": MOST_EXTRA}}},
    hd.Hex: {
        "not": _object_with(
            unit={"not": {"type": "null"}}, piece={"not": {"enum": ["none", {"unknown": "none"}]}}
        )
    },
    hd.HdLevel: {
        "if": _object_with(relations={"minItems": 1}),
        "then": _object_with(diplomacy={"const": True}),
    },
}


def json_schema() -> dict[str, Any]:
    """Return a JSON Schema (draft 2020-12) for the documents of all three formats."""
    definitions: dict[str, _Schema] = {}
    cases = []
    for name, cls in LEVELS.items():
        reference = _schema(fields.RecordType(cls), definitions)
        definitions[_title(cls)]["properties"] |= deepcopy(_HEADER)
        cases.append({"if": _object_with(format={"const": name}), "then": reference})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Antiyoy level",
        "type": "object",
        "required": ["format", "version"],
        "properties": deepcopy(_HEADER),
        "allOf": cases,
        "$defs": definitions,
    }


def _title(cls: type) -> str:
    package = cls.__module__.split(".")[1]
    return f"{package}.{cls.__name__}" if package in LEVELS else cls.__name__


def _schema(type_: fields.FieldType, definitions: dict[str, _Schema]) -> _Schema:
    match type_:
        case fields.OptionalType():
            return {"anyOf": [_schema(type_.inner, definitions), {"type": "null"}]}
        case fields.ListType():
            return {"type": "array", "items": _schema(type_.inner, definitions)}
        case fields.RecordType():
            if _title(type_.cls) not in definitions:
                definitions[_title(type_.cls)] = _record(type_.cls, definitions)
            return {"$ref": f"#/$defs/{_title(type_.cls)}"}
        case fields.ChoiceType():
            return _choice(type_)
        case fields.OneOfType():
            return _one_of(type_, definitions)
        case fields.TextType():
            return _text(type_)
        case fields.PositionType():
            return {"type": "array", "items": dict(_INTEGER), "minItems": 2, "maxItems": 2}
    return {"type": "boolean"} if isinstance(type_, fields.BoolType) else dict(_INTEGER)


def _record(cls: type, definitions: dict[str, _Schema]) -> _Schema:
    members, descriptions = attrs.fields(cls), field_descriptions(cls)
    properties = {
        field.name: {"description": descriptions.get(field.name, "")}
        | _schema(field.metadata["type"], definitions)
        for field in members
    }
    if cls is hd.History:
        older = "Versions 1 and 2 have this key. It is migrated when the document is read."
        properties |= {key: {"description": older, "deprecated": True} for key in OLD_HISTORY_KEYS}
    return {
        "description": class_description(cls),
        "type": "object",
        "properties": properties,
        "required": [field.name for field in members if field.default is attrs.NOTHING],
        "additionalProperties": False,
    } | ({"allOf": [_CONSTRAINTS[cls]]} if cls in _CONSTRAINTS else {})


def _one_of(type_: fields.OneOfType, definitions: dict[str, _Schema]) -> _Schema:
    cases = []
    for name, cls in type_.classes.items():
        record = _record(cls, definitions)
        record["properties"][TYPE_KEY] = dict(_TYPE)
        cases.append({"if": _object_with(**{TYPE_KEY: {"const": name}}), "then": record})
    names = _TYPE | {"enum": list(type_.classes)}
    return {"type": "object", **_object_with(**{TYPE_KEY: names}), "allOf": cases}


def _choice(type_: fields.ChoiceType) -> _Schema:
    names = {"enum": list(type_.members)}
    if type_.by_number:
        return {"anyOf": [names, dict(_INTEGER)]}
    word = (
        names if type_.closed else {**_matching(fields.WORD), "not": {"enum": list(map(str, type_.reserved))}}
    )
    wrapped = {"type": "object", **_object_with(unknown=_MOD_WORD | word), "additionalProperties": False}
    return {"anyOf": [names, wrapped]}


def _text(type_: fields.TextType) -> _Schema:
    if type_.pattern:
        return _matching(type_.pattern)
    schema: _Schema = {"type": "string"} if type_.may_be_empty else {"type": "string", "minLength": 1}
    forbidden = type_.forbidden.encode("unicode_escape").decode()
    return schema | ({"not": {"pattern": f"[{forbidden}]"}} if forbidden else {})


def _matching(pattern: str) -> _Schema:
    # In Python's validators "$" also matches before a final line break.
    return {"type": "string", "pattern": f"^{pattern}$(?!\\n)"}
