"""Runs the rules on a file, alone and together with others, and turns their findings into diagnostics."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from _lintkit.diagnostics import Diagnostic
from _lintkit.limits import MOST_PER_RULE
from vcmi_conditions.checks import objective_types, positions  # noqa: F401 (they add to OBJECTIVES)
from vcmi_conditions.checks.building_names import BUILDINGS
from vcmi_conditions.checks.events import SCENARIOS, Scenario
from vcmi_conditions.checks.factions import FACTIONS, FactionKey
from vcmi_conditions.checks.headers import ignored_key
from vcmi_conditions.checks.manifests import MANIFESTS, CheckedMod
from vcmi_conditions.checks.objectives import OBJECTIVES, UNKNOWN_OBJECTIVES, MapContext, ObjectiveInMap
from vcmi_conditions.checks.overrides import OVERRIDE_FILES, is_patch
from vcmi_conditions.checks.town_analysis import TownAnalysis
from vcmi_conditions.checks.towns import TOWNS
from vcmi_conditions.checks.trees import TREES, TreeAnalysis
from vcmi_conditions.documents.document import Document
from vcmi_conditions.documents.file_groups import FileGroup
from vcmi_conditions.documents.formats import DEFAULT_ENCODING, open_source, text_encoding
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.town_merging import TownMerger
from vcmi_conditions.documents.tree_locations import KINDS, LEAVES, TreeLocation, event_sections, require_kind
from vcmi_conditions.errors import ConditionError, Finding, JsonPath, require_type, under
from vcmi_conditions.objectives.map_header import EVENTS
from vcmi_conditions.repairs import RenameKey
from vcmi_conditions.syntax.json_values import is_array_edit, members
from vcmi_conditions.syntax.problems import NOT_LISTED
from vcmi_conditions.syntax.trees import read_tree
from vcmi_conditions.tree import Tree


class JointCheck:
    """What those rules find in the ``checked`` files. The other files of the groups only give the context."""

    def __init__(self, groups: Sequence[FileGroup], checked: Collection[Source]) -> None:
        self._checked = checked
        self._merger = TownMerger(groups)
        self.findings: defaultdict[Source, dict[Finding, None]] = defaultdict(dict)
        """Each file's findings, without the repeats that come from merging a town in several ways."""
        self.partial_towns: dict[str, dict[str, None]] = {}
        """Each town that uses names which could not be checked, and the mods and files that it lacks."""
        for source, finding in (*self._check_mods(groups), *self._check_towns()):
            self.findings[source][finding] = None

    def _check_mods(self, groups: Sequence[FileGroup]) -> Iterator[tuple[Source, Finding]]:
        for group in groups:
            source, manifest = group.source, group.manifest
            if manifest and source and source in self._checked and source.parsed.complete:
                mod = CheckedMod(members(source.value), manifest, group, self._merger.relations)
                yield from ((source, each) for each in MANIFESTS.check(mod))
            for part in group.parts:
                if part.source in self._checked and part.section.path[1:]:
                    found = FACTIONS.check(FactionKey(part, self._merger), part.section.path[:-1])
                    yield from ((part.source, each) for each in found)

    def _check_towns(self) -> Iterator[tuple[Source, Finding]]:
        for merged in self._merger.towns(unpatched_too=True):
            if not any(part.source in self._checked for part in merged.parts):
                continue
            analysis = TownAnalysis(merged, self._merger.relations)
            if analysis.unknown_names and merged.lacking:
                self.partial_towns.setdefault(merged.town.name, {}).update(dict.fromkeys(merged.lacking))
            for finding in (*merged.findings, *TOWNS.check(analysis), *BUILDINGS.check(analysis)):
                for source, path in merged.places([finding.path, *finding.elsewhere]):
                    if source in self._checked:
                        repair = finding.repair if path[-len(finding.path) :] == finding.path else None
                        yield source, finding._replace(path=path, elsewhere=(), repair=repair)
                        break


_NEVER_READ = {
    "victory": "make it the condition of an event under triggeredEvents",
    "lose": "make it the condition of an event under triggeredEvents",
    "requirements": 'a building has "requires"; a mod has only the lists "depends" and "conflicts"',
}


