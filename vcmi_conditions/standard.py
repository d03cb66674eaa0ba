"""The standard victories and losses of Heroes III, as the engine builds them for a ``.h3m`` map."""

from collections.abc import Sequence
from typing import Any

import attrs

from _lintkit.wording import quote, series
from vcmi_conditions.buildings.library import IDS
from vcmi_conditions.errors import condition_error
from vcmi_conditions.objectives.header import Event, MapHeader
from vcmi_conditions.objectives.leaf import Objective
from vcmi_conditions.tree import AllOf, Tree

__all__ = [
    "Goal",
    "acquire_artifact",
    "build_grail",
    "capture_town",
    "defeat_all_enemies",
    "defeat_all_monsters",
    "defeat_hero",
    "defeat_monster",
    "flag_dwellings",
    "flag_mines",
    "gather_creatures",
    "gather_resources",
    "header",
    "lose_all_towns",
    "lose_hero",
    "lose_town",
    "survive",
    "time_expires",
    "transport_artifact",
    "upgrade_town",
]

_DEFEAT_HERO_ICON, _STANDARD_VICTORY_ICON, _STANDARD_DEFEAT_ICON = 5, 11, 3


@attrs.frozen
class Goal:
    """A way to win or lose, with its icon and the key of its summary on the map selection screen."""

    condition: Tree[Objective]
    effect: str
    icon: int
    summary: str

    @property
    def _is_standard(self) -> bool:
        return self.icon == (_STANDARD_VICTORY_ICON if self.effect == "victory" else _STANDARD_DEFEAT_ICON)

    def event(
        self, name: str | None = None, *, applies_to_ai: bool = False, message: str | None = None
    ) -> Event:
        """The goal as an event. A special goal is for humans only, unless it ``applies_to_ai``."""
        name = name or ("standard" if self._is_standard else "special") + self.effect.title()
        condition = self.condition
        if not (self._is_standard or applies_to_ai):
            condition = AllOf(Objective("isHuman", {"value": 1}), condition)
        won = self.effect == "victory"
        if self._is_standard:
            usual = (
                ("core.genrltxt.659", "core.genrltxt.5") if won else ("core.genrltxt.7", "core.genrltxt.8")
            )
        else:
            usual = ("You have won.", "The enemy has won.") if won else ("You have lost.", "core.genrltxt.5")
        return Event(name, condition, self.effect, message or usual[0], usual[1])


def header(
    victory: Goal | None = None,
    defeat: Goal | None = None,
    *,
    allow_standard_victory: bool = False,
    applies_to_ai: bool = False,
    players: int = 2,
) -> MapHeader:
    """The events, texts and icons of a map with at most one special victory and one special loss."""
    victory, defeat = victory or defeat_all_enemies(), defeat or lose_all_towns()
    if (victory.effect, defeat.effect) != ("victory", "defeat"):
        raise ValueError("header() takes a victory and then a loss")
    events = [victory.event(applies_to_ai=applies_to_ai), defeat.event()]
    standard_too = victory.icon == _DEFEAT_HERO_ICON or (allow_standard_victory and players > 1)
    if standard_too and not victory._is_standard:
        events.append(defeat_all_enemies().event())
    if not defeat._is_standard:
        events.append(lose_all_towns().event())
    return MapHeader(events, victory.summary, victory.icon, defeat.summary, defeat.icon)


def _objective(name: str, kind: str | int, position: Sequence[int] | None = None, **more: Any) -> Objective:
    fields = {"type": kind, **more} | ({} if position is None else {"position": list(position)})
    return _certain(Objective(name, fields))


def _certain(objective: Objective) -> Objective:
    for doubt in objective._field_problems():
        raise condition_error(doubt.rule.code, doubt.message)
    return objective


def _victory(icon: int, condition: Tree[Objective]) -> Goal:
    row = {_STANDARD_VICTORY_ICON: 0, 12: 12, 13: 13}.get(icon, icon + 1)
    return Goal(condition, "victory", icon, f"core.vcdesc.{row}")


