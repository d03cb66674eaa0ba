"""What all three generators' commands share: the seed, and a check of the output's name."""

import argparse
from pathlib import Path

from _lintkit import console
from _lintkit.wording import quote
from antiyoy_codec.generators.seeds import MAX_SEED, choose_seed

_MAP_SUFFIXES = (".json", ".tmx")
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".ppm", ".svg")


def add_seed_option(parser: argparse.ArgumentParser) -> None:
    """``--seed N``; read it with ``seed_from``."""
    parser.add_argument(
        "--seed", type=_seed, metavar="N", help="the same seed gives the same map (default: random, printed)"
    )


def _seed(text: str) -> int:
    try:
        return choose_seed(int(text))
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"expected a whole number from 0 to {MAX_SEED}, not {quote(text)}"
        ) from None


def seed_from(options: argparse.Namespace) -> int:
    """The seed given; or a fresh one, which is printed so that the map can be made again."""
    seed = choose_seed(options.seed)
    if options.seed is None:
        console.say(f"seed: {seed}")
    return seed


def check_not_a_map(path: str | None, content: str, way_out: str) -> None:
    """Refuse to write text under the name of a picture or a map, which it would destroy if there were one."""
    if path and Path(path).suffix.lower() in (*_MAP_SUFFIXES, *_PICTURE_SUFFIXES):
        raise console.UsageError(f"{content}, and {quote(path, 200)} names a picture or a map; {way_out}")
