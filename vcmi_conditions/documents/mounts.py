"""The files of one mod as the engine sees them: what is mounted, and which of that it opens."""

import string
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from _lintkit.files import find_files
from vcmi_conditions.documents.archive import member_name
from vcmi_conditions.documents.formats import SUFFIXES
from vcmi_conditions.documents.mod_files import CONTENT_ZIP, zip_members
from vcmi_conditions.errors import ConditionError
from vcmi_conditions.mods.manifest import listed_files
from vcmi_conditions.syntax.json_values import elements, is_number, member, members

MAP_OVERRIDES = "config/mapOverrides"

_DEFAULT_FILESYSTEM = {"": [{"type": "zip", "path": f"/{CONTENT_ZIP}"}, {"type": "dir", "path": "/content"}]}
_DEFAULT_DEPTH = 16
_CONFIG_FILES = """
    ai/nk2ai/nk2ai-settings ambientSounds battleEffects battles_graphics buildingsLibrary campaignOverrides
    campaignSets cheats commanders cursors difficulty factions/random fonts highscoreCreatures
    keyBindingsConfig mainmenu randomMap roeStringMapping terrainViewPatterns textColors wikiGlossary
"""
_OPENED_BY_NAME = [MAP_OVERRIDES, "mmai/config/mmai-settings"]
_OPENED_BY_NAME += [f"config/{name}" for name in _CONFIG_FILES.split()]
# Animations, subtitles, widgets and schemas are opened when anything names them, another mod included.
_OPENED_FOLDERS: tuple[str, ...] = ("sprites/", "sprites2x/", "sprites3x/", "sprites4x/", "video/")
_OPENED_FOLDERS += ("config/widgets/", "config/schemas/")
_VIDEO_SUFFIXES = (".bik", ".mjpg", ".mpg", ".ogv", ".smk", ".webm")
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def fold_case(name: str) -> str:
    """Return a name as the engine compares it: it ignores the case of ASCII letters only."""
    return name.lower() if name.isascii() else name.translate(_ASCII_LOWER)


def _json_name(listed: str) -> str:
    return fold_case(listed).removesuffix(".json") + ".json"


class MountedFiles:
    """The files of the mod with this manifest, by the names that the engine has for them.

    ``locate`` gives what lies at a path from the mod's folder, and ``read`` the value of a JSON file.
    ``manifest`` is None if the mod.json cannot be read to its end.
    """

    def __init__(
        self, manifest: Any, locate: Callable[[str], Path | None], read: Callable[[Path], Any]
    ) -> None:
        self._manifest, self._read = manifest, read
        self.by_name: dict[str, Path] = {}
        """Each mounted file by its name in lower case. Of several with one name, the last mounted wins."""
        self._opened_to_mount: list[Path] = []
        has_own = member(manifest, "filesystem") is not None
        filesystem = members(manifest, "filesystem") if has_own else _DEFAULT_FILESYSTEM
        for mount_point in sorted(filesystem):
            for mount in elements(filesystem, mount_point):
                if isinstance(written := member(mount, "path"), str) and (path := locate(written)):
                    for name, file in list(self._files_of(mount, path)):
                        self.by_name[fold_case(mount_point + name)] = file

    def find(self, listed: str) -> Path | None:
        """Return the JSON file of a name, such as one that mod.json lists. It may leave out ``.json``."""
        return self.by_name.get(_json_name(listed))

    def name_of(self, file: Path) -> str | None:
        """Return the engine's name for a file, or None if it is not mounted."""
        return next((name for name, each in self.by_name.items() if each == file), None)

    @cached_property
    def opened(self) -> set[Path]:
        """The JSON files, maps and campaigns that the engine may open, apart from the mod.json."""
        named = {_json_name(name) for name in _OPENED_BY_NAME}
        named.update(_json_name(name) for _, name in listed_files(self._manifest))
        files = {
            file for name, file in self.by_name.items() if name in named or self._is_opened_unlisted(name)
        }
        return files.union(self._opened_to_mount)

    def _is_opened_unlisted(self, name: str) -> bool:
        if not name.endswith(".json"):
            return name.endswith(SUFFIXES)
        is_subtitles = any(name.removesuffix(".json") + each in self.by_name for each in _VIDEO_SUFFIXES)
        # A broken mod.json may list any file.
        return is_subtitles or name.startswith(_OPENED_FOLDERS) or self._manifest is None

    def _files_of(self, mount: dict[str, Any], path: Path) -> Iterator[tuple[str, Path]]:
        """Yield the name and path of each file of a mount. The archives of Heroes III are not looked into."""
        kind, depth = mount.get("type"), mount.get("depth")
        if kind == "dir" and path.is_dir():
            for file in map(Path, find_files([path], lambda _: True, lambda _: None)):
                steps = file.parts[len(path.parts) :]
                if len(steps) - 1 <= (depth if is_number(depth) else _DEFAULT_DEPTH):
                    yield "/".join(steps), file
        elif kind == "zip" and path.is_file():
            self._opened_to_mount.append(path)
            with suppress(OSError, ConditionError):  # Reading the zip as an input reports the damage.
                yield from ((name, path / name) for name in map(member_name, zip_members(path).values()))
        elif kind == "map" and path.is_file():
            self._opened_to_mount.append(path)
            for alias, name in members(self._read(path)).items():
                if isinstance(name, str) and (target := self.by_name.get(fold_case(name))):
                    yield alias, target
