"""``vcmi-conditions check``."""

import argparse
import sys

from _lintkit import console
from _lintkit.checking import Report, add_report_options
from _lintkit.wording import printable
from vcmi_conditions.cli.checking import WorkspaceChecker
from vcmi_conditions.cli.inputs import add_paths, add_with, file_reader
from vcmi_conditions.documents.workspace import Workspace
from vcmi_conditions.english import some_of
from vcmi_conditions.errors import RULES


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    add_with(parser)
    add_report_options(parser)


def run(options: argparse.Namespace) -> int:
    report = Report(options, RULES)
    workspace = Workspace(
        report.add_unreadable, lambda error: report.add(error.diagnostics), file_reader(options)
    )
    checker = WorkspaceChecker(workspace, options.context)
    can_repair = False
    for source in checker.read(options.paths):
        report.add(checker.check_version(source))
        can_repair |= bool(source.repairs) and not source.read_only
    partial = checker.joint.partial_towns if checker.joint else {}
    lacking = some_of(list({each: None for name in sorted(partial) for each in partial[name]}))
    remark = f"Only part of {some_of(sorted(partial))} was given; to check every name, add {lacking}."
    status = report.finish(printable(remark) if partial else "")
    if can_repair and sys.stderr.isatty():
        console.say("vcmi-conditions fix can repair some of this.")
    return status
