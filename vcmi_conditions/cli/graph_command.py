"""``vcmi-conditions graph``."""

import argparse

from _lintkit import console
from vcmi_conditions.buildings.graphs import to_dot, to_mermaid
from vcmi_conditions.cli.town_choice import add_town_options, pick_town


def configure(parser: argparse.ArgumentParser) -> None:
    add_town_options(parser)
    summary = "default: dot, or mermaid for -o FILE.mmd"
    parser.add_argument("--format", choices=("dot", "mermaid"), help=summary)
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    by_suffix = "mermaid" if (options.output or "").endswith((".mmd", ".mermaid")) else "dot"
    draw = to_dot if (options.format or by_suffix) == "dot" else to_mermaid
    console.emit(draw(pick_town(options)), options.output)
    return console.OK
