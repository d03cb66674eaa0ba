"""What ``simplify``, ``format`` and ``fix`` share: rewriting trees, and printing or saving the result."""

import argparse
import codecs
import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from _lintkit import console
from _lintkit.files import STDIN
from vcmi_conditions.checks.checker import check_location
from vcmi_conditions.checks.objectives import MapContext
from vcmi_conditions.cli.inputs import Inputs, add_paths
from vcmi_conditions.documents.document import Document
from vcmi_conditions.documents.file_reader import save_document
from vcmi_conditions.documents.formats import SUFFIXES
from vcmi_conditions.documents.source import Source, as_errors
from vcmi_conditions.documents.tree_locations import TreeLocation
from vcmi_conditions.errors import ConditionError, Rule, under
from vcmi_conditions.tree import Tree

Change = Callable[[Tree[Any]], Tree[Any] | None]
"""Gives the tree to write in place of one, or None to leave its text alone."""


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument("--write", action="store_true", help="rewrite the files instead of printing")
    console.add_output_option(parser)


def check_destination(options: argparse.Namespace, inputs: Inputs) -> None:
    """Raise UsageError unless the result of each input has one place to go."""
    if options.write and (options.output or STDIN in options.paths):
        raise console.UsageError("--write rewrites the files named, so it goes with neither -o nor -")
    if inputs.are_several and not options.write:
        raise console.UsageError("only one file can be printed; add --write to rewrite several")


def rewrite(
    options: argparse.Namespace, change: Change, unless: Collection[Rule] = (), *, only_check: bool = False
) -> int:
    """Change each tree of each input, or with ``only_check`` name the inputs that would change.

    A tree is reported and left if rewriting it would lose something, or if it breaks a rule in ``unless``.
    """
    inputs = Inputs(options)
    if not only_check:
        check_destination(options, inputs)
    elif options.write or options.output:
        raise console.UsageError("--check writes nothing, so it goes with neither --write nor -o")
    for source in filter(inputs.is_complete, filter(inputs.is_writable, inputs)):
        with inputs.working_on(name := str(source.name)):
            before = Document._of(source)
            after = before.replace(_changes(before, change, unless, inputs))
            if not (options.write or only_check):
                print_source(after._source, options.output)
            elif after.text != before.text and only_check:
                console.say(f"Would rewrite {name}.")
                inputs.fail()
            elif after.text != before.text:
                save_document(after, name)
                console.say(f"Rewrote {name}.")
    return inputs.status


def _changes(
    document: Document, change: Change, unless: Collection[Rule], inputs: Inputs
) -> dict[str, Tree[Any]]:
    changes, left = {}, []
    for pointer, location in document._source.trees.items():
        if location.kind != "limiter":
            try:
                if (tree := change(document.tree(pointer))) is not None:
                    document._require_lossless(pointer)
                    _require_clear(document._source, location, unless)
                    changes[pointer] = tree
            except ConditionError as error:
                left += error.diagnostics
    if left:
        inputs.refused(ConditionError(left))
        console.say("The trees with these problems are left as they are.")
    return changes


def _require_clear(source: Source, location: TreeLocation, rules: Collection[Rule]) -> None:
    findings = check_location(location, MapContext(source))[1] if rules else []
    if found := [each for each in findings if each.rule in rules]:
        raise as_errors(map(source.report, under(location.path, found)))


def print_source(source: Source, output: str | None) -> None:
    """Write the whole file to ``output``, or else its text to stdout.

    Of a .vmap only the header is written, unless ``output`` is named as a map, as a zip or like the input.
    """
    to_stdout = output in (None, STDIN)
    archive_suffixes = {*SUFFIXES, ".zip", Path(source.name or "").suffix.lower()}
    if not to_stdout and (not source.archive or Path(output or "").suffix.lower() in archive_suffixes):
        console.emit(source.to_bytes(), output, new_version_of=source.name)
    elif to_stdout and sys.stdout.isatty():
        console.emit(source.text)
    else:
        # A byte order mark, and bytes that were not UTF-8, go back out as they came.
        bom = codecs.BOM_UTF8 if source.to_bytes().startswith(codecs.BOM_UTF8) else b""
        console.emit(bom + source.text.encode("utf-8", "surrogateescape"), output)
        if not to_stdout:
            console.say(f"{output} holds only the map's header; name a .vmap to write the whole map.")
