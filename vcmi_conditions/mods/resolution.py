"""Which mods of a set the engine loads, and why it leaves out each of the others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from _lintkit.wording import series
from vcmi_conditions.english import some_of
from vcmi_conditions.errors import condition_error, require_type, tuple_of
from vcmi_conditions.logic.changes import smallest_changes
from vcmi_conditions.logic.cycles import cycles, strong_components
from vcmi_conditions.logic.evaluation import evaluate, reasons
from vcmi_conditions.mods.leaf import Mod, is_between, parse_version, show_version
from vcmi_conditions.mods.manifest import BUILT_IN, Manifest
from vcmi_conditions.tree import Tree


def unmet(mods: Iterable[Manifest], engine: str | None = None) -> dict[str, list[str]]:
    """Return why each mod would not load with the others, causes first. It is empty if all load.

    A submod that the engine leaves switched off is not listed. ``engine`` is the version of VCMI; without
    it, ``compatibility`` is not tested.
    """
    return Resolution(mods, engine).failed


def describe_cycle(group: list[str], *, soft: bool = False) -> str:
    """Return a clause about a circle of mods. It is ``soft`` if it runs through softDepends."""
    if len(group) == 1:
        return "it waits for itself" if soft else "it depends on itself"
    problem = "wait for one another through softDepends" if soft else "depend on one another"
    return f"{some_of(group)} {problem}"


class Resolution:
    """Loads mods in rounds, as the engine does. A mod is decided one round after all that it waits for."""

    def __init__(self, mods: Iterable[Manifest], engine: str | None = None) -> None:
        require_type(engine, str | None, "engine")
        self._engine = parse_version(engine)
        if engine is not None and self._engine is None:
            message = "the engine's version is one to three numbers, such as 1.7.5"
            raise condition_error("bad-version", message)
        self.loaded = {"core": 0}
        """The round in which each mod loads."""
        self.failed: dict[str, list[str]] = {}
        """The reasons of each mod that is switched on and does not load."""
        self.switched_off: dict[str, list[str]] = {}
        """The reasons of each submod that the engine leaves off, which is no failure."""
        self._on = {name: Manifest(name, engine) for name in BUILT_IN}
        mods = tuple_of(mods, Manifest, "mods", "a list of Manifest values")
        for mod in sorted(mods, key=lambda mod: mod.id):
            if mod.skipped:
                self.failed[mod.id] = [mod.skipped]
            elif mod.parent and mod.keep_disabled:
                self.switched_off[mod.id] = ["it has keepDisabled"]
            elif mod.parent in self.switched_off:
                self.switched_off[mod.id] = [f"it is part of {mod.parent}"]
            else:
                self._on[mod.id] = mod
        self._conflicts: defaultdict[str, list[str]] = defaultdict(list)
        for mod in self._on.values():
            for other in mod.conflicts:
                self._conflicts[other].append(mod.id)
        self._reject_circles(self._run_rounds())

    def conflicting_pairs(self) -> Iterator[tuple[str, str]]:
        """Yield the mods that both load in spite of a conflict, since they load in the same round."""
        for name in self.loaded:
            for other in self._on[name].conflicts:
                if other in self.loaded and (name < other or name not in self._on[other].conflicts):
                    yield name, other

    def _run_rounds(self) -> dict[str, set[str]]:
        """Decide every mod that can be decided. Returns the others, each with those that it waits for."""
        waiting = {
            name: {each for each in (*mod.needs, *mod.soft_depends) if each in self._on and each != "core"}
            for name, mod in self._on.items()
            if name != "core"
        }
        followers: defaultdict[str, list[str]] = defaultdict(list)
        for name, others in waiting.items():
            for other in others:
                followers[other].append(name)
        due = {name for name in waiting if not waiting[name] or any(self._problems(self._on[name], 0))}
        number = 0
        while due:
            number += 1
            for name in sorted(due):
                del waiting[name]
                self._decide(name, list(self._problems(self._on[name], number)), number)
            decided, due = due, set()
            for name in decided:
                for follower in filter(waiting.__contains__, followers[name]):
                    waiting[follower].remove(name)
                    cannot_load = name not in self.loaded and name in self._on[follower].needs
                    if cannot_load or not waiting[follower]:
                        due.add(follower)
        return waiting

    def _reject_circles(self, waiting: dict[str, set[str]]) -> None:
        edges = {name: sorted(others) for name, others in waiting.items()}
        hard = cycles({name: [each for each in self._on[name].needs if each in waiting] for name in waiting})
        in_any = cycles(edges)
        for group in strong_components(edges):
            for name in sorted(group):
                if name in in_any:
                    causes = [describe_cycle(hard.get(name, in_any[name]), soft=name not in hard)]
                else:
                    causes = list(self._problems(self._on[name], 0))
                self._decide(name, causes or [f"it waits for {edges[name][0]}, which is never decided"], 0)

    def _decide(self, name: str, problems: list[str], number: int) -> None:
        mod = self._on[name]
        if not problems:
            self.loaded[name] = number
        elif mod.is_compatibility_patch or mod.parent in self.switched_off:
            self.switched_off[name] = problems
        else:
            self.failed[name] = problems

    def _problems(self, mod: Manifest, number: int) -> Iterator[str]:
        """Yield why a mod cannot load in this round, by what has been decided so far."""
        engine, (low, high) = self._engine, mod.engine
        same_major = engine and all(bound[0] == engine[0] for bound in mod.engine if bound)
        if engine and not (same_major and is_between(engine, low, high)):
            bounds = {"from": low, "up to": high}
            versions = " ".join(f"{word} {show_version(each)}" for word, each in bounds.items() if each)
            yield f"it is made for VCMI {versions}, not {show_version(engine)}"
        for name in mod.needs:
            if name in self.switched_off:
                yield f"it needs {name}, which stays switched off"
            elif name in self.failed and name != "core":
                yield f"it needs {name}, which does not load"
            elif name not in self._on:
                yield f"it needs {name}, which is not active"
        for name in dict.fromkeys([*mod.conflicts, *self._conflicts[mod.id]]):
            if self.loaded.get(name, number) < number:
                if name in mod.conflicts:
                    yield f"it conflicts with {name}, which loads first"
                else:
                    yield f"{name} loads first, and conflicts with it"
        if mod.requirements is not None and not evaluate(mod.requirements, self._holds):
            yield self._explain(mod.requirements)

    def _holds(self, leaf: Mod) -> bool:
        return leaf.id in self._on and leaf.accepts(self._on[leaf.id].version)

    def _explain(self, requirements: Tree[Mod]) -> str:
        def fact(leaf: Mod) -> str:
            if leaf.id not in self._on:
                return f"{leaf.id} is not active"
            if leaf.minimum or leaf.maximum:
                return f"the version of {leaf.id} is {self._on[leaf.id].version or 'unknown'}"
            return f"{leaf.id} is active"

        if not (ways := smallest_changes(requirements, self._holds, limit=3)):
            return "its requirements can never hold"
        facts = series(dict.fromkeys(map(fact, reasons(requirements, self._holds))))
        changes = "; or if ".join(series(leaf.describe(value) for leaf, value in way.items()) for way in ways)
        return f"its requirements fail, as {facts}; they hold if {changes}"
