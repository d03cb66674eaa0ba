"""``antiyoy convert``."""

import argparse
from functools import partial

import attrs

from _lintkit import console
from _lintkit.batch import errors_in
from _lintkit.diagnostics import Severity
from _lintkit.files import display_name, is_folder
from _lintkit.json_writing import pretty_json
from _lintkit.wording import series
from antiyoy_codec.checks.checker import check
from antiyoy_codec.cli import inputs, turns
from antiyoy_codec.cli.folders import mirror_folder
from antiyoy_codec.codes import LEVELS, dumps
from antiyoy_codec.conversion.formats import convert, lost_when_canonical
from antiyoy_codec.documents.level_json import to_json
from antiyoy_codec.errors import LevelCodeError


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    inputs.add_input(parser, or_folder=True)
    parser.add_argument(
        "--to", choices=("json", *LEVELS), help="required, except with --turn, where hd is the default"
    )
    turns.add_turn_option(parser, "convert, as a fresh level,")
    parser.add_argument(
        "-o", "--output", metavar="PATH", help="the file to write, or for a folder the folder"
    )
    parser.add_argument(
        "--strict", action="store_true", help="fail, and write nothing, if anything would be lost"
    )
    parser.add_argument("--canonical", action="store_true", help="lay the code out as today's game does")


def run(options: argparse.Namespace) -> int:
    """Convert a file, or every level in a folder, and return the exit status."""
    if options.to is None and options.turn is None:
        raise console.UsageError(f"--to is required: {series(('json', *LEVELS), 'or')}")
    options.to = options.to or "hd"
    if is_folder(options.file):
        suffix = ".json" if options.to == "json" else ".txt"
        return mirror_folder(options, suffix, partial(_converted, options=options), "Converted")
    replaceable = options.file if options.turn is None else None  # One position must not replace its match.
    console.emit(_converted(options.file, options), options.output, new_version_of=replaceable)
    return console.OK


def _converted(path: str, options: argparse.Namespace) -> str:
    level, name = inputs.read_level(path, options.encoding), display_name(path)
    if options.turn is not None:
        level = turns.chosen_position(level, path, options).restart()
    if options.to == "json":
        return pretty_json(to_json(level))
    with errors_in(path):
        result = convert(level, options.to)
        losses = [*result.losses, *(lost_when_canonical(result.level) if options.canonical else ())]
        if options.strict and losses:
            raise LevelCodeError(attrs.evolve(each, severity=Severity.ERROR) for each in losses)
        code = dumps(result.level, canonical=options.canonical)
    console.show(attrs.evolve(each, file=name) for each in losses)
    for each in check(result.level):
        if each.severity is Severity.ERROR:
            console.say(f"{name}: warning: the result will not play ({each.code}): {each.message}")
    return code
