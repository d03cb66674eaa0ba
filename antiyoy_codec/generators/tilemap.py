"""``TileMap``, the grid of tiles on which ``Terrain`` and ``World`` are built."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from numbers import Integral
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from _lintkit.wording import did_you_mean, quote
from antiyoy_codec.generators.errors import SettingError
from antiyoy_codec.generators.settings import check_size, of_type

Grid: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]
Field: TypeAlias = NDArray[np.float32]
RgbTuple: TypeAlias = tuple[int, int, int]


class Tile(NamedTuple):
    """An entry of a legend. ``symbol`` is one printable ASCII character other than ``"\\,[{``."""

    symbol: str
    name: str
    colour: RgbTuple


class Marker(NamedTuple):
    """Something that stands on a tile, such as a city. Tiled shows it as an object."""

    kind: str
    name: str
    x: int
    y: int
    properties: Mapping[str, str | int | float | bool]


def _read_only(tiles: ArrayLike) -> Grid:
    grid = np.array(tiles, dtype=np.uint8, order="C")
    grid.flags.writeable = False
    return grid


@attrs.frozen(kw_only=True)
class TileMap:
    """A grid of tiles. ``tiles[y, x]`` is an index into ``legend``; north is row 0.

    A generator subclasses it, also with ``@attrs.frozen(kw_only=True)``, sets ``kind`` and ``legend``, and
    adds fields for whatever else it makes. It overrides ``_extras`` and ``_from_extras`` to have those
    stored, and if it likes ``_markers``, ``_badges`` and ``_sprite``. Only the writers call these.
    """

    kind: ClassVar[str]
    legend: ClassVar[tuple[Tile, ...]]
    _water: ClassVar[tuple[str, ...]] = ()

    tiles: Grid = attrs.field(
        converter=_read_only, eq=attrs.cmp_using(eq=np.array_equal), hash=False, repr=False
    )
    seed: int

    def __attrs_post_init__(self) -> None:
        if self.tiles.ndim != 2:
            raise SettingError("tiles must be a grid of rows and columns")
        check_size(self.width, self.height)
        if self.tiles.max() >= len(self.legend):
            raise SettingError(f"tiles must be indices into the legend, from 0 to {len(self.legend) - 1}")

    @property
    def width(self) -> int:
        """Tiles from west to east."""
        return int(self.tiles.shape[1])

    @property
    def height(self) -> int:
        """Tiles from north to south."""
        return int(self.tiles.shape[0])

    @property
    def land(self) -> Mask:
        """A grid that is true where the tile is not sea or lake. Small rivers count as land."""
        return ~self.mask(*self._water)

    def at(self, x: int, y: int) -> Tile:
        """The tile in column ``x`` of row ``y``, counted from the map's own north-west tile."""
        x, y = of_type("x", x, Integral, "a whole number"), of_type("y", y, Integral, "a whole number")
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"a {self.width}x{self.height} map has no tile at {x}, {y}")
        return self.legend[int(self.tiles[y, x])]

    def mask(self, *names: str) -> Mask:
        """A grid that is true where the tile has one of these names."""
        known = [tile.name for tile in self.legend]
        for name in names:
            if of_type("each of names", name, str, "a tile's name") not in known:
                raise SettingError(f"no {self.kind} tile is named {quote(name)}{did_you_mean(name, known)}")
        return np.array([name in names for name in known])[self.tiles]

    def rows(self) -> list[str]:
        """A string of symbols for each row."""
        symbols = "".join(tile.symbol for tile in self.legend).encode("ascii").ljust(256)
        return [row.tobytes().translate(symbols).decode("ascii") for row in self.tiles]

    def __str__(self) -> str:
        return "\n".join(self.rows())

    def __reduce__(self) -> tuple[Callable[[], Self], tuple[()]]:
        """Copy and unpickle through the constructor, which makes the tiles read-only."""
        return partial(type(self), **attrs.asdict(self, recurse=False)), ()

    def _extras(self) -> dict[str, Any]:
        """What the JSON document holds after ``rows``, as plain dicts and lists."""
        return {}

    @classmethod
    def _from_extras(cls, tiles: Grid, seed: int, document: Mapping[str, Any]) -> Self:
        """The inverse of ``_extras``. The document is untrusted: raise SettingError naming the wrong key."""
        return cls(tiles=tiles, seed=seed)

    def _markers(self) -> Iterable[Marker]:
        """The objects of the Tiled map."""
        return ()

    def _badges(self) -> Iterable[tuple[int, int, str, RgbTuple]]:
        """The x, y, short label and colour of each tile that a picture makes stand out."""
        return ()

    @classmethod
    def _sprite(cls, tile: Tile, size: int) -> Grid:
        """A tile's picture, ``size`` × ``size`` × RGB. A legend's sprites share at most 256 colours."""
        return np.full((size, size, 3), tile.colour, dtype=np.uint8)


def check_map(tile_map: object) -> None:
    """Raise a TypeError unless the argument is a map."""
    of_type("tile_map", tile_map, TileMap, "a Terrain or a World")
