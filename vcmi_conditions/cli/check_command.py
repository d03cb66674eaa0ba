"""``vcmi-conditions check``."""

import argparse

from _lintkit.checking import Report, add_report_options
from _lintkit.wording import printable
from vcmi_conditions.checks.town_analysis import some_of
from vcmi_conditions.cli.checking import WorkspaceChecker
from vcmi_conditions.cli.inputs import add_paths, add_with, file_reader
from vcmi_conditions.documents.workspace import Workspace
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
    for source in checker.read(options.paths):
        report.add(checker.check_version(source))
    partial = checker.partial_towns
    remark = f"Only part of {some_of(sorted(partial))} was given; --with adds the rest, to check every name."
    return report.finish(printable(remark) if partial else "")
