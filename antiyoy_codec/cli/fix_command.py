"""``antiyoy fix``."""

import argparse
from collections import Counter

import attrs

from _lintkit import console
from _lintkit.batch import Batch, with_progress
from _lintkit.diagnostics import Severity
from _lintkit.files import STDIN, display_name, write_atomically
from _lintkit.wording import plural
from antiyoy_codec.checks import Fixed, fix
from antiyoy_codec.cli import inputs
from antiyoy_codec.conversion.sources import source_text

_SHOWN_PER_CODE = 20


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    inputs.add_inputs(parser)
    parser.add_argument("--unsafe", action="store_true", help="also make repairs that guess or discard")
    destination = parser.add_mutually_exclusive_group()
    destination.add_argument("--write", action="store_true", help="rewrite the files instead of printing")
    destination.add_argument("-o", "--output", metavar="FILE", help="write to this file instead of stdout")


def run(options: argparse.Namespace) -> int:
    """Mend every file, and return 1 if errors remain."""
    batch = Batch()
    paths = inputs.level_files(options, batch.unreadable)
    if options.write and STDIN in paths:
        raise console.UsageError("--write cannot rewrite standard input")
    if len(paths) > 1 and not options.write:
        raise console.UsageError("several files can only be fixed in place: add --write")
    for path in with_progress(paths, "Fixing"):
        with batch.working_on(path):
            source = source_text(inputs.read_source(path), options.encoding)
            fixed = fix(source.text, options.unsafe)
            is_failure = not (fixed.ok or fixed.applied)
            if not options.write and not (is_failure and options.output not in (None, STDIN)):
                console.emit(
                    fixed.text, options.output, new_version_of=path if path in options.paths else None
                )
            elif options.write and fixed.applied:
                write_atomically(path, source.encode(fixed.text))
            _report(display_name(path), fixed)
            if not fixed.ok:
                batch.fail()
    return batch.status


def _report(name: str, fixed: Fixed) -> None:
    counts = Counter[str]()
    for each in fixed.applied:
        counts[each.code] += 1
        if counts[each.code] <= _SHOWN_PER_CODE:
            place = f"{name}:{each.line}:{each.column}" if each.line else name
            console.say(f"{place}: fixed[{each.code}]: {each.message} (fix: {each.fix})")
    for code, count in counts.items():
        if count > _SHOWN_PER_CODE:
            console.say(f"{name}: fixed[{code}]: and {count - _SHOWN_PER_CODE:,} more")
    left = [attrs.evolve(each, file=name) for each in fixed.remaining if each.severity is not Severity.NOTE]
    console.show(left)
    done = f"{plural(len(fixed.applied), 'repair')} made" if fixed.applied else "nothing to repair"
    if left:
        done = f"{plural(len(fixed.applied), 'repair')} made, {plural(len(left), 'problem')} left"
    console.say(f"{name}: {done}")
