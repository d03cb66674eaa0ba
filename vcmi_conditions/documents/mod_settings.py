"""What the mods around a map decide for it: the encoding of its texts, its overrides, and extra names."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from _lintkit.files import STDIN, StrPath, find_files
from vcmi_conditions.documents.binary_sources import Campaign
from vcmi_conditions.documents.formats import DEFAULT_ENCODING
from vcmi_conditions.documents.mod_files import MANIFEST, FileFinder, absolute, read_file
from vcmi_conditions.documents.source import Source
from vcmi_conditions.errors import ConditionError
from vcmi_conditions.mods.manifest import listed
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


class ModSettings:
    """Answers for the mod that holds a file. The mods at ``mod_paths`` add their names for every file."""

    def __init__(self, finder: FileFinder, mod_paths: Iterable[StrPath]) -> None:
        self._finder = finder
        self._mod_paths = [path for path in mod_paths if path != STDIN]
        self._mod_names: dict[Path, dict[str, ModNames]] = {}

    def _json(self, path: Path | None) -> Source | None:
        """Return a JSON file that only informs about another, or None if it cannot be read whole."""
        with suppress(OSError, ConditionError):
            if path and isinstance((source := Source(read_file(path), str(path))).value, dict):
                return source if source.parsed.complete else None
        return None

    def _manifest(self, folder: Path | None) -> Any:
        source = folder and self._json(self._finder.find(folder, MANIFEST))
        return source.value if source else None

    def encoding(self, file: Path | None) -> str:
        """Return the encoding of a .h3m's texts, by the language of its mod."""
        language = member(self._manifest(file and self._finder.mod_folder(file)), "language")
        return next(
            (name for name, users in _LANGUAGES.items() if language in users.split()), DEFAULT_ENCODING
        )

    def apply_overrides(self, campaign: Campaign, file: Path) -> None:
        """Give a campaign the events that its mod's mapOverrides.json has for it."""
        folder = self._finder.mod_folder(file)
        if folder and (overrides := self._json(self._finder.find_in_mod(folder, "config/mapOverrides"))):
            below_content = "/".join(file.relative_to(folder).parts[1:]).lower()
            campaign.apply_overrides(below_content.partition(".")[0], overrides)

    def given_mods(self, file: Path | None) -> GivenMods:
        """Return the mods that were given, and the one that holds a file with its parents and submods."""
        homes = [folder for folder in (file.parents if file else ()) if self._finder.find(folder, MANIFEST)]
        needed = [name for folder in homes for name in listed(self._manifest(folder), "depends")]
        own = self._names_below(homes[-1]) if homes else {}
        return GivenMods(self._given_names | own, tuple(name.lower() for name in needed))

    @cached_property
    def _given_names(self) -> dict[str, ModNames]:
        # A file or folder inside a mod stands for that mod.
        paths = (
            self._finder.mod_folder(absolute(path) / MANIFEST) or absolute(path) for path in self._mod_paths
        )
        return {mod: names for path in paths for mod, names in self._names_below(path).items()}

    def _names_below(self, path: Path) -> dict[str, ModNames]:
        if path not in self._mod_names:
            manifests = map(Path, find_files([path], lambda name: name.lower() == MANIFEST, lambda _: None))
            folders = [each.parent for each in manifests if each.name.lower() == MANIFEST]
            self._mod_names[path] = {
                self._finder.mod_id(each).lower(): self._names_of(each) for each in folders
            }
        return self._mod_names[path]

    def _names_of(self, folder: Path) -> ModNames:
        manifest, names, incomplete = self._manifest(folder), {}, set()
        for kind, key in MANIFEST_KEYS.items():
            files = [self._json(self._finder.find_in_mod(folder, each)) for each in listed(manifest, key)]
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
