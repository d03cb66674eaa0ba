"""Brings a stored document up to the current version."""

import zlib
from typing import Any

from antiyoy_codec.documents.reading import Mistakes, reader_for, whole
from antiyoy_codec.documents.writing import writer_for
from antiyoy_codec.fields.types import INTEGER, FieldType, ListType, TextType, WrongValue, show
from antiyoy_codec.hd.event_text import read_events, read_letters, write_events, write_letters
from antiyoy_codec.hd.events import EVENT, LETTER

OLD_HISTORY_KEYS = (
    "fingerprint", "events", "events_parsed", "events_checksum",
    "letters", "letters_parsed", "letters_checksum",
)  # fmt: skip

_EVENTS, _LETTERS, _TEXT = ListType(EVENT), ListType(LETTER), TextType("#\r\n")


def migrated(fields: dict[str, Any], version: int) -> dict[str, Any]:
    """Return a document's fields as the current version has them. Raises Mistakes."""
    history = fields.get("history")
    if version >= 3 or not isinstance(history, dict):
        return fields
    try:
        return fields | {"history": _history_in_version_3(history)}
    except Mistakes as error:
        raise Mistakes(error.under(".history")) from None


def _history_in_version_3(history: dict[str, Any]) -> dict[str, Any]:
    """Versions 1 and 2 hold events and letters as the text of their sections, with a checksum of the map."""
    events = _edited_text(history, "events", "")
    next_id, *letters = _edited_text(history, "letters", "0,").split(",")
    try:
        next_letter_id = INTEGER.convert(int(next_id))
    except (ValueError, WrongValue):
        next_letter_id, letters = 0, [next_id, *letters]
    return {key: value for key, value in history.items() if key not in OLD_HISTORY_KEYS} | {
        "event_list": writer_for(_EVENTS)(read_events(",".join(filter(None, events.split(","))))),
        "letter_list": writer_for(_LETTERS)(read_letters(",".join(filter(None, letters)))),
        "next_letter_id": next_letter_id,
    }


def _edited_text(history: dict[str, Any], name: str, default: str) -> str:
    """Return the text of the events or the letters.

    Version 2 spells it out a second time, under ``<name>_parsed``, and a checksum shows which was edited.
    """
    text = _as_text(history, name, default)
    if f"{name}_parsed" not in history:
        return text
    parsed, checksum = _as_text(history, f"{name}_parsed", default), whole(history.get(f"{name}_checksum"))
    if _checksum(parsed) == checksum:
        return text
    if name in history and text != parsed and _checksum(text) != checksum:
        cause = f'this and "{name}" were both edited, and disagree; delete one of them'
        raise Mistakes([(f".{name}_parsed", cause)])
    return parsed


def _as_text(history: dict[str, Any], key: str, default: str) -> str:
    """Return the text that a key holds, or that its values spell."""
    value = history.get(key, default)
    if isinstance(value, str):
        return str(_read(_TEXT, value, key))
    if key.startswith("events"):
        return write_events(_read(_EVENTS, _without_empty(value), key))
    if not isinstance(value, dict) or not value.keys() <= {"next_id", "waiting"}:
        raise Mistakes([(f".{key}", f'{show(value)} is not an object with "next_id" and "waiting"')])
    waiting = _read(_LETTERS, _without_empty(value.get("waiting", [])), f"{key}.waiting")
    return f"{_read(INTEGER, value.get('next_id'), f'{key}.next_id')},{write_letters(waiting)}"


def _without_empty(items: Any) -> Any:
    """Two commas in a row were stored as an unknown item with no text."""
    return (
        [each for each in items if each != {"type": "unknown", "text": ""}]
        if isinstance(items, list)
        else items
    )


def _read(type_: FieldType, value: Any, path: str) -> Any:
    try:
        return reader_for(type_)(value)
    except Mistakes as error:
        raise Mistakes(error.under(f".{path}")) from None


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="surrogatepass")) >> 1
