"""Building each mass of a plan apart from the map, and placing it: large, then medium, then small."""

import math
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from antiyoy_codec.generators.progress import Progress, silent
from antiyoy_codec.generators.seeds import derive, stream
from antiyoy_codec.generators.tilemap import Mask
from antiyoy_codec.generators.world.growth import Room
from antiyoy_codec.generators.world.masses import build_mass
from antiyoy_codec.generators.world.model import LandMass
from antiyoy_codec.generators.world.placement import Border, Site, find_place, overlap
from antiyoy_codec.generators.world.plans import Order, Plan, miniature, no_place
from antiyoy_codec.generators.world.settings import WorldSettings

Owners: TypeAlias = NDArray[np.uint16]
"""For each tile, 0 for sea or else the number of its mass, from 1. Tiny islands share the last number."""

_MAX_ATTEMPTS = 40
_SCATTERED_ATTEMPTS = 3
_ATTEMPTS_PER_BUILD = 5
_MAX_PACKED = 60
# The work thrown away before giving up, counted in placings of one mass. A clock would not be repeatable.
_MAX_WASTED = 300
_WASTE_OF_A_FAILURE = 8
_TILES_PER_PLACING = 1500
_REHEARSAL_AREA = 30_000


class Layout(NamedTuple):
    """The masses on the map."""

    owners: Owners
    masses: list[LandMass]


def lay_out(plan: Plan, settings: WorldSettings, seed: int, progress: Progress) -> Layout:
    """Raises GenerationError, naming the mass, if one finds no place."""
    outcome = None
    if plan.width * plan.height > _REHEARSAL_AREA * (2 if plan.crowded else 16):
        # Big masses are slow to build, so a hopeless plan is found out in miniature.
        small = miniature(plan, _REHEARSAL_AREA, _MAX_PACKED)
        outcome = try_layout(small, settings, derive(seed, "rehearsal"), silent)
    if not isinstance(outcome, int):
        outcome = try_layout(plan, settings, seed, progress)
    if isinstance(outcome, int):
        raise no_place(plan.orders[outcome], plan, settings)
    return outcome


def try_layout(
    plan: Plan, settings: WorldSettings, seed: int, progress: Progress, attempts: int = _MAX_ATTEMPTS
) -> Layout | int:
    """The layout, or the index of the mass that found no place.

    When one does not fit, the placing starts over. At first the masses are scattered; if that keeps failing,
    they are packed from a corner, which leaves the sea in one piece for the rest. Now and then all are
    built anew.
    """
    placer = _Placer(plan, settings, seed, progress)
    wasted, patience = 0, _MAX_WASTED // 2 if plan.crowded else _MAX_WASTED
    for attempt in range(1, attempts + 1):
        outcome = placer.place_all(packed=attempt > _SCATTERED_ATTEMPTS or wasted > patience // 4)
        if isinstance(outcome, Layout):
            break
        wasted += outcome + _WASTE_OF_A_FAILURE
        if attempt % _ATTEMPTS_PER_BUILD == 0:
            placer.templates.clear()
            wasted += min(plan.land // _TILES_PER_PLACING, _MAX_WASTED // 3)
        if wasted > patience:
            break
    return outcome


class _Placer:
    """Keeps the templates from one attempt to the next."""

    def __init__(self, plan: Plan, settings: WorldSettings, seed: int, progress: Progress) -> None:
        self._plan, self._settings, self._progress = plan, settings, progress
        self._building, self._placing = stream(seed, "masses"), stream(seed, "places")
        self.templates: dict[Order, Mask] = {}

    def place_all(self, packed: bool) -> Layout | int:
        shape = self._plan.height, self._plan.width
        layout, land = Layout(np.zeros(shape, dtype=np.uint16), []), np.zeros(shape, dtype=bool)
        y, x = self._placing.integers(2, size=2) * np.subtract(shape, 1)
        for size, group in groupby(self._plan.orders, lambda order: order.size):
            orders = list(group)
            self._make_all(size, orders)
            for done, order in enumerate(orders):
                self._progress(f"placing {size}", done, len(orders))
                corner = (y, x) if packed and len(layout.masses) < _MAX_PACKED else None
                if not self._place(order, self._site(order, corner), layout, land):
                    self._progress(f"placing {size}", len(orders), len(orders))
                    # It may be the mass that is awkward, rather than the places left for it.
                    del self.templates[order]
                    return len(layout.masses)
            self._progress(f"placing {size}", len(orders), len(orders))
        return layout

    def _make_all(self, size: str, orders: list[Order]) -> None:
        if missing := [order for order in orders if order not in self.templates]:
            for done, order in enumerate(missing):
                self._progress(f"making {size}", done, len(missing))
                self.templates[order] = build_mass(
                    order.algorithm,
                    order.shape,
                    order.tiles,
                    self._room(order),
                    self._settings,
                    self._building,
                )
            self._progress(f"making {size}", len(missing), len(missing))

    def _place(self, order: Order, site: Site, layout: Layout, land: Mask) -> bool:
        template = self.templates[order]
        for turn in range(4):
            turned = np.rot90(template, turn)
            if place := find_place(land, turned, site, self._placing):
                outer, inner = overlap(land.shape, turned.shape, *place)
                part = turned[inner]
                if part.any():
                    land[outer] |= part
                    layout.owners[outer][part] = len(layout.masses) + 1
                    layout.masses.append(_describe(order, part, outer[0].start, outer[1].start))
                    return True
        return False

    def _spaced(self, order: Order) -> bool:
        return order.size == "large" and bool(self._settings["placement.space_large_evenly"])

    def _site(self, order: Order, near: tuple[float, float] | None) -> Site:
        margin = order.border if self._settings["placement.border_at_edges"] else Border()
        if self._spaced(order):
            near, _ = _cell(order, self._plan)
        return Site(order.border, None if self._settings["placement.off_edge"] else margin, near)

    def _room(self, order: Order) -> Room:
        """The smallest of its cell, the map within its margin and the whole map that can hold the mass."""
        height, width = self._plan.height, self._plan.width
        if self._spaced(order) and 0.7 * math.prod(cell := _cell(order, self._plan)[1]) >= order.tiles:
            return cell
        north, south, east, west = self._site(order, None).margin or Border()
        inside = max(0, height - north - south), max(0, width - east - west)
        return inside if math.prod(inside) >= order.tiles else (height, width)


def _cell(order: Order, plan: Plan) -> tuple[tuple[float, float], Room]:
    """The centre and the size of this mass's part of the map, cut into parts as square as can be."""

    def oblong(rows: int) -> float:
        return abs(math.log(plan.height / rows * math.ceil(order.of / rows) / plan.width))

    rows = min((rows for rows in range(1, order.of + 1) if -order.of % rows <= 1), key=oblong)
    lines = np.array_split(np.arange(1, order.of + 1), rows)
    row = next(index for index, line in enumerate(lines) if order.number in line)
    height, width = plan.height / rows, plan.width / len(lines[row])
    return ((row + 0.5) * height, (order.number - lines[row][0] + 0.5) * width), (int(height), int(width))


def _describe(order: Order, part: Mask, top: int, left: int) -> LandMass:
    rows, columns = np.nonzero(part)
    middle = np.argmin(np.square(rows - rows.mean()) + np.square(columns - columns.mean()))
    x, y = int(columns[middle] + left), int(rows[middle] + top)
    return LandMass(size=order.size, x=x, y=y, tiles=len(rows), algorithm=order.algorithm, shape=order.shape)
