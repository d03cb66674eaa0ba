"""Running the rules: on each file alone, and then on what the files add up to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from _lintkit.diagnostics import Diagnostic
from _lintkit.limits import MOST_PER_RULE
from vcmi_conditions.checks.events import SCENARIOS, Scenario
from vcmi_conditions.checks.headers import ignored_key
from vcmi_conditions.checks.manifests import MANIFESTS, ModFile
from vcmi_conditions.checks.objectives import (
    FIELDS_OF_OBJECTIVES,
    NAMES_OF_OBJECTIVES,
    MapContext,
    ObjectiveInMap,
)
from vcmi_conditions.checks.town_analysis import FILTERS, TownAnalysis
from vcmi_conditions.checks.towns import TOWNS
from vcmi_conditions.checks.trees import TREES, TreeAnalysis
from vcmi_conditions.documents.document import Document
from vcmi_conditions.documents.formats import open_source
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.town_merging import FileGroup, MergedTown, TownPart, merge_towns
from vcmi_conditions.documents.tree_locations import LEAVES, TreeLocation, event_sections, town_sections
from vcmi_conditions.errors import ConditionError, Finding, JsonPath
from vcmi_conditions.logic.cycles import strong_components
from vcmi_conditions.mods.manifest import Manifest
from vcmi_conditions.objectives.header import is_map_header
from vcmi_conditions.syntax.merging import is_array_edit
from vcmi_conditions.syntax.trees import read_tree
from vcmi_conditions.tree import Tree

_NEVER_READ = {
    "victory": "make it the condition of an event under triggeredEvents",
    "lose": "make it the condition of an event under triggeredEvents",
    "requirements": 'a building has "requires"; a mod has only the lists "depends" and "conflicts"',
}
_OVERRIDE_KEYS = ("victoryIconIndex", "victoryString", "defeatIconIndex", "defeatString")


def check(
    content: str | bytes | Document, kind: str | None = None, *, name: str | None = None
) -> list[Diagnostic]:
    """Everything that is wrong with one tree, file or .vmap, in written order. Bad content never raises.

    ``kind`` is for a tree with no keys around it, and is otherwise guessed. ``name`` is the file's.
    """
    try:
        source = content._source if isinstance(content, Document) else open_source(content, name, kind=kind)
    except ConditionError as error:
        return error.diagnostics
    return check_source(source)


def check_source(source: Source) -> list[Diagnostic]:
    """Everything that is wrong with a file that is checked without any other."""
    pack = FileGroup(is_core=True)
    if source.parsed.complete:
        pack.parts = [TownPart(source, section) for section in town_sections(source.value)]
    if source.is_manifest:
        pack.manifest, pack.source = Manifest.from_json("", source.value), source
    together, _ = check_together([pack], {source})
    return in_order(chain(check_alone(source), together.get(source, ())))


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The diagnostics of one file, by position."""
    return sorted(diagnostics, key=lambda each: (each.line or 0, each.column or 0))


def check_alone(source: Source) -> list[Diagnostic]:
    """The problems of the text, and the rules that need no other file. Half a file gets only the former."""
    diagnostics = source.report_problems(source.problems)
    if source.parsed.complete:
        diagnostics += _report(source, _findings(source)) + source.damage()
    return diagnostics + [each for scenario in source.scenarios.values() for each in check_alone(scenario)]


def check_together(
    packs: Sequence[FileGroup], checked: Collection[Source]
) -> tuple[dict[Source, list[Diagnostic]], set[str]]:
    """What the rules for towns and mods find in the checked files; and the towns that were given in part."""
    found: defaultdict[Source, dict[Finding, None]] = defaultdict(dict)
    partial = set()
    for assembled in merge_towns(packs, bases_too=True):
        if any(part.source in checked for part in assembled.parts):
            analysis = TownAnalysis(assembled)
            if analysis.unknown_names and not assembled.town.whole:
                partial.add(assembled.town.name)
            for finding in (*assembled.findings, *TOWNS.check(analysis)):
                for rank, (source, path) in enumerate(_places(assembled, finding)):
                    if source in checked:
                        repair = finding.repair if not rank and path[-1:] == finding.path[-1:] else None
                        found[source][finding._replace(path=path, elsewhere=(), repair=repair)] = None
                        break
    for source, mod in _mod_files(packs):
        if source in checked:
            found[source] |= dict.fromkeys(MANIFESTS.check(mod))
    return {source: _report(source, findings) for source, findings in found.items()}, partial


