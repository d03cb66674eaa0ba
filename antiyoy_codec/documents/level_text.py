"""``LevelText``: reads the one level in a file's text, and writes a new level in its place."""

import re

from _lintkit.diagnostics import Diagnostic, Locator, Severity
from _lintkit.json_writing import pretty_json
from antiyoy_codec.codes import AnyLevel, Code, dumps, only_code
from antiyoy_codec.documents.level_json import SCHEMA_KEY, to_json
from antiyoy_codec.documents.sources import as_document


class LevelText:
    """A code with the text around it, or level JSON. Raises LevelCodeError unless it is one level."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.code: Code | None = None
        self._document = as_document(text)
        if self._document:
            self.level = self._document.level()
        else:
            self.code = only_code(text)
            self.level = self.code.level(Locator(text))

    @property
    def is_json(self) -> bool:
        """Whether the text is level JSON."""
        return self._document is not None

    def holding(self, level: AnyLevel) -> str:
        """Return the text with another level in its place. The rest stays, unless the code is in parts."""
        if self._document:
            return self._document.holding(level)
        assert self.code
        if any(each.code == "split-code" for each in self.code.edits):
            return dumps(level)
        start, end = self.code.span
        return self.text[:start] + dumps(level, bare=True) + self.text[end:]

    def as_json(self, level: AnyLevel) -> str:
        """Return a level as a new document, with this one's ``$schema`` if it has one."""
        schema = self._document and self._document.schema
        return pretty_json(({SCHEMA_KEY: schema} if schema else {}) | to_json(level))

    def missing_from(self, output: str) -> list[Diagnostic]:
        """Return a warning for each thing outside the level that this text has and an output lacks."""
        if self._document:
            is_kept = not self._document.schema or SCHEMA_KEY in output
            return (
                []
                if is_kept
                else [Diagnostic("lost-other-fields", Severity.WARNING, f'"{SCHEMA_KEY}" is dropped')]
            )
        assert self.code
        start, end = self.code.span
        around = [self.text[:start], self.text[end:]]
        around += (self.text[each.start : each.end] for each in self.code.edits if each.code == "split-code")
        words = (word for text in around for word in re.findall(r"[^\W_]+", re.sub(r"```\w*", "", text)))
        if set(words) <= set(re.findall(r"[^\W_]+", output.replace("\\n", " ").replace("\\r", " "))):
            return []
        return [Diagnostic("lost-surrounding-text", Severity.WARNING, "the text around the code is dropped")]
