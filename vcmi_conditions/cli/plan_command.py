"""``vcmi-conditions plan``."""

import argparse
import json
import os
import re
from collections.abc import Iterable, Iterator

import attrs

from _lintkit import console
from _lintkit.wording import series
from vcmi_conditions.buildings.planning import Step
from vcmi_conditions.buildings.town import Town
from vcmi_conditions.cli.inputs import emit_lines
from vcmi_conditions.cli.town_choice import add_town_options, pick_town

_MODES = {
    "auto": " (appears by itself)",
    "special": " (never built by hand: the map must give it)",
    "grail": " (needs the Grail)",
}
_NAMES = re.compile(r"[\w:, ]+")


def configure(parser: argparse.ArgumentParser) -> None:
    add_town_options(parser)
    summary = "the building to reach; or several, separated by spaces or commas"
    parser.add_argument("buildings", nargs="+", metavar="BUILDING", help=summary)
    summary = "buildings that stand already, with all that they need; separate with commas"
    parser.add_argument("--built", action="append", default=[], metavar="NAMES", help=summary)
    parser.add_argument("--json", action="store_true", help="print a list of building and shuts_out")
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    # argparse gives all but the last of the buildings to the paths.
    words, paths = options.buildings, options.paths
    while len(paths) > 1 and _NAMES.fullmatch(paths[-1]) and not os.path.lexists(paths[-1]):
        words.insert(0, paths.pop())
    if not (targets := _split(words)):
        raise console.UsageError("name a building to reach")
    town = pick_town(options, having=targets)
    steps = town.plan(targets, _split(options.built))
    if options.json:
        console.emit(json.dumps([attrs.asdict(step) for step in steps], indent=2) + "\n", options.output)
    else:
        nothing = f"{series(targets)} {'are' if len(targets) > 1 else 'is'} built already."
        emit_lines(_lines(town, steps) if steps else [nothing], options.output)
    return console.OK


def _split(words: Iterable[str]) -> list[str]:
    return [name.strip() for word in words for name in word.split(",") if name.strip()]


def _lines(town: Town, steps: list[Step]) -> Iterator[str]:
    has_built = False
    for number, step in enumerate(steps, 1):
        mode = town.buildings[step.building].mode
        remark = _MODES.get(mode, "")
        if mode == "auto" and not has_built:
            remark = " (appears by itself, but only when something else is built)"
        has_built |= mode == "normal"
        lost = f": shuts out {series(step.shuts_out)}" if step.shuts_out else ""
        yield f"{number}. {step.building}{remark}{lost}"
