"""Every setting of a world: its key, what it may hold, its default and its comment in a settings file."""

from typing import NamedTuple

from antiyoy_codec.generators.settings import MAX_SIDE
from antiyoy_codec.generators.world.setting_types import (
    PERCENT,
    Area,
    Choice,
    Choices,
    Flag,
    Numbers,
    SettingType,
)
from antiyoy_codec.generators.world.shapes import SHAPES

SIZES = ("large", "medium", "small")
TINY = "tiny"
GROUPS = (*SIZES, TINY)
SIDES = ("north", "south", "east", "west")
ALGORITHMS = ("wandering", "stick", "shapes")

MAX_MASSES = 2000
MAX_SPACED = 6
MAX_CITIES = 250_000
MAX_PLAYERS = 16
MAX_PRODUCTION = 1000
MAX_TILES = MAX_SIDE**2

_BORDER = Numbers(0, 1000)
_ONE_TO_100 = Numbers(1, 100)


class Setting(NamedTuple):
    """``default`` is None for a setting that may be left unset.

    ``needs`` lists the other settings, with their values, without which this one has no effect.
    """

    type: SettingType
    default: object
    comment: str
    needs: tuple[tuple[str, object], ...] = ()


def _masses(size: str, count: str, tiles: str, border: int, percent: int, each: int) -> dict[str, Setting]:
    return {
        f"{size}.count": Setting(Numbers(0, MAX_MASSES), count, f"How many {size} masses there are"),
        f"{size}.size": Setting(Area(Numbers(1, MAX_TILES)), tiles, "The land in each"),
        f"{size}.border": Setting(
            _BORDER, border, "Tiles of sea kept due north, south, east and west of a mass as it is placed"
        ),
        **{
            f"{size}.border_{side}": Setting(_BORDER, None, f"Another border for the {side} side")
            for side in SIDES
        },
        **_city_shares(size, f"the {size} masses together", f"each {size} mass", percent, each),
    }


def _city_shares(group: str, together: str, one: str, percent: int, each: int) -> dict[str, Setting]:
    even = ("cities.placement", "even")
    return {
        f"{group}.cities_percent": Setting(
            PERCENT, percent, f"The share of all cities on {together}", (even, ("cities.even_by", "percent"))
        ),
        f"{group}.cities_each": Setting(
            Numbers(0, MAX_CITIES), each, f"Cities on {one}", (even, ("cities.even_by", "number"))
        ),
    }


def _algorithm(
    name: str, weight: int, base: str, even_pad: str, evenness: str, **own: Setting
) -> dict[str, Setting]:
    settings = {
        "weight": Setting(
            _ONE_TO_100, weight, "How often it is chosen, against the other enabled algorithms"
        ),
        "percent_of_mass": Setting(
            Numbers(1, 100, whole=False, percent=True),
            base,
            "The share of a mass in its base; the rest pads it",
        ),
        "even_pad": Setting(PERCENT, even_pad, "The share of the padding laid evenly; the rest is erratic"),
        "evenness": Setting(_ONE_TO_100, evenness, "The erratic padding, from wild (low) to smooth (high)"),
        **own,
    }
    enabled = f"{name}.enabled"
    return {
        enabled: Setting(Flag(), name != "shapes", "Whether masses are built this way"),
        **{f"{name}.{key}": each._replace(needs=((enabled, True),)) for key, each in settings.items()},
    }


def _counted(way: str, setting_type: SettingType, default: str, comment: str) -> Setting:
    return Setting(setting_type, default, comment, (("cities.count_by", way),))


_TIGHTNESS = Setting(_ONE_TO_100, "30-70", "The base, from loose and sprawling (low) to tight (high)")

