"""``vcmi-conditions check``."""

import argparse

from _lintkit import console
from _lintkit.checking import Report, add_report_options
from _lintkit.diagnostics import Diagnostic
from _lintkit.wording import printable
from vcmi_conditions.checks.checker import check_alone, check_together, in_order
from vcmi_conditions.checks.town_analysis import some_of
from vcmi_conditions.cli.inputs import add_paths, add_with
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.workspace import Workspace
from vcmi_conditions.errors import RULES


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    add_with(parser)
    add_report_options(parser)


def run(options: argparse.Namespace) -> int:
    report = Report(options, RULES)
    workspace = Workspace(report.add_unreadable, lambda error: report.add(error.diagnostics), options.kind)
    waiting: dict[Source, list[Diagnostic]] = {}
    for source in workspace.read(options.paths):
        if workspace.keeps(source):
            waiting[source] = check_alone(source)
        else:
            report.add(in_order(check_alone(source)))
    workspace.on_refused = lambda error: console.show(error.diagnostics)
    for source in workspace.read(options.context):
        if not source.parsed.complete:
            console.say(f"{source.name}: left out, as it has a syntax error")
    together, partial = check_together(workspace.groups(last=waiting, invited=options.context), waiting)
    for source, diagnostics in waiting.items():
        report.add(in_order([*diagnostics, *together.get(source, ())]))
    remark = f"Only part of {some_of(sorted(partial))} was given; --with adds the rest, to check every name."
    return report.finish(printable(remark) if partial else "")
