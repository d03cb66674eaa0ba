"""``vcmi-conditions fix``."""

import argparse
from collections import Counter

from _lintkit import console
from _lintkit.diagnostics import Severity
from _lintkit.files import write_atomically
from _lintkit.wording import plural
from vcmi_conditions.checks.fixing import Fixed, fix_source
from vcmi_conditions.cli import rewriting
from vcmi_conditions.cli.check_command import WorkspaceChecker
from vcmi_conditions.cli.inputs import Inputs, add_with, file_reader
from vcmi_conditions.documents.workspace import Workspace

_SHOWN_PER_CODE = 20


def configure(parser: argparse.ArgumentParser) -> None:
    rewriting.configure(parser)
    parser.add_argument("--unsafe", action="store_true", help="also make repairs that guess or discard")
    add_with(parser)


def run(options: argparse.Namespace) -> int:
    """Repair every file, and return 1 if errors remain."""
    inputs = Inputs(options)
    rewriting.check_destination(options, inputs)
    results: dict[str, tuple[int, int]] = {}
    if _fix_files(options, inputs, results) and options.write:
        # A repaired mod.json may list files that the engine did not open before.
        inputs.workspace = Workspace(lambda _: None, lambda _: None, file_reader(options))
        _fix_files(options, inputs, results)
    files = len(results)
    repairs, left = sum(made for made, _ in results.values()), sum(rest for _, rest in results.values())
    if files or inputs.status == console.OK:
        done = f"{plural(repairs, 'repair')} made" if repairs or left else "nothing to repair"
        rest = f", {plural(left, 'problem')} left" if left else ""
        console.say(f"{plural(files, 'file')}: {done}{rest}.")
    return inputs.status


def _fix_files(options: argparse.Namespace, inputs: Inputs, results: dict[str, tuple[int, int]]) -> bool:
    """Repair each file that ``results`` lacks, and add how many repairs were made and problems are left.

    Returns True if a mod.json was repaired.
    """
    checker = WorkspaceChecker(inputs.workspace, options.context)
    is_first_run, has_fixed_manifest = not results, False
    for source in checker.read(options.paths):
        name = str(source.name)
        if name in results or (source.read_only and not is_first_run) or not inputs.is_writable(source):
            continue
        with inputs.working_on(name):
            fixed = fix_source(source, checker.check_version, unsafe=options.unsafe)
            checker.use_version(fixed._source)
            if not options.write:
                if fixed.ok or fixed.applied or options.output in (None, "-"):
                    rewriting.print_source(fixed._source, options.output)
            elif fixed.applied:
                write_atomically(name, fixed.to_bytes())
            results[name] = len(fixed.applied), _report(fixed)
            has_fixed_manifest |= source.is_manifest and bool(fixed.applied)
            inputs.fail(console.OK if fixed.ok else console.BAD_INPUT)
    return has_fixed_manifest


def _report(fixed: Fixed) -> int:
    """Say what was repaired and what was not. Returns how many errors and warnings are left."""
    counts = Counter[tuple[str | None, str]]()
    for each in fixed.applied:
        counts[each.file, each.code] += 1
        if counts[each.file, each.code] <= _SHOWN_PER_CODE:
            advice = f" (fix: {each.fix})" if each.fix else ""
            console.say(f"{each.file}:{each.line}:{each.column}: fixed[{each.code}]: {each.message}{advice}")
    for (file, code), count in counts.items():
        if count > _SHOWN_PER_CODE:
            console.say(f"{file}: fixed[{code}]: and {count - _SHOWN_PER_CODE:,} more")
    left = [each for each in fixed.remaining if each.severity is not Severity.NOTE]
    console.show(left)
    unsafe = {found for found, (_, repair) in fixed._source.repairs.items() if not repair.safe}
    if guesses := sum(each in unsafe for each in left):
        console.say(f"{left[0].file}: {guesses:,} of these can be repaired by a guess, which --unsafe allows")
    return len(left)
