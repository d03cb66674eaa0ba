"""``antiyoy info``: one level's settings, economy and fairness, or a row for each of many levels."""

import argparse
import json

from _lintkit import console
from _lintkit.files import STDIN, is_folder
from _lintkit.wording import plural
from antiyoy_codec.analysis.summaries import summary
from antiyoy_codec.checks.listing import Listed, Row, with_copies
from antiyoy_codec.cli import inputs, level_table
from antiyoy_codec.cli.folders import map_levels
from antiyoy_codec.cli.level_report import as_report


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    inputs.add_inputs(parser)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--json", action="store_true", help="print the facts, or the rows, as JSON")
    kind.add_argument("--csv", action="store_true", help="print a row for each level, for a spreadsheet")
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    """Print the facts about one level, or the rows of a folder or of several files."""
    if options.csv or len(options.paths) > 1 or is_folder(options.paths[0]):
        return _print_rows(options)
    facts = summary(inputs.read_level(options.paths[0], options.encoding))
    text = json.dumps(facts, indent=2, ensure_ascii=False) + "\n" if options.json else as_report(facts)
    console.emit(text, options.output)
    return console.OK


def _print_rows(options: argparse.Namespace) -> int:
    rows, status = map_levels(options, _row, "Reading")
    rows = with_copies(rows)
    if options.csv:
        text = level_table.as_csv(rows)
        if options.output not in (None, STDIN) and not text.isascii():
            text = f"\ufeff{text}"  # Without this mark, Excel does not read a file as UTF-8.
    else:
        text = level_table.as_json(rows) if options.json else level_table.as_table(rows)
    console.emit(text, options.output)
    levels, copies = sum(bool(row.outline) for row in rows), sum(bool(row.copies) for row in rows)
    console.say(f"{plural(levels, 'level')}, of which {copies:,} share an outline with another.")
    return status


def _row(listed: Listed) -> Row:
    return listed.row
