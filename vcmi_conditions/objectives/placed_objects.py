"""Where the objects of a map's objects.json stand when the game starts, and which one a position means."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

import attrs

from _lintkit.wording import quote
from vcmi_conditions.objectives.display_names import display_name
from vcmi_conditions.objectives.game import PLACEHOLDER, Position, TypeIndex
from vcmi_conditions.objectives.identifiers import (
    COLOURS,
    NUMBERS,
    canonical,
    counts_as,
    types_in_play,
    without_mod,
)
from vcmi_conditions.objectives.leaf import NOWHERE, Objective, to_int32
from vcmi_conditions.objectives.map_header import name_order, read_levels
from vcmi_conditions.objectives.messages import Text
from vcmi_conditions.objectives.state import IDENTIFIER, GameState, MapObject, Player
from vcmi_conditions.syntax.json_values import elements, member, members

# The letters of a mask, and the masks that the engine gives heroes and towns whatever the file says.
_VISITABLE, _BLOCKING, _COVERED = "AT", "ABHT", "ABV"
_HERO_MASK = ("VVV", "VAV")
_TOWN_MASK = ("VVVVVV", "VVVVVV", "VVVVVV", "VVBBBV", "VBBBBB", "VBBABB")


@attrs.frozen
class PlacedObject:
    """An object of a map. ``position`` is the tile to write in an objective, or None if it has no entrance.

    ``name`` is its instance name, and ``anchor`` its x, y and l in objects.json. ``type`` is as written,
    so it may be ``randomTown``. A hero's ``subtype`` is the hero, if the map says which.
    """

    name: str
    type: str
    subtype: str
    owner: str | None
    position: Position | None
    anchor: Position
    _mask: tuple[str, ...] = attrs.field(default=(), repr=False, eq=False)
    _options: dict[str, Any] = attrs.field(factory=dict, repr=False, eq=False)

    def __str__(self) -> str:
        owner = f"{self.owner}'s" if self.owner else "the"
        subtype = "" if self.subtype in ("", "object", self.type) else f" {self.subtype}"
        return f"{owner} {self.type}{subtype} ({self.name})"

    def _display_name(self, translations: Mapping[str, str]) -> str:
        """Return what a player would call it: ``red's hero Orrin``, ``the Castle town``."""
        owner = f"{self.owner}'s" if self.owner else "the"
        noun = display_name("object", types_in_play(self.type)[0])
        written = _text(self._options, "name")
        own_name = translations.get(written) or Text.from_json(self._options.get("name")).render(translations)
        if own_name and not own_name.startswith(("{", "map.")):
            return f"{owner} {noun} {quote(own_name, 100)}"
        if self.type == "hero" and _text(self._options, "type"):
            return f"{owner} hero {display_name('hero', self.subtype)}"
        if self.type in ("town", "monster", "mine") and self.subtype != "object":
            return f"{owner} {noun} ({display_name('subtype', self.subtype)})"
        return f"{owner} {noun}"

    def _tiles(self, letters: str) -> list[Position]:
        """Return the tiles under these letters of the mask, moved as far as the engine moved the object."""
        written = next(_mask_tiles(self._mask, self.anchor, _VISITABLE), self.anchor)
        (x, y, level), moved = self.anchor, self.position or written
        anchor = x + moved[0] - written[0], y + moved[1] - written[1], level
        return list(_mask_tiles(self._mask, anchor, letters))


def _mask_tiles(mask: tuple[str, ...], anchor: Position, letters: str) -> Iterator[Position]:
    """Yield tiles from the bottom row up, and each row from the right. The anchor is the first."""
    x, y, level = anchor
    for up, row in enumerate(reversed(mask)):
        for left, letter in enumerate(reversed(row)):
            if letter in letters:
                yield x - left, y - up, level


def _xyl(value: Any) -> Position:
    return to_int32(member(value, "x")), to_int32(member(value, "y")), to_int32(member(value, "l"))


