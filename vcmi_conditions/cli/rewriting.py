"""What ``simplify`` and ``format`` share: rewriting trees, and printing or saving the result."""

import argparse
import sys
from collections.abc import Callable, Collection
from typing import Any

from _lintkit import console
from _lintkit.files import STDIN
from vcmi_conditions.checks.checker import check_location
from vcmi_conditions.cli.inputs import Inputs, add_paths
from vcmi_conditions.documents.document import Document
from vcmi_conditions.documents.files import save_document
from vcmi_conditions.documents.loading import as_errors
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.tree_locations import TreeLocation
from vcmi_conditions.errors import ConditionError, Rule
from vcmi_conditions.tree import Tree

Change = Callable[[Tree[Any]], Tree[Any] | None]
"""Gives the tree to write in place of one, or None to leave its text alone."""


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument("--write", action="store_true", help="rewrite the files instead of printing")
    console.add_output_option(parser)


def rewrite(options: argparse.Namespace, change: Change, unless: Collection[Rule] = ()) -> int:
    """Change each tree of each input.

    A tree is reported and left if rewriting it would lose something, or if it breaks a rule in ``unless``.
    """
    inputs = Inputs(options)
    if options.write and (options.output or STDIN in options.paths):
        raise console.UsageError("--write rewrites the files named, so it goes with neither -o nor -")
    if inputs.are_several and not options.write:
        raise console.UsageError("only one file can be printed; add --write to rewrite several")
    for source in filter(inputs.is_complete, inputs):
        before = Document._of(source)
        try:
            after = before.replace(_changes(before, change, unless, inputs))
            if not options.write:
                _print(after, options.output, source.name)
            elif after.text != before.text:
                save_document(after, str(source.name))
                console.say(f"Rewrote {source.name}.")
        except ConditionError as error:
            inputs.refused(error)
        except OSError as error:
            if not options.write:
                raise
            inputs.unreadable(error)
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
    findings = check_location(location)[1] if rules else []
    if found := [each for each in findings if each.rule in rules]:
        raise as_errors(source.report(each._replace(path=location.path + each.path)) for each in found)


def _print(document: Document, output: str | None, path: str | None) -> None:
    if output not in (None, STDIN):
        console.emit(document.to_bytes(), output, new_version_of=path)
    else:
        # Bytes that were not UTF-8 go back out as they came.
        console.emit(
            document.text if sys.stdout.isatty() else document.text.encode("utf-8", "surrogateescape")
        )
