"""As much of a running game as its objectives can see."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs

from _lintkit.wording import did_you_mean, quote
from vcmi_conditions.errors import check_field_types, require_type, tuple_of
from vcmi_conditions.objectives.identifiers import COLOURS, NUMBERS, canonical
from vcmi_conditions.objectives.state_json import bad_state, structure, unstructure

_Validator = Callable[[object, "attrs.Attribute[Any]", Any], None]

IDENTIFIER = re.compile(r"[!-~]+")
_EXACT_NAMES = {
    "resource": NUMBERS["resource"],
    "building": NUMBERS["building"],
    "object": ("town", "hero", "mine", "monster"),
}
"""A state is refused if it has one of these in another case of letters. More would break stored states."""


def _colours(_: object, field: "attrs.Attribute[Any]", value: Any) -> None:
    if value is None and field.default is None:
        return
    names = [value] if isinstance(value, str) else tuple_of(value, object, field.name, "colours")
    for colour in (each for name in names for each in (name if isinstance(name, tuple) else [name])):
        if colour not in COLOURS:
            problem = f"{quote(str(colour))} is not a player's colour{did_you_mean(str(colour), COLOURS)}"
            raise bad_state(f"{field.name}: {problem}")


def _identifiers(kind: str) -> _Validator:
    """Return a validator that refuses a misspelt name, which no objective would ever match."""
    known = {name.lower(): name for name in _EXACT_NAMES.get(kind, ())}

    def validate(_: object, field: "attrs.Attribute[Any]", value: Any) -> None:
        spellings = [value] if field.name == "type" else value
        for spelling in tuple_of(spellings, str | int, field.name, "names or numeric ids"):
            name = canonical(kind, spelling)
            if not IDENTIFIER.fullmatch(name) or known.get(name.lower(), name) != name:
                hint = did_you_mean(str(spelling), NUMBERS[kind])
                raise bad_state(f"{field.name}: {quote(str(spelling))} names no {kind}{hint}")

    return validate


def _mapping_to(types: type, expected: str) -> _Validator:
    def validate(_: object, field: "attrs.Attribute[Any]", value: Any) -> None:
        require_type(value, Mapping, field.name, expected)
        tuple_of(value.values(), types, field.name, expected)

    return validate


def _position(value: Iterable[int] | None, argument: str = "position") -> tuple[int, ...] | None:
    if value is not None and len(value := tuple_of(value, int | float, argument, "(x, y, level)")) != 3:
        raise bad_state("a position is [x, y, level]")
    return value


def _in_town(value: Iterable[int] | None) -> tuple[int, ...] | None:
    return _position(value, "in_town")


def _names(values: Iterable[str | int]) -> tuple[str | int, ...]:
    """Return a tuple. A value that is not a collection is returned as it is, for the validator to refuse."""
    return (values,) if isinstance(values, str) else tuple(values) if isinstance(values, Iterable) else values


def _teams(teams: Iterable[Iterable[str]] | None) -> tuple[tuple[str, ...], ...] | None:
    if teams is None:
        return None
    return tuple(map(tuple, tuple_of(teams, Iterable, "teams", "lists of colours")))


_IS_AMOUNTS = _mapping_to(int, "a dict of names and amounts")


@attrs.frozen(kw_only=True, field_transformer=check_field_types)
class Player:
    """One player. ``days_without_town`` is the engine's counter, None while the player has a town."""

    human: bool = False
    resources: Mapping[str, int] = attrs.field(
        factory=dict, validator=[_IS_AMOUNTS, _identifiers("resource")], hash=False
    )
    days_without_town: int | None = None
    eliminated: bool = False


@attrs.frozen(field_transformer=check_field_types)
class MapObject:
    """A town, hero, mine, monster or other object. ``position`` is its visitable tile at the start.

    An object that is gone stays in the state, with ``removed`` or ``removed_by``, and with its last owner.
    ``in_town`` is the position of the town that a hero is visiting or garrisoned in.
    """

    type: str | int = attrs.field(validator=_identifiers("object"))
    position: tuple[int, ...] | None = attrs.field(default=None, converter=_position)
    owner: str | None = attrs.field(default=None, validator=_colours)
    former_owners: tuple[str | int, ...] = attrs.field(
        default=(), converter=_names, validator=_colours, kw_only=True
    )
    removed: bool = attrs.field(default=False, kw_only=True)
    removed_by: str | None = attrs.field(default=None, validator=_colours, kw_only=True)
    buildings: tuple[str | int, ...] = attrs.field(
        default=(), converter=_names, validator=_identifiers("building"), kw_only=True
    )
    artifacts: tuple[str | int, ...] = attrs.field(
        default=(), converter=_names, validator=_identifiers("artifact"), kw_only=True
    )
    army: Mapping[str, int] = attrs.field(
        factory=dict, validator=[_IS_AMOUNTS, _identifiers("creature")], hash=False, kw_only=True
    )
    in_town: tuple[int, ...] | None = attrs.field(default=None, converter=_in_town, kw_only=True)


def _objects(objects: Iterable[MapObject]) -> tuple[MapObject, ...]:
    return tuple_of(objects, MapObject, "objects", "a list of MapObject")


@attrs.frozen(kw_only=True, field_transformer=check_field_types)
class GameState:
    """The day, the players by colour, and the objects. Without ``teams``, those of the map's header apply."""

    day: int = 1
    players: Mapping[str, Player] = attrs.field(
        validator=[_mapping_to(Player, "a dict of Player by colour"), _colours], hash=False
    )
    objects: tuple[MapObject, ...] = attrs.field(default=(), converter=_objects)
    teams: tuple[tuple[str, ...], ...] | None = attrs.field(
        default=None, converter=_teams, validator=_colours
    )

    def __attrs_post_init__(self) -> None:
        if self.day < 1:
            raise bad_state("day: the first day is 1")

    @classmethod
    def from_json(cls, data: Any) -> "GameState":
        """Return the state in a JSON value, as state.schema.json describes it. Raises ConditionError."""
        state: GameState = structure(data, _CLASSES)
        return state

    def to_json(self) -> dict[str, Any]:
        """Return the JSON value that ``from_json`` reads."""
        return unstructure(self, _CLASSES)


_CLASSES = (Player, MapObject, GameState)
