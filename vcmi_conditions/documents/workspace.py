"""The files of one run, and the mod that each belongs to."""

import os
from collections.abc import Callable, Collection, Container, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import attrs

from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.files import STDIN, StrPath, display_name, find_files
from vcmi_conditions.buildings.library import read_library
from vcmi_conditions.buildings.town import Town
from vcmi_conditions.documents.file_groups import FileGroup
from vcmi_conditions.documents.file_reader import FileReader, read_source
from vcmi_conditions.documents.mod_files import MANIFEST, FileFinder, absolute
from vcmi_conditions.documents.search import find_inputs
from vcmi_conditions.documents.source import LIBRARY_FILE, WRONG_ENCODING, Source
from vcmi_conditions.documents.town_merging import TownMerger
from vcmi_conditions.documents.tree_locations import town_sections
from vcmi_conditions.errors import ConditionError, tuple_of
from vcmi_conditions.mods.manifest import Manifest, folder_problem, listed_files
from vcmi_conditions.syntax.json_values import member


def load_towns(*paths: StrPath) -> list[Town]:
    """Return the towns in these files and folders, merged as the engine does: base game first, then mods.

    A town comes more than once if mods that patch it conflict.
    """
    workspace = Workspace()
    for source in workspace.read(tuple_of(paths, str | os.PathLike, "paths", "a path"), maps=False):
        source.require_complete()
    return [merged.town for merged in TownMerger(workspace.groups()).towns()]


def load_manifests(*paths: StrPath) -> list[Manifest]:
    """Return the mods in these folders or files, with their submods. A mod's id is the name of its folder.

    Each mod.json is read as the engine reads it: as far as its first syntax error.
    """
    return [manifest for manifest, _ in read_manifests(tuple_of(paths, str | os.PathLike, "paths", "a path"))]


def read_manifests(paths: Collection[StrPath]) -> Iterator[tuple[Manifest, list[Diagnostic]]]:
    """Yield each mod, with the syntax error at which the engine stops reading its mod.json, if any."""
    workspace, finder = Workspace(), FileFinder()
    for path in find_files(paths, lambda name: name.lower() == MANIFEST, _raise):
        for source in workspace.read([path]):
            folder = Path("mod") if path == STDIN else absolute(path).parent
            stop = [each for each in source.problems if each.rule.severity is Severity.ERROR][:1]
            value = None if stop and stop[0].rule is WRONG_ENCODING else source.parsed.engine_value
            skipped = folder_problem(folder.name)
            if not skipped and member(value, "modType") is None:
                skipped = "the engine skips it, as it reads no modType from its mod.json"
            manifest = Manifest.from_json(finder.mod_id(folder), value)
            yield attrs.evolve(manifest, skipped=skipped), source.report_problems(stop)


def _raise(error: Exception) -> NoReturn:
    raise error


class Workspace:
    """The files of one run. Only manifests and files with towns are kept once they have been handed out."""

    def __init__(
        self,
        on_unreadable: Callable[[OSError], None] = _raise,
        on_refused: Callable[[ConditionError], None] = _raise,
        reader: FileReader | None = None,
    ) -> None:
        self._on_unreadable = on_unreadable
        self.on_refused = on_refused
        self._reader = reader or FileReader()
        self._seen: set[str] = set()
        self._kept: dict[str, tuple[Path, Source]] = {}
        self._mods = ModReader(self._reader.finder, self._fetch)

    def read(self, paths: Collection[StrPath], *, maps: bool = True) -> Iterator[Source]:
        """Yield each file named, and each JSON file in each folder and, with ``maps``, each map, once."""
        for given in paths:
            for path in find_inputs(given, self._on_unreadable, maps=maps):
                real = STDIN if path == STDIN else os.path.realpath(path)
                if real in self._seen:
                    continue
                self._seen.add(real)
                any_json = path != os.fspath(given) or self._may_be_any_json(path, among=len(paths))
                try:
                    source = self._reader.read(path, any_json=any_json)
                except OSError as error:
                    self._on_unreadable(error)
                except ConditionError as error:
                    self.on_refused(error)
                else:
                    if self.keeps(source):
                        self._kept[real] = absolute(path), source
                    yield source

    def _may_be_any_json(self, path: str, among: int) -> bool:
        """True if a file was likely named by a wildcard or a commit hook, and not because it holds a tree."""
        if self._reader.kind or not path.lower().endswith(".json"):
            return False
        return among > 1 or self._reader.finder.mod_folder(absolute(path)) is not None

    @staticmethod
    def keeps(source: Source) -> bool:
        """True if a file affects others, and so is kept."""
        return source.is_manifest or source.file_name == LIBRARY_FILE or any(town_sections(source.value))

    def replace(self, old: Source, new: Source) -> None:
        """Use another version of a file that was kept."""
        self._kept = {real: (path, new if each is old else each) for real, (path, each) in self._kept.items()}
        self._mods = ModReader(self._reader.finder, self._fetch)

    def groups(self, last: Container[Source] = (), requested: Iterable[StrPath] = ()) -> list[FileGroup]:
        """Return the files by mod. A mod's manifest and town files are read even if they were not given.

        Where dependencies leave the order open, the files in ``last`` are loaded after the others. The mods
        that ``requested`` names are merged in spite of a conflict; a folder that only holds mods names none.
        """
        loose: dict[Path, FileGroup] = {}
        groups: dict[FileGroup, None] = {}
        for path, source in sorted(self._kept.values(), key=lambda kept: kept[1] in last):
            if mod := None if source.name == display_name(STDIN) else self._mods.mod_of(path.parent):
                groups[mod] = None
            if source in self._mods.files:
                continue
            if source.is_manifest:
                groups[FileGroup.of_file(source)] = None
                continue
            root, is_core = _loose_root(path)
            groups[group := loose.setdefault(root, FileGroup(is_core=is_core and not mod))] = None
            group.add(source)
            if source.file_name == LIBRARY_FILE and source.parsed.complete:
                group.library = read_library(source.value)
        named = {self._mods.mod_of(absolute(path)) for path in requested}
        folders = {folder for folder, mod in self._mods.mods.items() if mod in named}
        for folder, mod in self._mods.mods.items():
            mod.requested = not folders.isdisjoint((folder, *folder.parents))
            groups[mod] = None
        return list(groups)

    def _fetch(self, path: Path) -> Source | None:
        real = os.path.realpath(path)
        if real not in self._kept:
            try:
                self._kept[real] = path, read_source(path, any_json=True)
            except (OSError, ConditionError):
                return None
        return self._kept[real][1]


