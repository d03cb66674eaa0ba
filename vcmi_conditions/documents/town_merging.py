"""Towns put together from the files of several mods, as the engine merges them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import attrs

from vcmi_conditions.buildings.leaf import Building, local_name
from vcmi_conditions.buildings.library import IDS, LIBRARY
from vcmi_conditions.buildings.town import FIELDS, Town, TownBuilding, inherit, read_building
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.tree_locations import TownSection
from vcmi_conditions.errors import Finding, JsonPath
from vcmi_conditions.logic.cycles import strong_components
from vcmi_conditions.mods.manifest import BUILT_IN, Manifest
from vcmi_conditions.syntax.merging import is_array_edit, merge
from vcmi_conditions.syntax.pointers import member, members
from vcmi_conditions.syntax.scalars import Override
from vcmi_conditions.syntax.trees import read_tree

_NO_CONDITION = ["allOf"]
_MOST_MISSING = 3


class TownPart(NamedTuple):
    """What one file says about one town."""

    source: Source
    section: TownSection

    @property
    def has_hall(self) -> bool:
        """Every town starts with a village hall, so only a town's main list of buildings has one."""
        return member(self.section.value, "buildings", "villageHall") is not None


@attrs.define(eq=False)
class FileGroup:
    """The files that the engine loads together: a mod's, or those that lie together without a manifest.

    ``whole`` is false if a file is broken. ``present`` and ``missing`` are the town files that the manifest
    lists. An ``invited`` mod was named to be merged with the others, so a conflict with them is overlooked.
    """

    manifest: Manifest | None = None
    source: Source | None = None
    is_core: bool = False
    whole: bool = True
    invited: bool = False
    present: list[str] = attrs.Factory(list)
    missing: list[str] = attrs.Factory(list)
    parts: list[TownPart] = attrs.Factory(list)
    library: dict[str, Any] | None = None

    def has_all_of(self, town: str) -> bool:
        """Whether no file is missing, except those whose names show that they are about other towns."""
        named = [[town.lower() in entry.lower() for entry in each] for each in (self.present, self.missing)]
        others_only = any(named[0]) and not any(named[1])
        return self.whole and (not self.missing or others_only)

    def is_called(self, name: str) -> bool:
        """Whether an id means this mod. A checkout's folder often has the mod's name with additions."""
        if self.manifest is None:
            return self.is_core and name == "core"
        (folder, _, below), (top, _, wanted) = self.manifest.id.partition("."), name.partition(".")
        return below == wanted and top in (folder, *re.findall(r"[^+@]+", folder), folder.rpartition("-")[0])


class _Layer(NamedTuple):
    pack: FileGroup
    parts: list[TownPart]


class MergedTown:
    """A town, and the places where each of its pieces was written."""

    def __init__(self, name: str, layers: Sequence[_Layer], library: dict[str, Any], *, whole: bool) -> None:
        self.parts = [part for layer in layers for part in layer.parts]
        merged: Any = {}
        for part in self.parts:
            merged = merge(merged, _essentials(part))
        self.fields = {
            str(key): inherit(key, written, library)
            for key, written in members(merged, "faction", "town", "buildings").items()
            if isinstance(written, dict)
        }
        self.findings: list[Finding] = []
        """What is wrong with requirements that exist only after merging."""
        blueprints = {}
        for key, fields in self.fields.items():
            findings: list[Finding] = []
            if not whole and is_array_edit(fields.get("requires")):
                fields = fields | {"requires": _NO_CONDITION}
            blueprints[key] = read_building(key, fields, findings)
            if findings and is_array_edit(self._last_written(key)):
                self.findings += [each._replace(path=(key, "requires")) for each in findings]
        written = members(merged, "faction", "town", "mapObject", "filters")
        filters = {str(key): tree for key in written if (tree := read_tree(written[key], Building, []))}
        self.town = Town(name, blueprints, filters, whole)
        if whole and layers[0].pack.manifest is None and _is_half(blueprints):
            self.town = attrs.evolve(self.town, whole=False)

    def places(self, *keys: str | int) -> Iterator[tuple[Source, JsonPath]]:
        """Where the value under these keys of the town is written, the last writer first."""
        for source, section in reversed(self.parts):
            if member(section.value, *map(str, keys)) is not None:
                yield source, (*section.path, *keys)

    def _last_written(self, building: str) -> Any:
        values = (
            member(part.section.value, "buildings", building, "requires") for part in reversed(self.parts)
        )
        return next((value for value in values if value is not None), None)


def _is_half(buildings: dict[str, TownBuilding]) -> bool:
    """Whether a town lacks so many of the standard buildings it names that they must be in another file."""
    named = {each.upgrades for each in buildings.values()}
    named.update(leaf.building for each in buildings.values() for leaf in each.requires.leaves())
    missing = [name for name in named if name in IDS and name not in buildings]
    has_dwellings = any(name.startswith("dwelling") for name in buildings)
    return len(missing) > _MOST_MISSING or any(
        name.startswith("dwelling") and not has_dwellings for name in missing
    )


def _essentials(part: TownPart) -> dict[str, Any]:
    """The part of a faction that matters here, with the #override flags on the way to it."""
    source, (key, path, town) = part
    kept = {name: value for name, value in town.items() if name in ("buildings", "mapObject")}
    town_key = next((name for name in members(source.value, *map(str, path[:-1])) if name == "town"), "town")
    return {Override("faction") if isinstance(key, Override) else "faction": {town_key: kept}}


