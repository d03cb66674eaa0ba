"""Finding and reading files as the engine does: in any case of letters, and inside a mod's content.zip.

A member of a zip has a path as if the zip were a folder: ``mod/content.zip/maps/isles.h3m``.
"""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from zipfile import ZipInfo

from _lintkit.files import StrPath, read_bytes, record_input
from _lintkit.limits import MAX_DOCUMENT_BYTES
from vcmi_conditions.documents.archive import list_members, member_name, read_member
from vcmi_conditions.errors import ConditionError

MANIFEST = "mod.json"
CONTENT_ZIP = "content.zip"


def absolute(path: StrPath) -> Path:
    """Return the absolute path, without following links."""
    return Path(os.path.abspath(path))  # noqa: PTH100 (Path.resolve follows links)


def read_file(path: StrPath, first: int | None = None) -> bytes:
    """Return a file, a member of a zip, or standard input; or only the ``first`` bytes of a file or member.

    A result longer than MAX_DOCUMENT_BYTES tells the caller to refuse the file.
    """
    try:
        if first is None:
            return read_bytes(path, MAX_DOCUMENT_BYTES)
        with Path(path).open("rb") as file:
            return file.read(first)
    except (NotADirectoryError, FileNotFoundError):
        archive = enclosing_zip(path)
        info = archive and zip_members(archive).get(Path(path).relative_to(archive).as_posix().lower())
        if not (archive and info):
            raise
    record_input(archive)
    with archive.open("rb") as file:
        return read_member(file, info, first)


def enclosing_zip(path: StrPath) -> Path | None:
    """Return the zip that a path leads into, if it does."""
    zips = (each for each in Path(path).parents if each.suffix.lower() == ".zip" and each.is_file())
    return next(zips, None)


def zip_members(archive: Path) -> dict[str, ZipInfo]:
    """Return the files in a zip on the disk, by lower-case name. Raises ConditionError if it is damaged."""
    status = archive.stat()
    return _cached_members(archive.absolute(), status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=8)
def _cached_members(archive: Path, *_version: int) -> dict[str, ZipInfo]:
    with archive.open("rb") as file:
        return list_members(file)


class FileFinder:
    """Looks files up in any case of letters. Each folder is listed once."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, str]] = {}

    def find(self, folder: Path, *names: str) -> Path | None:
        """Return the file at these names below a folder, or None. ``..`` leads nowhere."""
        for name in names:
            if folder not in self._listings:
                self._listings[folder] = {}
                with suppress(OSError):
                    self._listings[folder] = {entry.name.lower(): entry.name for entry in folder.iterdir()}
            if (spelling := self._listings[folder].get(name.lower())) is None:
                return None
            folder /= spelling
        return folder if folder.is_file() else None

    def find_in_mod(self, mod_folder: Path, entry: str) -> Path | None:
        """Return a JSON file that a mod.json lists, from the mod's content folder or its content.zip."""
        entry = entry if entry.lower().endswith(".json") else entry + ".json"
        names = list(filter(None, entry.replace("\\", "/").split("/")))
        if found := self.find(mod_folder, "content", *names):
            return found
        if archive := self.find(mod_folder, CONTENT_ZIP):
            with suppress(OSError, ConditionError):
                if info := zip_members(archive).get("/".join(names).lower()):
                    return archive / member_name(info)
        return None

    def mod_folder(self, path: Path) -> Path | None:
        """Return the nearest folder above an absolute path that has a mod.json."""
        return next((folder for folder in path.parents if self.find(folder, MANIFEST)), None)

    def mod_id(self, folder: Path) -> str:
        """Return the id of the mod in a folder: ``parent.child`` for ``parent/Mods/child``."""
        name = folder.name.replace(".", "-")  # A dot would read as the step to a submod.
        return f"{self.mod_id(parent)}.{name}" if (parent := self.parent_mod(folder)) else name

    def parent_mod(self, folder: Path) -> Path | None:
        """Return the folder of the mod that the one in this folder is a submod of."""
        is_submod = folder.parent.name.lower() == "mods" and self.find(folder.parent.parent, MANIFEST)
        return folder.parent.parent if is_submod else None
