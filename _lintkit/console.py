"""A command's output, messages and exit status, and the options for them."""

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
from _lintkit.files import STDIN, check_writable, is_input, recording_inputs, same_file, write_atomically
from _lintkit.progress import clear_progress
from _lintkit.reports import format_text
from _lintkit.wording import printable

OK = 0
BAD_INPUT = 1
BAD_CALL = 2
INTERRUPTED = 130
BROKEN_PIPE = 141

# How a file with each suffix begins. Anything else written under such a name could not be opened.
_SIGNATURES: dict[str, tuple[bytes, ...]] = {
    ".png": (b"\x89PNG",),
    ".gif": (b"GIF8",),
    ".svg": (b"<svg", b"<?xml"),
    **dict.fromkeys((".zip", ".vmap", ".vcmp"), (b"PK",)),
    **dict.fromkeys((".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff", ".pdf", ".h3m", ".h3c"), ()),
}


class UsageError(Exception):
    """The command was called wrongly; the exit status is 2."""


def run(program: str, command: Callable[[], int]) -> int:
    """Run a command, and turn whatever stops it into a message and an exit status."""
    # A stream that was closed at start-up is None, and print(file=None) would write to stdout.
    sys.stdout, sys.stderr = (each or io.TextIOWrapper(io.BytesIO()) for each in (sys.stdout, sys.stderr))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
    try:
        try:
            with recording_inputs():
                return command()
        finally:
            clear_progress()
            sys.stdout.flush()
    except DiagnosticError as error:
        show(error.diagnostics)
        return BAD_INPUT
    except KeyboardInterrupt:
        say(f"{program}: interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        _discard_stdout()
        return BROKEN_PIPE
    except OSError as error:
        say(f"{program}: {describe(error)}")
        _discard_stdout()
        return BAD_CALL
    except UsageError as error:
        say(f"{program}: {error}")
        return BAD_CALL
    except MemoryError:
        pass  # Report it below: the memory is freed only when this block ends.
    say(f"{program}: there is not enough memory for this input")
    return BAD_CALL


def _discard_stdout() -> None:
    """Discard what stdout still holds. Python would flush it on exit, and print the same failure again."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def describe(error: OSError) -> str:
    """Return a message such as ``levels/a.txt: No such file or directory``."""
    reason = error.strerror or str(error)
    return f"{error.filename}: {reason}" if error.filename else f"cannot read or write: {reason}"


def say(message: str) -> None:
    """Print one line on stderr, with control characters escaped."""
    clear_progress()
    with suppress(OSError):
        print(printable(message), file=sys.stderr)


def show(diagnostics: Iterable[Diagnostic]) -> None:
    """Print diagnostics on stderr."""
    clear_progress()
    with suppress(OSError):
        sys.stderr.writelines(format_text(diagnostics, colour=wants_colour(sys.stderr)))


def emit(
    content: str | bytes,
    output: str | None = None,
    *,
    new_version_of: str | None = None,
    any_suffix: bool = False,
) -> None:
    """Write a result to the file ``output`` or else to stdout, adding nothing.

    Text is written in UTF-8 whatever the locale. On a terminal, control characters are escaped and the last
    line is ended. Raises UsageError if the output is a file that the command has read,
    unless the content is a ``new_version_of`` that very file; and, without ``any_suffix``, if the output's
    suffix is that of another kind of file.
    """
    clear_progress()
    if output in (None, STDIN) and isinstance(content, str) and sys.stdout.isatty():
        print(*map(printable, content.expandtabs(4).replace("\r\n", "\n").rstrip("\n").split("\n")), sep="\n")
        return
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    sys.stdout.flush()
    if output is None or output == STDIN:
        view = memoryview(data)
        while view:  # An unbuffered stdout may take only a part.
            view = view[sys.stdout.buffer.write(view) :]
        return
    if not same_file(output, new_version_of):
        check_output(output)
        suffix = Path(output).suffix.lower()
        if not any_suffix and not data.startswith(_SIGNATURES.get(suffix, b"")):
            raise UsageError(
                f"the result is not a {suffix} file, so {output} is not written; use another suffix"
            )
    write_atomically(output, data)


def check_output(output: str | None) -> None:
    """Raise if the output is a folder, is in a missing one, or is an input. Call it before long work."""
    if output is not None and output != STDIN:
        check_writable(output)
        if is_input(output):
            raise UsageError(f"-o would replace the input {output}; name another file")


def wants_colour(stream: TextIO) -> bool:
    """True if the stream is a terminal that shows colour, and NO_COLOR is not set."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def add_output_option(parser: argparse.ArgumentParser) -> None:
    """Add ``-o FILE``, to be passed to ``emit``."""
    parser.add_argument("-o", "--output", metavar="FILE", help="write to this file instead of stdout")


def add_encoding_option(parser: argparse.ArgumentParser) -> None:
    """Add ``--encoding NAME``."""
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
