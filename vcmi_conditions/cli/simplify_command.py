"""``vcmi-conditions simplify``."""

import argparse

from vcmi_conditions.checks.objectives import changed_value, missing_field, unknown_field, unused_field
from vcmi_conditions.cli.rewriting import configure, rewrite
from vcmi_conditions.logic.simplification import simplify

__all__ = ["configure", "run"]


def run(options: argparse.Namespace) -> int:
    # A misspelt field can make a leaf always true, and simplifying would then delete what the author meant.
    mistakes = (unknown_field, unused_field, missing_field, changed_value)
    return rewrite(options, lambda tree: None if (simpler := simplify(tree)) == tree else simpler, mistakes)
