"""What a mod.json says about its mod, its files and other mods."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

import attrs

from _lintkit.wording import quote
from vcmi_conditions.errors import JsonPath, check_field_types, require_type, tuple_of
from vcmi_conditions.mods.leaf import Mod, Version, parse_version
from vcmi_conditions.syntax.json_values import elements, member, members
from vcmi_conditions.syntax.trees import read_tree
from vcmi_conditions.tree import AllOf, NoneOf, Tree, require_tree

BUILT_IN = ("core", "vcmi")
"""The mods that come with the engine."""

DEFAULT_LANGUAGE = "english"
_LANGUAGES_BY_ENCODING = {
    "cp1250": "czech hungarian italian polish",
    "cp1251": "belarusian bulgarian russian ukrainian",
    "cp1252": "dutch english filipino finnish french german portuguese romanian serbian spanish swedish",
    "cp1253": "greek",
    "cp1254": "turkish",
    "cp1257": "latvian lithuanian",
    "cp932": "japanese",
    "cp949": "korean",
    "gbk": "chinese tchinese",
    "utf-8": "norwegian vietnamese",
}
LANGUAGES = {name: encoding for encoding, names in _LANGUAGES_BY_ENCODING.items() for name in names.split()}
"""The engine's languages, each with the encoding of its Heroes III texts."""

_RESERVED_FOLDERS = ("core", "map", "game", "root", "saves", "config", "local", "initial")
_FILE_LISTS = {"artifacts", "creatures", "factions", "heroClasses", "heroes", "objects", "skills", "spells"}
_FILE_LISTS |= {"battlefields", "biomes", "obstacles", "rivers", "roads", "terrains"}
_FILE_LISTS |= {"bonuses", "campaignRegions", "mapLayers", "resources", "scripts", "spellSchools"}
_FILE_LISTS |= {"templates", "translations"}


def _id(name: str) -> str:
    require_type(name, str, "id")
    return name.lower()


def _ids(names: Iterable[str], argument: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.lower() for name in tuple_of(names, str, argument, "a list of strings")))


def _depends(names: Iterable[str]) -> tuple[str, ...]:
    return _ids(names, "depends")


def _conflicts(names: Iterable[str]) -> tuple[str, ...]:
    return _ids(names, "conflicts")


def _soft_depends(names: Iterable[str]) -> tuple[str, ...]:
    return _ids(names, "soft_depends")


def numbered(value: Any, *keys: str) -> list[tuple[int, str]]:
    """Return the index and text of each string in an array of a mod.json."""
    return [(at, item) for at, item in enumerate(elements(value, *keys)) if isinstance(item, str)]


def listed(value: Any, key: str) -> list[str]:
    """Return the strings in an array of a mod.json."""
    return [item for _, item in numbered(value, key)]


def listed_files(value: Any) -> Iterator[tuple[JsonPath, str]]:
    """Yield the place and name of each file that a mod.json lists, those of its translations included."""
    for key in members(value):
        keys = (key,) if key in _FILE_LISTS else (key, "translations")
        yield from (((*keys, at), name) for at, name in numbered(value, *keys))


def folder_problem(name: str) -> str | None:
    """Return why the engine does not look into a mod's folder of this name, if it does not."""
    if "." in name or name.lower() in _RESERVED_FOLDERS:
        cause = "has a dot" if "." in name else "is reserved"
        return f"the engine skips the folder {quote(name)}, as its name {cause}"
    return None


@attrs.frozen(field_transformer=check_field_types)
class Manifest:
    """A mod, by its id: ``parent.child`` for a submod. ``engine`` holds the bounds of ``compatibility``.

    ``skipped`` says why the engine does not see the mod at all. Only ``load_manifests`` sets it.
    """

    id: str = attrs.field(converter=_id)
    version: str | None = None
    depends: tuple[str, ...] = attrs.field(default=(), converter=_depends)
    conflicts: tuple[str, ...] = attrs.field(default=(), converter=_conflicts)
    soft_depends: tuple[str, ...] = attrs.field(default=(), converter=_soft_depends)
    requirements: Tree[Mod] | None = None
    engine: tuple[Version | None, Version | None] = (None, None)
    mod_type: str | None = None
    keep_disabled: bool = False
    skipped: str | None = None
    language: str = DEFAULT_LANGUAGE

    def __attrs_post_init__(self) -> None:
        require_type(self.engine, tuple | list, "engine", "a pair of versions")
        if self.requirements is not None:
            require_tree(self.requirements, "requirements")

    @classmethod
    def from_json(cls, mod_id: str, value: Any) -> Self:
        """Return the manifest in the value of a mod.json. What the engine ignores is left out."""
        require_type(mod_id, str, "mod_id")
        version, tree, mod_type = (member(value, key) for key in ("version", "requirements", "modType"))
        language = member(value, "language")
        low, high = (parse_version(member(value, "compatibility", key)) for key in ("min", "max"))
        return cls(
            mod_id,
            version if isinstance(version, str) else None,
            listed(value, "depends"),
            listed(value, "conflicts"),
            listed(value, "softDepends"),
            None if tree is None else read_tree(tree, Mod, []),
            (low, high),
            mod_type if isinstance(mod_type, str) else None,
            member(value, "keepDisabled") is True,
            language=language if isinstance(language, str) and language else DEFAULT_LANGUAGE,
        )

    @property
    def parent(self) -> str:
        """The id of the mod that this is a submod of, or an empty string."""
        return self.id.rpartition(".")[0]

    @property
    def top_level(self) -> str:
        """The id of the top-level mod that this is, or is part of."""
        return self.id.partition(".")[0]

    @property
    def is_compatibility_patch(self) -> bool:
        """True if this is a submod that the engine switches on only when it can load."""
        return bool(self.parent) and self.mod_type == "Compatibility"

    @property
    def needs(self) -> tuple[str, ...]:
        """``depends``, and a submod's direct and top-level parents."""
        parents = [self.top_level, self.parent] if self.parent else []
        return tuple(dict.fromkeys([*parents, *self.depends]))

    @property
    def condition(self) -> Tree[Mod]:
        """Everything as one tree: ``allOf(needs…, noneOf(conflicts…), requirements)``."""
        tree: Tree[Mod] = AllOf(*map(Mod, self.needs))
        if self.conflicts:
            tree &= NoneOf(*map(Mod, self.conflicts))
        return tree if self.requirements is None else tree & self.requirements
