"""Towns put together from the files of several mods, as the engine merges them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from typing import Any

import attrs

from vcmi_conditions.buildings.leaf import Building, building_name
from vcmi_conditions.buildings.library import IDS, LIBRARY, inherit
from vcmi_conditions.buildings.requirements import TownBuilding, read_building
from vcmi_conditions.buildings.town import Town
from vcmi_conditions.documents.file_groups import FileGroup, Relations, TownPart
from vcmi_conditions.documents.source import Source
from vcmi_conditions.errors import Finding, JsonPath
from vcmi_conditions.mods.manifest import listed
from vcmi_conditions.objectives.identifiers import NUMBERS
from vcmi_conditions.syntax.json_values import Override, edit_array, is_array_edit, member, members, merge
from vcmi_conditions.syntax.trees import MALFORMED_NODE, read_tree
from vcmi_conditions.tree import OPERATORS

CORE_FACTIONS = (*NUMBERS["faction"], "random")
BASE_GAME = "the base game's config folder"

_ONLY_IDS = {name: {"id": number} for name, number in IDS.items()}
_MOST_MISSING = 3
_Patches = dict[FileGroup, list[TownPart]]


class MergedTown:
    """A town, and the places where each of its pieces was written.

    ``lacking`` names the mods and files that were not given and that may add to it.
    """

    def __init__(
        self, name: str, parts: Sequence[TownPart], library: dict[str, Any], lacking: list[str]
    ) -> None:
        self.parts = parts
        self.lacking = list(dict.fromkeys(lacking))
        self.writers: dict[str, list[TownPart]] = {}
        """For each building, the parts that have it, in load order."""
        self.replaced_by: dict[str, FileGroup] = {}
        """The mod that a building belongs to because it has replaced another mod's through #override."""
        self.skipped_edits: list[tuple[str, str]] = []
        """Each building and key of an edit to ``requires`` that names an item which the tree lacks."""
        merged: Any = {}
        # A mod's own files are merged first, and the result is then merged onto the town.
        for group, own_parts in groupby(parts, key=lambda part: part.group):
            patch = reduce(merge, map(_relevant_fields, own_parts))
            before = members(merged, "faction", "town", "buildings")
            self.replaced_by |= {name: group for name in _replaced_buildings(patch) if name in before}
            self.skipped_edits += _skipped_edits(before, patch, library)
            merged = merge(merged, patch)
        for part in parts:
            for key in members(part.section.value, "buildings"):
                self.writers.setdefault(key, []).append(part)
        self.value = members(merged, "faction", "town")
        self.fields = {
            str(key): inherit(key, written, library)
            for key, written in members(self.value, "buildings").items()
            if isinstance(written, dict)
        }
        self._old_names = {
            old: key
            for key, fields in self.fields.items()
            for old in listed(fields, "compatibilityIdentifiers")
            if old not in self.fields
        }
        self.findings: list[Finding] = []
        """What is wrong with requirements that exist only after merging."""
        buildings = {key: self._building(key, fields) for key, fields in self.fields.items()}
        written = members(self.value, "mapObject", "filters")
        trees = {str(key): read_tree(value, Building, []) for key, value in written.items()}
        filters = {key: tree.map(self._renamed) for key, tree in trees.items() if tree is not None}
        if not lacking and parts[0].group.manifest is None and _lacks_a_file(buildings):
            self.lacking = ["its other files"]
        self.town = Town(name, buildings, filters, whole=not self.lacking)

    def resolve(self, spelling: str) -> str:
        """Return the building that a name means, without its prefixes, and by its present name."""
        name = building_name(spelling)
        return self._old_names.get(name, name)

    def writer(self, path: JsonPath) -> TownPart | None:
        """Return the last part that writes the field at a path in the town. Indices are ignored."""
        keys = [step for step in path if isinstance(step, str)]
        parts = self.writers.get(keys[1], []) if keys[1:] and keys[0] == "buildings" else self.parts
        return next((part for part in reversed(parts) if member(part.section.value, *keys) is not None), None)

    def places(self, paths: Sequence[JsonPath]) -> Iterator[tuple[Source, JsonPath]]:
        """Yield where these paths in the town are written; then, for inherited fields, their buildings."""
        for path in paths:
            if part := self.writer(path):
                yield part.source, part.section.path + path
        for path in paths:
            if path[2:] and not self.writer(path):
                for part in self.writers.get(str(path[1]), [])[:1]:
                    yield part.source, part.section.path + path[:2]

    def _building(self, name: str, fields: dict[str, Any]) -> TownBuilding:
        findings: list[Finding] = []
        if self.lacking and is_array_edit(fields.get("requires")):
            fields = fields | {"requires": None}
        building = read_building(name, fields, findings)
        if self._old_names:
            upgrades = building.upgrades and self.resolve(building.upgrades)
            requires = building.requires.map(self._renamed)
            building = attrs.evolve(building, upgrades=upgrades, requires=requires)
        path = ("buildings", name, "requires")
        if findings and (part := self.writer(path)) and is_array_edit(member(part.section.value, *path)):
            if isinstance(fields.get("requires"), dict):
                message = f"{name} has no requires to edit, so the engine crashes on an object as its tree"
                findings = [Finding(MALFORMED_NODE, path, message, "write the whole tree, as an array")]
            self.findings += [each._replace(path=path, repair=None) for each in findings]
        return building

    def _renamed(self, leaf: Building) -> Building:
        name = self._old_names.get(leaf.building)
        if name is None or name in OPERATORS:
            return leaf
        return Building(leaf.name.removesuffix(leaf.building) + name)


