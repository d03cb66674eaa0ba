"""``load_document`` and ``save_document``, and opening a file with the objects and mods around it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from _lintkit.files import STDIN, StrPath, display_name, find_files, write_atomically
from vcmi_conditions.documents.binary_sources import Campaign
from vcmi_conditions.documents.document import Document
from vcmi_conditions.documents.formats import DEFAULT_ENCODING, open_source, text_encoding
from vcmi_conditions.documents.mod_files import MANIFEST, FileFinder, absolute, enclosing_zip, read_file
from vcmi_conditions.documents.source import OBJECTS, Source, with_place
from vcmi_conditions.errors import ConditionError, require_type
from vcmi_conditions.mods.manifest import listed
from vcmi_conditions.objectives.header import is_map_header
from vcmi_conditions.objectives.identifiers import MANIFEST_KEYS, GivenMods, ModNames
from vcmi_conditions.syntax.json_values import member, members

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


def load_document(path: StrPath, *, kind: str | None = None, encoding: str | None = None) -> Document:
    """Read a JSON file, a .vmap, a .h3m, a .h3c or a .vcmp. The content tells which it is.

    ``encoding`` is that of a .h3m's texts. By default it follows the language of the mod that holds the file.
    """
    require_type(path, str | os.PathLike, "path", "a path")
    return Document._of(FileReader(kind, encoding).read(path))


def save_document(document: Document, path: StrPath) -> None:
    """Write a document. The file is replaced whole, or left untouched."""
    require_type(document, Document, "document")
    require_type(path, str | os.PathLike, "path", "a path")
    write_atomically(path, document.to_bytes())


def read_source(path: StrPath, *, any_json: bool = False, as_meant: bool = False) -> Source:
    """Return a JSON file, a JSON member of a zip, or standard input for ``-``."""
    return Source(read_file(path), display_name(path), any_json=any_json, as_meant=as_meant)


class FileReader:
    """Opens the files of one run, each with what the mods around it decide: encoding, overrides and names.

    The mods at ``mod_paths`` add their names for every file.
    """

    def __init__(
        self, kind: str | None = None, encoding: str | None = None, mod_paths: Iterable[StrPath] = ()
    ) -> None:
        self.kind = kind
        self.finder = FileFinder()
        self._encoding = text_encoding(encoding)
        self._mod_paths = [absolute(path) for path in mod_paths if path != STDIN]
        self._names_by_folder: dict[Path, dict[str, ModNames]] = {}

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
            part.given_mods = partial(self._given_mods, file)
        return source

    def _manifest(self, folder: Path | None) -> Any:
        source = folder and _read_object(self.finder.find(folder, MANIFEST))
        return source.value if source else None

    def _encoding_of(self, file: Path | None) -> str:
        """Return the encoding of a .h3m's texts: the one that was chosen, or that of its mod's language."""
        if self._encoding:
            return self._encoding
        language = member(self._manifest(file and self.finder.mod_folder(file)), "language")
        encodings = (name for name, languages in _LANGUAGES.items() if language in languages.split())
        return next(encodings, DEFAULT_ENCODING)

    def _apply_overrides(self, campaign: Campaign, file: Path) -> None:
        """Give a campaign the events that its mod's mapOverrides.json has for it."""
        folder = self.finder.mod_folder(file)
        if folder and (overrides := _read_object(self.finder.find_in_mod(folder, "config/mapOverrides"))):
            below_content = "/".join(file.relative_to(folder).parts[1:]).lower()
            campaign.apply_overrides(below_content.partition(".")[0], overrides)

    def _given_mods(self, file: Path | None) -> GivenMods:
        """Return the mods that were given, and the one that holds a file with its parents and submods."""
        homes = [folder for folder in (file.parents if file else ()) if self.finder.find(folder, MANIFEST)]
        needed = [name for folder in homes for name in listed(self._manifest(folder), "depends")]
        own = self._names_below(homes[-1]) if homes else {}
        return GivenMods(self._given_names | own, tuple(name.lower() for name in needed))

    @cached_property
    def _given_names(self) -> dict[str, ModNames]:
        # A file or folder inside a mod stands for that mod.
        paths = (self.finder.mod_folder(path / MANIFEST) or path for path in self._mod_paths)
        return {mod: names for path in paths for mod, names in self._names_below(path).items()}

    def _names_below(self, path: Path) -> dict[str, ModNames]:
        if path not in self._names_by_folder:
            manifests = map(Path, find_files([path], lambda name: name.lower() == MANIFEST, lambda _: None))
            folders = [each.parent for each in manifests if each.name.lower() == MANIFEST]
            mods = {self.finder.mod_id(each).lower(): self._names_of(each) for each in folders}
            self._names_by_folder[path] = mods
        return self._names_by_folder[path]

    def _names_of(self, folder: Path) -> ModNames:
        manifest, names, incomplete = self._manifest(folder), {}, set()
        for kind, key in MANIFEST_KEYS.items():
            files = [_read_object(self.finder.find_in_mod(folder, each)) for each in listed(manifest, key)]
            if manifest is None or None in files:
                incomplete.add(kind)
            # A mod.json may hold the entries itself. A key with a prefix patches another mod's entry.
            tables = [members(manifest, key), *[file.value for file in files if file]]
            own = [(name, entry) for table in tables for name, entry in table.items() if ":" not in name]
            old_names = (old for _, entry in own for old in listed(entry, "compatibilityIdentifiers"))
            names[kind] = frozenset(name for name, _ in own).union(old_names)
        return ModNames(names, frozenset(incomplete))


def _read_object(path: Path | None) -> Source | None:
    """Return a file that only informs about another, or None unless it is a whole JSON object."""
    with suppress(OSError, ConditionError):
        if path and isinstance((source := read_source(path)).value, dict) and source.parsed.complete:
            return source
    return None
