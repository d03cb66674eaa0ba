"""Joins the parts of a code that a chat export stores as separate messages."""

from collections.abc import Iterable, Sequence

from antiyoy_codec.damaged.characters import may_be_code
from antiyoy_codec.damaged.labels import labels_in
from antiyoy_codec.damaged.openings import find_openings, has_opening

_MOST_MESSAGES_BETWEEN = 100
_UNLABELLED_JOIN = "\n(continued)\n"


def with_parts_joined(messages: Sequence[str]) -> list[str]:
    """Return the messages, with each later part of a code moved to the end of the message that opens it."""
    texts = list(messages)
    for index, message in enumerate(messages):
        if texts[index] and ("#" in message or "/" in message) and has_opening(message):
            parts = _labelled_parts(texts, index)
            join = "\n" if parts else _UNLABELLED_JOIN
            for part in parts or _unlabelled_parts(texts, index):
                texts[index], texts[part] = texts[index] + join + texts[part], ""
    return texts


def _labelled_parts(texts: Sequence[str], first: int) -> list[int]:
    """Return the indexes of the parts that follow by their labels. An export may list the newest first."""
    labels = labels_in(texts[first])
    if not labels or labels[-1].number == labels[-1].total:
        return []
    number, total, _ = labels[-1]
    reach = _MOST_MESSAGES_BETWEEN * max(total - number, 1)
    later, earlier = range(first + 1, len(texts))[:reach], range(first - 1, -1, -1)[:reach]
    return _in_sequence(texts, later, number, total) or _in_sequence(texts, earlier, number, total)


def _in_sequence(texts: Sequence[str], indexes: Iterable[int], number: int, total: int) -> list[int]:
    """Return those indexes whose labels count on from the number, up to the first part of another code."""
    parts = []
    for index in indexes:
        labels = labels_in(texts[index])
        if labels and labels[0][:2] == (number + 1, total):
            parts.append(index)
            number += 1
        elif number == total or (labels and labels[0].number == 1):
            break
    return parts


def _unlabelled_parts(texts: Sequence[str], first: int) -> list[int]:
    """Return the indexes of the very next messages that hold code, and open none."""
    parts = []
    for index in range(first + 1, len(texts)):
        text = texts[index]
        # A list of whole legacy hexes may be a level of its own, unless the part before it asks for more.
        is_own_list = any(each.start == 0 for each in find_openings(text)) and texts[index - 1][-1:] != "#"
        if not may_be_code(text) or has_opening(text) or is_own_list or labels_in(text):
            break
        parts.append(index)
    return parts
