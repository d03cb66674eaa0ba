"""Rules for one objective: its name, its fields, the thing that it names and the place that it points at."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from _lintkit.diagnostics import Severity
from _lintkit.wording import closest, did_you_mean, plural, quote, series
from vcmi_conditions.checks.registry import RuleSet, Violation
from vcmi_conditions.checks.spelling import typo_of
from vcmi_conditions.documents.source import Source
from vcmi_conditions.errors import ConditionError
from vcmi_conditions.fields import NO_FIELDS
from vcmi_conditions.objectives.definitions import DEFINITIONS, Definition
from vcmi_conditions.objectives.game import PLACEHOLDER
from vcmi_conditions.objectives.header import read_levels
from vcmi_conditions.objectives.identifiers import NAMES, NUMBERS, is_digits, split_identifier
from vcmi_conditions.objectives.leaf import NOWHERE, READ_FIELDS, Objective, to_int32
from vcmi_conditions.objectives.mod_names import MANIFEST_KEYS, GivenMods
from vcmi_conditions.objectives.placed_objects import PlacedObjects
from vcmi_conditions.repairs import RemoveKey, RenameKey, Replace
from vcmi_conditions.syntax.pointers import is_number, member

_KNOWN_FIELDS = (*sorted(READ_FIELDS), "object")
_ENGINE_OBJECTIVES = [name for name, definition in DEFINITIONS.items() if definition.in_engine]
_TYPE_OF_OBJECT = {"faction": "town", "creature": "monster", "heroClass": "hero", "resource": "mine"}
"""The type of object that an author means by a name of another kind."""
_UNSET_IN_H3M = (255, 255, 255)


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
        given, entries = self.source.given_mods(), member(self.source.value, "mods")
        ids = [
            member(each, "modId") or member(each, "name")
            for each in (entries if isinstance(entries, list) else ())
        ]
        return given._replace(
            needed=(*given.needed, *[each.lower() for each in ids if isinstance(each, str)])
        )


class ObjectiveInMap(NamedTuple):
    """An objective that the engine knows, with its definition and its map."""

    objective: Objective
    definition: Definition
    context: MapContext


NAMES_OF_OBJECTIVES = RuleSet[Objective]()
FIELDS_OF_OBJECTIVES = RuleSet[ObjectiveInMap]()


def same_but_for_case(written: str, meant: str) -> bool:
    """True if correcting one name to the other is no guess."""
    return written.replace("_", "").lower() == meant.lower()


@NAMES_OF_OBJECTIVES.rule("unknown-objective", Severity.WARNING)
def unknown_objective(objective: Objective) -> Iterator[Violation]:
    """The map loads, but the objective is always false and saving fails. `playerColor` is one."""
    name = objective.name
    message = f"the engine does not know the objective {quote(name)}: it is always false"
    if name in DEFINITIONS:
        yield Violation((0,), f"{message}; a test of the player's colour was proposed but never added")
    elif meant := closest(name.replace("_", ""), _ENGINE_OBJECTIVES):
        repair = Replace(meant, safe=same_but_for_case(name, meant))
        yield Violation((0,), f"{message}; did you mean {quote(meant)}?", repair=repair)
    elif name:
        yield Violation((0,), message)


@FIELDS_OF_OBJECTIVES.rule("unknown-field", Severity.WARNING)
def unknown_field(subject: ObjectiveInMap) -> Iterator[Violation]:
    """The engine ignores a field that it does not know."""
    for field in subject.objective.fields:
        if field not in _KNOWN_FIELDS:
            message = f"the engine ignores the field {quote(field)}{did_you_mean(field, _KNOWN_FIELDS)}"
            meant = closest(field, _KNOWN_FIELDS)
            repair = RenameKey(meant, safe=same_but_for_case(field, meant)) if meant else None
            yield Violation((1, field), message, repair=repair)


@FIELDS_OF_OBJECTIVES.rule("unused-field", Severity.WARNING)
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
        fix = f'add "position" : {_as_json(position)}' if position else "give its visitable tile as position"
        yield Violation((1, "object"), message, fix)


@FIELDS_OF_OBJECTIVES.rule("missing-field", Severity.WARNING)
def missing_field(subject: ObjectiveInMap) -> Iterator[Violation]:
    """An objective lacks its `type` or `value`, or a building of a mod's own lacks its `id`."""
    objective, definition, _ = subject
    if definition.reads_value and objective.fields.get("value") is None:
        yield Violation((), f"{objective.name} has no value, so the engine takes {objective.value}")
    has_other_rule = definition.needs_type or (
        definition.kind == "building" and objective.fields is not NO_FIELDS
    )
    if definition.kind and objective.fields.get("type") in (None, "", -1) and not has_other_rule:
        result = "always true" if definition.kind == "object" else "never true"
        yield Violation((), f"{objective.name} has no type, so it names no {definition.kind} and is {result}")


