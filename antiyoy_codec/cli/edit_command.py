"""``antiyoy edit``."""

import argparse
from typing import Any

import attrs

from _lintkit import console
from _lintkit.batch import errors_in
from _lintkit.diagnostics import Severity
from _lintkit.files import STDIN, display_name
from _lintkit.json_writing import pretty_json
from antiyoy_codec.board import Board, Position
from antiyoy_codec.checks.checker import check
from antiyoy_codec.cli import inputs
from antiyoy_codec.cli.edit_options import Step, help_text, places, read_steps
from antiyoy_codec.codes import AnyLevel, dumps
from antiyoy_codec.conversion.formats import convert
from antiyoy_codec.documents.level_json import to_json
from antiyoy_codec.editing import join, new_level
from antiyoy_codec.errors import LevelCodeError, field_error
from antiyoy_codec.hd import HdLevel


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options. The file and the edits are left to ``read_steps``."""
    parser.usage = "%(prog)s FILE [EDIT ...] [-o FILE]"
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = help_text()
    parser.set_defaults(words=[])
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write to this file, as level JSON if it ends in .json"
    )
    console.add_encoding_option(parser)


def run(options: argparse.Namespace) -> int:
    """Apply the edits in order, and print the code."""
    file, steps = read_steps(options.words)
    if [file, *(step.keywords["second"] for step in steps if step.method == "join")].count(STDIN) > 1:
        raise console.UsageError("only one level can come from standard input")
    level: Any = None if file is None else inputs.read_level(file, options.encoding)
    known = {each.code for each in check(level)} if level else set()
    was_match = _is_saved_match(level)
    for step in steps:
        level = _apply(level, step, options.encoding)
    as_json = (options.output or "").lower().endswith(".json")
    content = pretty_json(to_json(level)) if as_json else dumps(level)
    console.emit(content, options.output, new_version_of=file)
    if was_match and not _is_saved_match(level):
        console.say("warning: the edits drop the match's replay, as its events would no longer fit")
    for each in check(level):
        if each.severity is not Severity.NOTE and each.code not in known:
            effect = "will not play" if each.severity is Severity.ERROR else "has a new problem"
            console.say(f"warning: the result {effect} ({each.code}): {each.message}")
    return console.OK


def _is_saved_match(level: AnyLevel | None) -> bool:
    return isinstance(level, HdLevel) and level.is_saved_match


def _apply(level: Any, step: Step, encoding: str | None) -> AnyLevel:
    """The level after one edit. An error names the edit as it was typed."""
    keywords = dict(step.keywords)
    if step.method == "join":
        keywords["second"] = _level_to_join(keywords["second"], level.format, encoding)
    try:
        if "where" in keywords:
            keywords["where"] = _where(keywords["where"], level.board, step.method)
        functions: dict[str, Any] = {"new_level": new_level, "join": lambda **rest: join(level, **rest)}
        edited: AnyLevel = (functions.get(step.method) or getattr(level, step.method))(**keywords)
    except LevelCodeError as error:
        (cause, *_) = error.diagnostics
        path = cause.path or ""
        # The names of Python's arguments mean nothing here, but those of the level's parts do.
        is_argument = path.partition("[")[0] in keywords and "convert the level first" not in cause.message
        message = f"{step.typed}: {cause.message.removeprefix(f'{path}: ') if is_argument else cause.message}"
        if cause.code == "wrong-value":
            raise console.UsageError(message) from None
        raise LevelCodeError([attrs.evolve(cause, message=message)]) from None
    return edited


def _level_to_join(path: str, format: str, encoding: str | None) -> AnyLevel:
    level = inputs.read_level(path, encoding)
    with errors_in(path):
        converted = convert(level, format)
    console.show(attrs.evolve(each, file=display_name(path)) for each in converted.losses)
    return converted.level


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
