"""What each field of a level may hold.

A field's annotation gives its Kind. The constructors, the edits, the JSON reader and the JSON Schema all
work from that one statement, so they cannot disagree.
"""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, TypeAlias, TypeVar, Union, get_args, get_origin

import attrs

from _lintkit.wording import did_you_mean, quote, series
from antiyoy_codec.board.enums import Named, Owner
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.errors import field_error

SMALLEST, LARGEST = -(2**31), 2**31 - 1
WORD = "[a-z][a-z0-9_]{0,63}"

_OUR_WORDS = {"city": "capital", "war": "enemy", "def": "default"}

QUIET = {"quiet": True}
"""Metadata for a field that JSON leaves out while it has its default."""


class Unfit(Exception):
    """Why a value does not suit a kind, and where inside the value."""

    def __init__(self, cause: str, within: str = "") -> None:
        self.cause = cause
        self.within = within


def show(value: object) -> str:
    """A value as a message quotes it: in JSON's words, and short."""
    if isinstance(value, Named):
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
    return (
        f"{package[1]}.{cls.__name__}" if package[1:2] in (["classic"], ["legacy"], ["hd"]) else cls.__name__
    )


class Kind:
    """A set of values."""

    def fit(self, value: Any) -> Any:
        """The value as it is stored; raises Unfit if it is not of this kind."""
        raise NotImplementedError

    def accept(self, value: Any, name: str) -> Any:
        """As ``fit``, but raises LevelCodeError, naming the field or argument."""
        try:
            return self.fit(value)
        except Unfit as error:
            raise field_error("wrong-value", name + error.within, error.cause) from None


class Integer(Kind):
    """The games' signed 32-bit integer."""

    def fit(self, value: Any) -> int:
        if type(value) is not int:
            if isinstance(value, bool) or not hasattr(value, "__index__"):
                raise Unfit(f"{show(value)} is not an integer")
            value = operator.index(value)
        if not SMALLEST <= value <= LARGEST:
            raise Unfit(f"{show(value)} does not fit the game's 32-bit integers")
        return int(value)


