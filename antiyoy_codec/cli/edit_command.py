"""``antiyoy edit``."""

import argparse
import re
from typing import Any, NamedTuple

import attrs

from _lintkit import console
from _lintkit.arguments import one_path
from _lintkit.batch import errors_in
from _lintkit.diagnostics import Severity
from _lintkit.files import STDIN, display_name
from _lintkit.json_writing import pretty_json
from antiyoy_codec.board import Board, Position
from antiyoy_codec.checks import check
from antiyoy_codec.cli import inputs
from antiyoy_codec.cli.edit_options import GROUPS, NEW, WHERE_HELP, Option, places
from antiyoy_codec.codes import AnyLevel, dumps
from antiyoy_codec.conversion.documents import to_json
from antiyoy_codec.conversion.formats import convert
from antiyoy_codec.editing import join, new_level
from antiyoy_codec.errors import LevelCodeError, field_error


class _Step(NamedTuple):
    """One edit as it was asked for."""

    typed: str
    method: str
    keywords: dict[str, Any]


class _AddStep(argparse.Action):
    """Add the edit to a list, so that edits keep the order of the command line. ``const`` is its Option."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        try:
            step = _Step(" ".join([option_string, *values]), self.const.method, self.const.keywords(values))
        except ValueError as error:
            has_level = namespace.file or namespace.new or self.const is NEW
            hint = "" if has_level else "; FILE goes before the edits"
            raise argparse.ArgumentError(self, f"{error}{hint}") from None
        setattr(namespace, self.dest, [*getattr(namespace, self.dest), step])


class _Help(argparse.RawDescriptionHelpFormatter):
    def _format_args(self, action: argparse.Action, default_metavar: str) -> str:
        is_edit = isinstance(action.const, Option)
        return str(action.const.usage) if is_edit else super()._format_args(action, default_metavar)


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.usage = "%(prog)s FILE [EDIT ...] [-o FILE]"
    parser.formatter_class = _Help
    parser.epilog = f"The edits are applied in the order given, and each may be repeated.\n\n{WHERE_HELP}"
    # HD's hexes have negative rows, and argparse would take "-1,2" for an option.
    parser._negative_number_matcher = re.compile(r"-[0-9]")
    explanation = "a level code or level JSON; - for standard input"
    parser.add_argument("file", nargs="?", type=one_path, metavar="FILE", help=explanation)
    parser.add_argument("--new", dest="new", default=[], nargs="*", action=_AddStep, const=NEW, help=NEW.help)
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write to this file, as level JSON if it ends in .json"
    )
    console.add_encoding_option(parser)
    for title, options in GROUPS.items():
        group = parser.add_argument_group(title)
        for flag, option in options.items():
            count: Any = len(option.arguments) if all(each.required for each in option.arguments) else "*"
            group.add_argument(
                flag, dest="steps", default=[], nargs=count, action=_AddStep, const=option, help=option.help
            )


def run(options: argparse.Namespace) -> int:
    """Apply the edits in order, and print the code."""
    if (options.file is not None) + len(options.new) != 1:
        raise console.UsageError("give either one FILE, before the edits, or --new")
    if [options.file, *(step.keywords["second"] for step in options.steps if step.method == "join")].count(
        STDIN
    ) > 1:
        raise console.UsageError("only one level can come from standard input")
    original = (
        _apply(None, options.new[0], options)
        if options.new
        else inputs.read_level(options.file, options.encoding)
    )
    level = original
    for step in options.steps:
        level = _apply(level, step, options)
    as_json = (options.output or "").lower().endswith(".json")
    console.emit(
        pretty_json(to_json(level)) if as_json else dumps(level), options.output, new_version_of=options.file
    )
    known = set() if options.new else {each.code for each in check(original)}
    for each in check(level):
        if each.severity is not Severity.NOTE and each.code not in known:
            effect = "will not play" if each.severity is Severity.ERROR else "has a new problem"
            console.say(f"warning: the result {effect} ({each.code}): {each.message}")
    return console.OK


def _apply(level: Any, step: _Step, options: argparse.Namespace) -> AnyLevel:
    """The level after one edit. An error names the edit as it was typed."""
    keywords = dict(step.keywords)
    if step.method == "join":
        keywords["second"] = _level_to_join(keywords["second"], level.format, options.encoding)
    try:
        if "where" in keywords:
            keywords["where"] = _where(keywords["where"], level.board, step.method)
        functions: dict[str, Any] = {"new_level": new_level, "join": lambda **rest: join(level, **rest)}
        edited: AnyLevel = (functions.get(step.method) or getattr(level, step.method))(**keywords)
    except LevelCodeError as error:
        (cause, *_) = error.diagnostics
        path = cause.path or ""
        # The names of Python's arguments mean nothing here, but those of the level's parts do.
        is_argument = path.partition("[")[0] in keywords and not cause.message.endswith(
            "convert the level first"
        )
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
            where += [
                at
                for at in place
                if method == "add_land" or (board.province_at(at) if needs_province else at in board)
            ]
        elif isinstance(place, str) or place in board or method in ("add_land", "crop"):
            where.append(place)
        else:
            raise field_error("wrong-value", "where", f"{place} is sea; --add-land puts land there")
    if not where:
        raise field_error(
            "wrong-value", "where", f"there is no {'province' if needs_province else 'land'} there"
        )
    return where
