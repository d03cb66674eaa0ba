"""``antiyoy split``: cut a level code into parts that fit chat messages."""

import argparse

from _lintkit import console
from _lintkit.batch import errors_in
from antiyoy_codec.cli import inputs
from antiyoy_codec.parts import LEAST_LIMIT, split


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    inputs.add_input(parser)
    parser.add_argument(
        "--limit",
        type=int,
        default=2000,
        metavar="N",
        help="the most characters in a message (default: 2000)",
    )
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    """Print the parts, with an empty line after each."""
    if not LEAST_LIMIT <= options.limit < 2**31:
        raise console.UsageError(f"--limit must be from {LEAST_LIMIT} to {2**31 - 1}")
    level = inputs.read_level(options.file, options.encoding)
    with errors_in(options.file):
        console.emit("\n\n".join(split(level, options.limit)) + "\n", options.output)
    return console.OK
