"""``load_document`` and ``save_document``, and opening a file with the objects and mods around it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from _lintkit.files import STDIN, StrPath, display_name, write_atomically
from vcmi_conditions.documents.binary_sources import Campaign
from vcmi_conditions.documents.document import Document
from vcmi_conditions.documents.formats import open_source, text_encoding
from vcmi_conditions.documents.mod_files import FileFinder, absolute, enclosing_zip, read_file
from vcmi_conditions.documents.mod_settings import ModSettings
from vcmi_conditions.documents.source import OBJECTS, Source, with_place
from vcmi_conditions.errors import ConditionError, require_type
from vcmi_conditions.objectives.header import is_map_header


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
    """Opens the files of one run. The names that maps may use come from the mods in ``mod_paths`` too."""

    def __init__(
        self, kind: str | None = None, encoding: str | None = None, mod_paths: Iterable[StrPath] = ()
    ) -> None:
        self.kind = kind
        self.finder = FileFinder()
        self._encoding = text_encoding(encoding)
        self._mods = ModSettings(self.finder, mod_paths)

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
            self._mods.apply_overrides(source, file)
        elif file and not source.is_converted:
            if enclosing_zip(file):
                source.read_only = "a file inside a zip can only be read; unpack it to change it"
            if not source.archive and is_map_header(source.value):
                with suppress(OSError, ConditionError):
                    beside = self.finder.find(file.parent, OBJECTS) or file.with_name(OBJECTS)
                    source.objects_beside = read_file(beside)
        for part in (source, *source.scenarios.values()):
            part.given_mods = partial(self._mods.given_mods, file)
        return source

    def _encoding_of(self, file: Path | None) -> str:
        return self._encoding or self._mods.encoding(file)
