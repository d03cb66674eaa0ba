"""The settings of a world, as one checked and frozen value."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

import attrs

from _lintkit.wording import closest, quote, series
from antiyoy_codec.generators.errors import SettingError
from antiyoy_codec.generators.settings import check_size, of_type, shown
from antiyoy_codec.generators.world.setting_table import (
    ALGORITHMS,
    GROUPS,
    MAX_SPACED,
    SECTIONS,
    SETTINGS,
    SIZES,
)
from antiyoy_codec.generators.world.setting_types import MapPercent, Range

_DEFAULTS = {
    key: None if each.default is None else each.type.read(key, each.default) for key, each in SETTINGS.items()
}


class WorldSettings(Mapping[str, Any]):
    """A frozen mapping from every key, such as ``"large.count"``, to its value.

    ``WorldSettings(changes)`` is the defaults with some changed, and ``settings | changes`` changes more.
    A number may be given as ``3``, ``(2, 4)`` or ``"2-4"``, and is held as a ``Range``. Keys may be dotted
    or nested. A wrong one raises SettingError.
    """

    __slots__ = ("_values",)

    def __init__(self, changes: Mapping[str, object] | None = None) -> None:
        self._values: dict[str, Any] = _DEFAULTS | dict(_read({} if changes is None else changes))
        self._check_together()

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(tuple(self._values.values()))

    def __or__(self, changes: Mapping[str, object]) -> Self:
        return type(self)(self._values | dict(_read(changes)))

    def __repr__(self) -> str:
        changed = {key: plain(value) for key, value in self.items() if value != _DEFAULTS[key]}
        return f"WorldSettings({changed or ''})"

    def land_percent(self, width: int, height: int) -> Range:
        """The least and the most of such a map that can be land, before any is lost over an edge."""
        width, height = check_size(width, height)
        area = width * height
        low, high = attrs.astuple(self["tiny.tiles"].in_tiles(area))
        for size in SIZES:
            count, tiles = self[f"{size}.count"], self[f"{size}.size"].in_tiles(area)
            low, high = low + count.low * tiles.low, high + count.high * tiles.high
        return Range(100 * low / area, 100 * high / area)

    def without_ranges(self) -> Self:
        """These settings with the high end of every range set to its low end."""
        ranges = {key: value for key, value in self.items() if isinstance(value, Range)}
        return self | {key: attrs.evolve(value, high=value.low) for key, value in ranges.items()}

    def _check_together(self) -> None:
        if not any(self[f"{name}.enabled"] for name in ALGORITHMS):
            keys = series((f"{name}.enabled" for name in ALGORITHMS), "or")
            raise SettingError(f"no algorithm is left to build with: {keys} must be true")
        if self["placement.space_large_evenly"] and self["large.count"].high > MAX_SPACED:
            raise SettingError(
                f"large.count must be from 0 to {MAX_SPACED} while placement.space_large_evenly is true, "
                f"not {self['large.count']}"
            )
        if (self["cities.placement"], self["cities.even_by"]) == ("even", "percent"):
            keys_used = [f"{group}.cities_percent" for group in covered_groups(self)]
            if (total := sum(self[key].high for key in keys_used)) > 100 + 1e-9:
                raise SettingError(f"{series(keys_used)} must add up to at most 100, not {total:g}")


def covered_groups(settings: WorldSettings) -> tuple[str, ...]:
    """The sizes whose masses each get a set number of cities."""
    if settings["cities.placement"] == "random":
        return ()
    return GROUPS[: GROUPS.index(settings["cities.down_to"]) + 1]


def why_unused(settings: WorldSettings, key: str) -> str | None:
    """What would have to change for this setting to matter, if it does not."""
    for other, value in SETTINGS[key].needs:
        if settings[other] != value:
            return f"{other} is {str(value).lower() if isinstance(value, bool) else quote(str(value))}"
    if key == "cities.down_to" and not covered_groups(settings):
        return 'cities.placement is "even" or "proportional"'
    group, _, name = key.partition(".")
    if name.startswith("cities_") and group not in covered_groups(settings):
        return f"cities.down_to reaches {quote(group)}"
    return None


def plain(value: object) -> object:
    """A setting's value as JSON and TOML hold it."""
    if isinstance(value, MapPercent):
        return str(value)
    if isinstance(value, Range):
        return value.low if value.low == value.high else [value.low, value.high]
    return list(value) if isinstance(value, tuple) else value


def _read(changes: object) -> Iterator[tuple[str, object]]:
    for key, value in _flatten(changes):
        if key not in SETTINGS:
            raise SettingError(f"there is no setting {shown(key)}{_hint(key)}")
        setting = SETTINGS[key]
        yield key, None if value is None and setting.default is None else setting.type.read(key, value)


def _flatten(changes: object) -> Iterator[tuple[str, object]]:
    for key, value in of_type("settings", changes, Mapping, "a table of keys and values").items():
        if key in SECTIONS and isinstance(value, Mapping):
            yield from ((f"{key}.{name}", each) for name, each in value.items())
        else:
            yield str(key), value


def _hint(key: str) -> str:
    section = key.partition(".")[0]
    if key not in SECTIONS:
        match = closest(key, SETTINGS) if "." in key else closest(key, SECTIONS)
        by_name = [each for each in SETTINGS if each.endswith(f".{key}")]
        if by_name or match:
            return f"; did you mean {series(map(quote, by_name or [str(match)]), 'or')}?"
    if section in SECTIONS:
        names = (each.partition(".")[2] for each in SETTINGS if each.startswith(f"{section}."))
        return f"; [{section}] has {series(names)}"
    return f"; the sections are {series(SECTIONS)}"
