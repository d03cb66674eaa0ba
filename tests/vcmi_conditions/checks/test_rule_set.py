from __future__ import annotations

from collections.abc import Iterator

from tests.vcmi_conditions.rules_table import PAGE, page_with_current_rules
from vcmi_conditions.checks.rule_set import RuleSet, Violation
from vcmi_conditions.errors import TOO_COMPLEX, Finding


def test_a_rule_in_a_file_with_postponed_annotations_runs():
    rules = RuleSet[int]()

    @rules.also(TOO_COMPLEX)
    def odd(number: int) -> Iterator[Violation]:
        yield from [Violation(("b",), "odd")] * (number % 2)

    assert (rules.check(1, ("a",)), rules.check(2)) == ([Finding(TOO_COMPLEX, ("a", "b"), "odd")], [])


def test_the_manual_lists_every_rule():
    assert PAGE.read_text("utf-8") == page_with_current_rules(), (
        "run python -m tests.vcmi_conditions.rules_table"
    )
