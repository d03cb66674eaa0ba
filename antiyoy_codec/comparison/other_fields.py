"""The fields of a level that conversion and ``diff`` have no code of their own for, such as a mod's.

Any field that is missing from the table below is reported as lost by a conversion, and compared as JSON by
``diff``. So a new section, or a new field of a record, is never ignored in silence.
"""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import attrs

from antiyoy_codec.board import Position
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.documents.writing import writer_for
from antiyoy_codec.fields.types import ListType

HANDLED_SETTINGS = {
    "classic": "messages goal map_name size difficulty humans first_player diplomacy fog locked fractions "
    "coalitions real_money layout about",
    "legacy": "size difficulty humans fractions about",
    "hd": "size rules diplomacy fog rules_version ai_version ready turn lap next_unit_id next_province_id "
    "camera screen_size editing_time campaign pause_name history layout about",
}
"""For each format, the fields that builders.py, losses.py and changes.py use or knowingly leave out."""

HANDLED_RECORDS = {
    "classic": {
        "land": "position owner piece",
        "units": "position rank ready",
        "provinces": "position name money id",
        "relations": "first second stance",
    },
    "legacy": {"land": "position owner piece unit ready money"},
    "hd": {
        "land": "position owner piece unit id",
        "players": "colour kind name extra",
        "provinces": "position name money id",
        "relations": "first second stance lock",
    },
}
"""The same for the lists of records, with the fields of each record."""


class OtherValue(NamedTuple):
    """One field of a record in ``section``; or, if ``field`` is "", a whole record or setting."""

    section: str
    field: str
    position: Position | None
    json: str


def other_values(level: AnyLevel) -> Iterator[OtherValue]:
    """Yield each value of the level that is in neither table and is not at its default."""
    settings, lists = HANDLED_SETTINGS[level.format].split(), HANDLED_RECORDS[level.format]
    for section in attrs.fields(type(level)):
        value = getattr(level, section.name)
        if section.name in settings or value in ((), section.default):
            continue
        if section.name in lists:
            yield from _other_record_fields(section.name, value, lists[section.name].split())
        else:
            type_ = section.metadata["type"]
            items, item_type = (value, type_.inner) if isinstance(type_, ListType) else ([value], type_)
            yield from (_other_value(section.name, "", item, writer_for(item_type)(item)) for item in items)


def _other_record_fields(section: str, records: tuple[Any, ...], handled: list[str]) -> Iterator[OtherValue]:
    for field in attrs.fields(type(records[0])):
        if field.name not in handled:
            for record in records:
                if (value := getattr(record, field.name)) != field.default:
                    yield _other_value(section, field.name, record, writer_for(field.metadata["type"])(value))


def _other_value(section: str, field: str, record: object, data: Any) -> OtherValue:
    return OtherValue(section, field, getattr(record, "position", None), json.dumps(data, ensure_ascii=False))
