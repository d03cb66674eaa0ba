"""The last step of ``edit`` and ``convert``: report losses and problems, and decide whether to write."""

import argparse
from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

import attrs

from _lintkit import console
from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.encoding import Decoded
from _lintkit.files import display_name, same_file
from antiyoy_codec.checks.checker import check
from antiyoy_codec.cli.inputs import Input
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.comparison.losses import lost_in_code
from antiyoy_codec.documents.sources import as_document
from antiyoy_codec.errors import LevelCodeError


def add_result_options(parser: argparse.ArgumentParser) -> None:
    """Add ``--strict`` and ``--force``."""
    explanation = "fail, and write nothing, if anything would be lost or the result would not play"
    parser.add_argument("--strict", action="store_true", help=explanation)
    parser.add_argument("--force", action="store_true", help="replace the input even if something is lost")


def replaces(source: Input | None, options: argparse.Namespace) -> bool:
    """Return whether the output is the input's own file."""
    return source is not None and same_file(options.output, source.path)


def checked_output(
    output: str,
    level: AnyLevel,
    losses: Sequence[Diagnostic],
    source: Input | None,
    options: argparse.Namespace,
    before: AnyLevel | None,
    least: Severity = Severity.WARNING,
) -> str | bytes:
    """Return the output to write, after reporting the losses and the level's problems that ``before`` lacked.

    Problems below the ``least`` severity are left out.
    Raises LevelCodeError for a loss or an error with ``--strict``, and for a lossy output over its input.
    """
    name, is_in_place = source and display_name(source.path), replaces(source, options)
    if level.about and not as_document(output):
        losses = [*losses, *lost_in_code(level)]
    if source and is_in_place:
        missing = source.content.missing_from(output)
        losses = [*losses, *(each for each in missing if each.code not in {loss.code for loss in losses})]
    problems = [each for each in check(level) if each.severity >= least]
    errors = [each for each in problems if each.severity is Severity.ERROR]
    if options.strict and (losses or errors):
        raise LevelCodeError(
            attrs.evolve(each, severity=Severity.ERROR, file=name) for each in [*losses, *errors]
        )
    if losses and is_in_place and not options.force:
        message = "the result loses what is listed above, so it does not replace its input"
        refusal = Diagnostic(
            "replaces-input", Severity.ERROR, message, fix="name another file with -o, or add --force"
        )
        raise LevelCodeError(attrs.evolve(each, file=name) for each in [*losses, refusal])
    console.show(attrs.evolve(each, file=name) for each in losses)
    place = f"{name}: " if name else ""
    for each in _new_problems(problems, before):
        effect = "will not play" if each.severity is Severity.ERROR else "has a new problem"
        console.say(f"{place}warning: the result {effect} ({each.code}): {each.message}")
    return Decoded("", source.encoding).encode(output) if source and is_in_place else output


def _new_problems(problems: list[Diagnostic], before: AnyLevel | None) -> list[Diagnostic]:
    """Return the problems of each rule and severity of which the level has more than it had before."""
    kind_of = attrgetter("code", "severity")
    known = check(before) if before and problems else []
    more = Counter(map(kind_of, problems)) - Counter(map(kind_of, known))
    return [each for each in problems if kind_of(each) in more and each not in known]
