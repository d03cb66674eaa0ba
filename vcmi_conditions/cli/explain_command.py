"""``vcmi-conditions explain``: the trees of each input in English."""

import argparse

from _lintkit import console
from _lintkit.diagnostics import Severity
from _lintkit.limits import MOST_PER_RULE
from vcmi_conditions.cli.inputs import Inputs, add_paths, emit_lines
from vcmi_conditions.documents.explanation import explain_source
from vcmi_conditions.errors import Finding


def configure(parser: argparse.ArgumentParser) -> None:
    add_paths(parser)
    summary = "only the trees whose pointer holds this text, such as a scenario, event or building"
    parser.add_argument("--only", default="", metavar="TEXT", help=summary)
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    inputs, lines = Inputs(options), list[str]()
    for source in filter(inputs.is_complete, inputs):
        findings: list[Finding] = []
        with inputs.working_on(str(source.name)):
            own = explain_source(source, findings, options.only)
            if own and inputs.are_several:
                own = [f"{source.name}:", *[f"  {line}" for line in own]]
            lines += own
        console.show(map(source.report, findings[:MOST_PER_RULE]))
        if any(finding.rule.severity is Severity.ERROR for finding in findings):
            inputs.fail()
    if not lines and inputs.status == console.OK:
        console.say("There are no trees to explain.")
    emit_lines(lines, options.output)
    return inputs.status
