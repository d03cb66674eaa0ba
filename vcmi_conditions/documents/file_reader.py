"""``load_document`` and ``save_document``, and opening a file with the objects and mods around it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from _lintkit.files import STDIN, StrPath, display_name, write_atomically
from vcmi_conditions.documents.binary_sources import Campaign
from vcmi_conditions.documents.document import Document
from vcmi_conditions.documents.formats import DEFAULT_ENCODING, open_source, text_encoding
from vcmi_conditions.documents.mod_files import MANIFEST, absolute, enclosing_zip, read_file
from vcmi_conditions.documents.mod_finder import ModFinder, read_object
from vcmi_conditions.documents.mounts import MAP_OVERRIDES
from vcmi_conditions.documents.search import Search
from vcmi_conditions.documents.source import OBJECTS, Source, with_place
from vcmi_conditions.errors import ConditionError, require_type
from vcmi_conditions.mods.manifest import LANGUAGES, listed
from vcmi_conditions.objectives.identifiers import MANIFEST_KEYS, GivenMods, ModNames
from vcmi_conditions.objectives.map_header import is_map_header
from vcmi_conditions.objectives.overrides import campaign_key
from vcmi_conditions.syntax.json_values import member, members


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
        self.finder = ModFinder()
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
            source.is_mod_content = self.finder.mod_folder(file) not in (None, file.parent)
            if enclosing_zip(file):
                source.read_only = "a file inside a zip can only be read; unpack it to change it"
            if not source.archive and is_map_header(source.value):
                with suppress(OSError, ConditionError):
                    beside = self.finder.find(file.parent, OBJECTS) or file.with_name(OBJECTS)
                    source.objects_beside = read_file(beside)
        for part in (source, *source.scenarios.values()):
            part.given_mods = partial(self._given_mods, file)
        return source

    def _encoding_of(self, file: Path | None) -> str:
        """Return the encoding of a .h3m's texts: the one that was chosen, or that of its mod's language."""
        if self._encoding:
            return self._encoding
        folder = file and self.finder.mod_folder(file)
        language = member(self.finder.manifest(folder), "language") if folder else None
        return LANGUAGES.get(str(language), DEFAULT_ENCODING)

    def _apply_overrides(self, campaign: Campaign, file: Path) -> None:
        """Give a campaign its key, and the events that its mod's mapOverrides.json has for it."""
        if (folder := self.finder.mod_folder(file)) and (name := self.finder.files(folder).name_of(file)):
            campaign.key = campaign_key(name)
            if overrides := read_object(self.finder.files(folder).find(MAP_OVERRIDES)):
                campaign.apply_overrides(overrides)

    def _given_mods(self, file: Path | None) -> GivenMods:
        """Return the mods that were given, and the one that holds a file with its parents and submods."""
        folder = file and self.finder.mod_folder(file)
        homes = self.finder.lineage(folder) if folder else []
        needed = [name for home in homes for name in listed(self.finder.manifest(home), "depends")]
        own = self._names_below(homes[0]) if homes else {}
        return GivenMods(self._given_names | own, tuple(name.lower() for name in needed))

    @cached_property
    def _given_names(self) -> dict[str, ModNames]:
        # A file or folder inside a mod stands for that mod.
        paths = (self.finder.mod_folder(path / MANIFEST) or path for path in self._mod_paths)
        return {mod: names for path in paths for mod, names in self._names_below(path).items()}

    def _names_below(self, path: Path) -> dict[str, ModNames]:
        if path not in self._names_by_folder:
            manifests = map(Path, Search(path, self.finder, lambda _: None).manifests)
            folders = [each.parent for each in manifests if each.name.lower() == MANIFEST]
            mods = {self.finder.mod_id(each).lower(): self._names_of(each) for each in folders}
            self._names_by_folder[path] = mods
        return self._names_by_folder[path]

    def _names_of(self, folder: Path) -> ModNames:
        manifest, mounted = self.finder.manifest(folder), self.finder.files(folder)
        names, incomplete = {}, set()
        for kind, key in MANIFEST_KEYS.items():
            files = [read_object(mounted.find(each)) for each in listed(manifest, key)]
            if manifest is None or None in files:
                incomplete.add(kind)
            # A mod.json may hold the entries itself. A key with a prefix patches another mod's entry.
            tables = [members(manifest, key), *[file.value for file in files if file]]
            own = [(name, entry) for table in tables for name, entry in table.items() if ":" not in name]
            old_names = (old for _, entry in own for old in listed(entry, "compatibilityIdentifiers"))
            names[kind] = frozenset(name for name, _ in own).union(old_names)
        overrides = read_object(mounted.find(MAP_OVERRIDES))
        return ModNames(names, frozenset(incomplete), frozenset(overrides.value if overrides else ()))
