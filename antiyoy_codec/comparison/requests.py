"""What an edit or a conversion was asked to do, against which its result is compared."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from antiyoy_codec.board import Owner, Position


def _unmoved(position: Position) -> Position:
    return position


class Request(NamedTuple):
    """How the old level corresponds to the new one, and which differences were asked for."""

    move: Callable[[Position], Position | None] = _unmoved
    """Where each old hex is now, or None if it has no place."""
    colours: Mapping[Owner, Owner] = {}
    """The new colour of each old one that has changed."""
    hexes: Collection[Position] = frozenset()
    """The old hexes whose land or contents were to change."""
    subjects: Collection[str] = ()
    """The kinds of loss that were asked for, such as "fog": the codes of ``losses`` without their "lost-"."""

    def colour(self, owner: Owner) -> Owner:
        """Return the new colour of an old one."""
        return self.colours.get(owner, owner)


class Result(NamedTuple):
    """A new level, and the request that made it."""

    level: Any
    request: Request = Request()
