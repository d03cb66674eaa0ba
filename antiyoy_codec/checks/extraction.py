"""Takes each level out of a thread, a chat export, a source file or a JSON pack.

A level comes out as it was written, damage and all. Only what its container added is undone: escapes, the
joints of a long string in source code, and the labels and fences between the parts of a code.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from _lintkit.limits import MIB
from antiyoy_codec.checks.found_codes import codes_in
from antiyoy_codec.codes import Code
from antiyoy_codec.damaged.edits import apply_edits
from antiyoy_codec.damaged.labels import labels_in
from antiyoy_codec.damaged.openings import find_openings
from antiyoy_codec.documents.embedded import blanked, find_documents, replaced

_ADDED_BY_CONTAINER = ("escaped-text", "split-code")
_STRING_JOINT = re.compile(r'"(?=[ \t+]*+[\r\n])\s*+\+\s*+"')  # No code has a line break of its own.
_OUTER_FENCE = re.compile(r"\A```\w*|```\Z")
_NAME_KEYS = ("name", "title")
_LABEL_REACH = 200
_MESSAGES_BETWEEN_PARTS = 100


class Extracted(NamedTuple):
    """One level's text, and the name that its container gives it, or ""."""

    text: str
    is_json: bool = False
    label: str = ""


class _String(NamedTuple):
    """A string of a JSON value, with the key that it stands under and its object's name."""

    text: str
    key: str
    name: str


def extract(text: str) -> list[Extracted]:
    """Return the level documents in a text, and then its codes. Raises LevelCodeError if over a limit."""
    documents = find_documents(text)
    strings = _json_strings(replaced(text, documents, lambda _: "null"))
    if strings is None:
        return [*_documents(text), *_codes(_STRING_JOINT.sub("", blanked(text, documents)))]
    return [*_documents(text), *_from_strings(strings)]


def _json_strings(text: str) -> list[_String] | None:
    """Return the strings of JSON, or of JSON with a value on each line; None for any other text."""
    text = _OUTER_FENCE.sub("", text.strip())
    for values in [text], text.split("\n"):
        try:
            return list(
                _strings([json.loads(each, object_pairs_hook=tuple) for each in values if each.strip()])
            )
        except (ValueError, RecursionError):
            continue
    return None


def _strings(value: Any, key: str = "", name: str = "") -> Iterator[_String]:
    """Yield each string in a value whose objects are tuples of pairs, which keeps a repeated key."""
    if isinstance(value, str):
        yield _String(value.encode(errors="replace").decode(), key, name)
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item, key)
    elif isinstance(value, tuple):
        names = [each for key, each in value if key in _NAME_KEYS and isinstance(each, str)]
        for own_key, item in value:
            yield from _strings(item, own_key, names[0] if names else "")


def _from_strings(strings: list[_String]) -> Iterator[Extracted]:
    """Yield the levels in the strings. One is named by its object, or else by a key that is its alone."""
    found = [
        (string, extracted)
        for index, string in enumerate(strings)
        if "#" in string.text or "/" in string.text or "{" in string.text
        for extracted in [*_documents(string.text), *_codes(_with_later_parts(strings, index))]
    ]
    keys = Counter(string.key for string, _ in found)
    for string, extracted in found:
        is_named_by_key = keys[string.key] == 1 and len(found) > 1
        yield extracted._replace(label=string.name or (string.key if is_named_by_key else ""))


def _documents(text: str) -> list[Extracted]:
    return [Extracted(text[slice(*each.span)], is_json=True) for each in find_documents(text)]


def _with_later_parts(strings: list[_String], index: int) -> str:
    """Return a string's text, and after it those later messages of a chat export that complete its code."""
    first = strings[index]
    text = blanked(first.text, find_documents(first.text))
    last_label = labels_in(text)[-1:]
    if not last_label:
        return text
    number, total, _ = last_label[0]
    later = (strings[at] for at in range(index + 1, len(strings)) if strings[at].key == first.key)
    for message in islice(later, _MESSAGES_BETWEEN_PARTS * max(total - number, 1) if number != total else 0):
        labels = labels_in(message.text)
        if labels and labels[0][:2] == (number + 1, total):
            text, number = f"{text}\n{message.text}", number + 1
        elif number == total or (labels and labels[0].number == 1):
            break
    return text


def _codes(text: str) -> Iterator[Extracted]:
    for section in _sections(text):
        for code in codes_in(section):
            yield _unwrapped(code, section)


def _sections(text: str) -> Iterator[str]:
    """Yield a long text in pieces that are cut before a code, so that each is within the reader's limits."""
    start = 0
    for opening in find_openings(text) if len(text) > MIB else ():
        if opening.start - start > MIB:
            cut = _label_start(text, opening.start)
            yield text[start:cut]
            start = cut
    yield text[start:]


def _label_start(text: str, code_start: int) -> int:
    """Return where the label of a code's first part begins, or else where the code does."""
    reach = max(code_start - _LABEL_REACH, 0)
    labels = labels_in(text[reach:code_start])
    return reach + labels[-1].start if labels and labels[-1].number == 1 else code_start


def _unwrapped(code: Code, text: str) -> Extracted:
    start, end = code.span
    if any(each.code == "part-missing" for each in code.edits):
        # The labels stay. Without them the start of a code could pass for a whole one.
        return Extracted(text[_label_start(text, start) : end])
    edits = [
        each
        for each in code.edits
        if each.code in _ADDED_BY_CONTAINER and each.is_certain and start <= each.start and each.end <= end
    ]
    unwrapped = apply_edits(text, edits, code.span)
    if not edits and text.endswith('"', 0, start) and text.startswith('"', end):
        # Source code and CSV escape every quote in a quoted text.
        for escape in '\\"', '""':
            if '"' not in unwrapped.replace(escape, ""):
                return Extracted(unwrapped.replace(escape, '"'))
    return Extracted(unwrapped)
