"""What the rules for an objective know about its map, and the rules for its name and fields."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from _lintkit.diagnostics import Severity
from _lintkit.wording import closest, quote
from vcmi_conditions.checks.rule_set import RuleSet, Violation
from vcmi_conditions.checks.spelling import same_but_for_case, unknown_key
from vcmi_conditions.documents.source import Source
from vcmi_conditions.english import suggest
from vcmi_conditions.errors import ConditionError
from vcmi_conditions.fields import NO_FIELDS
from vcmi_conditions.objectives.definitions import DEFINITIONS, Definition
from vcmi_conditions.objectives.identifiers import GivenMods
from vcmi_conditions.objectives.leaf import NOWHERE, READ_FIELDS, Objective, to_int32
from vcmi_conditions.objectives.map_header import read_levels
from vcmi_conditions.objectives.placed_objects import PlacedObjects
from vcmi_conditions.repairs import RemoveKey, Replace
from vcmi_conditions.syntax.json_values import elements, is_number, member


class MapContext:
    """What is known about the map around an objective. Objects and mods are read only if a rule asks."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.levels = read_levels(source.value)

    @cached_property
    def objects(self) -> PlacedObjects | None:
        """The map's objects, if they are at hand and can be read."""
        try:
            return self.source.objects
        except ConditionError:  # Source.damage reports it.
            return None

    @cached_property
    def mods(self) -> GivenMods:
        """The mods at hand. Those in the header's ``mods`` are needed; old maps have the id in name."""
        given = self.source.given_mods()
        ids = (member(each, "modId") or member(each, "name") for each in elements(self.source.value, "mods"))
        listed = (each.lower() for each in ids if isinstance(each, str))
        return given._replace(needed=(*given.needed, *listed))


class ObjectiveInMap(NamedTuple):
    """An objective that the engine knows, with its definition and its map."""

    objective: Objective
    definition: Definition
    context: MapContext


_KNOWN_FIELDS = (*sorted(READ_FIELDS), "object")
_ENGINE_OBJECTIVES = [name for name, definition in DEFINITIONS.items() if definition.in_engine]


UNKNOWN_OBJECTIVES = RuleSet[Objective]()
OBJECTIVES = RuleSet[ObjectiveInMap]()


@UNKNOWN_OBJECTIVES.rule("unknown-objective", Severity.WARNING)
def unknown_objective(objective: Objective) -> Iterator[Violation]:
    """The map loads, but the objective is always false and saving fails. `playerColor` is one."""
    name = objective.name
    message = f"the engine does not know the objective {quote(name)}: it is always false"
    if name in DEFINITIONS:
        yield Violation((0,), f"{message}; a test of the player's colour was proposed but never added")
    elif meant := closest(name.replace("_", ""), _ENGINE_OBJECTIVES):
        repair = Replace(meant, safe=same_but_for_case(name, meant))
        yield Violation((0,), message + suggest(meant), repair=repair)
    elif name:
        yield Violation((0,), message)


@OBJECTIVES.rule("unknown-field", Severity.WARNING)
def unknown_field(subject: ObjectiveInMap) -> Iterator[Violation]:
    """The engine ignores a field that it does not know."""
    for field in subject.objective.fields:
        if field not in _KNOWN_FIELDS:
            yield unknown_key((1, field), _KNOWN_FIELDS, f"the engine ignores the field {quote(field)}")


@OBJECTIVES.rule("unused-field", Severity.WARNING)
def unused_field(subject: ObjectiveInMap) -> Iterator[Violation]:
    """The objective does not read this field: `haveArtifact` has no `position`, and none reads `object`."""
    objective, definition, context = subject
    # The engine's own writer puts these blank values in every objective.
    for field, is_read, blanks in (
        ("type", definition.kind, (None, "", -1)),
        ("value", definition.reads_value, (None, -1, 0, 1)),
        ("position", definition.reads_position, (None, list(NOWHERE))),
    ):
        if not is_read and objective.fields.get(field) not in blanks:
            message = f"{objective.name} does not use {field}, so this has no effect"
            yield Violation((1, field), message, repair=RemoveKey())
    if (name := objective.fields.get("object")) and definition.reads_position and not objective.position:
        placed = context.objects.objects if context.objects else ()
        position = next((each.position for each in placed if each.name == name), None)
        message = f"the engine never looks an object up by its name, so {definition.without_target()}"
        fix = f'add "position" : {list(position)}' if position else "give its visitable tile as position"
        yield Violation((1, "object"), message, fix)


@OBJECTIVES.rule("missing-field", Severity.WARNING)
def missing_field(subject: ObjectiveInMap) -> Iterator[Violation]:
    """An objective lacks its `type` or `value`, or a building of a mod's own lacks its `id`."""
    objective, definition, _ = subject
    if definition.reads_value and objective.fields.get("value") is None:
        yield Violation((), f"{objective.name} has no value, so the engine takes {objective.value}")
    is_building = definition.kind == "building" and objective.fields is not NO_FIELDS
    has_other_rule = definition.needs_type or is_building
    if definition.kind and objective.fields.get("type") in (None, "", -1) and not has_other_rule:
        result = f"it names no {definition.kind} and is {definition.without_type()}"
        yield Violation((), f"{objective.name} has no type, so {result}")


@OBJECTIVES.rule("changed-value", Severity.WARNING)
def changed_value(subject: ObjectiveInMap) -> Iterator[Violation]:
    """A `value` loses its fraction, or wraps around at 32 bits."""
    value = subject.objective.fields.get("value")
    if subject.definition.reads_value and is_number(value) and value != to_int32(value):
        message = f"the engine reads {value} as {to_int32(value)}: a value is a 32-bit integer"
        yield Violation((1, "value"), message)
