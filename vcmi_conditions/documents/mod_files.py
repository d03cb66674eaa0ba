"""Reading a mod's files, those inside its content.zip included.

A member of a zip has a path as if the zip were a folder: ``mod/content.zip/maps/isles.h3m``.
"""

import os
from functools import lru_cache
from pathlib import Path
from zipfile import ZipInfo

from _lintkit.files import StrPath, read_bytes, record_input
from _lintkit.limits import MAX_DOCUMENT_BYTES
from vcmi_conditions.documents.archive import list_members, read_member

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
