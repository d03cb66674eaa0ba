"""The edits for a classic or HD code's marker, its section names, and the ``#`` between sections."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile
from typing import Any

from _lintkit.wording import closest, quote, series
from antiyoy_codec.damaged.characters import BLANKS, BREAKS
from antiyoy_codec.damaged.edits import Edit, Revision, guess
from antiyoy_codec.damaged.endings import closing_edits
from antiyoy_codec.damaged.lists import body_edits
from antiyoy_codec.damaged.openings import Opening
from antiyoy_codec.damaged.pieces import Piece, continues_list, has_certain_reading, pieces_of
from antiyoy_codec.damaged.records import describe
from antiyoy_codec.damaged.rules import section_rules
from antiyoy_codec.syntax.format import Format, letters_of
from antiyoy_codec.syntax.reading import Span
from antiyoy_codec.syntax.writer import write_section

_MOST_COMPARED = 50
"""Only so many pieces are compared with the names of the absent sections."""


def marker_edits(text: str, opening: Opening) -> Iterator[Edit]:
    """Yield the edit that makes the code open with its marker and a ``#``."""
    format, start, end = opening
    marker, written = format.grammar.marker, text[start:end]
    if not text.startswith("#", end):
        yield Edit(start, end, marker + "#", "missing-separator", 'there is no "#" after the marker')
    elif letters_of(written) != letters_of(marker):
        cause = (
            f"the marker {quote(written)} is misspelt"
            if written
            else "the marker that opens a code is missing"
        )
        yield guess(start, end, marker, "no-code", cause)
    elif written != marker:
        code, cause, caret = describe(written, marker, "the marker")
        yield Edit(start, end, marker, code, cause, caret=caret)


def lost_hash_edits(format: Format[Any], text: str, first_hash: int) -> Iterator[Edit]:
    """Yield a ``#`` for each absent section that stands at the end of the one before it.

    It is a guess where that one is free text, which could also hold these words.
    """
    pieces = pieces_of(format, text, first_hash)
    present = {piece.section.word for piece in pieces if piece.section}
    rules = section_rules(format)
    words = list(rules)
    for piece in pieces:
        if piece.section is None:
            continue
        following = takewhile(lambda word: word not in present, words[words.index(piece.section.word) + 1 :])
        end = len(piece.body)
        for word in reversed(list(following)):
            head = re.compile(r"[\r\n]*+".join(word + ":"))
            found = next(reversed(list(head.finditer(piece.body, 0, end))), None)
            if found is None:
                continue
            before, body = piece.body[: found.start()], piece.body[found.end() : end]
            is_between_records = before.rstrip().endswith((",", ">")) or not before.strip()
            is_text = piece.section.is_free_text or (piece.section.holds_text and not is_between_records)
            if not is_text or (
                has_certain_reading(rules[word], body)
                and not (piece.section.record and rules[word].is_free_text)
            ):
                at, end = piece.body_start + found.start(), found.start()
                cause = f'no "#" stands before the section {word}'
                yield Edit(at, at, "#", "missing-separator", cause, not is_text)


def repair_sections(format: Format[Any], code: Revision) -> None:
    """Edit a text that is just one code, with a whole marker, until each section is well formed."""
    code.revise(closing_edits(format, code.text))
    code.revise(_stray_piece_edits(format, code.text))
    code.revise(_name_edits(format, code.text))
    code.revise(_body_edits(format, code.text))
    code.revise(_missing_section_edits(format, code.text, code.edits))


def _closed_pieces(format: Format[Any], code: str) -> list[Piece]:
    return pieces_of(format, code, code.index("#"))[:-1]


def _stray_piece_edits(format: Format[Any], code: str) -> Iterator[Edit]:
    """Yield an edit for each piece that is no known section, unless it is safely an unknown one."""
    pieces, ignored = _closed_pieces(format, code), format.ignored_sections(code)
    present = {piece.section.word for piece in pieces if piece.section}
    absent = [word for word in format.grammar.sections if word not in present]
    previous = Piece("", 0)
    for index, piece in enumerate(pieces):
        text, own_hash = BREAKS.sub("", piece.text), piece.start - 1
        is_section = format.is_unknown_section(text, ignored) and (
            piece.is_named or not piece.text[:1].isspace()
        )
        if piece.section:
            previous = piece
        elif not BLANKS.sub("", text):
            yield Edit(own_hash, piece.end, "", "empty-record", 'an extra "#" makes an empty section')
        elif index < _MOST_COMPARED and (renamed := _misnamed_section(format, piece, previous, absent)):
            absent.remove((renamed.replacement or "").removesuffix(":"))
            yield renamed
        elif previous.section and _is_cut_off(piece, previous, is_section=is_section):
            cause = f'a "#" ends the {previous.section.word} section here, and the rest of it is lost'
            yield guess(own_hash, piece.start, "", "hash-in-text", cause)
        elif is_section and (rival := _rival_of(format, piece, pieces[index + 1 : index + _MOST_COMPARED])):
            cause = (
                f"the game takes {quote(text.partition(':')[0])} for the section {rival}, which follows it"
            )
            yield guess(own_hash, piece.end, "", "section-shadowed", cause, 1)
        elif is_section and text != piece.text and _section_due(format, previous) in absent:
            cause = f"closing a line break gives {quote(text)}, which is no section that the game knows"
            yield guess(own_hash, piece.end, "", "ambiguous-break", cause, 1)
        elif is_section:
            previous = piece
        else:
            yield guess(own_hash, piece.end, "", "unknown-section", f"{quote(text)} is no section", 1)


