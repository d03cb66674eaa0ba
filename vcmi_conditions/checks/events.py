"""Rules for a map's events, taken together: which can fire, and which fire at once."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from _lintkit.diagnostics import Severity
from _lintkit.wording import quote, series
from vcmi_conditions.checks.objectives import MapContext
from vcmi_conditions.checks.rule_set import RuleSet, Violation
from vcmi_conditions.checks.trees import CHECK_STEPS
from vcmi_conditions.errors import ConditionError, JsonPath
from vcmi_conditions.logic.circuit import Circuit
from vcmi_conditions.logic.evaluation import evaluate_partly
from vcmi_conditions.logic.solver import Budget, TooComplexError, is_satisfiable
from vcmi_conditions.objectives.game import PLACEHOLDER, Game
from vcmi_conditions.objectives.leaf import IS_HUMAN, Objective
from vcmi_conditions.objectives.map_header import (
    EFFECTS,
    EVENTS,
    Event,
    is_map_header,
    name_order,
    read_teams,
)
from vcmi_conditions.objectives.state import Player
from vcmi_conditions.repairs import Replace
from vcmi_conditions.syntax.json_values import member, members
from vcmi_conditions.syntax.trees import with_paths
from vcmi_conditions.tree import Tree, constant


class Scenario:
    """A header or an override, with the conditions that could be read.

    A patch is an override that is merged with an earlier one, and need not hold every event or field.
    """

    def __init__(
        self,
        value: dict[str, Any],
        trees: dict[str, Tree[Objective]],
        context: MapContext,
        *,
        is_patch: bool,
        is_override: bool,
    ) -> None:
        self.value, self.context, self.is_patch = value, context, is_patch
        self.is_override = is_override
        self.written = members(value, EVENTS)
        self.is_converted = context.source.is_converted
        self.all_read = len(trees) == len(self.written)
        names = trees if self.is_converted else sorted(trees, key=name_order)
        effects = {name: member(self.written[name], "effect", "type") for name in names}
        self.events = [Event(name, trees[name], each) for name, each in effects.items() if each in EFFECTS]
        self.circuit = Circuit()
        self._budget = Budget(CHECK_STEPS)

    @cached_property
    def literals(self) -> dict[str, int]:
        """Each event's condition in the circuit. As in the engine, an unknown objective is false."""
        return {event.name: self.circuit.literal(_as_in_engine(event.condition)) for event in self.events}

    def is_satisfiable(self, *literals: int) -> bool:
        """True if the literals can all be true together, or if that is too hard to decide."""
        try:
            self._budget.spend(sum(len(self.circuit.gates.get(each, ())) + 1 for each in literals))
            return is_satisfiable(self.circuit, self.circuit.all_of(literals), self._budget)
        except TooComplexError:
            return True

    def with_effect(self, effect: str) -> list[Event]:
        """Return the victories or the defeats, in firing order."""
        return [event for event in self.events if event.effect == effect]

    @cached_property
    def opening(self) -> Game | None:
        """The game on day 1, if the map's objects are at hand and an objective is about them."""
        leaves = (leaf for event in self.events for leaf in event.condition.leaves())
        about_objects = [leaf for leaf in leaves if leaf._definition.kind == "object"]
        if about_objects and self.context.objects:
            with suppress(ConditionError):
                game = Game(self.context.objects.opening_state(about_objects), tuple(read_teams(self.value)))
                return game if game.playing else None
        return None

    @cached_property
    def preempted(self) -> dict[str, list[str]]:
        """For each event that holds only when earlier ones with the opposite effect do, their names."""
        found = {}
        earlier: dict[tuple[str, Any], list[str]] = {}
        for event in self.events:
            ranges = (each for leaf in event.condition.leaves() for each in leaf.ranges())
            quantities = {each.quantity for each in ranges} - {"human"}
            opposite = "defeat" if event.effect == "victory" else "victory"
            rivals = sorted({name for each in quantities for name in earlier.get((opposite, each), ())[:8]})
            literal = self.literals[event.name]
            none_of_them = [-self.literals[name] for name in rivals]
            if rivals and not self.is_satisfiable(literal, *none_of_them) and self.is_satisfiable(literal):
                found[event.name] = rivals
            for each in quantities:
                earlier.setdefault((event.effect, each), []).append(event.name)
        return found


