"""Tells which section a piece of text is meant to be, and reports misspelt markers and section names."""

import re
from functools import cache
from typing import Any, NamedTuple

from _lintkit.diagnostics import Severity
from _lintkit.wording import quote
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.reading import Slip, Span
from antiyoy_codec.syntax.recovery.fields import BREAKS, INVISIBLE
from antiyoy_codec.syntax.recovery.finding import Opening
from antiyoy_codec.syntax.recovery.section_bodies import SectionReader

_NOT_OF_A_NAME = re.compile(rf"[\s_{INVISIBLE}]+")
_NAME_AND_COLON = re.compile(r"\w+:")


class Piece(NamedTuple):
    """The text between two ``#``, from ``start``. If it is a known section, its body begins at ``body``."""

    text: str
    start: int
    section: SectionReader | None = None
    body: int = 0
    opens_like_a_section: bool = False

    @property
    def end(self) -> int:
        """The offset just after the piece."""
        return self.start + len(self.text)

    @property
    def head(self) -> str:
        """The section's name as it is written, with its colon if it has one."""
        return self.text[: self.body - self.start]


@cache
def section_readers(format: Format[Any]) -> dict[str, SectionReader]:
    """The reader of each section of a format, by the word that opens it."""
    return {word: SectionReader(format, word) for word in format.grammar.sections}


@cache
def _by_letters(format: Format[Any]) -> dict[str, SectionReader]:
    return {word.replace("_", ""): section for word, section in section_readers(format).items()}


def identify(format: Format[Any], text: str, start: int) -> Piece:
    """The piece, with its section if its name is one in any case or spacing, or lacks only the colon."""
    name, colon, _ = text.partition(":")
    if colon and (section := _by_letters(format).get(_NOT_OF_A_NAME.sub("", name).lower())):
        return Piece(text, start, section, start + len(name) + 1)
    sections = section_readers(format)
    glued = re.match(rf"({'|'.join(sections)})(?!.?:)(?:[ ;=]|[^\d-]?(?=[-\d])|\Z)", text)
    if glued and not _NAME_AND_COLON.match(text):
        return Piece(text, start, sections[glued[1]], start + glued.end())
    return Piece(text, start, opens_like_a_section=text.startswith(tuple(sections)))


def continues_list(piece: Piece, previous: SectionReader | None) -> bool:
    """Whether an unknown piece looks like the rest of a list of names, cut off by a ``#`` in one of them."""
    text = BREAKS.sub("", piece.text)
    is_named = piece.opens_like_a_section or (_NAME_AND_COLON.match(text) and not text[0].isdigit())
    if is_named or previous is None or not previous.holds_names:
        return False
    return previous.terminator in text or bool(previous.reader and previous.reader.separator in text)


def follows_stray_hash(piece: Piece, previous: SectionReader, code: str) -> bool:
    """Whether the ``#`` before a piece is part of the section before it, rather than the end of that."""
    if piece.section:
        holds_text = previous.holds_names or previous.reader is None
        return not piece.head.endswith(":") and holds_text and f"#{piece.section.word}:" in code
    before = code[piece.start - 2]
    precedes_section = before == ":" and ":" in piece.text  # An empty list, then a section of a mod.
    is_unfinished = previous.list and before not in f">\r\n{previous.terminator}" and not precedes_section
    is_list = piece.text.endswith(previous.terminator) and (previous.holds_names or ":" not in piece.text)
    return bool(is_unfinished and is_list) or continues_list(piece, previous)


def marker_slip(marker: str, text: str, opening: Opening) -> Slip | None:
    """The slip in a code's marker, or in the ``#`` after it, if there is one."""
    _, start, end = opening
    raw = text[start:end]
    if not text.startswith("#", end):
        cause, first = 'there is no "#" after the marker', text[end : end + 40].partition(":")[0]
        return _respelling("missing-separator", cause, (start, end), marker + "#", first)
    if raw == marker:
        return None
    letters = re.sub("[^a-z]", "", raw.lower())
    if not letters.startswith(marker.replace("_", "")):
        cause = f"the marker {quote(raw)} is misspelt" if raw else "the marker that opens a code is missing"
        return _respelling("no-code", cause, (start, end), marker, "marker")._replace(doubt=True)
    code, cause = _misspelling(raw, marker)
    slip = _respelling(code, f"the marker {quote(raw)} {cause}", (start, end), marker, "marker")
    return slip._replace(removes_words=len(letters) > len(marker) or bool(re.search(r"\d", raw)))


def name_slip(piece: Piece, word: str) -> Slip:
    """The slip of a section whose name is not followed by a colon, or not spelt as it must be."""
    name, span, due = piece.head.removesuffix(":"), (piece.start, piece.body), f"{word}:"
    if name == piece.head:
        return _respelling(
            "missing-colon", f"the section name {quote(name)} has no colon after it", span, due, word
        )
    if name.startswith(word) and _NOT_OF_A_NAME.sub("", name.removeprefix(word)):
        slip = _respelling(
            "section-shadowed", f"{quote(name)} only begins with the name {word}", span, due, word
        )
        return slip._replace(least_severity=Severity.WARNING)
    code, cause = _misspelling(name, word)
    return _respelling(code, f"the section name {quote(name)} {cause}", span, due, word)


def _respelling(code: str, cause: str, span: Span, due: str, section: str) -> Slip:
    return Slip(code, cause, span[0], span, f"write {quote(due)}", due, section, scope="section")


def _misspelling(raw: str, due: str) -> tuple[str, str]:
    """The rule and the words for how a marker or a section's name is wrong."""
    if BREAKS.search(raw):
        return "line-break", "is broken across lines"
    if raw.lower() == due:
        return "letter-case", "has capital letters"
    if "".join(raw.split()) == due:
        return "stray-space", "has a blank in it"
    return "odd-spelling", "is misspelt"