def _section_due(format: Format[Any], previous: Piece) -> str | None:
    """Return the section that the game writes after a piece, or its first if the piece is no section."""
    words = list(format.grammar.sections)
    following = words[words.index(previous.section.word) + 1 :] if previous.section else words
    return following[0] if following else None


def _misnamed_section(format: Format[Any], piece: Piece, previous: Piece, absent: list[str]) -> Edit | None:
    """Return the guess that a piece is an absent section under a wrong name, or under none.

    A well-formed ``name:body`` is taken so only if the game takes it so, or cannot do without that section.
    """
    rules, ignored = section_rules(format), format.ignored_sections()
    name, colon, body = piece.text.partition(":")
    is_section = format.is_unknown_section(BREAKS.sub("", piece.text), ignored)
    due = _section_due(format, previous) if previous.section else None
    for word in absent:
        is_read, rule = word not in ignored, rules[word]
        if colon:
            is_taken_for_it = is_read and name.startswith(word) and has_certain_reading(rule, body)
            may_be_misspelt = not format.is_optional(word) or not is_section
            is_meant = is_taken_for_it or (may_be_misspelt and closest(name, absent) == word)
            length = len(name) + 1
        else:
            length = len(word) + 1 if piece.text.startswith(word) else 0
            is_meant = is_read and (length > 0 or (word == due and rule.accepts(BREAKS.sub("", piece.text))))
        if is_meant:
            code = "section-shadowed" if piece.text.startswith(word) else "missing-section"
            cause = f"there is no {word} section, only {quote(name)}"
            return guess(piece.start, min(piece.start + length, piece.end), f"{word}:", code, cause)
    return None


def _rival_of(format: Format[Any], piece: Piece, following: list[Piece]) -> str | None:
    """Return the later section whose name an unknown one begins with, if that holds a body for it too."""
    name, _, body = piece.text.partition(":")
    for section in filter(None, (each.section for each in following)):
        is_read = section.word not in format.ignored_sections()
        if is_read and name.startswith(section.word) and body and section.accepts(body):
            return section.word
    return None


def _is_cut_off(piece: Piece, previous: Piece, *, is_section: bool) -> bool:
    """Return whether a piece is the rest of the section before it, which a stray ``#`` has ended."""
    section = previous.section
    assert section
    if continues_list(piece, previous):
        return True
    if is_section and piece.is_named:
        return False
    if section.holds_text and (not is_section or section.format.misleading_hash.match("#" + piece.text)):
        return True
    is_incomplete = not (is_section and previous.body and has_certain_reading(section, previous.body))
    return (
        is_incomplete
        and not section.is_free_text
        and has_certain_reading(section, previous.body + piece.text)
    )


def _name_edits(format: Format[Any], code: str) -> Iterator[Edit]:
    """Yield the edits for sections whose name is not spelt exactly, that are repeated, or that are empty."""
    pieces, ignored = _closed_pieces(format, code), format.ignored_sections(code)
    words = [piece.section.word for piece in pieces if piece.section]
    bodies: dict[str, str] = {}
    for piece in pieces:
        if piece.section is None:
            continue
        word, body, whole = piece.section.word, BREAKS.sub("", piece.body), (piece.start, piece.end + 1)
        if word in bodies:
            # Several repeats are likely to be another code that has lost its marker.
            is_copy = body in ("", bodies[word]) and len(words) == len(set(words)) + 1
            if is_copy or word not in ignored:
                yield Edit(*whole, "", "section-repeated", f"there is an earlier {word} section", is_copy)
            continue
        bodies[word] = body
        is_needed = word not in ignored or not format.is_optional(word)
        if not body and is_needed and not piece.section.accepts(""):  # To the game it is absent.
            replacement = "" if format.is_optional(word) else _default_section(format, word, code)
            is_certain = word not in format.required
            yield Edit(*whole, replacement, "missing-section", f"the {word} section is empty", is_certain)
        elif not piece.head.endswith(":"):
            cause = f"the section name {quote(word)} has no colon after it"
            yield Edit(piece.start, piece.body_start, f"{word}:", "missing-colon", cause)
        elif piece.head != word + ":":
            rule, cause, caret = describe(piece.head, word + ":", f"the section name {quote(word)}")
            yield Edit(piece.start, piece.body_start, word + ":", rule, cause, caret=caret)


