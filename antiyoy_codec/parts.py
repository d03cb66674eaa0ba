"""Cuts a level code into parts that fit chat messages."""

import re

from antiyoy_codec.board import Level
from antiyoy_codec.codes import as_level, dumps, loads
from antiyoy_codec.errors import LevelCodeError, field_error, require_type
from antiyoy_codec.fields.types import INTEGER

LEAST_LIMIT = 100
MOST_PARTS = 999

_PART = "Part {} of {}:\n```\n{}\n```"
"""The fence keeps a chat program from taking underscores for italics."""
# The best places to cut, in order. No space may end up beside a cut, as chat programs trim them.
_CUTS = [re.compile(f"(?s).*{each}") for each in (r"(?:(?<=\S),|(?<=\d)#)(?=-?\d)", r"[^\s`#](?=[^\s`>])")]


def split(source: Level | str | bytes, limit: int = 2000) -> list[str]:
    """The code of a level as chat messages of at most ``limit`` characters, each labelled and fenced.

    ``loads`` reads them when they are pasted together, and says if one is missing. A code that fits one
    message is only fenced. Raises LevelCodeError if the parts would not read back.
    """
    require_type(source, Level | str | bytes, "source", "a level, str or bytes")
    level = as_level(source) if isinstance(source, Level) else loads(source)
    if INTEGER.accept(limit, "limit") < LEAST_LIMIT:
        raise field_error("wrong-value", "limit", f"{limit} is too small; the least is {LEAST_LIMIT}")
    code = dumps(level, bare=True)
    if _length(whole := f"```\n{code}\n```") <= limit:
        return [whole]
    pieces = _cut(code, limit - len(_PART.format(MOST_PARTS, MOST_PARTS, "")))
    parts = [_PART.format(number, len(pieces), piece) for number, piece in enumerate(pieces, 1)]
    try:
        is_intact = dumps(loads("\n".join(parts)), bare=True) == code
    except LevelCodeError:
        is_intact = False
    if not is_intact:
        raise field_error(
            "cannot-hold", "level", "a name or a message of it would not survive being cut into parts"
        )
    return parts


def _length(text: str) -> int:
    """Chat programs count an emoji as two characters."""
    return len(text.encode("utf-16-le")) // 2


def _cut(code: str, room: int) -> list[str]:
    pieces, start = [], 0
    while start < len(code):
        end = start + room
        while (excess := _length(code[start:end]) - room) > 0:
            end -= (excess + 1) // 2
        if end < len(code):
            cuts = (pattern.match(code, start + room // 4, end + 1) for pattern in _CUTS)
            end = next((cut.end() for cut in cuts if cut and cut.end() <= end), end)
        pieces.append(code[start:end])
        start = end
        if len(pieces) > MOST_PARTS:
            raise field_error(
                "wrong-value", "limit", f"it would take over {MOST_PARTS} parts; allow longer ones"
            )
    return pieces
