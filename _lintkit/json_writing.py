"""Writing JSON for people: a new text that diffs well, or the smallest change to an existing one."""

import json
import re
from collections import defaultdict, deque
from typing import Any

from _lintkit.json_text import Member, members, skip_separators

_ABSENT = object()


def pretty_json(value: dict[str, Any], *, ascii_only: bool = False, open_levels: int = 1) -> str:
    """Return JSON with a line for each setting and for each record of a list, ending in a line break.

    Objects in the first ``open_levels`` levels get a line for each member, however short they are.
    """

    def inline(item: Any) -> str:
        return json.dumps(item, ensure_ascii=ascii_only)

    def is_long(item: Any) -> bool:
        return isinstance(item, list) and bool(item) and not isinstance(item[0], int | float)

    def write(item: Any, level: int) -> str:
        if item and isinstance(item, dict) and (level < open_levels or any(map(is_long, item.values()))):
            brackets, lines = "{}", [f"{inline(key)}: {write(each, level + 1)}" for key, each in item.items()]
        elif is_long(item):
            brackets, lines = "[]", list(map(inline, item))
        else:
            return inline(item)
        margin = "\n" + "  " * level
        return f"{brackets[0]}{margin}  {f',{margin}  '.join(lines)}{margin}{brackets[1]}"

    return write(value, 0) + "\n"


def update_json(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    """Return the text of an object with the changes from ``old`` to ``new`` made in it, and no others.

    ``old`` is what the text means; the text itself may have more keys or fewer. Line ends, indentation, the
    order of keys and escapes all stay. New values use only ASCII and characters that the text already has, so
    the result fits the file's encoding.
    """
    start, end = skip_separators(text, 0), len(text.rstrip())
    return text[:start] + _Updater(text).value(start, end, old, new) + text[end:]


class _Updater:
    """Builds the new text of a value from the parts of its old text that still hold."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._characters = set(text)

    def value(self, start: int, end: int, old: Any, new: Any) -> str:
        """Return the new text for the value between two offsets."""
        if old == new:
            return self._text[start:end]
        written = list(members(self._text, start))
        if not (written and new and type(old) is type(new)):
            return self._encode(new)
        parts = self._object(written, old, new) if isinstance(new, dict) else self._list(written, old, new)
        opening = self._text[start : written[0].start]
        between = self._text[written[0].end : written[1].start] if written[1:] else "," + (opening[1:] or " ")
        return opening + between.join(parts) + self._text[written[-1].end : end]

    def _member(self, member: Member, old: Any, new: Any) -> str:
        key = self._text[member.start : member.value_start]
        return key + self.value(member.value_start, member.end, old, new)

    def _object(self, written: list[Member], old: dict[Any, Any], new: dict[Any, Any]) -> list[str]:
        present = {each.key for each in written}
        kept = [each for each in written if each.key in new or each.key not in old]
        added = [key for key in new if key not in present and (key not in old or old[key] != new[key])]
        return [
            *(self._member(each, old.get(each.key, _ABSENT), new.get(each.key, _ABSENT)) for each in kept),
            *(f"{self._encode(key)}: {self._encode(new[key])}" for key in added),
        ]

    def _list(self, written: list[Member], old: list[Any], new: list[Any]) -> list[str]:
        if len(old) == len(new):
            return list(map(self._member, written, old, new))
        texts = defaultdict[str, deque[str]](deque)
        for member, item in zip(written, old, strict=True):
            texts[repr(item)].append(self._text[member.start : member.end])
        return [texts[repr(item)].popleft() if texts[repr(item)] else self._encode(item) for item in new]

    def _encode(self, value: Any) -> str:
        return re.sub(
            r"[^\x00-\x7f]",
            lambda match: match[0] if match[0] in self._characters else json.dumps(match[0])[1:-1],
            json.dumps(value, ensure_ascii=False),
        )
