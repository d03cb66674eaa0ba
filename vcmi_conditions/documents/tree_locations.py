"""Where in a document the trees are, and of which kind each is."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from _lintkit.wording import closest
from vcmi_conditions.buildings.leaf import Building, local_name
from vcmi_conditions.buildings.library import IDS
from vcmi_conditions.errors import JsonPath, require_type
from vcmi_conditions.mods.leaf import BOUNDS, Mod
from vcmi_conditions.objectives.definitions import DEFINITIONS
from vcmi_conditions.objectives.leaf import READ_FIELDS, Objective
from vcmi_conditions.objectives.map_header import EFFECTS, EVENTS
from vcmi_conditions.objectives.overrides import KEY, REQUIRED_KEYS
from vcmi_conditions.syntax.json_values import member, members
from vcmi_conditions.tree import OPERATORS, Leaf

LEAVES: dict[str, type[Leaf]] = {
    "event": Objective,
    "building": Building,
    "town-filter": Building,
    "hero-filter": Leaf,
    "mod": Mod,
    "generic": Leaf,
}
"""The class of leaf for each kind of place. A ``limiter`` has none: it is another grammar."""

KINDS = {"objective": "event", "building": "building", "mod": "mod", "generic": "generic"}
"""The kind of place that each ``kind=`` stands for."""

_NAMED_LIMITERS = {"SHOOTER_ONLY", "DRAGON_NATURE", "IS_UNDEAD", "UNIT_DEFENDING", "CREATURES_ONLY"}
_NAMED_LIMITERS |= {"CREATURE_NATIVE_TERRAIN", "OPPOSITE_SIDE"}


class TreeLocation(NamedTuple):
    """A place where the engine expects a tree, and the value that is there."""

    path: JsonPath
    kind: str
    value: Any


class TownSection(NamedTuple):
    """The ``town`` object of the faction under ``key``."""

    key: str
    path: JsonPath
    value: dict[str, Any]


def require_kind(kind: str | None) -> None:
    """Raise unless this is a kind of leaf, or None."""
    require_type(kind, str | None, "kind")
    if kind is not None and kind not in KINDS:
        raise ValueError(f"kind must be one of {', '.join(KINDS)}, not {kind!r}")


def find_locations(
    root: Any, kind: str | None, *, is_manifest: bool, is_fragment: bool
) -> Iterator[TreeLocation]:
    """Yield each place for a tree in a value. ``kind`` is used where the keys do not tell the kind."""
    if isinstance(root, list):
        yield TreeLocation((), kind or guess_kind(root), root)
    if not isinstance(root, dict):
        return
    for key in ("condition", "victory", "lose"):
        if isinstance(root.get(key), list) or (is_fragment and OPERATORS.keys() & members(root, key)):
            yield TreeLocation((key,), "event", root[key])
    if isinstance(tree := root.get("requirements"), list):
        yield TreeLocation(("requirements",), "mod" if is_manifest else kind or guess_kind(tree, "mod"), tree)
    for path, section in _sections(root):
        for name, event in members(section, EVENTS).items():
            if member(event, "condition") is not None:
                yield TreeLocation((*path, EVENTS, name, "condition"), "event", event["condition"])
        if isinstance(section.get("requires"), list):
            yield TreeLocation((*path, "requires"), "building", section["requires"])
        if path and isinstance(section.get("condition"), list) and (is_fragment or "effect" in section):
            yield TreeLocation((*path, "condition"), "event", section["condition"])
        if path and local_name(str(path[0])) == "town":
            yield from _filters(section, path, "base", "town-filter")
        else:
            yield from _filters(section, path, "mapObject", "hero-filter")
    for _, path, town in town_sections(root):
        yield from _filters(town, path, "mapObject", "town-filter")
        for name, building in members(town, "buildings").items():
            for key in ("requires", "requirements"):
                if member(building, key) is not None:
                    yield TreeLocation((*path, "buildings", name, key), "building", building[key])


def is_schema(root: Any) -> bool:
    """True for a JSON schema, which has the name and the keys of the files that it describes."""
    return member(root, "type") == "object" and ("properties" in root or "required" in root)


def _sections(root: dict[str, Any]) -> Iterator[tuple[JsonPath, dict[str, Any]]]:
    if is_schema(root):
        return
    yield (), root
    for key, value in root.items():
        if isinstance(value, dict) and key != EVENTS:
            yield (key,), value


def _filters(section: dict[str, Any], path: JsonPath, key: str, kind: str) -> Iterator[TreeLocation]:
    for name, tree in members(section, key, "filters").items():
        # Since 1.6 a hero's filter is an object, and no tree.
        if isinstance(tree, list) or (kind == "town-filter" and tree is not None):
            yield TreeLocation((*path, key, "filters", name), kind, tree)


def effect_at(root: Any, path: JsonPath) -> str | None:
    """Return ``victory`` or ``defeat`` if the keys around the condition at a path say which it is."""
    if path in (("victory",), ("lose",)):
        return "victory" if path == ("victory",) else "defeat"
    effect = member(root, *map(str, path[:-1]), "effect", "type")
    return str(effect) if effect in EFFECTS else None


def event_sections(root: Any) -> Iterator[tuple[JsonPath, dict[str, Any]]]:
    """Yield a map's header, or each scenario of an overrides file."""
    if isinstance(root, dict):
        for path, section in _sections(root):
            if EVENTS in section or (_is_override(str(path[0]), section) if path else "mapLevels" in section):
                yield path, section