def _lacks_a_file(buildings: dict[str, TownBuilding]) -> bool:
    """True if a town lacks so many of the standard buildings it names that they must be in another file."""
    named = {each.upgrades for each in buildings.values()}
    named.update(leaf.building for each in buildings.values() for leaf in each.requires.leaves())
    missing = [name for name in named if name in IDS and name not in buildings]
    has_dwellings = any(name.startswith("dwelling") for name in buildings)
    lacks_dwellings = not has_dwellings and any(name.startswith("dwelling") for name in missing)
    return lacks_dwellings or len(missing) > _MOST_MISSING


def _replaced_buildings(patch: dict[str, Any]) -> list[str]:
    """Return the buildings that lie under an #override key: their own, ``buildings`` or ``town``."""
    owners = {"town": members(patch, "faction"), "buildings": members(patch, "faction", "town")}
    replaces_all = any(isinstance(key, Override) and key == name for name in owners for key in owners[name])
    buildings = members(patch, "faction", "town", "buildings")
    return [str(key) for key in buildings if replaces_all or isinstance(key, Override)]


def _skipped_edits(
    buildings: dict[str, Any], patch: dict[str, Any], library: dict[str, Any]
) -> Iterator[tuple[str, str]]:
    for name, fields in members(patch, "faction", "town", "buildings").items():
        if isinstance(edits := member(fields, "requires"), dict):
            tree = inherit(name, members(buildings, name), library).get("requires")
            if isinstance(tree, list):
                yield from ((name, key) for key in edit_array(tree, edits)[1])


def _relevant_fields(part: TownPart) -> dict[str, Any]:
    """Return the part of a faction that matters here, with the #override flags on the way to it."""
    _, source, (key, path, town) = part
    kept = {name: value for name, value in town.items() if name in ("buildings", "mapObject", "hallSlots")}
    town_key = next((name for name in members(source.value, *map(str, path[:-1])) if name == "town"), "town")
    return {Override("faction") if isinstance(key, Override) else "faction": {town_key: kept}}


