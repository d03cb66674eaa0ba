"""Put the land on the map: build and place the large, medium and small masses, then add tiny islands."""

import math
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from _lintkit.progress import Progress, silent
from antiyoy_codec.generators.seeds import derive, stream
from antiyoy_codec.generators.tilemap import Mask
from antiyoy_codec.generators.world.growth import Room
from antiyoy_codec.generators.world.masses import build_mass
from antiyoy_codec.generators.world.model import LandMass
from antiyoy_codec.generators.world.placement import Border, Constraints, find_place, overlap
from antiyoy_codec.generators.world.plans import MassPlan, Plan, no_place_error, scale_down
from antiyoy_codec.generators.world.settings import WorldSettings

MassNumbers: TypeAlias = NDArray[np.uint16]
"""For each tile, 0 for sea or else the number of its mass, from 1. Tiny islands share the last number."""

_MAX_ATTEMPTS = 40
_SCATTERED_ATTEMPTS = 3
_ATTEMPTS_PER_BUILD = 5
_MAX_PACKED = 60
# How much work may fail before giving up, counted in placings of one mass. A time limit would not repeat.
_MAX_FAILED_WORK = 300
_WORK_PER_FAILURE = 8
_TILES_PER_PLACING = 1500
_TRIAL_AREA = 30_000

_MAX_WALK, _WALKS_PER_BATCH = 12, 200_000
_STEPS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])


class Layout(NamedTuple):
    """The masses on the map."""

    numbers: MassNumbers
    masses: list[LandMass]


