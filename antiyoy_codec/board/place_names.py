"""Made-up names for provinces, for formats that require a name."""

import re

_STEMS = (
    "Ash", "Brook", "Cold", "Dun", "Elm", "Fern", "Gold", "Hart", "Iron", "Kings", "Long", "Mill",
    "North", "Oak", "Pine", "Red", "Salt", "Thorn", "Under", "Vine", "West", "Yew", "Marsh",
)  # fmt: skip
_ENDINGS = ("ford", "wick", "mere", "holt", "dale", "gate", "moor", "haven", "field", "stead", "cliff")


def place_name(number: int) -> str:
    """A short name that both games can show. Different numbers from 0 up give different names."""
    # The two lists' lengths have no common factor, so every pairing comes up once in each round.
    rounds = number // (len(_STEMS) * len(_ENDINGS))
    name = _STEMS[number % len(_STEMS)] + _ENDINGS[number % len(_ENDINGS)]
    return f"{name} {rounds + 1}" if rounds else name


def is_place_name(name: str) -> bool:
    """Whether ``place_name`` could have given this name."""
    return bool(re.fullmatch(rf"(?:{'|'.join(_STEMS)})(?:{'|'.join(_ENDINGS)})(?: \d+)?", name))
