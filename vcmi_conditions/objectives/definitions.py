"""What each objective means: its fields, its English, its logic, and when it holds. One class each."""

from typing import ClassVar

import attrs

from _lintkit.wording import plural
from vcmi_conditions.errors import condition_error
from vcmi_conditions.objectives.game import PLACEHOLDER, Game, Position, amount_of, exists
from vcmi_conditions.objectives.identifiers import COLOURS, same_thing
from vcmi_conditions.objectives.state import MapObject
from vcmi_conditions.tree import Range

DEFINITIONS: dict[str, type["Definition"]] = {}
"""Each class below, by the objective's name."""

_ALWAYS: tuple[Range, ...] = ()
_NEVER = (Range("never", 0, 0),)


@attrs.frozen(slots=False)
class Definition:
    """An objective with the fields that the engine read.

    ``subject`` is its type as a sentence names it, and ``target`` the object at its position, if known.
    """

    type: str
    value: int
    position: Position | None
    subject: str
    target: str | None = None

    kind: ClassVar[str | None] = None
    """What ``type`` names, or None if the objective does not read that field."""
    reads_value: ClassVar[bool] = False
    reads_position: ClassVar[bool] = False
    needs_type: ClassVar[bool] = False
    """True if the game fails to start when ``type`` names nothing."""
    in_engine: ClassVar[bool] = True

    def __init_subclass__(cls, name: str | None = None) -> None:
        if name:
            DEFINITIONS[name] = cls

    def clauses(self) -> tuple[str, str]:
        """Return an English clause that says the objective holds, and one that says it does not."""
        raise NotImplementedError

    def ranges(self) -> tuple[Range, ...] | None:
        """Return what the objective claims, for the logic; or None if it bears on no other objective."""
        raise NotImplementedError

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        """True if the objective holds for a player, in an event with this effect."""
        raise NotImplementedError

    def on_day_one(self, human: bool, effect: str) -> bool | None:
        """Return its value at the start, or None if that depends on the map."""
        return None

    def without_target(self) -> str:
        """Return what the engine does if ``position`` finds no object, as a clause."""
        raise NotImplementedError

    def without_type(self) -> str:
        """Return what the objective is if ``type`` names nothing and the game starts all the same."""
        return "always true" if self.kind == "object" else "never true"

    @property
    def target_type(self) -> str:
        """The type of object that ``position`` must find."""
        return self.type if self.kind == "object" else "town"

    @property
    def _at(self) -> str:
        return f" at {list(self.position)}" if self.position else ""

    def _object_there(self, noun: str) -> str:
        return f"{self.target or f'the {noun}'}{self._at}"


def _both(if_true: str, if_false: str, rest: str) -> tuple[str, str]:
    return f"{if_true} {rest}", f"{if_false} {rest}"


def _carries(hero: MapObject, artifact: str) -> bool:
    return any(same_thing("artifact", artifact, each) for each in hero.artifacts)


class HaveArtifact(Definition, name="haveArtifact"):
    kind, needs_type = "artifact", True

    def clauses(self) -> tuple[str, str]:
        return _both("one of the player's heroes", "none of the player's heroes", f"has {self.subject}")

    def ranges(self) -> tuple[Range, ...]:
        return (Range(("artifact", self.type), 1),)

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        return any(_carries(hero, self.type) for hero in game.owned_by(colour, "hero"))


class Transport(Definition, name="transport"):
    kind, reads_position = "artifact", True

    def clauses(self) -> tuple[str, str]:
        rest = f"has {self.subject} in {self._object_there('town')}"
        return _both("a hero of the player", "no hero of the player", rest)

    def ranges(self) -> tuple[Range, ...]:
        return Range(("artifact", self.type), 1), Range(("transport", self.type, self.position), 1)

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        if game.find(self.position, "town") is None:
            message = f"the engine crashes: transport finds no town{self._at or ', as it has no position'}"
            raise condition_error("transport-without-town", message)
        heroes = game.owned_by(colour, "hero")
        return any(hero.in_town == self.position and _carries(hero, self.type) for hero in heroes)

    def without_target(self) -> str:
        return "the engine crashes when it tests transport"


