"""``vcmi-conditions simplify``."""

import argparse

from vcmi_conditions.cli.rewriting import configure, rewrite
from vcmi_conditions.logic.simplification import simplify

__all__ = ["configure", "run"]


def run(options: argparse.Namespace) -> int:
    return rewrite(options, lambda tree: None if (simpler := simplify(tree)) == tree else simpler)
