"""Takes each level out of a thread, a chat export, a source file or a JSON pack.

A level comes out as it was written, damage and all. Only what its container added is undone: escapes, the
joints of a long string in source code, and the labels and fences between the parts of a code.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from _lintkit.limits import MIB
from antiyoy_codec.checks.found_codes import codes_in
from antiyoy_codec.codes import Code
from antiyoy_codec.damaged.edits import apply_edits
from antiyoy_codec.damaged.labels import LABEL_REACH, labels_in
from antiyoy_codec.damaged.messages import with_parts_joined
from antiyoy_codec.damaged.openings import find_openings
from antiyoy_codec.documents.embedded import blanked, find_documents, replaced

_ADDED_BY_CONTAINER = ("escaped-text", "split-code")
_STRING_JOINT = re.compile(r'" \+ "|"(?=[ \t+]*+[\r\n])\s*+\+\s*+"|"[ \t]*+\r?\n[ \t]++"')
"""Two strings with " + " between them, or the second on a new line after a "+" or an indent."""
_OUTER_FENCE = re.compile(r"\A```\w*|```\Z")
_NAME_KEYS = ("name", "title")
_TEXT_RUN_KEYS = {"type", "text", "href", "language", "user_id", "document_id", "collapsed"}
"""The keys of a styled run of a message, such as a hashtag, in Telegram's export."""


class Extracted(NamedTuple):
    """One level's text, and the name that its container gives it, or ""."""

    text: str
    is_json: bool = False
    label: str = ""


class _String(NamedTuple):
    """A string of a JSON value, with the key that it stands under, and its object's name and key."""

    text: str
    key: str
    name: str
    object_key: str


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


def _strings(value: Any, key: str = "", name: str = "", object_key: str = "") -> Iterator[_String]:
    """Yield each string in a value whose objects are tuples of pairs, which keeps a repeated key."""
    if isinstance(value, str):
        yield _String(value.encode(errors="replace").decode(), key, name, object_key)
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item, key)
    elif isinstance(value, tuple):
        names = [each for key, each in value if key in _NAME_KEYS and isinstance(each, str)]
        members = [(own_key, _joined_runs(item) or item) for own_key, item in value]
        for own_key, item in members:
            if own_key != "text_entities" or ("text", item) not in members:  # That one repeats the text.
                yield from _strings(item, own_key, names[0] if names else "", key)


def _joined_runs(value: Any) -> str | None:
    """Return the text of a message that is stored as a list of plain and styled runs, or None."""
    if not isinstance(value, list) or all(isinstance(each, str) for each in value):
        return None
    runs = [dict(each) if isinstance(each, tuple) else {"type": "plain", "text": each} for each in value]
    if all(
        "type" in run and isinstance(run.get("text"), str) and run.keys() <= _TEXT_RUN_KEYS for run in runs
    ):
        return "".join(run["text"] for run in runs)
    return None


def _from_strings(strings: list[_String]) -> Iterator[Extracted]:
    """Yield the levels in the strings. One is named by its object, or else by a key that is its alone."""
    texts_by_key = defaultdict[str, dict[int, str]](dict)
    for index, string in enumerate(strings):
        texts_by_key[string.key][index] = blanked(string.text, find_documents(string.text))
    texts = dict[int, str]()
    for messages in texts_by_key.values():
        texts |= zip(messages, with_parts_joined(list(messages.values())), strict=True)
    found = [
        (string, extracted)
        for index, string in enumerate(strings)
        if "#" in texts[index] or "/" in texts[index] or "{" in string.text
        for extracted in [*_documents(string.text), *_codes(texts[index])]
    ]
    keys = Counter(key for string, _ in found for key in (string.key, string.object_key))
    for string, extracted in found:
        own_keys = [key for key in (string.key, string.object_key) if keys[key] == 1 and len(found) > 1]
        yield extracted._replace(label=string.name or next(iter(own_keys), ""))


def _documents(text: str) -> list[Extracted]:
    return [Extracted(text[slice(*each.span)], is_json=True) for each in find_documents(text)]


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
    reach = max(code_start - LABEL_REACH, 0)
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
