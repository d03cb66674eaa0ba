"""The files that the engine loads together, such as a mod's, and how those groups depend on one another."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import attrs

from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.tree_locations import TownSection, town_sections
from vcmi_conditions.errors import JsonPath
from vcmi_conditions.logic.cycles import cycles, strong_components
from vcmi_conditions.mods.manifest import BUILT_IN, Manifest
from vcmi_conditions.mods.resolution import Resolution, stand_ins
from vcmi_conditions.syntax.json_values import member, members

_FEW_FILES = 3


class TownPart(NamedTuple):
    """What one file says about one town."""

    group: "FileGroup"
    source: Source
    section: TownSection

    @property
    def faction(self) -> tuple[str, str]:
        """The mod that the key's prefix names, or an empty string; and the faction's name."""
        scope, _, name = self.section.key.rpartition(":")
        return scope.lower(), name

    @property
    def has_capital_in_prefix(self) -> bool:
        """True if the engine drops this patch: it compares a key's prefix exactly with the lower-case id."""
        return not self.section.key.startswith(self.faction[0])


@attrs.define(eq=False)
class FileGroup:
    """A mod's files, or those that lie together without a mod.json. ``source`` is the mod.json.

    ``present`` and ``absent`` are the files that it lists, by their place in it. If any is absent,
    ``unlisted`` has the mod's other JSON files. A ``requested`` mod was named to be merged with the others,
    so a conflict with them is overlooked.
    """

    manifest: Manifest | None = None
    source: Source | None = None
    folder_name: str | None = None
    is_core: bool = False
    requested: bool = False
    present: dict[JsonPath, str] = attrs.Factory(dict)
    absent: dict[JsonPath, str] = attrs.Factory(dict)
    unlisted: list[str] = attrs.Factory(list)
    broken: list[str] = attrs.Factory(list)
    factions: set[str] = attrs.Factory(set)
    parts: list[TownPart] = attrs.Factory(list)
    library: dict[str, Any] | None = None

    @classmethod
    def of_file(cls, source: Source) -> "FileGroup":
        """Return the group of a file that stands alone, outside any folder."""
        group = cls(is_core=True)
        if source.is_manifest:
            group.manifest, group.source = Manifest.from_json("", source.value), source
        group.add(source)
        return group

    def add(self, source: Source) -> None:
        """Take in the factions and towns of a file."""
        if not source.parsed.complete:
            self.broken.append(source.file_name)
            return
        factions = member(source.value, "factions") if source is self.source else source.value
        self.factions.update(members(factions))
        self.parts += [TownPart(self, source, section) for section in town_sections(source.value)]

    @property
    def id(self) -> str:
        """The mod's id; ``core`` or an empty string for files without a mod.json."""
        if self.manifest:
            return self.manifest.id
        return "core" if self.is_core else ""

    @property
    def is_excerpt(self) -> bool:
        """True if most listed files are absent and do not just lie elsewhere, so this is part of a mod."""
        return len(self.absent) > max(_FEW_FILES, len(self.present), 2 * len(self.unlisted))

    def missing_town_files(self, town: str | None = None) -> list[str]:
        """Return the faction files that are absent or broken, except those named after other towns."""
        present = [name for place, name in self.present.items() if place[0] == "factions"]
        absent = [name for place, name in self.absent.items() if place[0] == "factions"]
        if town and any(town.lower() in name.lower() for name in present):
            absent = [name for name in absent if town.lower() in name.lower()]
        return self.broken + absent

    @property
    def names(self) -> set[str]:
        """The ids that may mean this mod. A checkout's folder often has the mod's name with additions."""
        folder, dot, below = self.id.partition(".")
        tops = {folder, *re.findall(r"[^+@]+", folder), folder.rpartition("-")[0]}
        return {top + dot + below for top in tops if top}


