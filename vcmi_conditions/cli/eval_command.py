"""``vcmi-conditions eval``: which event of a map fires in a game state."""

import argparse
import json
from collections.abc import Iterator
from importlib.resources import files

import attrs

from _lintkit import console
from _lintkit.arguments import one_path
from _lintkit.batch import errors_in
from _lintkit.json_writing import pretty_json
from _lintkit.wording import series
from vcmi_conditions.cli.inputs import add_encoding, emit_lines
from vcmi_conditions.cli.state_file import read_state
from vcmi_conditions.documents.document import Document
from vcmi_conditions.documents.file_reader import load_document
from vcmi_conditions.documents.tree_locations import effect_at
from vcmi_conditions.logic.evaluation import evaluate, reasons
from vcmi_conditions.objectives.game import Game
from vcmi_conditions.objectives.map_header import Event, MapHeader
from vcmi_conditions.objectives.outcomes import Outcome, judge, mismatches, objective_test
from vcmi_conditions.objectives.state import GameState

_VERBS = {"victory": "wins", "defeat": "loses", None: "plays on"}


def configure(parser: argparse.ArgumentParser) -> None:
    summary = "a map, a campaign, a file of overrides, or a tree of objectives"
    parser.add_argument("map", nargs="?", type=one_path, metavar="MAP", help=summary)
    summary = "the game state as JSON, or - for stdin (default: the map's opening state)"
    parser.add_argument("state", nargs="?", type=one_path, metavar="STATE", help=summary)
    summary = "STATE holds only what has changed since the opening state"
    parser.add_argument("--from-opening", action="store_true", help=summary)
    summary = "print the state as JSON instead of judging it"
    parser.add_argument("--print-state", action="store_true", help=summary)
    summary = "which scenario: its number in a campaign, or a key such as data/gem:2"
    parser.add_argument("--scenario", metavar="KEY", help=summary)
    summary = "print a list of player, reasons, and result and event (for a tree: holds and pointer)"
    parser.add_argument("--json", action="store_true", help=summary)
    summary = "print the JSON schema of a game state and exit"
    parser.add_argument("--schema", action="store_true", help=summary)
    add_encoding(parser)
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    if options.schema:
        schema = files("vcmi_conditions.objectives").joinpath("state.schema.json")
        console.emit(schema.read_text("utf-8"), options.output)
        return console.OK
    if options.map is None:
        raise console.UsageError("eval needs a map (eval --schema describes a game state)")
    document = load_document(options.map, encoding=options.encoding)
    is_map = bool(document._source.sections() or document.scenarios())
    if not (is_map or options.scenario or options.print_state) and document.entries():
        _evaluate_trees(document, options)
        return console.OK
    header, state = document.header(options.scenario), _state(document, options)
    if options.print_state:
        console.emit(pretty_json(state.to_json()), options.output)
        return console.OK
    with errors_in(options.map):
        outcomes = judge(header, state)
    for mismatch in dict.fromkeys(mismatches(header, state)):
        console.say(mismatch)
    if options.json:
        rows = [
            attrs.asdict(each, recurse=False) | {"event": each.event and each.event.name} for each in outcomes
        ]
        console.emit(json.dumps(rows, indent=2) + "\n", options.output)
    else:
        emit_lines((line for outcome in outcomes for line in _lines(outcome)), options.output)
    return console.OK


def _evaluate_trees(document: Document, options: argparse.Namespace) -> None:
    """Print for whom each tree holds. With no event around it, a tree makes nobody win or lose."""
    if options.state is None or options.from_opening:
        raise console.UsageError("a tree needs a whole game state (eval --schema describes it)")
    entries = [each for each in document.entries() if each.kind in ("event", "generic")]
    if not entries:
        raise console.UsageError("eval tests objectives, and this file has none; for buildings, use plan")
    state, rows, lines = read_state(options.state), [], []
    for entry in entries:
        path = document._location(entry.pointer).path
        event = Event("", document.tree(entry.pointer), effect_at(document._source.value, path) or "victory")
        for mismatch in dict.fromkeys(mismatches(MapHeader([event]), state)):
            console.say(mismatch)
        for player in Game(state, ()).playing:
            test = objective_test(state, player, event.effect)
            with errors_in(options.map):
                holds, deciding = evaluate(event.condition, test), reasons(event.condition, test)
            why = [leaf.describe(value) for leaf, value in deciding.items()]
            rows.append({"pointer": entry.pointer, "player": player, "holds": holds, "reasons": why})
            place = f"{entry.pointer}: " if len(entries) > 1 else ""
            lines.append(f"{place}{str(holds).lower()} for {player}: {series(why) or 'it has no leaves'}")
    if options.json:
        console.emit(json.dumps(rows, indent=2) + "\n", options.output)
    else:
        emit_lines(lines, options.output)


def _state(document: Document, options: argparse.Namespace) -> GameState:
    if options.state is not None and not options.from_opening:
        return read_state(options.state)
    if document._map(options.scenario)[0].objects is None:
        raise console.UsageError(
            "eval needs a game state (eval --schema describes it): the opening state is known only for"
            " a .vmap, or a header beside its objects.json"
        )
    opening = document.opening_state(options.scenario)
    return opening if options.state is None else read_state(options.state, opening)


def _lines(outcome: Outcome) -> Iterator[str]:
    event = f" by {outcome.event.name}" if outcome.event else ""
    yield f"{outcome.player} {_VERBS[outcome.result]}{event}: {series(outcome.reasons) or 'no event fires'}"
    if outcome.event and outcome.event.message.steps:
        yield f"  message: {outcome.event.message}"
