"""The types of a level's fields: which values each accepts, and how it stores them.

A field's annotation gives its FieldType. The constructors, the edits, the JSON reader and the JSON Schema
all work from that one statement, so they cannot disagree.
"""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, TypeAlias, TypeVar, Union, get_args, get_origin

import attrs

from _lintkit.wording import did_you_mean, quote, series
from antiyoy_codec.errors import field_error, type_error
from antiyoy_codec.fields.enums import OpenEnum

SMALLEST, LARGEST = -(2**31), 2**31 - 1
WORD = "[a-z][a-z0-9_]{0,63}"

OMIT_DEFAULT = {"omit_default": True}
"""Metadata for a field that JSON leaves out while it has its default."""


class WrongValue(Exception):
    """Why a value does not suit a field's type, and where inside the value."""

    def __init__(self, cause: str, within: str = "") -> None:
        self.cause = cause
        self.within = within


class WrongType(WrongValue):
    """The value is not even of the right Python type."""


def show(value: object) -> str:
    """A value as a message quotes it: in JSON's words, and short."""
    if isinstance(value, OpenEnum):
        return quote(repr(value))[1:-1]
    if isinstance(value, str):
        return quote(value)
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | float):
        return "a huge number" if abs(value) > 10**30 else str(value)
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    return "an object" if isinstance(value, dict) else f"a value of type {_type_name(type(value))}"


def _type_name(cls: type) -> str:
    package = cls.__module__.split(".")
    is_of_a_format = package[1:2] in (["classic"], ["legacy"], ["hd"])
    return f"{package[1]}.{cls.__name__}" if is_of_a_format else cls.__name__


class FieldType:
    """The values that a field or an argument accepts."""

    def convert(self, value: Any) -> Any:
        """The value as it is stored; raises WrongValue if it is not accepted."""
        raise NotImplementedError

    def accept(self, value: Any, name: str) -> Any:
        """As ``convert``, but raises a LevelCodeError or a TypeError that names the field or argument."""
        try:
            return self.convert(value)
        except WrongValue as error:
            if isinstance(error, WrongType):
                raise type_error(name + error.within, error.cause) from None
            raise field_error("wrong-value", name + error.within, error.cause) from None


class IntegerType(FieldType):
    """The games' signed 32-bit integer."""

    def convert(self, value: Any) -> int:
        if type(value) is not int:
            if isinstance(value, bool) or not hasattr(value, "__index__"):
                raise WrongType(f"{show(value)} is not an integer")
            value = operator.index(value)
        if not SMALLEST <= value <= LARGEST:
            raise WrongValue(f"{show(value)} does not fit the game's 32-bit integers")
        return int(value)


class CountType(IntegerType):
    """An integer from 0 up."""

    def convert(self, value: Any) -> int:
        if (number := super().convert(value)) < 0:
            raise WrongValue(f"{number} is negative")
        return number


