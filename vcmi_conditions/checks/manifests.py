"""Rules for a mod.json."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from _lintkit.diagnostics import Severity
from _lintkit.wording import closest, quote
from vcmi_conditions.checks.headers import ignored_key
from vcmi_conditions.checks.rule_set import RuleSet, Violation
from vcmi_conditions.checks.spelling import misspelt_key
from vcmi_conditions.checks.trees import repeated_operand
from vcmi_conditions.documents.file_groups import FileGroup, Relations
from vcmi_conditions.documents.mod_files import MANIFEST
from vcmi_conditions.english import suggest
from vcmi_conditions.errors import JsonPath
from vcmi_conditions.mods.leaf import is_between, parse_version
from vcmi_conditions.mods.manifest import Manifest, folder_problem, numbered
from vcmi_conditions.mods.resolution import describe_cycle
from vcmi_conditions.repairs import Quote, Replace, Wrap
from vcmi_conditions.syntax.json_values import elements, is_number, members, type_name
from vcmi_conditions.syntax.trees import WRONG_TYPE

_LISTS = ("depends", "conflicts", "softDepends")
_MISTAKEN_KEYS = {"depend": "depends", "dependencies": "depends", "conflict": "conflicts"}
_MOST_HINTS = 20
_BREAK_CIRCLE = "remove one of the softDepends"


class CheckedMod(NamedTuple):
    """A mod.json, the files of its mod, and the other mods at hand."""

    value: dict[str, Any]
    manifest: Manifest
    group: FileGroup
    relations: Relations

    def ids(self, key: str) -> list[tuple[int, str]]:
        """Return the index and id of each string in one of the lists."""
        return [(index, name.lower()) for index, name in numbered(self.value, key)]


MANIFESTS = RuleSet[CheckedMod]()


@MANIFESTS.also(WRONG_TYPE)
def wrong_types(mod: CheckedMod) -> Iterator[Violation]:
    for key in _LISTS:
        items = mod.value.get(key)
        if items is not None and not isinstance(items, list):
            message = f"{key} is {type_name(items)}; the engine reads only an array of mod ids"
            yield Violation((key,), message, repair=Wrap() if items and isinstance(items, str) else None)
        for index, item in enumerate(elements(items)):
            if not isinstance(item, str):
                message = f"{key} holds {type_name(item)}; the engine reads only mod ids, no trees"
                yield Violation((key, index), message)


@MANIFESTS.also(ignored_key)
def misspelt_keys(mod: CheckedMod) -> Iterator[Violation]:
    for key in mod.value:
        yield from misspelt_key((key,), (*_LISTS, "compatibility", "modType", "keepDisabled"), _MISTAKEN_KEYS)


@MANIFESTS.also(repeated_operand)
def repeated_id(mod: CheckedMod) -> Iterator[Violation]:
    for key in _LISTS:
        first: dict[str, int] = {}
        for index, name in mod.ids(key):
            if first.setdefault(name, index) != index:
                yield Violation((key, index), f"{quote(name)} is in {key} twice", harmless=True)


@MANIFESTS.rule("bad-version", Severity.WARNING)
def bad_version(mod: CheckedMod) -> Iterator[Violation]:
    """A bound of `compatibility` that is not one to three numbers in a string is ignored."""
    for key, bound in members(mod.value, "compatibility").items():
        if key in ("min", "max") and bound not in (None, "") and parse_version(bound) is None:
            message = f"the engine ignores this {key}, as it is not a version"
            repair = Quote() if is_number(bound) and parse_version(str(bound)) else None
            fix = 'write one to three numbers in quotes: "1.6.0"'
            yield Violation(("compatibility", key), message, fix, repair=repair)


def _never_loads(mod: CheckedMod, path: JsonPath, cause: str, fix: str | None = None) -> Violation:
    """Return the violation. It is a note for a Compatibility submod, which is on only if it can load."""
    message = f"the mod can never load: {cause}"
    return Violation(path, message, fix, harmless=mod.manifest.is_compatibility_patch)


def _conflicts_with_needed(mod: CheckedMod) -> Iterator[tuple[JsonPath, str]]:
    """Yield the place and a clause for each conflict with a mod that this one needs."""
    rivals = {other.id for other in mod.relations.conflicts_with_needed(mod.group)}
    needs = {"core", *mod.manifest.needs, *rivals}
    for index, name in mod.ids("conflicts"):
        if name in needs:
            yield ("conflicts", index), f"it both needs {quote(name)} and conflicts with it"
    for name in sorted(rivals.difference(mod.manifest.conflicts)):
        yield ("depends",), f"it needs {name}, which conflicts with it"


def _soft_circles(mod: CheckedMod) -> Iterator[tuple[JsonPath, list[str]]]:
    """Yield the place of each soft dependency that closes a circle, and the mods of that circle."""
    cycles = mod.relations.all_cycles
    if (circle := cycles.get(mod.manifest.id)) and mod.manifest.id not in mod.relations.hard_cycles:
        for index, name in mod.ids("softDepends"):
            if cycles.get(name) is circle:
                yield ("softDepends", index), circle


@MANIFESTS.rule("conflicts-with-dependency", Severity.WARNING)
def conflicts_with_dependency(mod: CheckedMod) -> Iterator[Violation]:
    """A mod conflicts with one that it needs, and loads only while the two share a round."""
    conflicts = list(_conflicts_with_needed(mod))
    if conflicts and mod.relations.loads_with_needed(mod.group):
        for path, cause in conflicts:
            yield Violation(path, f"{cause}; it loads only as the engine decides both in one round")


@MANIFESTS.rule("mod-never-loads", Severity.ERROR)
def mod_never_loads(mod: CheckedMod) -> Iterator[Violation]:
    """A mod has no `modType`, loses a conflict with what it needs, waits in a circle, or fits no engine."""
    manifest, source = mod.manifest, mod.group.source
    if source and source.file_name == MANIFEST and mod.value.get("modType") is None:
        fix = 'add one, such as "modType" : "Other"'
        yield _never_loads(mod, (), "the engine skips a mod without a modType", fix)
    if manifest.parent and (problem := folder_problem(mod.group.folder_name or "")):
        yield _never_loads(mod, (), problem, "rename the folder")
    conflicts = list(_conflicts_with_needed(mod))
    if conflicts and not mod.relations.loads_with_needed(mod.group):
        yield from (_never_loads(mod, path, cause) for path, cause in conflicts)
    for path, circle in _soft_circles(mod):
        if manifest.id in mod.relations.as_shipped(manifest).circles:
            yield _never_loads(mod, path, describe_cycle(circle, soft=True), _BREAK_CIRCLE)
    if hard_circle := mod.relations.hard_cycles.get(manifest.id):
        yield _never_loads(mod, ("depends",), describe_cycle(hard_circle))
    low, high = manifest.engine
    if low and high and not (low[0] == high[0] and is_between(low, None, high)):
        cause = "no version lies between min and max and shares their first number"
        yield _never_loads(mod, ("compatibility",), cause)


@MANIFESTS.also(mod_never_loads)
def missing_submod(mod: CheckedMod) -> Iterator[Violation]:
    top, by_id = mod.manifest.id.partition(".")[0], mod.relations.by_id
    submods = [(at, name) for at, name in mod.ids("depends") if name.startswith(f"{top}.")]
    absent = [(at, name) for at, name in submods if name not in by_id]
    if not (absent and mod.group.folder_name):
        return
    family = [name for name in by_id if name.partition(".")[0] == top]
    if any(group.is_excerpt for name in family for group in by_id[name]):
        return
    siblings = [name.removeprefix(top) for name in family if name != mod.manifest.id]
    for index, name in absent[:_MOST_HINTS]:
        meant = top + near if (near := closest(name.removeprefix(top), siblings)) else None
        cause = f"{top} has no submod {quote(name.partition('.')[2])}{suggest(meant)}"
        yield _never_loads(mod, ("depends", index), cause)._replace(repair=Replace(meant) if meant else None)


@MANIFESTS.rule("soft-depends-cycle", Severity.WARNING)
def soft_depends_cycle(mod: CheckedMod) -> Iterator[Violation]:
    """Mods wait for one another through `softDepends`, so none of them loads while all are switched on."""
    for path, circle in _soft_circles(mod):
        if mod.manifest.id not in mod.relations.as_shipped(mod.manifest).circles:
            message = f"{describe_cycle(circle, soft=True)}, so none loads while all are switched on"
            yield Violation(path, message, _BREAK_CIRCLE)


@MANIFESTS.rule("skipped-folder", Severity.WARNING)
def skipped_folder(mod: CheckedMod) -> Iterator[Violation]:
    """The engine skips a mod whose folder has a dot in its name, or a reserved name such as `config`."""
    if not mod.manifest.parent and (problem := folder_problem(mod.group.folder_name or "")):
        yield Violation((), problem, "install the mod in a folder of another name")


@MANIFESTS.rule("missing-file", Severity.WARNING)
def missing_file(mod: CheckedMod) -> Iterator[Violation]:
    """A file that `mod.json` lists is absent. One note if most are, as in an excerpt of a mod."""
    group = mod.group
    if group.is_excerpt:
        total = len(group.absent) + len(group.present)
        share = f"{len(group.absent):,} of the {total:,} listed files"
        message = f"{share} are absent, so this is taken as part of a mod"
        yield Violation(next(iter(group.absent)), message, harmless=True)
        return
    for number, (path, name) in enumerate(group.absent.items()):
        meant = closest(name, group.unlisted) if number < _MOST_HINTS else None
        if meant and meant.startswith("../"):
            message = f"the engine does not find {quote(meant.removeprefix('../'), 200)}"
            has_mounts = mod.value.get("filesystem") is not None
            fix = 'mount its folder under "filesystem"' if has_mounts else "move it into the content folder"
            yield Violation(path, message, fix)
            continue
        message = f"there is no {quote(name, 200)} in the mod's content, so the engine loads nothing from it"
        yield Violation(path, message + suggest(meant), repair=Replace(meant) if meant else None)
