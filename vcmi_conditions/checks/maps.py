"""Rules for a map's events, taken together."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

from _lintkit.diagnostics import Severity
from _lintkit.wording import did_you_mean, quote, series
from vcmi_conditions.checks.registry import RuleSet, Violation
from vcmi_conditions.checks.trees import CHECK_STEPS
from vcmi_conditions.errors import JsonPath
from vcmi_conditions.logic.budget import Budget, TooComplexError
from vcmi_conditions.logic.circuit import Circuit
from vcmi_conditions.logic.evaluation import evaluate_partly
from vcmi_conditions.logic.solver import can_hold
from vcmi_conditions.objectives.header import EFFECTS, Event, firing_order, is_map_header, written_events
from vcmi_conditions.objectives.leaf import PROPOSED, SIGNATURES, Objective, is_number
from vcmi_conditions.syntax.pointers import member, members, type_name
from vcmi_conditions.syntax.trees import MALFORMED_NODE, WRONG_TYPE
from vcmi_conditions.tree import Tree, constant

NEWEST_VERSION = 3
_EVENTS = "triggeredEvents"
_EVENT_KEYS = ("condition", "effect", "message", "description")
_HUMAN = Objective("isHuman", {"value": 1})


class Scenario:
    """A header or an override, with the conditions that could be read.

    A ``patch`` is a mod's addition to a scenario, and need not hold all of its events or all of one.
    """

    def __init__(self, value: dict[str, Any], conditions: dict[str, Tree[Objective]], *, patch: bool) -> None:
        self.value = value
        self.patch = patch
        self.written = written_events(value)
        effects = {name: member(self.written[name], "effect", "type") for name in conditions}
        self.all_read = len(conditions) == len(self.written)
        self.events = [
            Event(name, conditions[name], effects[name])
            for name in sorted(conditions, key=firing_order)
            if effects[name] in EFFECTS
        ]
        self.circuit = Circuit()
        self._budget = Budget(CHECK_STEPS)

    @cached_property
    def signals(self) -> dict[str, int]:
        """Each event's condition as the engine has it: an objective that it does not know is false."""
        return {event.name: self.circuit.signal(_as_in_engine(event.condition)) for event in self.events}

    def can_hold(self, *signals: int) -> bool:
        """Whether these can be on together. If that is too hard to tell, they are taken to be able to."""
        try:
            self._budget.spend(sum(len(self.circuit.gates.get(each, ())) + 1 for each in signals))
            return can_hold(self.circuit, self.circuit.all_of(signals), self._budget)
        except TooComplexError:
            return True

    def with_effect(self, effect: str) -> list[Event]:
        """The victories or the defeats, in firing order."""
        return [event for event in self.events if event.effect == effect]

    @cached_property
    def preempted(self) -> dict[str, list[str]]:
        """The events that can hold, yet only when earlier ones with the opposite effect do; and those."""
        found = {}
        earlier: dict[tuple[str, Any], list[str]] = {}
        for event in self.events:
            quantities = {each.quantity for leaf in event.condition.leaves() for each in leaf.ranges()} - {
                "human"
            }
            opposite = EFFECTS[event.effect == EFFECTS[0]]
            rivals = sorted({name for each in quantities for name in earlier.get((opposite, each), ())[:8]})
            signal = self.signals[event.name]
            if (
                rivals
                and not self.can_hold(signal, *[-self.signals[name] for name in rivals])
                and self.can_hold(signal)
            ):
                found[event.name] = rivals
            for each in quantities:
                earlier.setdefault((event.effect, each), []).append(event.name)
        return found


def _is_unknown(objective: Objective) -> bool:
    return objective.name not in SIGNATURES or objective.name == PROPOSED


def _as_in_engine(tree: Tree[Objective]) -> Tree[Objective]:
    if any(map(_is_unknown, tree.leaves())):
        return tree.map(lambda leaf: constant(False) if _is_unknown(leaf) else leaf)
    return tree


