"""What comes of reading one code."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from _lintkit.diagnostics import Diagnostic, Locator, Severity
from _lintkit.edits import Edit
from antiyoy_codec.board.level import Level

_L_co = TypeVar("_L_co", bound=Level, covariant=True)

RECOPY = "keep only what is complete"


class Fault(NamedTuple):
    """A flaw in a code's spelling, and what the game does with it. ``offset`` counts from the code's start.

    With ``doubt`` the meaning is not certain: the level read is a guess, and ``loads`` raises.
    A ``quiet`` fault has the same cause as one reported before it.
    """

    code: str
    severity: Severity
    message: str
    offset: int
    fix: str | None = None
    edit: Edit | None = None
    doubt: bool = False
    quiet: bool = False

    def located(self, locator: Locator, start: int) -> Diagnostic:
        """The fault as a diagnostic, for a code that begins at ``start`` in the locator's text."""
        return Diagnostic(
            self.code, self.severity, self.message, *locator.place(start + self.offset), self.fix
        )


class Reading(NamedTuple, Generic[_L_co]):
    """The level that a code most likely means, and its faults.

    ``whole`` is False if land or players may be missing from it. ``offset_of`` finds a field of the level,
    or one item of a field, in the code.
    """

    level: _L_co | None
    faults: list[Fault]
    whole: bool = True
    offset_of: Callable[[str, int | None], int] = lambda field, index: 0

    @property
    def doubts(self) -> list[Fault]:
        """The faults that leave the meaning uncertain."""
        return [fault for fault in self.faults if fault.doubt]


def first_difference(one: str, other: str) -> int:
    """The length of what two texts begin with alike."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (left, right) in pairs if left != right), min(len(one), len(other)))
