"""Rules for how a map's header, or an override, is written: its keys, levels, archive and objects."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from _lintkit.diagnostics import Severity
from _lintkit.wording import closest, plural, quote, series
from vcmi_conditions.checks.events import SCENARIOS, Scenario
from vcmi_conditions.checks.objective_types import misspelt_name
from vcmi_conditions.checks.rule_set import Violation
from vcmi_conditions.checks.spelling import same_but_for_case, typo_of, unknown_key
from vcmi_conditions.documents.archive import BAD_ARCHIVE
from vcmi_conditions.documents.source import OBJECTS
from vcmi_conditions.english import suggest
from vcmi_conditions.errors import ConditionError
from vcmi_conditions.objectives.identifiers import NUMBERS
from vcmi_conditions.objectives.map_header import EFFECTS, EVENTS, LEVEL_NAMES, is_map_header, level_number
from vcmi_conditions.objectives.placed_objects import named_items
from vcmi_conditions.repairs import RenameKey, Replace
from vcmi_conditions.syntax.json_values import elements, is_number, member, members, type_name
from vcmi_conditions.syntax.trees import MALFORMED_NODE, WRONG_TYPE

NEWEST_VERSION = 3
_EVENT_KEYS = ("condition", "effect", "message", "description")


@SCENARIOS.rule("newer-format", Severity.ERROR)
def newer_format(scenario: Scenario) -> Iterator[Violation]:
    """The engine refuses a map whose `versionMajor` is above 3."""
    if is_number(version := scenario.value.get("versionMajor")) and version > NEWEST_VERSION:
        yield Violation(("versionMajor",), f"the engine refuses maps of a version above {NEWEST_VERSION}")


@SCENARIOS.rule("mod-id-case", Severity.ERROR)
def mod_id_case(scenario: Scenario) -> Iterator[Violation]:
    """A `modId` in a map's `mods` is not in lower case, so the engine refuses to start the game."""
    for index, mod in enumerate(elements(scenario.value, "mods")):
        if isinstance(name := member(mod, "modId"), str) and name != name.lower():
            message = f"the game does not start: {quote(name)} matches no mod, as ids are in lower case"
            fix, repair = f"write {quote(name.lower())}", Replace(name.lower(), safe=True)
            yield Violation(("mods", index, "modId"), message, fix, repair=repair)


@SCENARIOS.also(MALFORMED_NODE)
def no_condition(scenario: Scenario) -> Iterator[Violation]:
    for name, event in scenario.written.items():
        if event is None:
            message = f"null does not remove the event {quote(name)}: the engine crashes on it"
            advice = f'leave it out; to drop the events of an earlier override, write "{EVENTS}#override"'
            yield Violation((EVENTS, name), message, advice)
        elif member(event, "condition") is None and (not scenario.is_patch or "condition" in members(event)):
            typos = [key for key in members(event) if key not in _EVENT_KEYS and closest(key, ["condition"])]
            fix = f'rename {quote(typos[0])} to "condition"' if typos else None
            message = f"the event {quote(name)} has no condition, which crashes the engine"
            yield Violation((EVENTS, name), message, fix)


@SCENARIOS.also(WRONG_TYPE)
def wrong_types(scenario: Scenario) -> Iterator[Violation]:
    if not isinstance(events := scenario.value.get(EVENTS), dict | None):
        message = f"{EVENTS} is {type_name(events)}; the engine needs an object, by event name"
        yield Violation((EVENTS,), message)
    for key in ("victoryIconIndex", "defeatIconIndex"):
        if (icon := scenario.value.get(key)) is not None and not is_number(icon):
            yield Violation((key,), f"{key} is {type_name(icon)}, which the engine reads as 0")


@SCENARIOS.rule("unknown-effect", Severity.WARNING)
def unknown_effect(scenario: Scenario) -> Iterator[Violation]:
    """An event whose `effect.type` is not `victory` or `defeat` never fires."""
    for name, event in scenario.written.items():
        effect = member(event, "effect", "type")
        if isinstance(event, dict) and effect not in EFFECTS and not (scenario.is_patch and effect is None):
            message = f'the event {quote(name)} never fires: effect.type is not "victory" or "defeat"'
            meant = closest(effect, EFFECTS) if isinstance(effect, str) else None
            repair = Replace(meant, safe=same_but_for_case(effect, meant)) if meant else None
            yield Violation((EVENTS, name, "effect", "type"), message + suggest(meant), repair=repair)