@FIELDS_OF_OBJECTIVES.rule("missing-type", Severity.ERROR)
def missing_type(subject: ObjectiveInMap) -> Iterator[Violation]:
    """`haveArtifact`, `haveCreatures` or `haveResources` has no `type`, or a number that names nothing."""
    objective, definition, _ = subject
    if definition.needs_type:
        problem = "the map is offered, but starting it throws an error"
        if objective.type is None:
            yield Violation((), f"{objective.name} names no {definition.kind}: {problem}", 'add a "type"')
        elif _is_unknown_number(subject):
            message = f"there is no {definition.kind} number {objective.type}: {problem}"
            yield Violation((1, "type"), message, "write its name; a mod's things have no fixed numbers")


def _is_unknown_number(subject: ObjectiveInMap) -> bool:
    """True for a numeric type that is not the base game's, unless a mod of the map may have taken it."""
    number, kind = subject.objective.fields.get("type"), subject.definition.kind or ""
    if kind not in MANIFEST_KEYS or not is_number(number) or subject.objective.type is None:
        return False
    if to_int32(number) in NAMES[kind]:
        return False
    mods = subject.context.mods
    return number < 0 or (mods.knows_all(kind) and not any(each.names[kind] for each in mods.mods.values()))


@FIELDS_OF_OBJECTIVES.rule("changed-value", Severity.WARNING)
def changed_value(subject: ObjectiveInMap) -> Iterator[Violation]:
    """A `value` loses its fraction, or wraps around at 32 bits."""
    value = subject.objective.fields.get("value")
    if subject.definition.reads_value and is_number(value) and value != to_int32(value):
        message = f"the engine reads {value} as {to_int32(value)}: a value is a 32-bit integer"
        yield Violation((1, "value"), message)


@FIELDS_OF_OBJECTIVES.rule("building-by-name", Severity.ERROR)
def building_by_name(subject: ObjectiveInMap) -> Iterator[Violation]:
    """`haveBuilding` takes only a numeric id. With a name, or no `type`, the map does not load."""
    objective = subject.objective
    if subject.definition.kind == "building" and objective.fields is not NO_FIELDS:
        spelling = objective.fields.get("type")
        if not (is_number(spelling) or (isinstance(spelling, str) and is_digits(spelling))):
            message = "the map does not load: haveBuilding needs a numeric building id as type"
            if meant := closest(objective.type or "", NUMBERS["building"]):
                number, certain = NUMBERS["building"][meant], same_but_for_case(objective.type or "", meant)
                fix = f'write "type" : {number}' + ("" if certain else f", if you mean {meant}")
                yield Violation((1, "type"), message, fix, repair=Replace(number, safe=certain))
            else:
                yield Violation((1, "type"), message)


@FIELDS_OF_OBJECTIVES.rule("quoted-number", Severity.ERROR)
def quoted_number(subject: ObjectiveInMap) -> Iterator[Violation]:
    """A `type` such as `"54"` is taken as a name, so the map does not load."""
    spelling, kind = subject.objective.fields.get("type"), subject.definition.kind
    if kind in MANIFEST_KEYS and isinstance(spelling, str) and is_digits(spelling):
        message = f"the map does not load: in quotes, {spelling} is a name, and no {kind} has that name"
        name = NAMES[kind].get(int(spelling))
        fix = f"write {int(spelling)} without quotes" + (f", or {quote(name)}" if name else "")
        yield Violation((1, "type"), message, fix, repair=Replace(int(spelling), safe=True))


