"""``vcmi-conditions list``: the trees of each input, or the towns and heroes of each map."""

import argparse
import json
from collections.abc import Iterator
from typing import Any

import attrs

from _lintkit import console
from vcmi_conditions.cli.inputs import Inputs, add_paths, emit_lines
from vcmi_conditions.documents.document import NO_OBJECTS
from vcmi_conditions.documents.source import Source
from vcmi_conditions.objectives.game import PLACEHOLDER
from vcmi_conditions.objectives.identifiers import canonical, counts_as


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument("--json", action="store_true", help="print a list of pointer, kind and tree")
    summary = "list each map's towns and heroes instead, with the positions to write in objectives"
    parser.add_argument("--objects", action="store_true", help=summary)
    summary = "list the objects of this type, such as monster or mine; may be repeated"
    parser.add_argument("--type", action="append", dest="types", metavar="TYPE", help=summary)
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    inputs, rows = Inputs(options), list[str]()
    several = inputs.are_several
    for source in inputs:
        inputs.is_complete(source)  # The engine uses the part before an error, so that is listed.
        with inputs.working_on(str(source.name)):
            if options.objects or options.types:
                found = _objects(source, options.types or ["town", "hero"], inputs)
            else:
                found = _trees(source, f"{source.name}:" if several else "")
            for entry, line in found:
                entry = {"file": source.name, **entry} if several else entry
                rows.append(json.dumps(entry) if options.json else line)
    if options.json:
        console.emit("[\n  " + ",\n  ".join(rows) + "\n]\n" if rows else "[]\n", options.output)
    else:
        emit_lines(rows, options.output)
    return inputs.status


def _trees(source: Source, prefix: str) -> Iterator[tuple[dict[str, Any], str]]:
    """Yield each tree as a JSON object and as a line."""
    for pointer, (_, kind, value) in source.trees.items():
        line = f"{kind:11}  {prefix + pointer or '(the whole text)'}  {json.dumps(value, ensure_ascii=False)}"
        yield {"pointer": pointer, "kind": kind, "tree": value}, line


def _objects(source: Source, types: list[str], inputs: Inputs) -> Iterator[tuple[dict[str, Any], str]]:
    """Yield each object of these types as a JSON object and as a line. A placeholder counts as a hero."""
    types = [canonical("object", name) for name in types] + ([PLACEHOLDER] if "hero" in types else [])
    for part in source.scenarios.values() or [source]:
        if part.objects is None:
            if part.sections() or not inputs.are_several:
                console.say(f"{source.name}: {part.label}{NO_OBJECTS}")
                inputs.fail(console.OK if inputs.are_several else console.BAD_CALL)
            continue
        prefix = f"{source.name}: {part.label}" if inputs.are_several else part.label
        for placed in part.objects.objects:
            if placed.position and any(placed.type == name or counts_as(placed.type, name) for name in types):
                entry = attrs.asdict(placed, filter=lambda field, _: not field.name.startswith("_"))
                scenario = {} if part.scenario_key is None else {"scenario": part.scenario_key}
                yield scenario | entry, f"{prefix}{list(placed.position)!s:14} {placed}"