class Flag(Kind):
    """True or false."""

    def fit(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise Unfit(f"{show(value)} is not true or false")
        return value


class Text(Kind):
    """Text without the characters that would end it. Codes have no escaping."""

    def __init__(self, forbidden: str = "", *, may_be_empty: bool = True, pattern: str | None = None) -> None:
        self.pattern = pattern
        self.forbidden = forbidden
        self.may_be_empty = may_be_empty

    def fit(self, value: Any) -> str:
        if not isinstance(value, str):
            raise Unfit(f"{show(value)} is not text")
        for character in self.forbidden:
            if character in value:
                what = "a line break" if character in "\r\n" else quote(character)
                raise Unfit(f"{show(value)} holds {what}, which a level code cannot hold here")
        if not value.isascii() and re.search("[\ud800-\udfff]", value):
            raise Unfit(f"{show(value)} holds half of a surrogate pair, which is no character")
        if not value and not self.may_be_empty:
            raise Unfit("it must not be empty")
        if self.pattern and not re.fullmatch(self.pattern, value):
            raise Unfit(f"{show(value)} is not what the game writes here")
        return str(value)


class Choice(Kind):
    """A member of an enumeration or its name; or a stand-in, which the format writes as a number or a word.

    ``reserved`` are the words that the format reads as something else. A ``closed`` one has no stand-ins.
    """

    def __init__(
        self, enum: type[Named], *, by_number: bool, reserved: Sequence[str] = (), closed: bool = False
    ) -> None:
        self.closed = closed
        self.enum = enum
        self.by_number = by_number
        self.reserved = reserved
        members = list(enum)[: len(enum._numbers())] if by_number else list(enum)
        self.members = {name.lower(): each for name, each in enum.__members__.items() if each in members}
        self.noun = re.sub("(?<=[a-z])(?=[A-Z])", " ", enum.__name__.removeprefix("Hd")).lower()

    def fit(self, value: Any) -> Named:
        if isinstance(value, str):
            # The two games' colours pass for each other by name.
            related = (self.enum, Owner) if issubclass(self.enum, Owner) else self.enum
            if not isinstance(value, Named) or isinstance(value, related):
                member = self.members.get(
                    "neutral" if isinstance(value, Owner) and value.is_neutral else value
                )
                if member is not None:
                    return member
            if isinstance(value, self.enum):
                return self._stand_in(value)
            hint = (
                did_you_mean(_OUR_WORDS.get(value, value), self.members)
                or f"; the choices are {series(self.members, 'or')}"
            )
            raise Unfit(f"{show(value)} is not a {self.noun}{hint}")
        if self.by_number and type(value) is int:
            return self.enum.from_number(INTEGER.fit(value))
        raise Unfit(f"{show(value)} is not a {self.noun}")

    def _stand_in(self, value: Named) -> Named:
        if self.by_number and re.fullmatch("0|-?[1-9][0-9]{0,10}", value):
            return self.enum.from_number(INTEGER.fit(int(value)))
        is_taken = value in self.reserved or value in {name.replace("_", "") for name in self.members}
        if self.by_number or self.closed or is_taken or not re.fullmatch(WORD, value):
            raise Unfit(f"this format cannot hold the {self.noun} {quote(value)}")
        return value


class Pair(Kind):
    """A position."""

    def fit(self, value: Any) -> Position:
        if not isinstance(value, tuple | list) or len(value) != 2:
            raise Unfit(f"{show(value)} is not a position, which is a row and a column")
        return INTEGER.fit(value[0]), INTEGER.fit(value[1])


class Record(Kind):
    """An instance of one of the model's classes."""

    def __init__(self, cls: type) -> None:
        self.cls = cls

    def fit(self, value: Any) -> object:
        if type(value) is not self.cls:
            raise Unfit(f"{show(value)} is not a {_type_name(self.cls)}")
        return value


class Maybe(Kind):
    """A value of another kind, or None."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind

    def fit(self, value: Any) -> Any:
        return None if value is None else self.kind.fit(value)


class Many(Kind):
    """Any iterable of values of another kind, stored as a tuple."""

    def __init__(self, kind: Kind) -> None:
        self.kind = kind

    def fit(self, value: Any) -> tuple[Any, ...]:
        if type(value) not in (tuple, list) and (
            isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable)
        ):
            raise Unfit(f"{show(value)} is not a list")
        items = tuple(value)
        if not items or (isinstance(self.kind, Record) and set(map(type, items)) == {self.kind.cls}):
            return items
        fitted = []
        for index, item in enumerate(items):
            try:
                fitted.append(self.kind.fit(item))
            except Unfit as error:
                raise Unfit(error.cause, f"[{index}]{error.within}") from None
        return tuple(fitted)


INTEGER, FLAG, PAIR = Integer(), Flag(), Pair()

_N = TypeVar("_N", bound=Named)
ByNumber: TypeAlias = Annotated[_N, "by number"]
"""An enumeration that the format writes as numbers. Others are written as words."""


def kind_of(annotation: Any) -> Kind:
    """The kind that an annotation states."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return arguments[1] if isinstance(arguments[1], Kind) else Choice(arguments[0], by_number=True)
    if origin in (Union, UnionType):
        (present,) = (argument for argument in arguments if argument is not NoneType)
        return Maybe(kind_of(present))
    if origin is Sequence:
        return Many(kind_of(arguments[0]))
    if simple := {int: INTEGER, bool: FLAG, Position: PAIR, str: Text()}.get(annotation):
        return simple
    return Choice(annotation, by_number=False) if issubclass(annotation, Named) else Record(annotation)


def checked(cls: type, fields: list["attrs.Attribute[Any]"]) -> list["attrs.Attribute[Any]"]:
    """An attrs field transformer that holds every field to the kind of its annotation."""

    def converter(kind: Kind, name: str) -> Callable[[Any], Any]:
        return lambda value: kind.accept(value, name)

    kinds = [kind_of(field.type) for field in fields]
    return [
        field.evolve(
            converter=converter(kind, f"{cls.__name__}.{field.name}"),
            metadata={**field.metadata, "kind": kind},
        )
        for field, kind in zip(fields, kinds, strict=True)
    ]
