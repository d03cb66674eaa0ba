"""``antiyoy edit``."""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import attrs

from _lintkit import console
from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.files import STDIN, is_folder
from _lintkit.json_writing import pretty_json
from antiyoy_codec.board import Board, Position
from antiyoy_codec.cli import inputs, results
from antiyoy_codec.cli.edit_options import Step, help_text, places, read_steps
from antiyoy_codec.cli.folders import mirror_folder
from antiyoy_codec.codes import AnyLevel, dumps
from antiyoy_codec.documents.level_json import to_json
from antiyoy_codec.editing.editor import Edited, edit
from antiyoy_codec.editing.new_levels import new_level
from antiyoy_codec.errors import LevelCodeError, field_error


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options. The file and the edits are left to ``read_steps``."""
    parser.usage = "%(prog)s PATH [EDIT ...] [-o PATH]"
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = help_text()
    parser.set_defaults(words=[])
    parser.add_argument(
        "-o",
        "--output",
        metavar="PATH",
        help="the file to write: level JSON if it ends in .json, a code if in .txt; for a folder, the folder",
    )
    parser.add_argument(
        "--restart", action="store_true", help="first make a saved match a fresh level, without its events"
    )
    results.add_result_options(parser)
    console.add_encoding_option(parser)
    inputs.add_suffix_option(parser)


def run(options: argparse.Namespace) -> int:
    """Apply the edits in order, and print the code."""
    file, steps = read_steps(options.words)
    if [file, *(step.keywords["second"] for step in steps if step.method == "join")].count(STDIN) > 1:
        raise console.UsageError("only one level can come from standard input")
    if file and is_folder(file):
        return _edit_folder(file, steps, options)
    source = None if file is None else inputs.read_input(file, options.encoding)
    console.emit(_edited(source, steps, options), options.output, new_version_of=file)
    return console.OK


def _edit_folder(folder: str, steps: Sequence[Step], options: argparse.Namespace) -> int:
    for path in (step.keywords["second"] for step in steps if step.method == "join"):
        if path == STDIN:
            raise console.UsageError("with a folder, --join needs a file")
        # Read it now, so that a bad file stops the command, and no output replaces it.
        inputs.read_level(path, options.encoding)
    options.file = folder
    return mirror_folder(options, None, partial(_edited_in_folder, steps, options), "Edited")


def _edited_in_folder(steps: Sequence[Step], options: argparse.Namespace, path: str) -> str | bytes:
    """Return one file's result. An edit that does not suit it is its error, and the others are still done."""
    try:
        return _edited(inputs.read_input(path, options.encoding), steps, options)
    except console.UsageError as error:
        raise LevelCodeError([Diagnostic("wrong-value", Severity.ERROR, str(error))]) from None


def _edited(source: inputs.Input | None, steps: Sequence[Step], options: argparse.Namespace) -> str | bytes:
    """Return what to write: level JSON if the input is, unless the output's name says otherwise."""
    before = level = source and source.content.level
    level, lost = level.restart() if level and options.restart else level, list[Diagnostic]()
    for step in steps:
        result = _apply(level, step, options.encoding)
        level, lost = result.level, lost + result.losses
    assert level
    if before and before.board.rules == level.board.rules:  # A later edit has brought the rules back.
        lost = [each for each in lost if each.code != "lost-rules" or "second level" in each.message]
    suffix = Path(options.output or "").suffix.lower()
    if source and (results.replaces(source, options) or (source.content.is_json and suffix != ".txt")):
        output = source.content.holding(level)
    else:
        output = pretty_json(to_json(level)) if suffix == ".json" else dumps(level)
    return results.checked_output(output, level, lost, source, options, before)


def _apply(level: Any, step: Step, encoding: str | None) -> Edited[AnyLevel]:
    """Return the result of one edit. An error names the edit as it was typed."""
    keywords = dict(step.keywords)
    if step.method == "join":
        keywords["second"] = inputs.read_level(keywords["second"], encoding)
    try:
        if "where" in keywords:
            keywords["where"] = _where(keywords["where"], level.board, step.method)
        if step.method == "new_level":
            return Edited(new_level(**keywords), [])
        return edit(level, step.method, **keywords)
    except LevelCodeError as error:
        (cause, *_) = error.diagnostics
        path = cause.path or ""
        # The names of Python's arguments mean nothing here, but those of the level's parts do.
        is_argument = path.partition("[")[0] in keywords and "convert the level first" not in cause.message
        message = f"{step.typed}: {cause.message.removeprefix(f'{path}: ') if is_argument else cause.message}"
        if cause.code == "wrong-value":
            raise console.UsageError(message) from None
        raise LevelCodeError([attrs.evolve(cause, message=message)]) from None


def _where(text: str, board: Board, method: str) -> list[Position | str]:
    """A WHERE as the edits take it. Areas and rectangles are cut down to the hexes that the edit can use."""
    if any(text == each.name for each in board.provinces):  # A name may hold a "+".
        return [text]
    needs_province = method in ("set_money", "rename_province")
    where: list[Position | str] = []
    for place in places(text):
        if isinstance(place, list):
            is_usable = board.province_at if needs_province else board.get
            where += place if method == "add_land" else [at for at in place if is_usable(at)]
        elif isinstance(place, str) or place in board or method in ("add_land", "crop"):
            where.append(place)
        else:
            raise field_error("wrong-value", "where", f"{place} is sea; --add-land puts land there")
    if not where:
        lacking = "province" if needs_province else "land"
        raise field_error("wrong-value", "where", f"there is no {lacking} there")
    return where