@SCENARIOS.rule("ignored-key", Severity.WARNING)
def ignored_key(scenario: Scenario) -> Iterator[Violation]:
    """The engine does not read `requirements`, `victory`, `lose` or a misspelt key. A note for texts."""
    for effect in EFFECTS:
        key, read = f"{effect}String", f"{effect}Message"
        if is_map_header(scenario.value) and scenario.value.get(key) and read not in scenario.value:
            message, repair = f"since 1.4 a map's {key} is not shown", RenameKey(read, safe=True)
            yield Violation((key,), message, f"rename it to {read}", harmless=True, repair=repair)
    for name, event in scenario.written.items():
        for key in members(event):
            if key not in _EVENT_KEYS:
                message = f"the engine ignores the key {quote(key)} of an event"
                yield unknown_key((EVENTS, name, key), _EVENT_KEYS, message)
    if not _has_layers(scenario):
        yield from _unknown_levels(scenario, "the engine ignores the level {}")


@SCENARIOS.rule("unknown-level", Severity.ERROR)
def unknown_level(scenario: Scenario) -> Iterator[Violation]:
    """A level with a `layer` is not named `surface`, `underground` or `level-N`, so the map does not load."""
    if _has_layers(scenario):
        yield from _unknown_levels(scenario, "the map does not load: there is no level called {}")


def _has_layers(scenario: Scenario) -> bool:
    return any(member(level, "layer") for level in members(scenario.value, "mapLevels").values())


def _unknown_levels(scenario: Scenario, message: str) -> Iterator[Violation]:
    for name in members(scenario.value, "mapLevels"):
        if level_number(name) is None:
            yield unknown_key(("mapLevels", name), (*LEVEL_NAMES, "level-3"), message.format(quote(name)))


@SCENARIOS.also(BAD_ARCHIVE)
def missing_members(scenario: Scenario) -> Iterator[Violation]:
    if (archive := scenario.context.source.archive) and is_map_header(scenario.value):
        levels = [name for name in members(scenario.value, "mapLevels") if level_number(name) is not None]
        needed = [OBJECTS, *[f"{name}_terrain.json" for name in levels]]
        if missing := [name for name in needed if name not in archive.members]:
            yield Violation((), f"the map does not load: the archive has no {series(missing, 'or')}")


@SCENARIOS.rule("bad-instance-name", Severity.ERROR)
def bad_instance_name(scenario: Scenario) -> Iterator[Violation]:
    """An object in `objects.json` has no `instanceName`, or that of another, so the map does not load."""
    counts = Counter(name for name, _ in _objects(scenario))
    for name in (each for each, count in counts.items() if count > 1 or not each):
        problem = f"called {quote(name)}" if name else "without an instanceName"
        objects = plural(counts[name], "object")
        yield Violation((), f"the map does not load: {OBJECTS} has {objects} {problem}")


@SCENARIOS.also(misspelt_name)
def misspelt_object_type(scenario: Scenario) -> Iterator[Violation]:
    """Real maps use the objects of mods that they do not list, so only a near-certain typo counts."""
    types = {item["type"]: name for name, item in _objects(scenario) if isinstance(item["type"], str)}
    for written, name in types.items():
        meant = typo_of(written.removeprefix("core:"), NUMBERS["object"])
        if meant and not scenario.context.mods.defining("object", written):
            problem = f"{quote(name)} in {OBJECTS} has the type {quote(written)}{suggest(meant)}"
            yield Violation((), f"the map does not load unless another mod adds it: {problem}")


@SCENARIOS.also(WRONG_TYPE)
def wrong_coordinates(scenario: Scenario) -> Iterator[Violation]:
    for name, item in _objects(scenario):
        for key in (each for each in "xyl" if item.get(each) is not None and not is_number(item[each])):
            problem = f"{key} of {quote(name)} in {OBJECTS} is {type_name(item[key])}"
            yield Violation((), f"{problem}, which the engine reads as 0")


def _objects(scenario: Scenario) -> list[tuple[str, Any]]:
    """Return the items of objects.json that the engine loads; none if the file cannot be read."""
    try:
        items = named_items(scenario.context.source.objects_json)
    except ConditionError:
        return []
    return [(name, item) for name, item in items if member(item, "type") and member(item, "subtype")]
