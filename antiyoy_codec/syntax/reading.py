"""The result of reading one code: the level that its author meant, and the slips in its spelling."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from _lintkit.diagnostics import Severity
from antiyoy_codec.board.level import Level

_L_co = TypeVar("_L_co", bound=Level, covariant=True)

Values: TypeAlias = dict[str, Any]
"""What a code says, under the names that its grammar gives the fields and lists."""
Span: TypeAlias = tuple[int, int]


class Slip(NamedTuple):
    """A flaw in a code's spelling. What the game does about it is for the importer to say.

    ``span`` is the text concerned, ``at`` the place to point at, and ``replacement`` what should stand there.
    ``scope`` says whether it is a flaw of one record, of a ``section`` as a whole, or of the whole code.
    """

    code: str
    cause: str
    at: int
    span: Span
    fix: str | None = None
    replacement: str | None = None
    section: str = ""
    scope: Literal["record", "section", "code"] = "record"
    doubt: bool = False
    """The meaning is not certain: the level is a guess, and ``loads`` raises."""
    discards: bool = False
    """The meaning is certain, but mending it would lose or change something that the author wrote."""
    removes_words: bool = False
    """Mending it removes words or numbers that are not part of the code."""
    least_severity: Severity = Severity.NOTE


class Reading(NamedTuple, Generic[_L_co]):
    """One code of a text. All offsets count from the start of that text.

    ``starts`` gives the offset of a field or section, and then those of its items if it is a list.
    ``is_whole`` is False if land, players or settings may be missing from the level.
    """

    level: _L_co
    values: Values
    span: Span
    sections: Collection[str]
    starts: Callable[[str], Sequence[int]]
    is_well_formed: bool = True
    slips: Sequence[Slip] = ()
    is_whole: bool = True
    bodies: Mapping[str, Span] = {}
    """Where the body of each section is, in a code that is not well formed."""

    @property
    def doubts(self) -> list[Slip]:
        """The slips that leave the meaning uncertain."""
        return [slip for slip in self.slips if slip.doubt]


def first_difference(one: str, other: str) -> int:
    """The offset of the first character in which two texts differ."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (left, right) in pairs if left != right), min(len(one), len(other)))
