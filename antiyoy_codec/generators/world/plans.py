"""The masses that the settings call for, drawn from their ranges before anything is built."""

import math
from typing import NamedTuple

import numpy as np

from _lintkit.wording import plural, series
from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.seeds import stream
from antiyoy_codec.generators.world.parameters import ALGORITHMS, SIDES, SIZES
from antiyoy_codec.generators.world.placement import Border
from antiyoy_codec.generators.world.ranges import draw_whole
from antiyoy_codec.generators.world.settings import WorldSettings

CROWDED = 50
"""The percentage of land above which placing gets hard."""


class Order(NamedTuple):
    """One mass to build: the ``number``-th of the ``of`` masses of its size."""

    size: str
    number: int
    of: int
    tiles: int
    border: Border
    algorithm: str
    shape: str | None


class Plan(NamedTuple):
    """The masses in the order of their placing, and the tiles of tiny islands."""

    width: int
    height: int
    orders: list[Order]
    tiny: int

    @property
    def land(self) -> int:
        """The tiles of land, if none is lost over an edge."""
        return sum(order.tiles for order in self.orders) + self.tiny

    @property
    def crowded(self) -> bool:
        """Whether there is so much land that a mass may well find no place."""
        return 100 * self.land > CROWDED * self.width * self.height


def draw_plan(width: int, height: int, settings: WorldSettings, seed: int) -> Plan:
    """Raises GenerationError if the land drawn is more than the map."""
    area = width * height
    orders = [order for size in SIZES for order in _orders(size, area, settings, stream(seed, "plan", size))]
    tiny = draw_whole(settings["tiny.tiles"].in_tiles(area), stream(seed, "plan", "tiny"))
    plan, free = Plan(width, height, orders, tiny), area
    for order in orders:
        if order.tiles > free:
            raise no_place(order, plan, settings)
        free -= order.tiles
    if tiny > free:
        raise GenerationError(
            f"no place for {plural(tiny, 'tile')} of tiny islands, as the masses leave {free:,} of sea: "
            "lower tiny.tiles, or use a larger map"
        )
    return plan


def _orders(size: str, area: int, settings: WorldSettings, random: np.random.Generator) -> list[Order]:
    span = settings[f"{size}.size"].in_tiles(area)
    drawn = (draw_whole(span, random) for _ in range(draw_whole(settings[f"{size}.count"], random)))
    # A percentage of a very small map can come to no tile at all. The biggest go first: they fit worst.
    sizes = sorted(filter(None, drawn), reverse=True)
    return [
        Order(size, number, len(sizes), tiles, _border(size, settings, random), *_method(settings, random))
        for number, tiles in enumerate(sizes, 1)
    ]


def _border(size: str, settings: WorldSettings, random: np.random.Generator) -> Border:
    usual = draw_whole(settings[f"{size}.border"], random)
    own = (settings[f"{size}.border_{side}"] for side in SIDES)
    border = Border(*(usual if span is None else draw_whole(span, random) for span in own))
    return Border() if size == "large" and settings["placement.space_large_evenly"] else border


def _method(settings: WorldSettings, random: np.random.Generator) -> tuple[str, str | None]:
    enabled = [name for name in ALGORITHMS if settings[f"{name}.enabled"]]
    weights = np.cumsum([draw_whole(settings[f"{name}.weight"], random) for name in enabled])
    algorithm = enabled[np.searchsorted(weights, random.integers(weights[-1]), side="right")]
    pool = settings["shapes.pool"]
    return algorithm, pool[random.integers(len(pool))] if algorithm == "shapes" else None


def miniature(plan: Plan, area: int, most: int) -> Plan:
    """The ``most`` first masses of a plan, to scale on a map of at most about this area."""
    scale = min(1.0, math.sqrt(area / (plan.width * plan.height)))
    orders = [
        order._replace(
            tiles=max(1, round(order.tiles * scale**2)),
            border=Border(*(round(side * scale) for side in order.border)),
        )
        for order in plan.orders[:most]
    ]
    return Plan(math.ceil(plan.width * scale), math.ceil(plan.height * scale), orders, 0)


def no_place(order: Order, plan: Plan, settings: WorldSettings) -> GenerationError:
    """The error for a mass that does not fit, with the settings that are most worth loosening."""
    placed_before = [size for size in SIZES[: SIZES.index(order.size)] if settings[f"{size}.count"].high]
    lower = [f"{order.size}.size", *[f"{order.size}.count"] * (order.of > 1)]
    if any(order.border):
        own = [key for side in SIDES if settings[key := f"{order.size}.border_{side}"] is not None]
        lower += [f"{order.size}.border", *own]
    lower += [f"{size}.size" for size in placed_before]
    ways = [f"lower {series(lower, 'or')}"]
    if order.shape is None:
        ways.append(f"raise {order.algorithm}.tightness or {order.algorithm}.evenness")
    if not settings["placement.off_edge"]:
        at_edges = settings["placement.border_at_edges"] and any(order.border)
        ways.append(f"set placement.{'border_at_edges to false' if at_edges else 'off_edge to true'}")
    return GenerationError(
        f"no place for {order.size} mass {order.number} of {order.of} "
        f"({plural(order.tiles, 'tile')}, {order.shape or order.algorithm + ' blob'}) on a "
        f"{plan.width}x{plan.height} map that is to be {plan.land / (plan.width * plan.height):.0%} land: "
        f"{'; '.join(ways)}; or use a larger map"
    )
