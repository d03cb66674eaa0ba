"""Where a classic or HD code ends: at prose, at a missing ``#``, or too soon."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from _lintkit.wording import quote
from antiyoy_codec.damaged.characters import BREAKS, may_be_code
from antiyoy_codec.damaged.edits import Edit, guess
from antiyoy_codec.damaged.framing import JOIN
from antiyoy_codec.damaged.pieces import Piece, continues_list, has_certain_reading, pieces_of
from antiyoy_codec.damaged.rules import SectionRule
from antiyoy_codec.syntax.format import Format

_PROSE = re.compile(r"\s++[^:]++")


def end_of_code(format: Format[Any], text: str, first_hash: int, start: int) -> int:
    """Return the offset at which the code from ``start`` gives way to the text that follows it."""
    pieces = pieces_of(format, text, first_hash)
    count = _count_sections(pieces)
    if count < len(pieces):
        following, seen = pieces[count], {each.section.word for each in pieces[:count] if each.section}
        stub = following.text.strip("` \r\n") if count == len(pieces) - 1 else ""
        is_cut_name = stub and any(word.startswith(stub) for word in format.grammar.sections.keys() - seen)
        return following.start + (following.text.index(stub) + len(stub) if is_cut_name else 0)
    last = pieces[-1]
    assert last.section
    return last.body_start + len(
        _without_prose(last.section, last.body, text[:start], text[start : last.start])
    )


def _count_sections(pieces: Sequence[Piece]) -> int:
    """Return how many of the pieces belong to the code."""
    count, seen, is_after_prose = 0, set[str](), False
    for index, piece in enumerate(pieces):
        is_closed = index < len(pieces) - 1
        if piece.section is None:
            is_cut_off = index > 0 and continues_list(piece, pieces[index - 1])
            belongs = is_closed and (is_cut_off or (piece.is_named and not is_after_prose))
            is_after_prose |= not belongs and bool(_PROSE.fullmatch(piece.text))
        else:
            # "Goal: survive" on the next line is prose, and so is the hashtag "#goal".
            is_repeat, is_apart = piece.section.word in seen, piece.text[0].isspace()
            is_capital = piece.text.lstrip()[0].isupper()
            is_prose = (is_apart and (is_repeat or is_capital)) or (is_repeat and not is_closed)
            belongs = not is_prose and (piece.head.endswith(":") or (is_closed and not is_after_prose))
            seen.add(piece.section.word)
        count = index + 1 if belongs else count
    return count


def _without_prose(section: SectionRule, body: str, before: str, code: str) -> str:
    """Return the body of a section that no ``#`` closes, less the fence or the words that follow the code."""
    kept, *parts = body.split(JOIN)
    for part in parts:
        if not may_be_code(part):
            break
        kept += JOIN + part
    kept = re.split(r"`|\[/code\]|\r\n\r\n", kept, maxsplit=1)[0].rstrip("\r\n")
    if before.endswith(('"', "'")):
        kept = kept.removesuffix(before[-1])
    if section.record is None:
        return kept if "\n" in code else BREAKS.split(kept, maxsplit=1)[0]
    kept = kept.rstrip()
    if not section.list:
        line = re.match(r"[^\r\n]*[0-9](?=[\r\n]+[^0-9\s]|[\"'.]\Z)", kept)
        return line[0] if line else kept
    if section.record.forms[0][0].keywords:
        return kept
    words = re.search(r"(?:\A|(?<=,))(?:[\r\n]++[^-\d\s]|\s*+[^-\d\s,][^,]*+\Z)", kept)
    return kept[: words.start()] if words else kept


def closing_edits(format: Format[Any], code: str) -> Iterator[Edit]:
    """Yield the edit for a code that does not end in ``#``.

    Only the ``#`` is missing if the last section is whole, and some version of the game ends a code with it.
    Otherwise the code is truncated, and the guess keeps what is complete.
    """
    *closed, last = pieces_of(format, code, code.index("#"))
    section, end = last.section, len(code)
    if not last.text:
        return
    if section is None:
        cause = f"the code is truncated in the name of a section, {quote(last.text)}"
        yield guess(last.start, end, "", "truncated", cause, len(last.text))
        return
    present = [each.section.word for each in [*closed, last] if each.section]
    lacks_sections = not {*format.required} <= {*present} or format.stops_early(present, BREAKS.sub("", code))
    complete = _complete_part(section, last.body)
    if complete == last.body and not lacks_sections:
        cause = f'no "#" closes {section.word}, so the code may also be truncated'
        yield Edit(end, end, "#", "unclosed-section", cause)
        return
    is_kept = complete or section.accepts("")
    start = last.body_start + len(complete) if is_kept else last.start
    yield guess(
        start,
        end,
        "#" if is_kept else "",
        "truncated",
        f"the code is truncated in {section.word}",
        end - start,
    )


def _complete_part(section: SectionRule, body: str) -> str:
    """Return as much of a body that no ``#`` closes as is not seen to be cut."""
    if not section.list:
        return body if body and has_certain_reading(section, body) else ""
    if section.accepts(BREAKS.sub("", body)):
        return body
    # The last number or name of a list may have lost its end, but "true" cannot have.
    ends_in_flag = section.record and section.record.forms[-1][-1].is_flag
    return (
        body
        if ends_in_flag and has_certain_reading(section, body)
        else body[: body.rfind(section.terminator) + 1]
    )
