"""Which mods of a set the engine loads, in which order, and why it leaves out each of the others."""

from collections.abc import Container, Iterable, Iterator
from itertools import accumulate

from _lintkit.wording import series
from vcmi_conditions.english import some_of
from vcmi_conditions.errors import condition_error, require_type, tuple_of
from vcmi_conditions.logic.changes import smallest_changes
from vcmi_conditions.logic.cycles import cycles, strong_components
from vcmi_conditions.logic.evaluation import evaluate, reasons
from vcmi_conditions.mods.leaf import Mod, is_between, parse_version, show_version
from vcmi_conditions.mods.manifest import BUILT_IN, DEFAULT_LANGUAGE, Manifest
from vcmi_conditions.mods.rounds import Rounds
from vcmi_conditions.tree import Tree

_DEEPEST_SUBMOD = 16


def load_order(
    manifests: Iterable[Manifest], engine: str | None = None, *, language: str = DEFAULT_LANGUAGE
) -> list[str]:
    """Return the ids of the given mods that load, in the engine's order.

    Every top-level mod is switched on, and the submods are as they start. ``engine`` is the version of VCMI;
    without it, ``compatibility`` is not tested. ``language`` is the player's.
    """
    manifests = tuple_of(manifests, Manifest, "manifests", "a list of Manifest values")
    return Resolution(manifests, engine, language).order


def unmet(
    mods: Iterable[Manifest], engine: str | None = None, *, language: str = DEFAULT_LANGUAGE
) -> dict[str, list[str]]:
    """Return why each mod would not load with the others, causes first. It is empty if all load.

    A mod that the engine is meant to leave off is not listed. The arguments are as for ``load_order``.
    """
    return Resolution(tuple_of(mods, Manifest, "mods", "a list of Manifest values"), engine, language).failed


def stand_ins(ids: Iterable[str]) -> dict[str, Manifest]:
    """Return a mod with no needs of its own for each id, and for each of its parents."""
    paths = (name.split(".", _DEEPEST_SUBMOD) for name in ids)
    return {name: Manifest(name) for steps in paths for name in accumulate(steps, "{}.{}".format)}


def describe_cycle(group: list[str], *, soft: bool = False) -> str:
    """Return a clause about a circle of mods. It is ``soft`` if it runs through softDepends."""
    if len(group) == 1:
        return "it waits for itself" if soft else "it depends on itself"
    problem = "wait for one another through softDepends" if soft else "depend on one another"
    return f"{some_of(group)} {problem}"


