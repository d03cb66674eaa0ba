"""``loads`` and ``from_json``: one tree from text or from a JSON value."""

from typing import Any, Literal, overload

from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.limits import MOST_PER_RULE
from _lintkit.wording import series
from vcmi_conditions.buildings.leaf import Building
from vcmi_conditions.documents.archive import Archive, is_archive
from vcmi_conditions.documents.source import Source, as_errors
from vcmi_conditions.documents.tree_locations import KINDS, LEAVES, TreeLocation, guess_kind, require_kind
from vcmi_conditions.errors import ConditionError, Finding, condition_error, require_type
from vcmi_conditions.mods.leaf import Mod
from vcmi_conditions.objectives.leaf import Objective
from vcmi_conditions.syntax.json_values import to_pointer
from vcmi_conditions.syntax.trees import read_tree
from vcmi_conditions.tree import Leaf, Tree


@overload
def loads(text: str | bytes, kind: Literal["generic"] | None = None) -> Tree[Leaf]: ...
@overload
def loads(text: str | bytes, kind: Literal["objective"]) -> Tree[Objective]: ...
@overload
def loads(text: str | bytes, kind: Literal["building"]) -> Tree[Building]: ...
@overload
def loads(text: str | bytes, kind: Literal["mod"]) -> Tree[Mod]: ...
def loads(text: str | bytes, kind: str | None = None) -> Tree[Any]:
    """Return the one tree in a text in the engine's dialect, alone or under keys such as ``"requires" :``.

    ``kind`` is that of the leaves. By default the keys tell it, or it is guessed from the leaves.
    Leaves that do not fit the guess are plain ones.
    A mistake whose meaning is certain is accepted (``check`` reports it). Any other raises ConditionError.
    """
    require_type(text, str | bytes, "text", "str or bytes (from_json takes a value)")
    archive = Archive(text) if isinstance(text, bytes) and is_archive(text) else None
    source = Source(text, kind=kind, as_meant=True, archive=archive)
    if uncertain := [problem for problem in source.problems if not problem.certain]:
        raise as_errors(source.report_problems(uncertain))
    location = _only_location(source)
    return tree_at(source, location, _leaf_class(kind, location))


@overload
def from_json(value: Any, kind: Literal["generic"] | None = None) -> Tree[Leaf]: ...
@overload
def from_json(value: Any, kind: Literal["objective"]) -> Tree[Objective]: ...
@overload
def from_json(value: Any, kind: Literal["building"]) -> Tree[Building]: ...
@overload
def from_json(value: Any, kind: Literal["mod"]) -> Tree[Mod]: ...
def from_json(value: Any, kind: str | None = None) -> Tree[Any]:
    """Return the tree in nested lists, as ``loads`` does that in a text."""
    findings: list[Finding] = []
    tree = read_tree(value, _leaf_class(kind, TreeLocation((), "generic", value)), findings)
    if findings or tree is None:
        raise ConditionError(map(_without_text, findings[:MOST_PER_RULE]))
    return tree


def refuse_limiter(source: Source, location: TreeLocation) -> None:
    """Raise ConditionError if a location holds a bonus limiter."""
    if location.kind == "limiter":
        message = "this is a bonus limiter, which looks like a tree but is another grammar"
        raise condition_error("not-a-tree", message, file=source.name, path=to_pointer(location.path) or None)


def tree_at(source: Source, location: TreeLocation, leaf: type[Leaf]) -> Tree[Any]:
    """Return the tree at a location. Raises ConditionError if its meaning is not certain."""
    refuse_limiter(source, location)
    findings: list[Finding] = []
    tree = read_tree(location.value, leaf, findings, location.path)
    if findings or tree is None:
        raise as_errors(map(source.report, findings[:MOST_PER_RULE]))
    return tree


def _leaf_class(kind: str | None, location: TreeLocation) -> type[Leaf]:
    require_kind(kind)
    if kind is not None:
        return LEAVES[KINDS[kind]]
    if location.kind != "generic":
        return LEAVES.get(location.kind, Leaf)
    guessed, findings = LEAVES.get(guess_kind(location.value), Leaf), list[Finding]()
    if guessed is not Leaf:
        read_tree(location.value, guessed, findings)
    return Leaf if findings else guessed


def _only_location(source: Source) -> TreeLocation:
    if not isinstance(source.value, dict):
        is_limiter = any(each.kind == "limiter" and len(each.value) > 1 for each in source.locations)
        return TreeLocation((), "limiter" if is_limiter else "generic", source.value)
    if len(pointers := list(source.trees)) > 1:
        places = series([*pointers[:3], "more"] if len(pointers) > 3 else pointers)
        message = f"this text holds {len(pointers)} trees, at {places}; read it as a Document"
        raise condition_error("several-trees", message)
    if pointers:
        return source.trees[pointers[0]]
    if source.parsed.is_fragment and len(source.value) == 1:
        ((key, value),) = source.value.items()
        return TreeLocation((key,), "generic", value)
    return TreeLocation((), "generic", source.value)


def _without_text(finding: Finding) -> Diagnostic:
    pointer = to_pointer(finding.path)
    message = f"{finding.message} (at {pointer})" if pointer else finding.message
    return Diagnostic(finding.rule.code, Severity.ERROR, message, fix=finding.fix, path=pointer or None)
