"""``antiyoy explain``."""

import argparse

from _lintkit import console
from _lintkit.wording import did_you_mean, quote
from antiyoy_codec.checks import catalogue
from antiyoy_codec.checks.all_rules import RULES


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument("code", nargs="?", metavar="CODE", help="a rule's code; without one, all are listed")
    parser.add_argument("--markdown", action="store_true", help="list the rules as a page of Markdown")
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    """Describe a rule, or all of them."""
    if options.code is None:
        console.emit(catalogue.markdown() if options.markdown else catalogue.listing(), options.output)
    elif options.code in RULES:
        console.emit(catalogue.describe(RULES[options.code]), options.output)
    else:
        raise console.UsageError(
            f"no rule is called {quote(options.code)}{did_you_mean(options.code, RULES)}"
        )
    return console.OK
