"""``antiyoy generate world``: make continents, islands and cities, or save the settings for them."""

import argparse
from pathlib import Path

from _lintkit import console
from _lintkit.files import STDIN, check_writable
from _lintkit.progress import progress_bar
from _lintkit.wording import plural, quote
from antiyoy_codec.cli.generate import common, map_options
from antiyoy_codec.generators.world import (
    WorldSettings,
    generate_world,
    load_settings,
    recommend_settings,
    save_settings,
)
from antiyoy_codec.generators.world.plans import CROWDED
from antiyoy_codec.generators.world.settings import why_unused
from antiyoy_codec.generators.world.settings_files import format_settings

_FOLDER = Path("world-settings")
_DEFAULT_FILE = _FOLDER / "default.toml"


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the options."""
    map_options.add_size_option(parser, default=(200, 120))
    common.add_seed_option(parser)
    map_options.add_map_output_options(parser)
    group = parser.add_argument_group(
        "settings",
        f"These apply in the order listed. A NAME without a suffix or a folder is {_FOLDER / 'NAME.toml'}. "
        "--save-settings - lists every key with its meaning and range.",
    )
    source = group.add_mutually_exclusive_group()
    source.add_argument(
        "--settings",
        metavar="FILE|NAME",
        help=f"start from a TOML file (default: {_DEFAULT_FILE}, if it exists)",
    )
    source.add_argument("--no-settings", action="store_true", help=f"ignore {_DEFAULT_FILE}")
    group.add_argument(
        "--set",
        type=_assignment,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="change one setting, such as large.count=2-4; may be repeated",
    )
    group.add_argument(
        "--recommend",
        action="store_true",
        help="choose counts and sizes of masses for 10-25%% land at least and 40-60%% at most",
    )
    group.add_argument("--lo-equals-hi", action="store_true", help="use the low end of every range")
    group.add_argument(
        "--save-settings", metavar="FILE|NAME", help="save them as commented TOML; without -o, build nothing"
    )


def run(options: argparse.Namespace) -> int:
    """Read the settings, say how much land they make, and build."""
    width, height = options.size
    building = options.output is not None or options.save_settings is None
    if options.output == options.save_settings == STDIN:
        raise console.UsageError("-o and --save-settings cannot both write to stdout")
    common.check_not_a_map(options.save_settings, "settings are TOML", "save them to a .toml")
    settings = _read_settings(options)
    if building:
        map_options.check_map_output(options, width, height)
    seed = common.seed_from(options) if building or options.recommend else None
    if options.recommend:
        settings = recommend_settings(width, height, settings, seed=seed)
    if options.lo_equals_hi:
        settings = settings.without_ranges()
    _report(settings, options)
    if options.save_settings is not None:
        _save(settings, options.save_settings)
    if building:
        with progress_bar() as progress:
            world = generate_world(width, height, settings, seed=seed, progress=progress)
            map_options.write_map(world, options, progress)
        for note in world.notes:
            console.say(f"note: {note}")
    return console.OK


def _assignment(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected KEY=VALUE, such as large.count=2-4, not {quote(text)}")
    return key.strip(), value.strip().strip("\"'")


def _is_name(text: str) -> bool:
    return text not in (STDIN, "") and Path(text).name == text and not Path(text).suffix


def _read_settings(options: argparse.Namespace) -> WorldSettings:
    source = options.settings
    if source is None and not options.no_settings and _DEFAULT_FILE.is_file():
        source = _DEFAULT_FILE
        console.say(f"settings: {source}")
    elif source is not None and _is_name(source) and not Path(source).is_file():
        source = _FOLDER / f"{source}.toml"
    return (WorldSettings() if source is None else load_settings(source)) | dict(options.set)


def _report(settings: WorldSettings, options: argparse.Namespace) -> None:
    width, height = options.size
    land = settings.land_percent(width, height)
    share = "-".join(dict.fromkeys(f"{end:.1f}" for end in (land.low, land.high)))
    console.say(f"map: {width}x{height}, {plural(width * height, 'tile')}, {share}% land")
    if land.high > CROWDED:
        console.say(f"note: above {CROWDED}% land, a mass may find no place")
    for key in dict(options.set):
        if options.recommend and key.endswith((".count", ".size")) and not key.startswith("players"):
            console.say(f"note: --recommend replaces {key}")
        elif reason := why_unused(settings, key):
            console.say(f"note: {key} has no effect unless {reason}")


def _save(settings: WorldSettings, target: str) -> None:
    if target == STDIN:
        console.emit(format_settings(settings))
    elif _is_name(target):
        _FOLDER.mkdir(exist_ok=True)
        save_settings(settings, path := _FOLDER / f"{target}.toml")
        console.say(f"saved: {path}")
    else:
        check_writable(target)
        save_settings(settings, target)