def lay_out(plan: Plan, settings: WorldSettings, seed: int, progress: Progress) -> Layout:
    """The masses of a plan, placed. Raises GenerationError, naming the mass, if one finds no place."""
    outcome = None
    if plan.width * plan.height > _TRIAL_AREA * (2 if plan.crowded else 16):
        # Big masses are slow to build, so a small copy shows first whether the plan can fit.
        small = scale_down(plan, _TRIAL_AREA, _MAX_PACKED)
        outcome = try_layout(small, settings, derive(seed, "rehearsal"), silent)
    if not isinstance(outcome, int):
        outcome = try_layout(plan, settings, seed, progress)
    if isinstance(outcome, int):
        raise no_place_error(plan.masses[outcome], plan, settings)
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
    failed_work, limit = 0, _MAX_FAILED_WORK // 2 if plan.crowded else _MAX_FAILED_WORK
    for attempt in range(1, attempts + 1):
        outcome = placer.place_all(packed=attempt > _SCATTERED_ATTEMPTS or failed_work > limit // 4)
        if isinstance(outcome, Layout):
            break
        failed_work += outcome + _WORK_PER_FAILURE
        if attempt % _ATTEMPTS_PER_BUILD == 0:
            placer.templates.clear()
            failed_work += min(plan.land // _TILES_PER_PLACING, _MAX_FAILED_WORK // 3)
        if failed_work > limit:
            break
    return outcome


class _Placer:
    """Places a plan's masses, and keeps their built shapes (templates) from one attempt to the next."""

    def __init__(self, plan: Plan, settings: WorldSettings, seed: int, progress: Progress) -> None:
        self._plan, self._settings, self._progress = plan, settings, progress
        self._building, self._placing = stream(seed, "masses"), stream(seed, "places")
        self.templates: dict[MassPlan, Mask] = {}

    def place_all(self, packed: bool) -> Layout | int:
        shape = self._plan.height, self._plan.width
        layout, land = Layout(np.zeros(shape, dtype=np.uint16), []), np.zeros(shape, dtype=bool)
        y, x = self._placing.integers(2, size=2) * np.subtract(shape, 1)
        for size, group in groupby(self._plan.masses, lambda mass: mass.size):
            masses = list(group)
            self._make_all(size, masses)
            for done, mass in enumerate(masses):
                self._progress(f"placing {size}", done, len(masses))
                corner = (y, x) if packed and len(layout.masses) < _MAX_PACKED else None
                if not self._place(mass, self._constraints(mass, corner), layout, land):
                    self._progress(f"placing {size}", len(masses), len(masses))
                    # Its shape may be the cause, so the next attempt builds it again.
                    del self.templates[mass]
                    return len(layout.masses)
            self._progress(f"placing {size}", len(masses), len(masses))
        return layout

    def _make_all(self, size: str, masses: list[MassPlan]) -> None:
        if missing := [mass for mass in masses if mass not in self.templates]:
            for done, mass in enumerate(missing):
                self._progress(f"making {size}", done, len(missing))
                self.templates[mass] = build_mass(
                    mass.algorithm, mass.shape, mass.tiles, self._room(mass), self._settings, self._building
                )
            self._progress(f"making {size}", len(missing), len(missing))

    def _place(self, mass: MassPlan, constraints: Constraints, layout: Layout, land: Mask) -> bool:
        template = self.templates[mass]
        for turn in range(4):
            turned = np.rot90(template, turn)
            if place := find_place(land, turned, constraints, self._placing):
                outer, inner = overlap(land.shape, turned.shape, *place)
                part = turned[inner]
                if part.any():
                    land[outer] |= part
                    layout.numbers[outer][part] = len(layout.masses) + 1
                    layout.masses.append(_describe(mass, part, outer[0].start, outer[1].start))
                    return True
        return False

    def _spaced(self, mass: MassPlan) -> bool:
        return mass.size == "large" and bool(self._settings["placement.space_large_evenly"])

    def _constraints(self, mass: MassPlan, near: tuple[float, float] | None) -> Constraints:
        margin = mass.border if self._settings["placement.border_at_edges"] else Border()
        if self._spaced(mass):
            near, _ = _cell(mass, self._plan)
        return Constraints(mass.border, None if self._settings["placement.off_edge"] else margin, near)

    def _room(self, mass: MassPlan) -> Room:
        """The smallest of its cell, the map within its margin and the whole map that can hold the mass."""
        height, width = self._plan.height, self._plan.width
        if self._spaced(mass) and 0.7 * math.prod(cell := _cell(mass, self._plan)[1]) >= mass.tiles:
            return cell
        north, south, east, west = self._constraints(mass, None).margin or Border()
        inside = max(0, height - north - south), max(0, width - east - west)
        return inside if math.prod(inside) >= mass.tiles else (height, width)


def _cell(mass: MassPlan, plan: Plan) -> tuple[tuple[float, float], Room]:
    """The centre and the size of this mass's part of the map, cut into parts as square as can be."""

    def elongation(rows: int) -> float:
        return abs(math.log(plan.height / rows * math.ceil(mass.total / rows) / plan.width))

    rows = min((rows for rows in range(1, mass.total + 1) if -mass.total % rows <= 1), key=elongation)
    lines = np.array_split(np.arange(1, mass.total + 1), rows)
    row = next(index for index, line in enumerate(lines) if mass.number in line)
    height, width = plan.height / rows, plan.width / len(lines[row])
    return ((row + 0.5) * height, (mass.number - lines[row][0] + 0.5) * width), (int(height), int(width))


def _describe(mass: MassPlan, part: Mask, top: int, left: int) -> LandMass:
    rows, columns = np.nonzero(part)
    middle = np.argmin(np.square(rows - rows.mean()) + np.square(columns - columns.mean()))
    x, y = int(columns[middle] + left), int(rows[middle] + top)
    return LandMass(size=mass.size, x=x, y=y, tiles=len(rows), algorithm=mass.algorithm, shape=mass.shape)


def scatter_islands(numbers: MassNumbers, tiles: int, number: int, random: np.random.Generator) -> None:
    """Turn exactly this many tiles of sea into land, in short random walks that ignore borders."""
    height, width = numbers.shape
    flat = numbers.reshape(-1)
    sea = flat.size - np.count_nonzero(flat)
    while tiles:
        wanted = min(tiles // 4 + 1, _WALKS_PER_BATCH)
        if sea * 20 < flat.size:
            starts = random.choice(np.flatnonzero(flat == 0), wanted)
        else:
            starts = random.integers(flat.size, size=wanted * flat.size // sea + 1)
            starts = starts[flat[starts] == 0]
        steps = _STEPS[random.integers(4, size=(len(starts), _MAX_WALK))]
        steps[:, 0] = np.column_stack(np.divmod(starts, width))
        walks = np.clip(np.cumsum(steps, axis=1), 0, (height - 1, width - 1)) @ (width, 1)
        visited = walks[np.arange(_MAX_WALK) < random.integers(2, _MAX_WALK + 1, size=(len(starts), 1))]
        visited = visited[flat[visited] == 0]
        new = visited[np.sort(np.unique(visited, return_index=True)[1])[:tiles]]
        flat[new] = number
        tiles, sea = tiles - len(new), sea - len(new)
