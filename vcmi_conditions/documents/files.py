"""Reading and saving documents, with what the files around them add: objects, encoding, overrides, names."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from _lintkit.files import STDIN, StrPath, display_name, find_files, is_folder, write_atomically
from vcmi_conditions.documents.archive import HEADER, is_archive, member_name
from vcmi_conditions.documents.binary_sources import Campaign
from vcmi_conditions.documents.document import Document
from vcmi_conditions.documents.formats import (
    DEFAULT_ENCODING,
    SUFFIXES,
    looks_like_map,
    open_source,
    text_encoding,
)
from vcmi_conditions.documents.mod_files import (
    CONTENT_ZIP,
    MANIFEST,
    FileFinder,
    absolute,
    enclosing_zip,
    read_file,
    zip_members,
)
from vcmi_conditions.documents.source import OBJECTS, Source, with_place
from vcmi_conditions.errors import ConditionError, require_type
from vcmi_conditions.mods.manifest import listed
from vcmi_conditions.objectives.header import is_map_header
from vcmi_conditions.objectives.mod_names import MANIFEST_KEYS, GivenMods, ModNames
from vcmi_conditions.syntax.pointers import member, members

_LANGUAGES = {
    "cp1250": "czech hungarian italian polish",
    "cp1251": "belarusian bulgarian russian ukrainian",
    "cp1253": "greek",
    "cp1254": "turkish",
    "cp1257": "latvian lithuanian",
    "cp932": "japanese",
    "cp949": "korean",
    "gbk": "chinese tchinese",
    "utf-8": "norwegian vietnamese",
}
"""The languages whose Heroes III texts are not in the default encoding."""
_SNIFFED_BYTES = 8192


def load_document(path: StrPath, *, kind: str | None = None, encoding: str | None = None) -> Document:
    """Read a JSON file, a .vmap, a .h3m, a .h3c or a .vcmp. The content tells which it is.

    ``encoding`` is that of a .h3m's texts. By default it follows the language of the mod that holds the file.
    """
    require_type(path, str | os.PathLike, "path", "a path")
    return Document._of(FileReader(kind, encoding).read(path))


def save_document(document: Document, path: StrPath) -> None:
    """Write a document. The file is replaced whole, or left untouched."""
    require_type(document, Document, "document", "a Document")
    require_type(path, str | os.PathLike, "path", "a path")
    write_atomically(path, document.to_bytes())


def read_source(path: StrPath, *, any_json: bool = False, as_meant: bool = False) -> Source:
    """Return a JSON file, a JSON member of a zip, or standard input for ``-``."""
    return Source(read_file(path), display_name(path), any_json=any_json, as_meant=as_meant)


def find_inputs(given: StrPath, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """Yield the path, or each JSON file, map and campaign in it if it is a folder or a zip of other files."""
    for path in find_files([given], lambda _: True, on_error):
        is_named = path == os.fspath(given)
        if names := _names_in_zip(Path(path)):
            has_json = is_named or Path(path).name.lower() == CONTENT_ZIP
            inside = (str(Path(path, name)) for name in names)
            yield from (each for each in inside if _is_input(each, or_json=has_json))
        elif is_named or _is_input(path, or_json=True):
            yield path


def is_container(path: str) -> bool:
    """True for a folder, and for a zip of other files."""
    return is_folder(path) or bool(_names_in_zip(Path(path)))


def _names_in_zip(path: Path) -> list[str] | None:
    """Return the members of a zip, but hidden ones; or None if it is itself a map, or cannot be read."""
    with suppress(OSError, ConditionError):
        if path.suffix.lower() == ".zip" and HEADER not in (infos := zip_members(path)):
            names = sorted(map(member_name, infos.values()))
            return [name for name in names if not any(part[:1] in ("", ".") for part in name.split("/"))]
    return None


def _is_input(path: str, *, or_json: bool) -> bool:
    if path.lower().endswith((*SUFFIXES, *[".json"] * or_json)) or Path(path).name.lower() == CONTENT_ZIP:
        return True
    with suppress(OSError, ConditionError):
        start = read_file(path, _SNIFFED_BYTES)
        return HEADER in zip_members(Path(path)) if is_archive(start) else looks_like_map(start)
    return False


class FileReader:
    """Opens the files of one run. The names that maps may use come from the mods in ``mod_paths`` too."""

    def __init__(
        self, kind: str | None = None, encoding: str | None = None, mod_paths: Iterable[StrPath] = ()
    ) -> None:
        self.kind = kind
        self.finder = FileFinder()
        self._encoding = text_encoding(encoding)
        self._mod_paths = [path for path in mod_paths if path != STDIN]
        self._mod_names: dict[Path, dict[str, ModNames]] = {}

    def read(self, path: StrPath, *, any_json: bool = False) -> Source:
        """Return a file, a member of a zip, or standard input for ``-``."""
        name = display_name(path)
        try:
            content = read_file(path)
        except ConditionError as error:
            raise with_place(error, name) from None
        file = None if path == STDIN else absolute(path)
        encoding = partial(self._encoding_of, file)
        source = open_source(content, name, kind=self.kind, any_json=any_json, encoding=encoding)
        if file and isinstance(source, Campaign):
            self._apply_overrides(source, file)
        elif file and not source.is_converted:
            if enclosing_zip(file):
                source.read_only = "a file inside a zip can only be read; unpack it to change it"
            if not source.archive and is_map_header(source.value):
                with suppress(OSError, ConditionError):
                    beside = self.finder.find(file.parent, OBJECTS) or file.with_name(OBJECTS)
                    source.objects_beside = read_file(beside)
        for part in (source, *source.scenarios.values()):
            part.given_mods = partial(self._mods_for, file)
        return source

    def _json(self, path: Path | None) -> Source | None:
        """Return a JSON file that only informs about another, or None if it cannot be read whole."""
        with suppress(OSError, ConditionError):
            if path and isinstance((source := read_source(path)).value, dict):
                return source if source.parsed.complete else None
        return None

    def _manifest(self, folder: Path | None) -> Any:
        source = folder and self._json(self.finder.find(folder, MANIFEST))
        return source.value if source else None

    def _encoding_of(self, file: Path | None) -> str:
        if self._encoding:
            return self._encoding
        language = member(self._manifest(file and self.finder.mod_folder(file)), "language")
        return next(
            (name for name, users in _LANGUAGES.items() if language in users.split()), DEFAULT_ENCODING
        )

    def _apply_overrides(self, campaign: Campaign, file: Path) -> None:
        folder = self.finder.mod_folder(file)
        if folder and (overrides := self._json(self.finder.find_in_mod(folder, "config/mapOverrides"))):
            below_content = "/".join(file.relative_to(folder).parts[1:]).lower()
            campaign.apply_overrides(below_content.partition(".")[0], overrides)

    def _mods_for(self, file: Path | None) -> GivenMods:
        """Return the mods that were given, and the one that holds a file with its parents and submods."""
        homes = [folder for folder in (file.parents if file else ()) if self.finder.find(folder, MANIFEST)]
        needed = [name for folder in homes for name in listed(self._manifest(folder), "depends")]
        own = self._names_below(homes[-1]) if homes else {}
        return GivenMods(self._given_names | own, tuple(name.lower() for name in needed))

    @cached_property
    def _given_names(self) -> dict[str, ModNames]:
        paths = (absolute(path) for path in self._mod_paths)
        return {mod: names for path in paths for mod, names in self._names_below(path).items()}

    def _names_below(self, path: Path) -> dict[str, ModNames]:
        if path not in self._mod_names:
            manifests = map(Path, find_files([path], lambda name: name.lower() == MANIFEST, lambda _: None))
            folders = [each.parent for each in manifests if each.name.lower() == MANIFEST]
            self._mod_names[path] = {
                self.finder.mod_id(each).lower(): self._names_of(each) for each in folders
            }
        return self._mod_names[path]

    def _names_of(self, folder: Path) -> ModNames:
        manifest, names, incomplete = self._manifest(folder), {}, set()
        for kind, key in MANIFEST_KEYS.items():
            files = [self._json(self.finder.find_in_mod(folder, each)) for each in listed(manifest, key)]
            if manifest is None or None in files:
                incomplete.add(kind)
            # A mod.json may hold the entries itself. A key with a prefix patches another mod's entry.
            tables = [members(manifest, key), *[file.value for file in files if file]]
            names[kind] = frozenset(
                spelling
                for table in tables
                for name, entry in table.items()
                for spelling in (name, *listed(entry, "compatibilityIdentifiers"))
                if ":" not in name
            )
        return ModNames(names, frozenset(incomplete))
