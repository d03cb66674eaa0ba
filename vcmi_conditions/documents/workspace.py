"""The files of one run, and the mod that each belongs to."""

import os
from collections.abc import Callable, Collection, Container, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from _lintkit.files import STDIN, StrPath, display_name, find_files
from vcmi_conditions.buildings.town import Town
from vcmi_conditions.documents.files import FileReader, find_inputs, read_source
from vcmi_conditions.documents.mod_files import MANIFEST
from vcmi_conditions.documents.source import LIBRARY_FILE, Source
from vcmi_conditions.documents.town_merging import FileGroup, TownPart, merge_towns, read_library
from vcmi_conditions.documents.tree_locations import town_sections
from vcmi_conditions.errors import ConditionError
from vcmi_conditions.mods.manifest import Manifest, listed


def load_towns(*paths: StrPath) -> list[Town]:
    """The towns in these files and folders, merged as the engine does: base game first, then mods.

    A town comes more than once if mods that patch it conflict.
    """
    workspace = Workspace()
    for source in workspace.read(paths):
        source.require_complete()
    return [assembled.town for assembled in merge_towns(workspace.groups())]


def load_manifests(*paths: StrPath) -> list[Manifest]:
    """The mods in these folders or files, with their submods. A mod's id is the name of its folder."""
    workspace, manifests = Workspace(), []
    for path in find_files(paths, lambda name: name.lower() == MANIFEST, _raise):
        for source in workspace.read([path]):
            source.require_complete()
            mod_id = "mod" if path == STDIN else workspace.mod_id(_absolute(path).parent)
            manifests.append(Manifest.from_json(mod_id, source.value))
    return manifests


def _absolute(path: StrPath) -> Path:
    return Path(os.path.normpath(Path(path).absolute()))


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
        self._listings: dict[Path, dict[str, str]] = {}
        self._mods: dict[Path, FileGroup | None] = {}
        self._claimed: set[Source] = set()

    def read(self, paths: Collection[StrPath]) -> Iterator[Source]:
        """Each file named, and each JSON file and map in each folder, once."""
        for given in paths:
            for path in find_inputs(given, self._on_unreadable):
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
                        self._kept[real] = _absolute(path), source
                    yield source

    def _may_be_any_json(self, path: str, among: int) -> bool:
        """Whether a file was likely named by a wildcard or a commit hook, and not because it holds a tree."""
        if self._reader.kind or not path.lower().endswith(".json"):
            return False
        return among > 1 or any(self._find(folder, [MANIFEST]) for folder in _absolute(path).parents)

    @staticmethod
    def keeps(source: Source) -> bool:
        """Whether a file has a bearing on others."""
        return source.is_manifest or source.file_name == LIBRARY_FILE or any(town_sections(source.value))

    def replace(self, old: Source, new: Source) -> None:
        """Use another version of a file that was kept."""
        self._kept = {real: (path, new if each is old else each) for real, (path, each) in self._kept.items()}
        self._mods, self._claimed = {}, set()

    def groups(self, last: Container[Source] = (), invited: Iterable[StrPath] = ()) -> list[FileGroup]:
        """What has been read, by mod. A mod's manifest and town files are read too if they were not given.

        Where dependencies leave the order open, the files in ``last`` are loaded after the others.
        """
        loose: dict[Path, FileGroup] = {}
        packs: dict[FileGroup, None] = {}
        for path, source in sorted(self._kept.values(), key=lambda kept: kept[1] in last):
            mod = None if source.name == display_name(STDIN) else self._nearest_mod(path.parent)
            if mod:
                packs[mod] = None
            if source in self._claimed:
                continue
            if source.is_manifest:
                packs[FileGroup(Manifest.from_json("", source.value), source, parts=_parts(source))] = None
                continue
            root, is_core = _loose_root(path)
            packs[pack := loose.setdefault(root, FileGroup(is_core=is_core and not mod))] = None
            pack.parts += _parts(source)
            pack.whole &= source.parsed.complete
            if source.file_name == LIBRARY_FILE and source.parsed.complete:
                pack.library = read_library(source.value)
        self._invite(invited)
        return [*packs, *[mod for mod in self._mods.values() if mod and mod not in packs]]

    def _invite(self, paths: Iterable[StrPath]) -> None:
        """Let the mods that these paths name be merged in spite of a conflict.

        A folder that merely holds mods names none of them.
        """
        named = {self._nearest_mod(_absolute(path)) for path in paths} - {None}
        folders = {folder for folder, mod in self._mods.items() if mod in named}
        for folder, mod in self._mods.items():
            if mod:
                mod.invited = not folders.isdisjoint((folder, *folder.parents))

    def mod_id(self, folder: Path) -> str:
        """The id of the mod in a folder: ``parent.child`` for ``parent/Mods/child``."""
        name = folder.name.replace(".", "-")  # A dot would read as the step to a submod.
        is_submod = folder.parent.name.lower() == "mods" and self._find(folder.parent.parent, [MANIFEST])
        return f"{self.mod_id(folder.parent.parent)}.{name}" if is_submod else name

    def _nearest_mod(self, folder: Path) -> FileGroup | None:
        return next(filter(None, map(self._mod_at, (folder, *folder.parents))), None)

    def _mod_at(self, folder: Path) -> FileGroup | None:
        if folder not in self._mods:
            self._mods[folder] = None
            if (path := self._find(folder, [MANIFEST])) and (source := self._fetch(path)):
                self._mods[folder] = self._read_mod(folder, source)
        return self._mods[folder]

    def _read_mod(self, folder: Path, source: Source) -> FileGroup:
        if folder.parent.name.lower() == "mods":
            self._mod_at(folder.parent.parent)  # A submod's patches may rest on its parent's towns.
        pack = FileGroup(
            Manifest.from_json(self.mod_id(folder), source.value), source, whole=source.parsed.complete
        )
        files = [source]
        for entry in dict.fromkeys(listed(source.value, "factions")):
            path = self._reader.finder.find_in_mod(folder, entry)
            file = self._fetch(path) if path else None
            (pack.present if file else pack.missing).append(entry)
            files += [file] if file else []
        for file in dict.fromkeys(files):
            pack.whole &= file.parsed.complete
            self._claimed.add(file)
            pack.parts += _parts(file)
        return pack

    def _find(self, folder: Path, names: list[str]) -> Path | None:
        """A file below a folder, in any case of letters as the engine finds it. ``..`` leads nowhere."""
        for name in names:
            if folder not in self._listings:
                self._listings[folder] = {}
                with suppress(OSError):
                    self._listings[folder] = {entry.name.lower(): entry.name for entry in folder.iterdir()}
            if (spelling := self._listings[folder].get(name.lower())) is None:
                return None
            folder /= spelling
        return folder if folder.is_file() else None

    def _fetch(self, path: Path) -> Source | None:
        real = os.path.realpath(path)
        if real not in self._kept:
            try:
                self._kept[real] = path, read_source(path, any_json=True)
            except (OSError, ConditionError):
                return None
        return self._kept[real][1]


def _parts(source: Source) -> list[TownPart]:
    return (
        [TownPart(source, section) for section in town_sections(source.value)]
        if source.parsed.complete
        else []
    )


def _loose_root(path: Path) -> tuple[Path, bool]:
    """The folder that files without a manifest share, and whether they may be the base game's."""
    for marker in ("content", "config"):
        for folder in path.parents:
            if folder.name.lower() == marker:
                return folder, marker == "config"
    return path.parent, True
