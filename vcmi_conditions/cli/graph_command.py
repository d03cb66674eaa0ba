"""``vcmi-conditions graph``."""

import argparse

from _lintkit import console
from vcmi_conditions.buildings.graphs import to_dot, to_mermaid
from vcmi_conditions.cli.town_choice import add_town_options, pick_town


def configure(parser: argparse.ArgumentParser) -> None:
    add_town_options(parser)
    parser.add_argument(
        "--format", choices=("dot", "mermaid"), help="default: dot, or mermaid for -o FILE.mmd"
    )
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    language = options.format or (
        "mermaid" if (options.output or "").endswith((".mmd", ".mermaid")) else "dot"
    )
    town = pick_town(options)
    console.emit(to_dot(town) if language == "dot" else to_mermaid(town), options.output)
    return console.OK