def check(
    content: str | bytes | Document,
    kind: str | None = None,
    *,
    name: str | None = None,
    encoding: str | None = None,
) -> list[Diagnostic]:
    """Return everything that is wrong with a tree, file, map or campaign, in order. Bad content never raises.

    ``kind`` is for a tree with no keys around it, and is otherwise guessed. ``name`` is the file's, and
    ``encoding`` that of the texts in a .h3m.
    """
    require_type(content, str | bytes | Document, "content", "str, bytes or a Document")
    require_type(name, str | None, "name")
    require_kind(kind)
    chosen = text_encoding(encoding) or DEFAULT_ENCODING
    if isinstance(content, Document):
        return check_source(content._source)
    try:
        source = open_source(content, name, kind=kind, encoding=lambda: chosen)
    except ConditionError as error:
        return error.diagnostics
    return check_source(source)


def check_source(source: Source) -> list[Diagnostic]:
    """Return everything that is wrong with a file that is checked without any other."""
    return check_with(source, JointCheck([FileGroup.of_file(source)], {source}))


def check_with(source: Source, joint: JointCheck) -> list[Diagnostic]:
    """Return everything that is wrong with a file, alone and together with the others."""
    return in_order([*check_alone(source), *_report(source, joint.findings.get(source, ()))])


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Return the diagnostics of one file, by position."""
    return sorted(diagnostics, key=lambda each: (each.line or 0, each.column or 0))


def check_alone(source: Source) -> list[Diagnostic]:
    """Return what is wrong with a file apart from others. If it cannot be read whole, only its syntax."""
    diagnostics = source.report_problems(source.problems)
    if source.parsed.complete:
        diagnostics += _report(source, _findings(source)) + source.damage()
    return diagnostics + [each for scenario in source.scenarios.values() for each in check_alone(scenario)]


def _report(source: Source, findings: Iterable[Finding]) -> list[Diagnostic]:
    counts = Counter[str]()
    diagnostics = []
    for finding in findings:
        counts[finding.rule.code] += 1
        if counts[finding.rule.code] == MOST_PER_RULE:
            finding = finding._replace(message=finding.message + NOT_LISTED)
        if counts[finding.rule.code] <= MOST_PER_RULE:
            diagnostics.append(source.report(finding))
    return diagnostics


def _findings(source: Source) -> Iterator[Finding]:
    context = MapContext(source)
    sections = dict(event_sections(source.value))
    patches = {path for path, section in sections.items() if path and is_patch(source, path[0], section)}
    conditions: defaultdict[JsonPath, dict[str, Any]] = defaultdict(dict)
    # A file of scenarios or of towns repeats the same few trees.
    seen: dict[tuple[str, str], tuple[Tree[Any] | None, list[Finding]]] = {}
    for location in source.locations:
        fix = _NEVER_READ.get(str(location.path[-1])) if location.path else None
        if fix and location.kind != "generic" and location.kind in KINDS.values():
            message = f'the engine does not read the key "{location.path[-1]}"'
            repair = RenameKey("requires") if location.kind == "building" else None
            yield Finding(ignored_key, location.path, message, fix, repair=repair)
        may_edit = location.kind != "event" or location.path[:1] in patches
        if location.kind in LEAVES and not (may_edit and is_array_edit(location.value)):
            if (key := (location.kind, repr(location.value))) not in seen:
                seen[key] = check_location(location, context)
            tree, findings = seen[key]
            yield from under(location.path, findings)
            if tree is not None and location.path[-3:-2] == (EVENTS,):
                conditions[location.path[:-3]][str(location.path[-2])] = tree
    for path, section in sections.items():
        scenario = Scenario(
            section, conditions[path], context, is_patch=path in patches, is_override=bool(path)
        )
        yield from SCENARIOS.check(scenario, path)
    yield from OVERRIDE_FILES.check(source)


def check_location(location: TreeLocation, context: MapContext) -> tuple[Tree[Any] | None, list[Finding]]:
    """Return the tree that the engine makes of a place, and what is wrong with it, by paths from the tree."""
    findings: list[Finding] = []
    tree = read_tree(location.value, LEAVES[location.kind], findings)
    if tree is not None:
        subject = TreeAnalysis(tree, location.kind)
        misread = {each.path[:-1] for each in findings}
        findings += TREES.check(subject)
        for path, leaf in subject.leaves if location.kind == "event" else ():
            if (definition := leaf._definition).in_engine:
                findings += OBJECTIVES.check(ObjectiveInMap(leaf, definition, context), path)
            elif path not in misread:
                findings += UNKNOWN_OBJECTIVES.check(leaf, path)
    return tree, findings
