"""From one record as a person brought it to the record that was meant."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import NamedTuple

from _lintkit.wording import plural, quote
from antiyoy_codec.board.kinds import WORD
from antiyoy_codec.syntax.reading import Edit, Fault, first_difference
from antiyoy_codec.syntax.shapes import DECIMAL, Field, Shape, game_outcome, java_integer

INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
BLANKS = re.compile(rf"[\s{INVISIBLE}]+")
BREAKS = re.compile(r"[\r\n]+")
ESCAPE = re.compile(r"\\([\r\n]*[!-/:-@\[-`{-~])")

_GAP = re.compile(f"({BLANKS.pattern})")
_SEAM = "\r\n" + INVISIBLE
_ODD_SPACE = re.compile(rf"[^\S \r\n]|[{INVISIBLE}]")
_MINUS_SIGNS = str.maketrans("\u2212\u2013\u2010\u2011", "----")
_FLAGS = {"true": "true", "false": "false", "0": "false", "no": "false"}
_MOST_READINGS = 64


class Mended(NamedTuple):
    """The clean records for a damaged one (usually one; none if it is hopeless), and what was wrong."""

    records: list[str]
    fault: Fault | None


class _Doubt(Exception):
    """The record has no certain meaning. ``guess`` is the likeliest, if there is one."""

    def __init__(self, code: str, cause: str, at: str = "", guess: Sequence[str] | None = None) -> None:
        self.code, self.cause, self.at, self.guess = code, cause, at, guess


def mend(raw: str, start: int, shape: Shape, terminator: str, *, escaped: bool = False) -> Mended:
    """Mend the record that begins at ``start``. ``escaped`` says that the code went through Markdown."""
    text = ESCAPE.sub(r"\1", raw) if escaped else raw
    try:
        records = _spaced(text, shape, terminator) if shape.separator == " " else _separated(text, shape)
    except _Doubt as doubt:
        severity, effect = game_outcome(raw, shape, None)
        guess = [shape.separator.join(doubt.guess)] if doubt.guess else []
        fix = (
            f"write {quote(guess[0])}, if that is meant"
            if guess
            else f"correct this {shape.noun}, or else drop it"
        )
        offset = start + max(raw.find(doubt.at), 0)
        return Mended(guess, Fault(doubt.code, severity, f"{doubt.cause}: {effect}", offset, fix, doubt=True))
    clean = [shape.separator.join(fields) for fields in records]
    spelt = terminator.join(clean)
    if spelt == raw or (not terminator and spelt + " " == raw):
        return Mended(clean, None)
    severity, effect = game_outcome(raw, shape, [field for fields in records for field in fields])
    code, cause, at = _cause(raw, spelt, shape, terminator if len(clean) > 1 else "", escaped=text != raw)
    fix = f"write {quote(spelt)}" if spelt else "remove it"
    edit = Edit(start, start + len(raw), spelt)
    quiet = code == "escaped-text"
    return Mended(clean, Fault(code, severity, f"{cause}: {effect}", start + at, fix, edit, quiet=quiet))


def _spaced(text: str, shape: Shape, terminator: str) -> list[list[str]]:
    """Records whose fields are separated by spaces, where a line break may or may not stand for one."""
    pieces = _GAP.split(BLANKS.sub(lambda gap: " " if gap[0].strip(_SEAM) else "\n", text).strip())
    words, gaps = pieces[::2], pieces[1::2]
    if words == [""]:
        return []
    seams = [index for index, gap in enumerate(gaps) if gap == "\n"]
    fewest, width = len(words) - len(seams), len(shape.fields)
    readings = [
        fields
        for count in shape.counts
        if seams and count >= fewest
        for fields in _readings(words, seams, count - fewest, shape)
    ]
    if len(readings) > 1:
        readings = [fields for fields in readings if _is_familiar(fields, shape)] or readings
    if len(readings) > 1 or (seams and not readings and len(words) < min(shape.counts) and shape.lenient):
        options = [quote(" ".join(each)) for each in (readings or [words, _regrouped(words, set(seams))])[:2]]
        raise _Doubt("ambiguous-break", f"the line breaks let this be {options[0]} or {options[1]}", "\n")
    if readings:
        return readings
    joined = _regrouped(words, set(seams))
    for candidate in (joined, words):
        if terminator and len(candidate) > width and (records := _run_together(candidate, shape)):
            return records
    return [_fitted(joined if fewest >= min(shape.counts) else words, shape)]


def _readings(words: list[str], seams: list[int], spaces: int, shape: Shape) -> Iterator[list[str]]:
    """The valid records that come of taking so many seams as spaces, and closing the rest."""
    if len(words) > _MOST_READINGS and spaces:
        return
    for chosen in islice(combinations(seams, spaces), _MOST_READINGS**2):
        try:
            yield _cleaned(_regrouped(words, set(seams).difference(chosen)), shape)
        except _Doubt:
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
                    records.append(_cleaned(words[done : done + count], shape))
                    break
            except _Doubt:
                continue
        else:
            return None
        done += count
    return records


def _separated(text: str, shape: Shape) -> list[list[str]]:
    """A record with a separator of its own, around which blanks mean nothing, except in its text."""
    if not BLANKS.sub("", text):
        return []
    if shape.separator not in text and len(words := text.split()) >= min(shape.counts) - 1 > 1:
        cause = f"the fields of this {shape.noun} are separated by spaces, not by {quote(shape.separator)}"
        try:
            guess = _cleaned(words, shape) if len(words) in shape.counts else None
        except _Doubt:
            guess = None
        raise _Doubt("wrong-separator", cause, " ", guess)
    open_ended = shape.fields[-1].kind == "text"
    pieces = BREAKS.sub("", text).split(shape.separator, len(shape.fields) - 1 if open_ended else -1)
    while len(pieces) > min(shape.counts) and not pieces[-1] and not open_ended:
        pieces.pop()
    return [_fitted(pieces, shape)]


def _fitted(pieces: list[str], shape: Shape) -> list[str]:
    """The pieces as one record, whatever their number."""
    width = len(shape.fields)
    if len(pieces) in shape.counts:
        return _cleaned(pieces, shape)
    if len(pieces) > width:
        fields = _cleaned(pieces[:width], shape)
        if len(pieces) <= width + shape.spare:
            return fields + [_clean(piece, Field("extra number")) for piece in pieces[width:]]
        cause = f"this {shape.noun} has {len(pieces):,} fields, but is written {quote(shape.pattern, 80)}"
        raise _Doubt("extra-fields", cause, guess=fields)
    fields = _cleaned(pieces, shape)
    missing = shape.fields[len(fields) : min(count for count in shape.counts if count > len(fields))]
    defaults = [field.default for field in missing if field.default is not None]
    padded = fields + defaults if len(defaults) == len(missing) else None
    if padded and shape.may_pad(fields):
        return padded
    cause = f"this {shape.noun} has {plural(len(fields), 'field')}, but is written {quote(shape.pattern, 80)}"
    raise _Doubt("missing-fields", cause, guess=padded)


def _cleaned(pieces: Sequence[str], shape: Shape) -> list[str]:
    return [_clean(piece, field) for piece, field in zip(pieces, shape.fields, strict=False)]


def _clean(piece: str, field: Field) -> str:
    """One field as the game writes it."""
    if field.kind == "name" and not piece:
        raise _Doubt("bad-field", f"the {field.name} is empty")
    if field.kind in ("text", "name"):
        if field.kind == "name" and ">" in piece:
            raise _Doubt("bad-field", f'the {field.name} {quote(piece)} holds ">", which ends the list', ">")
        return piece
    text = BLANKS.sub(" ", piece).strip().translate(_MINUS_SIGNS)
    if field.kind == "integer" and (number := java_integer(text)) is not None:
        return str(number)
    if field.kind == "decimal" and DECIMAL.fullmatch(text):
        return text
    if field.kind == "flag" and text.lower() in _FLAGS:
        return _FLAGS[text.lower()]
    if (
        field.kind == "word"
        and (word := field.words.get(text.lower(), text.lower()))
        and re.fullmatch(WORD, word)
    ):
        return word
    expected = {"integer": "a whole number", "decimal": "a number", "flag": "true or false"}
    problem = f"is not {expected.get(field.kind, 'a word that the game knows here')}"
    if field.kind == "integer" and re.fullmatch(r"[+-]?\d+", text):
        problem = "does not fit the game's 32-bit integers"
    raise _Doubt("bad-field", f"the {field.name} {quote(text)} {problem}", piece)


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
