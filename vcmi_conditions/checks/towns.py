"""Rules for a town, once its files and patches are merged."""

from collections.abc import Iterator

from _lintkit.diagnostics import Severity
from _lintkit.wording import did_you_mean, quote, series
from vcmi_conditions.buildings.library import IDS, MODES, NAMES_BY_ID
from vcmi_conditions.buildings.planning import demanded
from vcmi_conditions.checks.maps import ignored_key
from vcmi_conditions.checks.objectives import missing_field, misspelt_name
from vcmi_conditions.checks.registry import Family, Spot
from vcmi_conditions.checks.spelling import slip_for
from vcmi_conditions.checks.survey import Survey, some_of
from vcmi_conditions.errors import TOO_COMPLEX
from vcmi_conditions.objectives.leaf import is_number
from vcmi_conditions.syntax.pointers import type_name
from vcmi_conditions.syntax.trees import WRONG_TYPE

_MOST_HINTS = 50
_SLIPS_OF_KEYS = {"require": "requires", "required": "requires", "upgrade": "upgrades"}


TOWNS = Family[Survey]()


@TOWNS.rule("unknown-building", Severity.WARNING)
def unknown_building(survey: Survey) -> Iterator[Spot]:
    """The town has no such building. The engine counts it as built, so under `noneOf` it blocks for ever."""
    for number, (path, name, effect) in enumerate(survey.strangers if survey.town.whole else ()):
        hint = did_you_mean(name, survey.buildings) if number < _MOST_HINTS and name not in IDS else ""
        yield Spot(path, f"{survey.town.name} has no building {quote(name)}; the engine {effect}{hint}")


@TOWNS.also(misspelt_name)
def misspelt_building(survey: Survey) -> Iterator[Spot]:
    if not survey.town.whole:
        known = {**IDS, **survey.buildings}
        for path, name, _ in [each for each in survey.strangers if each[1] not in IDS][:_MOST_HINTS]:
            if meant := slip_for(name, known):
                yield Spot(
                    path, f"no file given defines the building {quote(name)}; did you mean {quote(meant)}?"
                )


@TOWNS.rule("upgrades-itself", Severity.ERROR)
def upgrades_itself(survey: Survey) -> Iterator[Spot]:
    """A building whose `upgrades` is its own name stops the engine loading."""
    for name, blueprint in survey.buildings.items():
        if blueprint.upgrades == name:
            yield Spot((name, "upgrades"), f"{name} upgrades itself, and the engine aborts loading")


@TOWNS.rule("requires-itself", Severity.WARNING)
def requires_itself(survey: Survey) -> Iterator[Spot]:
    """Only a map or an event can give this building. Some mods do that on purpose."""
    for name, *others in survey.cycles:
        if not others and survey.buildings[name].upgrades != name:
            message = f"{name} requires itself, so it can never be built by hand{survey.with_it(name)}"
            yield Spot(
                (name, "requires"), message, 'if only a map should give it, "mode" : "special" says so'
            )


@TOWNS.rule("building-cycle", Severity.WARNING)
def building_cycle(survey: Survey) -> Iterator[Spot]:
    """Buildings need one another, so none of them can be built first."""
    for group in survey.cycles:
        if len(group) > 1:
            message = (
                f"{some_of(sorted(group))} need one another, so none can be built{survey.with_it(group[0])}"
            )
            inside = set(group)
            links = (
                (name, next(each for each in survey.rules.needs[name] if each in inside)) for name in group
            )
            first, *others = (survey.condition_of(*link) for link in links)
            yield Spot(first, message, elsewhere=tuple(others))


@TOWNS.rule("never-buildable", Severity.WARNING)
def never_buildable(survey: Survey) -> Iterator[Spot]:
    """No order of building meets this building's requirements."""
    in_cycles = {group[0] for group in survey.cycles}
    for name in survey.dependants:
        if name not in in_cycles:
            message = f"{name} can never be built, as no order of building meets its requirements"
            causes = tuple(survey.condition_of(other) for other in survey.rules.needs[name])
            yield Spot(survey.condition_of(name), message + survey.with_it(name), elsewhere=causes)


@TOWNS.rule("shut-out", Severity.WARNING)
def shut_out(survey: Survey) -> Iterator[Spot]:
    """Choosing one of two alternatives also blocks a building that is not the other or an upgrade of it."""
    for choice, lost in survey.shut_out.items():
        rivals = [name for name in lost if choice in survey.rules.excludes[name]]
        meant, is_lost = set(rivals), set(lost)
        for group in survey.planner.groups:
            meant.update(
                name for name in group if name in is_lost and survey.buildings[name].upgrades in meant
            )
        # A building that appears by itself only follows others.
        victims = [name for name in lost if name not in meant and survey.buildings[name].mode != "auto"]
        if victims and rivals:
            direct = next(
                (name for name in victims if not meant.isdisjoint(survey.rules.needs[name])), victims[0]
            )
            message = (
                f"once {choice} is chosen over {some_of(rivals)}, {some_of(victims)} can no longer be built"
            )
            fix = f'to allow either, let {direct} require "anyOf" the two'
            others = (*[(name, "requires") for name in (*victims, *rivals)], (choice,))
            yield Spot((direct, "requires"), message, fix, elsewhere=others)


