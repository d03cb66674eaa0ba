"""The classes for rules, findings and repairs, and the list of all rules."""

import inspect
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar, get_args

import attrs

from _lintkit.diagnostics import Severity
from antiyoy_codec.board import Level, Position
from antiyoy_codec.codes import LEVELS

_L = TypeVar("_L", bound=Level)


@attrs.frozen
class Finding:
    """One place where a level breaks a rule: item ``index`` of a field, or else the first of its positions.

    ``severity`` overrides the rule's. ``certain`` says that the rule's safe repair covers this case, and
    ``repairable`` that any does. With ``letters``, it holds only in a language that lacks one of them.
    """

    message: str
    positions: Sequence[Position] = ()
    field: str = "land"
    index: int | None = None
    severity: Severity | None = None
    certain: bool = False
    repairable: bool = True
    letters: str = ""


class Repair(NamedTuple, Generic[_L]):
    """A way to fix every finding of a rule at once. An unsafe one guesses or discards."""

    description: str
    unsafe: bool
    apply: Callable[[_L], _L]

    @property
    def command(self) -> str:
        """The command that makes this repair."""
        return fix_command(self.unsafe)


def fix_command(unsafe: bool) -> str:
    """The command that makes safe repairs, or the one that makes all."""
    return "antiyoy fix --unsafe" if unsafe else "antiyoy fix"


class Rule(Generic[_L]):
    """A stable code, what it means, and how to find and fix it. Rules of spelling are found by ``damaged``.

    A ``local`` rule looks at one record at a time, so it holds even if other records could not be read.
    """

    def __init__(
        self,
        code: str,
        severity: Severity,
        text: str,
        formats: Collection[str] = tuple(LEVELS),
        find: Callable[[_L], Iterable[Finding]] | None = None,
        local: bool = False,
    ) -> None:
        self.code = code
        self.severity = severity
        self.formats = formats
        self.find = find
        self.local = local
        self.repairs: list[Repair[_L]] = []
        self._text = text
        RULES[code] = self

    @property
    def text(self) -> str:
        """What the game does, in the map maker's words."""
        return " ".join(self._text.split())

    def repair(
        self, description: str, *, unsafe: bool = False
    ) -> Callable[[Callable[[_L], _L]], Callable[[_L], _L]]:
        """Declare a function as a repair for this rule."""

        def register(function: Callable[[_L], _L]) -> Callable[[_L], _L]:
            self.repairs.append(Repair(description, unsafe, function))
            return function

        return register

    def findings(self, level: _L) -> Iterable[Finding]:
        """The places where the level breaks this rule."""
        return self.find(level) if self.find else ()

    def repair_for(self, finding: Finding) -> Repair[_L] | None:
        """The repair that covers a finding."""
        return next(
            (each for each in self.repairs if finding.repairable and (each.unsafe or finding.certain)), None
        )


RULES: dict[str, Rule[Any]] = {}


def rule(
    code: str, severity: Severity, *, local: bool = False
) -> Callable[[Callable[[_L], Iterable[Finding]]], Rule[_L]]:
    """Declare a rule. Its docstring explains it, and its argument's annotation names its formats."""

    def register(find: Callable[[_L], Iterable[Finding]]) -> Rule[_L]:
        annotation = inspect.get_annotations(find, eval_str=True)["level"]
        formats = [cls.format for cls in get_args(annotation) or [annotation]]
        return Rule(code, severity, find.__doc__ or "", formats, find, local)

    return register
