"""Checks for the values that people pass in. Each returns a plain value, or names the key and its range."""

from collections.abc import Collection
from numbers import Integral, Real

from _lintkit.wording import did_you_mean, quote, series
from antiyoy_codec.generators.errors import SettingError

MAX_SIDE = 8192


def whole_number(key: str, value: object, low: int, high: int) -> int:
    """An integer from ``low`` to ``high``, both included."""
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise SettingError(f"{key} must be a whole number from {low} to {high}, not {shown(value)}")


def number(key: str, value: object, low: float, high: float) -> float:
    """A number from ``low`` to ``high``, both included."""
    if isinstance(value, Real) and not isinstance(value, bool) and value <= high and not value < low:
        return float(value)
    raise SettingError(f"{key} must be a number from {low:g} to {high:g}, not {shown(value)}")


def flag(key: str, value: object) -> bool:
    """True or False, and nothing that merely counts as one, such as ``"no"``."""
    if isinstance(value, bool):
        return value
    raise SettingError(f"{key} must be true or false, not {shown(value)}")


def one_of(key: str, value: object, words: Collection[str]) -> str:
    """One of these words."""
    if isinstance(value, str) and value in words:
        return value
    hint = did_you_mean(value, words) if isinstance(value, str) else ""
    raise SettingError(f"{key} must be {series(map(quote, words), 'or')}, not {shown(value)}{hint}")


def check_size(width: object, height: object) -> tuple[int, int]:
    """A map's width and height. Call it before allocating anything."""
    return whole_number("width", width, 1, MAX_SIDE), whole_number("height", height, 1, MAX_SIDE)


def shown(value: object) -> str:
    """A wrong value as a message quotes it: short and inert, whatever it is."""
    if isinstance(value, str):
        return quote(value)
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that long"
    if value is None or isinstance(value, Real):
        return str(value)[:40]
    return "a table" if isinstance(value, dict) else f"a {type(value).__name__}"
