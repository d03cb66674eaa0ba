"""Why a record has no reading, and the likeliest record in its place. Only ``fix --unsafe`` takes these."""

import re
from collections.abc import Sequence

from _lintkit.wording import closest, plural, quote
from antiyoy_codec.damaged.characters import BLANKS, BREAKS, UNSEEN, may_be_code
from antiyoy_codec.damaged.edits import Edit, guess
from antiyoy_codec.damaged.rules import FieldRule, RecordRule
from antiyoy_codec.fields.types import LARGEST, SMALLEST, ChoiceType, WrongValue

_LINE_OF_WORDS = re.compile(r"(?<=[\r\n])(?=[^\r\n]*?[^\W\d]{2})[^\r\n]++[\r\n]++")
_MOST_EXTRA = 6


def guess_record(rule: RecordRule, written: str, start: int, terminator: str) -> Edit:
    """Return the guess for a record. If there is no likely record, the guess is to remove it."""
    code, cause, caret, records = (
        _line_of_chat(rule, written) or _wrong_separator(rule, written) or _wrong_fields(rule, written)
    )
    replacement = terminator.join(rule.separator.join(fields) + rule.closing for fields in records)
    return guess(start, start + len(written), replacement, code, cause, caret)


_Guess = tuple[str, str, int, list[list[str]]]
"""The code of the rule, the cause, the offset of the fault, and the fields of each likely record."""


def _pieces(rule: RecordRule, written: str) -> list[str]:
    if rule.separator != " ":
        return BREAKS.sub("", written).split(rule.separator)
    closed = UNSEEN.sub("", written).split()
    return closed if len(closed) >= len(rule.forms[0]) else BLANKS.sub(" ", written).split()


def _line_of_chat(rule: RecordRule, written: str) -> _Guess | None:
    """A line of words, or the words that open a line, with which the record cannot be read."""
    line = _LINE_OF_WORDS.search(written) or re.search(r"(?<=[\r\n])[^\r\n]{1,60}?[:>] ", written)
    if line is None or may_be_code(line[0]):
        return None
    fields = rule.respell(_pieces(rule, written[: line.start()] + written[line.end() :]))
    cause = f"the line {quote(line[0].strip())} seems to be chat inside the code"
    return ("split-code", cause, line.start(), [fields]) if fields else None


def _wrong_separator(rule: RecordRule, written: str) -> _Guess | None:
    """Spaces in place of the separator, in one record or in several that have run together."""
    words = written.split()
    if rule.separator == " " or rule.separator in written or len(words) < max(len(rule.forms[0]) - 1, 2):
        return None
    cause = f"the fields of this {rule.noun} are separated by spaces, not by {quote(rule.separator)}"
    count = len(rule.forms[0]) if rule.forms[0][-1].is_text else rule.width
    chunks = [rule.respell(words[at : at + count]) or [] for at in range(0, len(words), count)]
    if not all(map(rule.is_known, chunks)):
        chunks = [fields] if (fields := _likeliest(rule, written.split(maxsplit=count - 1))) else []
    return "wrong-separator", cause, max(written.find(" "), 0), chunks


def _wrong_fields(rule: RecordRule, written: str) -> _Guess:
    """A field that is not what is due, or too many or too few."""
    pieces = _pieces(rule, written)
    likeliest = _likeliest(rule, pieces)
    records = [likeliest] if likeliest else []
    form = next((form for form in rule.forms[::-1] if len(form) == len(pieces)), rule.forms[-1])
    for field, piece in zip(form, pieces, strict=False):
        if field.respell(piece) is None:
            return "bad-field", _why_bad(field, piece), max(written.find(piece), 0), records
    names = quote(rule.separator.join(field.name for field in form), 80)
    cause = f"this {rule.noun} has {plural(len(pieces), 'field')}, but is written {names}"
    return "extra-fields" if len(pieces) > rule.width else "missing-fields", cause, 0, records


def _why_bad(field: FieldRule, piece: str) -> str:
    label, text = field.name.replace("_", " "), piece.strip()
    if field.is_text:
        try:
            field.codec.type.convert(piece)
        except WrongValue as error:
            return f"the {label} {error.cause if piece else 'is empty'}"
    if field.is_flag:
        problem = "is not true or false"
    elif field.keywords or field.is_text or field.accepts("1.5"):
        problem = "is not what the game writes here"
    elif re.fullmatch(r"[+-]?\d+", text):
        problem = "does not fit the game's 32-bit integers" if len(text) > 9 else "is out of range"
    else:
        problem = "is not a whole number"
    return f"the {label} {quote(text)} {problem}"


def _likeliest(rule: RecordRule, pieces: Sequence[str]) -> list[str] | None:
    """Return a record that keeps the most pieces, with defaults for lost and unreadable fields."""
    if rule.extra and (
        fields := rule.respell(pieces, min(len(pieces) - rule.width, min(rule.width - 2, _MOST_EXTRA)))
    ):
        return fields
    longest = rule.forms[-1]
    if len(pieces) == rule.width - 1 and not rule.respell([*pieces, _guess_field(longest[-1], "") or ""]):
        for at, field in enumerate(longest):
            if field.default and (fields := rule.respell([*pieces[:at], field.default, *pieces[at:]])):
                return fields
    length = min((len(form) for form in rule.forms if len(form) >= len(pieces)), default=rule.width)
    padded = [*pieces[:length], *[""] * (length - len(pieces))]
    for form in rule.forms_for(length):
        guessed = [_guess_field(field, piece) for field, piece in zip(form, padded, strict=True)]
        if fields := rule.respell([each or "" for each in guessed]):
            return fields
    return None


def _guess_field(field: FieldRule, piece: str) -> str | None:
    if (clean := field.respell(piece)) is not None and field.is_known(clean):
        return clean
    text, type_ = BLANKS.sub("", piece).lower(), field.codec.type
    if field.is_flag:
        return "true" if text in ("1", "yes", "on") or text.startswith("t") else "false"
    if field.is_text:
        return re.sub("[<>]", "-", piece) or "-"
    if field.keywords and isinstance(type_, ChoiceType):
        words = {word: word for word in field.keywords.values()}
        words |= {name: field.codec.write(member) for name, member in type_.members.items()}
        return words.get(closest(text, words) or "", field.default)
    if field.name in ("row", "column"):
        return None
    if field.name == "money" and (number := re.fullmatch(r"(-?[0-9]{1,30})(?:\.[0-9]*)?", text)):
        return str(min(max(int(number[1]), SMALLEST), LARGEST))
    return field.default or {"money": "10", "id": "-1", "unit": "0", "argument": "0"}.get(field.name)
