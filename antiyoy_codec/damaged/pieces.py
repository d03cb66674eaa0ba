"""Cuts a classic or HD code at each ``#``, and tells which section each piece is meant to be."""

import re
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from antiyoy_codec.damaged.characters import BREAKS
from antiyoy_codec.damaged.edits import check_count
from antiyoy_codec.damaged.lists import body_edits
from antiyoy_codec.damaged.rules import SectionRule, section_rules
from antiyoy_codec.syntax.format import MAX_SECTIONS, Format, letters_of

_HEAD = re.compile(r":?[^:]{1,100}:")
_NAME_AND_COLON = re.compile(r"[^\W\d][\w\r\n-]*:")


class Piece(NamedTuple):
    """The text after a ``#``, from ``start``. If it is a known section, ``head`` is its name and colon."""

    text: str
    start: int
    section: SectionRule | None = None
    head: str = ""

    @property
    def end(self) -> int:
        """The offset just after the piece."""
        return self.start + len(self.text)

    @property
    def body(self) -> str:
        """What follows the head."""
        return self.text[len(self.head) :]

    @property
    def body_start(self) -> int:
        """The offset of the body."""
        return self.start + len(self.head)

    @property
    def is_named(self) -> bool:
        """Whether it opens with a name and a colon."""
        return bool(_NAME_AND_COLON.match(self.text))


def pieces_of(format: Format[Any], text: str, first_hash: int) -> list[Piece]:
    """Return the piece after each ``#``, from this one on. The last piece is the one that none closes.

    A section's name counts with any letter case, blanks and punctuation, and without its colon if a body
    follows. Such a name gives way to the exact one.
    """
    check_count(text.count("#", first_hash), MAX_SECTIONS, "sections")
    texts = text[first_hash + 1 :].split("#")
    starts = accumulate((len(each) + 1 for each in texts), initial=first_hash + 1)
    exact = {name for name, colon, _ in (each.partition(":") for each in texts) if colon}
    return [_identify(format, each, start, exact) for each, start in zip(texts, starts, strict=False)]


def _identify(format: Format[Any], text: str, start: int, exact: set[str]) -> Piece:
    head = _HEAD.match(text)
    section = _by_letters(format).get(letters_of(head[0])) if head else None
    if head and section and (head[0] == f"{section.word}:" or section.word not in exact):
        return Piece(text, start, section, head[0])
    for word, section in section_rules(format).items():
        if text.startswith(word) and word not in exact:
            piece = Piece(
                text, start, section, word + text[len(word) :][: bool(re.match(r"[^\w-]", text[len(word) :]))]
            )
            if (
                not piece.is_named
                and (piece.body or section.list)
                and has_certain_reading(section, piece.body)
            ):
                return piece
    return Piece(text, start)


def has_certain_reading(section: SectionRule, body: str) -> bool:
    """Return whether certain edits make the body well formed in this section."""
    return all(each.is_certain for each in body_edits(section, body, 0))


def continues_list(piece: Piece, previous: Piece) -> bool:
    """Return whether an unknown piece looks like the rest of the list before it, cut off by a ``#``."""
    section, text = previous.section, BREAKS.sub("", piece.text)
    if section is None or not section.list:
        return False
    if not piece.is_named:
        return section.terminator in text or bool(
            section.holds_text and section.record and section.record.separator in text
        )
    body = BREAKS.sub("", previous.body)
    is_unfinished = bool(body) and not body.endswith((section.terminator, ">"))
    return section.holds_text and is_unfinished and text.endswith(section.terminator)


@cache
def _by_letters(format: Format[Any]) -> dict[str, SectionRule]:
    return {letters_of(word): section for word, section in section_rules(format).items()}