def _text(value: Any, *keys: str) -> str:
    return found if isinstance(found := member(value, *keys), str) else ""


def named_items(objects: Any) -> list[tuple[str, Any]]:
    """Return the instance name and value of each item of objects.json, in the order in which they load."""
    if isinstance(objects, list):
        return [(_text(item, "instanceName"), item) for item in objects if item is not None]
    return sorted(members(objects).items(), key=lambda pair: name_order(pair[0]))


def _read_object(name: str, value: Any, size: tuple[int, int]) -> PlacedObject:
    object_type, options = canonical("object", _text(value, "type")), members(value, "options")
    subtype = _text(value, "subtype").removeprefix("core:")
    mask = tuple(row for row in elements(value, "template", "mask") if isinstance(row, str))
    is_mod_town = mask and subtype not in NUMBERS["faction"]
    if object_type in ("hero", "randomHero") or (object_type == PLACEHOLDER and not mask):
        mask, subtype = _HERO_MASK, _text(options, "type").removeprefix("core:") or subtype
    elif object_type == "randomTown" or (object_type == "town" and not is_mod_town):
        mask = _TOWN_MASK
    mask, anchor = mask or ("A",), _xyl(value)
    if (entrance := next(_mask_tiles(mask, anchor, _VISITABLE), None)) and min(size) > 0:
        x, y, level = entrance
        entrance = min(max(x, 0), size[0] - 1), min(max(y, 0), size[1] - 1), level
    owner = options["owner"] if options.get("owner") in COLOURS else None
    return PlacedObject(name, object_type, subtype, owner, entrance, anchor, mask, options)