def _at(event: Event) -> JsonPath:
    return _EVENTS, event.name, "condition"


SCENARIOS = RuleSet[Scenario]()


@SCENARIOS.rule("newer-format", Severity.ERROR)
def newer_format(scenario: Scenario) -> Iterator[Violation]:
    """The engine refuses a map whose `versionMajor` is above 3."""
    if is_number(version := scenario.value.get("versionMajor")) and version > NEWEST_VERSION:  # type: ignore[operator]
        yield Violation(("versionMajor",), f"the engine refuses maps of a version above {NEWEST_VERSION}")


@SCENARIOS.also(MALFORMED_NODE)
def no_condition(scenario: Scenario) -> Iterator[Violation]:
    for name, event in scenario.written.items():
        if member(event, "condition") is None and not scenario.patch:
            slips = [
                key for key in members(event) if key not in _EVENT_KEYS and did_you_mean(key, ["condition"])
            ]
            fix = f'rename {quote(slips[0])} to "condition"' if slips else None
            yield Violation(
                (_EVENTS, name), f"the event {quote(name)} has no condition, which crashes the engine", fix
            )


@SCENARIOS.also(WRONG_TYPE)
def wrong_types(scenario: Scenario) -> Iterator[Violation]:
    if not isinstance(events := scenario.value.get(_EVENTS), (dict, type(None))):
        yield Violation(
            (_EVENTS,), f"triggeredEvents is {type_name(events)}; the engine needs an object, by event name"
        )
    for key in ("victoryIconIndex", "defeatIconIndex"):
        if (icon := scenario.value.get(key)) is not None and not is_number(icon):
            yield Violation((key,), f"{key} is {type_name(icon)}, which the engine reads as 0")


@SCENARIOS.rule("unknown-effect", Severity.WARNING)
def unknown_effect(scenario: Scenario) -> Iterator[Violation]:
    """An event whose `effect.type` is not `victory` or `defeat` never fires."""
    for name, event in scenario.written.items():
        effect = member(event, "effect", "type")
        if isinstance(event, dict) and effect not in EFFECTS and not (scenario.patch and effect is None):
            hint = did_you_mean(effect, EFFECTS) if isinstance(effect, str) else ""
            message = f'the event {quote(name)} never fires: effect.type is not "victory" or "defeat"{hint}'
            yield Violation((_EVENTS, name, "effect", "type"), message)


@SCENARIOS.rule("ignored-key", Severity.WARNING)
def ignored_key(scenario: Scenario) -> Iterator[Violation]:
    """The engine does not read `requirements`, `victory`, `lose` or a misspelt key. A note for texts."""
    for effect in EFFECTS:
        key, read = f"{effect}String", f"{effect}Message"
        if is_map_header(scenario.value) and scenario.value.get(key) and read not in scenario.value:
            yield Violation(
                (key,), f"since 1.4 a map's {key} is not shown", f"rename it to {read}", harmless=True
            )
    for name, event in scenario.written.items():
        for key in members(event):
            if key not in _EVENT_KEYS:
                message = (
                    f"the engine ignores the key {quote(key)} of an event{did_you_mean(key, _EVENT_KEYS)}"
                )
                yield Violation((_EVENTS, name, key), message)


@SCENARIOS.rule("duplicate-event", Severity.WARNING)
def duplicate_event(scenario: Scenario) -> Iterator[Violation]:
    """Two events have the same condition and effect, so the later never fires."""
    first: dict[tuple[str, int], str] = {}
    for event in scenario.events:
        signal = scenario.signals[event.name]
        if abs(signal) > 1 and (twin := first.setdefault((event.effect, signal), event.name)) != event.name:
            message = f"{quote(event.name)} has the same condition as {quote(twin)}, so it never fires"
            yield Violation(
                _at(event), message, "if it was meant to watch another hero or town, change its position"
            )


