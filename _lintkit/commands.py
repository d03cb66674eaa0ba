"""The entry point of both programs."""

import sys
from collections.abc import Mapping, Sequence

from _lintkit import arguments, console


def dispatch(
    program: str, description: str, package: str, commands: Mapping[str, str], argv: Sequence[str] | None
) -> int:
    """Run the subcommand that ``argv`` names, and return the exit status. None means the process's arguments.

    ``commands`` gives each name its line of help. The module ``<package>.<name>_command`` supplies
    ``configure(parser)`` and ``run(options)``; only the one called for is imported, to start quickly.
    """

    def command() -> int:
        words = list(sys.argv[1:] if argv is None else argv)
        try:
            options = arguments.parse(program, description, package, commands, words)
        except SystemExit as stop:
            return console.BAD_CALL if stop.code else console.OK
        return int(options.run(options))

    return console.run(program, command)
