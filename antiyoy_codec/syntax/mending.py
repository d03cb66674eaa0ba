"""From one record as a person brought it to the record that was meant."""

import re
from collections.abc import Iterator
from itertools import combinations, islice
from typing import NamedTuple

from _lintkit.edits import Edit
from _lintkit.wording import plural, quote
from antiyoy_codec.syntax.cleaning import (
    BLANKS,
    BREAKS,
    INVISIBLE,
    Doubt,
    clean_field,
    clean_fields,
    guess_fields,
    unescaped,
)
from antiyoy_codec.syntax.reading import Fault, first_difference
from antiyoy_codec.syntax.shapes import Field, Shape, game_outcome

_GAP = re.compile(f"({BLANKS.pattern})")
_SEAM = "\r\n" + INVISIBLE
_ODD_SPACE = re.compile(rf"[^\S \r\n]|[{INVISIBLE}]")
_MOST_READINGS = 64


class Mended(NamedTuple):
    """The clean records for a damaged one (usually one; none if it is hopeless), and what was wrong."""

    records: list[str]
    fault: Fault | None


def mend(raw: str, start: int, shape: Shape, terminator: str, *, escaped: bool = False) -> Mended:
    """Mend the record that begins at ``start``. ``escaped`` says that the code went through Markdown."""
    text = unescaped(raw) if escaped else raw
    try:
        records = _spaced(text, shape, terminator) if shape.separator == " " else _separated(text, shape)
    except Doubt as doubt:
        severity, effect = game_outcome(raw, shape, None)
        guess = [shape.separator.join(doubt.guess)] if doubt.guess else []
        fix = f"write {quote(guess[0])}" if guess else f"drop this {shape.noun}"
        offset = start + max(raw.find(doubt.at), 0)
        return Mended(guess, Fault(doubt.code, severity, f"{doubt.cause}: {effect}", offset, fix, doubt=True))
    clean = [shape.separator.join(fields) for fields in records]
    spelt = terminator.join(clean)
    if spelt == raw or (not terminator and len(shape.fields) > 1 and spelt + " " == raw):
        return Mended(clean, None)
    severity, effect = game_outcome(raw, shape, [field for fields in records for field in fields])
    code, cause, at = _cause(raw, spelt, shape, terminator if len(clean) > 1 else "", escaped=text != raw)
    fix = f"write {quote(spelt)}" if spelt else "remove it"
    edit = Edit(start, start + len(raw), spelt)
    quiet = code == "escaped-text" and not shape.lenient  # The marker has reported it, where there is one.
    return Mended(clean, Fault(code, severity, f"{cause}: {effect}", start + at, fix, edit, quiet=quiet))


def _spaced(text: str, shape: Shape, terminator: str) -> list[list[str]]:
    """Records whose fields are separated by spaces, where a line break may or may not stand for one."""
    text = BREAKS.sub("\n", text)
    pieces = _GAP.split(text)
    pieces = pieces[2 if not pieces[0] else 0 : -2 if not pieces[-1] else None]
    words, gaps = pieces[::2], pieces[1::2]
    if not any(words):
        return []
    seams = [index for index, gap in enumerate(gaps) if not gap.strip(_SEAM)]
    joined = _regrouped(words, set(seams))
    if reading := _only_reading(words, seams, shape):
        return [reading]
    for candidate in (joined, words):
        if terminator and len(candidate) > len(shape.fields) and (records := _run_together(candidate, shape)):
            return records
    # Too many fields: a program that wraps lines may have added an indent, or left a space at the end.
    padded = [index for index, gap in enumerate(gaps) if "\n" in gap or not gap.strip(_SEAM)]
    if padded != seams and (reading := _only_reading(words, padded, shape)):
        return [reading]
    if shape.lenient and (seams or (padded and len(joined) > len(shape.fields))):
        raise _ambiguity(words, _regrouped(words, set(padded)))
    return [_fitted(joined if len(joined) >= min(shape.counts) else words, shape)]


def _only_reading(words: list[str], seams: list[int], shape: Shape) -> list[str] | None:
    fewest = len(words) - len(seams)
    counts = [count for count in shape.counts if seams and count >= fewest]
    readings = [fields for count in counts for fields in _readings(words, seams, count - fewest, shape)]
    if len(readings) > 1:
        readings = [fields for fields in readings if _is_familiar(fields, shape)] or readings
    if len(readings) > 1:
        raise _ambiguity(readings[0], readings[1])
    return readings[0] if readings else None


def _ambiguity(one: list[str], other: list[str]) -> Doubt:
    cause = f"the line breaks let this be {quote(' '.join(one))} or {quote(' '.join(other))}"
    return Doubt("ambiguous-break", cause, "\n")


