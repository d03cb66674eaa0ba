"""From one record as a person wrote it to the record that was meant."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations
from math import comb
from typing import Any, TypeAlias

import attrs

from _lintkit.wording import plural, quote
from antiyoy_codec.fields.types import ListType, TextType
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.grammar import Record, parts_of
from antiyoy_codec.syntax.reading import Slip, first_difference
from antiyoy_codec.syntax.recovery.fields import BLANKS, BREAKS, INVISIBLE, Doubt, FieldReader
from antiyoy_codec.syntax.values import INTEGER, TEXT, Codec

Fields: TypeAlias = dict[str, str]
"""The clean text of each field of a record, by name and in order."""

EXTRA = "extra_field"

_GAP = re.compile(f"({BLANKS.pattern})")
_ODD_SPACE = re.compile(rf"[^\S \r\n]|[{INVISIBLE}]")
_MOST_WORDS, _MOST_READINGS = 64, 200


class RecordReader:
    """Reads a damaged record, or a section of settings, by the forms of its rule in the grammar.

    ``extra_type`` is the type of the record's ``extra``, if it keeps further fields. ``usual_count`` is how
    many fields most records of the list have, if that includes some of those.
    """

    def __init__(
        self,
        format: Format[Any],
        rule: Record,
        codecs: Mapping[str, Codec],
        defaults: Mapping[str, Any],
        extra_type: ListType | None = None,
    ) -> None:
        words = [word for word, section in format.grammar.sections.items() if section is rule]
        self.noun = f"{words[0]} section" if words and format.grammar.marker else rule.name
        self.separator = rule.separator or " "
        self.closing = " " if rule.forms[-1][-2:] == (" ", "#") else ""
        self.usual_count = 0
        self._implied: Callable[[list[str]], str | None] = partial(format.implied_field, rule.name)
        self._extra_type = extra_type
        readers = {
            name: FieldReader(name, part.pattern, codecs[name], _default_text(name, codecs[name], defaults))
            for name, part in rule.parts.items()
        }
        self.forms = [[readers[part.name] for part in parts_of(form)] for form in rule.forms]
        self.width = len(self.forms[-1])

    def read(self, raw: str, start: int, terminator: str = "") -> tuple[list[Fields], Slip | None]:
        """The records that a text means (usually one; none if it is hopeless), and what is wrong with it."""
        span = start, start + len(raw)
        try:
            records = self._records(raw, terminator)
        except Doubt as doubt:
            fix = f"write {quote(self.spell(doubt.guess))}" if doubt.guess else f"drop this {self.noun}"
            slip = Slip(doubt.code, doubt.cause, start + max(raw.find(doubt.at), 0), span, fix, doubt=True)
            return [doubt.guess] if doubt.guess else [], slip
        spelt = terminator.join(map(self.spell, records))
        if raw in (spelt, spelt + self.closing):
            return records, None
        code, cause, at = self._describe(raw, spelt, terminator if len(records) > 1 else "")
        fix = f"write {quote(spelt)}" if spelt else "remove it"
        return records, Slip(code, cause, start + at, span, fix, spelt and spelt + self.closing)

    def spell(self, fields: Fields) -> str:
        """The record's text."""
        return self.separator.join(fields.values())

    def usual_pattern(self) -> str:
        """The expression for what follows the grammar's fields in a record that has the usual count."""
        extras = self._forms_for(self.usual_count)[0][self.width :]
        return "".join(f"{self.separator}(?P<{each.name}>{each.pattern})" for each in extras)

    @property
    def _counts(self) -> list[int]:
        return sorted({*map(len, self.forms), self.usual_count} - {0})

    def _records(self, raw: str, terminator: str) -> list[Fields]:
        if not BLANKS.sub("", raw):
            return []
        return self._split_on_spaces(raw, terminator) if self.separator == " " else [self._split(raw)]

    def _split(self, raw: str) -> Fields:
        """A record with a separator other than the space. Blanks matter only in its text."""
        if self.separator not in raw and len(words := raw.split()) >= self._counts[0] - 1 > 1:
            cause = f"the fields of this {self.noun} are separated by spaces, not by {quote(self.separator)}"
            raise Doubt("wrong-separator", cause, " ", self._valid(words))
        pieces = BREAKS.sub("", raw).split(self.separator)
        while len(pieces) > self._counts[0] and not pieces[-1]:
            pieces.pop()
        return self._one_record(pieces)

    def _split_on_spaces(self, raw: str, terminator: str) -> list[Fields]:
        """A line break or an odd blank may stand for a space, or be in the middle of a field."""
        pieces = _GAP.split(raw)
        pieces = pieces[2 if not pieces[0] else 0 : -2 if not pieces[-1] else None]
        words, gaps = pieces[::2], pieces[1::2]
        breaks = [index for index, gap in enumerate(gaps) if not gap.strip("\r\n" + INVISIBLE)]
        odd_gaps = [index for index, gap in enumerate(gaps) if gap.strip(" ")]
        joined = _joined(words, set(breaks))
        if reading := self._only_reading(words, breaks):
            return [reading]
        for candidate in (joined, words):
            if (
                terminator
                and len(candidate) > self._counts[-1]
                and (records := self._run_together(candidate))
            ):
                return records
        if odd_gaps != breaks and (reading := self._only_reading(words, odd_gaps)):
            return [reading]
        fields = self._one_record(joined if len(joined) >= self._counts[0] else words)
        if odd_gaps and (len(fields) != len(joined) or len(joined) not in self._counts) and len(words) > 1:
            raise _ambiguity(words, _joined(words, set(odd_gaps)))
        return [fields]

    def _only_reading(self, words: list[str], gaps: list[int]) -> Fields | None:
        """The one valid record that closing some of these gaps gives. Raises Doubt if there are several."""
        readings = list(self._readings(words, gaps)) if gaps else []
        for is_likely in (self._has_usual_count, self._has_only_known_words):
            readings = list(filter(is_likely, readings)) or readings
        if len(readings) > 1:
            raise _ambiguity([*readings[0].values()], [*readings[1].values()])
        return readings[0] if readings else None

    def _readings(self, words: list[str], gaps: list[int]) -> Iterator[Fields]:
        for count in self._counts:
            spaces = count - len(words) + len(gaps)
            if spaces >= 0 and comb(len(gaps), spaces) <= _MOST_READINGS:
                for kept in combinations(gaps, spaces):
                    if fields := self._valid(_joined(words, set(gaps).difference(kept))):
                        yield fields

    def _has_usual_count(self, fields: Fields) -> bool:
        return len(fields) == self.usual_count

    def _has_only_known_words(self, fields: Fields) -> bool:
        words = {each for form in self.forms for each in form if each.is_word and each.name in fields}
        return all(re.fullmatch(each.pattern, fields[each.name]) for each in words)

    def _run_together(self, words: list[str]) -> list[Fields] | None:
        """The whole records that the words are, if they are that. The longest form that fits is taken."""
        records, done = [], 0
        while done < len(words):
            counts = [count for count in self._counts[::-1] if done + count <= len(words)]
            fields = next(filter(None, (self._valid(words[done : done + count]) for count in counts)), None)
            if fields is None:
                return None
            records.append(fields)
            done += len(fields)
        return records

    def _valid(self, pieces: Sequence[str]) -> Fields | None:
        with suppress(Doubt):
            return self._clean(pieces) if len(pieces) in self._counts else None
        return None

    def _forms_for(self, count: int) -> list[list[FieldReader]]:
        """The forms with this many fields, or else the next longer ones, or else the longest with extras."""
        length = min([len(form) for form in self.forms if len(form) >= count], default=self.width)
        extras = []
        if self._extra_type and count > self.width:
            inner = self._extra_type.inner
            pattern, codec = (
                (inner.pattern or "", TEXT)
                if isinstance(inner, TextType)
                else (self.forms[0][0].pattern, INTEGER)
            )
            extras = [FieldReader(f"{EXTRA}_{n}", pattern, codec) for n in range(1, count - self.width + 1)]
        return [form + extras for form in self.forms if len(form) == length]

    def _clean(self, pieces: Sequence[str]) -> Fields:
        """The pieces as the first fields of a record. Raises Doubt."""
        *others, last = self._forms_for(len(pieces))
        for form in others:
            with suppress(Doubt):
                return {field.name: field.clean(piece) for field, piece in zip(form, pieces, strict=False)}
        return {field.name: field.clean(piece) for field, piece in zip(last, pieces, strict=False)}

    def _one_record(self, pieces: list[str]) -> Fields:
        """The pieces as one record, whatever their number. Raises Doubt."""
        form = self._forms_for(min(len(pieces), self.width))[-1]
        try:
            fields = self._clean(pieces[: self.width])
            if len(pieces) in self._counts or self._has_extra_fields(pieces):
                return self._clean(pieces)
        except Doubt as doubt:
            doubt.guess = self._with_lost_field(pieces) or (
                _guess(form, pieces) if len(pieces) == len(form) else None
            )
            raise
        written = quote(self.separator.join(field.name for field in form), 80)
        cause = f"this {self.noun} has {plural(len(pieces), 'field')}, but is written {written}"
        if len(pieces) > self.width:
            raise Doubt("extra-fields", cause, guess=fields)
        if implied := self._implied([*fields.values()]):
            return self._clean([*pieces, *[implied] * (len(form) - len(pieces))])
        raise Doubt("missing-fields", cause, guess=_guess(form, pieces + [""] * (len(form) - len(pieces))))

    def _with_lost_field(self, pieces: list[str]) -> Fields | None:
        """The longest form of the record, if a default in one place makes the pieces that."""
        form = self.forms[-1] if len(pieces) == self.width - 1 else []
        filled = ([*pieces[:at], each.default, *pieces[at:]] for at, each in enumerate(form) if each.default)
        return next(filter(None, map(self._valid, filled)), None)

    def _has_extra_fields(self, pieces: list[str]) -> bool:
        """Whether the pieces after the last field are a mod's, rather than a record that lost its comma."""
        extras = pieces[self.width :]
        if not (self._extra_type and extras) or 0 < self.usual_count <= len(pieces) - self.width + 1:
            return False
        if not isinstance(self._extra_type.inner, TextType):
            return len(extras) < self.width
        # With no space in the comma's place, the next record's first number is part of the last field.
        tail = ["0", *extras] if len(pieces[self.width - 1].lstrip("-")) > 1 else extras
        windows = (self._valid(tail[at : at + self._counts[0]]) for at in range(len(tail)))
        return len(tail) <= _MOST_WORDS and not any(map(self._has_only_known_words, filter(None, windows)))

    def _describe(self, raw: str, spelt: str, lost: str) -> tuple[str, str, int]:
        """The rule, the cause and the offset of the first difference from the clean spelling."""
        at, noun = first_difference(raw, spelt), self.noun
        where = f"in this {noun}" if spelt else f"where a {noun} is due"
        if found := BREAKS.search(raw):
            return "line-break", f"there is a line break {where}", found.start()
        if (found := _ODD_SPACE.search(raw, at)) and found[0] not in spelt:
            blank = {"\t": "a tab", "\xa0": "a no-break space"}.get(
                found[0], f"the blank U+{ord(found[0]):04X}"
            )
            return "odd-space", f"{blank} stands {where}", found.start()
        if lost:
            return "missing-separator", f"a {quote(lost)} is missing after this {noun}", at
        if re.match(r" +-?\d", raw[at:]):
            return "space-before-number", f"there is an extra space before a number {where}", at
        if raw.startswith(" ", at):
            return "stray-space", f"there is an extra space {where}", at
        if at == len(raw):
            return "missing-fields", f"this {noun} lacks its last fields", at
        if raw[at].lower() == spelt[at : at + 1]:
            return "letter-case", f"a keyword {where} has a capital letter", at
        return "odd-spelling", f"this {noun} is not spelt as the game writes it", at


def _default_text(name: str, codec: Codec, defaults: Mapping[str, Any]) -> str | None:
    """The text to guess for a field that cannot be read, if there is one."""
    default = defaults.get(name, attrs.NOTHING)
    return None if default is attrs.NOTHING or default is None else codec.write(default)


def _guess(form: list[FieldReader], pieces: Sequence[str]) -> Fields | None:
    guesses = {field.name: field.guess(piece) for field, piece in zip(form, pieces, strict=True)}
    return None if None in guesses.values() else {name: text or "" for name, text in guesses.items()}


def _joined(words: list[str], closed: set[int]) -> list[str]:
    """The words, with the gaps after those at these indexes closed."""
    return "".join(word if index in closed else word + " " for index, word in enumerate(words)).split()


def _ambiguity(one: list[str], other: list[str]) -> Doubt:
    cause = f"line breaks or odd blanks let this be {quote(' '.join(one))} or {quote(' '.join(other))}"
    return Doubt("ambiguous-break", cause, "\n")
