"""``vcmi-conditions list``."""

import argparse
import json

from _lintkit import console
from vcmi_conditions.cli.inputs import Inputs, add_paths, emit_lines


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument("--json", action="store_true", help="print a list of pointer, kind and tree")
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    inputs, rows = Inputs(options), []
    several = inputs.are_several
    for source in inputs:
        inputs.is_complete(source)  # The engine uses the part before an error, so that is listed.
        for pointer, location in source.trees.items():
            if options.json:
                entry = {"pointer": pointer, "kind": location.kind, "tree": location.value}
                rows.append(json.dumps({"file": source.name, **entry} if several else entry))
            else:
                place = f"{source.name}:{pointer}" if several else pointer or "(the whole text)"
                rows.append(f"{location.kind:11}  {place}  {json.dumps(location.value, ensure_ascii=False)}")
    if options.json:
        console.emit("[\n  " + ",\n  ".join(rows) + "\n]\n" if rows else "[]\n", options.output)
    else:
        emit_lines(rows, options.output)
    return inputs.status