def _as_in_engine(tree: Tree[Objective]) -> Tree[Objective]:
    return tree.map(lambda leaf: leaf if leaf._definition.in_engine else constant(False))


def _at(event: Event) -> JsonPath:
    return EVENTS, event.name, "condition"


SCENARIOS = RuleSet[Scenario]()


@SCENARIOS.rule("unreleased-objective", Severity.WARNING)
def unreleased_objective(scenario: Scenario) -> Iterator[Violation]:
    """Releases up to 1.7.5 do not know `controlCurrent`, and take it as false. `control` works in all."""
    if scenario.is_converted:
        return
    message = "releases up to 1.7.5 do not know controlCurrent, so for their players it is always false"
    for event in scenario.events:
        for path, node in with_paths(event.condition):
            if isinstance(node, Objective) and node.name == "controlCurrent":
                same = event.effect == "victory" or node.position is None
                difference = "; from 1.8 on, that also holds for a player who never owned the object"
                fix = 'write "control"' + (", which means the same here" if same else difference)
                yield Violation((*_at(event), *path, 0), message, fix, repair=Replace("control", safe=same))


@SCENARIOS.rule("duplicate-event", Severity.WARNING)
def duplicate_event(scenario: Scenario) -> Iterator[Violation]:
    """Two events have the same condition and effect, so the later never fires."""
    first: dict[tuple[str, int], str] = {}
    for event in scenario.events:
        literal = scenario.literals[event.name]
        if abs(literal) > 1 and (twin := first.setdefault((event.effect, literal), event.name)) != event.name:
            message = f"{quote(event.name)} has the same condition as {quote(twin)}, so it never fires"
            fix = "if it was meant to watch another hero or town, change its position"
            yield Violation(_at(event), message, fix)


@SCENARIOS.rule("shadowed-event", Severity.WARNING)
def shadowed_event(scenario: Scenario) -> Iterator[Violation]:
    """Whenever this event holds, so does one with the opposite effect whose name sorts earlier."""
    for event in scenario.events:
        if rivals := scenario.preempted.get(event.name):
            cause = f"whenever it holds, so does {series(map(quote, rivals), 'or')}, which is tried first"
            message = f"{quote(event.name)} never fires: {cause}"
            yield Violation(_at(event), message, "events are tried in the order of their names")


def _on_day_one(scenario: Scenario, effect: str, seat: tuple[str, bool], objective: Objective) -> bool | None:
    """Return an objective's value at the start, for a colour played by a human or an AI; None if unknown."""
    definition, (colour, human) = objective._definition, seat
    if not definition.in_engine:
        return False
    if definition.kind == "object" and (game := scenario.opening):
        # A campaign may put a hero in place of any placeholder.
        is_open = definition.type == "hero" and game.all_of(PLACEHOLDER)
        return None if is_open else definition.holds(game, colour, effect)
    return definition.on_day_one(human, effect)


def _seats(scenario: Scenario) -> list[tuple[str, bool]]:
    """Return each colour and whether a human plays it. The AI can take any colour, a human only some."""
    players = scenario.opening.state.players if scenario.opening else {"": Player(human=True)}
    return [(each, human) for each in players for human in (True, False) if players[each].human or not human]


def _decided_for(scenario: Scenario, event: Event) -> list[tuple[str, bool]]:
    """Return the seats for which an event holds from the start."""
    tests = {seat: partial(_on_day_one, scenario, event.effect, seat) for seat in _seats(scenario)}
    return [seat for seat, test in tests.items() if evaluate_partly(event.condition, test)]


def _decided_at_once(scenario: Scenario, effect: str) -> Iterator[Violation]:
    for event in scenario.with_effect(effect):
        if hit := _decided_for(scenario, event):
            who = _who(hit, _seats(scenario))
            yield Violation(
                _at(event), f"the {effect} {quote(event.name)} already holds on day one, for {who}"
            )


def _who(hit: list[tuple[str, bool]], seats: list[tuple[str, bool]]) -> str:
    if hit == seats:
        return "every player"
    for kind, is_human in (("human", True), ("AI", False)):
        if hit == [seat for seat in seats if seat[1] == is_human]:
            return f"every {kind} player"
    return series(dict.fromkeys(colour for colour, _ in hit))


