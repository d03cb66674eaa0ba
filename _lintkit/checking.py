"""The ``check`` command of both programs: its options, its running report and its exit status."""

import argparse
import io
import sys
from collections import Counter
from collections.abc import Collection, Iterable

from _lintkit import console
from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.files import STDIN
from _lintkit.progress import clear_progress
from _lintkit.reports import format_github, format_json, format_text
from _lintkit.wording import did_you_mean, plural, quote


def add_report_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that Report reads."""
    parser.add_argument("--output-format", choices=("text", "json", "github"), default="text")
    parser.add_argument("--strict", action="store_true", help="let warnings fail the check too")
    add_ignore_option(parser)
    console.add_output_option(parser)


def add_ignore_option(parser: argparse.ArgumentParser) -> None:
    """Add ``--ignore CODE``."""
    parser.add_argument(
        "--ignore",
        action="append",
        default=[],
        metavar="CODE",
        help="leave out a rule; repeat the option, or separate codes with commas",
    )


def ignored_codes(options: argparse.Namespace, known_codes: Collection[str]) -> frozenset[str]:
    """Return the codes given with ``--ignore``. Raises UsageError for one that no rule has."""
    ignored = frozenset(code.strip() for listed in options.ignore for code in listed.split(","))
    for code in sorted(ignored.difference(known_codes)):
        raise console.UsageError(
            f"--ignore: no rule is called {quote(code)}{did_you_mean(code, known_codes)}"
        )
    return ignored


class Report:
    """Writes each file's diagnostics as they come, and keeps only the counts."""

    def __init__(self, options: argparse.Namespace, known_codes: Collection[str]) -> None:
        self._ignored = ignored_codes(options, known_codes)
        self._format: str = options.output_format
        self._strict: bool = options.strict
        self._output: str | None = None if options.output == STDIN else options.output
        self._held = io.StringIO()
        self._stream = self._held if self._output else sys.stdout
        self._counts = Counter[Severity]()
        self._files = self._unreadable = 0

    def add(self, diagnostics: Iterable[Diagnostic], *, files: int = 1) -> None:
        """Report on a file, or on several that were checked together. Each diagnostic names its file."""
        kept = [each for each in diagnostics if each.code not in self._ignored]
        if kept:
            clear_progress()
        if self._format == "json":
            for number, each in enumerate(kept, self._counts.total()):
                self._stream.write(f"{',' if number else '['}\n  {format_json(each)}")
        elif self._format == "github":
            self._stream.writelines(map(format_github, kept))
        else:
            self._stream.writelines(format_text(kept, colour=console.wants_colour(self._stream)))
        self._counts.update(each.severity for each in kept)
        self._files += files

    def add_unreadable(self, error: OSError) -> None:
        """Name a file that could not be read; the check goes on, and ends with status 2."""
        console.say(console.describe(error))
        self._unreadable += 1

    def finish(self, remark: str = "") -> int:
        """Write the summary line, ending with the remark if there is one, and return the exit status."""
        found = ", ".join(plural(self._counts[each], each) for each in Severity if self._counts[each])
        summary = f"Checked {plural(self._files, 'file')}: {found or 'no problems'}."
        if self._unreadable:
            summary += f" {plural(self._unreadable, 'file')} could not be read."
        summary = f"{summary} {remark}".rstrip()
        if self._format == "json":
            self._stream.write("\n]\n" if self._counts else "[]\n")
        if self._format == "text":
            self._stream.write(summary + "\n")
        if self._output:
            console.emit(self._held.getvalue(), self._output)
        if self._format != "text":
            console.say(summary)
        if self._unreadable:
            return console.BAD_CALL
        failed = self._counts[Severity.ERROR] or (self._strict and self._counts[Severity.WARNING])
        return console.BAD_INPUT if failed else console.OK
