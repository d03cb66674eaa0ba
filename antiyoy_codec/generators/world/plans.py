"""Plan a world before anything is built: draw each mass's size, border and algorithm from the settings."""

import math
from typing import NamedTuple

import numpy as np

from _lintkit.wording import plural, series
from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.seeds import stream
from antiyoy_codec.generators.world.placement import Border
from antiyoy_codec.generators.world.setting_table import ALGORITHMS, SIDES, SIZES
from antiyoy_codec.generators.world.setting_types import draw_whole
from antiyoy_codec.generators.world.settings import WorldSettings

CROWDED = 50
"""The percentage of land above which placing gets hard."""


class MassPlan(NamedTuple):
    """One mass to build: the ``number``-th of the ``total`` masses of its size."""

    size: str
    number: int
    total: int
    tiles: int
    border: Border
    algorithm: str
    shape: str | None


class Plan(NamedTuple):
    """The masses in the order in which they are placed, and the tiles of tiny islands."""

    width: int
    height: int
    masses: list[MassPlan]
    tiny: int

    @property
    def land(self) -> int:
        """The tiles of land, if none is lost over an edge."""
        return sum(mass.tiles for mass in self.masses) + self.tiny

    @property
    def crowded(self) -> bool:
        """Whether there is so much land that a mass may well find no place."""
        return 100 * self.land > CROWDED * self.width * self.height


def draw_plan(width: int, height: int, settings: WorldSettings, seed: int) -> Plan:
    """A plan within the settings' ranges. Raises GenerationError if it has more land than the map."""
    area = width * height
    masses = [
        mass for size in SIZES for mass in _plan_masses(size, area, settings, stream(seed, "plan", size))
    ]
    tiny = draw_whole(settings["tiny.tiles"].in_tiles(area), stream(seed, "plan", "tiny"))
    plan, free = Plan(width, height, masses, tiny), area
    for mass in masses:
        if mass.tiles > free:
            raise no_place_error(mass, plan, settings)
        free -= mass.tiles
    if tiny > free:
        raise GenerationError(
            f"no place for {plural(tiny, 'tile')} of tiny islands, as the masses leave {free:,} of sea: "
            "lower tiny.tiles, or use a larger map"
        )
    return plan


def _plan_masses(
    size: str, area: int, settings: WorldSettings, random: np.random.Generator
) -> list[MassPlan]:
    span = settings[f"{size}.size"].in_tiles(area)
    drawn = (draw_whole(span, random) for _ in range(draw_whole(settings[f"{size}.count"], random)))
    # A percentage of a very small map can come to no tile at all. The biggest go first: they fit worst.
    sizes = sorted(filter(None, drawn), reverse=True)
    masses = []
    for number, tiles in enumerate(sizes, 1):
        border, (algorithm, shape) = _border(size, settings, random), _draw_algorithm(settings, random)
        masses.append(MassPlan(size, number, len(sizes), tiles, border, algorithm, shape))
    return masses


def _border(size: str, settings: WorldSettings, random: np.random.Generator) -> Border:
    usual = draw_whole(settings[f"{size}.border"], random)
    own = (settings[f"{size}.border_{side}"] for side in SIDES)
    border = Border(*(usual if span is None else draw_whole(span, random) for span in own))
    return Border() if size == "large" and settings["placement.space_large_evenly"] else border


def _draw_algorithm(settings: WorldSettings, random: np.random.Generator) -> tuple[str, str | None]:
    enabled = [name for name in ALGORITHMS if settings[f"{name}.enabled"]]
    weights = np.cumsum([draw_whole(settings[f"{name}.weight"], random) for name in enabled])
    algorithm = enabled[np.searchsorted(weights, random.integers(weights[-1]), side="right")]
    pool = settings["shapes.pool"]
    return algorithm, pool[random.integers(len(pool))] if algorithm == "shapes" else None


def scale_down(plan: Plan, area: int, most: int) -> Plan:
    """The first ``most`` masses of a plan, to scale on a map of at most about this area."""
    scale = min(1.0, math.sqrt(area / (plan.width * plan.height)))
    masses = [
        mass._replace(
            tiles=max(1, round(mass.tiles * scale**2)),
            border=Border(*(round(side * scale) for side in mass.border)),
        )
        for mass in plan.masses[:most]
    ]
    return Plan(math.ceil(plan.width * scale), math.ceil(plan.height * scale), masses, 0)


def no_place_error(mass: MassPlan, plan: Plan, settings: WorldSettings) -> GenerationError:
    """The error for a mass that does not fit, with the settings that are most worth loosening."""
    placed_before = [size for size in SIZES[: SIZES.index(mass.size)] if settings[f"{size}.count"].high]
    lower = [f"{mass.size}.size", *[f"{mass.size}.count"] * (mass.total > 1)]
    if any(mass.border):
        own = [key for side in SIDES if settings[key := f"{mass.size}.border_{side}"] is not None]
        lower += [f"{mass.size}.border", *own]
    lower += [f"{size}.size" for size in placed_before]
    ways = [f"lower {series(lower, 'or')}"]
    if mass.shape is None:
        ways.append(f"raise {mass.algorithm}.tightness or {mass.algorithm}.evenness")
    if not settings["placement.off_edge"]:
        at_edges = settings["placement.border_at_edges"] and any(mass.border)
        ways.append(f"set placement.{'border_at_edges to false' if at_edges else 'off_edge to true'}")
    return GenerationError(
        f"no place for {mass.size} mass {mass.number} of {mass.total} "
        f"({plural(mass.tiles, 'tile')}, {mass.shape or mass.algorithm + ' blob'}) on a "
        f"{plan.width}x{plan.height} map that is to be {plan.land / (plan.width * plan.height):.0%} land: "
        f"{'; '.join(ways)}; or use a larger map"
    )