def _is_override(key: str, section: dict[str, Any]) -> bool:
    return bool(KEY.fullmatch(key)) and ("/" in key or not section.keys().isdisjoint(REQUIRED_KEYS))


def town_sections(root: Any) -> Iterator[TownSection]:
    """Yield the towns of a faction file, those written into a mod.json, and excerpts of one."""
    for path in ((), ("factions",)):
        for key, faction in members(root, *path).items():
            if isinstance(town := member(faction, "town"), dict) and "base" not in town:
                yield TownSection(key, (*path, key, "town"), town)
    buildings = members(root, "buildings").values()
    if members(root, "town", "buildings") or members(root, "town", "mapObject"):
        yield TownSection("town", ("town",), root["town"])
    elif any(member(each, "requires") or member(each, "upgrades") for each in buildings):
        yield TownSection("town", (), root)


def find_limiters(root: Any) -> Iterator[TreeLocation]:
    """Yield the ``limiters`` of every bonus, at any depth."""
    waiting: list[tuple[JsonPath, Any]] = [((), root)] if isinstance(root, (dict, list)) else []
    while waiting:
        path, container = waiting.pop()
        for key, value in container.items() if isinstance(container, dict) else enumerate(container):
            if key == "limiters" and (isinstance(value, (list, str)) or _is_limiter(value)):
                yield TreeLocation((*path, key), "limiter", value)
            elif isinstance(value, (dict, list)):
                waiting.append(((*path, key), value))


def _is_limiter(value: Any) -> bool:
    if isinstance(value, str):
        return value in _NAMED_LIMITERS
    return isinstance(name := member(value, "type"), str) and name.isupper()


def guess_kind(tree: Any, otherwise: str = "generic") -> str:
    """Return the kind of a tree with no keys around it, from its first leaf of a known kind."""
    waiting, seen = [tree], set[int]()  # A list that a program made may hold itself.
    for node in waiting:
        if _is_limiter(node):
            return "limiter"
        if not isinstance(node, list | tuple) or not node or id(node) in seen:
            continue
        seen.add(id(node))
        name, fields = node[0], members(node[1]) if len(node) > 1 else {}
        if not isinstance(name, str) or name in OPERATORS or _is_limiter(name):
            waiting += node
        elif name in DEFINITIONS or _has_fields_of_objective(fields):
            return "event"
        elif local_name(name) in IDS:
            return "building"
        elif any(bound in fields for bound in BOUNDS):
            return "mod"
    return otherwise


def _has_fields_of_objective(fields: dict[str, Any]) -> bool:
    """True if a leaf of an unknown name may be a misspelt objective, and no leaf of some other program."""
    return not READ_FIELDS.isdisjoint(fields) and isinstance(fields.get("position", []), list)


def _looks_like_tree(value: list[Any]) -> bool:
    """True if an array in a file of any purpose is a tree rather than other data."""
    if not value or not isinstance(name := value[0], str):
        return False
    if name in OPERATORS or name in DEFINITIONS:
        return True
    has_operands = len(value) > 1 and all(isinstance(item, list) for item in value[1:])
    return has_operands and closest(name, OPERATORS) is not None


def is_certainly_a_tree(location: TreeLocation) -> bool:
    """True if a location holds a tree even in a file of any purpose, where ``requires`` may mean anything."""
    path, _, value = location
    if len(path) > 2:
        return True
    if not isinstance(value, list):
        return False
    return _looks_like_tree(value) or (bool(path) and guess_kind(value) in ("event", "building"))
