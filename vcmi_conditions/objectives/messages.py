"""The texts of a map header: a string, a translation key, or a list of steps that build a string."""

import re
from collections.abc import Mapping
from typing import Any, Self

import attrs

from vcmi_conditions.errors import require_type
from vcmi_conditions.syntax.json_values import is_number

_ARRAYS = ("exactStrings", "localStrings", "stringsTextID", "numbers")
_EXACT, _LOCAL, _TEXT_ID, _NUMBER = range(4)
_SUBSTITUTE, _SIGNED, _LINE_BREAK = 4, 8, 9
_KEY_PREFIXES = ("core.", "vcmi.")
_MOST_STEPS_SHOWN = 1000


def _array_of(code: int) -> str:
    return _ARRAYS[_NUMBER if code == _SIGNED else code % _SUBSTITUTE]


@attrs.frozen
class Text:
    """A message for the player. Each step is the engine's code for it, and the item that it consumes."""

    steps: tuple[tuple[int, str | int | None], ...] = ()

    def __attrs_post_init__(self) -> None:
        require_type(self.steps, tuple | list, "steps", "a tuple; Text.from_json takes a string")

    @classmethod
    def from_json(cls, value: Any) -> Self:
        """Read a text object, a translation key (``core.…``, ``vcmi.…``) or a literal string."""
        if isinstance(value, str) and value:
            return cls(((_TEXT_ID if value.startswith(_KEY_PREFIXES) else _EXACT, value),))
        if not isinstance(value, dict):
            return cls()
        arrays = {key: iter(items) for key, items in value.items() if isinstance(items, list)}
        steps: list[tuple[int, str | int | None]] = []
        for code in arrays.get("message", ()):
            if code == _LINE_BREAK:
                steps.append((_LINE_BREAK, None))
            elif type(code) is int and 0 <= code <= _SIGNED:
                item = next(arrays.get(_array_of(code), iter(())), None)
                if isinstance(item, str) or is_number(item):
                    steps.append((code, item if isinstance(item, str) else int(item or 0)))
        return cls(tuple(steps))

    def to_json(self) -> str | dict[str, Any]:
        """Return a string if one means the same, or else a text object."""
        string = str(self.steps[0][1]) if self.steps else ""
        if self == self.from_json(string):
            return string
        items = [(_array_of(code), item) for code, item in self.steps if code != _LINE_BREAK]
        arrays = {name: [item for array, item in items if array == name] or None for name in _ARRAYS}
        return dict(sorted({**arrays, "message": [code for code, _ in self.steps]}.items()))

    def _as_string(self, translations: Mapping[str, str]) -> str:
        """Return the text's first key into the game's own texts, or the text as shown if it has none."""
        game_key = next((key for key in self._items(_TEXT_ID) if key.startswith(_KEY_PREFIXES)), None)
        return game_key or self.render(translations)

    def _is_known(self, translations: Mapping[str, str]) -> bool:
        """True if all its words are in the text itself or in ``translations``."""
        return not self._items(_LOCAL) and all(key in translations for key in self._items(_TEXT_ID))

    def _items(self, array: int) -> list[str]:
        """Return the items that the steps take from one of the arrays."""
        steps = (step for step in self.steps if step[0] != _LINE_BREAK)
        return [str(item) for code, item in steps if _array_of(code) == _ARRAYS[array]]

    def render(self, translations: Mapping[str, str] | None = None) -> str:
        """Return the text as shown. A key that ``translations`` lacks appears as ``{key}``."""
        require_type(translations, Mapping | None, "translations")
        text = ""
        for code, item in self.steps[:_MOST_STEPS_SHOWN]:
            if code == _LINE_BREAK:
                text += "\n"
                continue
            piece = str(item)
            if code == _SIGNED and isinstance(item, int):
                piece = f"{item:+}"
            elif _array_of(code) == _ARRAYS[_TEXT_ID]:
                piece = (translations or {}).get(piece, f"{{{piece}}}")
            elif _array_of(code) == _ARRAYS[_LOCAL] and isinstance(item, int):
                piece = "{{table {}, row {}}}".format(*divmod(item, 10_000))
            if code < _SUBSTITUTE:
                text += piece
            elif slot := re.search(r"%\+?d" if _array_of(code) == _ARRAYS[_NUMBER] else "%s", text):
                text = text[: slot.start()] + piece + text[slot.end() :]
        return f"{text}…" if len(self.steps) > _MOST_STEPS_SHOWN else text

    def __str__(self) -> str:
        return self.render()
