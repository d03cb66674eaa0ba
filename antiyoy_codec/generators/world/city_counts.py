"""Decide how many cities a world has, and how many each mass gets on its coast and inland."""

import math
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.world.setting_table import MAX_CITIES
from antiyoy_codec.generators.world.setting_types import Range, draw, draw_whole
from antiyoy_codec.generators.world.settings import WorldSettings, covered_groups

Counts: TypeAlias = NDArray[np.intp]


def count_cities(land: int, area: int, settings: WorldSettings, random: np.random.Generator) -> int:
    """The number of cities, drawn from the range that ``cities.count_by`` selects."""
    way = settings["cities.count_by"]
    if way == "number":
        return draw_whole(settings["cities.number"], random)
    tiles, divisor = land if way == "land" else area, settings[f"cities.{way}_per_city"]
    span = Range(tiles // divisor.high, tiles // divisor.low)
    if span.high > MAX_CITIES:
        raise GenerationError(
            f"cities.{way}_per_city = {divisor} makes up to {span.high:,} cities, "
            f"and the limit is {MAX_CITIES:,}: raise it to at least {math.ceil(tiles / MAX_CITIES)}"
        )
    return draw_whole(span, random)


def divide_cities(
    total: int, groups: Sequence[str], tiles: Counts, settings: WorldSettings, random: np.random.Generator
) -> tuple[Counts, Counts]:
    """Each mass's district, and each district's cities. District 0 holds the masses that have no quota."""
    sizes = covered_groups(settings)
    covered = np.flatnonzero(np.isin(groups, sizes) & (tiles > 0))
    districts = np.zeros(len(tiles), dtype=np.intp)
    districts[covered] = np.arange(1, len(covered) + 1)
    if settings["cities.placement"] != "even":
        return districts, apportion(total, np.bincount(districts, tiles).astype(np.intp))
    cities = np.zeros(len(covered) + 1, dtype=np.intp)
    for size in sizes:
        members = covered[np.asarray(groups)[covered] == size]
        if not members.size:
            continue
        if settings["cities.even_by"] == "number":
            each = draw_whole(settings[f"{size}.cities_each"], random)
        elif settings["cities.even_by"] == "percent":
            each = int(total * draw(settings[f"{size}.cities_percent"], random) / 100 + 1e-9) // len(members)
        else:
            each = total * int(tiles[members].sum()) // int(tiles.sum()) // len(members)
        cities[districts[members]] = each
    if cities.sum() > MAX_CITIES:
        raise GenerationError(
            f"the masses are to have {cities.sum():,} cities, and the limit is {MAX_CITIES:,}: "
            f"lower {' or '.join(f'{size}.cities_each' for size in sizes)}"
        )
    cities[0] = max(0, total - int(cities.sum()))
    return districts, cities


def apportion(total: int, weights: Counts) -> Counts:
    """Whole shares in proportion to the weights; the largest remainders get what is left over."""
    if not weights.any():
        return np.array([total, *[0] * (len(weights) - 1)])
    shares, remainders = np.divmod(total * weights, weights.sum())
    shares[np.argsort(-remainders, kind="stable")[: total - shares.sum()]] += 1
    return np.asarray(shares)


def split_by_coast(cities: Counts, coastal: int, room: Counts) -> Counts:
    """Each district's inland and coastal cities, as two columns like those of its ``room``.

    A district that is short of one kind of tile trades with the others; the world's two totals never grow.
    """
    on_coast = _fill(coastal, np.minimum(cities, room[:, 1]), cities - room[:, 0], cities)
    left = cities - on_coast
    inland = _fill(int(cities.sum()) - coastal, np.minimum(left, room[:, 0]), np.zeros_like(left), left)
    return np.column_stack([inland, on_coast])


def _fill(total: int, most: Counts, needed: Counts, weights: Counts) -> Counts:
    """Give out up to ``total``: first what each district needs, then in proportion, never above ``most``."""
    district = np.repeat(np.arange(len(most)), most)
    rank = np.arange(len(district)) - (np.cumsum(most) - most)[district]
    priority = (rank + 0.5) / weights[district] - (rank < needed[district])
    return np.bincount(district[np.argsort(priority, kind="stable")[:total]], minlength=len(most))
