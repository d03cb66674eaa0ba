"""Place a world's cities, and give each its production and specialty.

A *district* is a mass with its own number of cities, or all the other masses together. A *pool* is the
inland or the coastal tiles of one district. Each pool's number of cities is fixed before any is placed.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from _lintkit.wording import plural
from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.seeds import stream
from antiyoy_codec.generators.tilemap import Mask
from antiyoy_codec.generators.world.city_counts import (
    Counts,
    apportion,
    count_cities,
    divide_cities,
    split_by_coast,
)
from antiyoy_codec.generators.world.growth import beside
from antiyoy_codec.generators.world.layout import Layout
from antiyoy_codec.generators.world.model import INLAND_SPECIALTIES, SPECIALTIES, City
from antiyoy_codec.generators.world.neutral_cities import even_out, find_zones
from antiyoy_codec.generators.world.setting_table import TINY
from antiyoy_codec.generators.world.setting_types import draw, draw_whole
from antiyoy_codec.generators.world.settings import WorldSettings
from antiyoy_codec.generators.world.starting_cities import choose_starts

_START_SITES = 300
_LAND_SAMPLE = 2000


class _LandTiles(NamedTuple):
    """Tiles of land as flat indices, each with its mass and its pool number: ``2 * district + coastal``."""

    tiles: Counts
    masses: Counts
    pools: Counts


def place_cities(layout: Layout, settings: WorldSettings, seed: int) -> tuple[list[City], list[str]]:
    """The cities, starting ones first, and notes on where they fall short of the settings."""
    random = stream(seed, "cities")
    land = layout.numbers > 0
    tiles = np.flatnonzero(land)
    masses = layout.numbers[land].astype(np.intp) - 1
    groups = [*(mass.size for mass in layout.masses), TINY]
    areas = np.bincount(masses, minlength=len(groups))

    players = draw_whole(settings["players.count"], stream(seed, "players"))
    total = count_cities(len(tiles), land.size, settings, random)
    if settings["cities.count_by"] != "number":
        total = max(total, players)
    districts, quotas = divide_cities(total, groups, areas, settings, random)
    sites = _LandTiles(tiles, masses, 2 * districts[masses] + beside(~land)[land])
    room = np.bincount(sites.pools, minlength=2 * len(quotas))

    # Cities left over when every mass has its even share have nowhere to go.
    spare = int(quotas[0]) if len(tiles) and not room[:2].any() else 0
    quotas[0] -= spare
    total = int(quotas.sum())
    coastal = round(total * draw(settings["cities.coastal"], random) / 100)
    counts = split_by_coast(quotas, coastal, room.reshape(-1, 2)).ravel()

    notes = [
        f"there was room for only {placed:,} of {plural(wanted, f'{kind} city', f'{kind} cities')}"
        for kind, wanted, placed in (
            ("coastal", coastal, sum(counts[1::2])),
            ("inland", total - coastal, sum(counts[::2])),
        )
        if placed < wanted
    ]
    if spare:
        notes.append(f"{plural(spare, 'city', 'cities')} left out, since every mass has its even share")

    starts = _starts(players, sites, counts, areas, land, stream(seed, "starts"))
    neutral = _scatter(sites.pools, counts, starts, random)
    if players > 1:
        neutral, at_home = _balance(sites.pools, find_zones(land, starts), starts, neutral, random)
        if at_home.max() - at_home.min() > 1:
            notes.append(
                f"the players have {at_home.min():,} to {at_home.max():,} neutral cities near them on their "
                "islands: cities.placement or the land allows no better"
            )
    chosen = np.concatenate([starts, neutral])
    return _make_cities(_LandTiles(*(each[chosen] for each in sites)), players, layout, settings, seed), notes


def _balance(
    pools: Counts, zones: Counts, starts: Counts, neutral: Counts, random: np.random.Generator
) -> tuple[Counts, Counts]:
    """New sites for the neutral cities, fair to all players, and how many each player then has at home."""
    shape = pools.max() + 1, 2 * len(starts)
    cells = pools * shape[1] + zones
    cities, taken, room = (
        np.bincount(each, minlength=math.prod(shape)).reshape(shape)
        for each in (cells[neutral], cells[starts], cells)
    )
    even_out(cities, room - taken)
    return _scatter(cells, (cities + taken).ravel(), starts, random), cities.sum(axis=0)[: len(starts)]


def _scatter(pools: Counts, counts: Counts, taken: Counts, random: np.random.Generator) -> Counts:
    """Random sites, in the map's order, that with those taken make up each pool's count."""
    free = np.delete(np.arange(len(pools)), taken)
    # numpy sorts small integer types much faster.
    by_pool = free[np.argsort(pools[free].astype(np.min_scalar_type(len(counts))), kind="stable")]
    sizes = np.bincount(pools[free], minlength=len(counts))
    firsts, wanted = np.cumsum(sizes) - sizes, counts - np.bincount(pools[taken], minlength=len(counts))
    picks = [
        firsts[pool] + random.choice(sizes[pool], wanted[pool], False) for pool in np.flatnonzero(wanted)
    ]
    return np.sort(by_pool[np.concatenate(picks)]) if picks else by_pool[:0]


def _starts(
    players: int, sites: _LandTiles, counts: Counts, areas: Counts, land: Mask, random: np.random.Generator
) -> Counts:
    """Sites for the players, which use up cities of their pools."""
    if not players:
        return np.empty(0, dtype=np.intp)
    if counts.sum() < players:
        raise GenerationError(
            f"{plural(players, 'player')} cannot start in {plural(int(counts.sum()), 'city', 'cities')}: "
            "lower players.count, or ask for more cities or more land"
        )
    eligible = _eligible_for_starts(players, sites, counts, areas, _on_ocean(land)[land])
    supply = np.bincount(sites.pools[eligible], minlength=len(counts))
    # A sample keeps the search quick. Every pool is in it as often as players might need it.
    needed = np.minimum(np.minimum(counts, supply), players)
    needed = np.minimum(needed, apportion(min(int(needed.sum()), _START_SITES // 4), needed))
    sampled = np.clip(apportion(_START_SITES, supply), needed, supply)
    candidates = eligible[_scatter(sites.pools[eligible], sampled, eligible[:0], random)]
    sample = sites.tiles[:: len(sites.tiles) // _LAND_SAMPLE + 1]
    points = [np.column_stack(np.divmod(each, land.shape[1])) for each in (sites.tiles[candidates], sample)]
    return candidates[choose_starts(players, points[0], sites.pools[candidates], counts, points[1], random)]


def _on_ocean(land: Mask) -> Mask:
    """The tiles beside the largest body of water. A port there is worth more than one on a lake."""
    waters, count = ndimage.label(~land)
    return beside(waters == 1 + np.bincount(waters.ravel(), minlength=count + 2)[1:].argmax())


def _eligible_for_starts(
    players: int, sites: _LandTiles, counts: Counts, areas: Counts, ports: Mask
) -> Counts:
    """The sites that players may have. If it can be done, none is on an islet and all or none have a port."""
    mass_areas = areas.copy()
    mass_areas[-1] = 0
    on_large_mass = (mass_areas >= max(1, min(mass_areas.max(), areas.sum() / players) / 4))[sites.masses]
    coastal, usable = sites.pools % 2 == 1, counts[sites.pools] > 0
    for preferred in (on_large_mass & ports, on_large_mass & ~coastal, on_large_mass, ports, ~coastal):
        eligible = np.flatnonzero(preferred & usable)
        if np.minimum(counts, np.bincount(sites.pools[eligible], minlength=len(counts))).sum() >= players:
            return eligible
    return np.flatnonzero(usable)


def _make_cities(
    sites: _LandTiles, players: int, layout: Layout, settings: WorldSettings, seed: int
) -> list[City]:
    """The cities on these tiles. The starting ones share a production and have no specialty."""
    random, count = stream(seed, "production"), len(sites.tiles)
    span = settings["cities.production"]
    production = random.integers(span.low, span.high + 1, size=count)
    production[:players] = production[:1]

    random = stream(seed, "specialties")
    specialties: list[str | None] = [None] * count
    with_specialty = round(count * draw(settings["cities.specialty"], random) / 100)
    for index in players + random.permutation(count - players)[:with_specialty]:
        choices = SPECIALTIES if sites.pools[index] % 2 else INLAND_SPECIALTIES
        specialties[index] = choices[random.integers(len(choices))]

    width = layout.numbers.shape[1]
    return [
        City(
            x=tile % width,
            y=tile // width,
            mass=mass if mass < len(layout.masses) else None,
            coastal=pool % 2 == 1,
            production=int(production[index]),
            specialty=specialties[index],
            player=index + 1 if index < players else None,
        )
        for index, (tile, mass, pool) in enumerate(zip(*(each.tolist() for each in sites), strict=True))
    ]