SECTIONS = {
    "large": "Large land masses, which are placed first",
    "medium": "Medium land masses, which are placed second",
    "small": "Small land masses, which are placed third",
    "tiny": "Tiny islands, which may touch and join other land. For cities they count as one mass",
    "placement": "Where masses may lie",
    "wandering": "Wandering Blob: the base of a mass is a random walk",
    "stick": "Stick Blob: the base of a mass is scattered points, joined by sticks",
    "shapes": "Shapes: the base of a mass is a known shape, in any of 8 orientations",
    "terrain": "Percentages of the land; the rest is clear. A total above 75 is scaled down to 75",
    "cities": "Cities, which stand on any land",
    "players": "Starting cities",
}

SETTINGS: dict[str, Setting] = {
    **_masses("large", "2-3", "6-9%", border=3, percent=50, each=6),
    **_masses("medium", "3-5", "1.2-2.4%", border=2, percent=30, each=3),
    **_masses("small", "8-14", "0.1-0.4%", border=1, percent=15, each=1),
    "tiny.tiles": Setting(Area(Numbers(0, MAX_TILES)), "0.1-0.2%", "The land in all of them together"),
    **_city_shares(TINY, "the tiny islands", "all the tiny islands together", percent=5, each=1),
    "placement.space_large_evenly": Setting(
        Flag(), False, f"Spread up to {MAX_SPACED} large masses evenly over the map, ignoring their border"
    ),
    "placement.border_at_edges": Setting(
        Flag(),
        False,
        "A mass keeps its sea border from the edges of the map too",
        (("placement.off_edge", False),),
    ),
    "placement.off_edge": Setting(Flag(), False, "A mass may hang over an edge, if its centre is on the map"),
    **_algorithm("wandering", 60, "20-35", "10-25", "25-50", tightness=_TIGHTNESS),
    **_algorithm(
        "stick",
        30,
        "15-25",
        "10-25",
        "25-50",
        tightness=_TIGHTNESS,
        points=Setting(Numbers(2, 50), "4-8", "How many points are joined"),
    ),
    **_algorithm(
        "shapes",
        30,
        "70-85",
        "20-40",
        "25-50",
        pool=Setting(Choices(tuple(SHAPES)), tuple(SHAPES), "The shapes to choose from"),
    ),
    "terrain.mountains": Setting(PERCENT, "6-10", "Placed first"),
    "terrain.rough": Setting(PERCENT, "10-14", "Placed second, never over mountains"),
    "terrain.forest": Setting(PERCENT, "20-28", "Placed third, never over mountains or rough"),
    "terrain.rivers": Setting(PERCENT, "2-3", "Run last, over anything"),
    "cities.count_by": Setting(
        Choice(("number", "land", "map")), "land", "Which of the next three settings counts the cities"
    ),
    "cities.number": _counted("number", Numbers(0, MAX_CITIES), "30-50", "The number of cities"),
    "cities.land_per_city": _counted("land", Numbers(1, MAX_TILES), "200-300", "Tiles of land to a city"),
    "cities.map_per_city": _counted("map", Numbers(1, MAX_TILES), "600-900", "Tiles of the map to a city"),
    "cities.coastal": Setting(PERCENT, "40-60", "The share of cities that are beside the sea or a lake"),
    "cities.production": Setting(
        Numbers(0, MAX_PRODUCTION, percent=True), "80-120", "Each city's production"
    ),
    "cities.specialty": Setting(PERCENT, "20-30", "The share of cities that have a specialty"),
    "cities.placement": Setting(
        Choice(("random", "even", "proportional")),
        "random",
        "Anywhere, the same number on each mass of a size, or on each mass by its land",
    ),
    "cities.down_to": Setting(
        Choice(GROUPS), "large", "The smallest size that even and proportional placement cover"
    ),
    "cities.even_by": Setting(
        Choice(("land", "percent", "number")),
        "land",
        "What gives a size its cities: its share of the land, its cities_percent or its cities_each",
        (("cities.placement", "even"),),
    ),
    "players.count": Setting(Numbers(0, MAX_PLAYERS), 0, "How many of the cities are starting cities"),
}
