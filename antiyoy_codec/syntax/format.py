"""A format: a grammar joined to its level class. Reads a code that is well formed."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, partial
from itertools import accumulate, count
from operator import add
from typing import Any, ClassVar, Generic, TypeVar

import attrs

from antiyoy_codec.board.level import Level
from antiyoy_codec.fields.fast_init import make
from antiyoy_codec.fields.types import FieldType
from antiyoy_codec.syntax.grammar import Grammar, Repeat, grammar_of
from antiyoy_codec.syntax.layout import Layout, UnknownSection
from antiyoy_codec.syntax.reading import Reading, Values
from antiyoy_codec.syntax.values import Codec, codec_for

_L_co = TypeVar("_L_co", bound=Level, covariant=True)


class Format(Generic[_L_co]):
    """Each format's subclass states only what its grammar and its level class cannot."""

    irregular: ClassVar[Mapping[str, Codec]] = {}
    """Codecs that do not follow from an attribute's type, by ``field`` or ``record.field``."""
    other_types: ClassVar[Mapping[str, FieldType]] = {}
    """The types of the grammar's fields that are no attributes of the level."""
    when_absent: ClassVar[Mapping[str, Any]] = {}
    """The values of fields whose section is absent, where they are not the defaults of the level class."""

    def __init__(self, level_class: type[_L_co]) -> None:
        self.level_class = level_class
        self.name = level_class.format
        self._attributes: dict[str, Any] = attrs.fields_dict(level_class)  # type: ignore[arg-type]

    def to_attributes(self, values: Values) -> Values:
        """The values of a code, with every attribute of the level added or put right."""
        return values

    def from_attributes(self, attributes: Values, canonical: bool) -> Values:
        """What a code says for a level's attributes. A field whose value is None is not written."""
        return attributes

    def ignored_sections(self, present: Mapping[str, str]) -> Collection[str]:
        """The sections that make no difference in the game, given the bodies of those that a code has."""
        return ()

    def stops_early(self, present: Collection[str], values: Values) -> bool:
        """Whether a code with these sections ends where no version of the game ends one."""
        return False

    def implied_field(self, record: str, fields: Sequence[str]) -> str | None:
        """What each missing field of a record with only these is certain to mean, if that is certain."""
        return None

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

    def read(self, text: str) -> Reading[_L_co] | None:
        """The code that is the whole text, or None if the grammar does not accept the text."""
        matches = self.match(text)
        if matches is None:
            return None
        values = self.decode(*matches.values())
        end = next(reversed(matches.values())).end()
        level = self.level(values, self.layout(tuple(matches), values, after=text[end:]))
        return Reading(level, values, (0, end), matches.keys(), partial(self._starts, matches))

    def match(self, text: str) -> dict[str, re.Match[str]] | None:
        """The match of each section that the text has, or None if the grammar does not accept the text."""
        opening = self.grammar.marker and self.grammar.marker + "#"
        if not text.startswith(opening):
            return None
        matches, at = {}, len(opening)
        for name, section in self.grammar.sections.items():
            match = section.regex.match(text, at)
            if match is None:
                return None
            if match.end() > at:
                matches[name], at = match, match.end()
        return matches if at == len(text) or re.fullmatch(self.grammar.ending, text[at:]) else None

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
        unknown: Sequence[UnknownSection] = (),
        before: str = "",
        after: str = "",
    ) -> Layout:
        """The layout of a code that has these sections, in this order, and these values."""
        absent = [name for name in self.omissible if name not in present and name not in values]
        in_order = tuple([name for name in self.grammar.sections if name in present]) == present
        order = () if in_order else present
        return make(
            Layout, order=order, absent=tuple(absent), unknown=tuple(unknown), before=before, after=after
        )

    @cached_property
    def omissible(self) -> list[str]:
        """The fields and sections that a code may leave out, although a level has values for them."""
        return self.grammar.optional_fields + [
            name
            for name, section in self.grammar.sections.items()
            if section.is_optional and any(self.defaults[each] is not None for each in section.parts)
        ]

    def _starts(self, matches: Mapping[str, re.Match[str]], name: str) -> Sequence[int]:
        for word, match in matches.items():
            section = self.grammar.sections[word]
            if name in section.parts and match[name]:
                return item_starts(section.parts[name], match[name], match.start(name))
            if name in section.parts or name == section.name:
                return [match.start() + match[0].find(":") + 1]
        return ()


def item_starts(part: object, text: str, start: int) -> list[int]:
    """The offset of a well-formed part, and then those of its items if it is a list."""
    items = text.split(part.separator)[:-1] if isinstance(part, Repeat) else []
    return [start, *map(add, accumulate(map(len, items), initial=start), count())]
