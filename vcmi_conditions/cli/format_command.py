"""``vcmi-conditions format``."""

import argparse

from vcmi_conditions.cli.rewriting import configure, rewrite

__all__ = ["configure", "run"]


def run(options: argparse.Namespace) -> int:
    return rewrite(options, lambda tree: tree)
