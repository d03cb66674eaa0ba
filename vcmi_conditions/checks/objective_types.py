"""Rules for the ``type`` of an objective: does it name something that exists?"""

from collections.abc import Iterator

from _lintkit.diagnostics import Severity
from _lintkit.wording import closest, quote, series
from vcmi_conditions.checks.objectives import OBJECTIVES, ObjectiveInMap
from vcmi_conditions.checks.rule_set import Violation
from vcmi_conditions.checks.spelling import same_but_for_case, typo_of
from vcmi_conditions.english import suggest
from vcmi_conditions.fields import NO_FIELDS
from vcmi_conditions.objectives.identifiers import (
    MANIFEST_KEYS,
    NAMES,
    NUMBERS,
    GivenMods,
    is_digits,
    split_identifier,
)
from vcmi_conditions.objectives.leaf import to_int32
from vcmi_conditions.repairs import Replace
from vcmi_conditions.syntax.json_values import is_number

_TYPE_OF_OBJECT = {"faction": "town", "creature": "monster", "heroClass": "hero", "resource": "mine"}
"""The type of object that an author means by a name of another kind."""


@OBJECTIVES.rule("missing-type", Severity.ERROR)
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


@OBJECTIVES.rule("building-by-name", Severity.ERROR)
def building_by_name(subject: ObjectiveInMap) -> Iterator[Violation]:
    """`haveBuilding` takes only a numeric id. With a name, or no `type`, the map does not load."""
    objective = subject.objective
    if subject.definition.kind == "building" and objective.fields is not NO_FIELDS:
        spelling = objective.fields.get("type")
        if not (is_number(spelling) or is_digits(spelling)):
            message = "the map does not load: haveBuilding needs a numeric building id as type"
            if meant := closest(objective.type or "", NUMBERS["building"]):
                number, certain = NUMBERS["building"][meant], same_but_for_case(objective.type or "", meant)
                fix = f'write "type" : {number}' + ("" if certain else f", if you mean {meant}")
                yield Violation((1, "type"), message, fix, repair=Replace(number, safe=certain))
            else:
                yield Violation((1, "type"), message)


@OBJECTIVES.rule("quoted-number", Severity.ERROR)
def quoted_number(subject: ObjectiveInMap) -> Iterator[Violation]:
    """A `type` such as `"54"` is taken as a name, so the map does not load."""
    spelling, kind = subject.objective.fields.get("type"), subject.definition.kind
    if kind in MANIFEST_KEYS and is_digits(spelling):
        message = f"the map does not load: in quotes, {spelling} is a name, and no {kind} has that name"
        name = NAMES[kind].get(int(spelling))
        fix = f"write {int(spelling)} without quotes" + (f", or {quote(name)}" if name else "")
        yield Violation((1, "type"), message, fix, repair=Replace(int(spelling), safe=True))


def _written_name(subject: ObjectiveInMap) -> str | None:
    """Return the type, if it is a name that the base game or a mod has to define."""
    spelling = subject.objective.fields.get("type")
    is_name = isinstance(spelling, str) and spelling and not is_digits(spelling)
    return spelling if is_name and subject.definition.kind in MANIFEST_KEYS else None


def unchecked_name(subject: ObjectiveInMap) -> str | None:
    """Return the objective's type if nothing at hand defines it, but a mod that was not given may."""
    spelling, kind = _written_name(subject), subject.definition.kind or ""
    if not spelling or _is_defined(subject, spelling):
        return None
    return None if subject.context.mods.knows_all(kind, split_identifier(spelling).mod) else spelling


def _is_defined(subject: ObjectiveInMap, spelling: str) -> bool:
    kind = subject.definition.kind or ""
    return bool(GivenMods().defining(kind, spelling) or subject.context.mods.defining(kind, spelling))


def _unknown_name(subject: ObjectiveInMap) -> tuple[str, str | None] | None:
    """Return the message for a name that nothing at hand defines, and the name that was probably meant.

    While a mod is missing that could define it, only a near-certain typo counts.
    """
    spelling, kind = _written_name(subject), subject.definition.kind or ""
    if not spelling or _is_defined(subject, spelling):
        return None
    mods, (prefix, _, name) = subject.context.mods, split_identifier(spelling)
    message = f"the map does not load unless another mod adds the {kind} {quote(name)}"
    if not mods.knows_all(kind, prefix):
        meant = None if prefix not in ("", "core", *mods.mods) else typo_of(name, mods.names(kind))
        return (message, meant) if meant else None
    if other := next((each for each in (*MANIFEST_KEYS, *_TYPE_OF_OBJECT) if name in NUMBERS[each]), None):
        meant = _TYPE_OF_OBJECT.get(other, other) if kind == "object" else None
        return f"{message}; in the base game that is {'an' if other[0] in 'ao' else 'a'} {other}", meant
    return message, closest(name, mods.names(kind))


@OBJECTIVES.rule("misspelt-name", Severity.WARNING)
def misspelt_name(subject: ObjectiveInMap) -> Iterator[Violation]:
    """A name is close to a known one. Only a mod that was not given could make it right."""
    message, meant = _unknown_name(subject) or ("", None)
    if meant:
        spelling = _written_name(subject) or ""
        prefix, _, name = split_identifier(spelling)
        has_all_mods = subject.context.mods.knows_all(subject.definition.kind or "", prefix)
        is_certain = has_all_mods and same_but_for_case(name, meant)
        repair = Replace(spelling.removesuffix(name) + meant, safe=is_certain)
        yield Violation((1, "type"), message + suggest(meant), repair=repair)


@OBJECTIVES.rule("unknown-name", Severity.WARNING)
def unknown_name(subject: ObjectiveInMap) -> Iterator[Violation]:
    """Neither the base game nor a mod that was given has this artifact, creature, resource or object."""
    objective, definition, _ = subject
    if (found := _unknown_name(subject)) and not found[1]:
        yield Violation((1, "type"), found[0], "if a mod adds it, give that mod with --with")
    elif not definition.needs_type and _is_unknown_number(subject):
        problem = f"there is no {definition.kind} number {objective.type}"
        yield Violation((1, "type"), f"{problem}, so {objective.name} is {definition.without_type()}")


@OBJECTIVES.rule("ambiguous-name", Severity.WARNING)
def ambiguous_name(subject: ObjectiveInMap) -> Iterator[Violation]:
    """Two mods that were given define this name, and the map does not load while both are active."""
    if spelling := _written_name(subject):
        mods = subject.context.mods.defining(subject.definition.kind or "", spelling)
        if len(mods) > 1:
            name = split_identifier(spelling).name
            message = f"the map does not load while {series(mods)} are active, as each defines {quote(name)}"
            yield Violation((1, "type"), message, f"name the mod, as in {quote(f'{mods[0]}:{name}', 200)}")


@OBJECTIVES.rule("wrong-kind", Severity.NOTE)
def wrong_kind(subject: ObjectiveInMap) -> Iterator[Violation]:
    """The prefix in `artifact.gold` is not the objective's kind. The engine only logs it."""
    spelling, kind = subject.objective.fields.get("type"), subject.definition.kind
    if kind and isinstance(spelling, str) and (prefix := split_identifier(spelling).kind) not in ("", kind):
        message = f"{subject.objective.name} takes the prefix {quote(kind)}, not {quote(prefix)}"
        yield Violation((1, "type"), message, repair=Replace(spelling.replace(f"{prefix}.", f"{kind}.", 1)))