def _mod_files(packs: Sequence[FileGroup]) -> Iterator[tuple[Source, ModFile]]:
    needs = {pack.manifest.id: pack.manifest.needs for pack in packs if pack.manifest}
    edges = {name: [each for each in needs[name] if each in needs] for name in needs}
    groups = [group for group in strong_components(edges) if len(group) > 1 or group[0] in edges[group[0]]]
    cycles = {name: group for group in groups for name in group}
    for pack in packs:
        if (
            pack.manifest
            and (source := pack.source)
            and source.parsed.complete
            and isinstance(source.value, dict)
        ):
            yield source, ModFile(source.value, pack.manifest, cycles.get(pack.manifest.id, []))


def _places(assembled: MergedTown, finding: Finding) -> Iterator[tuple[Source, JsonPath]]:
    """The places to blame for a finding in a town, the best first."""
    paths = (finding.path, *finding.elsewhere)
    inherited = []
    for path in paths:
        keys = ("mapObject", "filters", *path[1:2]) if path[:1] == (FILTERS,) else ("buildings", *path[:2])
        if place := next(assembled.places(*keys), None):
            yield place[0], place[1] + path[2:]
        else:
            inherited.append(keys[:2])
    # No file wrote these fields, so they came from the library with the building's name.
    for keys in inherited:
        yield from list(assembled.places(*keys))[-1:]


def _report(source: Source, findings: Iterable[Finding]) -> list[Diagnostic]:
    counts = Counter[str]()
    diagnostics = []
    for finding in findings:
        counts[finding.rule.code] += 1
        if counts[finding.rule.code] == MOST_PER_RULE:
            finding = finding._replace(message=f"{finding.message} (any more of these are not listed)")
        if counts[finding.rule.code] <= MOST_PER_RULE:
            diagnostics.append(source.report(finding))
    return diagnostics


def _findings(source: Source) -> Iterator[Finding]:
    context = MapContext(source)
    holders = dict(event_sections(source.value))
    patches = {path for path, holder in holders.items() if path and _is_patch(source, holder)}
    conditions: defaultdict[JsonPath, dict[str, Any]] = defaultdict(dict)
    # A file of scenarios or of towns repeats the same few trees.
    seen: dict[tuple[str, str], tuple[Tree[Any] | None, list[Finding]]] = {}
    for location in source.locations:
        if (
            location.path
            and (fix := _NEVER_READ.get(str(location.path[-1])))
            and location.kind in ("event", "building", "mod")
        ):
            yield Finding(
                ignored_key, location.path, f'the engine does not read the key "{location.path[-1]}"', fix
            )
        may_edit = location.kind != "event" or location.path[:1] in patches
        if location.kind in LEAVES and not (may_edit and is_array_edit(location.value)):
            if (key := (location.kind, repr(location.value))) not in seen:
                seen[key] = check_location(location, context)
            tree, findings = seen[key]
            yield from (each._replace(path=location.path + each.path) for each in findings)
            if tree is not None and location.path[-3:-2] == ("triggeredEvents",):
                conditions[location.path[:-3]][str(location.path[-2])] = tree
    for path, holder in holders.items():
        yield from SCENARIOS.check(
            Scenario(holder, conditions[path], context, is_patch=path in patches), path
        )


def _is_patch(source: Source, scenario: dict[str, Any]) -> bool:
    """Whether a mod's override lacks a required key, and so must be merged into another copy of the file."""
    in_mod = "content" in (source.name or "").lower().replace("\\", "/").split("/")
    return in_mod and not is_map_header(scenario) and not all(key in scenario for key in _OVERRIDE_KEYS)


def check_location(location: TreeLocation, context: MapContext) -> tuple[Tree[Any] | None, list[Finding]]:
    """The tree that the engine makes of a place, and what is wrong with it, by paths from the tree."""
    findings: list[Finding] = []
    tree = read_tree(location.value, LEAVES[location.kind], findings)
    if tree is not None:
        subject = TreeAnalysis(tree, location.kind)
        misread = {each.path[:-1] for each in findings}
        findings += TREES.check(subject)
        for path, leaf in subject.leaves if location.kind == "event" else ():
            if (definition := leaf._definition).in_engine:
                findings += FIELDS_OF_OBJECTIVES.check(ObjectiveInMap(leaf, definition, context), path)
            elif path not in misread:
                findings += NAMES_OF_OBJECTIVES.check(leaf, path)
    return tree, findings
