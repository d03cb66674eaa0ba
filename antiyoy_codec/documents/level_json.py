"""Levels as JSON values, and back."""

from typing import Any

from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.wording import series
from antiyoy_codec.board import Level
from antiyoy_codec.codes import LEVELS, AnyLevel, as_level
from antiyoy_codec.documents.migrations import migrated
from antiyoy_codec.documents.reading import MAX_MISTAKES, MISSING, Mistakes, read_record, whole
from antiyoy_codec.documents.writing import write_record
from antiyoy_codec.errors import LevelCodeError, type_error
from antiyoy_codec.fields.types import show

VERSION = 3
"""The newest version. Version 2 changed how an HD history is held; 3 did so again, and added ``about``."""
SCHEMA_KEY = "$schema"


def to_json(level: Level) -> dict[str, Any]:
    """Return the level as plain dicts and lists, with its settings first."""
    known = as_level(level)
    fields = write_record(known)
    settings_first = sorted(
        fields, key=lambda name: (name != "about", name in ("history", "layout"), type(fields[name]) is list)
    )
    # A document has the oldest version that can hold it, so that older releases read all that they can.
    version = 3 if "history" in fields or "about" in fields else 1
    return {"format": known.format, "version": version} | {name: fields[name] for name in settings_first}


def from_json(data: Any) -> AnyLevel:
    """Return the level in a JSON object. Raises LevelCodeError with the path and cause of each mistake."""
    if not isinstance(data, dict):
        raise type_error("data", f"a level document is an object, not {show(data)}")
    try:
        fields = migrated(_without_header(data), data["version"])
        level: AnyLevel = read_record(LEVELS[data["format"]], fields)
    except Mistakes as error:
        mistakes = [(path.removeprefix("."), cause) for path, cause in error.mistakes[:MAX_MISTAKES]]
        if len(mistakes) == MAX_MISTAKES:
            mistakes[-1] = mistakes[-1][0], f"{mistakes[-1][1]} (any more are not listed)"
        raise LevelCodeError(
            Diagnostic("bad-document", Severity.ERROR, f"{path}: {cause}", path=path)
            for path, cause in mistakes
        ) from None
    return level


def _without_header(data: dict[str, Any]) -> dict[str, Any]:
    """Check the format and version, and return the other keys."""
    name, version = data.get("format"), whole(data.get("version"))
    if not isinstance(name, str) or name not in LEVELS:
        cause = f"{show(name)} is not a format" if "format" in data else MISSING
        raise Mistakes([("format", f"{cause}; the formats are {series(LEVELS)}")])
    if type(version) is not int or not 1 <= version <= VERSION:
        cause = f"{show(version)} is not a version" if "version" in data else MISSING
        if type(version) is int and version > VERSION:
            cause = f"{show(version)} is newer than this release of antiyoy-codec can read"
        raise Mistakes([("version", f"{cause}; the current version is {VERSION}")])
    if not isinstance(data.get(SCHEMA_KEY, ""), str):
        raise Mistakes([(SCHEMA_KEY, f"{show(data[SCHEMA_KEY])} is not text")])
    return {key: value for key, value in data.items() if key not in ("format", "version", SCHEMA_KEY)}
