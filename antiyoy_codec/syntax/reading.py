"""The result of reading one well-formed code."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from antiyoy_codec.board.level import Level

_L_co = TypeVar("_L_co", bound=Level, covariant=True)

Values: TypeAlias = dict[str, Any]
"""What a code says, under the names that its grammar gives the fields and lists."""
Span: TypeAlias = tuple[int, int]


class Reading(NamedTuple, Generic[_L_co]):
    """A code's level, its values, the words of its sections, and the offset at which it ends.

    ``starts`` gives the offset of a field or section, and then those of its items if it is a list.
    """

    level: _L_co
    values: Values
    sections: Collection[str]
    end: int
    starts: Callable[[str], Sequence[int]]


def first_difference(one: str, other: str) -> int:
    """Return the offset of the first character in which two texts differ."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (left, right) in pairs if left != right), min(len(one), len(other)))
