"""``antiyoy generate level``."""

import argparse
from pathlib import Path

from _lintkit import console
from _lintkit.arguments import one_path
from _lintkit.files import STDIN
from _lintkit.progress import progress_bar
from _lintkit.wording import did_you_mean, quote
from antiyoy_codec.cli import inputs
from antiyoy_codec.cli.generate.common import add_seed_option, check_not_a_map, seed_from
from antiyoy_codec.codes import AnyLevel, dumps
from antiyoy_codec.generators.levels import Pixels, generate_level
from antiyoy_codec.generators.levels.input_files import read_land
from antiyoy_codec.generators.levels.recipe import CHOICES, FEWEST_PLAYERS, GENERATED, MOST_PLAYERS

_CHOICE_HELP = {
    "size": "in HD these are small, normal, large and giant (default: medium, or what holds LEVEL)",
    "rules": "slay leaves no land neutral (default: generic)",
    "symmetry": "of the land and of all on it (default: none)",
    "difficulty": "how well the computer plays; not in HD (default: normal)",
    "to": "the code's format (default: classic, or that of LEVEL)",
}
_SETTINGS = (*_CHOICE_HELP, "invert", "political", "players", "humans", "money", "trees", "playtest")


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the options."""
    add = parser.add_argument
    add(
        "--land",
        type=one_path,
        default="island",
        metavar="island|terrain|world|PICTURE|MAP|LEVEL",
        help="a generator, a picture or saved map to trace, or a level to take land from (default: island)",
    )
    add("--invert", action="store_true", help="exchange the picture's land and sea")
    add("--political", action="store_true", help="make the picture's colours into kingdoms")
    add("--players", type=int, metavar="N", help=f"from {FEWEST_PLAYERS} to {MOST_PLAYERS} (default: 4)")
    add("--humans", type=int, metavar="N", help="how many of the first players are human (default: 1)")
    add("--money", type=int, metavar="N", help="each province's coins; not in legacy codes (default: 10)")
    add("--trees", type=_share, metavar="SHARE", help="of the land, such as 0.25 or 25%% (default: 0.1)")
    for name, explanation in _CHOICE_HELP.items():
        add(f"--{name}", choices=CHOICES[name], help=explanation)
    add(
        "--no-playtest",
        dest="playtest",
        action="store_false",
        help="take the first level with equal shares of land: quick, but seldom fair in play",
    )
    add_seed_option(parser)
    console.add_output_option(parser)


def _share(text: str) -> float:
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a share such as 0.25 or 25%, not {quote(text)}") from None


def run(options: argparse.Namespace) -> int:
    """Make the level and write its code."""
    way_out = "write it to a .txt, and pass that to antiyoy render or antiyoy convert"
    check_not_a_map(options.output, "a level code is text", way_out)
    land = options.land if options.land in GENERATED else _read(options.land)
    console.check_output(options.output)
    settings = {key: value for key in _SETTINGS if (value := getattr(options, key)) is not None}
    seed = seed_from(options)
    with progress_bar() as progress:
        level = generate_level(land, **settings, seed=seed, progress=progress)
    console.emit(dumps(level), options.output)
    return console.OK


def _read(path: str) -> Pixels | AnyLevel:
    """The picture or level in a file. Damage to a level is reported as by every other command."""
    if path != STDIN and not (path and Path(path).exists()):
        raise console.UsageError(
            f"--land is island, terrain, world, a picture or a level, and there is no file {quote(path, 200)}"
            + did_you_mean(path, GENERATED)
        )
    content = inputs.read_source(path)
    land = read_land(path, content)
    return land if isinstance(land, Pixels) else inputs.read_input(path, None, content).content.level
