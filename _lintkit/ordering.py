"""Enumerations of words that sort by what they mean."""

from typing import Any


class OrderedWords:
    """A mixin for a StrEnum: members compare by ``_position``, with each other and with their names.

    With any other text they compare alphabetically, as ``str`` does.
    """

    def _position(self: Any) -> float:
        return list(type(self).__members__.values()).index(self)

    def _compare(self: Any, other: Any) -> float:
        member = type(self)._value2member_map_.get(other) if type(other) is str else other
        if type(member) is type(self) and member._position() != self._position():
            return float(self._position() - member._position())
        text = str(other) if isinstance(other, str) else other
        return (str(self) > text) - (str(self) < text)

    def __lt__(self, other: str) -> bool:
        return self._compare(other) < 0

    def __le__(self, other: str) -> bool:
        return self._compare(other) <= 0

    def __gt__(self, other: str) -> bool:
        return self._compare(other) > 0

    def __ge__(self, other: str) -> bool:
        return self._compare(other) >= 0
