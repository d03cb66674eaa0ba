"""The table of rules in docs/conditions.md. ``python -m tests.vcmi_conditions.rules_table`` rewrites it."""

import importlib

from tests.paths import ROOT
from vcmi_conditions.errors import RULES

PAGE = ROOT / "docs/conditions.md"
HEADING = "| Code | Severity | Meaning |\n|---|---|---|\n"


def page_with_current_rules():
    importlib.import_module("vcmi_conditions.checks.checker")
    before, _, rest = PAGE.read_text("utf-8").partition(HEADING)
    rows = [f"| `{code}` | {severity} | {summary} |\n" for code, severity, summary in sorted(RULES.values())]
    return before + HEADING + "".join(rows) + "\n" + rest.partition("\n\n")[2]


if __name__ == "__main__":
    PAGE.write_text(page_with_current_rules(), "utf-8")
