"""A rule is one function that looks at one subject. Its docstring is its line in the manual."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from _lintkit.diagnostics import Severity
from vcmi_conditions.errors import Finding, Path, Rule, declare

S = TypeVar("S")


class Spot(NamedTuple):
    """What a rule has found, at a path from its subject. If it is ``harmless`` here, it is only a note.

    ``elsewhere`` are other places to blame, should the first lie in a file that is not being checked.
    """

    path: Path
    message: str
    fix: str | None = None
    harmless: bool = False
    elsewhere: tuple[Path, ...] = ()


class Family(Generic[S]):
    """The rules for one kind of subject."""

    def __init__(self) -> None:
        self._rules: list[tuple[Rule, Callable[[S], Iterable[Spot]]]] = []

    def rule(self, code: str, severity: Severity) -> Callable[[Callable[[S], Iterable[Spot]]], Rule]:
        """Declare a rule and add it to the family."""

        def register(function: Callable[[S], Iterable[Spot]]) -> Rule:
            return self.also(declare(code, severity, " ".join((function.__doc__ or "").split())))(function)

        return register

    def also(self, rule: Rule) -> Callable[[Callable[[S], Iterable[Spot]]], Rule]:
        """Add another way to break a rule that is declared elsewhere."""

        def register(function: Callable[[S], Iterable[Spot]]) -> Rule:
            self._rules.append((rule, function))
            return rule

        return register

    def check(self, subject: S, path: Path = ()) -> list[Finding]:
        """What all the rules find."""
        return [
            Finding(
                rule._replace(severity=Severity.NOTE) if spot.harmless else rule,
                path + spot.path,
                spot.message,
                spot.fix,
                spot.elsewhere,
            )
            for rule, function in self._rules
            for spot in function(subject)
        ]