def _loose_root(path: Path) -> tuple[Path, bool]:
    """Return the folder that files without a manifest share, and whether they may be the base game's."""
    for marker in ("content", "config"):
        for folder in path.parents:
            if folder.name.lower() == marker:
                return folder, marker == "config"
    return path.parent, True


class ModReader:
    """Reads each mod once. ``fetch`` gives a file's content, or None if it cannot be read."""

    def __init__(self, finder: FileFinder, fetch: Callable[[Path], Source | None]) -> None:
        self._finder = finder
        self._fetch = fetch
        self.mods: dict[Path, FileGroup] = {}
        self.files: set[Source] = set()
        """The manifests and faction files that belong to those mods."""

    def mod_of(self, path: Path) -> FileGroup | None:
        """Return the mod that a file or folder lies in. The mods of its family that it needs are read too."""
        folder = self._finder.mod_folder(path / MANIFEST)
        waiting = [folder] if folder else []
        for each in waiting:
            if each not in self.mods and (group := self._read(each)):
                self.mods[each] = group
                waiting += self._needed_folders(each, group)
        return self.mods.get(folder) if folder else None

    def _read(self, folder: Path) -> FileGroup | None:
        path = self._finder.find(folder, MANIFEST)
        if not (path and (source := self._fetch(path))):
            return None
        group = FileGroup(Manifest.from_json(self._finder.mod_id(folder), source.value), source, folder.name)
        files, found = [source], set()
        for place, name in listed_files(source.value):
            if path := self._finder.find_in_mod(folder, name):
                group.present[place] = name
                found.add(path)
            elif place[0] == "factions" or not member(source.value, "filesystem"):
                group.absent[place] = name  # A mod with its own "filesystem" may keep its files anywhere.
            if path and place[0] == "factions":
                if file := self._fetch(path):
                    files.append(file)
                else:
                    group.broken.append(name)
        for file in dict.fromkeys(files):
            self.files.add(file)
            group.add(file)
        if group.absent:
            group.unlisted = list(_json_files(folder, without=found))
        return group

    def _needed_folders(self, folder: Path, group: FileGroup) -> Iterator[Path]:
        top = folder
        while parent := self._finder.parent_mod(top):
            yield (top := parent)
        for name in group.manifest.depends if group.manifest else ():
            first, *below = name.split(".")
            if first in group.names or f"{first}.{group.id.partition('.')[2]}" in group.names:
                steps = [step for each in below for step in ("mods", each)]
                if path := self._finder.find(top, *steps, MANIFEST):
                    yield path.parent


def _json_files(folder: Path, without: set[Path]) -> Iterator[str]:
    """Yield the JSON files of a mod, as its mod.json would list them. Its submods' are left out."""
    with suppress(OSError):
        entries = (each for each in folder.iterdir() if not each.name.startswith("."))
        tops = [each for each in entries if each.name.lower() not in ("mods", MANIFEST)]
        for file in map(Path, find_files(sorted(tops), lambda name: True, lambda _: None)):
            if file.suffix.lower() == ".json" and file not in without:
                first, *rest = file.relative_to(folder).parts
                yield "/".join(rest) if first.lower() == "content" else "/".join(("..", first, *rest))
