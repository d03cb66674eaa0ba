"""What every command does the same way: output, messages and exit status."""

import argparse
import codecs
import io
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from _lintkit.diagnostics import Diagnostic, DiagnosticError
from _lintkit.files import STDIN, write_atomically
from _lintkit.reports import format_text
from _lintkit.wording import printable

OK = 0
BAD_INPUT = 1
BAD_CALL = 2
INTERRUPTED = 130
BROKEN_PIPE = 141


class UsageError(Exception):
    """A call that cannot be carried out as it stands; the exit status is 2."""


def run(program: str, command: Callable[[], int]) -> int:
    """Run a command, and turn whatever stops it into a message and an exit status."""
    # Started with a stream closed, Python has None for it, and print would take stdout for stderr.
    sys.stdout, sys.stderr = (each or io.TextIOWrapper(io.BytesIO()) for each in (sys.stdout, sys.stderr))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return command()
        finally:
            sys.stdout.flush()
    except DiagnosticError as error:
        show(error.diagnostics)
        return BAD_INPUT
    except BrokenPipeError:
        _abandon_stdout()
        return BROKEN_PIPE
    except OSError as error:
        say(f"{program}: {describe(error)}")
        _abandon_stdout()
        return BAD_CALL
    except UsageError as error:
        say(f"{program}: {error}")
        return BAD_CALL
    except MemoryError:
        pass  # The memory comes back only once the exception, with its frames, is gone.
    except KeyboardInterrupt:
        say(f"{program}: interrupted")
        return INTERRUPTED
    say(f"{program}: there is not enough memory for this input")
    return BAD_CALL


def _abandon_stdout() -> None:
    """Python flushes stdout once more as it exits, and would print the same failure again."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def describe(error: OSError) -> str:
    """``levels/a.txt: No such file or directory``."""
    reason = error.strerror or str(error)
    return f"{error.filename}: {reason}" if error.filename else f"cannot read or write: {reason}"


def say(message: str) -> None:
    """One inert line on stderr."""
    with suppress(OSError):
        print(printable(message), file=sys.stderr)


def show(diagnostics: Iterable[Diagnostic]) -> None:
    """Diagnostics on stderr."""
    with suppress(OSError):
        sys.stderr.writelines(format_text(diagnostics, colour=wants_colour(sys.stderr)))


def emit(content: str | bytes, output: str | None = None) -> None:
    """Write a result to the file ``output`` or else to stdout, adding nothing.

    Files and pipes get UTF-8 whatever the locale. A terminal gets what it can show, with control characters
    escaped and the last line ended.
    """
    if output in (None, STDIN) and isinstance(content, str) and sys.stdout.isatty():
        print(*map(printable, content.expandtabs(4).replace("\r\n", "\n").rstrip("\n").split("\n")), sep="\n")
        return
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    if output is None or output == STDIN:
        sys.stdout.flush()
        view = memoryview(data)
        while view:  # An unbuffered stdout may take only a part.
            view = view[sys.stdout.buffer.write(view) :]
    else:
        write_atomically(output, data)


def spare_inputs(output: str | None, inputs: Iterable[str]) -> None:
    """Refuse to write a report or a picture over the file that it is about."""
    if output and output != STDIN and Path(output).is_file():
        for path in inputs:
            if path != STDIN and Path(path).is_file() and Path(output).samefile(path):
                raise UsageError(f"-o would replace the input {output}; name another file")


def wants_colour(stream: TextIO) -> bool:
    """Colour goes to terminals only, and never when NO_COLOR is set."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def add_output_option(parser: argparse.ArgumentParser) -> None:
    """``-o FILE``."""
    parser.add_argument("-o", "--output", metavar="FILE", help="write to this file instead of stdout")


def add_encoding_option(parser: argparse.ArgumentParser) -> None:
    """``--encoding NAME``."""
    parser.add_argument(
        "--encoding",
        type=_text_encoding,
        metavar="NAME",
        help="the input's encoding, such as cp1251, if it is not UTF-8 or UTF-16",
    )


def _text_encoding(name: str) -> str:
    try:
        b"\n\0\0\0".decode(name, "replace")
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"{name!r} is not a text encoding") from None
    return codecs.lookup(name).name
