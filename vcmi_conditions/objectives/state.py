"""As much of a running game as its objectives can see."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import attrs

from _lintkit.wording import did_you_mean, quote
from vcmi_conditions.errors import condition_error
from vcmi_conditions.objectives.identifiers import COLOURS, NAMES, canonical

BAD_STATE = "bad-state"
_IDENTIFIER = re.compile(r"[!-~]+")


def _colours(_: object, field: "attrs.Attribute[Any]", value: Any) -> None:
    names = [value] if isinstance(value, str) else value or ()
    for colour in (each for name in names for each in (name if isinstance(name, tuple) else [name])):
        if colour not in COLOURS:
            problem = f"{quote(str(colour))} is not a player's colour{did_you_mean(str(colour), COLOURS)}"
            raise condition_error(BAD_STATE, f"{field.name}: {problem}")


def _identifiers(kind: str) -> Callable[[object, "attrs.Attribute[Any]", Any], None]:
    """A validator. A slip in a name would silently make it another thing, which no objective is about."""
    known = {name.lower(): name for name in NAMES.get(kind, {}).values()}

    def validate(_: object, field: "attrs.Attribute[Any]", value: Any) -> None:
        for spelling in [value] if isinstance(value, (str, int)) else value:
            name = canonical(kind, spelling)
            if not _IDENTIFIER.fullmatch(name) or known.get(name.lower(), name) != name:
                hint = did_you_mean(str(spelling), known.values())
                raise condition_error(
                    BAD_STATE, f"{field.name}: {quote(str(spelling))} names no {kind}{hint}"
                )

    return validate


def _position(value: Iterable[int] | None) -> tuple[int, ...] | None:
    if value is not None and len(value := tuple(value)) != 3:
        raise condition_error(BAD_STATE, "a position is [x, y, level]")
    return value


def _names(values: Iterable[str | int]) -> tuple[str | int, ...]:
    return (values,) if isinstance(values, str) else tuple(values)


def _teams(teams: Iterable[Iterable[str]] | None) -> tuple[tuple[str, ...], ...] | None:
    return None if teams is None else tuple(map(tuple, teams))


@attrs.frozen(kw_only=True)
class Player:
    """``days_without_town`` is the engine's counter, None while the player has a town."""

    human: bool = False
    resources: Mapping[str, int] = attrs.field(factory=dict, validator=_identifiers("resource"), hash=False)
    days_without_town: int | None = None
    eliminated: bool = False


@attrs.frozen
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
        default=(), validator=_identifiers("building"), converter=_names, kw_only=True
    )
    artifacts: tuple[str | int, ...] = attrs.field(
        default=(), validator=_identifiers("artifact"), converter=_names, kw_only=True
    )
    army: Mapping[str, int] = attrs.field(
        factory=dict, validator=_identifiers("creature"), hash=False, kw_only=True
    )
    in_town: tuple[int, ...] | None = attrs.field(default=None, converter=_position, kw_only=True)


def _objects(objects: Iterable[MapObject]) -> tuple[MapObject, ...]:
    return tuple(objects)


@attrs.frozen(kw_only=True)
class GameState:
    """The day, the players by colour, and the objects. Without ``teams``, those of the map's header apply."""

    day: int = attrs.field(default=1)
    players: Mapping[str, Player] = attrs.field(validator=_colours, hash=False)
    objects: tuple[MapObject, ...] = attrs.field(default=(), converter=_objects)
    teams: tuple[tuple[str, ...], ...] | None = attrs.field(
        default=None, converter=_teams, validator=_colours
    )

    def __attrs_post_init__(self) -> None:
        if self.day < 1:
            raise condition_error(BAD_STATE, "day: the first day is 1")

    @classmethod
    def from_json(cls, data: Any) -> "GameState":
        """The state in a JSON value, as state.schema.json describes it. Raises ConditionError."""
        from vcmi_conditions.objectives.state_json import structure

        return structure(data)

    def to_json(self) -> dict[str, Any]:
        """The inverse of ``from_json``."""
        from vcmi_conditions.objectives.state_json import unstructure

        return unstructure(self)
