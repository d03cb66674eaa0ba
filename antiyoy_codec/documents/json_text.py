"""The text of a level's JSON file: reading the level in it, pointing into it, and updating it."""

import re

import attrs

from _lintkit.diagnostics import Diagnostic, Locator, Severity
from _lintkit.json_text import JsonError, JsonLimitError, JsonOffsets, parse_json
from _lintkit.json_writing import update_json
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.documents.level_json import SCHEMA_KEY, from_json, to_json
from antiyoy_codec.errors import LevelCodeError

_PATH_STEP = re.compile(r"\[(\d+)\]|([^.[]+)")
_OPENING = re.compile(r"[\s\ufeff]*+(```\w*+)?")
_MAX_VALUES = 5_000_000
"""Twice what the longest level code comes to."""


class LevelDocument:
    """Level JSON as a person saved or pasted it, perhaps in a Markdown fence."""

    def __init__(self, text: str) -> None:
        opening = _OPENING.match(text)
        start = opening.end() if opening else 0
        end = len(text.rstrip().removesuffix("```")) if opening and opening[1] else len(text)
        self._before, self._after = text[:start], text[end:]
        self._json = " " * start + text[start:end]  # Offsets in it are offsets in the text.
        self._locator, self._offsets = Locator(text), JsonOffsets(self._json)

    def level(self) -> AnyLevel:
        """Return the level. Raises LevelCodeError with the line, path and cause of each mistake."""
        try:
            if not isinstance(data := parse_json(self._json, _MAX_VALUES), dict):
                raise JsonError("this JSON is a list, and a level is an object", self._offsets.of([]))
            return from_json(data)
        except JsonError as error:
            code = "too-large" if isinstance(error, JsonLimitError) else "bad-document"
            place = self._locator.place(error.offset)
            raise LevelCodeError(
                [Diagnostic(code, Severity.ERROR, str(error), *place, fix=error.fix)]
            ) from None
        except LevelCodeError as error:
            raise LevelCodeError(map(self.locate, error.diagnostics)) from None

    @property
    def schema(self) -> str | None:
        """The document's ``$schema``, if it has one. Call ``level`` first, which reports bad JSON."""
        schema: str | None = parse_json(self._json, _MAX_VALUES).get(SCHEMA_KEY)
        return schema

    def holding(self, level: AnyLevel) -> str:
        """Return the text changed to hold another level. Only the values that differ are rewritten."""
        written, wanted = parse_json(self._json, _MAX_VALUES), to_json(level)
        updated = update_json(self._json, to_json(from_json(written)), wanted)
        if not _holds(updated, wanted):
            # The text is of an older version, or leaves out a key whose default depends on others.
            written.pop(SCHEMA_KEY, None)
            updated = update_json(self._json, written, wanted)
        return self._before + updated[len(self._before) :] + self._after

    def locate(self, diagnostic: Diagnostic) -> Diagnostic:
        """Return the diagnostic with the line and column of its path, or of the nearest part that exists."""
        path = [key or int(index) for index, key in _PATH_STEP.findall(diagnostic.path or "")]
        return attrs.evolve(diagnostic, **self._locator.place(self._offsets.of(path))._asdict())


def _holds(text: str, document: dict[str, object]) -> bool:
    try:
        return to_json(from_json(parse_json(text, _MAX_VALUES))) == document
    except LevelCodeError:
        return False
