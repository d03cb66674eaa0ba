"""Rules for the ``position`` of an objective: does it find an object?"""

from collections.abc import Iterator

from _lintkit.diagnostics import Severity
from vcmi_conditions.checks.objectives import OBJECTIVES, ObjectiveInMap
from vcmi_conditions.checks.rule_set import Violation
from vcmi_conditions.objectives.game import PLACEHOLDER
from vcmi_conditions.objectives.leaf import NOWHERE
from vcmi_conditions.objectives.map_header import off_map
from vcmi_conditions.repairs import Replace

_POSITION = (1, "position")
_UNSET_IN_H3M = (255, 255, 255)


def _off_map(subject: ObjectiveInMap) -> str | None:
    position = subject.objective.position
    return off_map(position, subject.context.levels) if position else None


def _finds_nothing(subject: ObjectiveInMap) -> Iterator[Violation]:
    """Yield a violation if the position binds no object, with the cause, the result and the right tile."""
    objective, definition, context = subject
    position, wanted = objective.position, definition.target_type
    if not position or wanted in ("", PLACEHOLDER):
        return
    objects, cause = context.objects, _off_map(subject)
    if objects is None and cause:
        yield Violation(_POSITION, f"{cause}, so {definition.without_target()}")
    elif objects and not objects.target_of(objective):
        message = objects.describe_target(objective, cause)
        if (meant := objects.probably_meant(position, wanted)) and meant.position:
            fix = f"write {list(meant.position)}, the visitable tile of {meant}"
            yield Violation(_POSITION, message, fix, repair=Replace(meant.position))
        else:
            yield Violation(_POSITION, message, "vcmi-conditions list --objects gives the positions to write")


@OBJECTIVES.rule("position-off-map", Severity.WARNING)
def position_off_map(subject: ObjectiveInMap) -> Iterator[Violation]:
    """No object can be there, so the objective widens to all objects of its type."""
    objective, _, context = subject
    # This is how the Heroes III editor writes "any town".
    is_unset = context.source.is_converted and objective.position == _UNSET_IN_H3M
    means_any_town = is_unset and objective.name == "haveBuilding"
    if objective.name != "transport" and not means_any_town and _off_map(subject):
        yield from _finds_nothing(subject)


@OBJECTIVES.rule("position-finds-nothing", Severity.WARNING)
def position_finds_nothing(subject: ObjectiveInMap) -> Iterator[Violation]:
    """No object of the type is visited on that tile, so the objective widens to all objects of its type."""
    if subject.objective.name != "transport" and not _off_map(subject):
        yield from _finds_nothing(subject)


@OBJECTIVES.rule("transport-without-town", Severity.ERROR)
def transport_without_town(subject: ObjectiveInMap) -> Iterator[Violation]:
    """`transport` with no town at its position crashes the engine."""
    if subject.objective.name == "transport":
        if subject.objective.fields.get("position") in (None, list(NOWHERE)):
            yield Violation(_POSITION, f"transport has no position, so {subject.definition.without_target()}")
        yield from _finds_nothing(subject)


@OBJECTIVES.rule("hero-placeholder", Severity.NOTE)
def hero_placeholder(subject: ObjectiveInMap) -> Iterator[Violation]:
    """Outside a campaign no hero replaces a placeholder: `control` is always true, `destroy` never."""
    objective, definition, context = subject
    result = f"{objective.name} is {'never' if objective.name == 'destroy' else 'always'} true"
    if definition.kind == "object" and objective.type == PLACEHOLDER:
        yield Violation((1, "type"), f"with this type {result}", 'write "hero"')
    elif objective.position and context.source.scenario_key is None and context.objects:
        target = context.objects.target_of(objective)
        if target and target.type == PLACEHOLDER:
            yield Violation(_POSITION, f"this is {target}: unless a campaign puts a hero there, {result}")
