"""Replacing spans of a text."""

from collections.abc import Iterable
from typing import NamedTuple


class Edit(NamedTuple):
    """Text to put in place of a span."""

    start: int
    end: int
    text: str


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Return the text with the edits made. They must not overlap."""
    parts, position = list[str](), 0
    for start, end, replacement in sorted(edits, key=lambda edit: edit[:2]):
        parts += text[position:start], replacement
        position = end
    return "".join(parts) + text[position:]
