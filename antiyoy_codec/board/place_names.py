"""Made-up names for provinces, for formats that require a name."""

import re
from collections.abc import Iterator

from antiyoy_codec.board.board import Board, Province

_STEMS = (
    "Ash", "Brook", "Cold", "Dun", "Elm", "Fern", "Gold", "Hart", "Iron", "Kings", "Long", "Mill",
    "North", "Oak", "Pine", "Red", "Salt", "Thorn", "Under", "Vine", "West", "Yew", "Marsh",
)  # fmt: skip
_ENDINGS = ("ford", "wick", "mere", "holt", "dale", "gate", "moor", "haven", "field", "stead", "cliff")
_PREFIX = "Old "


def place_name(number: int) -> str:
    """A short name that both games can show. Different numbers from 0 up give different names."""
    # The two lists' lengths have no common factor, so every pairing comes up once in each round.
    rounds = number // (len(_STEMS) * len(_ENDINGS))
    name = _STEMS[number % len(_STEMS)] + _ENDINGS[number % len(_ENDINGS)]
    return f"{name} {rounds + 1}" if rounds else name


def made_up_name(index: int) -> str:
    """Return a name such as "Old Ashford" for a level's nth province.

    The prefix tells it from the names that people, the edits and the generator give, so that converting back
    can leave the province unnamed again.
    """
    return _PREFIX + place_name(index)


def is_made_up(name: str) -> bool:
    """True if a conversion made the name up. Release 1.0 marked such names with a final space instead."""
    plain = rf"(?:{'|'.join(_STEMS)})(?:{'|'.join(_ENDINGS)})(?: \d+)?"
    return bool(re.fullmatch(f"{_PREFIX}{plain}|{plain} ", name))


def is_slot_name(name: str) -> bool:
    """True for the name of a save slot, which the games write on Export: a number, or in HD a date."""
    return bool(re.fullmatch(r"(?:Slot|Слот) +\d[\d.: ]*", name))


def given_names(board: Board) -> Iterator[tuple[Province, str | None]]:
    """Yield each province with the name that its author gave it, or None."""
    for province in board.provinces:
        yield province, None if is_made_up(province.name or "") else province.name
