"""The questions that objectives ask about a game state."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Generic, Protocol, TypeAlias, TypeVar

from vcmi_conditions.objectives.identifiers import COLOURS, counts_as, same_thing, types_in_play, without_mod
from vcmi_conditions.objectives.state import GameState, MapObject

Position: TypeAlias = tuple[int, int, int]

PLACEHOLDER = "heroPlaceholder"


class _HasType(Protocol):
    @property
    def type(self) -> str | int: ...


_Object = TypeVar("_Object", bound=_HasType)


class TypeIndex(Generic[_Object]):
    """Objects by the type that they have once the game has started."""

    def __init__(self, objects: Iterable[_Object]) -> None:
        self._by_type: defaultdict[str, list[_Object]] = defaultdict(list)
        for each in objects:
            for name in types_in_play(each.type):
                self._by_type[without_mod(name)].append(each)

    def all_of(self, object_type: str) -> list[_Object]:
        """Return the objects of a type, in the order given."""
        alike = self._by_type.get(without_mod(object_type), [])
        return [each for each in alike if counts_as(each.type, object_type)] if ":" in object_type else alike


class Game:
    """A state with its objects indexed. ``playing`` lists the colours that are still in the game."""

    def __init__(self, state: GameState, teams: tuple[tuple[str, ...], ...]) -> None:
        self.state = state
        self._teams = teams if state.teams is None else state.teams
        players = state.players
        self.playing = [colour for colour in COLOURS if colour in players and not players[colour].eliminated]
        self.all_of = TypeIndex(filter(exists, state.objects)).all_of
        self._by_position: defaultdict[tuple[int, ...], list[MapObject]] = defaultdict(list)
        for map_object in state.objects:
            if map_object.position:
                self._by_position[map_object.position].append(map_object)

    def team_of(self, colour: str) -> set[str]:
        """Return the player and their allies."""
        return set(next((team for team in self._teams if colour in team), (colour,)))

    def owned_by(self, colour: str, *object_types: str) -> Iterator[MapObject]:
        """Yield a player's own objects of these types."""
        return (each for name in object_types for each in self.all_of(name) if each.owner == colour)

    def find(self, position: Position | None, object_type: str) -> MapObject | None:
        """Return the object that a position was bound to at the start, even if it has since been removed."""
        there = self._by_position.get(position or (), ())
        return next((each for each in there if counts_as(each.type, object_type)), None)

    def has_placeholder_over(self, position: Position) -> bool:
        """True if the tile lies under the picture of a placeholder that no hero replaced."""
        x, y, level = position
        # The picture is three tiles wide and two high, with the entrance in the middle of the lower row.
        entrances = [(x + right, y + down, level) for right in (-1, 0, 1) for down in (0, 1)]
        placeholders = ((entrance, self.find(entrance, PLACEHOLDER)) for entrance in entrances)
        return any(found and (exists(found) or not self.find(at, "hero")) for at, found in placeholders)


def exists(map_object: MapObject) -> bool:
    """True unless the object has been removed."""
    return not map_object.removed and map_object.removed_by is None


def amount_of(kind: str, wanted: str, amounts: Mapping[str, int]) -> int:
    """Return the amount of one creature or resource, however its name is spelt."""
    return sum(amount for name, amount in amounts.items() if same_thing(kind, wanted, name))