@SCENARIOS.rule("shadowed-event", Severity.WARNING)
def shadowed_event(scenario: Scenario) -> Iterator[Violation]:
    """Whenever this event holds, so does one with the opposite effect whose name sorts earlier."""
    for event in scenario.events:
        if rivals := scenario.preempted.get(event.name):
            earlier = series(map(quote, rivals), "or")
            message = (
                f"{quote(event.name)} never fires: whenever it holds, so does {earlier}, which is tried first"
            )
            yield Violation(_at(event), message, "events are tried in the order of their names")


def _on_day_one(effect: str, human: bool, objective: Objective) -> bool | None:
    """The objective's value at the start, if that is the same on every map."""
    value = objective.value or 0
    match objective.name:
        case "isHuman":
            return value == int(human)
        case "daysPassed":
            return value < 1
        case "constValue":
            return value != 0
        case "haveResources" | "haveCreatures" if value <= 0:
            return True
        case "control" if objective.position and effect == "defeat":
            return True  # Owned now, or never owned.
        case "destroy" if objective.position:
            return False
        case "standardWin" | "daysWithoutTown":
            return False
    return False if _is_unknown(objective) else None


def _decided_at_once(scenario: Scenario, effect: str) -> Iterator[Violation]:
    for event in scenario.with_effect(effect):
        seats = [
            seat
            for seat, human in (("human", True), ("AI", False))
            if evaluate_partly(event.condition, partial(_on_day_one, effect, human))
        ]
        if seats:
            who = f"every {seats[0]} player" if len(seats) == 1 else "every player"
            yield Violation(
                _at(event), f"the {effect} {quote(event.name)} already holds on day one, for {who}"
            )


@SCENARIOS.rule("defeat-on-day-one", Severity.WARNING)
def defeat_on_day_one(scenario: Scenario) -> Iterator[Violation]:
    """A defeat holds from the start; often a `noneOf` is missing or one too many."""
    return _decided_at_once(scenario, "defeat")


@SCENARIOS.rule("victory-on-day-one", Severity.WARNING)
def victory_on_day_one(scenario: Scenario) -> Iterator[Violation]:
    """A victory holds from the start."""
    return _decided_at_once(scenario, "victory")


@SCENARIOS.rule("no-way-to-win", Severity.WARNING)
def no_way_to_win(scenario: Scenario) -> Iterator[Violation]:
    """No victory can fire for a human. The engine adds no standard victory of its own."""
    if scenario.all_read and not scenario.patch:
        victories = [
            event for event in scenario.with_effect("victory") if event.name not in scenario.preempted
        ]
        human = scenario.circuit.signal(_HUMAN)
        if not any(scenario.can_hold(human, scenario.signals[event.name]) for event in victories):
            cause = (
                "no victory event can fire for a human"
                if scenario.with_effect("victory")
                else "no event is a victory"
            )
            fix = 'for the usual victory, add an event whose condition is [ "standardWin" ]'
            yield Violation((_EVENTS,), f"there is no way to win: {cause}", fix)


@SCENARIOS.rule("skippable-artifact", Severity.NOTE)
def skippable_artifact(scenario: Scenario) -> Iterator[Violation]:
    """A victory is about an artifact, but `standardWin` wins without it."""

    def by_conquest(objective: Objective) -> bool | None:
        if objective.name in ("haveArtifact", "transport"):
            return False
        return {"standardWin": True, "isHuman": objective.value == 1}.get(objective.name)

    victories = scenario.with_effect("victory")
    conquests = [
        event for event in victories if any(leaf.name == "standardWin" for leaf in event.condition.leaves())
    ]
    if shortcut := next(
        (event for event in conquests if evaluate_partly(event.condition, by_conquest)), None
    ):
        for event in victories:
            quests = (leaf for leaf in event.condition.leaves() if leaf.name in ("haveArtifact", "transport"))
            if quest := next(quests, None):
                message = f"standardWin in {quote(shortcut.name)} wins without the artifact {quest.type}"
                yield Violation(
                    _at(event), message, "if a later scenario needs the artifact, remove that victory"
                )
