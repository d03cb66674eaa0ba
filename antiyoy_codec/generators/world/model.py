"""``World``, with its land masses and cities, and its part of the JSON document."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, ClassVar, Self

import attrs
import numpy as np

from antiyoy_codec.generators.settings import flag, of_type, whole_number
from antiyoy_codec.generators.tilemap import Grid, Marker, RgbTuple, Tile, TileMap
from antiyoy_codec.generators.world.setting_table import ALGORITHMS, MAX_PLAYERS, MAX_PRODUCTION, SIZES
from antiyoy_codec.generators.world.setting_types import Choice
from antiyoy_codec.generators.world.settings import WorldSettings, plain
from antiyoy_codec.generators.world.shapes import SHAPES

INLAND_SPECIALTIES = ("infantry", "armour", "fighter", "bomber")
SPECIALTIES = (*INLAND_SPECIALTIES, "transport", "destroyer", "submarine", "cruiser", "battleship", "carrier")

_PLAYER_COLOURS = (
    "e82424", "ffe119", "f032e6", "42e8f4", "ff8c1a", "a070ff", "40ff40", "ffb0d0",
    "b86a30", "e0d0ff", "00b0a0", "fff8b0", "d05078", "b0ffd8", "a8a800", "c0c0c0",
)  # fmt: skip

_Reader = Callable[[str, object], Any]


class WorldTile:
    """The indices of the legend."""

    SEA, CLEAR, MOUNTAINS, ROUGH, FOREST, RIVER, CITY, START = range(8)


@attrs.frozen(kw_only=True)
class LandMass:
    """A large, medium or small mass. ``x`` and ``y`` are its most central tile; ``tiles`` are on the map."""

    size: str
    x: int
    y: int
    tiles: int
    algorithm: str
    shape: str | None


@attrs.frozen(kw_only=True)
class City:
    """``mass`` is an index into ``World.masses``, or None on a tiny island. ``player`` counts from 1."""

    x: int
    y: int
    mass: int | None
    coastal: bool
    production: int
    specialty: str | None
    player: int | None


@attrs.frozen(kw_only=True)
class World(TileMap):
    """Land masses in a sea, with the settings that made them."""

    kind: ClassVar[str] = "world"
    legend: ClassVar[tuple[Tile, ...]] = (
        Tile("~", "sea", (38, 84, 140)),
        Tile(".", "clear", (163, 194, 112)),
        Tile("^", "mountains", (116, 102, 94)),
        Tile(":", "rough", (188, 168, 116)),
        Tile("f", "forest", (62, 124, 72)),
        Tile("r", "river", (66, 140, 214)),
        Tile("o", "city", (255, 255, 255)),
        Tile("@", "starting city", (232, 36, 36)),
    )
    _water: ClassVar[tuple[str, ...]] = ("sea",)

    masses: tuple[LandMass, ...] = attrs.field(repr=False)
    cities: tuple[City, ...] = attrs.field(repr=False)
    settings: WorldSettings
    notes: tuple[str, ...] = ()
    """Where the world falls short of its settings, such as cities that found no room."""

    def _extras(self) -> dict[str, Any]:
        return {
            "masses": [attrs.asdict(mass, recurse=False) for mass in self.masses],
            "cities": [attrs.asdict(city, recurse=False) for city in self.cities],
            "notes": list(self.notes),
            "settings": {key: plain(value) for key, value in self.settings.items() if value is not None},
        }

    @classmethod
    def _from_extras(cls, tiles: Grid, seed: int, document: Mapping[str, Any]) -> Self:
        def within(low: int, high: int) -> _Reader:
            return lambda key, value: whole_number(key, value, low, high)

        place = {"x": within(0, tiles.shape[1] - 1), "y": within(0, tiles.shape[0] - 1)}
        mass_fields = place | {
            "size": Choice(SIZES).read,
            "tiles": within(1, tiles.size),
            "algorithm": Choice(ALGORITHMS).read,
            "shape": _optional(Choice(tuple(SHAPES)).read),
        }
        masses = tuple(LandMass(**fields) for fields in _records(document, "masses", mass_fields))
        city_fields = place | {
            "mass": _optional(within(0, len(masses) - 1)),
            "coastal": flag,
            "production": within(0, MAX_PRODUCTION),
            "specialty": _optional(Choice(SPECIALTIES).read),
            "player": _optional(within(1, MAX_PLAYERS)),
        }
        notes = of_type("notes", document.get("notes"), list, "a list")
        return cls(
            tiles=tiles,
            seed=seed,
            masses=masses,
            cities=tuple(City(**fields) for fields in _records(document, "cities", city_fields)),
            settings=WorldSettings(of_type("settings", document.get("settings"), dict, "an object")),
            notes=tuple(of_type(f"notes[{index}]", note, str, "text") for index, note in enumerate(notes)),
        )

    def _markers(self) -> Iterable[Marker]:
        for number, city in enumerate(self.cities, 1):
            facts = {k: v for k, v in attrs.asdict(city).items() if k not in ("x", "y") and v is not None}
            name = f"player {city.player}" if city.player else f"city {number}"
            yield Marker("city", name, city.x, city.y, facts)

    def _badges(self) -> Iterable[tuple[int, int, str, RgbTuple]]:
        for city in self.cities:
            if city.player:
                red, green, blue = bytes.fromhex(_PLAYER_COLOURS[(city.player - 1) % MAX_PLAYERS])
                yield city.x, city.y, str(city.player), (red, green, blue)

    @classmethod
    def _sprite(cls, tile: Tile, size: int) -> Grid:
        """From 8 pixels up, a tile has a mark, so that tiles differ by more than colour."""
        sprite = np.full((size, size, 3), tile.colour, dtype=np.uint8)
        if size >= 8:
            y, x = (np.indices((size, size)) + 0.5) * 2 / size - 1
            marks = {
                "mountains": (y < 0.6) & (y > 1.7 * abs(x) - 0.7),
                "rough": (y < 0.3) & (x * x + (y - 0.3) ** 2 < 0.3),
                "forest": (x * x + (y + 0.15) ** 2 < 0.25) | ((abs(x) < 0.15) & (abs(y) < 0.7)),
                "city": np.maximum(abs(x), abs(y)) > 0.7,
                "starting city": abs(x) + abs(y) < 0.6,
            }
            if tile.name in marks:
                sprite[marks[tile.name]] = [part * 2 // 3 for part in tile.colour]
        return sprite


def _optional(read: _Reader) -> _Reader:
    return lambda key, value: None if value is None else read(key, value)


def _records(
    document: Mapping[str, Any], key: str, fields: Mapping[str, _Reader]
) -> Iterator[dict[str, Any]]:
    """The checked fields of each object in one of the document's lists."""
    for index, item in enumerate(of_type(key, document.get(key), list, "a list")):
        values = of_type(f"{key}[{index}]", item, dict, "an object")
        yield {name: read(f"{key}[{index}].{name}", values.get(name)) for name, read in fields.items()}
