"""Finds where a classic or HD code ends: at prose, at a missing ``#``, or too soon."""

import re
from collections.abc import Sequence

from antiyoy_codec.syntax.recovery.chat import JOIN
from antiyoy_codec.syntax.recovery.fields import BREAKS
from antiyoy_codec.syntax.recovery.finding import may_be_code
from antiyoy_codec.syntax.recovery.section_bodies import SectionReader
from antiyoy_codec.syntax.recovery.section_names import Piece, continues_list

_UNKNOWN_SECTION = re.compile(r"\w[\w\r\n]*:")
_PROSE = re.compile(r"\s++[^:]++")


def count_sections(pieces: Sequence[Piece]) -> int:
    """How many of the pieces belong to the code. The rest is text that follows it."""
    count, seen, previous, is_after_prose = 0, set[str](), None, False
    for number, piece in enumerate(pieces, 1):
        is_closed = number < len(pieces)
        if piece.section is None:
            is_named = _UNKNOWN_SECTION.match(piece.text) and not is_after_prose
            belongs = is_closed and bool(is_named or continues_list(piece, previous))
            is_after_prose |= not belongs and bool(_PROSE.fullmatch(piece.text))
        else:
            # "Goal: survive" on the next line is prose, and so is the hashtag "#goal".
            is_repeat, is_apart = piece.section.word in seen, piece.text[0].isspace()
            is_capital = piece.text.lstrip()[0].isupper()
            is_prose = (is_apart and (is_repeat or is_capital)) or (is_repeat and not is_closed)
            belongs = not is_prose and piece.head.endswith(":")
            seen.add(piece.section.word)
        previous = piece.section
        count = number if belongs else count
    return count


def without_prose(section: SectionReader, body: str, before: str, code: str) -> str:
    """The body of a section that no ``#`` closes, less the fence or the words that follow the code.

    ``before`` is the text before the code, and ``code`` the code up to this section.
    """
    kept, *parts = body.split(JOIN)
    while parts and may_be_code(parts[0]):
        kept += JOIN + parts.pop(0)
    kept = re.split(r"`|\[/code\]|\n\r?\n", kept, maxsplit=1)[0].rstrip("\r\n")
    if before.endswith(('"', "'")):
        kept = kept.removesuffix(before[-1])
    if section.reader is None:
        return kept if "\n" in code else BREAKS.split(kept, maxsplit=1)[0]
    kept = kept.rstrip()
    if not section.list:
        line = re.match(r"[^\r\n]*[0-9](?=[\r\n]+[^0-9\s]|[\"'.]\Z)", kept)
        return line[0] if line else kept
    if section.reader.forms[0][0].is_word:
        return kept
    words = re.search(r"(?:\A|(?<=,))(?:[\r\n]++[^-\d\s]|\s*+[^-\d\s,][^,]*+\Z)", kept)
    return kept[: words.start()] if words else kept


def complete_part(section: SectionReader, body: str) -> str | None:
    """What is surely complete of a body that no ``#`` closes, or None if all of it may be."""
    terminator, reader = section.terminator, section.reader
    records, found, last = body.rpartition(terminator) if terminator else ("", "", body)
    if terminator and (not last or section.rule.regex.fullmatch(f"{section.word}:{body}#")):
        return None
    if reader is None:
        return records + found if terminator else None
    read, slip = reader.read(BREAKS.sub("", last), 0, terminator)
    is_intact = read and not (slip and (slip.doubt or slip.code == "missing-fields"))
    # The last number or name of a list may have lost its end, but "true" cannot have.
    return None if is_intact and (not terminator or reader.forms[-1][-1].is_flag) else records + found
