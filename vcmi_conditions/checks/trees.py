"""Rules for the logic of any tree."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from _lintkit.diagnostics import Severity
from _lintkit.wording import did_you_mean, quote
from vcmi_conditions.checks.objectives import unknown_field
from vcmi_conditions.checks.rule_set import RuleSet, Violation
from vcmi_conditions.errors import TOO_COMPLEX, JsonPath
from vcmi_conditions.logic.circuit import TRUE, Circuit
from vcmi_conditions.logic.solver import Budget, TooComplexError, constant_value
from vcmi_conditions.mods.leaf import BOUNDS
from vcmi_conditions.repairs import Wrap
from vcmi_conditions.syntax.trees import with_paths
from vcmi_conditions.tree import Leaf, NoneOf, Operator, Tree

CHECK_STEPS = 100_000


class TreeAnalysis:
    """A tree, and the kind of place where it stands."""

    def __init__(self, tree: Tree[Any], kind: str) -> None:
        self.tree = tree
        self.kind = kind
        self.operators: list[tuple[JsonPath, Operator[Any]]] = []
        self.leaves: list[tuple[JsonPath, Any]] = []
        for path, node in with_paths(tree):
            (self.operators if isinstance(node, Operator) else self.leaves).append((path, node))
        self.gave_up = False

    @cached_property
    def constants(self) -> list[tuple[JsonPath, Tree[Any], bool]]:
        """The innermost nodes that always have one value, unless they plainly are meant to."""
        found: list[tuple[JsonPath, Tree[Any], bool]] = []
        if self._may_have_constants():
            budget = Budget(CHECK_STEPS, nodes=len(self.leaves) + len(self.operators))
            try:
                self._find_constants(self.tree, (), Circuit(), budget, found)
            except TooComplexError:
                self.gave_up = True
        return [each for each in found if not self._is_deliberate(*each)]

    def _may_have_constants(self) -> bool:
        """False if every leaf is independent of the others, so that the solver is not needed."""
        claims = [leaf.ranges() for _, leaf in self.leaves]
        ranges = [each for claim in claims for each in claim]
        shared = len({each.quantity for each in ranges}) < len(ranges)
        closed = any(each.low is not None and each.high is not None for each in ranges)
        return shared or closed or not all(claims) or not all(node.operands for _, node in self.operators)

    def _find_constants(
        self, node: Tree[Any], path: JsonPath, circuit: Circuit, budget: Budget, found: list[Any]
    ) -> int:
        before = len(found)
        if isinstance(node, Operator):
            numbered = enumerate(node.operands, 1)
            inner = [self._find_constants(each, (*path, at), circuit, budget, found) for at, each in numbered]
            literal = circuit.combine(node, inner)
            if len(found) > before or len(inner) == 1:
                return literal
        elif abs(literal := circuit.literal(node)) != TRUE:
            return literal
        if (value := constant_value(circuit, literal, budget)) is not None:
            found.append((path, node, value))
        return literal

    def _is_deliberate(self, path: JsonPath, node: Tree[Any], value: bool) -> bool:
        if isinstance(node, Leaf):
            return node.name == "constValue"
        # An empty operator is how one says "no requirement", or "never this sprite".
        return not node.operands and self.kind != "event" and (value or (not path and "filter" in self.kind))


TREES = RuleSet[TreeAnalysis]()


@TREES.rule("contradiction", Severity.WARNING)
def contradiction(subject: TreeAnalysis) -> Iterator[Violation]:
    """A tree, or a part of one, can never be true."""
    for path, node, value in subject.constants:
        if not value:
            yield Violation(path, f"this {node.name} can never be true{_because(node)}")


@TREES.rule("tautology", Severity.WARNING)
def tautology(subject: TreeAnalysis) -> Iterator[Violation]:
    """A tree, or a part of one, is always true."""
    for path, node, value in subject.constants:
        if value:
            yield Violation(path, f"this {node.name} is always true{_because(node)}")


def _because(node: Tree[Any]) -> str:
    if isinstance(node, Operator):
        return ", whatever its leaves are" if node.operands else ", as it has no operands"
    return f": it asks whether {node.describe()}"


@TREES.also(TOO_COMPLEX)
def too_complex(subject: TreeAnalysis) -> Iterator[Violation]:
    if subject.gave_up:
        yield Violation((), "this tree is too complex to test for contradictions and tautologies")


@TREES.rule("repeated-operand", Severity.WARNING)
def repeated_operand(subject: TreeAnalysis) -> Iterator[Violation]:
    """An operand stands twice in one operator; most often one was meant to be another."""
    for path, node in subject.operators:
        first: dict[Tree[Any], int] = {}
        for at, operand in enumerate(node.operands, 1):
            if first.setdefault(operand, at) != at:
                message = f"this repeats operand {first[operand]} of the same {node.name}, and adds nothing"
                yield Violation((*path, at), message, "if it was meant to test something else, change it")


@TREES.rule("nested-none-of", Severity.WARNING)
def nested_none_of(subject: TreeAnalysis) -> Iterator[Violation]:
    """The engine reads a `noneOf` directly in a `noneOf` as its opposite. A note outside `requires`."""
    matters = subject.kind in ("building", "generic")
    effect = "the engine merges the two, which reverses this one" if matters else "a double negative"
    fix = 'wrap it in "allOf", or run vcmi-conditions simplify'
    for path, node in subject.operators:
        for at, operand in enumerate(node.operands if isinstance(node, NoneOf) else (), 1):
            if isinstance(operand, NoneOf):
                message = f"noneOf directly inside noneOf: {effect}"
                repair = Wrap("allOf", safe=True) if matters else None
                yield Violation((*path, at), message, fix, harmless=not matters, repair=repair)


@TREES.also(unknown_field)
def field_of_other_leaf(subject: TreeAnalysis) -> Iterator[Violation]:
    if subject.kind in ("building", "town-filter", "mod"):
        known = BOUNDS if subject.kind == "mod" else ()
        for path, leaf in subject.leaves:
            for field in leaf.fields:
                if field not in known:
                    hint = did_you_mean(field, known) or did_you_mean(field + "imum", known)
                    yield Violation((*path, 1, field), f"the field {quote(field)} means nothing here{hint}")
