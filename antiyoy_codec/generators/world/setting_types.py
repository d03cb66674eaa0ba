"""The types of value that a setting holds, and how each is read from Python, TOML or the command line."""

import re
from collections.abc import Sequence
from numbers import Integral, Real
from typing import TypeAlias

import attrs
import numpy as np

from _lintkit.wording import quote, series
from antiyoy_codec.generators.errors import SettingError
from antiyoy_codec.generators.settings import of_type, one_of, shown


@attrs.frozen
class Range:
    """A low and a high value, both included. A single value is a range whose ends are equal."""

    low: float
    high: float

    def in_tiles(self, area: int) -> "Range":
        """The range as a number of tiles, on a map of this area."""
        return self

    def __str__(self) -> str:
        ends = dict.fromkeys(np.format_float_positional(end, trim="-") for end in (self.low, self.high))
        return "-".join(ends)


@attrs.frozen
class MapPercent(Range):
    """A number of tiles given as a percentage of the map, so that it suits a map of any size."""

    def in_tiles(self, area: int) -> Range:
        of_type("area", area, Integral, "a whole number")
        return Range(round(self.low * area / 100), round(self.high * area / 100))

    def __str__(self) -> str:
        return f"{Range(self.low, self.high)}%"


def draw(span: Range, random: np.random.Generator) -> float:
    """Any value in the range."""
    return span.low + (span.high - span.low) * random.random()


def draw_whole(span: Range, random: np.random.Generator) -> int:
    """Any whole value in the range. It uses up one random number, even when there is no choice."""
    return int(span.low + int((span.high - span.low + 1) * random.random()))


_NUMBER = r"(-?(?:\d{1,30}(?:\.\d{1,400})?|\.\d{1,30}))(\s*%)?"
_SPAN = re.compile(rf"{_NUMBER}(?:\s*(?:-|–|\.\.|to)\s*{_NUMBER})?")
_PAIR = re.compile(rf"\[\s*{_NUMBER}\s*,\s*{_NUMBER}\s*\]")


def _ends(value: object) -> tuple[Sequence[object], bool]:
    """The two ends of a range however it is written, and whether it carries a percent sign."""
    if isinstance(value, Range):
        return (value.low, value.high), isinstance(value, MapPercent)
    if isinstance(value, list | tuple) and len(value) == 2:
        return value, False
    if isinstance(value, str) and (match := _SPAN.fullmatch(value.strip()) or _PAIR.fullmatch(value.strip())):
        texts = (match[1], match[3] or match[1])
        return [float(text) if "." in text else int(text) for text in texts], bool(match[2] or match[4])
    return (value, value), False


@attrs.frozen
class Numbers:
    """A number or a range of them."""

    least: int
    most: int
    whole: bool = True
    percent: bool = False

    @property
    def allowed(self) -> str:
        noun = "percentage" if self.percent else "whole number"
        return f"a {noun} from {self.least} to {self.most}"

    def read(self, key: str, value: object) -> Range:
        ends, is_percent = _ends(value)
        if is_percent and not self.percent:
            raise SettingError(f"{key} must be {self.allowed}, not a percentage")
        return Range(*self.check(key, ends, self.allowed))

    def check(self, key: str, ends: Sequence[object], allowed: str) -> tuple[float, float]:
        """Both ends as plain numbers."""
        low, high = (self._number(key, end, allowed) for end in ends)
        if low > high:
            raise SettingError(f"{key} must be {allowed}, low end first, not {low:g}-{high:g}")
        return low, high

    def _number(self, key: str, end: object, allowed: str) -> float:
        if isinstance(end, Real) and not isinstance(end, bool) and end <= self.most and not end < self.least:
            if (number := float(end)).is_integer():
                return int(number)
            if not self.whole:
                return number
        raise SettingError(f"{key} must be {allowed}, or a low-high range of them, not {shown(end)}")


PERCENT = Numbers(0, 100, whole=False, percent=True)


@attrs.frozen
class Area:
    """A number of tiles, or a percentage of the map."""

    tiles: Numbers

    @property
    def allowed(self) -> str:
        return f'{self.tiles.allowed} (tiles) or a share of the map from "0%" to "100%"'

    def read(self, key: str, value: object) -> Range:
        ends, is_percent = _ends(value)
        if is_percent:
            return MapPercent(*PERCENT.check(key, ends, self.allowed))
        return Range(*self.tiles.check(key, ends, self.allowed))


class Flag:
    """Yes or no."""

    allowed = "true or false"

    def read(self, key: str, value: object) -> bool:
        word = str(value).strip().lower() if isinstance(value, str | bool) else ""
        if word not in ("true", "yes", "on", "false", "no", "off"):
            raise SettingError(f"{key} must be {self.allowed}, not {shown(value)}")
        return word in ("true", "yes", "on")


@attrs.frozen
class Choice:
    """One of some words."""

    words: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return series(map(quote, self.words), "or")

    def read(self, key: str, value: object) -> str:
        if isinstance(value, str) and (word := value.strip().strip("\"'").lower()) in self.words:
            return word
        return one_of(key, value, self.words)


@attrs.frozen
class Choices:
    """At least one of some words, as a list or separated by commas."""

    words: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return f"a list of one or more of {series(self.words)}"

    def read(self, key: str, value: object) -> tuple[str, ...]:
        items = value.strip("[] ").split(",") if isinstance(value, str) else value
        if not isinstance(items, list | tuple) or not items:
            wrong = "an empty list" if isinstance(items, list | tuple) else shown(value)
            raise SettingError(f"{key} must be {self.allowed}, not {wrong}")
        chosen = {Choice(self.words).read(f"each of {key}", item) for item in items}
        return tuple(word for word in self.words if word in chosen)


SettingType: TypeAlias = Numbers | Area | Flag | Choice | Choices
"""Each has ``allowed``, the words after "must be", and ``read``, which gives a value's one stored form."""
