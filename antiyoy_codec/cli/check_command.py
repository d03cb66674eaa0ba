"""``antiyoy check``."""

import argparse
from functools import partial
from typing import get_args

import attrs

from _lintkit import batch, checking, console
from _lintkit.files import display_name
from _lintkit.wording import plural
from antiyoy_codec.checks.all_rules import RULES
from antiyoy_codec.checks.checker import Verdict, examine
from antiyoy_codec.checks.languages import Language
from antiyoy_codec.cli import inputs


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    inputs.add_inputs(parser)
    checking.add_report_options(parser)
    parser.add_argument(
        "--language",
        choices=get_args(Language),
        default="en",
        help="the language that the game is set to (default: en)",
    )


def run(options: argparse.Namespace) -> int:
    """Check every file, and return the exit status."""
    report = checking.Report(options, RULES)
    paths = inputs.level_files(options, report.add_unreadable)
    console.check_output(options.output)
    codes = intact = 0
    for verdict in batch.map_files(
        partial(_check_file, encoding=options.encoding, language=options.language), paths, "Checking"
    ):
        if isinstance(verdict, OSError):
            report.add_unreadable(verdict)
        else:
            report.add(verdict.diagnostics)
            codes, intact = codes + verdict.codes, intact + verdict.intact
    return report.finish(_round_trips(codes, intact))


def _check_file(path: str, encoding: str | None, language: str) -> Verdict | OSError:
    try:
        verdict = examine(inputs.read_source(path), encoding, language, round_trip=True)
    except OSError as error:
        return error
    return verdict._replace(
        diagnostics=[attrs.evolve(each, file=display_name(path)) for each in verdict.diagnostics]
    )


def _round_trips(codes: int, intact: int) -> str:
    if codes == 1:
        return f"The code {'survives' if intact else 'does not survive'} the round trip byte for byte."
    return f"{intact:,} of {plural(codes, 'code')} survive the round trip byte for byte." if codes else ""