class Relations:
    """Which of the groups at hand need, follow and conflict with which.

    A set of groups is an integer with a bit for each, so that long chains of mods stay cheap.
    """

    def __init__(self, groups: Sequence[FileGroup]) -> None:
        self._groups = groups
        self._bit = {group: 1 << at for at, group in enumerate(groups)}
        self.by_id: dict[str, list[FileGroup]] = {}
        self._by_name: defaultdict[str, list[FileGroup]] = defaultdict(list)
        self._by_family: defaultdict[str, list[FileGroup]] = defaultdict(list)
        for group in groups:
            self._by_family[group.id.partition(".")[0]].append(group)
            self.by_id.setdefault(group.id, []).append(group)
            for name in group.names:
                self._by_name[name].append(group)
        self.needs = {group: list(self._find(group, lambda mod: mod.needs)) for group in groups}
        soft = {group: list(self._find(group, lambda mod: mod.soft_depends)) for group in groups}
        self._soft_needs = soft
        follows = {group: self.needs[group] + soft[group] for group in groups}
        by_dependency = [group for circle in strong_components(follows) for group in circle]
        self.load_order = self._in_engine_order(by_dependency)
        self._families: dict[str, Resolution] = {}

    def _in_engine_order(self, groups: list[FileGroup]) -> list[FileGroup]:
        """Sort the groups as if all the mods were on, none conflicted, and no absent mod were needed."""
        mods = [
            Manifest(
                group.id,
                depends=[each.id for each in self.needs[group]],
                soft_depends=[each.id for each in self._soft_needs[group]],
            )
            for group in groups
            if group.manifest
        ]
        rank = {name: number for number, name in enumerate(Resolution(_with_absent_needs(mods)).order)}
        return sorted(groups, key=lambda group: -1 if group.id == "core" else rank.get(group.id, len(rank)))

    def as_shipped(self, mod: Manifest) -> Resolution:
        """Return what becomes of a top-level mod and its submods, with nothing on but what they need."""
        if mod.top_level not in self._families:
            family = [each.manifest for each in self._by_family[mod.top_level] if each.manifest]
            self._families[mod.top_level] = Resolution(_with_absent_needs(family))
        return self._families[mod.top_level]

    def loads_with_needed(self, group: FileGroup) -> bool:
        """True if a mod loads when it and all that it needs are switched on, and nothing else is."""
        needed = (each.manifest for each in self._groups if self._needed[group] & self._bit[each])
        mods = [Manifest(each.id, None, each.depends, each.conflicts) for each in needed if each]
        return group.id in Resolution(_with_absent_needs(mods)).order

    def absent_needs(self, group: FileGroup) -> list[str]:
        """Return the mods that a mod depends on and that are not at hand."""
        names = group.manifest.depends if group.manifest else ()
        return [name for name in names if name not in BUILT_IN and not self._named(name, group)]

    def can_see(self, group: FileGroup, other: FileGroup) -> bool:
        """True if a group may use the other's names. Only its own ``depends`` and its parents count."""
        return not (group.manifest and other.manifest) or other is group or other in self.needs[group]

    def conflicts_with_needed(self, group: FileGroup) -> Iterator[FileGroup]:
        """Yield each mod that conflicts with this one and that it needs, directly or through others."""
        yield from (other for other in self._rivals[group] if self._needed[group] & self._bit[other])

    def combinations(self, groups: Iterable[FileGroup]) -> list[list[FileGroup]]:
        """Return sets of these groups that can be active together, so that each is in one, in load order."""
        groups = sorted(groups, key=self._rank.__getitem__)
        needed = self._needed
        banned = {group: self._banned[group] & ~needed[group] for group in groups}
        combinations, covered = [], 0
        for first in groups:
            if not covered & self._bit[first]:
                active, excluded = needed[first], banned[first]
                for group in groups:
                    if not (needed[group] & excluded or banned[group] & active):
                        active |= needed[group]
                        excluded |= banned[group]
                covered |= active
                combinations.append([group for group in groups if active & self._bit[group]])
        return combinations

    @cached_property
    def hard_cycles(self) -> dict[str, list[str]]:
        """For each mod in a circle of ``depends``, the ids in that circle."""
        return self._cycles(lambda mod: mod.needs)

    @cached_property
    def all_cycles(self) -> dict[str, list[str]]:
        """The same, for ``depends`` and ``softDepends`` together."""
        return self._cycles(lambda mod: (*mod.needs, *mod.soft_depends))

    def _cycles(self, ids: Callable[[Manifest], Iterable[str]]) -> dict[str, list[str]]:
        mods = {group.id: group.manifest for group in self._groups if group.manifest}
        return cycles({name: [each for each in ids(mods[name]) if each in mods] for name in sorted(mods)})

    @cached_property
    def _rank(self) -> dict[FileGroup, int]:
        return {group: rank for rank, group in enumerate(self.load_order)}

    @cached_property
    def _rivals(self) -> dict[FileGroup, list[FileGroup]]:
        """The mods that each conflicts with, whichever of the two says so."""
        rivals: dict[FileGroup, list[FileGroup]] = {group: [] for group in self._groups}
        for group in self._groups:
            for name in group.manifest.conflicts if group.manifest else ():
                for other in self.by_id.get(name, ()) if name != group.id else ():
                    rivals[group].append(other)
                    rivals[other].append(group)
        return rivals

    @cached_property
    def _needed(self) -> dict[FileGroup, int]:
        return _gather(self.needs, self._bit)

    @cached_property
    def _banned(self) -> dict[FileGroup, int]:
        """The mods that each conflicts with, and other copies of it; and the same for all that it needs."""
        own = {}
        for group in self._groups:
            listed = self._find(group, lambda mod: mod.conflicts)
            conflicting = {each for each in listed if each.requested == group.requested}
            conflicting.update(self.by_id[group.id] if group.manifest else ())
            own[group] = sum(self._bit[each] for each in conflicting if each is not group)
        return _gather(self.needs, own)

    def _named(self, name: str, by: FileGroup) -> list[FileGroup]:
        return self.by_id.get(name) or [each for each in self._by_name.get(name, ()) if each is not by]

    def _find(self, group: FileGroup, ids: Callable[[Manifest], Iterable[str]]) -> Iterator[FileGroup]:
        for name in ids(group.manifest) if group.manifest else ():
            yield from self._named(name, group)


def _with_absent_needs(mods: list[Manifest]) -> list[Manifest]:
    """Return the mods, and a plain stand-in for each mod that they need and that is not among them."""
    known = {mod.id for mod in mods} | {*BUILT_IN}
    supplied = stand_ins(name for mod in mods for name in mod.needs)
    return [*mods, *(mod for name, mod in supplied.items() if name not in known)]


def _gather(edges: dict[FileGroup, list[FileGroup]], bits: dict[FileGroup, int]) -> dict[FileGroup, int]:
    """Return for each group its own bits and those of every group that it leads to."""
    gathered: dict[FileGroup, int] = {}
    for circle in strong_components(edges):
        total = 0
        for group in circle:
            total |= bits[group]
            for other in edges[group]:
                total |= gathered.get(other, 0)
        gathered |= dict.fromkeys(circle, total)
    return gathered
