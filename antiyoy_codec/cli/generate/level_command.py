"""``antiyoy generate level``."""

import argparse
from pathlib import Path

from _lintkit import console
from _lintkit.files import STDIN
from _lintkit.wording import did_you_mean, quote
from antiyoy_codec.cli.generate.options import (
    add_seed_option,
    check_not_a_map,
    check_place,
    progress_bar,
    seed_from,
)
from antiyoy_codec.codes import dumps
from antiyoy_codec.generators.levels import generate_level
from antiyoy_codec.generators.levels.assembly import FORMATS
from antiyoy_codec.generators.levels.recipe import FEWEST_PLAYERS, MOST_PLAYERS, RULES, SIZES, SYMMETRIES
from antiyoy_codec.generators.levels.sources import GENERATED

_SETTINGS = ("size", "players", "rules", "to", "symmetry", "invert")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the options."""
    add = parser.add_argument
    add(
        "--land",
        default="terrain",
        metavar="terrain|world|PICTURE",
        help="a generator, or a silhouette or map to trace (default: terrain)",
    )
    add("--invert", action="store_true", help="exchange the picture's land and sea")
    add(
        "--size",
        choices=SIZES,
        default="medium",
        help="in HD these are small, normal, large and giant (default: medium)",
    )
    add(
        "--players",
        type=int,
        default=4,
        metavar="N",
        help=f"from {FEWEST_PLAYERS} to {MOST_PLAYERS}, of whom the first is human (default: 4)",
    )
    add("--rules", choices=RULES, default="generic", help="slay leaves no land neutral (default: generic)")
    add("--symmetry", choices=SYMMETRIES, help="of the land and of all on it (default: none)")
    add("--to", choices=tuple(FORMATS), default="classic", help="the code's format (default: classic)")
    add_seed_option(parser)
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    """Make the level and write its code."""
    _check_paths(options.land, options.output)
    settings = {key: getattr(options, key) for key in _SETTINGS}
    seed = seed_from(options)
    with progress_bar() as progress:
        level = generate_level(options.land, **settings, seed=seed, progress=progress)
    console.emit(dumps(level), options.output)
    return console.OK


def _check_paths(land: str, output: str | None) -> None:
    if land not in (*GENERATED, STDIN) and not (land and Path(land).exists()):
        raise console.UsageError(
            f"--land is terrain, world or a picture, and there is no file {quote(land, 200)}"
            + did_you_mean(land, GENERATED)
        )
    way_out = "write it to a .txt, and pass that to antiyoy render or antiyoy convert"
    check_not_a_map(output, "a level code is text", way_out)
    check_place(output)
