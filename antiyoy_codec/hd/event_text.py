"""Reads and writes events and letters, by the rules of hd.lark."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any

from antiyoy_codec.fields import types as fields
from antiyoy_codec.fields.enums import code_word
from antiyoy_codec.fields.fast_init import make
from antiyoy_codec.hd.events import EVENT, LETTER, THING, AnyEvent, AnyLetter, Unknown
from antiyoy_codec.syntax.grammar import Record, grammar_of
from antiyoy_codec.syntax.values import Codec, RecordCodec

_THINGS = {code_word(each): each for each in THING.members.values()}
_IRREGULAR = {
    "captures": Codec(fields.BOOL, "t".__eq__, lambda captures: "t" if captures else "f"),
    "thing": Codec(THING, _THINGS.__getitem__, code_word),
    "smileys": Codec(
        fields.TextType(),
        lambda text: tuple(text.split("%")[:-1]),
        lambda names: "".join(f"{name}%" for name in names or ()) or "-",
    ),
}


def read_events(text: str) -> tuple[AnyEvent, ...]:
    """The events in the body of ``events_list``."""
    return _read(text.removesuffix(",").split(",") if text else [], EVENT)


def write_events(events: Iterable[AnyEvent]) -> str:
    """The body of ``events_list``."""
    return _write(events, EVENT)


def read_letters(text: str) -> tuple[AnyLetter, ...]:
    """The letters in ``mail_basket``, after its next id."""
    return _read(text.removesuffix(",").split(",") if text else [], LETTER)


def write_letters(letters: Iterable[AnyLetter]) -> str:
    """The text of the letters in ``mail_basket``."""
    return _write(letters, LETTER)


def _read(texts: list[str], type_: fields.OneOfType) -> tuple[Any, ...]:
    """The value of each text, by the rule that matches it. Equal texts are read once."""
    values, left = dict[str, Any](), set(texts)
    for codec in _codecs(type_).values() if texts else ():
        if not (matching := list(filter(codec.rule.regex.fullmatch, left))):
            continue
        left.difference_update(matching)
        try:
            values.update(zip(matching, codec.read_all(",".join([*matching, ""]), ","), strict=True))
        except fields.WrongValue:  # A number is too large, or a word is unknown. Find out where.
            for text in matching:
                with suppress(fields.WrongValue):
                    values[text] = codec.read(text)
    return tuple([values.get(text) or make(Unknown, text=text) for text in texts])


def _write(values: Iterable[Any], type_: fields.OneOfType) -> str:
    texts = (
        each.text if type(each) is Unknown else _codecs(type_)[type(each)].write_all([each])[0]
        for each in values
    )
    return ",".join([*texts, ""])


@cache
def _codecs(type_: fields.OneOfType) -> dict[type, RecordCodec]:
    """The codec of each class, from the rule of the same name."""
    irregular = {
        f"{rule}.{name}": codec
        for rule in [*type_.classes, "condition"]
        for name, codec in _IRREGULAR.items()
    }
    return {
        cls: RecordCodec(_rule(name), fields.RecordType(cls), irregular)
        for name, cls in type_.classes.items()
        if cls is not Unknown
    }


@cache
def _rule(name: str) -> Record:
    return grammar_of("hd", extended=True).record(name)
