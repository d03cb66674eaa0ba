"""Where a code ends: at prose, at a missing ``#``, or too soon."""

import re
from collections.abc import Collection, Sequence

from antiyoy_codec.syntax.cleaning import BREAKS
from antiyoy_codec.syntax.dialect import Dialect, Section
from antiyoy_codec.syntax.mending import mend

_UNKNOWN_HEAD = re.compile(r"\w[\w\r\n\\]*:")


def count_sections(dialect: Dialect, pieces: Sequence[str]) -> int:
    """How many of the pieces after each ``#`` belong to the code. The rest is text that follows it."""
    count, seen, previous = 0, set[str](), None
    for index, piece in enumerate(pieces):
        closed = index < len(pieces) - 1
        section, body = dialect.identify(piece) or (None, 0)
        if section is None:
            belongs = closed and bool(_UNKNOWN_HEAD.match(piece) or dialect.is_cut_off_text(piece, previous))
        else:
            # "Goal: survive" on the next line is prose, and so is the hashtag "#goal".
            repeated, apart = section.name in seen, piece[0].isspace()
            prose = (apart and (repeated or piece.lstrip()[0].isupper())) or (repeated and not closed)
            belongs = not prose and piece[body - 1] == ":"
            seen.add(section.name)
        previous = section
        if belongs:
            count = index + 1
    return count


def is_cut_in_a_name(dialect: Dialect, rest: str, present: Collection[str]) -> bool:
    """Whether all that follows the last ``#`` is the start of a section's name."""
    stub = rest.rstrip("` \r\n")
    return bool(stub) and any(name.startswith(stub) for name in dialect.sections if name not in present)


def without_prose(section: Section, body: str, before: str, code: str) -> str:
    """The body of a section that no ``#`` closes, less the fence or the words that follow the code.

    ``before`` is the text before the code, and ``code`` the code up to this section.
    """
    kept = re.split(r"`|\[/code\]|\n\r?\n", body, maxsplit=1)[0].rstrip("\r\n")
    if before.endswith(('"', "'")):
        kept = kept.removesuffix(before[-1])
    if section.shape is None:
        return kept if "\n" in code else BREAKS.split(kept, maxsplit=1)[0]
    kept = kept.rstrip()
    if not section.terminator:
        line = re.match(r"[^\r\n]*[0-9](?=[\r\n]+[^0-9\s]|[\"'.]\Z)", kept)
        return line[0] if line else kept
    if section.shape.fields[0].kind != "integer":
        return kept
    words = re.search(r"(?:\A|(?<=,))(?:[\r\n]++[^-\d\s>]|\s*+[^-\d\s>,][^,]*+\Z)", kept)
    return kept[: words.start()] if words else kept


def complete_part(section: Section, body: str) -> str | None:
    """What is surely complete of a body that no ``#`` closes; None if all of it may be."""
    terminator, shape = section.terminator, section.shape
    records, found, last = body.rpartition(terminator) if terminator else ("", "", body)
    if terminator and (not last or last in section.keywords):
        return None
    if shape is None:
        return records + found if terminator else None
    clean, fault = mend(BREAKS.sub("", last), 0, shape, terminator)
    intact = clean and not (fault and (fault.doubt or fault.code == "missing-fields"))
    # The last number or name of a list may have lost its end, but "true" cannot have.
    return None if intact and (not terminator or shape.fields[-1].kind == "flag") else records + found
