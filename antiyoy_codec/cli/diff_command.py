"""``antiyoy diff``."""

import argparse
import json
import os
from difflib import unified_diff
from pathlib import Path

import attrs

from _lintkit import console
from _lintkit.arguments import one_path
from _lintkit.batch import errors_in
from _lintkit.files import STDIN
from _lintkit.wording import printable
from antiyoy_codec.cli import inputs
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.comparison.changes import Change, diff, whole_level_change
from antiyoy_codec.errors import LevelCodeError

_NO_FILE = ("/dev/null", os.devnull)
"""What Git names in place of a file that was added or deleted. It has the first name on Windows too."""


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    explanation = "a level code or level JSON; - for standard input; /dev/null for no level"
    parser.add_argument("before", type=one_path, nargs="?", metavar="A", help=explanation)
    parser.add_argument("after", type=one_path, nargs="?", metavar="B", help="another, in any format")
    parser.add_argument("--json", action="store_true", help="print the changes as a JSON list")
    parser.add_argument("--exit-code", action="store_true", help="exit with 1 if the levels differ")
    console.add_encoding_option(parser)
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="write to this file; an .svg or .png shows B with the changed hexes marked",
    )
    parser.add_argument(
        "--git", nargs=argparse.REMAINDER, help="in place of A and B, take the arguments of a Git diff driver"
    )


def run(options: argparse.Namespace) -> int:
    """Print a line for each change, or draw the changes."""
    if options.git is not None:
        console.emit(_git_report(options.git, options.encoding), options.output)
        return console.OK
    suffix = Path(options.output or "").suffix.lower()
    if options.after is None:
        raise console.UsageError("name two levels, A and B")
    if options.before == options.after == STDIN:
        raise console.UsageError("only one of the levels can come from standard input")
    before, after = (_read(path, options.encoding) for path in (options.before, options.after))
    changes = _changes(before, after)
    if suffix in (".svg", ".png") and (shown := after or before):
        with errors_in(options.after if after else options.before):
            console.emit(_picture(shown, changes, suffix), options.output)
        if options.json:
            console.emit(_as_json(changes))
    elif changes or options.output or options.json:
        console.emit(_as_json(changes) if options.json else _as_lines(changes), options.output)
    if not changes:
        console.say("No difference.")
    return console.BAD_INPUT if changes and options.exit_code else console.OK


def _read(path: str, encoding: str | None) -> AnyLevel | None:
    return None if path in _NO_FILE else inputs.read_level(path, encoding)


def _changes(before: AnyLevel | None, after: AnyLevel | None) -> list[Change]:
    if before and after:
        return diff(before, after)
    only = before or after
    return [whole_level_change(only, "deleted" if before else "added")] if only else []


def _as_lines(changes: list[Change]) -> str:
    return "".join(printable(str(change)) + "\n" for change in changes)


def _as_json(changes: list[Change]) -> str:
    objects = [f"\n  {json.dumps(attrs.asdict(change), ensure_ascii=False)}" for change in changes]
    return f"[{','.join(objects)}\n]\n" if changes else "[]\n"


def _picture(level: AnyLevel, changes: list[Change], suffix: str) -> str | bytes:
    from antiyoy_codec.rendering.drawing import render

    try:
        return (
            render(level, "svg", marks=changes) if suffix == ".svg" else render(level, "png", marks=changes)
        )
    except ImportError as error:
        raise console.UsageError(error) from None


def _text_diff(old_path: str, new_path: str) -> str:
    """Return the changed lines of two files that are not both levels."""
    old, new = (
        [] if path in _NO_FILE else inputs.read_source(path).decode(errors="replace").splitlines()
        for path in (old_path, new_path)
    )
    return "".join(f"{printable(line)}\n" for line in unified_diff(old, new, "old", "new", lineterm=""))


def _git_report(arguments: list[str], encoding: str | None) -> str:
    """Return a file's name and its changes. A damaged file is no error, which would stop Git at that file.

    Git passes the path, and then a file, a hash and a mode for each version. A rename adds the new path and a
    description. An unmerged file has only its path.
    """
    if len(arguments) == 1:
        return f"=== {printable(arguments[0])}\nunmerged\n"
    if len(arguments) < 7:
        raise console.UsageError(
            "--git is for Git to call: git config diff.antiyoy.command 'antiyoy diff --git'"
        )
    heading = "=== " + printable(" -> ".join(dict.fromkeys([arguments[0], *arguments[7:8]])))
    levels = []
    for version, path in ("old", arguments[1]), ("new", arguments[4]):
        try:
            levels.append(_read(path, encoding))
        except LevelCodeError as error:
            cause = printable(error.diagnostics[0].message)
            lines = _text_diff(arguments[1], arguments[4])
            return f"{heading}\nthe {version} version cannot be read: {cause}\n{lines}"
    lines = _as_lines(_changes(*levels)) or "no difference in play\n"
    return f"{heading}\n{lines}"
