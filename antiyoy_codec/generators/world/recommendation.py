"""Recommend counts and sizes of masses that suit a map."""

import math
from collections.abc import Mapping

import numpy as np

from _lintkit.progress import silent
from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.seeds import choose_seed, derive, stream
from antiyoy_codec.generators.settings import check_size
from antiyoy_codec.generators.world.layout import Layout, try_layout
from antiyoy_codec.generators.world.plans import draw_plan, scale_down
from antiyoy_codec.generators.world.setting_table import MAX_SPACED, SIZES
from antiyoy_codec.generators.world.setting_types import Range, draw, draw_whole
from antiyoy_codec.generators.world.settings import WorldSettings

_LOW, _HIGH = Range(10, 25), Range(40, 60)
# Only the lower part of the high band is aimed at, since masses fit worse and worse above half land.
_TARGET_LOW, _TARGET_HIGH = Range(14, 24), Range(41, 48)
_COUNTS = (Range(2, 4), Range(4, 7), Range(9, 16))
_SHARES = (0.6, 0.29, 0.11)
_COUNT_FACTORS = (1, 1, 0.8, 0.8, 0.6, 0.6, 0.4, 0.4, 0.25, 0.25, 0.1, 0.1, 0, 0)
_TRIAL_AREA = 10_000
_MAX_COVERED = 0.85
_NO_MASSES = {f"{size}.{name}": least for size in SIZES for name, least in (("count", 0), ("size", 1))}


def recommend_settings(
    width: int, height: int, settings: Mapping[str, object] | None = None, *, seed: int | None = None
) -> WorldSettings:
    """The settings with new counts and sizes of masses, for 10-25% land at least and 40-60% at most.

    Nothing else is changed. A proposal is kept only if its most and biggest masses are easily placed, so
    wide borders give fewer masses. Raises GenerationError if the other settings leave no room even for one.
    """
    width, height = check_size(width, height)
    settings, seed = WorldSettings(settings), choose_seed(seed)
    area, random = width * height, stream(seed, "recommendation")
    if area < 4:  # No number of tiles is in both bands.
        return settings | _NO_MASSES | {"large.count": (0, 1)}
    tiny = settings["tiny.tiles"].in_tiles(area)
    low, high = _tiles_for_masses(_LOW, area, tiny.low), _tiles_for_masses(_HIGH, area, tiny.high)
    if min(low.high, high.high) < max(1, low.low):
        raise GenerationError("the tiny islands leave too little land to recommend masses: lower tiny.tiles")
    # A long thin map needs more masses, or each would be long and thin too.
    stretch = min(max(1, max(width, height) / min(width, height) / 2), 8)
    for trial, factor in enumerate(_COUNT_FACTORS):
        counts = [int(draw_whole(each, random) * stretch * factor) for each in _COUNTS]
        if settings["placement.space_large_evenly"]:
            counts[0] = min(counts[0], MAX_SPACED)
        most = _clip(area * draw(_TARGET_HIGH, random) / 100 - tiny.high, high)
        least = _clip(area * draw(_TARGET_LOW, random) / 100 - tiny.low, low)
        proposal = settings | _divide(counts, min(least, most), most, random)
        land = proposal.land_percent(width, height)
        in_bands = _LOW.low <= land.low <= _LOW.high and _HIGH.low <= land.high <= _HIGH.high
        if in_bands and _fits_easily(width, height, proposal, derive(seed, "trial", trial)):
            return proposal
    raise GenerationError(
        f"no masses that make {_HIGH.low}% of a {width}x{height} map land can be placed with these settings: "
        "lower the borders, set placement.border_at_edges to false, or build with tighter blobs or shapes"
    )


def _tiles_for_masses(band: Range, area: int, tiny: float) -> Range:
    """The land in masses that, with the tiny islands, makes a percentage of the map within the band."""
    return Range(math.ceil(band.low * area / 100) - tiny, math.floor(band.high * area / 100) - tiny)


def _clip(tiles: float, band: Range) -> int:
    return max(1, int(min(max(tiles, band.low), band.high)))


def _divide(counts: list[int], least: int, most: int, random: np.random.Generator) -> dict[str, object]:
    """The counts and sizes of large, medium and small masses, whose land runs from least to most."""
    # Masses of a tile or two would be tiny islands.
    counts = [min(count, int(most * share / 3)) for count, share in zip(counts, _SHARES, strict=True)]
    counts[0] = max(1, counts[0])
    whole = sum(share for count, share in zip(counts, _SHARES, strict=True) if count)
    changes = dict[str, object](_NO_MASSES)
    for size, count, share in zip(SIZES, counts, _SHARES, strict=True):
        fewest = math.ceil(count * random.uniform(0.55, 0.8))
        if count:
            biggest = max(1, round(most * share / whole / count))
            smallest = min(biggest, max(1, round(least * share / whole / fewest)))
            changes |= {f"{size}.count": (fewest, count), f"{size}.size": (smallest, biggest)}
    return changes


def _fits_easily(width: int, height: int, settings: WorldSettings, seed: int) -> bool:
    """Whether the most and biggest masses, with their widest borders, are placed in a few attempts."""
    spans = {key: span for key, span in settings.items() if key.startswith(SIZES) and isinstance(span, Range)}
    fullest = settings | {key: span.high for key, span in spans.items() if "cities" not in key}
    plan = scale_down(draw_plan(width, height, fullest, seed), _TRIAL_AREA, 1000)
    # Borders take most of a very small map, and there one lucky trial proves little.
    covered = sum((math.sqrt(mass.tiles) + max(mass.border)) ** 2 for mass in plan.masses)
    if len(plan.masses) > 1 and covered > _MAX_COVERED * plan.width * plan.height:
        return False
    return all(
        isinstance(try_layout(plan, fullest, derive(seed, trial), silent, attempts=2), Layout)
        for trial in range(2 if width * height < 500 else 1)
    )
