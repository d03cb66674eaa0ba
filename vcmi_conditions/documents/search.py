"""Finding the JSON files, maps and campaigns in a folder or a zip."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NoReturn

from _lintkit.files import StrPath, find_files, is_folder
from vcmi_conditions.documents.archive import HEADER, Archive, is_archive, member_name
from vcmi_conditions.documents.formats import SUFFIXES, looks_like_map
from vcmi_conditions.documents.mod_files import (
    CONTENT_ZIP,
    MANIFEST,
    absolute,
    enclosing_zip,
    read_file,
    zip_members,
)
from vcmi_conditions.documents.mod_finder import ModFinder
from vcmi_conditions.errors import ConditionError

_SNIFFED_BYTES = 8192


def raise_error(error: Exception) -> NoReturn:
    """The ``on_error`` of a search that must be complete."""
    raise error


class Search:
    """The inputs at a path: the file itself, or the JSON files, maps and campaigns in a folder or zip.

    In a mod only the files that the engine opens count. ``holds_mods`` is true if any mod was found.
    """

    def __init__(self, given: StrPath, finder: ModFinder, on_error: Callable[[OSError], None]) -> None:
        self._given, self._top, self._finder = os.fspath(given), absolute(given), finder
        self._paths = list(find_files([given], lambda _: True, on_error))
        self._governs = cache(self._reaches_into_search)
        self.manifests = [path for path in self._paths if path == self._given or self._is_manifest(path)]
        """The mod.json of each mod and submod, or the file that was named."""
        self.holds_mods = bool(self.manifests) and is_folder(given)

    def inputs(self, *, maps: bool = True) -> Iterator[str]:
        """Yield each input. Without ``maps``, maps and campaigns that were not named are left out."""
        for path in self._paths:
            is_named, is_content = path == self._given, Path(path).name.lower() == CONTENT_ZIP
            if (names := _names_in_zip(Path(path))) is not None:
                inside = (str(Path(path, name)) for name in names)
                yield from (each for each in inside if self._is_input(each, is_named or is_content, maps))
            elif is_named or (is_content and not self.mod_of(path)) or self._is_input(path, True, maps):
                yield path

    def mod_of(self, path: str) -> Path | None:
        """Return the folder of the mod that decides whether a file is read, if one does."""
        mod = self._finder.mod_folder(absolute(path))
        return mod if mod and self._governs(mod) else None

    def _reaches_into_search(self, mod: Path) -> bool:
        """False if the search is in an unmounted folder of the mod, which was named for its own sake."""
        files = self._finder.files(mod).by_name.values() if mod in self._top.parents else [self._top]
        return any(file.is_relative_to(self._top) for file in files)

    def _is_stray(self, mod: Path) -> bool:
        """True if a mod lies in another one, where the engine does not look for submods."""
        outer = self._finder.mod_folder(self._finder.lineage(mod)[0])
        return outer is not None and outer.is_relative_to(self._top)

    def _is_manifest(self, path: str) -> bool:
        if Path(path).name.lower() != MANIFEST:
            return False
        file = absolute(path)
        return self._finder.mod_folder(file) == file.parent and not self._is_stray(file.parent)

    def _is_input(self, path: str, json: bool, maps: bool) -> bool:
        if mod := self.mod_of(path):
            is_opened = absolute(path) in self._finder.files(mod).opened and not self._is_stray(mod)
            return self._is_manifest(path) or (is_opened and (maps or not path.lower().endswith(SUFFIXES)))
        return (json and path.lower().endswith(".json")) or (maps and _is_map(path))


def is_container(path: str) -> bool:
    """True for a folder, and for a zip of other files."""
    return is_folder(path) or _names_in_zip(Path(path)) is not None


def _names_in_zip(path: Path) -> list[str] | None:
    """Return the members of a zip, except hidden ones; or None if it is itself a map, or cannot be read."""
    with suppress(OSError, ConditionError):
        if path.suffix.lower() == ".zip" and HEADER not in (infos := zip_members(path)):
            names = sorted(map(member_name, infos.values()))
            return [name for name in names if not any(part[:1] in ("", ".") for part in name.split("/"))]
    return None


def _is_map(path: str) -> bool:
    """True if a file is named or starts as a map or a campaign does, or is a zip with one in it."""
    if path.lower().endswith(SUFFIXES):
        return True
    with suppress(OSError, ConditionError):
        if not is_archive(start := read_file(path, _SNIFFED_BYTES)):
            return looks_like_map(start)
        names = Archive(read_file(path)).members if enclosing_zip(path) else zip_members(Path(path))
        return any(name == HEADER or name.endswith(SUFFIXES) for name in names)
    return False
