"""Finding mods on the disk as the engine does, in any case of letters."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from vcmi_conditions.documents.mod_files import MANIFEST, read_file
from vcmi_conditions.documents.mounts import MountedFiles, fold_case
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.tree_locations import is_schema
from vcmi_conditions.errors import ConditionError
from vcmi_conditions.syntax.json_values import member


def read_object(path: Path | None) -> Source | None:
    """Return a file that only informs about another, or None unless it is a whole JSON object."""
    with suppress(OSError, ConditionError):
        if path and isinstance((source := Source(read_file(path), str(path))).value, dict):
            return source if source.parsed.complete else None
    return None


def _value_of(path: Path | None) -> Any:
    return source.value if (source := read_object(path)) else None


class ModFinder:
    """Says which mod a path lies in, and which files that mod has. Each folder is listed once."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, str]] = {}
        self._manifests: dict[Path, Any] = {}
        self._files: dict[Path, MountedFiles] = {}
        self._mod_at: dict[Path, Path | None] = {}

    def locate(self, folder: Path, *names: str) -> Path | None:
        """Return the file or folder at these names below a folder, or None. ``..`` leads nowhere."""
        for name in names:
            if folder not in self._listings:
                self._listings[folder] = {}
                with suppress(OSError):
                    self._listings[folder] = {fold_case(each.name): each.name for each in folder.iterdir()}
            if (spelling := self._listings[folder].get(fold_case(name))) is None:
                return None
            folder /= spelling
        return folder

    def find(self, folder: Path, *names: str) -> Path | None:
        """Return the file at these names below a folder, or None."""
        return path if (path := self.locate(folder, *names)) and path.is_file() else None

    def manifest(self, folder: Path) -> Any:
        """Return the value of a folder's mod.json, or None unless that is a whole JSON object."""
        if folder not in self._manifests:
            self._manifests[folder] = _value_of(self.find(folder, MANIFEST))
        return self._manifests[folder]

    def files(self, folder: Path) -> MountedFiles:
        """Return the files of the mod in a folder."""

        def locate(mount_path: str) -> Path | None:
            # The engine joins the two as they are, so "data" without its slash lies outside the mod.
            before_slash, *names = mount_path.split("/")
            return None if before_slash else self.locate(folder, *filter(None, names))

        if folder not in self._files:
            self._files[folder] = MountedFiles(self.manifest(folder), locate, _value_of)
        return self._files[folder]

    def use_manifest(self, folder: Path, manifest: Any) -> None:
        """Use another value for a folder's mod.json from now on."""
        self._manifests[folder] = manifest
        self._files.pop(folder, None)

    def mod_folder(self, path: Path) -> Path | None:
        """Return the folder of the innermost mod that an absolute path lies in."""
        if path.parent not in self._mod_at:
            mod = None
            for folder in reversed(path.parents):
                if folder not in self._mod_at:
                    self._mod_at[folder] = folder if self._is_mod(folder, inside=mod) else mod
                mod = self._mod_at[folder]
        return self._mod_at.get(path.parent)

    def _is_mod(self, folder: Path, inside: Path | None) -> bool:
        """True for a mod, a submod, and a copy of another mod that lies in one. A schema is no manifest."""
        if not self.find(folder, MANIFEST) or is_schema(self.manifest(folder)):
            return False
        if inside is None or (folder.parent.parent == inside and folder.parent.name.lower() == "mods"):
            return True
        return isinstance(member(self.manifest(folder), "modType"), str)

    def parent_mod(self, folder: Path) -> Path | None:
        """Return the folder of the mod that the one in this folder is a submod of."""
        is_submod = folder.parent.name.lower() == "mods" and self.mod_folder(folder) == folder.parent.parent
        return folder.parent.parent if is_submod else None

    def lineage(self, folder: Path) -> list[Path]:
        """Return the folders of a mod's parents, from the top-level one down, and then its own."""
        folders = [folder]
        while parent := self.parent_mod(folders[0]):
            folders.insert(0, parent)
        return folders

    def mod_id(self, folder: Path) -> str:
        """Return the id of the mod in a folder: ``parent.child`` for ``parent/Mods/child``."""
        # A dot in a name would read as the step to a submod.
        return ".".join(each.name.replace(".", "-") for each in self.lineage(folder))