class TownMerger:
    """Sorts the parts of towns into definitions and the patches to each, and merges them."""

    def __init__(self, groups: Sequence[FileGroup]) -> None:
        self.relations = Relations(groups)
        self.definitions: dict[str, list[list[TownPart]]] = {}
        """For each faction's name, the parts of each of the towns that have it."""
        self._library = next((group.library for group in groups if group.library), LIBRARY)
        self._patches: dict[tuple[str, str], _Patches] = defaultdict(dict)
        for group in self.relations.load_order:
            for part in group.parts:
                scope, name = part.faction
                if part.has_capital_in_prefix:
                    continue
                if scope:
                    self._patches[scope, name].setdefault(group, []).append(part)
                    continue
                towns = self.definitions.setdefault(name, [])
                if not towns or not _belongs_to(part, towns[-1]):
                    towns.append([])
                towns[-1].append(part)

    def has_no_faction(self, scope: str, name: str) -> bool:
        """True if it is certain that a mod does not define a faction, so that a patch of it is dropped."""
        owners = self.relations.by_id.get(scope, [])
        if scope == "core":
            return name not in CORE_FACTIONS and not any(name in group.factions for group in owners)
        return bool(owners) and not any(name in each.factions or each.missing_town_files() for each in owners)

    def has_wrong_prefix(self, patch: TownPart) -> bool:
        """True if a patch's mod depends on the town's mod, and never names the mod in the prefix."""
        (scope, name), mod = patch.faction, patch.group.manifest
        if not mod or scope in ("core", *patch.group.names, *mod.needs, *mod.soft_depends):
            return False
        owners = [town[0].group for town in self.definitions.get(name, ())]
        is_named = any(scope in each.names for each in owners)
        return not is_named and any(each.id in mod.depends for each in owners)

    def is_patched(self, name: str) -> bool:
        """True if some mod patches a faction of this name."""
        return any(name == patched for _, patched in self._patches)

    def meant_as_patch(self, town: list[TownPart]) -> str | None:
        """Return the mod whose town this one should patch, if it has that town's name and no hall."""
        group, name = town[0].group, town[0].faction[1]
        is_whole_mod = group.id and group.manifest and not group.missing_town_files()
        if not is_whole_mod or _has_hall(town):
            return None
        others = (parts[0].group for parts in self.definitions[name] if _has_hall(parts))
        return "core" if name in CORE_FACTIONS else next((each.id for each in others if each.id), None)

    def towns(self, *, unpatched_too: bool = False) -> Iterator[MergedTown]:
        """Yield each town with the patches to it; more than once if some of the patching mods conflict.

        With ``unpatched_too``, a town that others patch also comes as it is without them.
        """
        patches: defaultdict[int, _Patches] = defaultdict(dict)
        for (scope, name), by_group in self._patches.items():
            if base := self._patched_town(scope, name):
                for group, parts in by_group.items():
                    patches[id(base)].setdefault(group, []).extend(parts)
                continue
            for groups in self.relations.combinations(by_group):
                parts = [part for group in groups for part in by_group[group]]
                # Only the base game's towns are known to leave the library's requirements as they are.
                library, owner = (LIBRARY, BASE_GAME) if scope == "core" else (_ONLY_IDS, f"the mod {scope}")
                yield MergedTown(f"{scope}:{name}", parts, library, [owner, *self._lacking(name, groups)])
        for name, towns in self.definitions.items():
            for base in towns:
                yield from self._versions(name, base, patches[id(base)], unpatched_too=unpatched_too)

    def _patched_town(self, scope: str, name: str) -> list[TownPart] | None:
        towns = [each for each in self.definitions.get(name, ()) if not self.meant_as_patch(each)]
        if named := [each for each in towns if scope in each[0].group.names]:
            return max(named, key=lambda each: each[0].group.id == scope)
        # The mod may lie in a folder of another name.
        return None if self.has_no_faction(scope, name) else next(iter(towns), None)

    def _versions(
        self, name: str, base: list[TownPart], patches: _Patches, *, unpatched_too: bool
    ) -> Iterator[MergedTown]:
        owner = base[0].group
        library = owner.library or self._library
        combinations = self.relations.combinations(patches)
        if not patches or (unpatched_too and owner not in patches):
            combinations.insert(0, [])
        lacking = [_file_of(owner, file) for file in owner.missing_town_files()]
        if other := self.meant_as_patch(base):
            lacking.append(f"the prefix {other}: on its key")
        elif owner.manifest is None and not _has_hall(base):
            lacking.append("the file with its villageHall")
        for groups in combinations:
            parts = [*base, *(part for group in groups for part in patches[group])]
            yield MergedTown(name, parts, library, lacking + self._lacking(name, groups))

    def _lacking(self, town: str, patching: list[FileGroup]) -> list[str]:
        files = [_file_of(group, file) for group in patching for file in group.missing_town_files(town)]
        mods = [f"the mod {name}" for group in patching for name in self.relations.absent_needs(group)]
        return mods + files


def _has_hall(parts: list[TownPart]) -> bool:
    """True if the parts hold a town's main list of buildings: every town starts with a village hall."""
    return any(member(part.section.value, "buildings", "villageHall") is not None for part in parts)


def _file_of(group: FileGroup, file: str) -> str:
    return f"{file} of {group.id}" if group.manifest and group.id else file


def _belongs_to(part: TownPart, town: list[TownPart]) -> bool:
    """True if a part adds to a town. Two full definitions that no mod.json joins are two towns."""
    is_second = part.group.manifest is None and _has_hall([part]) and _has_hall(town)
    return part.group is town[0].group and not is_second
