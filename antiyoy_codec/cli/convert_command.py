"""``antiyoy convert``."""

import argparse
from functools import partial
from pathlib import Path

from _lintkit import console
from _lintkit.batch import errors_in
from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.files import is_folder
from _lintkit.wording import series
from antiyoy_codec.cli import inputs, results, turns
from antiyoy_codec.cli.folders import mirror_folder
from antiyoy_codec.codes import LEVELS, dumps
from antiyoy_codec.comparison.losses import lost_when_canonical
from antiyoy_codec.conversion.formats import convert


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    inputs.add_input(parser, or_folder=True)
    parser.add_argument(
        "--to", choices=("json", *LEVELS), help="required, except with --turn, where hd is the default"
    )
    parser.add_argument(
        "--json", action="store_true", help='write level JSON, which keeps "about"; so does -o FILE.json'
    )
    turns.add_turn_option(parser, "convert, as a fresh level,")
    parser.add_argument(
        "-o", "--output", metavar="PATH", help="the file to write, or for a folder the folder"
    )
    results.add_result_options(parser)
    parser.add_argument("--canonical", action="store_true", help="lay the code out as today's game does")


def run(options: argparse.Namespace) -> int:
    """Convert a file, or every level in a folder, and return the exit status."""
    if options.to is None and options.turn is None:
        raise console.UsageError(f"--to is required: {series(('json', *LEVELS), 'or')}")
    if options.json and options.canonical:
        raise console.UsageError("--canonical lays out a code, and --json writes none")
    options.to = options.to or "hd"
    options.json |= Path(options.output or "").suffix.lower() == ".json" and not options.canonical
    if is_folder(options.file):
        suffix = ".json" if options.to == "json" or options.json else ".txt"
        return mirror_folder(options, suffix, partial(_converted, options=options), "Converted")
    console.emit(_converted(options.file, options), options.output, new_version_of=options.file)
    return console.OK


def _converted(path: str, options: argparse.Namespace) -> str | bytes:
    source = inputs.read_input(path, options.encoding)
    level, lost = source.content.level, list[Diagnostic]()
    if options.turn is not None:
        level, lost = turns.fresh_level(
            level, path, options, replaces_match=results.replaces(source, options)
        )
    with errors_in(path):
        if options.to == "json":
            output = source.content.as_json(level)
        else:
            converted = convert(level, options.to)
            level, lost = converted.level, lost + converted.losses
            lost += lost_when_canonical(level) if options.canonical else []
            output = (
                source.content.as_json(level) if options.json else dumps(level, canonical=options.canonical)
            )
    # A conversion is not blamed for warnings, and JSON is no less playable than its source.
    before = level if options.to == "json" else None
    return results.checked_output(output, level, lost, source, options, before, Severity.ERROR)
