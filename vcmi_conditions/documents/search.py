"""Finding the JSON files, maps and campaigns in a folder or a zip."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from _lintkit.files import StrPath, find_files, is_folder
from vcmi_conditions.documents.archive import HEADER, Archive, is_archive, member_name
from vcmi_conditions.documents.formats import SUFFIXES, looks_like_map
from vcmi_conditions.documents.mod_files import CONTENT_ZIP, enclosing_zip, read_file, zip_members
from vcmi_conditions.errors import ConditionError

_SNIFFED_BYTES = 8192


def find_inputs(given: StrPath, on_error: Callable[[OSError], None], *, maps: bool = True) -> Iterator[str]:
    """Yield the path, or for a folder or zip its JSON files and, with ``maps``, its maps and campaigns."""
    for path in find_files([given], lambda _: True, on_error):
        is_named, is_content = path == os.fspath(given), Path(path).name.lower() == CONTENT_ZIP
        if (names := _names_in_zip(Path(path))) is not None:
            inside = (str(Path(path, name)) for name in names)
            yield from (each for each in inside if _is_input(each, json=is_named or is_content, maps=maps))
        elif is_named or is_content or _is_input(path, json=True, maps=maps):
            yield path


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


def _is_input(path: str, *, json: bool, maps: bool) -> bool:
    return (json and path.lower().endswith(".json")) or (maps and _is_map(path))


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
