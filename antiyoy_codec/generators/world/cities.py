"""Placing cities on the land that there is."""

import math
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from _lintkit.wording import plural
from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.seeds import stream
from antiyoy_codec.generators.tilemap import Mask
from antiyoy_codec.generators.world.growth import beside
from antiyoy_codec.generators.world.layout import Layout
from antiyoy_codec.generators.world.model import INLAND_SPECIALTIES, SPECIALTIES, City
from antiyoy_codec.generators.world.neutral_cities import even_out, find_zones
from antiyoy_codec.generators.world.parameters import TINY
from antiyoy_codec.generators.world.quotas import Counts, apportion, count_cities, share_out, split_by_coast
from antiyoy_codec.generators.world.ranges import draw, draw_whole
from antiyoy_codec.generators.world.settings import WorldSettings
from antiyoy_codec.generators.world.starts import choose_starts

_START_SITES = 300
_LAND_SAMPLE = 2000


class _Sites(NamedTuple):
    """Every tile of land, as a flat index, with its mass and its pool: ``2 * district + coastal``."""

    tiles: Counts
    masses: Counts
    pools: Counts


def found_cities(layout: Layout, settings: WorldSettings, seed: int) -> tuple[list[City], list[str]]:
    """The cities, starting ones first, and notes on where they fall short of the settings."""
    random = stream(seed, "cities")
    land = layout.owners > 0
    tiles = np.flatnonzero(land)
    masses = layout.owners[land].astype(np.intp) - 1
    groups = [*(mass.size for mass in layout.masses), TINY]
    areas = np.bincount(masses, minlength=len(groups))

    players = draw_whole(settings["players.count"], stream(seed, "players"))
    total = count_cities(len(tiles), land.size, settings, random)
    if settings["cities.count_by"] != "number":
        total = max(total, players)
    quotas = share_out(total, groups, areas, settings, random)
    sites = _Sites(tiles, masses, 2 * quotas.districts[masses] + beside(~land)[land])
    room = np.bincount(sites.pools, minlength=2 * len(quotas.cities))

    # Cities left over when every mass has its even share have nowhere to go.
    spare = int(quotas.cities[0]) if len(tiles) and not room[:2].any() else 0
    quotas.cities[0] -= spare
    total = int(quotas.cities.sum())
    coastal = round(total * draw(settings["cities.coastal"], random) / 100)
    counts = split_by_coast(quotas.cities, coastal, room.reshape(-1, 2)).ravel()

    starts = _starts(players, sites, counts, areas, land, stream(seed, "starts"))
    neutral, notes = (
        _scatter(sites.pools, counts, starts, random),
        _notes(total - coastal, coastal, spare, counts),
    )
    if players > 1:
        neutral, at_home = _balance(sites.pools, find_zones(land, starts), starts, neutral, random)
        if at_home.max() - at_home.min() > 1:
            notes.append(
                f"the players have {at_home.min():,} to {at_home.max():,} neutral cities near them on their "
                "islands: cities.placement or the land allows no better"
            )
    chosen = np.concatenate([starts, neutral])
    return _endow(_Sites(*(each[chosen] for each in sites)), players, layout, settings, seed), notes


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
    players: int, sites: _Sites, counts: Counts, areas: Counts, land: Mask, random: np.random.Generator
) -> Counts:
    """Sites for the players, which use up cities of their pools."""
    if not players:
        return np.empty(0, dtype=np.intp)
    if counts.sum() < players:
        raise GenerationError(
            f"{plural(players, 'player')} cannot start in {plural(int(counts.sum()), 'city', 'cities')}: "
            "lower players.count, or ask for more cities or more land"
        )
    eligible = _fair_ground(players, sites, counts, areas, _on_ocean(land)[land])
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
    """The tiles beside the largest body of water. A port on a lake is no match for one there."""
    waters, count = ndimage.label(~land)
    return beside(waters == 1 + np.bincount(waters.ravel(), minlength=count + 2)[1:].argmax())


def _fair_ground(players: int, sites: _Sites, counts: Counts, areas: Counts, ports: Mask) -> Counts:
    """The sites that players may have. If it can be done, none is on an islet and all or none have a port."""
    homelands = areas.copy()
    homelands[-1] = 0
    roomy = (homelands >= max(1, min(homelands.max(), areas.sum() / players) / 4))[sites.masses]
    coastal, usable = sites.pools % 2 == 1, counts[sites.pools] > 0
    for wish in (roomy & ports, roomy & ~coastal, roomy, ports, ~coastal):
        eligible = np.flatnonzero(wish & usable)
        if np.minimum(counts, np.bincount(sites.pools[eligible], minlength=len(counts))).sum() >= players:
            return eligible
    return np.flatnonzero(usable)


def _endow(sites: _Sites, players: int, layout: Layout, settings: WorldSettings, seed: int) -> list[City]:
    """Starting cities are all alike: they have one production, and no specialty."""
    random, count = stream(seed, "production"), len(sites.tiles)
    span = settings["cities.production"]
    production = random.integers(span.low, span.high + 1, size=count)
    production[:players] = production[:1]

    random = stream(seed, "specialties")
    specialties: list[str | None] = [None] * count
    skilled = round(count * draw(settings["cities.specialty"], random) / 100)
    for index in players + random.permutation(count - players)[:skilled]:
        choices = SPECIALTIES if sites.pools[index] % 2 else INLAND_SPECIALTIES
        specialties[index] = choices[random.integers(len(choices))]

    width = layout.owners.shape[1]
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


def _notes(inland: int, coastal: int, spare: int, counts: Counts) -> list[str]:
    notes = [
        f"there was room for only {placed:,} of {plural(wanted, f'{kind} city', f'{kind} cities')}"
        for kind, wanted, placed in (
            ("coastal", coastal, counts[1::2].sum()),
            ("inland", inland, counts[::2].sum()),
        )
        if placed < wanted
    ]
    if spare:
        notes.append(f"{plural(spare, 'city', 'cities')} left out, since every mass has its even share")
    return notes
