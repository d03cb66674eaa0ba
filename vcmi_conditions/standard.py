"""The victories and losses of Heroes III, as the engine builds them for a ``.h3m`` map."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import attrs

from _lintkit.wording import quote, series
from vcmi_conditions.buildings.library import HALLS, IDS, WALLS
from vcmi_conditions.errors import check_field_types, require_type, tuple_of
from vcmi_conditions.objectives.leaf import IS_HUMAN, Objective
from vcmi_conditions.objectives.map_header import Event, MapHeader
from vcmi_conditions.objectives.messages import Text
from vcmi_conditions.tree import AllOf, Tree, require_tree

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

# By effect and icon: the row of the summary, and the messages to the player and to the others.
# A number is a row of the game's general texts, and a string is one of the engine's own texts.
_TEXTS: dict[tuple[str, int], tuple[int, int | str, int | str]] = {
    ("victory", 0): (1, 280, 281),
    ("victory", 1): (2, 276, 277),
    ("victory", 2): (3, 278, 279),
    ("victory", 3): (4, 282, 283),
    ("victory", 4): (5, 284, 285),
    ("victory", 5): (6, 252, 253),
    ("victory", 6): (7, 249, 250),
    ("victory", 7): (8, 286, 287),
    ("victory", 8): (9, 288, 289),
    ("victory", 9): (10, 290, 291),
    ("victory", 10): (11, 292, 293),
    ("victory", 11): (0, 659, 5),
    ("victory", 12): (12, "eliminateMonsters.toSelf", "eliminateMonsters.toOthers"),
    ("victory", 13): (13, "daysPassed.toSelf", "daysPassed.toOthers"),
    ("defeat", 0): (1, 251, 5),
    ("defeat", 1): (2, 253, 5),
    ("defeat", 2): (3, 254, 5),
    ("defeat", 3): (0, 7, 8),
}
_STANDARD = (("victory", 11), ("defeat", 3))
_DEFEAT_HERO_ICON = 5


@attrs.frozen(field_transformer=check_field_types)
class Goal:
    """A way to win or lose, with its icon and the key of its summary on the map selection screen."""

    condition: Tree[Objective]
    effect: str
    icon: int
    summary: str

    def __attrs_post_init__(self) -> None:
        require_tree(self.condition, "condition")

    @property
    def _is_standard(self) -> bool:
        return (self.effect, self.icon) in _STANDARD

    def event(
        self, name: str | None = None, *, applies_to_ai: bool = False, message: str | None = None
    ) -> Event:
        """Return the goal as an event. A special goal is for humans only, unless it ``applies_to_ai``."""
        require_type(name, str | None, "name")
        require_type(applies_to_ai, bool | int, "applies_to_ai")
        require_type(message, str | Text | None, "message")
        name = name or ("standard" if self._is_standard else "special") + self.effect.title()
        condition = self.condition if self._is_standard or applies_to_ai else AllOf(IS_HUMAN, self.condition)
        to_self, to_others = _messages(self.effect, self.icon)
        return Event(name, condition, self.effect, message or to_self, to_others)


@cache
def _messages(effect: str, icon: int) -> list[Text]:
    """Return the two messages of an icon. An icon of the caller's own gets those of the standard goal."""
    _, *rows = _TEXTS.get((effect, icon)) or _TEXTS[_STANDARD[effect != "victory"]]
    tables = {int: "core.genrltxt", str: "vcmi.map.victoryCondition"}
    return [Text.from_json(f"{tables[type(row)]}.{row}") for row in rows]


def header(
    victory: Goal | None = None,
    defeat: Goal | None = None,
    *,
    allow_standard_victory: bool = False,
    applies_to_ai: bool = False,
    players: int = 2,
) -> MapHeader:
    """Return the events, texts and icons of a map with at most one special victory and one special loss.

    The events are in the order in which the engine tries those of a .h3m: victories first.
    """
    require_type(victory, Goal | None, "victory")
    require_type(defeat, Goal | None, "defeat")
    require_type(allow_standard_victory, bool | int, "allow_standard_victory")
    require_type(applies_to_ai, bool | int, "applies_to_ai")
    require_type(players, int, "players")
    victory, defeat = victory or _STANDARD_VICTORY, defeat or _STANDARD_DEFEAT
    if (victory.effect, defeat.effect) != ("victory", "defeat"):
        raise ValueError("header() takes a victory and then a loss")
    win = _STANDARD_WIN_EVENT if victory is _STANDARD_VICTORY else victory.event(applies_to_ai=applies_to_ai)
    events = [win, _STANDARD_LOSS_EVENT if defeat is _STANDARD_DEFEAT else defeat.event()]
    summary = Text.from_json(victory.summary)
    standard_too = (allow_standard_victory or victory.icon == _DEFEAT_HERO_ICON) and players != 1
    if standard_too and not victory._is_standard:
        events.insert(0, _STANDARD_WIN_EVENT)
        pieces = summary, Text.from_json(" / "), Text.from_json(_STANDARD_VICTORY.summary)
        summary = Text(tuple(step for piece in pieces for step in piece.steps))
    if not defeat._is_standard:
        events.append(_STANDARD_LOSS_EVENT)
    return MapHeader(events, summary, victory.icon, defeat.summary, defeat.icon, keep_order=True)


