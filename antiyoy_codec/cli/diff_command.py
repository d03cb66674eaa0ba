"""``antiyoy diff``."""

import argparse

from _lintkit import console
from _lintkit.arguments import one_path
from _lintkit.files import STDIN
from _lintkit.wording import printable
from antiyoy_codec.cli import inputs
from antiyoy_codec.comparison.changes import diff


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument(
        "before", type=one_path, metavar="A", help="a level code or level JSON; - for standard input"
    )
    parser.add_argument("after", type=one_path, metavar="B", help="another, in any format")
    parser.add_argument("--exit-code", action="store_true", help="exit with 1 if the levels differ")
    console.add_encoding_option(parser)
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    """Print a line for each change."""
    if options.before == options.after == STDIN:
        raise console.UsageError("only one of the levels can come from standard input")
    changes = diff(*(inputs.read_level(path, options.encoding) for path in (options.before, options.after)))
    if changes or options.output:
        console.emit("".join(printable(str(change)) + "\n" for change in changes), options.output)
    if not changes:
        console.say("No difference.")
    return console.BAD_INPUT if changes and options.exit_code else console.OK
