"""Level documents as text: laid out for people, and read with the place of each mistake."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import attrs

from _lintkit.diagnostics import Diagnostic, Locator
from _lintkit.limits import MAX_NESTING
from _lintkit.wording import quote
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.conversion.documents import SCHEMA_KEY, from_json, to_json
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.syntax.texts import text_error

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[][{}]', re.DOTALL)
_BETWEEN = re.compile(r"[\s,:]*")
_STEP = re.compile(r"\[(\d+)\]|([^.[]+)")
_MOST_DIGITS = 40
_MOST_VALUES = 5_000_000
"""Twice what the longest level code comes to. Empty lists take twenty times their text's size in memory."""


def format_document(value: Any, indent: str = "") -> str:
    """JSON with a line for each setting and for each record, so that it diffs well."""
    inner = indent + "  "
    if isinstance(value, dict) and (not indent or any(map(_is_long, value.values()))):
        lines = [f"{json.dumps(key)}: {format_document(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(inner + line for line in lines) + f"\n{indent}}}" + ("" if indent else "\n")
    if _is_long(value):
        lines = [json.dumps(item, ensure_ascii=False) for item in value]
        return "[\n" + ",\n".join(inner + line for line in lines) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)


def _is_long(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and not isinstance(value[0], int)


class Document:
    """The text of a level document."""

    def __init__(self, text: str) -> None:
        self._source, self._text = text, _unwrapped(text)
        self._locator = Locator(text)
        self._decoder = json.JSONDecoder(parse_int=_short_integer, object_pairs_hook=self._object)
        self._repeated: str | None = None
        self._members = cache(self._find_members)

    def level(self) -> AnyLevel:
        """The level. Raises LevelCodeError with the line, path and cause of each mistake."""
        self._check_size()
        text = self._text
        try:
            data = self._decoder.decode(text)
        except json.JSONDecodeError as error:
            cause = (
                "it is cut short"
                if error.pos >= len(text.rstrip())
                else error.msg.removesuffix(" at").lower()
            )
            raise text_error("bad-document", f"this is not JSON: {cause}", text, error.pos) from None
        if self._repeated is not None:
            message = f"an object has the key {quote(self._repeated)} twice, and one value would be lost"
            raise text_error("bad-document", message, text, self._second_use(self._repeated))
        try:
            return from_json(data)
        except LevelCodeError as error:
            raise LevelCodeError(map(self.locate, error.diagnostics)) from None

    def holding(self, level: AnyLevel) -> str:
        """The same text with another level in it. A link to the schema and a fence stay."""
        start, end = self._skip(0), len(self._text.rstrip())
        link = {key: value for key, value in self._decoder.decode(self._text).items() if key == SCHEMA_KEY}
        return self._source[:start] + format_document(link | to_json(level)).rstrip() + self._source[end:]

    def locate(self, diagnostic: Diagnostic) -> Diagnostic:
        """The diagnostic, placed at its path, or as near to it as the document goes."""
        offset = self._skip(0)
        for index, key in _STEP.findall(diagnostic.path or ""):
            offset = self._members(offset).get(key or int(index), offset)
        return attrs.evolve(diagnostic, **self._locator.place(offset)._asdict())

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = dict(pairs)
        if len(members) < len(pairs) and self._repeated is None:
            seen = set[str]()
            for key, _ in pairs:
                self._repeated = key if key in seen else self._repeated
                seen.add(key)
        return members

    def _check_size(self) -> None:
        text = self._text
        if text.count(",") + text.count("[") + text.count("{") > _MOST_VALUES:
            raise text_error("too-large", f"the document has over {_MOST_VALUES:,} values", text, 0)
        depth = 0
        for token in _STRING_OR_BRACKET.finditer(text):
            depth += (token[0] in "[{") - (token[0] in "]}")
            if depth > MAX_NESTING:
                raise text_error(
                    "too-large", f"the nesting is over the limit of {MAX_NESTING}", text, token.start()
                )

    def _second_use(self, key: str) -> int:
        open_objects, wanted = [False], json.dumps(key, ensure_ascii=False)
        for token in _STRING_OR_BRACKET.finditer(self._text):
            if token[0] in "[{":
                open_objects.append(False)
            elif token[0] in "]}":
                open_objects.pop()
            elif token[0] == wanted and ":" in self._text[token.end() : self._skip(token.end())]:
                if open_objects[-1]:
                    return token.start()
                open_objects[-1] = True
        return 0

    def _find_members(self, start: int) -> dict[str | int, int]:
        """Where each member of the object or list at ``start`` begins."""
        if self._text[start] not in "[{":
            return {}
        values = list(self._values(start))
        if self._text[start] == "[":
            return dict(enumerate(values))
        keys = (self._decoder.raw_decode(self._text, offset)[0] for offset in values[::2])
        return dict(zip(keys, values[1::2], strict=True))

    def _values(self, start: int) -> Iterator[int]:
        offset = self._skip(start + 1)
        while self._text[offset] not in "]}":
            yield offset
            offset = self._skip(self._decoder.raw_decode(self._text, offset)[1])

    def _skip(self, offset: int) -> int:
        match = _BETWEEN.match(self._text, offset)
        return match.end() if match else offset


def _short_integer(digits: str) -> int:
    """Python refuses thousands of digits; the first few are as far out of range as all of them."""
    return int(digits[:_MOST_DIGITS])


def _unwrapped(text: str) -> str:
    """The text with spaces for a byte order mark and a Markdown fence, so that offsets stay true."""
    start = max(text.find("{"), 0)
    body = text[start:].rstrip().removesuffix("```") if "```" in text[:start] else text[start:]
    return " " * start + body