def _written_name(subject: ObjectiveInMap) -> str | None:
    """Return the type, if it is a name that the base game or a mod has to define."""
    spelling = subject.objective.fields.get("type")
    is_name = isinstance(spelling, str) and spelling and not is_digits(spelling)
    return spelling if is_name and subject.definition.kind in MANIFEST_KEYS else None


def _unknown_name(subject: ObjectiveInMap) -> tuple[str, str | None] | None:
    """Return the message for a name that nothing at hand defines, and the name that was probably meant.

    While a mod is missing that could define it, only a near-certain typo counts.
    """
    spelling, kind = _written_name(subject), subject.definition.kind or ""
    if not spelling or GivenMods().defining(kind, spelling) or subject.context.mods.defining(kind, spelling):
        return None
    mods, (prefix, _, name) = subject.context.mods, split_identifier(spelling)
    message = f"the map does not load unless another mod adds the {kind} {quote(name)}"
    if not mods.knows_all(kind, prefix):
        meant = None if prefix not in ("", "core", *mods.mods) else typo_of(name, mods.names(kind))
        return (message, meant) if meant else None
    for other in (each for each in (*MANIFEST_KEYS, *_TYPE_OF_OBJECT) if name in NUMBERS[each]):
        meant = _TYPE_OF_OBJECT.get(other, other) if kind == "object" else None
        return f"{message}; in the base game that is {'an' if other[0] in 'ao' else 'a'} {other}", meant
    return message, closest(name, mods.names(kind))


@FIELDS_OF_OBJECTIVES.rule("misspelt-name", Severity.WARNING)
def misspelt_name(subject: ObjectiveInMap) -> Iterator[Violation]:
    """A name is close to a known one. Only a mod that was not given could make it right."""
    message, meant = _unknown_name(subject) or ("", None)
    if meant:
        spelling = _written_name(subject) or ""
        name = split_identifier(spelling).name
        repair = Replace(spelling.removesuffix(name) + meant, safe=same_but_for_case(name, meant))
        yield Violation((1, "type"), f"{message}; did you mean {quote(meant)}?", repair=repair)


@FIELDS_OF_OBJECTIVES.rule("unknown-name", Severity.WARNING)
def unknown_name(subject: ObjectiveInMap) -> Iterator[Violation]:
    """Neither the base game nor a mod that was given has this artifact, creature, resource or object."""
    objective, definition, _ = subject
    if (found := _unknown_name(subject)) and not found[1]:
        yield Violation((1, "type"), found[0], "if a mod adds it, give that mod with --with")
    elif not definition.needs_type and _is_unknown_number(subject):
        result = "always true" if definition.kind == "object" else "never true"
        message = f"there is no {definition.kind} number {objective.type}, so {objective.name} is {result}"
        yield Violation((1, "type"), message)


@FIELDS_OF_OBJECTIVES.rule("ambiguous-name", Severity.WARNING)
def ambiguous_name(subject: ObjectiveInMap) -> Iterator[Violation]:
    """Two mods that were given define this name, and the map does not load while both are active."""
    if spelling := _written_name(subject):
        mods = subject.context.mods.defining(subject.definition.kind or "", spelling)
        if len(mods) > 1:
            name = split_identifier(spelling).name
            message = f"the map does not load while {series(mods)} are active, as each defines {quote(name)}"
            yield Violation((1, "type"), message, f"name the mod, as in {quote(f'{mods[0]}:{name}', 200)}")


@FIELDS_OF_OBJECTIVES.rule("wrong-kind", Severity.NOTE)
def wrong_kind(subject: ObjectiveInMap) -> Iterator[Violation]:
    """The prefix in `artifact.gold` is not the objective's kind. The engine only logs it."""
    spelling, kind = subject.objective.fields.get("type"), subject.definition.kind
    if kind and isinstance(spelling, str) and (prefix := split_identifier(spelling).kind) not in ("", kind):
        message = f"{subject.objective.name} takes the prefix {quote(kind)}, not {quote(prefix)}"
        yield Violation((1, "type"), message, repair=Replace(spelling.replace(f"{prefix}.", f"{kind}.", 1)))


