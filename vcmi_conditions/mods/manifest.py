"""What a mod.json says about other mods, and whether a set of mods satisfies everyone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

import attrs

from _lintkit.wording import series
from vcmi_conditions.errors import Finding, condition_error
from vcmi_conditions.logic.changes import smallest_changes
from vcmi_conditions.logic.cycles import strong_components
from vcmi_conditions.logic.evaluation import evaluate, reasons
from vcmi_conditions.mods.leaf import Mod, Version, is_between, parse_version, show_version
from vcmi_conditions.syntax.pointers import member
from vcmi_conditions.syntax.trees import read_tree
from vcmi_conditions.tree import AllOf, NoneOf, Tree

BUILT_IN = ("core", "vcmi")
"""The mods that come with the engine."""

_MOST_NAMED = 8


def _id(name: str) -> str:
    return name.lower()


def _ids(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(_id, names)))


def listed(value: Any, key: str) -> list[str]:
    """The strings in an array of a manifest."""
    items = member(value, key)
    return [item for item in items if isinstance(item, str)] if isinstance(items, list) else []


@attrs.frozen
class Manifest:
    """A mod, by its id: ``parent.child`` for a submod. ``engine`` holds the bounds of ``compatibility``."""

    id: str = attrs.field(converter=_id)
    version: str | None = None
    depends: tuple[str, ...] = attrs.field(default=(), converter=_ids)
    conflicts: tuple[str, ...] = attrs.field(default=(), converter=_ids)
    soft_depends: tuple[str, ...] = attrs.field(default=(), converter=_ids)
    requirements: Tree[Mod] | None = None
    engine: tuple[Version | None, Version | None] = (None, None)

    @classmethod
    def from_json(cls, mod_id: str, value: Any) -> Self:
        """The manifest in the value of a mod.json. What the engine ignores is left out."""
        version, tree = member(value, "version"), member(value, "requirements")
        findings: list[Finding] = []
        return cls(
            mod_id,
            version if isinstance(version, str) else None,
            listed(value, "depends"),
            listed(value, "conflicts"),
            listed(value, "softDepends"),
            None if tree is None else read_tree(tree, Mod, findings),
            (
                parse_version(member(value, "compatibility", "min")),
                parse_version(member(value, "compatibility", "max")),
            ),
        )

    @property
    def needs(self) -> tuple[str, ...]:
        """``depends``, and a submod's direct and top-level parents."""
        parents = [self.id.partition(".")[0], self.id.rpartition(".")[0]] if "." in self.id else []
        return _ids([*parents, *self.depends])

    @property
    def condition(self) -> Tree[Mod]:
        """Everything as one tree: ``allOf(needs…, noneOf(conflicts…), requirements)``."""
        tree: Tree[Mod] = AllOf(*map(Mod, self.needs))
        if self.conflicts:
            tree &= NoneOf(*map(Mod, self.conflicts))
        return tree if self.requirements is None else tree & self.requirements


def unmet(mods: Iterable[Manifest], engine: str | None = None) -> dict[str, list[str]]:
    """Why each of these mods would not load with the others active. Empty if everyone is satisfied.

    ``engine`` is the version of VCMI; without it, ``compatibility`` is not tested.
    """
    active = {name: Manifest(name, engine) for name in BUILT_IN} | {mod.id: mod for mod in mods}
    version = parse_version(engine)
    if engine is not None and version is None:
        raise condition_error("bad-version", "the engine's version is one to three numbers, such as 1.7.5")
    problems: defaultdict[str, list[str]] = defaultdict(list)
    for mod in active.values():
        problems[mod.id] += _own_problems(mod, active, version)
        for rival in mod.conflicts:
            if rival in active and mod.id not in active[rival].conflicts:
                problems[rival].append(f"{mod.id} is active, and conflicts with it")
    needs = {mod.id: [name for name in mod.needs if name in active] for mod in active.values()}
    for group in strong_components(needs):
        for name in group:
            if len(group) > 1 or name in needs[name]:
                problems[name].append(describe_cycle(group))
            else:
                problems[name] += [
                    f"it needs {each}, which does not load" for each in needs[name] if problems[each]
                ]
    return {name: problems[name] for name in active if problems[name]}


def describe_cycle(group: list[str]) -> str:
    """What is wrong with mods that depend on one another."""
    names = [*sorted(group[:_MOST_NAMED]), *["others"] * (len(group) > _MOST_NAMED)]
    return f"{series(names)} depend on one another" if len(group) > 1 else "it depends on itself"


def _own_problems(mod: Manifest, active: Mapping[str, Manifest], engine: Version | None) -> Iterator[str]:
    low, high = mod.engine
    same_major = engine and all(bound[0] == engine[0] for bound in mod.engine if bound)
    if engine and not (same_major and is_between(engine, low, high)):
        bounds = [
            f"{word} {show_version(bound)}" for word, bound in (("from", low), ("up to", high)) if bound
        ]
        yield f"it is made for VCMI {' '.join(bounds)}, not {show_version(engine)}"
    yield from (f"it needs {name}, which is not active" for name in mod.needs if name not in active)
    yield from (f"it conflicts with {name}, which is active" for name in mod.conflicts if name in active)

    def holds(leaf: Mod) -> bool:
        return leaf.id in active and leaf.accepts(active[leaf.id].version)

    def fact(leaf: Mod) -> str:
        if leaf.id not in active:
            return f"{leaf.id} is not active"
        if leaf.minimum or leaf.maximum:
            return f"the version of {leaf.id} is {active[leaf.id].version or 'unknown'}"
        return f"{leaf.id} is active"

    if mod.requirements is not None and not evaluate(mod.requirements, holds):
        facts = series(dict.fromkeys(map(fact, reasons(mod.requirements, holds))))
        ways = smallest_changes(mod.requirements, holds, limit=3)
        cures = "; or if ".join(series(leaf.describe(value) for leaf, value in way.items()) for way in ways)
        yield (
            f"its requirements fail, as {facts}; they hold if {cures}"
            if ways
            else "its requirements can never hold"
        )
