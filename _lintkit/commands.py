"""The entry point of both programs. It imports almost nothing, so that it handles Ctrl-C from the start."""

from __future__ import annotations

import os
import signal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

INTERRUPTED = 130


def dispatch(
    program: str, description: str, package: str, commands: Mapping[str, str], argv: Sequence[str] | None
) -> int:
    """Run the subcommand that ``argv`` names, and return the exit status. None means the process's arguments.

    ``commands`` gives each name its line of help. The module ``<package>.<name>_command`` supplies
    ``configure(parser)`` and ``run(options)``; only the one called for is imported, to start quickly.
    """

    def exit_at_once(*_: object) -> None:
        # Raised inside an import, a KeyboardInterrupt can be swallowed or turned into another exception.
        try:
            os.write(2, f"{program}: interrupted\n".encode())
        finally:
            os._exit(INTERRUPTED)

    handles_ctrl_c = argv is None and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if handles_ctrl_c:
        signal.signal(signal.SIGINT, exit_at_once)
    if argv is None:
        _collect_less_garbage()

    from _lintkit import arguments, console

    def command() -> int:
        try:
            words = list(sys.argv[1:] if argv is None else argv)
            options = arguments.parse(program, description, package, commands, words)
        except SystemExit as stop:
            return console.BAD_CALL if stop.code else console.OK
        finally:
            if handles_ctrl_c:
                signal.signal(signal.SIGINT, signal.default_int_handler)
        return int(options.run(options))

    try:
        return console.run(program, command)
    except KeyboardInterrupt:
        console.say(f"{program}: interrupted")
        return INTERRUPTED


def _collect_less_garbage() -> None:
    """Starting up makes little garbage, so collecting then, or on the way out, only costs time."""
    import atexit
    import gc

    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
