"""``Terrain``: a window of terrain with its settings, road and rivers, and its part of the JSON document."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

import attrs

from antiyoy_codec.generators.errors import SettingError
from antiyoy_codec.generators.settings import of_type, shown, whole_number
from antiyoy_codec.generators.terrain.ground import Landscape
from antiyoy_codec.generators.terrain.legend import LEGEND, sprite
from antiyoy_codec.generators.terrain.wide_river import MAX_WIDTH, MIN_WIDTH
from antiyoy_codec.generators.tilemap import Grid, Tile, TileMap

_ORIGIN_LIMITS = -(10**9), 10**9

_Path = tuple[tuple[int, int], ...]


def check_origin(origin: object) -> tuple[int, int]:
    """The place of a window on the plane."""
    x, y = _pair("origin", origin)
    return whole_number("origin x", x, *_ORIGIN_LIMITS), whole_number("origin y", y, *_ORIGIN_LIMITS)


def check_wide_river(width: object) -> int:
    """The width of a wide river, or 0 for none."""
    return 0 if type(width) is int and not width else whole_number("wide_river", width, MIN_WIDTH, MAX_WIDTH)


@attrs.frozen(kw_only=True)
class Terrain(TileMap):
    """Tiles, with the settings that make the land around them.

    ``road`` and each of ``rivers`` is a path of (x, y) within this map, in steps to the four sides. The road
    is empty if the map is bare or has no way across. A river runs from its spring to its mouth, or to the
    tile of an earlier river that it joins.
    """

    kind: ClassVar[str] = "terrain"
    legend: ClassVar[tuple[Tile, ...]] = LEGEND
    _water: ClassVar[tuple[str, ...]] = ("deep water", "water")
    _sprite = staticmethod(sprite)

    origin: tuple[int, int]
    roughness: float
    water_level: float
    feature_size: int
    wide_river: int = 0
    road: _Path = attrs.field(default=(), repr=False)
    rivers: tuple[_Path, ...] = attrs.field(default=(), repr=False)

    def _extras(self) -> dict[str, Any]:
        return {
            "origin": list(self.origin),
            "roughness": self.roughness,
            "water_level": self.water_level,
            "feature_size": self.feature_size,
            **({"wide_river": self.wide_river} if self.wide_river else {}),
            "road": [list(point) for point in self.road],
            "rivers": [[list(point) for point in river] for river in self.rivers],
        }

    @classmethod
    def _from_extras(cls, tiles: Grid, seed: int, document: Mapping[str, Any]) -> Self:
        def member(key: str) -> object:
            if key not in document:
                raise SettingError(f'the map has no "{key}"')
            return document[key]

        landscape = Landscape.checked(seed, *map(member, ("roughness", "water_level", "feature_size")))
        rivers = of_type("rivers", member("rivers"), list, "a list")
        return cls(
            tiles=tiles,
            **attrs.asdict(landscape),
            origin=check_origin(member("origin")),
            wide_river=check_wide_river(document.get("wide_river", 0)),
            road=_path("road", member("road"), tiles),
            rivers=tuple(_path(f"rivers[{index}]", river, tiles) for index, river in enumerate(rivers)),
        )


def _path(key: str, value: object, tiles: Grid) -> _Path:
    height, width = tiles.shape
    points = []
    for index, point in enumerate(of_type(key, value, list, "a list")):
        x, y = _pair(f"{key}[{index}]", point)
        if not (type(x) is int and type(y) is int and 0 <= x < width and 0 <= y < height):
            raise SettingError(f"{key}[{index}]: the map has no tile at {shown(x)}, {shown(y)}")
        points.append((x, y))
    return tuple(points)


def _pair(key: str, value: Any) -> tuple[object, object]:
    if len(of_type(key, value, list | tuple, "two numbers, x and y")) != 2:
        raise SettingError(f"{key} must be two numbers, x and y")
    return value[0], value[1]
