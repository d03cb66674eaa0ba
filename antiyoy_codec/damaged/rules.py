"""What a section, a record and a field look like, derived from the grammars."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import attrs

from antiyoy_codec.classic.format import CLASSIC
from antiyoy_codec.damaged.characters import BLANKS, BREAKS, MINUS_SIGNS
from antiyoy_codec.fields.types import BoolType, ChoiceType, WrongValue
from antiyoy_codec.hd.format import HD
from antiyoy_codec.syntax.extra_fields import has_extra
from antiyoy_codec.syntax.format import Format
from antiyoy_codec.syntax.grammar import Field, Part, Record, Repeat, grammar_of, parts_of
from antiyoy_codec.syntax.values import Codec

SECTIONED: tuple[Format[Any], ...] = (CLASSIC, HD)


class FieldRule:
    """One field: its pattern in the grammar, its codec, and the text of its default if it has one."""

    def __init__(self, part: Part, codec: Codec, default: Any = None, *, is_extra: bool = False) -> None:
        self.name, self.codec, self._regex = part.name, codec, re.compile(part.pattern)
        self.default = None if default in (None, attrs.NOTHING) else codec.write(default)
        self.is_text = not is_extra and bool(self._regex.fullmatch("a b"))
        self.is_flag = isinstance(codec.type, BoolType) and bool(self._regex.fullmatch("true"))
        self.keywords: dict[str, str] = {}
        """The game's words for this field, by their letters: Markdown takes underscores for italics."""
        if isinstance(codec.type, ChoiceType) and not codec.type.by_number:
            words = map(codec.write, codec.type.members.values())
            self.keywords = {word.replace("_", ""): word for word in words}

    def accepts(self, text: str) -> bool:
        """Return whether the text is well formed in this field."""
        with suppress(WrongValue):
            if self._regex.fullmatch(text):
                self.codec.read(text)
                return True
        return False

    def is_known(self, text: str) -> bool:
        """Return False for a word that only a mod could have."""
        return not self.keywords or text in self.keywords.values()

    def respell(self, written: str) -> str | None:
        """Return the same number or word as the game writes it, or None if the text is no such field."""
        if self.is_text:
            return written if self.accepts(BREAKS.sub("", written)) else None
        if self.accepts(written):
            return written
        text = BLANKS.sub(" ", written).strip().translate(MINUS_SIGNS)
        spellings = [text, self.keywords.get(text.lower(), text.lower())]
        if re.fullmatch(r"[+-]?\d{1,40}", text):
            spellings.append(str(int(text)))
        return next(filter(self.accepts, spellings), None)


class RecordRule:
    """A record, or a section that is one record: its ``forms``, shortest first, as lists of fields.

    ``extra`` is the rule for each field that a mod adds after the longest form, if it may add any.
    """

    def __init__(
        self,
        noun: str,
        rule: Record,
        codecs: Mapping[str, Codec],
        defaults: Mapping[str, Any],
        *,
        has_extra: bool = False,
    ) -> None:
        self.noun = noun
        self.separator = rule.separator or " "
        self.closing = " " if rule.forms[-1][-2:] == (" ", "#") else ""
        fields = {
            name: FieldRule(part, codecs[name], defaults.get(name), is_extra=has_extra and name == "extra")
            for name, part in rule.parts.items()
        }
        self.extra = fields["extra"] if has_extra else None
        forms = ([fields[part.name] for part in parts_of(form)] for form in rule.forms)
        self.forms = [form for form in forms if self.extra not in form]
        self.width = len(self.forms[-1])

    def forms_for(self, count: int) -> list[list[FieldRule]]:
        """Return the forms with this many fields."""
        if self.extra and count > self.width:
            return [form + [self.extra] * (count - self.width) for form in self.forms_for(self.width)]
        return [form for form in self.forms if len(form) == count]

    def respell(self, pieces: Sequence[str], extra_count: int = 0) -> list[str] | None:
        """Return the pieces as one record's fields, if they are that, with none or this many extra ones."""
        if len(pieces) > self.width and len(pieces) != self.width + extra_count:
            return None
        for form in self.forms_for(len(pieces)):
            fields = [field.respell(piece) for field, piece in zip(form, pieces, strict=True)]
            if None not in fields:
                return [each or "" for each in fields]
        return None

    def is_known(self, fields: Sequence[str]) -> bool:
        """Return whether a record has only words that the game knows."""
        return any(all(map(FieldRule.is_known, form, fields)) for form in self.forms_for(len(fields)))


class SectionRule:
    """A section: settings, which are one ``record``; a ``list`` of those or of texts; or one free text.

    A ``counter`` is the number that stands before a list. ``spellings`` are the rules for the items of a list
    in which each kind of item has its own, as HD's events do.
    """

    def __init__(self, format: Format[Any], word: str) -> None:
        self.word, self.format = word, format
        self.grammar_rule = rule = format.grammar.sections[word]
        first, last = next(iter(rule.parts.values())), [*rule.parts.values()][-1]
        self.list = last if isinstance(last, Repeat) else None
        self.terminator = self.list.separator if self.list else ""
        self.items = items = format.codecs[last.name].items
        self.record: RecordRule | None = None
        self.counter: FieldRule | None = None
        self.spellings: list[re.Pattern[str]] = []
        if items:
            self.record = RecordRule(
                items.rule.name, items.rule, items.codecs, items.defaults, has_extra=has_extra(items)
            )
        elif self.list:
            self.spellings = _spellings(format, self.list)
        elif not re.fullmatch(last.pattern, "a b"):
            noun = f"{word} section" if format.grammar.marker else word
            self.record = RecordRule(noun, rule, format.codecs, format.class_defaults)
        if self.list and isinstance(first, Field) and first in rule.forms[-1] and last in rule.forms[-1]:
            self.counter = FieldRule(first, format.codecs[first.name])
        self.is_free_text = not self.record and not self.spellings
        self.holds_text = self.is_free_text or bool(
            self.record and any(field.is_text for field in self.record.forms[-1])
        )

    def accepts(self, body: str) -> bool:
        """Return whether the body is well formed, and no record of it may have swallowed another."""
        with suppress(WrongValue):
            if match := self.grammar_rule.regex.fullmatch(f"{self.word}:{body}#"):
                return self.format.list_with_lost_separator(self.format.decode(match)) is None
        return False


def _spellings(format: Format[Any], part: Repeat) -> list[re.Pattern[str]]:
    item = grammar_of(format.name, extended=True).record(part.item.name)
    return [each.regex for each in item.parts.values() if isinstance(each, Record)]


@cache
def section_rules(format: Format[Any]) -> dict[str, SectionRule]:
    """Return the rule of each section of a format, by the word that opens it."""
    return {word: SectionRule(format, word) for word in format.grammar.sections}
