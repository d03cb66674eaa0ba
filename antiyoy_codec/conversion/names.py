"""Names for provinces that have none, where a format requires one."""

from collections.abc import Iterator

from antiyoy_codec.board import Board, Province
from antiyoy_codec.board.place_names import is_place_name, place_name

_PREFIX = "Old "


def made_up_name(index: int) -> str:
    """Return a name such as "Old Ashford" for a level's nth province.

    The prefix tells it from the names that people, the edits and the generator give, so that converting back
    can leave the province unnamed again.
    """
    return _PREFIX + place_name(index)


def is_made_up(name: str) -> bool:
    """True if a conversion made the name up. Release 1.0 marked such names with a final space instead."""
    unmarked = name.removeprefix(_PREFIX) if name.startswith(_PREFIX) else name.removesuffix(" ")
    return unmarked != name and is_place_name(unmarked)


def given_names(board: Board) -> Iterator[tuple[Province, str | None]]:
    """Yield each province with the name that its author gave it, or None."""
    for province in board.provinces:
        yield province, None if is_made_up(province.name or "") else province.name
