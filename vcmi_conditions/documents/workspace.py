"""The files of one run, and the mod that each belongs to."""

import os
from collections.abc import Callable, Collection, Container, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from _lintkit.files import STDIN, StrPath, display_name, find_files
from vcmi_conditions.buildings.library import read_library
from vcmi_conditions.buildings.town import Town
from vcmi_conditions.documents.file_groups import FileGroup
from vcmi_conditions.documents.file_reader import FileReader, read_source
from vcmi_conditions.documents.mod_files import MANIFEST, absolute
from vcmi_conditions.documents.mod_finder import ModFinder
from vcmi_conditions.documents.mounts import MountedFiles
from vcmi_conditions.documents.search import Search, raise_error
from vcmi_conditions.documents.source import LIBRARY_FILE, Source
from vcmi_conditions.documents.town_merging import TownMerger
from vcmi_conditions.documents.tree_locations import town_sections
from vcmi_conditions.errors import ConditionError, tuple_of
from vcmi_conditions.mods.manifest import Manifest, listed_files


def load_towns(*paths: StrPath) -> list[Town]:
    """Return the towns in these files and folders, merged as the engine does: base game first, then mods.

    A town comes more than once if mods that patch it conflict.
    """
    workspace = Workspace()
    for source in workspace.read(tuple_of(paths, str | os.PathLike, "paths", "a path"), maps=False):
        source.require_complete()
    return [merged.town for merged in TownMerger(workspace.groups()).towns()]


class Workspace:
    """The files of one run. Only manifests and files with towns are kept once they have been handed out."""

    def __init__(
        self,
        on_unreadable: Callable[[OSError], None] = raise_error,
        on_refused: Callable[[ConditionError], None] = raise_error,
        reader: FileReader | None = None,
    ) -> None:
        self._on_unreadable = on_unreadable
        self.on_refused = on_refused
        self._reader = reader or FileReader()
        self._seen: set[str] = set()
        self._kept: dict[str, tuple[Path, Source]] = {}
        self._mods = ModReader(self._reader.finder, self._fetch)

    def read(self, paths: Collection[StrPath], *, maps: bool = True) -> Iterator[Source]:
        """Yield each file named, and the inputs that a Search finds in each folder, once."""
        for given in paths:
            search = Search(given, self._reader.finder, self._on_unreadable)
            for path in search.inputs(maps=maps):
                real = STDIN if path == STDIN else os.path.realpath(path)
                if real in self._seen:
                    continue
                if search.holds_mods and not search.mod_of(path) and _is_unrelated(path):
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
        for path, source in self._kept.values():
            if source is old and old.file_name == MANIFEST and new.parsed.complete:
                self._reader.finder.use_manifest(path.parent, new.value)
        self._kept = {real: (path, new if each is old else each) for real, (path, each) in self._kept.items()}
        self._mods = ModReader(self._reader.finder, self._fetch)

    def groups(self, last: Container[Source] = (), requested: Iterable[StrPath] = ()) -> list[FileGroup]:
        """Return the files by mod. A mod's manifest and town files are read even if they were not given.

        Where dependencies leave the order open, the files in ``last`` are loaded after the others. The mods
        that ``requested`` names are merged in spite of a conflict; a folder that only holds mods names none.
        """
        context = [absolute(path) for path in requested]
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
            # CI checks the base game out inside the mod's own folder, and names it with --with.
            is_core &= not mod or (any(map(path.is_relative_to, context)) and not self._is_mounted(path))
            groups[group := loose.setdefault(root, FileGroup(is_core=is_core))] = None
            group.add(source)
            if source.file_name == LIBRARY_FILE and source.parsed.complete:
                group.library = read_library(source.value)
        named = {self._mods.mod_of(path) for path in context}
        folders = {folder for folder, mod in self._mods.mods.items() if mod in named}
        for folder, mod in self._mods.mods.items():
            mod.requested = not folders.isdisjoint((folder, *folder.parents))
            groups[mod] = None
        return list(groups)

    def _is_mounted(self, path: Path) -> bool:
        folder = self._reader.finder.mod_folder(path)
        return folder is not None and self._reader.finder.files(folder).name_of(path) is not None

    def _fetch(self, path: Path) -> Source | None:
        real = os.path.realpath(path)
        if real not in self._kept:
            try:
                self._kept[real] = path, read_source(path, any_json=True)
            except (OSError, ConditionError):
                return None
        return self._kept[real][1]


def _is_unrelated(path: str) -> bool:
    """True for JSON with no tree or town in it. Beside a repository's mods, that is metadata or a tool's."""
    if not path.lower().endswith(".json"):
        return False
    try:
        source = read_source(path, any_json=True)
    except OSError:
        return False
    except ConditionError:
        return True
    return not (source.locations or source.sections() or any(town_sections(source.value)))


def _loose_root(path: Path) -> tuple[Path, bool]:
    """Return the folder that files without a manifest share, and whether they may be the base game's."""
    for marker in ("content", "config"):
        for folder in path.parents:
            if folder.name.lower() == marker:
                return folder, marker == "config"
    return path.parent, True


class ModReader:
    """Reads each mod once. ``fetch`` gives a file's content, or None if it cannot be read."""

    def __init__(self, finder: ModFinder, fetch: Callable[[Path], Source | None]) -> None:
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
        files, mounted = [source], self._finder.files(folder)
        for place, name in listed_files(source.value):
            if path := mounted.find(name):
                group.present[place] = name
            else:
                group.absent[place] = name
            if path and place[0] == "factions":
                if file := self._fetch(path):
                    files.append(file)
                else:
                    group.broken.append(name)
        for file in dict.fromkeys(files):
            self.files.add(file)
            group.add(file)
        if group.absent:
            group.unlisted = list(_unopened_files(folder, mounted))
        return group

    def _needed_folders(self, folder: Path, group: FileGroup) -> Iterator[Path]:
        top, *_ = lineage = self._finder.lineage(folder)
        yield from reversed(lineage[:-1])
        for name in (*group.manifest.depends, *group.manifest.soft_depends) if group.manifest else ():
            first, *below = name.split(".")
            if first in group.names or f"{first}.{group.id.partition('.')[2]}" in group.names:
                steps = [step for each in below for step in ("mods", each)]
                if path := self._finder.find(top, *steps, MANIFEST):
                    yield path.parent


def _unopened_files(folder: Path, mounted: MountedFiles) -> Iterator[str]:
    """Yield a mod's other JSON files, as its mod.json would list them; unmounted ones after ``../``."""
    for name, file in mounted.by_name.items():
        if name.endswith(".json") and file not in mounted.opened:
            spelling = file.as_posix()[-len(name) :]
            yield spelling if spelling.lower() == name else name
    is_mounted = set(mounted.by_name.values()).__contains__
    with suppress(OSError):
        entries = (each for each in folder.iterdir() if not each.name.startswith("."))
        tops = [each for each in entries if each.name.lower() not in ("mods", MANIFEST)]
        for file in map(Path, find_files(sorted(tops), lambda name: True, lambda _: None)):
            if file.suffix.lower() == ".json" and not is_mounted(file):
                yield f"../{file.relative_to(folder).as_posix()}"
