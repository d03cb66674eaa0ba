"""Rules for one objective."""

from collections.abc import Iterator
from typing import NamedTuple

from _lintkit.diagnostics import Severity
from _lintkit.wording import did_you_mean, plural, quote
from vcmi_conditions.buildings.library import IDS
from vcmi_conditions.checks.registry import RuleSet, Violation
from vcmi_conditions.checks.spelling import typo_of
from vcmi_conditions.fields import NO_FIELDS
from vcmi_conditions.objectives.identifiers import NAMES, is_numeral, split_identifier
from vcmi_conditions.objectives.leaf import (
    NOWHERE,
    PROPOSED,
    READ_FIELDS,
    SIGNATURES,
    Objective,
    Signature,
    is_number,
    to_int32,
)


class Placed(NamedTuple):
    """An objective that the engine knows, and the sizes of its map's levels if there is a map."""

    objective: Objective
    signature: Signature
    levels: tuple[tuple[int, int], ...]


NAMES_OF_OBJECTIVES = RuleSet[Objective]()
FIELDS_OF_OBJECTIVES = RuleSet[Placed]()

_KNOWN_FIELDS = (*sorted(READ_FIELDS), "object")
_ENGINE_OBJECTIVES = [name for name in SIGNATURES if name != PROPOSED]


@NAMES_OF_OBJECTIVES.rule("unknown-objective", Severity.WARNING)
def unknown_objective(objective: Objective) -> Iterator[Violation]:
    """The map loads, but the objective is always false and saving fails. `playerColor` is one."""
    name = objective.name
    if name and name not in _ENGINE_OBJECTIVES:
        hint = did_you_mean(name.replace("_", ""), _ENGINE_OBJECTIVES)
        if name == PROPOSED:
            hint = "; a test of the player's colour was proposed but never added"
        yield Violation(
            (0,), f"the engine does not know the objective {quote(name)}: it is always false{hint}"
        )


@FIELDS_OF_OBJECTIVES.rule("unknown-field", Severity.WARNING)
def unknown_field(placed: Placed) -> Iterator[Violation]:
    """The engine ignores a field that it does not know."""
    for field in placed.objective.fields:
        if field not in _KNOWN_FIELDS:
            yield Violation(
                (1, field), f"the engine ignores the field {quote(field)}{did_you_mean(field, _KNOWN_FIELDS)}"
            )


@FIELDS_OF_OBJECTIVES.rule("unused-field", Severity.WARNING)
def unused_field(placed: Placed) -> Iterator[Violation]:
    """The objective does not read this field: `haveArtifact` has no `position`."""
    objective, signature, _ = placed
    # The engine's own writer puts these values in every objective.
    for field, is_read, blanks in (
        ("type", signature.kind, (None, "", -1)),
        ("value", signature.value, (None, -1, 0, 1)),
        ("position", signature.position, (None, list(NOWHERE))),
    ):
        if not is_read and objective.fields.get(field) not in blanks:
            yield Violation((1, field), f"{objective.name} does not use {field}, so this has no effect")


@FIELDS_OF_OBJECTIVES.rule("missing-field", Severity.WARNING)
def missing_field(placed: Placed) -> Iterator[Violation]:
    """An objective lacks its `type` or `value`, or a building of a mod's own lacks its `id`."""
    objective, signature, _ = placed
    if signature.value and objective.fields.get("value") is None:
        yield Violation((), f"{objective.name} has no value, so the engine takes {objective.value}")
    refused = objective.name == "haveBuilding" and objective.fields is not NO_FIELDS
    if signature.kind and objective.fields.get("type") in (None, "") and not refused:
        yield Violation((), f"{objective.name} has no type, so it names no {signature.kind}")


@FIELDS_OF_OBJECTIVES.rule("changed-value", Severity.WARNING)
def changed_value(placed: Placed) -> Iterator[Violation]:
    """A `value` loses its fraction, or wraps around at 32 bits."""
    value = placed.objective.fields.get("value")
    if placed.signature.value and is_number(value) and value != to_int32(value):
        yield Violation(
            (1, "value"), f"the engine reads {value} as {to_int32(value)}: a value is a 32-bit integer"
        )


@FIELDS_OF_OBJECTIVES.rule("building-by-name", Severity.ERROR)
def building_by_name(placed: Placed) -> Iterator[Violation]:
    """`haveBuilding` takes only a numeric id. With a name, or no `type`, the map does not load."""
    objective = placed.objective
    if objective.name == "haveBuilding" and objective.fields is not NO_FIELDS:
        spelling = objective.fields.get("type")
        if not (is_number(spelling) or (isinstance(spelling, str) and is_numeral(spelling))):
            fix = f'write "type" : {IDS[objective.type]}' if objective.type in IDS else None
            yield Violation(
                (1, "type"), "the map does not load: haveBuilding needs a numeric building id as type", fix
            )


@FIELDS_OF_OBJECTIVES.rule("misspelt-name", Severity.WARNING)
def misspelt_name(placed: Placed) -> Iterator[Violation]:
    """A name is one slip away from a known one. Only a mod that was not given could make it right."""
    kind, name = placed.signature.kind, placed.objective.type
    if kind in ("resource", "object") and name and (meant := typo_of(name, NAMES[kind].values())):
        message = (
            f"the map does not load unless a mod adds the {kind} {quote(name)}; did you mean {quote(meant)}?"
        )
        yield Violation((1, "type"), message)


@FIELDS_OF_OBJECTIVES.rule("wrong-kind", Severity.NOTE)
def wrong_kind(placed: Placed) -> Iterator[Violation]:
    """The prefix in `artifact.gold` is not the objective's kind. The engine only logs it."""
    spelling, kind = placed.objective.fields.get("type"), placed.signature.kind
    if kind and isinstance(spelling, str) and (prefix := split_identifier(spelling).kind) not in ("", kind):
        yield Violation(
            (1, "type"), f"{placed.objective.name} takes the prefix {quote(kind)}, not {quote(prefix)}"
        )


def _off_map(placed: Placed) -> str | None:
    if placed.objective.position is None:
        return None
    (x, y, level), levels = placed.objective.position, placed.levels
    where = f"the position {[x, y, level]} is off the map"
    if min(x, y, level) < 0:
        return where
    if levels and level >= len(levels):
        return f"{where}, which has {plural(len(levels), 'level')}, counted from 0"
    if levels and min(levels[level]) > 0 and (x >= levels[level][0] or y >= levels[level][1]):
        return f"{where}, which is {levels[level][0]} by {levels[level][1]} tiles"
    return None


@FIELDS_OF_OBJECTIVES.rule("position-off-map", Severity.WARNING)
def position_off_map(placed: Placed) -> Iterator[Violation]:
    """No object can be there, so the objective widens to all objects of its type."""
    if placed.objective.name != "transport" and (problem := _off_map(placed)):
        wider = (
            "any town"
            if placed.objective.name == "haveBuilding"
            else f"every {placed.objective.type or 'object'}"
        )
        yield Violation((1, "position"), f"{problem}; the engine ignores it and tests {wider}")


@FIELDS_OF_OBJECTIVES.rule("transport-without-town", Severity.ERROR)
def transport_without_town(placed: Placed) -> Iterator[Violation]:
    """`transport` with no position, or one off the map, crashes the engine."""
    objective = placed.objective
    if objective.name == "transport":
        absent = objective.fields.get("position") in (None, list(NOWHERE))
        if problem := "transport has no position" if absent else _off_map(placed):
            yield Violation((1, "position"), f"{problem}; the engine crashes when it finds no town there")
