"""``vcmi-conditions format``."""

import argparse

from vcmi_conditions.cli import rewriting


def configure(parser: argparse.ArgumentParser) -> None:
    rewriting.configure(parser)
    summary = "change nothing, name the files that would change, and exit with 1 if there are any"
    parser.add_argument("--check", action="store_true", help=summary)


def run(options: argparse.Namespace) -> int:
    return rewriting.rewrite(options, lambda tree: tree, only_check=options.check)
