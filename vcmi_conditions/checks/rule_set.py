"""How rules are declared. A rule is one function, and its docstring is its line in the manual."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from _lintkit.diagnostics import Severity
from vcmi_conditions.errors import Finding, JsonPath, Rule, declare
from vcmi_conditions.repairs import Repair

S = TypeVar("S")


class Violation(NamedTuple):
    """What a rule has found, at a path from its subject. If it is ``harmless`` here, it is only a note.

    ``fix`` is advice in words, and ``repair`` the change that the ``fix`` command makes.
    ``elsewhere`` are other places to report it, should the first lie in a file that is not being checked.
    """

    path: JsonPath
    message: str
    fix: str | None = None
    harmless: bool = False
    elsewhere: tuple[JsonPath, ...] = ()
    repair: Repair | None = None


class RuleSet(Generic[S]):
    """The rules for one kind of subject, such as a tree or a town."""

    def __init__(self) -> None:
        self._rules: list[tuple[Rule, Callable[[S], Iterable[Violation]]]] = []

    def rule(self, code: str, severity: Severity) -> Callable[[Callable[[S], Iterable[Violation]]], Rule]:
        """Declare a rule and add it to the set."""

        def register(function: Callable[[S], Iterable[Violation]]) -> Rule:
            return self.also(declare(code, severity, " ".join((function.__doc__ or "").split())))(function)

        return register

    def also(self, rule: Rule) -> Callable[[Callable[[S], Iterable[Violation]]], Rule]:
        """Add another way to break a rule that is declared elsewhere."""

        def register(function: Callable[[S], Iterable[Violation]]) -> Rule:
            self._rules.append((rule, function))
            return rule

        return register

    def check(self, subject: S, path: JsonPath = ()) -> list[Finding]:
        """Return what all the rules find."""
        findings = []
        for rule, function in self._rules:
            for inner, message, fix, harmless, elsewhere, repair in function(subject):
                broken = rule._replace(severity=Severity.NOTE) if harmless else rule
                findings.append(Finding(broken, path + inner, message, fix, elsewhere, repair))
        return findings