class _HaveAmount(Definition):
    reads_value = needs_type = True

    def clauses(self) -> tuple[str, str]:
        return _both("the player has at least", "the player has less than", f"{self.value:,} {self.subject}")

    def ranges(self) -> tuple[Range, ...]:
        return (Range((self.kind, self.type), self.value),) if self.value > 0 else _ALWAYS

    def on_day_one(self, human: bool, effect: str) -> bool | None:
        return True if self.value <= 0 else None


class HaveCreatures(_HaveAmount, name="haveCreatures"):
    kind = "creature"

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        holders = game.owned_by(colour, "hero", "town")
        return sum(amount_of("creature", self.type, holder.army) for holder in holders) >= self.value


class HaveResources(_HaveAmount, name="haveResources"):
    kind = "resource"

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        return amount_of("resource", self.type, game.state.players[colour].resources) >= self.value


class HaveBuilding(Definition, name="haveBuilding"):
    kind, reads_position = "building", True

    def clauses(self) -> tuple[str, str]:
        if self.position:
            town = self._object_there("town")
            return _both("the player has", "the player does not have", f"{self.subject} in {town}")
        return _both("one of the player's towns", "none of the player's towns", f"has {self.subject}")

    def ranges(self) -> tuple[Range, ...]:
        there = [Range(("building", self.type, self.position), 1)] if self.position else []
        return Range("townless", None, 0), Range(("building", self.type), 1), *there

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        target = game.find(self.position, "town")
        towns = [town for town in game.owned_by(colour, "town") if target is None or town is target]
        return any(same_thing("building", self.type, each) for town in towns for each in town.buildings)

    def without_target(self) -> str:
        return "any town of the player will do"


class _AboutObjects(Definition):
    """If the position finds no object, the objective is about every object of the type."""

    kind, reads_position = "object", True

    def _is_about_placeholder(self, game: Game) -> bool:
        covered = self.type == "hero" and self.position and game.has_placeholder_over(self.position)
        return self.type == PLACEHOLDER or bool(covered)


class ControlCurrent(_AboutObjects, name="controlCurrent"):
    def clauses(self) -> tuple[str, str]:
        what = self._object_there(self.subject) if self.position else f"every {self.subject}"
        return _both("the player's team controls", "the player's team does not control", what)

    def ranges(self) -> tuple[Range, ...]:
        now = [Range(("owned", self.type, self.position), 1)] if self.position else []
        return Range(("control", self.type, self.position), 1), *now

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        if self._is_about_placeholder(game):
            return True
        # What a beaten player owned falls to nobody.
        team = game.team_of(colour).intersection(game.playing)
        if target := game.find(self.position, self.type):
            return exists(target) and target.owner in team
        return all(each.owner in team for each in game.all_of(self.type))

    def without_target(self) -> str:
        return f"this holds only while the player's team owns every {self.subject}"


class Control(ControlCurrent, name="control"):
    """In a defeat, it also holds for a player who never owned the object at its position."""

    def ranges(self) -> tuple[Range, ...]:
        return super().ranges()[:1]

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        target = game.find(self.position, self.type)
        never_owned = target is not None and colour not in (target.owner, *target.former_owners)
        return super().holds(game, colour, effect) or (effect == "defeat" and never_owned)

    def on_day_one(self, human: bool, effect: str) -> bool | None:
        return True if self.position and effect == "defeat" else None