def read_library(value: Any) -> dict[str, Any]:
    """The defaults in a buildingsLibrary.json, over the built-in ones."""
    entries = {name: members(value, name) for name in members(value)}
    return LIBRARY | {
        name: {key: entry[key] for key in FIELDS if key in entry} for name, entry in entries.items()
    }


def merge_towns(packs: Sequence[FileGroup], *, bases_too: bool = False) -> Iterator[MergedTown]:
    """Each town with the patches to it; more than once if some of the patching mods conflict.

    With ``bases_too``, a town that others patch also comes as it is without them.
    """
    relations = _Relations(packs)
    bases: defaultdict[str, list[_Layer]] = defaultdict(list)
    patches: defaultdict[tuple[str, str], dict[FileGroup, list[TownPart]]] = defaultdict(dict)
    for pack in relations.load_order:
        for part in pack.parts:
            scope, name = part.section.key.rpartition(":")[0].lower(), local_name(part.section.key)
            if scope:
                patches[scope, name].setdefault(pack, []).append(part)
            elif (rivals := bases[name]) and rivals[-1].pack is pack and not _is_rival(part, rivals[-1]):
                rivals[-1].parts.append(part)
            else:
                rivals.append(_Layer(pack, [part]))
    patched: defaultdict[int, dict[FileGroup, list[TownPart]]] = defaultdict(dict)
    for (scope, name), by_pack in patches.items():
        if base := max(bases.get(name, ()), key=lambda layer: layer.pack.is_called(scope), default=None):
            for pack, parts in by_pack.items():
                patched[id(base)].setdefault(pack, []).extend(parts)
        else:
            for layers in relations.combinations(by_pack):
                # Only the base game's towns are known to follow the library.
                yield MergedTown(f"{scope}:{name}", layers, LIBRARY if scope == "core" else {}, whole=False)
    usual = next((pack.library for pack in packs if pack.library), LIBRARY)
    for name, rivals in bases.items():
        for base in rivals:
            by_pack = patched[id(base)]
            combinations = relations.combinations(by_pack)
            if not by_pack or (bases_too and base.pack not in by_pack):
                combinations.insert(0, [])
            is_main = base.pack.manifest is not None or any(part.has_hall for part in base.parts)
            for layers in combinations:
                known = all(
                    layer.pack.has_all_of(name) and relations.has_all_it_needs(layer.pack) for layer in layers
                )
                whole = is_main and base.pack.whole and not base.pack.missing and known
                yield MergedTown(name, [base, *layers], base.pack.library or usual, whole=whole)


def _is_rival(part: TownPart, layer: _Layer) -> bool:
    """Two full definitions that no manifest joins are two versions of a town, not two parts of it."""
    return layer.pack.manifest is None and part.has_hall and any(other.has_hall for other in layer.parts)


class _Relations:
    """Who needs and who conflicts with whom, among the packs at hand."""

    def __init__(self, packs: Sequence[FileGroup]) -> None:
        self._packs = packs
        self._by_last_name: defaultdict[str, list[int]] = defaultdict(list)
        for index, pack in enumerate(packs):
            if pack.manifest:
                self._by_last_name[pack.manifest.id.partition(".")[2]].append(index)
        edges = {
            str(at): [str(each) for each in self._find(_loads_after(pack))] for at, pack in enumerate(packs)
        }
        self.load_order = [packs[int(index)] for group in strong_components(edges) for index in group]
        self._rank = {pack: rank for rank, pack in enumerate(self.load_order)}

    def has_all_it_needs(self, pack: FileGroup) -> bool:
        """Whether everything is at hand that could add buildings for a patch of this mod to name."""
        names = [name for name in (pack.manifest.depends if pack.manifest else ()) if name not in BUILT_IN]
        return all(self._find([name]) for name in names)

    def combinations(self, by_pack: dict[FileGroup, list[TownPart]]) -> list[list[_Layer]]:
        """Sets of patches that can be active together, so that every patch is in one."""
        packs = sorted(by_pack, key=self._rank.__getitem__)
        company = {pack: self._with_needs(pack) for pack in packs}
        banned = {pack: self._rivals(company[pack]) for pack in packs}
        combinations: list[list[_Layer]] = []
        covered: set[FileGroup] = set()
        for first in packs:
            if first not in covered:
                active, excluded = set(company[first]), set(banned[first])
                for pack in packs:
                    if company[pack].isdisjoint(excluded) and banned[pack].isdisjoint(active):
                        active |= company[pack]
                        excluded |= banned[pack]
                covered |= active
                combinations.append([_Layer(pack, by_pack[pack]) for pack in packs if pack in active])
        return combinations

    def _find(self, names: Sequence[str]) -> list[int]:
        return [
            index
            for name in names
            for index in self._by_last_name.get(name.partition(".")[2], ())
            if self._packs[index].is_called(name)
        ]

    def _with_needs(self, pack: FileGroup) -> set[FileGroup]:
        found = [pack]
        for each in found:
            needed = (
                self._packs[index] for index in self._find(each.manifest.needs if each.manifest else ())
            )
            found += [other for other in needed if other not in found]
        return set(found)

    def _rivals(self, packs: set[FileGroup]) -> set[FileGroup]:
        """The mods that these conflict with, and other copies of themselves."""
        rivals: set[FileGroup] = set()
        for pack in packs:
            if pack.manifest:
                rivals.update(self._packs[index] for index in self._find([pack.manifest.id]))
                named = (self._packs[index] for index in self._find(pack.manifest.conflicts))
                rivals.update(other for other in named if other.invited == pack.invited)
        return rivals - packs


def _loads_after(pack: FileGroup) -> tuple[str, ...]:
    return (*pack.manifest.needs, *pack.manifest.soft_depends) if pack.manifest else ()
