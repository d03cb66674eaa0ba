"""Checks for the values that people pass in. Each returns a plain value, or names the key and its range."""

from collections.abc import Collection
from numbers import Integral, Real
from os import PathLike
from types import UnionType
from typing import Any

from _lintkit.progress import Progress, silent
from _lintkit.wording import did_you_mean, quote, series
from antiyoy_codec.generators.errors import SettingError

MAX_SIDE = 8192


def of_type(key: str, value: object, types: type | UnionType, expected: str) -> Any:
    """A value of one of these types. True and False do not count as numbers."""
    if isinstance(value, types) and (types is bool or not isinstance(value, bool)):
        return value
    raise TypeError(f"{key} must be {expected}, not {shown(value)}")


def whole_number(key: str, value: object, low: int, high: int) -> int:
    """An integer from ``low`` to ``high``, both included."""
    return int(_in_range(key, value, Integral, low, high, f"a whole number from {low} to {high}"))


def number(key: str, value: object, low: float, high: float) -> float:
    """A number from ``low`` to ``high``, both included."""
    return float(_in_range(key, value, Real, low, high, f"a number from {low:g} to {high:g}"))


def _in_range(key: str, value: object, numbers: type, low: float, high: float, expected: str) -> Any:
    if low <= of_type(key, value, numbers, expected) <= high:
        return value
    raise SettingError(f"{key} must be {expected}, not {shown(value)}")


def flag(key: str, value: object) -> bool:
    """True or False, and no other value that is merely truthy, such as ``"no"``."""
    return bool(of_type(key, value, bool, "true or false"))


def one_of(key: str, value: object, words: Collection[str]) -> str:
    """One of these words."""
    expected = series(map(quote, words), "or")
    word: str = of_type(key, value, str, expected)
    if word not in words:
        raise SettingError(f"{key} must be {expected}, not {shown(word)}{did_you_mean(word, words)}")
    return word


def check_path(path: object) -> Any:
    """The path of a file."""
    return of_type("path", path, str | PathLike, "a string or a path")


def check_progress(progress: Progress | None) -> Progress:
    """The progress callback, or one that does nothing."""
    if progress is None or callable(progress):
        return progress or silent
    raise TypeError(f"progress must be a function, not {shown(progress)}")


def require_memory(width: int, height: int, bytes_per_tile: int) -> None:
    """Raise MemoryError before a long build if the system refuses the least memory that it will need."""
    try:
        bytes(needed := width * height * bytes_per_tile)  # Never touched, so this takes no time.
    except MemoryError:
        raise MemoryError(f"a {width}x{height} map needs over {needed >> 20:,} MiB of memory") from None


def check_size(width: object, height: object) -> tuple[int, int]:
    """A map's width and height. Call it before allocating anything."""
    return whole_number("width", width, 1, MAX_SIDE), whole_number("height", height, 1, MAX_SIDE)


def shown(value: object) -> str:
    """A wrong value as a message quotes it: short, and with control characters escaped."""
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that long"
    if value is None or isinstance(value, Real):
        return str(value)[:40]
    return "a table" if isinstance(value, dict) else f"a {type(value).__name__}"