def _objective(name: str, position: Sequence[int] | None = None, **fields: Any) -> Objective:
    if position is not None:
        fields["position"] = tuple_of(position, int | float, "position", "(x, y, level)")
    objective = Objective(name, fields)
    for problem in objective._field_problems():
        raise problem.rule.error(problem.message)
    return objective


def _identifier(value: str | int, argument: str) -> str | int:
    require_type(value, str | int, argument, "a name or a numeric id")
    return value


def _number(value: int, argument: str) -> int:
    require_type(value, int | float, argument, "an int")
    return value


def _victory(icon: int, condition: Tree[Objective]) -> Goal:
    return Goal(condition, "victory", icon, f"core.vcdesc.{_TEXTS['victory', icon][0]}")


def _defeat(icon: int, condition: Tree[Objective]) -> Goal:
    return Goal(condition, "defeat", icon, f"core.lcdesc.{_TEXTS['defeat', icon][0]}")


_STANDARD_VICTORY = _victory(11, Objective("standardWin"))
_STANDARD_DEFEAT = _defeat(3, Objective("daysWithoutTown", {"value": 7}))
_STANDARD_WIN_EVENT, _STANDARD_LOSS_EVENT = _STANDARD_VICTORY.event(), _STANDARD_DEFEAT.event()


def acquire_artifact(artifact: str | int) -> Goal:
    """One of the player's heroes has the artifact."""
    return _victory(0, _objective("haveArtifact", type=_identifier(artifact, "artifact")))


def gather_creatures(creature: str | int, amount: int) -> Goal:
    """The player's heroes and towns hold this many of exactly this creature."""
    creature, amount = _identifier(creature, "creature"), _number(amount, "amount")
    return _victory(1, _objective("haveCreatures", type=creature, value=amount))


def gather_resources(resource: str | int, amount: int) -> Goal:
    """The player has this much of the resource."""
    resource, amount = _identifier(resource, "resource"), _number(amount, "amount")
    return _victory(2, _objective("haveResources", type=resource, value=amount))


def upgrade_town(position: Sequence[int], hall: str = "capitol", fort: str = "castle") -> Goal:
    """The player's town at the position has this hall and these walls."""
    for argument, name, choices in (("hall", hall, HALLS[1:]), ("fort", fort, WALLS)):
        require_type(name, str, argument)
        if name not in choices:
            raise ValueError(f"{quote(name)} is not {series(choices, 'or')}")
    return _upgrade_town(position, IDS[hall], IDS[fort])


def _upgrade_town(position: Sequence[int], *building_ids: int) -> Goal:
    return _victory(3, AllOf(*[_objective("haveBuilding", position, type=each) for each in building_ids]))


def build_grail(position: Sequence[int] | None = None) -> Goal:
    """The Grail stands in the player's town at the position, or in any of their towns."""
    return _victory(4, _objective("haveBuilding", position, type=IDS["grail"]))


def defeat_hero(position: Sequence[int]) -> Goal:
    """The player defeats the hero who starts at the position."""
    return _victory(_DEFEAT_HERO_ICON, _objective("destroy", position, type="hero"))


def capture_town(position: Sequence[int]) -> Goal:
    """The player's team owns the town at the position."""
    return _victory(6, _objective("control", position, type="town"))


def defeat_monster(position: Sequence[int]) -> Goal:
    """The player defeats the monster at the position."""
    return _victory(7, _objective("destroy", position, type="monster"))


def flag_dwellings() -> Goal:
    """The player's team owns every creature dwelling."""
    dwellings = ("creatureGeneratorCommon", "creatureGeneratorSpecial")
    return _victory(8, AllOf(*[_objective("control", type=each) for each in dwellings]))


def flag_mines() -> Goal:
    """The player's team owns every mine."""
    return _victory(9, _objective("control", type="mine"))


def transport_artifact(artifact: str | int, position: Sequence[int]) -> Goal:
    """One of the player's heroes brings the artifact to the town at the position."""
    return _victory(10, _objective("transport", position, type=_identifier(artifact, "artifact")))


def defeat_all_enemies() -> Goal:
    """The standard victory."""
    return _STANDARD_VICTORY


def defeat_all_monsters() -> Goal:
    """No wandering monster is left."""
    return _victory(12, _objective("destroy", type="monster"))


def survive(days: int) -> Goal:
    """The player is still there after this many days."""
    return _victory(13, _objective("daysPassed", value=_number(days, "days")))


def lose_town(position: Sequence[int]) -> Goal:
    """The town at the position is lost."""
    return _defeat(0, ~_objective("control", position, type="town"))


def lose_hero(position: Sequence[int]) -> Goal:
    """The hero who starts at the position is lost."""
    return _defeat(1, ~_objective("control", position, type="hero"))


def time_expires(days: int) -> Goal:
    """This many days have passed."""
    return _defeat(2, _objective("daysPassed", value=_number(days, "days")))


def lose_all_towns() -> Goal:
    """The standard loss: seven days without a town."""
    return _STANDARD_DEFEAT
