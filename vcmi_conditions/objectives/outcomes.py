"""Which event fires, for whom and why, by the engine's rules."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial

import attrs

from vcmi_conditions.errors import condition_error
from vcmi_conditions.logic.evaluation import evaluate, reasons
from vcmi_conditions.objectives.header import EFFECTS, Event, MapHeader
from vcmi_conditions.objectives.identifiers import COLOURS, NAMES, canonical, is_numeral, same_thing
from vcmi_conditions.objectives.leaf import SIGNATURES, Objective
from vcmi_conditions.objectives.state import GameState, MapObject


@attrs.frozen
class Outcome:
    """What becomes of one player: ``result`` is ``"victory"``, ``"defeat"``, or None while they play on.

    ``event`` is the event that fired for this player, if one did, and ``reasons`` say why in English.
    """

    player: str
    result: str | None = None
    event: Event | None = None
    reasons: tuple[str, ...] = ()


def judge(header: MapHeader, state: GameState) -> list[Outcome]:
    """The outcome for each player who is still in the game, in colour order.

    A defeat takes the player out, and the rest are judged again. A victory ends the game for everyone.
    Raises ConditionError where the engine would crash.
    """
    evaluator = Evaluator(header, state)
    outcomes = {colour: Outcome(colour) for colour in evaluator.playing}
    while outcome := next(filter(None, map(evaluator.decide, evaluator.playing)), None):
        winner = outcome.player if outcome.result == "victory" else None
        outcomes[outcome.player] = outcome
        evaluator.playing.remove(outcome.player)
        if winner:
            for colour in evaluator.playing:
                allied = colour in evaluator.team_of(winner)
                reason = f"{'their ally' if allied else 'their enemy'} {winner} has won"
                outcomes[colour] = Outcome(colour, "victory" if allied else "defeat", reasons=(reason,))
            break
    return list(outcomes.values())


class Evaluator:
    """Evaluates objectives against a state, for one player at a time."""

    def __init__(self, header: MapHeader, state: GameState) -> None:
        self._state = state
        self._events = [event for event in header.events if event.effect in EFFECTS]
        self._teams = header.teams if state.teams is None else state.teams
        self.playing = [
            each for each in COLOURS if each in state.players and not state.players[each].eliminated
        ]
        self._by_type: defaultdict[str, list[MapObject]] = defaultdict(list)
        self._by_position: defaultdict[tuple[int, ...], list[MapObject]] = defaultdict(list)
        for thing in state.objects:
            if _exists(thing):
                self._by_type[canonical("object", thing.type).rpartition(":")[2]].append(thing)
            if thing.position:
                self._by_position[thing.position].append(thing)

    def team_of(self, colour: str) -> tuple[str, ...]:
        """The player and their allies."""
        return next((team for team in self._teams if colour in team), (colour,))

    def decide(self, colour: str) -> Outcome | None:
        """The first event that holds for a player, or the one loss that needs no event."""
        for event in self._events:
            holds = partial(self.holds, colour, event.effect)
            if evaluate(event.condition, holds):
                why = tuple(leaf.describe(value) for leaf, value in reasons(event.condition, holds).items())
                return Outcome(colour, event.effect, event, why or ("the condition is always true",))
        if not any(self._own(colour, "hero", "town")):
            return Outcome(colour, "defeat", reasons=("the player has no heroes and no towns",))
        return None

    def holds(self, colour: str, effect: str, objective: Objective) -> bool:
        """Whether an objective of a victory or defeat event holds for a player."""
        player, thing, value = self._state.players[colour], objective.type or "", objective.value or 0
        match objective.name:
            case "haveArtifact":
                return any(_has("artifact", thing, hero.artifacts) for hero in self._own(colour, "hero"))
            case "haveCreatures":
                armies = (holder.army for holder in self._own(colour, "hero", "town"))
                return sum(_amount("creature", thing, army) for army in armies) >= value
            case "haveResources":
                return _amount("resource", thing, player.resources) >= value
            case "haveBuilding":
                town = self._bound(objective, "town")
                towns = [each for each in self._own(colour, "town") if town is None or each is town]
                return any(_has("building", thing, each.buildings) for each in towns)
            case "control" | "controlCurrent":
                return self._controls(
                    colour, objective, or_never_owned=(objective.name, effect) == ("control", "defeat")
                )
            case "destroy":
                target = self._bound(objective, thing)
                return (
                    not self._all(thing)
                    if target is None
                    else target.removed_by == colour and not _vacant(target)
                )
            case "transport":
                if self._bound(objective, "town") is None:
                    where = list(objective.position) if objective.position else "its position"
                    raise condition_error(
                        "transport-without-town", f"the engine crashes: transport finds no town at {where}"
                    )
                heroes = (hero for hero in self._own(colour, "hero") if hero.in_town == objective.position)
                return any(_has("artifact", thing, hero.artifacts) for hero in heroes)
            case "daysPassed":
                return self._state.day > value
            case "daysWithoutTown":
                return player.days_without_town is not None and player.days_without_town >= value
            case "isHuman":
                return value == int(player.human)
            case "standardWin":
                return self.playing[:1] == [colour] and set(self.playing) <= set(self.team_of(colour))
            case "constValue":
                return value != 0
            case "playerColor":
                return thing == colour
        return False

    def surprises(self) -> Iterator[str]:
        """Where the state and an objective pass each other by, which may be a slip in the state."""
        objects = self._state.objects
        spellings: dict[str, list[str | int]] = {
            "artifact": [name for each in objects for name in each.artifacts],
            "creature": [name for each in objects for name in each.army],
            "object": [each.type for each in objects],
        }
        forms = {kind: {is_numeral(canonical(kind, each)) for each in spellings[kind]} for kind in spellings}
        for objective in dict.fromkeys(leaf for event in self._events for leaf in event.condition.leaves()):
            if not (thing := objective.type):
                continue
            kind, numeric = SIGNATURES[objective.name].kind or "", is_numeral(thing)
            if forms.get(kind) == {not numeric} and thing not in NAMES.get(kind, {}).values():
                yield (
                    f"The map gives the {kind} {thing} by {'number' if numeric else 'name'}, and the state"
                    " does not. Names and numbers are not matched: spell it as the map does."
                )
            wanted = thing if kind == "object" else "town"
            if objective.position and self._bound(objective, wanted) is None:
                yield (
                    f"The state has no {wanted} at {list(objective.position)}, so {objective.name} ignores"
                    ' its position. Keep an object that is gone in the state, with "removed".'
                )

    def _controls(self, colour: str, objective: Objective, *, or_never_owned: bool) -> bool:
        # What a beaten player owned falls to nobody.
        team = set(self.team_of(colour)).intersection(self.playing)
        target = self._bound(objective, objective.type or "")
        if target is None:
            return all(each.owner in team for each in self._all(objective.type or ""))
        if _vacant(target) or (_exists(target) and target.owner in team):
            return True
        return or_never_owned and colour not in (target.owner, *target.former_owners)

    def _bound(self, objective: Objective, kind: str) -> MapObject | None:
        """The object that a position was bound to at the start. Without one, the position does not count."""
        here = self._by_position.get(objective.position or (), [])
        exact = next((each for each in here if same_thing("object", each.type, kind)), None)
        return exact or next((each for each in here if _vacant(each) and kind != "town"), None)

    def _all(self, kind: str) -> list[MapObject]:
        alike = self._by_type.get(kind.rpartition(":")[2], [])
        return [each for each in alike if same_thing("object", each.type, kind)]

    def _own(self, colour: str, *kinds: str) -> Iterator[MapObject]:
        return (each for kind in kinds for each in self._by_type.get(kind, []) if each.owner == colour)


def _exists(thing: MapObject) -> bool:
    return not thing.removed and thing.removed_by is None


def _vacant(thing: MapObject) -> bool:
    """A placeholder that no hero of the campaign came to replace."""
    return canonical("object", thing.type) == "heroPlaceholder"


def _has(kind: str, wanted: str, things: tuple[str | int, ...]) -> bool:
    return any(same_thing(kind, wanted, thing) for thing in things)


def _amount(kind: str, wanted: str, amounts: Mapping[str, int]) -> int:
    return sum(amount for thing, amount in amounts.items() if same_thing(kind, wanted, thing))