class PlacedObjects:
    """The objects of one map, after the engine has added and moved its heroes."""

    def __init__(self, header: dict[str, Any], objects: Any) -> None:
        self._header = header
        size = next(iter(read_levels(header)), (0, 0))
        self.objects = [
            _read_object(name, value, size)
            for name, value in named_items(objects)
            if _text(value, "subtype") and _text(value, "type") not in ("", "grail")
        ]
        towns = [each for each in self.objects if each.position and counts_as(each.type, "town")]
        self.objects += self._generated_heroes(towns)
        # A hero who stands on a town of the same owner is moved to its entrance.
        gates = {(each.owner, at): each.position for each in reversed(towns) for at in each._tiles(_BLOCKING)}
        for index, each in enumerate(self.objects):
            gate = each.position and gates.get((each.owner, each.position))
            if gate and counts_as(each.type, "hero"):
                self.objects[index] = attrs.evolve(each, position=gate)
        self.all_of = TypeIndex(self.objects).all_of
        self._by_tile: defaultdict[Position, list[PlacedObject]] = defaultdict(list)
        for each in self.objects:
            for tile in each._tiles(_VISITABLE):
                self._by_tile[tile].append(each)
        placeholders = reversed(self.all_of(PLACEHOLDER))
        self._under_placeholder = {tile: each for each in placeholders for tile in each._tiles(_COVERED)}

    def _generated_heroes(self, towns: list[PlacedObject]) -> Iterator[PlacedObject]:
        for colour in COLOURS:
            if member(main_town := member(self._header, "players", colour, "mainTown"), "generateHero"):
                tile = _xyl(main_town)
                x, y, level = next((town.position for town in towns if town.anchor == tile), None) or tile
                name, anchor = "given at the main town", (x + 1, y, level)
                yield PlacedObject(name, "hero", "", colour, (x, y, level), anchor, _HERO_MASK)

    def target_of(self, objective: Objective) -> PlacedObject | None:
        """Return the object that the engine binds an objective's position to, if there is one."""
        if objective.position is None:
            return None
        wanted = objective._definition.target_type
        if wanted == "hero" and (placeholder := self._under_placeholder.get(objective.position)):
            return placeholder
        there = self._by_tile.get(objective.position, ())
        return next((each for each in there if counts_as(each.type, wanted)), None)

    def describe_target(self, objective: Objective, cause: str | None = None) -> str:
        """Return a clause that says which object a position means, or else why none and with what result."""
        definition, position = objective._definition, objective.position or NOWHERE
        if target := self.target_of(objective):
            return f"{list(position)} is {target}"
        if not cause:
            instead = f", only {there[0]}" if (there := self._by_tile.get(position)) else ""
            cause = f"there is no {definition.target_type or 'object'} to visit at {list(position)}{instead}"
        result = definition.without_target()
        if definition.kind == "object":
            result += f" (the map has {len(self.all_of(definition.type)) or 'none, so that is true at once'})"
        return f"{cause}, so {result}"

    def probably_meant(self, position: Position, object_type: str) -> PlacedObject | None:
        """Return the object whose anchor or picture is on a tile, or which is there on another level."""
        keys = ("anchor", position), ("picture", position), ("any level", position[:2])
        guesses = (each for key in keys for each in self._near.get(key, ()))
        return next((each for each in guesses if counts_as(each.type, object_type)), None)

    @cached_property
    def _near(self) -> dict[tuple[str, tuple[int, ...]], list[PlacedObject]]:
        """The objects that can be visited, by each tile that an author may give for them by mistake."""
        near = defaultdict[tuple[str, tuple[int, ...]], list[PlacedObject]](list)
        for each in self.objects:
            if each.position:
                near["anchor", each.anchor].append(each)
                for tile in _mask_tiles(each._mask, each.anchor, _BLOCKING + _COVERED):
                    near["picture", tile].append(each)
                for tile in (each.position, each.anchor):
                    near["any level", tile[:2]].append(each)
        return near

    def opening_state(self, objectives: Iterable[Objective]) -> GameState:
        """Return the state on day 1, with a human in every seat that allows one.

        It has the towns, the heroes, and the objects of each type that one of the objectives is about.
        """
        objectives = list(objectives)
        types = {"town", "hero", PLACEHOLDER}
        types.update(without_mod(each._definition.target_type) for each in objectives)
        # An object may have several visitable tiles, and a state gives it only one.
        named = {id(self.target_of(each)): each.position for each in objectives}
        gates, objects = {town.position for town in self.all_of("town")}, []
        for each in self.objects:
            tile = each.position if each.type == PLACEHOLDER else named.get(id(each), each.position)
            for name in types_in_play(each.type):
                if without_mod(name) in types:
                    objects.append(_in_state(each, name, tile, in_town=name == "hero" and tile in gates))
        seats = {colour: members(self._header, "players", colour) for colour in COLOURS}
        owners = {each.owner for each in objects if each.type in ("town", "hero")}
        playing = [each for each in COLOURS if seats[each]] or [each for each in COLOURS if each in owners]
        players = {colour: Player(human=seats[colour].get("canPlay") != "AIOnly") for colour in playing}
        return GameState(players=players, objects=objects)


def _in_state(placed: PlacedObject, object_type: str, tile: Position | None, *, in_town: bool) -> MapObject:
    options = placed._options
    army: defaultdict[str, int] = defaultdict(int)
    for stack in elements(options, "army"):
        for name in _names("creature", [member(stack, "type")]):
            army[name] += to_int32(member(stack, "amount"))
    slots = [*members(options, "artifacts").values(), *elements(options, "artifacts", "backpack")]
    artifacts = [member(slot, "type") if isinstance(slot, dict) else slot for slot in slots]
    buildings = [*elements(options, "buildings", "allOf"), "fort" if options.get("hasFort") else None]
    return MapObject(
        object_type,
        tile,
        placed.owner,
        buildings=_names("building", buildings),
        artifacts=_names("artifact", artifacts),
        army=dict(army),
        in_town=tile if in_town else None,
    )


def _names(kind: str, values: list[Any]) -> list[str]:
    names = (canonical(kind, value) for value in values if isinstance(value, str))
    return list(filter(IDENTIFIER.fullmatch, names))
