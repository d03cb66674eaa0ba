"""Converts between the text of a field, record or list and its value.

The grammar says where each field stands, and the type of the attribute of the same name says what it means.
A list of records is converted a column at a time, which keeps the loops in C.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import compress, repeat
from typing import Any, NamedTuple, cast

import attrs

from antiyoy_codec.fields import types
from antiyoy_codec.fields.enums import code_word
from antiyoy_codec.fields.fast_init import LookupTable, build
from antiyoy_codec.syntax.grammar import Field, Part, Record, Repeat


class Codec(NamedTuple):
    """How one part of a code is read and written. ``items`` is set for a list of records.

    ``read`` takes text that fits the grammar, and raises WrongValue if the field's type refuses the value.
    """

    type: types.FieldType
    read: Callable[[str], Any]
    write: Callable[[Any], str]
    items: "RecordCodec | None" = None


def tabled(
    type_: types.FieldType, read: Callable[[str], Any], write: Callable[[Any], str], usual: Iterable[str]
) -> Codec:
    """A codec that looks up the usual texts and their values instead of working them out."""
    values = LookupTable(read, usual)
    return Codec(type_, values.__getitem__, LookupTable(write, values.values()).__getitem__)


def read_integer(text: str) -> int:
    """Return the number in a field. Raises WrongValue if it does not fit 32 bits."""
    return types.INTEGER.convert(int(text))


INTEGER = tabled(types.INTEGER, read_integer, str, map(str, range(-60, 101)))
TEXT = Codec(types.TextType(), str, str)


def codec_for(part: Part, type_: types.FieldType, irregular: Mapping[str, Codec]) -> Codec:
    """The codec for a part of a grammar whose value has this type.

    ``irregular`` has the codecs that cannot be derived, under names such as ``hex.unit``.
    """
    if isinstance(type_, types.OptionalType):
        present = codec_for(part, type_.inner, irregular)
        return present._replace(write=lambda value: "" if value is None else present.write(value))
    if isinstance(type_, types.TextType):
        return TEXT._replace(type=type_)
    if isinstance(part, Repeat) and isinstance(type_, types.ListType):
        return _list_codec(part, type_, irregular)
    if isinstance(type_, types.ListType):  # A mod's extra fields.
        item = codec_for(part, type_.inner, irregular)
        return Codec(
            type_,
            lambda text: tuple(map(item.read, text.split(" "))),
            lambda values: " ".join(map(item.write, values)),
        )
    if isinstance(part, Record):
        record = RecordCodec(part, type_, irregular)
        return Codec(type_, record.read, lambda value: record.write_all([value])[0])
    if isinstance(type_, types.BoolType):
        no, yes = ("false", "true") if re.fullmatch(part.pattern, "true") else "01"
        return tabled(type_, yes.__eq__, lambda flag: yes if flag else no, [no, yes])
    if isinstance(type_, types.ChoiceType):
        return _choice_codec(type_)
    return INTEGER


def _choice_codec(type_: types.ChoiceType) -> Codec:
    enum, members = type_.enum, type_.members.values()
    if type_.by_number:
        numbers = [str(each.number) for each in members]
        return tabled(
            type_, lambda text: enum.from_number(read_integer(text)), lambda each: str(each.number), numbers
        )
    by_word = {code_word(each): each for each in members}

    def read(word: str) -> Any:
        return by_word[word] if word in by_word else type_.unknown(enum.from_word(word))

    return tabled(type_, read, code_word, by_word)


def _list_codec(part: Repeat, type_: types.ListType, irregular: Mapping[str, Codec]) -> Codec:
    separator, closing = part.separator, "" if part.terminated else part.separator

    def joined(texts: Iterable[str]) -> str:
        return separator.join([*texts, ""]).removesuffix(closing)

    if isinstance(part.item, Field):
        item = codec_for(part.item, type_.inner, irregular)
        return Codec(
            type_,
            lambda text: tuple(map(item.read, (text + closing).split(separator)[:-1])),
            lambda values: joined(map(item.write, values)),
        )
    records = RecordCodec(part.item, type_.inner, irregular)
    return Codec(
        type_,
        lambda text: records.read_all(text + closing, separator) if text else (),
        lambda values: records.write_list(values, separator).removesuffix(closing),
        records,
    )


class RecordCodec:
    """Reads and writes one kind of record: instances of an attrs class, or bare positions.

    ``row`` and ``column`` make up the ``position``. An optional field is left out while it has its default.
    """

    def __init__(self, rule: Record, type_: types.FieldType, irregular: Mapping[str, Codec]) -> None:
        self.rule = rule
        self.cls = type_.cls if isinstance(type_, types.RecordType) else None
        attributes = attrs.fields_dict(self.cls) if self.cls else {}
        self.defaults = {name: each.default for name, each in attributes.items()}
        self.codecs = {
            name: INTEGER
            if name in ("row", "column")
            else irregular.get(f"{rule.name}.{name}")
            or codec_for(part, attributes[name].metadata["type"], irregular)
            for name, part in rule.parts.items()
        }
        self._plain_writer = cache(self._make_plain_writer)
        self._readers = {name: self._reader(name) for name in rule.parts}

    def _reader(self, name: str) -> Callable[[str], Any]:
        read = self.codecs[name].read
        if name not in self.rule.optional or self.defaults[name] == "":
            return read
        return lru_cache(256)(lambda text: read(text) if text else self.defaults[name])

    def read(self, text: str) -> Any:
        """The record that a well-formed text spells."""
        return self.read_all(text + "#", "#")[0]

    def read_all(self, text: str, terminator: str) -> tuple[Any, ...]:
        """The records of a well-formed list, in which the terminator follows each."""
        rule, width = self.rule, len(self.rule.parts)
        separators, count = text.count(rule.separator), text.count(terminator)
        # If the separators are as few or as many as they can be, all the records have one form.
        for names in (rule.plain_fields, rule.full_fields):
            if names and separators == count * (len(names) - 1):
                pieces = text.replace(terminator, rule.separator).split(rule.separator)
                return self.from_columns(
                    {name: pieces[at : -1 : len(names)] for at, name in enumerate(names)}
                )
        rows = re.findall(rule.grouped_pattern + re.escape(terminator), text)
        columns = zip(*rows, strict=True) if width > 1 else [rows]
        return self.from_columns(dict(zip(rule.regex.groupindex, columns, strict=True)))

    def from_columns(self, texts: Mapping[str, Sequence[str]], **values: Iterable[Any]) -> tuple[Any, ...]:
        """The records whose fields have these texts, or these values. An absent field has the empty text."""
        values |= {name: map(self._readers[name], column) for name, column in texts.items()}
        if "row" in values:
            values["position"] = zip(values["row"], values["column"], strict=True)
        if self.cls is None:
            return tuple(values["position"])
        columns = [values[name] if name in values else repeat(each) for name, each in self.defaults.items()]
        return build(self.cls, len(next(iter(texts.values()))), *columns)

    def write_list(self, records: Sequence[Any], terminator: str) -> str:
        """Return the records, with the terminator after each."""
        if not records:
            return ""
        if not self.cls or not self.rule.plain_fields or self._with_optional_fields(records):
            return terminator.join([*self.write_all(records), ""])
        return "".join(self._plain_writer(terminator)(records))

    @cached_property
    def write_all(self) -> Callable[[Sequence[Any]], list[str]]:
        """The function that returns the text of each record."""
        position = "each.position" if self.cls else "each"
        values = {name: f"each.{name}" for name in self.codecs}
        values |= {"row": f"{position}[0]", "column": f"{position}[1]"}
        needs = "".join(f"each.{name} != defaults[{name!r}], " for name in self.rule.optional)
        texts = ", ".join(f"write_{name}({values[name]})" for name in self.codecs)
        names = {f"write_{name}": codec.write for name, codec in self.codecs.items()}
        templates = LookupTable[tuple[bool, ...], str](
            lambda needs: self.rule.template(compress(self.rule.optional, needs)), ()
        )
        return _for_each(
            f"templates[({needs})].format({texts})",
            {"templates": templates, "defaults": self.defaults, **names},
        )

    @cached_property
    def _with_optional_fields(self) -> Callable[[Sequence[Any]], list[Any]]:
        """The function that returns the records which need any of their optional fields."""
        needs = (
            f"each.{name}" if self.defaults[name] == () else f"each.{name} != defaults[{name!r}]"
            for name in self.rule.optional
        )
        return _for_each("each", {"defaults": self.defaults}, " or ".join(needs) or "False")

    def _make_plain_writer(self, terminator: str) -> Callable[[Sequence[Any]], list[str]]:
        """Return a writer of records in their shortest form. It looks up each value with its separator."""
        separator, fields = self.rule.separator, self.rule.plain_fields
        writers = {name: self.codecs[name].write for name in fields}
        if fields[:2] == ["row", "column"]:
            others = {name: writers[name] for name in fields[2:]}
            writers = {"position": lambda at: f"{at[0]}{separator}{at[1]}", **others}

        def table(write: Callable[[Any], str], ending: str) -> LookupTable[Any, str]:
            return LookupTable(lambda value: write(value) + ending, ())

        endings = [*[separator] * (len(writers) - 1), terminator]
        tables = dict(zip(writers, map(table, writers.values(), endings), strict=True))
        lookups = "".join(f"{{{name}[each.{name}]}}" for name in tables)
        return _for_each(f"f'{lookups}'", tables)


def _for_each(
    expression: str, names: dict[str, Any], condition: str = "True"
) -> Callable[[Sequence[Any]], list[Any]]:
    """Return a function that works out an expression for ``each`` record that meets a condition.

    The expression is made from a grammar's names, as attrs makes ``__init__``, and never from input. Python
    reads an attribute that is named in source twice as fast as one that ``attrgetter`` fetches.
    """
    function = eval(f"lambda records: [{expression} for each in records if {condition}]", names)
    return cast(Callable[[Sequence[Any]], list[Any]], function)