@TOWNS.rule("needs-special", Severity.NOTE)
def needs_special(survey: Survey) -> Iterator[Spot]:
    """A building needs one of mode `special`, so it can be built only where the map gives that one."""
    special = {name for name, blueprint in survey.buildings.items() if blueprint.mode == "special"}
    for name, blueprint in survey.buildings.items() if special else ():
        if blueprint.mode == "normal" and (given := special.intersection(demanded(survey.rules.parts[name]))):
            yield Spot(
                survey.condition_of(name, min(given)),
                f"{name} needs {min(given)}, which is never built by hand",
            )


@TOWNS.rule("duplicate-id", Severity.WARNING)
def duplicate_id(survey: Survey) -> Iterator[Spot]:
    """Two buildings of a town have one `id`, and the engine keeps only one of them."""
    first: dict[int, str] = {}
    # The standard owner of an id comes first, so that the other one is blamed.
    for name in sorted(survey.buildings, key=lambda name: IDS.get(name) != survey.buildings[name].id):
        number = survey.buildings[name].id
        if number is not None and (twin := first.setdefault(number, name)) != name:
            message = f"{name} and {twin} both have the id {number}, so one of them replaces the other"
            fix = f"remove the id of {name}, whose own is {IDS[name]}" if name in IDS else None
            yield Spot((name, "id"), message, fix, elsewhere=((twin, "id"), (twin,)))


@TOWNS.rule("foreign-id", Severity.WARNING)
def foreign_id(survey: Survey) -> Iterator[Spot]:
    """A standard building has the `id` of another. A note if a town only renumbers its `special` slots."""
    for name, blueprint in survey.buildings.items():
        owner = NAMES_BY_ID.get(-1 if blueprint.id is None else blueprint.id)
        if name in IDS and owner not in (None, name):
            is_taken = owner in survey.buildings and survey.buildings[owner].id == blueprint.id
            harmless = survey.town.whole and name.startswith("special") and str(owner).startswith("special")
            message = f"{name} has the id {blueprint.id}, so the engine and maps take it for {owner}"
            if not is_taken:
                yield Spot((name, "id"), message, f"its own id is {IDS[name]}", harmless)


@TOWNS.also(missing_field)
def missing_id(survey: Survey) -> Iterator[Spot]:
    for name, fields in survey.fields.items():
        if survey.town.whole and fields.get("id") is None:
            hint = f"; did you mean {quote(meant)}?" if (meant := slip_for(name, IDS)) else ""
            yield Spot((name,), f"{quote(name)} is not a standard building, so it needs an id{hint}")


@TOWNS.also(WRONG_TYPE)
def wrong_types(survey: Survey) -> Iterator[Spot]:
    for name, fields in survey.fields.items():
        if (upgrades := fields.get("upgrades")) is not None and not isinstance(upgrades, str):
            yield Spot(
                (name, "upgrades"),
                f"upgrades is {type_name(upgrades)}; the engine reads one name, as a string",
            )
        if (number := fields.get("id")) is not None and not is_number(number):
            yield Spot((name, "id"), f"id is {type_name(number)}, which the engine reads as 0")


@TOWNS.rule("unknown-mode", Severity.WARNING)
def unknown_mode(survey: Survey) -> Iterator[Spot]:
    """A `mode` other than `normal`, `auto`, `special` and `grail`."""
    for name, fields in survey.fields.items():
        if (mode := fields.get("mode")) is not None and mode not in MODES:
            hint = did_you_mean(mode, MODES) if isinstance(mode, str) else ""
            yield Spot((name, "mode"), f"the mode of {name} is none of {series(MODES)}{hint}")


@TOWNS.also(ignored_key)
def misspelt_key(survey: Survey) -> Iterator[Spot]:
    for name, fields in survey.fields.items():
        for key in fields:
            if meant := _SLIPS_OF_KEYS.get(key) or (
                key[:1] in "rRuU" and slip_for(key, ("requires", "upgrades"))
            ):
                yield Spot(
                    (name, key), f"the engine ignores the key {quote(key)}; did you mean {quote(meant)}?"
                )


@TOWNS.also(TOO_COMPLEX)
def too_complex(survey: Survey) -> Iterator[Spot]:
    if survey.gave_up:
        yield Spot((), f"{survey.town.name} has too many choices to work out what can be built")