def _body_edits(format: Format[Any], code: str) -> Iterator[Edit]:
    """Yield the edits for each body. One that the game never reads is kept as it is, if it is on one line."""
    ignored = format.ignored_sections(code)
    for piece in _closed_pieces(format, code):
        if section := piece.section:
            edits = list(body_edits(section, piece.body, piece.body_start))
            can_be_kept = section.word in ignored and not BREAKS.search(piece.body)
            if can_be_kept and not all(each.is_certain for each in edits):
                continue
            if edits and not section.list and edits[0].replacement == "":  # No record is likely.
                edits = [
                    edits[0]._replace(
                        start=piece.start, end=piece.end + 1, caret=edits[0].caret + len(piece.head)
                    )
                ]
            yield from edits


def _missing_section_edits(format: Format[Any], code: str, earlier: Sequence[Edit]) -> Iterator[Edit]:
    """Yield an edit for each section that the game needs.

    It is certain if the defaults add nothing, and no ``earlier`` guess can have removed the section.
    """
    pieces = _closed_pieces(format, code)
    present = {piece.section.word: piece.start for piece in pieces if piece.section}
    words = list(format.grammar.sections)
    missing = [word for word in words if word not in present and not format.is_optional(word)]
    if not missing:
        return
    if any(each.code == "truncated" for each in earlier) or format.stops_early(present, code):
        supplied = [_default_section(format, word, code) for word in missing]
        replacement = None if None in supplied else "#" + "".join(filter(None, supplied))
        # The edit takes in the last "#", so that it merges with the edit for a cut before that.
        yield guess(
            len(code) - 1,
            len(code),
            replacement,
            "truncated",
            f"the code is truncated before {series(missing)}",
            1,
        )
        return
    for word in missing:
        at = next((present[later] for later in words[words.index(word) :] if later in present), len(code))
        replacement, cause = _default_section(format, word, code), f"there is no {word} section"
        is_certain = word in format.demanded and all(each.is_certain for each in earlier)
        yield Edit(at, at, replacement, "missing-section", cause, is_certain)


def _default_section(format: Format[Any], word: str, code: str) -> str | None:
    """Return a section with its defaults and the smallest size that fits, or None for the land."""
    land = next(each for each, rule in format.grammar.sections.items() if "land" in rule.parts)
    if word == land:
        return None
    hexes = code.partition(f"#{land}:")[2].partition("#")[0]
    positions = [
        (int(row), int(column)) for row, column in re.findall(r"(?:^|,)(-?\d{1,9}) (-?\d{1,9}) ", hexes)
    ]
    sizes = format.level_class._sizes
    size = sizes.smallest(positions) or [*sizes.screens][-1]
    return write_section(format, word, format.defaults | {"size": size})


def section_outside(format: Format[Any], source: str, span: Span, code: str) -> str | None:
    """Return a section that the code lacks, if it stands whole in the text around the code."""
    around = f"{source[: span[0]]}\n{source[span[1] :]}"
    absent = (word for word in format.grammar.sections if format.grammar.marker and f"#{word}:" not in code)
    body = r"(?:[^\s#][^#\r\n]*+)?(?<! )#"
    return next((word for word in absent if re.search(rf"\b{word}:{body}", around)), None)


def hashtag_edits(format: Format[Any], source: str, span: Span, code: str) -> Iterator[Edit]:
    """Yield an edit for each ``#`` around a code that the game would take for one of its sections."""
    start, end = span
    before, after = (
        format.misleading_hash.finditer(source, 0, start),
        format.misleading_hash.finditer(source, end - 1),
    )
    absent = tuple(f"#{word}" for word in format.grammar.sections if f"#{word}" not in code)
    for found in chain(before, (each for each in after if source.startswith(absent, each.start()))):
        cause = f"the game takes {quote(source[found.start() : found.start() + 40].split()[0])} for a section"
        if found.start() == end - 1:  # This is the code's own last "#", with a word right after it.
            yield Edit(end, end, " ", "section-shadowed", cause)
        else:
            yield Edit(*found.span(), "", "section-shadowed", cause)