class Destroy(_AboutObjects, name="destroy"):
    def clauses(self) -> tuple[str, str]:
        if self.position:
            return _both(
                "the player has", "the player has not", f"destroyed {self._object_there(self.subject)}"
            )
        return _both("no", "at least one", f"{self.subject} is left on the map")

    def ranges(self) -> tuple[Range, ...]:
        return (Range(("destroy", self.type, self.position), 1),)

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        if self._is_about_placeholder(game):
            return False
        target = game.find(self.position, self.type)
        return target.removed_by == colour if target else not game.all_of(self.type)

    def on_day_one(self, human: bool, effect: str) -> bool | None:
        return False if self.position else None

    def without_target(self) -> str:
        return f"this holds once no {self.subject} is left"


class DaysPassed(Definition, name="daysPassed"):
    """The first day is 1, so the value 7 first holds on day 8."""

    reads_value = True

    def clauses(self) -> tuple[str, str]:
        return f"it is day {max(self.value, 0) + 1} or later", f"it is day {self.value} or earlier"

    def ranges(self) -> tuple[Range, ...]:
        return (Range("day", self.value + 1),) if self.value > 0 else _ALWAYS

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        return game.state.day > self.value

    def on_day_one(self, human: bool, effect: str) -> bool:
        return self.value < 1


class DaysWithoutTown(Definition, name="daysWithoutTown"):
    """The counter is unset while the player has a town. The logic takes that as below 0."""

    reads_value = True

    def clauses(self) -> tuple[str, str]:
        state = f"without a town for {plural(self.value, 'day')}" if self.value > 0 else "left without a town"
        return _both("the player has", "the player has not", f"been {state}")

    def ranges(self) -> tuple[Range, ...]:
        return (Range("townless", max(self.value, 0)),)

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        counter = game.state.players[colour].days_without_town
        return counter is not None and counter >= self.value

    def on_day_one(self, human: bool, effect: str) -> bool:
        return False


class IsHuman(Definition, name="isHuman"):
    reads_value = True

    def clauses(self) -> tuple[str, str]:
        who = {1: "human", 0: "an AI"}.get(self.value, f"of kind {self.value}, which nobody is")
        return _both("the player is", "the player is not", who)

    def ranges(self) -> tuple[Range, ...]:
        return {1: (Range("human", 1),), 0: (Range("human", None, 1),)}.get(self.value, _NEVER)

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        return self.on_day_one(game.state.players[colour].human, effect)

    def on_day_one(self, human: bool, effect: str) -> bool:
        return self.value == int(human)


class StandardWin(Definition, name="standardWin"):
    """It holds for the first survivor of the last team; the allies then share the victory."""

    def clauses(self) -> tuple[str, str]:
        return "all enemies are defeated", "not all enemies are defeated"

    def ranges(self) -> tuple[Range, ...]:
        return (Range("standardWin", 1),)

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        return game.playing[:1] == [colour] and game.team_of(colour).issuperset(game.playing)

    def on_day_one(self, human: bool, effect: str) -> bool:
        return False


class ConstValue(Definition, name="constValue"):
    reads_value = True

    def clauses(self) -> tuple[str, str]:
        return ("always", "never") if self.value else ("never", "always")

    def ranges(self) -> tuple[Range, ...]:
        return _ALWAYS if self.value else _NEVER

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        return self.value != 0

    def on_day_one(self, human: bool, effect: str) -> bool:
        return self.value != 0


class PlayerColor(Definition, name="playerColor"):
    """Proposed when the format was designed, and never added to the engine."""

    kind, in_engine = "colour", False

    def clauses(self) -> tuple[str, str]:
        return _both("the player is", "the player is not", self.subject)

    def ranges(self) -> tuple[Range, ...] | None:
        if self.type not in COLOURS:
            return None
        index = COLOURS.index(self.type)
        return (Range("colour", index or None, index + 1 if self.type != COLOURS[-1] else None),)

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        return self.type == colour


class Unknown(Definition):
    """Any other name, which is the ``subject``. The engine loads it, and takes it as false."""

    in_engine = False

    def clauses(self) -> tuple[str, str]:
        return f"{self.subject} holds", f"{self.subject} does not hold"

    def ranges(self) -> None:
        return None

    def holds(self, game: Game, colour: str, effect: str) -> bool:
        return False
