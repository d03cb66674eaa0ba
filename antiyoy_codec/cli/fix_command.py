"""``antiyoy fix``."""

import argparse
from collections import Counter

import attrs

from _lintkit import checking, console
from _lintkit.batch import Batch, with_progress
from _lintkit.diagnostics import Severity
from _lintkit.files import STDIN, display_name, same_file, write_atomically
from _lintkit.wording import plural
from antiyoy_codec.checks.all_rules import RULES
from antiyoy_codec.checks.repairs import Fixed, Permissions, fix_text
from antiyoy_codec.cli import inputs
from antiyoy_codec.documents.sources import source_text

_SHOWN_PER_CODE = 20
_MAY_REMOVE_WORDS = ("surrounding-text", "split-code")


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    inputs.add_inputs(parser)
    parser.add_argument("--unsafe", action="store_true", help="also make repairs that guess or discard")
    checking.add_ignore_option(parser)
    destination = parser.add_mutually_exclusive_group()
    destination.add_argument("--write", action="store_true", help="rewrite the files instead of printing")
    destination.add_argument("-o", "--output", metavar="FILE", help="write to this file instead of stdout")


def run(options: argparse.Namespace) -> int:
    """Fix every file, and return 1 if errors remain."""
    batch, ignored = Batch(), checking.ignored_codes(options, RULES)
    paths = inputs.level_files(options, batch.unreadable)
    if options.write and STDIN in paths:
        raise console.UsageError("--write cannot rewrite standard input")
    if len(paths) > 1 and not options.write:
        raise console.UsageError("several files can only be fixed in place: add --write")
    for path in with_progress(paths, "Fixing"):
        with batch.working_on(path):
            source = source_text(inputs.read_source(path), options.encoding)
            in_place = options.write or (
                path in options.paths and path != STDIN and same_file(options.output, path)
            )
            fixed = fix_text(source.text, Permissions(options.unsafe, ignored, keep_words=in_place))
            is_failure = not (fixed.ok or fixed.applied)
            if in_place and fixed.applied:
                write_atomically(path, source.encode(fixed.text))
            elif not in_place and not (is_failure and options.output not in (None, STDIN)):
                console.emit(fixed.text, options.output)
            _report(display_name(path), fixed)
            if (
                in_place
                and not options.unsafe
                and any(each.code in _MAY_REMOVE_WORDS for each in fixed.remaining)
            ):
                console.say(
                    f"{display_name(path)}: words are removed from a file only with --unsafe; -o makes a copy"
                )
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