def _readings(words: list[str], seams: list[int], spaces: int, shape: Shape) -> Iterator[list[str]]:
    """The valid records that come of taking so many seams as spaces, and closing the rest."""
    if len(words) > _MOST_READINGS and spaces:
        return
    for chosen in islice(combinations(seams, spaces), _MOST_READINGS**2):
        try:
            yield clean_fields(_regrouped(words, set(seams).difference(chosen)), shape)
        except Doubt:
            continue


def _regrouped(words: list[str], closed: set[int]) -> list[str]:
    return "".join(word if index in closed else word + " " for index, word in enumerate(words)).split()


def _is_familiar(fields: list[str], shape: Shape) -> bool:
    return all(text in field.words for text, field in zip(fields, shape.fields, strict=False) if field.words)


def _run_together(words: list[str], shape: Shape) -> list[list[str]] | None:
    """Whole records with nothing between them. Where lengths vary, a field's kind tells which one fits."""
    records, done = [], 0
    while done < len(words):
        for count in sorted(shape.counts, reverse=True):
            try:
                if done + count <= len(words):
                    records.append(clean_fields(words[done : done + count], shape))
                    break
            except Doubt:
                continue
        else:
            return None
        done += count
    return records


def _separated(text: str, shape: Shape) -> list[list[str]]:
    """A record with a separator of its own, around which blanks mean nothing, except in its text."""
    if not BLANKS.sub("", BREAKS.sub("", text)):
        return []
    if shape.separator not in text and len(words := text.split()) >= min(shape.counts) - 1 > 1:
        cause = f"the fields of this {shape.noun} are separated by spaces, not by {quote(shape.separator)}"
        try:
            guess = clean_fields(words, shape) if len(words) in shape.counts else None
        except Doubt:
            guess = None
        raise Doubt("wrong-separator", cause, " ", guess)
    pieces = BREAKS.sub("", text).split(shape.separator)
    while len(pieces) > min(shape.counts) and not pieces[-1]:
        pieces.pop()
    return [_fitted(pieces, shape)]


def _fitted(pieces: list[str], shape: Shape) -> list[str]:
    """The pieces as one record, whatever their number."""
    width = len(shape.fields)
    if len(pieces) in shape.counts:
        try:
            return clean_fields(pieces, shape)
        except Doubt as doubt:
            doubt.guess = guess_fields(pieces, shape) if shape.may_guess else None
            raise
    if len(pieces) > width:
        fields = clean_fields(pieces[:width], shape)
        if len(pieces) <= width + shape.spare:
            return fields + [clean_field(piece, Field("extra number")) for piece in pieces[width:]]
        cause = f"this {shape.noun} has {len(pieces):,} fields, but is written {quote(shape.pattern, 80)}"
        raise Doubt("extra-fields", cause, guess=fields)
    fields = clean_fields(pieces, shape)
    missing = shape.fields[len(fields) : min(count for count in shape.counts if count > len(fields))]
    defaults = [field.default for field in missing if field.default is not None]
    padded = fields + defaults if len(defaults) == len(missing) else None
    if padded and shape.may_pad(fields):
        return padded
    cause = f"this {shape.noun} has {plural(len(fields), 'field')}, but is written {quote(shape.pattern, 80)}"
    raise Doubt("missing-fields", cause, guess=padded if shape.may_guess else None)


def _cause(raw: str, spelt: str, shape: Shape, lost: str, *, escaped: bool) -> tuple[str, str, int]:
    """The code, description and offset of the first difference between a record and its clean spelling."""
    at = first_difference(raw, spelt)
    where = f"in this {shape.noun}" if spelt else f"where a {shape.noun} is due"
    if found := BREAKS.search(raw):
        return "line-break", f"there is a line break {where}", found.start()
    if escaped:
        return "escaped-text", f"there is a backslash {where}", raw.index("\\")
    if (found := _ODD_SPACE.search(raw, at)) and found[0] not in spelt:
        return "odd-space", f"{_describe(found[0])} stands {where}", found.start()
    if lost:
        return "missing-separator", f"a {quote(lost)} is missing after this {shape.noun}", at
    if raw[at : at + 1] == " ":
        if re.match(r" +-?\d", raw[at:]):
            return "space-before-number", f"there is an extra space before a number {where}", at
        return "stray-space", f"there is an extra space {where}", at
    if raw[at : at + 1].lower() == spelt[at : at + 1].lower() and at < len(raw):
        return "letter-case", f"a keyword {where} has a capital letter", at
    if at == len(raw):
        return "missing-fields", f"this {shape.noun} lacks its last fields", at
    return "odd-spelling", f"this {shape.noun} is not spelt as the game writes it", at


def _describe(character: str) -> str:
    return {"\t": "a tab", "\xa0": "a no-break space"}.get(character, f"the blank U+{ord(character):04X}")
