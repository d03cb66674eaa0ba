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
from vcmi_conditions.documents.files import load_document, read_source
from vcmi_conditions.documents.loading import as_errors
from vcmi_conditions.errors import ConditionError
from vcmi_conditions.objectives.outcomes import Evaluator, Outcome, judge
from vcmi_conditions.objectives.state import GameState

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
    header, state = load_document(options.map).header(options.scenario), _read_state(options.state)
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


def _read_state(path: str) -> GameState:
    source = read_source(path, as_meant=True)
    if doubts := [problem for problem in source.problems if not problem.certain]:
        raise as_errors(source.report_problems(doubts))
    try:
        return GameState.from_json(source.value)
    except ConditionError as error:
        raise ConditionError(attrs.evolve(each, file=source.name) for each in error.diagnostics) from None


def _lines(outcome: Outcome) -> Iterator[str]:
    event = f" by {outcome.event.name}" if outcome.event else ""
    yield f"{outcome.player} {_VERBS[outcome.result]}{event}: {series(outcome.reasons) or 'no event fires'}"
    if outcome.event and outcome.event.message.steps:
        yield f"  message: {outcome.event.message}"
