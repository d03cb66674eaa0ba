"""Reads a mod's folder: its mod.json, its faction files, and the mods of its own family that it needs."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from _lintkit.files import find_files
from vcmi_conditions.documents.file_groups import FileGroup
from vcmi_conditions.documents.mod_files import MANIFEST, FileFinder
from vcmi_conditions.documents.source import Source
from vcmi_conditions.mods.manifest import Manifest, listed_files
from vcmi_conditions.syntax.json_values import member


class ModReader:
    """Reads each mod once. ``fetch`` gives a file's content, or None if it cannot be read."""

    def __init__(self, finder: FileFinder, fetch: Callable[[Path], Source | None]) -> None:
        self._finder = finder
        self._fetch = fetch
        self.mods: dict[Path, FileGroup] = {}
        self.files: set[Source] = set()
        """The manifests and faction files that belong to those mods."""

    def mod_of(self, path: Path) -> FileGroup | None:
        """The mod that a file or folder lies in. The mods of its family that it needs are read too."""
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
                file = self._fetch(path)
                files += [file] if file else []
                group.broken += [] if file else [name]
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
    """The JSON files of a mod, as its mod.json would list them. Its submods' are left out."""
    with suppress(OSError):
        tops = [
            each
            for each in folder.iterdir()
            if each.name.lower() not in ("mods", MANIFEST) and each.name[0] != "."
        ]
        for file in map(Path, find_files(sorted(tops), lambda name: True, lambda _: None)):
            if file.suffix.lower() == ".json" and file not in without:
                first, *rest = file.relative_to(folder).parts
                yield "/".join(rest) if first.lower() == "content" else "/".join(("..", first, *rest))
