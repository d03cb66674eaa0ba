"""Runs the rules that look at several files: those for merged towns, for patches and for mods."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from vcmi_conditions.checks.building_names import BUILDINGS
from vcmi_conditions.checks.factions import FACTIONS, FactionKey
from vcmi_conditions.checks.manifests import MANIFESTS, CheckedMod
from vcmi_conditions.checks.town_analysis import TownAnalysis
from vcmi_conditions.checks.towns import TOWNS
from vcmi_conditions.documents.file_groups import FileGroup
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.town_merging import TownMerger
from vcmi_conditions.errors import Finding
from vcmi_conditions.syntax.json_values import members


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
