"""``vcmi-conditions check``, and the checker of several files that ``fix`` uses too."""

import argparse
import sys
from collections.abc import Collection, Iterator

from _lintkit import console
from _lintkit.checking import Report, add_report_options
from _lintkit.diagnostics import Diagnostic
from _lintkit.files import StrPath
from _lintkit.wording import printable
from vcmi_conditions.checks.checker import JointCheck, check_alone, check_with, in_order
from vcmi_conditions.cli.inputs import add_paths, add_with, file_reader
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.workspace import Workspace
from vcmi_conditions.english import some_of
from vcmi_conditions.errors import RULES


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    add_with(parser)
    add_report_options(parser)


def run(options: argparse.Namespace) -> int:
    report = Report(options, RULES)
    reader = file_reader(options)
    workspace = Workspace(report.add_unreadable, lambda error: report.add(error.diagnostics), reader)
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


class WorkspaceChecker:
    """Checks the files of a run, each together with the mods and towns that it affects."""

    def __init__(self, workspace: Workspace, context: Collection[StrPath]) -> None:
        self._workspace = workspace
        self._context = context
        self._checked: dict[str | None, Source] = {}
        self.joint: JointCheck | None = None

    def read(self, paths: Collection[StrPath]) -> Iterator[Source]:
        """Yield each file to check. Those that depend on others come last, after the context is read."""
        for source in self._workspace.read(paths):
            if self._workspace.keeps(source):
                self._checked[source.name] = source
            else:
                yield source
        self._workspace.on_refused = lambda error: console.show(error.diagnostics)
        for source in self._workspace.read(self._context, maps=False):
            if not source.parsed.complete:
                console.say(f"{source.name}: left out, as it has a syntax error")
        yield from list(self._checked.values())

    def check_version(self, source: Source) -> list[Diagnostic]:
        """Return everything that is wrong with a file from ``read``, or with a changed version of one."""
        if source.name not in self._checked:
            return in_order(check_alone(source))
        self.use_version(source)
        if self.joint is None:
            checked = set(self._checked.values())
            self.joint = JointCheck(self._workspace.groups(last=checked, requested=self._context), checked)
        return check_with(source, self.joint)

    def use_version(self, source: Source) -> None:
        """Let this version of a file stand for it from now on."""
        if (old := self._checked.get(source.name, source)) is not source:
            self._workspace.replace(old, source)
            self._checked[source.name], self.joint = source, None