class Resolution:
    """The engine's two passes through a set of mods, and the reasons of each mod that does not load.

    ``without`` are mods that are on the disk, and that the player has switched off.
    """

    def __init__(
        self,
        mods: Iterable[Manifest],
        engine: str | None = None,
        language: str = DEFAULT_LANGUAGE,
        without: Iterable[str] = (),
    ) -> None:
        require_type(engine, str | None, "engine")
        require_type(language, str, "language")
        self._engine, self._language = parse_version(engine), language
        if engine is not None and self._engine is None:
            message = "the engine's version is one to three numbers, such as 1.7.5"
            raise condition_error("bad-version", message)
        given = {mod.id: mod for mod in sorted(mods, key=lambda mod: mod.id)}
        self.on_disk = {*given, *BUILT_IN, *without}
        self.failed: dict[str, list[str]] = {mod.id: [mod.skipped] for mod in given.values() if mod.skipped}
        """The reasons of each mod that is switched on and does not load."""
        self.switched_off: dict[str, list[str]] = {}
        """The reasons of each mod that the engine is meant to leave off, which is no failure."""
        self.lacking: dict[str, list[str]] = {}
        """For each mod that fails only for want of mods that are not on the disk, those mods."""
        self.circles: dict[str, list[str]] = {}
        """For each mod that fails by waiting in a circle, the mods of that circle."""
        self._mods = {name: Manifest(name, engine) for name in BUILT_IN}
        self._mods |= {name: mod for name, mod in given.items() if not mod.skipped}
        self._on = {name: mod for name, mod in self._mods.items() if not (mod.parent and mod.keep_disabled)}
        self._unfit = {name: why for name, mod in self._mods.items() if (why := list(self._misfits(mod)))}

        first = Rounds(self._in_active_mods(self._on, self._on), self._unfit)
        tried_again = {
            name: mod
            for name, mod in self._mods.items()
            if name in first.loaded or mod.is_compatibility_patch
        }
        second = Rounds(self._in_active_mods(tried_again, first.loaded), self._unfit)
        self._loaded = second.loaded
        self.order = [name for name in second.loaded if name in given and name not in self.failed]
        """The given mods that load."""
        self._find_reasons(first, second)
        if self.lacking:
            self._find_hidden_circles()

    def conflicting_pairs(self) -> Iterator[tuple[str, str]]:
        """Yield the mods that both load in spite of a conflict, since they load in the same round."""
        for name in self._loaded:
            for other in self._mods[name].conflicts:
                if other in self._loaded and (name < other or name not in self._mods[other].conflicts):
                    yield name, other

    @staticmethod
    def _in_active_mods(mods: dict[str, Manifest], active: Container[str]) -> dict[str, Manifest]:
        return {name: mod for name, mod in mods.items() if mod.top_level in active}

    def _is_for_other_language(self, mod: Manifest) -> bool:
        return mod.mod_type == "Translation" and mod.language != self._language

    def _misfits(self, mod: Manifest) -> Iterator[str]:
        """Yield why a mod cannot load in any round."""
        if self._is_for_other_language(mod):
            yield f"it is a translation into {mod.language}"
        engine, (low, high) = self._engine, mod.engine
        same_major = engine and all(bound[0] == engine[0] for bound in mod.engine if bound)
        if engine and not (same_major and is_between(engine, low, high)):
            bounds = {"from": low, "up to": high}
            versions = " ".join(f"{word} {show_version(each)}" for word, each in bounds.items() if each)
            yield f"it is made for VCMI {versions}, not {show_version(engine)}"
        if mod.requirements is not None and not evaluate(mod.requirements, self._holds):
            yield self._explain(mod.requirements)

    def _find_reasons(self, first: Rounds, second: Rounds) -> None:
        """Sort the mods that do not load into ``failed`` and ``switched_off``, each after its causes."""
        unloaded = {name: mod for name, mod in self._mods.items() if name not in second.loaded}
        last_pass = {name: second if name in second.mods else first for name in unloaded}
        circles = _circles(first) | _circles(second)
        causes = {
            name: [each for each in (*mod.needs, *mod.soft_depends) if each in unloaded]
            for name, mod in unloaded.items()
        }
        for group in strong_components(causes):
            # Within a circle of causes, those that the first pass has decided come first.
            for name in sorted(group, key=lambda name: (name not in first.round_of, name)):
                mod = unloaded[name]
                if mod.parent in self.switched_off:
                    self.switched_off[name] = [f"it is part of {mod.parent}"]
                elif name not in self._on and not mod.is_compatibility_patch:
                    self.switched_off[name] = ["it has keepDisabled"]
                elif name in circles:
                    self.circles[name], is_soft = circles[name]
                    self._reject(mod, [describe_cycle(self.circles[name], soft=is_soft)])
                else:
                    self._reject(mod, list(self._reasons(mod, last_pass[name])))
                    if name in self.failed and name not in self._unfit:
                        self._note_if_lacking(mod)

    def _find_hidden_circles(self) -> None:
        """Take the mods out of ``lacking`` that would wait in a circle even if the absent ones were there."""
        supplied = stand_ins(each for names in self.lacking.values() for each in names) | self._on
        for name, (circle, is_soft) in _circles(Rounds(supplied, self._unfit)).items():
            if self.lacking.pop(name, None):
                self.failed[name].append(describe_cycle(circle, soft=is_soft))

    def _reject(self, mod: Manifest, reasons: list[str]) -> None:
        if mod.is_compatibility_patch or self._is_for_other_language(mod):
            self.switched_off[mod.id] = reasons
        else:
            self.failed[mod.id] = reasons

    def _note_if_lacking(self, mod: Manifest) -> None:
        """Add a mod to ``lacking`` if each mod that it misses is absent, or is in ``lacking`` itself."""
        absent: list[str] = []
        for name in (each for each in mod.needs if each not in self._loaded):
            if name in self.lacking:
                absent += self.lacking[name]
            elif name.partition(".")[0] not in self.on_disk:  # A mod on the disk has all its submods there.
                absent.append(name)
            else:
                return
        if absent:
            self.lacking[mod.id] = list(dict.fromkeys(absent))

    def _reasons(self, mod: Manifest, rounds: Rounds) -> Iterator[str]:
        """Yield why a mod did not load in a pass."""
        yield from self._unfit.get(mod.id, ())
        unloaded = [name for name in mod.needs if name not in rounds.loaded]
        for name in unloaded:
            if name not in self.on_disk:
                yield f"it needs {name}, which is not on the disk"
            elif name in self.switched_off or not (name in self._on or name in self.failed):
                yield f"it needs {name}, which stays switched off"
            else:
                yield f"it needs {name}, which does not load"
        for name in rounds.lost_to.get(mod.id, ()):
            verb = "loads" if name in rounds.loaded else "fails, but is decided"
            if name in mod.conflicts:
                yield f"it conflicts with {name}, which {verb} first"
            else:
                yield f"{name} {verb} first, and conflicts with it"
        if not unloaded and mod.id not in rounds.round_of:
            awaited = (
                each for each in mod.soft_depends if each in rounds.mods and each not in rounds.round_of
            )
            yield f"it waits for {next(awaited, mod.top_level)}, which is never decided"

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


def _circles(rounds: Rounds) -> dict[str, tuple[list[str], bool]]:
    """Return for each mod that waits in a circle its mods, and whether it runs through softDepends."""
    waiting = {name: mod for name, mod in rounds.mods.items() if name not in rounds.round_of}
    needs = {name: [each for each in mod.needs if each in waiting] for name, mod in waiting.items()}
    soft = {name: [each for each in mod.soft_depends if each in waiting] for name, mod in waiting.items()}
    hard = cycles(needs)
    in_any = cycles({name: needs[name] + soft[name] for name in waiting})
    return {name: (hard.get(name, circle), name not in hard) for name, circle in in_any.items()}
