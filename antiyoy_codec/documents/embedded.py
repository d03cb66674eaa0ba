"""Finds level JSON inside other text, such as a chat message or a JSON list."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from _lintkit.edits import Edit, apply_edits
from antiyoy_codec.codes import LEVELS
from antiyoy_codec.syntax.reading import Span

_OBJECT_START = re.compile(r'\{\s*+"')
_TOKEN = re.compile(
    r'"(?P<key>format|version|land)"\s*+:\s*+(?:"(?P<value>\w*+)")?|"(?:[^"\\\r\n]++|\\.)*+"?|[{}]|```|\Z'
)


class EmbeddedDocument(NamedTuple):
    """Where a level's JSON object stands in a text, and the format that it names."""

    span: Span
    format: str


def _level_objects(text: str) -> Iterator[EmbeddedDocument]:
    """Yield each object that has a level's ``format`` and its ``land``, whether or not it is valid JSON.

    An object that is never closed ends at a Markdown fence, or at the end of the text.
    """
    offset = 0
    while opening := _OBJECT_START.search(text, offset):
        open_objects: list[tuple[int, dict[str, str | None]]] = []
        for token in _TOKEN.finditer(text, opening.start()):
            offset = token.end()
            if token[0] == "{":
                open_objects.append((token.start(), {}))
            elif token["key"]:
                open_objects[-1][1][token["key"]] = token["value"]
            elif token[0] == "}":
                start, keys = open_objects.pop()
                if (format := keys.get("format")) in LEVELS and "land" in keys:
                    yield EmbeddedDocument((start, offset), format)
            elif token[0] in ("```", ""):
                for start, keys in open_objects:
                    if (format := keys.get("format")) in LEVELS and len(keys) > 1:
                        yield EmbeddedDocument((start, token.start()), format)
                        break
                open_objects.clear()
            if not open_objects:
                break


def find_documents(text: str) -> list[EmbeddedDocument]:
    """Return the documents in a text, in order, without any that lies inside another."""
    documents: list[EmbeddedDocument] = []
    for document in sorted(_level_objects(text)):
        if not documents or document.span[0] >= documents[-1].span[1]:
            documents.append(document)
    return documents


def replaced(text: str, documents: list[EmbeddedDocument], replacement: Callable[[str], str]) -> str:
    """Return the text with ``replacement(document)`` in place of each document."""
    return apply_edits(text, [Edit(*each.span, replacement(text[slice(*each.span)])) for each in documents])


def blanked(text: str, documents: list[EmbeddedDocument]) -> str:
    """Return the text with spaces in place of the documents. Offsets, lines and columns stay as they are."""
    return replaced(text, documents, partial(re.sub, r"[^\r\n]", " "))
