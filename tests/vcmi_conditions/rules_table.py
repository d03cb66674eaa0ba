"""The lists of rules in docs/conditions.md. ``python -m tests.vcmi_conditions.rules_table`` rewrites them."""

import importlib

from tests.paths import ROOT
from vcmi_conditions.errors import RULES

PAGE = ROOT / "docs/conditions.md"
HEADING = "\n### Errors\n"


def page_with_current_rules():
    importlib.import_module("vcmi_conditions.checks.checker")
    before = PAGE.read_text("utf-8").partition(HEADING)[0]
    lists = ""
    for severity in ("error", "warning", "note"):
        rules = (rule for rule in sorted(RULES.values()) if rule.severity == severity)
        lists += f"\n### {severity.title()}s\n\n"
        lists += "".join(f"- `{rule.code}`: {rule.summary}\n" for rule in rules)
    return before + lists


if __name__ == "__main__":
    PAGE.write_text(page_with_current_rules(), "utf-8")