class BoolType(FieldType):
    """True or false."""

    def convert(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise WrongType(f"{show(value)} is not true or false")
        return value


class TextType(FieldType):
    """Text without the characters that would end it. Codes have no escaping."""

    def __init__(self, forbidden: str = "", *, may_be_empty: bool = True, pattern: str | None = None) -> None:
        self.pattern = pattern
        self.forbidden = forbidden
        self.may_be_empty = may_be_empty

    def convert(self, value: Any) -> str:
        if not isinstance(value, str):
            raise WrongType(f"{show(value)} is not text")
        for character in self.forbidden:
            if character in value:
                what = "a line break" if character in "\r\n" else quote(character)
                raise WrongValue(f"{show(value)} holds {what}, which a level code cannot hold here")
        if not value.isascii() and re.search("[\ud800-\udfff]", value):
            raise WrongValue(f"{show(value)} holds half of a surrogate pair, which is no character")
        if not value and not self.may_be_empty:
            raise WrongValue("it must not be empty")
        if self.pattern and not re.fullmatch(self.pattern, value):
            raise WrongValue(f"{show(value)} is not what the game writes here")
        return str(value)


class ChoiceType(FieldType):
    """A member of an enumeration or its name, or an unknown value that the format can write.

    The format writes them ``by_number`` or as words. ``reserved`` are the words that it reads as something
    else. A ``closed`` choice accepts no unknown values.
    """

    def __init__(
        self, enum: type[OpenEnum], *, by_number: bool, reserved: Sequence[str] = (), closed: bool = False
    ) -> None:
        self.closed = closed
        self.enum = enum
        self.by_number = by_number
        self.reserved = reserved
        members = list(enum)[: len(enum._numbers())] if by_number else list(enum)
        self.members = {name.lower(): each for name, each in enum.__members__.items() if each in members}
        self.noun = re.sub("(?<=[a-z])(?=[A-Z])", " ", enum.__name__.removeprefix("Hd")).lower()

    def convert(self, value: Any) -> OpenEnum:
        if isinstance(value, str):
            name = self.enum._name_for(value) if isinstance(value, OpenEnum) else value
            if name in self.members:
                return self.members[name]
            if isinstance(value, self.enum):
                return self.unknown(value)
            ours = {word: name for name, word in self.enum._code_words().items()}.get(value, value)
            hint = did_you_mean(ours, self.members) or f"; the choices are {series(self.members, 'or')}"
            raise WrongValue(f"{show(value)} is not a {self.noun}{hint}")
        if self.by_number and type(value) is int:
            return self.enum.from_number(INTEGER.convert(value))
        raise WrongType(f"{show(value)} is not a {self.noun}")

    def unknown(self, value: OpenEnum) -> OpenEnum:
        """Return a value that is no member, if the format can write it. Raises WrongValue."""
        if self.by_number and re.fullmatch("0|-?[1-9][0-9]{0,10}", value):
            return self.enum.from_number(INTEGER.convert(int(value)))
        spellings = {*self.members, *(name.replace("_", "") for name in self.members)}
        is_taken = value in self.reserved or value in spellings
        if self.by_number or self.closed or is_taken or not re.fullmatch(WORD, value):
            raise WrongValue(f"this format cannot hold the {self.noun} {quote(value)}")
        return value


class PositionType(FieldType):
    """A position."""

    def convert(self, value: Any) -> tuple[int, int]:
        if not isinstance(value, tuple | list) or len(value) != 2:
            raise WrongType(f"{show(value)} is not a position, which is a row and a column")
        return INTEGER.convert(value[0]), INTEGER.convert(value[1])


class RecordType(FieldType):
    """An instance of one of the model's classes."""

    def __init__(self, cls: type) -> None:
        self.cls = cls

    def convert(self, value: Any) -> object:
        if type(value) is not self.cls:
            raise WrongType(f"{show(value)} is not a {_type_name(self.cls)}")
        return value


class OneOfType(FieldType):
    """An instance of one of several classes. ``classes`` has each under its name in snake case."""

    def __init__(self, *classes: type) -> None:
        self.names = {cls: re.sub("(?<=[a-z])(?=[A-Z])", "_", cls.__name__).lower() for cls in classes}
        self.classes = {name: cls for cls, name in self.names.items()}

    def convert(self, value: Any) -> object:
        if type(value) not in self.names:
            raise WrongType(f"{show(value)} is not a {series((cls.__name__ for cls in self.names), 'or')}")
        return value


class OptionalType(FieldType):
    """A value of another type, or None."""

    def __init__(self, inner: FieldType) -> None:
        self.inner = inner

    def convert(self, value: Any) -> Any:
        return None if value is None else self.inner.convert(value)


class ListType(FieldType):
    """Any iterable of values of another type, stored as a tuple."""

    def __init__(self, inner: FieldType) -> None:
        self.inner = inner

    def convert(self, value: Any) -> tuple[Any, ...]:
        if type(value) not in (tuple, list) and (
            isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable)
        ):
            raise WrongType(f"{show(value)} is not a list")
        items = tuple(value)
        if not items or (isinstance(self.inner, RecordType) and set(map(type, items)) == {self.inner.cls}):
            return items
        converted = []
        for index, item in enumerate(items):
            try:
                converted.append(self.inner.convert(item))
            except WrongValue as error:
                raise type(error)(error.cause, f"[{index}]{error.within}") from None
        return tuple(converted)


INTEGER, COUNT, BOOL, TEXT, POSITION = IntegerType(), CountType(), BoolType(), TextType(), PositionType()


def one_of(value: Any, choices: Any, name: str) -> str:
    """The value, if it is one of the words of the ``Literal`` type ``choices``; or else an error."""
    if TEXT.accept(value, name) not in get_args(choices):
        words = series(map(quote, get_args(choices)), "or")
        raise field_error("wrong-value", name, f"{show(value)} is not {words}")
    return str(value)


ExtraFields: TypeAlias = Sequence[Annotated[str, TextType(pattern=r"[A-Za-z0-9_.+-]+")]]
"""The fields that a mod adds at the end of a record."""

_N = TypeVar("_N", bound=OpenEnum)
ByNumber: TypeAlias = Annotated[_N, "by number"]
"""An enumeration that the format writes as numbers. Others are written as words."""


def field_type(annotation: Any) -> FieldType:
    """The field type for an annotation."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        base, note = arguments[:2]
        return note if isinstance(note, FieldType) else ChoiceType(base, by_number=True)
    if origin in (Union, UnionType):
        (present,) = (argument for argument in arguments if argument is not NoneType)
        return OptionalType(field_type(present))
    if origin is Sequence:
        return ListType(field_type(arguments[0]))
    if simple := {int: INTEGER, bool: BOOL, tuple[int, int]: POSITION, str: TEXT}.get(annotation):
        return simple
    if issubclass(annotation, OpenEnum):
        return ChoiceType(annotation, by_number=False)
    return RecordType(annotation)


def checked(cls: type, fields: list["attrs.Attribute[Any]"]) -> list["attrs.Attribute[Any]"]:
    """An attrs field transformer that checks and converts every field by its annotation."""

    def converter(type_: FieldType, name: str) -> Callable[[Any], Any]:
        return lambda value: type_.accept(value, name)

    types = [field_type(field.type) for field in fields]
    return [
        field.evolve(
            converter=converter(type_, f"{cls.__name__}.{field.name}"),
            metadata={**field.metadata, "type": type_},
        )
        for field, type_ in zip(fields, types, strict=True)
    ]
