"""Standard JSON as people write it: reading it, naming their mistakes, finding offsets, and size limits."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from _lintkit.limits import MAX_NESTING
from _lintkit.wording import quote

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_STRING_OR_BRACKET = re.compile(rf"{_STRING}|[][{{}}]", re.DOTALL)
_KEY_STRING_OR_BRACE = re.compile(rf"({_STRING})(\s*+:)?|[{{}}]", re.DOTALL)
_SEPARATORS = re.compile(r"[\s,:]*+")
_MOST_DIGITS = 40

_CURLY_QUOTES = (
    "curly quotes stand where JSON needs straight ones",
    'type " instead, in a plain text editor',
)
_TRAILING_COMMA = ("a trailing comma follows the last item", "remove the comma")
# What the text can hold where the decoder stops, with the cause and the fix.
_MISTAKES = {
    r"//|/\*|#": ("a comment starts here, and JSON has no comments", "remove the comment"),
    r",\s*+[]}]": _TRAILING_COMMA,
    "[“”„‟‘’‚«»″]": _CURLY_QUOTES,
    "'": ("single quotes stand where JSON needs double ones", 'type " instead'),
    r"(?:True|False|None|TRUE|FALSE|NULL)\b": (
        "it has no such word; its words are true, false and null",
        "write it so, in lower case",
    ),
    r"[^\W\d]\w*+\s*+:": ("this key has no quotes", "put it in double quotes"),
    r"[^\S \t\r\n]|[\u200b\ufeff]": ("this is a no-break or invisible space", "type a plain space instead"),
}


class JsonError(ValueError):
    """Text that cannot be read, with the offset of the cause and, if it is known, how to fix it."""

    def __init__(self, message: str, offset: int = 0, fix: str | None = None) -> None:
        super().__init__(message)
        self.offset = offset
        self.fix = fix


class JsonLimitError(JsonError):
    """Text with too many values, or nested too deeply."""


class CurlyQuoteError(JsonError):
    """Text with the quotes that word processors and phones put in place of straight ones."""


class RepeatedKeyError(JsonError):
    """An object with the same key twice."""


class Member(NamedTuple):
    """An item of a list or a member of an object. ``start`` is at its key, if it has one."""

    key: str | int
    value: Any
    start: int
    value_start: int
    end: int


def check_count(text: str, limit: int, marks: str = ",[{", noun: str = "values") -> None:
    """Raise JsonLimitError if the text has more than ``limit`` of these marks.

    Each value but the outermost follows one of the default marks. A parsed value can take a hundred times the
    memory of its text, so a limit on bytes is not enough.
    """
    if len(text) > limit and sum(map(text.count, marks)) > limit:
        raise JsonLimitError(f"the text has over {limit:,} {noun}, which is the limit")


def parse_json(text: str, max_values: int) -> Any:
    """Return the value of a JSON text. Raises JsonError for a mistake, a repeated key or an excess.

    A whole number is an int even if it is written ``3.0``, as some programs do.
    """
    check_count(text, max_values)
    _check_nesting(text)

    def to_dict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(members := dict(pairs)) < len(pairs):
            raise _first_repeated_key(text)
        return members

    try:
        return json.JSONDecoder(parse_int=_integer, parse_float=_decimal, object_pairs_hook=to_dict).decode(
            text
        )
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").lower()
        if error.pos >= len(text.rstrip()):
            cause = "it is cut short" if text.strip() else "it is empty"
        raise name_mistake(text, error.pos) or JsonError(f"this is not JSON: {cause}", error.pos) from None


def name_mistake(text: str, offset: int) -> JsonError | None:
    """Return the error for a common mistake at the offset where a reader stopped, if there is one."""
    found = next(
        (told for pattern, told in _MISTAKES.items() if re.compile(pattern).match(text, offset)), None
    )
    before = text[:offset].rstrip()
    if text.startswith(("]", "}"), offset) and before.endswith(","):
        found, offset = _TRAILING_COMMA, len(before) - 1
    # A curly quote that should close a string does not, so the reader stops some way after it.
    elif not found and (curly := re.search(r'[“”](?=\s*+[:,\]}\r\n])[^"\n]*+"?\Z', text[:offset][-200:])):
        found, offset = _CURLY_QUOTES, offset - len(curly[0])
    error_class = CurlyQuoteError if found is _CURLY_QUOTES else JsonError
    return error_class(f"this is not JSON: {found[0]}", offset, found[1]) if found else None


def _check_nesting(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_NESTING:
            raise JsonLimitError(f"the text nests deeper than {MAX_NESTING} levels", token.start())


def _first_repeated_key(text: str) -> RepeatedKeyError:
    keys_of_open_objects = list[set[str]]()
    for token in _KEY_STRING_OR_BRACE.finditer(text):
        if token[0] == "{":
            keys_of_open_objects.append(set())
        elif token[0] == "}":
            keys_of_open_objects.pop()
        elif token[2]:
            if (key := json.loads(token[1])) in keys_of_open_objects[-1]:
                break
            keys_of_open_objects[-1].add(key)
    message = f"a key is repeated: an object has the key {quote(key)} twice, and one value would be lost"
    return RepeatedKeyError(message, token.start(), "keep one of them")


def _integer(digits: str) -> int:
    """Python refuses thousands of digits; the first few are as far out of range as all of them."""
    return int(digits[:_MOST_DIGITS])


def _decimal(digits: str) -> float:
    """From 2**53 up, a float may not be the whole number that was meant."""
    value = float(digits)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


_DECODER = json.JSONDecoder(parse_int=_integer)


def skip_separators(text: str, offset: int) -> int:
    """Return the offset of the next character that is not white space, a comma or a colon."""
    match = _SEPARATORS.match(text, offset)
    return match.end() if match else offset


def members(text: str, start: int) -> Iterator[Member]:
    """Yield the members of the value at ``start``, which must be valid JSON. A scalar has none."""
    if text[start] not in "[{":
        return
    offset, index = skip_separators(text, start + 1), 0
    while text[offset] not in "]}":
        key, value_start = index, offset
        if text[start] == "{":
            key, key_end = _DECODER.raw_decode(text, offset)
            value_start = skip_separators(text, key_end)
        value, end = _DECODER.raw_decode(text, value_start)
        yield Member(key, value, offset, value_start, end)
        offset, index = skip_separators(text, end), index + 1


class JsonOffsets:
    """Finds where values stand in a valid JSON text. Each container is scanned at most once."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._scanned: dict[int, dict[str | int, int]] = {}

    def of(self, path: Iterable[str | int]) -> int:
        """Return the offset of the value at a path, or of the deepest part of the path that exists."""
        offset = skip_separators(self._text, 0)
        for step in path:
            if offset not in self._scanned:
                self._scanned[offset] = {each.key: each.value_start for each in members(self._text, offset)}
            if step not in self._scanned[offset]:
                break
            offset = self._scanned[offset][step]
        return offset