def _as_json(position: tuple[int, ...]) -> str:
    return f"[ {', '.join(map(str, position))} ]"


def _off_map(subject: ObjectiveInMap) -> str | None:
    """Return how the position is off the map, if it is."""
    if subject.objective.position is None:
        return None
    (x, y, level), levels = subject.objective.position, subject.context.levels
    where = f"the position {[x, y, level]} is off the map"
    if min(x, y, level) < 0:
        return where
    if levels and level >= len(levels):
        return f"{where}, which has {plural(len(levels), 'level')}, counted from 0"
    if levels and min(levels[level]) > 0 and (x >= levels[level][0] or y >= levels[level][1]):
        return f"{where}, which is {levels[level][0]} by {levels[level][1]} tiles"
    return None


def _finds_nothing(subject: ObjectiveInMap) -> Violation | None:
    """Return the violation for a position that binds no object: the cause, the result and the right tile."""
    objective, definition, context = subject
    position, wanted = objective.position, definition.target_type
    if not position or wanted in ("", PLACEHOLDER):
        return None
    objects, cause = context.objects, _off_map(subject)
    if objects is None:
        return Violation((1, "position"), f"{cause}, so {definition.without_target()}") if cause else None
    if objects.target_of(objective):
        return None
    message = f"{cause or objects.describe_miss(position, wanted)}, so {objects.without_target(objective)}"
    if (meant := objects.probably_meant(position, wanted)) and meant.position:
        fix = f"write {_as_json(meant.position)}, the visitable tile of {meant}"
        # An anchor belongs to one object, so that repair is no guess.
        repair = Replace(meant.position, safe=meant.anchor == position)
        return Violation((1, "position"), message, fix, repair=repair)
    return Violation((1, "position"), message, "vcmi-conditions list --objects gives the positions to write")


@FIELDS_OF_OBJECTIVES.rule("position-off-map", Severity.WARNING)
def position_off_map(subject: ObjectiveInMap) -> Iterator[Violation]:
    """No object can be there, so the objective widens to all objects of its type."""
    objective, _, context = subject
    # This is how the Heroes III editor writes "any town".
    means_any_town = context.source.is_converted and (objective.name, objective.position) == (
        "haveBuilding",
        _UNSET_IN_H3M,
    )
    if objective.name != "transport" and not means_any_town and _off_map(subject):
        yield from filter(None, [_finds_nothing(subject)])


@FIELDS_OF_OBJECTIVES.rule("position-finds-nothing", Severity.WARNING)
def position_finds_nothing(subject: ObjectiveInMap) -> Iterator[Violation]:
    """No object of the type is visited on that tile, so the objective widens to all objects of its type."""
    if subject.objective.name != "transport" and not _off_map(subject):
        yield from filter(None, [_finds_nothing(subject)])


@FIELDS_OF_OBJECTIVES.rule("transport-without-town", Severity.ERROR)
def transport_without_town(subject: ObjectiveInMap) -> Iterator[Violation]:
    """`transport` with no town at its position crashes the engine."""
    if subject.objective.name == "transport":
        if subject.objective.fields.get("position") in (None, list(NOWHERE)):
            yield Violation(
                (1, "position"), f"transport has no position, so {subject.definition.without_target()}"
            )
        yield from filter(None, [_finds_nothing(subject)])


@FIELDS_OF_OBJECTIVES.rule("hero-placeholder", Severity.NOTE)
def hero_placeholder(subject: ObjectiveInMap) -> Iterator[Violation]:
    """Outside a campaign no hero replaces a placeholder: `control` is always true, `destroy` never."""
    objective, definition, context = subject
    result = f"{objective.name} is {'never' if objective.name == 'destroy' else 'always'} true"
    if definition.kind == "object" and objective.type == PLACEHOLDER:
        yield Violation((1, "type"), f"with this type {result}", 'write "hero"')
    elif objective.position and context.source.scenario_key is None and context.objects:
        target = context.objects.target_of(objective)
        if target and target.type == PLACEHOLDER:
            yield Violation(
                (1, "position"), f"this is {target}: unless a campaign puts a hero there, {result}"
            )
