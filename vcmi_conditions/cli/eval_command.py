"""``vcmi-conditions eval``."""

import argparse
import json
from collections.abc import Iterator
from importlib.resources import files

import attrs

from _lintkit import console
from _lintkit.arguments import one_path
from _lintkit.wording import printable, series
from vcmi_conditions.cli.inputs import emit_lines
from vcmi_conditions.cli.state_file import read_state
from vcmi_conditions.documents.files import load_document
from vcmi_conditions.objectives.outcomes import Evaluator, Outcome, judge

_VERBS = {"victory": "wins", "defeat": "loses", None: "plays on"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "map", nargs="?", type=one_path, metavar="MAP", help="a .vmap, a header.json or a file of overrides"
    )
    parser.add_argument(
        "state", nargs="?", type=one_path, metavar="STATE", help="the game state as JSON, or - for stdin"
    )
    parser.add_argument(
        "--scenario", metavar="KEY", help="which scenario of the overrides, such as data/gem:2"
    )
    parser.add_argument(
        "--json", action="store_true", help="print a list of player, result, event and reasons"
    )
    parser.add_argument(
        "--schema", action="store_true", help="print the JSON schema of a game state and exit"
    )
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    if options.schema:
        schema = files("vcmi_conditions.objectives").joinpath("state.schema.json")
        console.emit(schema.read_text("utf-8"), options.output)
        return console.OK
    if options.state is None:
        raise console.UsageError("eval needs a map and a game state (eval --schema describes the state)")
    header, state = load_document(options.map).header(options.scenario), read_state(options.state)
    outcomes = judge(header, state)
    for surprise in dict.fromkeys(Evaluator(header, state).surprises()):
        console.say(printable(surprise))
    if options.json:
        rows = [
            attrs.asdict(each, recurse=False) | {"event": each.event and each.event.name} for each in outcomes
        ]
        console.emit(json.dumps(rows, indent=2) + "\n", options.output)
    else:
        emit_lines((line for outcome in outcomes for line in _lines(outcome)), options.output)
    return console.OK


def _lines(outcome: Outcome) -> Iterator[str]:
    event = f" by {outcome.event.name}" if outcome.event else ""
    yield f"{outcome.player} {_VERBS[outcome.result]}{event}: {series(outcome.reasons) or 'no event fires'}"
    if outcome.event and outcome.event.message.steps:
        yield f"  message: {outcome.event.message}"
