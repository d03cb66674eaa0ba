"""Parsing the command line: subcommands, and paths with wildcards."""

import argparse
import os
import sys
from collections.abc import Mapping
from glob import glob
from importlib import import_module
from typing import Any, NoReturn

from _lintkit.wording import plural, printable, quote


class Parser(argparse.ArgumentParser):
    """An argument parser whose errors escape the control characters that they quote."""

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


def parse(
    program: str, description: str, package: str, commands: Mapping[str, str], words: list[str]
) -> argparse.Namespace:
    """Return the options of a subcommand, with its function as ``run``.

    A subcommand that has a default for ``words`` gets there, in order, all that it declared no argument for.
    Raises SystemExit after printing help, the version or an error.
    """
    parser = Parser(prog=program, description=description, allow_abbrev=False)
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND")
    chosen = words[0] if words and words[0] in commands else None
    for name in [chosen] if chosen else commands:
        summary = commands[name]
        subparser = subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if chosen:
            module = import_module(f"{package}.{name}_command")
            module.configure(subparser)
            subparser.set_defaults(run=module.run)
    options, rest = parser.parse_known_args(words)
    if "words" in options:
        options.words = rest
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if options.version:
        from importlib.metadata import version

        print(program, version("antiyoy-codec"))
        parser.exit()
    if not chosen:
        parser.print_help(sys.stderr)
        parser.exit(2)
    return options


def expand_wildcards(pattern: str) -> list[str]:
    """Return the paths that a pattern matches, or else the pattern. Windows shells leave this to us."""
    if os.path.lexists(pattern):
        return [pattern]
    return sorted(glob(pattern, recursive=True)) or [pattern]  # noqa: PTH207 (Path.glob takes no absolute pattern)


class Paths(argparse.Action):
    """``action=Paths`` collects input paths in a list, with wildcards expanded."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        patterns = [values] if isinstance(values, str) else values
        paths = [path for pattern in patterns for path in expand_wildcards(pattern)]
        setattr(namespace, self.dest, [*(getattr(namespace, self.dest) or ()), *paths])


def one_path(pattern: str) -> str:
    """``type=one_path`` takes one input path, or a pattern that matches just one."""
    paths = expand_wildcards(pattern)
    if len(paths) > 1:
        raise argparse.ArgumentTypeError(f"{quote(pattern)} matches {plural(len(paths), 'file')}; name one")
    return paths[0]
