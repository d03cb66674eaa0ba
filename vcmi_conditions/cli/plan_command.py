"""``vcmi-conditions plan``."""

import argparse
import json

import attrs

from _lintkit import console
from _lintkit.arguments import Paths
from _lintkit.wording import series
from vcmi_conditions.cli.inputs import add_town_options, emit_lines, pick_town

_MODES = {
    "auto": " (appears by itself)",
    "special": " (never built by hand: the map must give it)",
    "grail": " (needs the Grail)",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", action=Paths, metavar="PATH", help="the town's files or its mod's folder"
    )
    parser.add_argument("building", metavar="BUILDING", help="the building to reach")
    summary = "buildings that stand already, with all that they need; separate with commas"
    parser.add_argument("--built", action="append", default=[], metavar="NAMES", help=summary)
    add_town_options(parser)
    parser.add_argument("--json", action="store_true", help="print a list of building and shuts_out")
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    town = pick_town(options, having=options.building)
    built = [name.strip() for names in options.built for name in names.split(",") if name.strip()]
    steps = town.plan(options.building, built)
    if options.json:
        console.emit(json.dumps([attrs.asdict(step) for step in steps], indent=2) + "\n", options.output)
        return console.OK
    lines = [
        f"{number}. {step.building}{_MODES.get(town.buildings[step.building].mode, '')}"
        + (f": shuts out {series(step.shuts_out)}" if step.shuts_out else "")
        for number, step in enumerate(steps, 1)
    ]
    emit_lines(lines or [f"{options.building} is built already."], options.output)
    return console.OK