@SCENARIOS.rule("defeat-on-day-one", Severity.WARNING)
def defeat_on_day_one(scenario: Scenario) -> Iterator[Violation]:
    """A defeat holds from the start; often a `noneOf` is missing or one too many."""
    return _decided_at_once(scenario, "defeat")


def _for_ai_in_releases(scenario: Scenario, colour: str, objective: Objective) -> bool | None:
    """Return an objective's value at the start for an AI, with ``control`` as it is in a victory."""
    if objective.name == "control" and objective.position and not scenario.opening:
        return False  # Whoever owns the object, some other player does not.
    effect = "victory" if objective.name == "control" else "defeat"
    return _on_day_one(scenario, effect, (colour, False), objective)


@SCENARIOS.rule("defeat-of-others", Severity.WARNING)
def defeat_of_others(scenario: Scenario) -> Iterator[Violation]:
    """Up to 1.7.5, a defeat `noneOf(control)` without `isHuman` removes the other players on day 1."""
    if sum(bool(seat) for seat in members(scenario.value, "players").values()) == 1:
        return
    colours = dict.fromkeys(colour for colour, _ in _seats(scenario))
    for event in scenario.with_effect("defeat"):
        tests = {colour: partial(_for_ai_in_releases, scenario, colour) for colour in colours}
        hit = [colour for colour, test in tests.items() if evaluate_partly(event.condition, test)]
        if hit and not _decided_for(scenario, event):
            who = series(hit) or "every player outside the owner's team"
            message = f"in releases up to 1.7.5 the defeat {quote(event.name)} removes {who} on day 1"
            fix = 'put it in "allOf" with [ "isHuman", { "value" : 1 } ]'
            yield Violation(_at(event), f"{message}, for not owning the object", fix)


@SCENARIOS.rule("victory-on-day-one", Severity.WARNING)
def victory_on_day_one(scenario: Scenario) -> Iterator[Violation]:
    """A victory holds from the start."""
    return _decided_at_once(scenario, "victory")


@SCENARIOS.rule("no-way-to-win", Severity.WARNING)
def no_way_to_win(scenario: Scenario) -> Iterator[Violation]:
    """No victory can fire for a human. The engine adds no standard victory of its own."""
    has_other_rule = scenario.is_override and not scenario.written
    if scenario.all_read and not scenario.is_patch and not has_other_rule:
        victories, human = scenario.with_effect("victory"), scenario.circuit.literal(IS_HUMAN)
        literals = [scenario.literals[each.name] for each in victories if each.name not in scenario.preempted]
        if not any(scenario.is_satisfiable(human, literal) for literal in literals):
            cause = "no victory event can fire for a human" if victories else "no event is a victory"
            fix = 'for the usual victory, add an event whose condition is [ "standardWin" ]'
            yield Violation((EVENTS,), f"there is no way to win: {cause}", fix)


@SCENARIOS.rule("skippable-artifact", Severity.NOTE)
def skippable_artifact(scenario: Scenario) -> Iterator[Violation]:
    """A victory is about an artifact, but `standardWin` wins without it."""

    def by_conquest(objective: Objective) -> bool | None:
        if objective.name in ("haveArtifact", "transport"):
            return False
        return {"standardWin": True, "isHuman": objective.value == 1}.get(objective.name)

    def first_leaf(event: Event, *names: str) -> Objective | None:
        return next((leaf for leaf in event.condition.leaves() if leaf.name in names), None)

    victories = scenario.with_effect("victory")
    conquests = (event for event in victories if first_leaf(event, "standardWin") is not None)
    shortcut = next((each.name for each in conquests if evaluate_partly(each.condition, by_conquest)), None)
    if shortcut is None:
        return
    # A map editor writes this pair when the author allows the standard victory too.
    if is_map_header(scenario.value) and shortcut == "standardVictory":
        victories = [event for event in victories if event.name != "specialVictory"]
    for event in victories:
        if (quest := first_leaf(event, "haveArtifact", "transport")) is not None and quest.type:
            message = f"standardWin in {quote(shortcut)} wins without the artifact {quest.type}"
            fix = "if a later scenario needs the artifact, remove that victory"
            yield Violation(_at(event), message, fix)
