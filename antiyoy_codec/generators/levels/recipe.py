"""The making of a level, stage by stage."""

import os
from collections.abc import Iterator
from itertools import count, repeat
from typing import NamedTuple

import numpy as np
from PIL import Image

from _lintkit.files import StrPath
from _lintkit.wording import plural, series
from antiyoy_codec.board.enums import Size
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.generators.errors import GenerationError, SettingError
from antiyoy_codec.generators.levels import homelands, patchwork, sources
from antiyoy_codec.generators.levels.assembly import FORMATS
from antiyoy_codec.generators.levels.deal import Deal
from antiyoy_codec.generators.levels.erosion import Allowance
from antiyoy_codec.generators.levels.frames import Frame, motions_of
from antiyoy_codec.generators.levels.furnishing import furnish
from antiyoy_codec.generators.levels.mainland import join_islands, trim_to_multiple
from antiyoy_codec.generators.levels.picture_files import read_picture
from antiyoy_codec.generators.levels.region import Region, Scores
from antiyoy_codec.generators.levels.tracing import trace
from antiyoy_codec.generators.progress import Progress, silent
from antiyoy_codec.generators.seeds import choose_seed, derive, stream
from antiyoy_codec.generators.settings import flag, one_of, shown, whole_number

SIZES = tuple(size.value for size in Size)
RULES = ("generic", "slay")
SYMMETRIES = ("mirror", "rotational")
FEWEST_PLAYERS, MOST_PLAYERS = 2, 10

_STRICT_TRIES = 4
_USUAL_LAND, _MOST_LAND, _HEXES_TO_A_PLAYER = 0.45, 0.72, 26


class _Effort(NamedTuple):
    tries: int
    allowance: Allowance


_ON_NEW_LAND = _Effort(100, Allowance(0.15, lakes=True))
_ON_A_PICTURE = _Effort(60, Allowance(0.05, lakes=False))


def generate_level(
    land: StrPath | Image.Image = "terrain",
    *,
    size: str = "medium",
    players: int = 4,
    rules: str = "generic",
    to: str = "classic",
    symmetry: str | None = None,
    invert: bool = False,
    seed: int | None = None,
    progress: Progress | None = None,
) -> AnyLevel:
    """A fair level in the format ``to``, with one human, who moves first.

    ``land`` is ``"terrain"``, ``"world"``, or a picture to trace: a path or a Pillow image. ``invert``
    exchanges a picture's land and sea. ``symmetry`` is ``"mirror"``, ``"rotational"`` or None.

    Raises SettingError for a wrong setting, GenerationError for a request that cannot be met, InputError for
    a file that is not a usable picture, and OSError for one that cannot be opened.
    """
    size = Size(one_of("size", size, SIZES))
    players = whole_number("players", players, FEWEST_PLAYERS, MOST_PLAYERS)
    rules, to = one_of("rules", rules, RULES), one_of("to", to, FORMATS)
    symmetry = None if symmetry is None else one_of("symmetry", symmetry, SYMMETRIES)
    _check_land(land, invert)
    seed, progress = choose_seed(seed), progress or silent

    frame = Frame.of(size, to)
    field = frame.region(motions_of(symmetry, players, rules), with_fixed=rules == "generic")
    progress("land", 0, 1)
    if _is_generated(land):
        _check_room(field, players, rules, size)
        effort, lands = _ON_NEW_LAND, _generated_lands(field, str(land), players, rules, seed)
    else:
        scores = sources.from_silhouette(field, trace(read_picture(land), invert=invert))
        effort, lands = _ON_A_PICTURE, repeat(_traced_land(field, scores, players, rules, size))
    progress("land", 1, 1)
    deal = _share_out(lands, effort, players, rules, size, seed, progress)
    return FORMATS[to](furnish(deal, frame.middle, stream(seed, "furnishing")), size, rules)


def _is_generated(land: object) -> bool:
    return isinstance(land, str) and land in sources.GENERATED


def _check_land(land: object, invert: object) -> None:
    if not isinstance(land, str | os.PathLike | Image.Image):
        raise SettingError(f'land must be "terrain", "world" or a picture, not {shown(land)}')
    if flag("invert", invert) and _is_generated(land):
        raise SettingError("invert applies only to a picture")


def _check_room(field: Region, players: int, rules: str, size: Size) -> None:
    """Only a symmetry narrows a field this much."""
    if (room := int(_MOST_LAND * len(field))) < (needed := _least_land(players, rules)):
        raise GenerationError(
            f"this symmetry leaves room for {room} hexes of land at size {size}, and {players} players need "
            f"{needed}; try {_ways_out(players, size, 'no symmetry')}"
        )


def _generated_lands(field: Region, source: str, players: int, rules: str, seed: int) -> Iterator[Region]:
    """One new land after another, with less sea when there are many players to fit."""
    wanted = np.clip(_HEXES_TO_A_PLAYER * players, _USUAL_LAND * len(field), _MOST_LAND * len(field))
    for attempt in count():
        scores = sources.GENERATED[source](field, int(wanted), derive(seed, "land", attempt))
        yield _mainland(field, scores, players, rules)


def _traced_land(field: Region, scores: Scores, players: int, rules: str, size: Size) -> Region:
    land = _mainland(field, scores, players, rules)
    if len(land) < (needed := _least_land(players, rules)):
        raise GenerationError(
            f"the picture gives {plural(len(land), 'hex', 'hexes')} of land at size {size}, and {players} "
            f"players need {needed}; try {_ways_out(players, size, 'a bolder shape', 'inverting it')}"
        )
    return land


def _mainland(field: Region, scores: Scores, players: int, rules: str) -> Region:
    land = join_islands(field, scores)
    return field.part(trim_to_multiple(field, scores, land, players) if rules == "slay" else land)


def _least_land(players: int, rules: str) -> int:
    return players * (patchwork.LEAST_HEXES if rules == "slay" else homelands.LEAST_HEXES)


def _share_out(
    lands: Iterator[Region],
    effort: _Effort,
    players: int,
    rules: str,
    size: Size,
    seed: int,
    progress: Progress,
) -> Deal:
    """The first fair deal that is proof against ties, or failing that the first that is fair."""
    found = None
    for attempt, land in zip(range(effort.tries), lands, strict=False):
        progress("provinces", attempt, effort.tries)
        rng = stream(seed, "deal", attempt)
        if len(land) < _least_land(players, rules):
            continue
        if rules == "slay":
            deal = patchwork.patch(land, players, rng)
        else:
            deal = homelands.settle(
                land, players, size, effort.allowance, rng, loose=attempt >= _STRICT_TRIES
            )
        if deal and deal.tie_proof:
            found = deal
            break
        found = found or deal
    if not found:
        raise GenerationError(
            f"{effort.tries} tries found no fair way to share this land among {players} players at size "
            f"{size}; try {_ways_out(players, size, 'another seed')}"
        )
    progress("provinces", effort.tries, effort.tries)
    return found


def _ways_out(players: int, size: Size, *others: str) -> str:
    ways = {"a larger size": size is not Size.HUGE, "fewer players": players > FEWEST_PLAYERS}
    return series([*(way for way, is_open in ways.items() if is_open), *others], "or")
