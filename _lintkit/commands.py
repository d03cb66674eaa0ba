"""A program made of subcommands, a module each."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module

from _lintkit import console


def dispatch(
    program: str, description: str, package: str, commands: Mapping[str, str], argv: Sequence[str] | None
) -> int:
    """Run the subcommand that ``argv`` names, and return the exit status.

    ``commands`` gives each name its line of help. The module ``<package>.<name>_command`` supplies
    ``configure(parser)`` and ``run(options)``; only the one called for is imported, to start quickly.
    """
    arguments = list(sys.argv[1:] if argv is None else argv)

    def command() -> int:
        parser = argparse.ArgumentParser(prog=program, description=description, allow_abbrev=False)
        parser.add_argument("--version", action="store_true", help="print the version and exit")
        subparsers = parser.add_subparsers(dest="command", metavar="COMMAND")
        for name, summary in commands.items():
            subparser = subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
            if arguments[:1] == [name]:
                module = import_module(f"{package}.{name}_command")
                module.configure(subparser)
                subparser.set_defaults(run=module.run)
        try:
            options = parser.parse_args(arguments)
        except SystemExit as stop:
            return console.BAD_CALL if stop.code else console.OK
        if options.version:
            from importlib.metadata import version

            print(program, version("antiyoy-codec"))
            return console.OK
        if options.command is None:
            parser.print_help(sys.stderr)
            return console.BAD_CALL
        return int(options.run(options))

    return console.run(program, command)