def _defeat(icon: int, condition: Tree[Objective]) -> Goal:
    return Goal(condition, "defeat", icon, f"core.lcdesc.{0 if icon == _STANDARD_DEFEAT_ICON else icon + 1}")


def _building(name: str, choices: tuple[str, ...], position: Sequence[int] | None) -> Objective:
    if name not in choices:
        raise ValueError(f"{quote(name)} is not {series(choices, 'or')}")
    return _objective("haveBuilding", IDS[name], position)  # The engine takes no name here.


def acquire_artifact(artifact: str | int) -> Goal:
    """One of the player's heroes has the artifact."""
    return _victory(0, _objective("haveArtifact", artifact))


def gather_creatures(creature: str | int, amount: int) -> Goal:
    """The player's heroes and towns hold this many of exactly this creature."""
    return _victory(1, _objective("haveCreatures", creature, value=amount))


def gather_resources(resource: str | int, amount: int) -> Goal:
    """The player has this much of the resource."""
    return _victory(2, _objective("haveResources", resource, value=amount))


def upgrade_town(position: Sequence[int], hall: str = "capitol", fort: str = "castle") -> Goal:
    """The player's town at the position has this hall and these walls."""
    halls, forts = ("townHall", "cityHall", "capitol"), ("fort", "citadel", "castle")
    return _victory(3, _building(hall, halls, position) & _building(fort, forts, position))


def build_grail(position: Sequence[int] | None = None) -> Goal:
    """The Grail stands in the player's town at the position, or in any of their towns."""
    return _victory(4, _objective("haveBuilding", IDS["grail"], position))


def defeat_hero(position: Sequence[int]) -> Goal:
    """The player defeats the hero who starts at the position."""
    return _victory(_DEFEAT_HERO_ICON, _objective("destroy", "hero", position))


def capture_town(position: Sequence[int]) -> Goal:
    """The player's team owns the town. Releases up to 1.7.5 do not know the objective, controlCurrent."""
    return _victory(6, _objective("controlCurrent", "town", position))


def defeat_monster(position: Sequence[int]) -> Goal:
    """The player defeats the monster at the position."""
    return _victory(7, _objective("destroy", "monster", position))


def flag_dwellings() -> Goal:
    """The player's team owns every creature dwelling."""
    kinds = ("creatureGeneratorCommon", "creatureGeneratorSpecial")
    return _victory(8, AllOf(*[_objective("controlCurrent", kind) for kind in kinds]))


def flag_mines() -> Goal:
    """The player's team owns every mine."""
    return _victory(9, _objective("controlCurrent", "mine"))


def transport_artifact(artifact: str | int, position: Sequence[int]) -> Goal:
    """One of the player's heroes brings the artifact to the town at the position."""
    return _victory(10, _objective("transport", artifact, position))


def defeat_all_enemies() -> Goal:
    """The standard victory."""
    return _victory(_STANDARD_VICTORY_ICON, Objective("standardWin"))


def defeat_all_monsters() -> Goal:
    """No wandering monster is left."""
    return _victory(12, _objective("destroy", "monster"))


def survive(days: int) -> Goal:
    """The player is still there after this many days."""
    return _victory(13, _certain(Objective("daysPassed", {"value": days})))


def lose_town(position: Sequence[int]) -> Goal:
    """The town at the position is lost."""
    return _defeat(0, ~_objective("control", "town", position))


def lose_hero(position: Sequence[int]) -> Goal:
    """The hero who starts at the position is lost."""
    return _defeat(1, ~_objective("control", "hero", position))


def time_expires(days: int) -> Goal:
    """This many days have passed."""
    return _defeat(2, _certain(Objective("daysPassed", {"value": days})))


def lose_all_towns() -> Goal:
    """The standard loss: seven days without a town."""
    return _defeat(_STANDARD_DEFEAT_ICON, Objective("daysWithoutTown", {"value": 7}))
