"""A format: a grammar joined to its level class. Reads a code that is well formed."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import accumulate, count
from operator import add
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import attrs

from antiyoy_codec.board.level import Level
from antiyoy_codec.fields.fast_init import make
from antiyoy_codec.fields.types import FieldType, WrongValue
from antiyoy_codec.syntax.extra_fields import could_be_a_record, has_extra, usual_extra_count
from antiyoy_codec.syntax.grammar import Grammar, Repeat, grammar_of
from antiyoy_codec.syntax.layout import STANDARD, Layout, UnknownSection
from antiyoy_codec.syntax.reading import Reading, Values
from antiyoy_codec.syntax.values import Codec, RecordCodec, codec_for

_L_co = TypeVar("_L_co", bound=Level, covariant=True)


MAX_SECTIONS = 10_000


class _Matched(NamedTuple):
    """The match of each known section by its word, each unknown one by its offset, and where they end."""

    sections: dict[str, re.Match[str]]
    unknown: dict[int, UnknownSection]
    end: int


class Format(Generic[_L_co]):
    """Each format's subclass states only what its grammar and its level class cannot."""

    irregular: ClassVar[Mapping[str, Codec]] = {}
    """Codecs that do not follow from an attribute's type, by ``field`` or ``record.field``."""
    other_types: ClassVar[Mapping[str, FieldType]] = {}
    """The types of the grammar's fields that are no attributes of the level."""
    when_absent: ClassVar[Mapping[str, Any]] = {}
    """The values of fields whose section is absent, where they are not the defaults of the level class."""

    required: ClassVar[Collection[str]] = ()
    """The sections without which there is no level."""
    demanded: ClassVar[Collection[str]] = ()
    """The other sections without which the game refuses a code. Their defaults add nothing to a level."""

    def __init__(self, level_class: type[_L_co]) -> None:
        self.level_class = level_class
        self.name = level_class.format
        self._attributes: dict[str, Any] = attrs.fields_dict(level_class)  # type: ignore[arg-type]
        self.attribute_names = list(self._attributes)

    def to_attributes(self, values: Values) -> Values:
        """The values of a code, with every attribute of the level added or put right."""
        return values

    def from_attributes(self, attributes: Values, canonical: bool) -> Values:
        """What a code says for a level's attributes. A field whose value is None is not written."""
        return attributes

    def ignored_sections(self, code: str = "") -> Collection[str]:
        """Return the sections that make no difference in the game, for this code."""
        return ()

    def stops_early(self, present: Collection[str], code: str) -> bool:
        """Whether a code with these sections ends where no version of the game ends one."""
        return False

    def is_opening_part(self, present: Collection[str], varying: Collection[str]) -> bool:
        """Whether these are the first sections of a code, with none missing but the ``varying`` ones."""
        names = [name for name in present if name not in varying]
        return names == [name for name in self.grammar.sections if name not in varying][: len(names)]

    @cached_property
    def grammar(self) -> Grammar:
        """The format's grammar."""
        return grammar_of(self.name)

    @cached_property
    def codecs(self) -> dict[str, Codec]:
        """The codec of each field and list that stands directly in a section."""
        types = {name: each.metadata["type"] for name, each in self._attributes.items()} | {
            **self.other_types
        }
        return {
            name: self.irregular.get(name) or codec_for(part, types[name], self.irregular)
            for section in self.grammar.sections.values()
            for name, part in section.parts.items()
        }

    @cached_property
    def class_defaults(self) -> Values:
        """The plain defaults of the level's attributes."""
        return {
            name: each.default
            for name, each in self._attributes.items()
            if name != "layout" and each.default is not attrs.NOTHING and not hasattr(each.default, "factory")
        }

    @cached_property
    def defaults(self) -> Values:
        """The value of each field in a code that does not have it."""
        return {"land": (), **self.class_defaults, **self.when_absent}

    def read(self, code: str, before: str = "", after: str = "") -> Reading[_L_co] | None:
        """Return what a well-formed code says, or None for any other text.

        Beyond the grammar, each section comes once, the required ones are there, and each value suits the
        type of its field. ``before`` and ``after`` stood around the code, and go into the level's layout.
        """
        matched = self._match_sections(code) if self.grammar.marker else self._match_in_order(code)
        if matched is None:
            return None
        matches, unknown, end = matched
        try:
            values = self.decode(*matches.values())
        except WrongValue:
            return None
        level = self.level(values, self.layout(tuple(matches), values, unknown, before, code[end:] + after))
        return Reading(level, values, matches.keys(), end, partial(self._starts, matches, unknown))

    def _match_in_order(self, code: str) -> _Matched | None:
        """Match a code that has no marker, and so no names for its sections."""
        matches, at = {}, 0
        for word, section in self.grammar.sections.items():
            if not (match := section.regex.match(code, at)):
                return None
            matches[word], at = match, match.end()
        return _Matched(matches, {}, len(code)) if code[at:] in ("", "#") and "#" in code else None

    def _match_sections(self, code: str) -> _Matched | None:
        grammar = self.grammar
        if not code.startswith(grammar.marker + "#"):
            return None
        matches: dict[str, re.Match[str]] = {}
        unknown: dict[int, UnknownSection] = {}
        at, ignored, matchers = len(grammar.marker) + 1, None, self._matchers
        while (end := code.find("#", at)) >= 0:
            colon = code.find(":", at, end)
            word = code[at:colon] if colon > 0 else ""
            if word not in matches and word in matchers and (match := matchers[word](code, at)):
                matches[word] = match
            else:
                ignored = ignored or self.ignored_sections(code)
                if not self.is_unknown_section(code[at:end], ignored) or len(unknown) >= MAX_SECTIONS:
                    return None
                unknown[at] = make(UnknownSection, text=code[at:end], follows=next(reversed(matches), ""))
            at = end + 1
        is_whole = all(word in matches for word in self.required) and grammar.blanks.fullmatch(code, at)
        return _Matched(matches, unknown, at) if is_whole else None

    @cached_property
    def _matchers(self) -> dict[str, Callable[[str, int], re.Match[str] | None]]:
        return {word: section.regex.match for word, section in self.grammar.sections.items()}

    def is_unknown_section(self, text: str, ignored: Collection[str]) -> bool:
        """Return whether the text can stand between two ``#`` as a section that is kept but not read."""
        word, colon, _ = text.partition(":")
        is_read = bool(colon) and word in self.grammar.sections and word not in ignored
        return not is_read and bool(self.grammar.unknown_section.fullmatch(text + "#"))

    def may_be_damaged(self, reading: Reading[Any], code: str) -> bool:
        """Return whether a well-formed code could also be another one that has lost or gained a character.

        Free text, unknown sections and mods' extra fields can each swallow a part of a code.
        """
        for word in self.grammar.sections.keys() - reading.sections:
            if word in self.demanded or f"{word}:" in code:
                return True
        for each in getattr(reading.level, "layout", STANDARD).unknown:
            names = tuple(map(letters_of, self.grammar.sections))
            if ":" not in each.text or letters_of(each.text[:40]).startswith(names):
                return True
        return self.list_with_lost_separator(reading.values) is not None

    def list_with_lost_separator(self, values: Values) -> str | None:
        """Return the name of a list in which a record's extra fields could be the next record, if any."""
        for name, items in self._lists_with_extra_fields.items():
            if (records := values.get(name)) and [each for each in records if each.extra]:
                usual = usual_extra_count([len(each.extra) for each in records])
                if any(could_be_a_record(items, list(map(str, each.extra)), usual) for each in records):
                    return name
        return None

    @cached_property
    def _lists_with_extra_fields(self) -> dict[str, RecordCodec]:
        return {
            name: each.items for name, each in self.codecs.items() if each.items and has_extra(each.items)
        }

    @cached_property
    def misleading_hash(self) -> re.Pattern[str]:
        """The expression for a ``#`` that the game takes for the start of a section that it reads."""
        words = [word for word in self.grammar.sections if word not in self.ignored_sections()]
        return re.compile(f"#(?={'|'.join(words)})")

    def decode(self, *sections: re.Match[str]) -> Values:
        """The values in well-formed sections. A list that is written as a keyword is empty."""
        values: Values = {}
        lists: dict[tuple[str, str], Any] = {}  # HD writes its land twice, and once is enough to read.
        for match in sections:
            for name, text in match.groupdict().items():
                codec = self.codecs[name]
                if text and codec.items:
                    key = codec.items.rule.name, text
                    values[name] = lists[key] = lists.get(key) or codec.read(text)
                elif text is not None or codec.items:
                    values[name] = codec.read(text or "")
        return values

    def level(self, values: Values, layout: Layout) -> _L_co:
        """The level for what a code says. The values must be valid, as they are not checked again."""
        return make(self.level_class, **self.to_attributes({**self.defaults, **values, "layout": layout}))

    def attributes(self, values: Values) -> Values:
        """The values, with the defaults for those that are absent and with every attribute of the level."""
        return self.to_attributes(self.defaults | values)

    def layout(
        self,
        present: tuple[str, ...],
        values: Values,
        unknown: Mapping[int, UnknownSection],
        before: str,
        after: str,
    ) -> Layout:
        """The layout of a code that has these sections, in this order, and these values."""
        absent = [name for name in self.omissible if name not in present and name not in values]
        in_order = tuple([name for name in self.grammar.sections if name in present]) == present
        order = () if in_order else present
        return make(
            Layout,
            order=order,
            absent=tuple(absent),
            unknown=tuple(unknown.values()),
            before=before,
            after=after,
        )

    @cached_property
    def omissible(self) -> list[str]:
        """The fields and sections that a code may leave out, although a level has values for them."""
        return self.grammar.optional_fields + [
            name
            for name, section in self.grammar.sections.items()
            if self.is_optional(name) and any(self.defaults[each] is not None for each in section.parts)
        ]

    def is_optional(self, word: str) -> bool:
        """Return whether the game takes a code without this section."""
        return bool(self.grammar.marker) and word not in self.required and word not in self.demanded

    def _starts(
        self, matches: Mapping[str, re.Match[str]], unknown: Iterable[int], name: str
    ) -> Sequence[int]:
        if name == "layout":
            return [0, *(at - 1 for at in unknown)]
        for word, match in matches.items():
            section = self.grammar.sections[word]
            if name in section.parts and match[name]:
                return _item_starts(section.parts[name], match[name], match.start(name))
            if name in section.parts or name == section.name:
                return [match.start() + match[0].find(":") + 1]
        return ()


def letters_of(name: str) -> str:
    """Return a marker or a section's name in lower case, with only its letters and digits."""
    return re.sub(r"[\W_]", "", name).lower()


def _item_starts(part: object, text: str, start: int) -> list[int]:
    """The offset of a well-formed part, and then those of its items if it is a list."""
    items = text.split(part.separator)[:-1] if isinstance(part, Repeat) else []
    return [start, *map(add, accumulate(map(len, items), initial=start), count())]
