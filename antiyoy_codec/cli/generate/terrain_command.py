"""``antiyoy generate terrain``: make a window of endless terrain."""

import argparse
import re
from typing import Any

from _lintkit import console
from _lintkit.arguments import one_path
from _lintkit.files import display_name
from _lintkit.progress import progress_bar
from _lintkit.wording import plural, quote
from antiyoy_codec.cli.generate.common import add_seed_option, seed_from
from antiyoy_codec.cli.generate.map_options import (
    add_map_output_options,
    add_size_option,
    check_map_output,
    write_map,
)
from antiyoy_codec.generators import InputError, load
from antiyoy_codec.generators.terrain import Terrain, generate_terrain
from antiyoy_codec.generators.terrain.recipe import FEATURE_SIZE, ROUGHNESS, WATER_LEVEL
from antiyoy_codec.generators.terrain.wide_river import MAX_WIDTH, MIN_WIDTH, USUAL_WIDTH

_SIZE = (200, 200)
_SAVED = ("seed", "origin", "roughness", "water_level", "feature_size", "wide_river")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the options."""
    add_size_option(parser, default=_SIZE)
    parser.set_defaults(size=None)  # So that --like can supply it.
    add_seed_option(parser)
    add = parser.add_argument
    add(
        "--origin",
        type=_origin,
        metavar="X,Y",
        help="the north-west tile's place on the plane (default: 0,0)",
    )
    add("--roughness", type=float, metavar="R", help=f"0 is smooth, 1 is ragged (default: {ROUGHNESS})")
    add(
        "--water-level",
        type=float,
        metavar="W",
        help="the share of this map under water, from 0 to 1; with --origin or --like, that of the plane "
        f"(default: {WATER_LEVEL} of the plane)",
    )
    add(
        "--feature-size",
        type=int,
        metavar="N",
        help=f"the width of lakes and hills: a power of two from 4 to 1024 (default: {FEATURE_SIZE})",
    )
    add("--rivers", type=int, metavar="N", help="the most small rivers to run (default: by the area)")
    add(
        "--wide-river",
        type=int,
        nargs="?",
        const=USUAL_WIDTH,
        metavar="WIDTH",
        help=f"add a river from the north edge to the south, {MIN_WIDTH} to {MAX_WIDTH} tiles wide "
        f"({USUAL_WIDTH} if no width is given; 0 for none)",
    )
    add("--bare", action="store_true", help="leave out the road and the small rivers")
    add(
        "--like",
        type=one_path,
        metavar="FILE",
        help="take the size, seed and landscape not given here from a saved .json",
    )
    add_map_output_options(parser)


def _origin(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([-+]?\d{1,30})\s*,\s*([-+]?\d{1,30})\s*", text)
    if not match:
        raise argparse.ArgumentTypeError(f"expected two whole numbers, such as 200,-150, not {quote(text)}")
    return int(match[1]), int(match[2])


def run(options: argparse.Namespace) -> int:
    """Make the terrain and write it."""
    settings = {"size": _SIZE, **(_saved_settings(options.like) if options.like is not None else {})}
    settings |= {key: value for key in ("size", *_SAVED) if (value := getattr(options, key)) is not None}
    width, height = settings.pop("size")
    check_map_output(options, width, height)
    if "seed" not in settings:
        settings["seed"] = seed_from(options)
    with progress_bar() as progress:
        terrain = generate_terrain(
            width, height, **settings, rivers=options.rivers, bare=options.bare, progress=progress
        )
        write_map(terrain, options, progress)
    if not options.bare:
        _report_shortfalls(terrain, options.rivers)
    return console.OK


def _saved_settings(path: str) -> dict[str, Any]:
    saved = load(path)
    if not isinstance(saved, Terrain):
        raise InputError(f"{display_name(path)}: this is a {saved.kind}, not terrain")
    return {"size": (saved.width, saved.height), **{key: getattr(saved, key) for key in _SAVED}}


def _report_shortfalls(terrain: Terrain, rivers: int | None) -> None:
    if not terrain.road:
        console.say(
            "no road: water and shore leave no way from edge to edge; "
            "lower --water-level, or try another --seed or --origin"
        )
    found = len(terrain.rivers)
    if not found and rivers != 0:
        console.say("no rivers: this map has no shore with room for a river behind it")
    elif rivers is not None and found < rivers:
        console.say(f"only {plural(found, 'river')} of {rivers:,}: there is no room for more springs")
