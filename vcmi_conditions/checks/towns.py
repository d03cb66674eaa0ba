"""Rules for a town, once its files and patches are merged."""

from collections.abc import Iterator

from _lintkit.diagnostics import Severity
from _lintkit.wording import did_you_mean, quote, series
from vcmi_conditions.buildings.library import IDS, MODES, NAMES_BY_ID
from vcmi_conditions.buildings.planning import demanded
from vcmi_conditions.checks.headers import ignored_key
from vcmi_conditions.checks.objectives import missing_field, misspelt_name
from vcmi_conditions.checks.registry import RuleSet, Violation
from vcmi_conditions.checks.spelling import typo_of
from vcmi_conditions.checks.town_analysis import TownAnalysis, some_of
from vcmi_conditions.errors import TOO_COMPLEX
from vcmi_conditions.syntax.pointers import is_number, type_name
from vcmi_conditions.syntax.trees import WRONG_TYPE

_MOST_HINTS = 50
_SLIPS_OF_KEYS = {"require": "requires", "required": "requires", "upgrade": "upgrades"}


TOWNS = RuleSet[TownAnalysis]()


@TOWNS.rule("unknown-building", Severity.WARNING)
def unknown_building(analysis: TownAnalysis) -> Iterator[Violation]:
    """The town has no such building. The engine counts it as built, so under `noneOf` it blocks for ever."""
    for number, (path, name, effect) in enumerate(analysis.unknown_names if analysis.town.whole else ()):
        hint = did_you_mean(name, analysis.buildings) if number < _MOST_HINTS and name not in IDS else ""
        yield Violation(
            path, f"{analysis.town.name} has no building {quote(name)}; the engine {effect}{hint}"
        )


@TOWNS.also(misspelt_name)
def misspelt_building(analysis: TownAnalysis) -> Iterator[Violation]:
    if not analysis.town.whole:
        known = {**IDS, **analysis.buildings}
        for path, name, _ in [each for each in analysis.unknown_names if each[1] not in IDS][:_MOST_HINTS]:
            if meant := typo_of(name, known):
                yield Violation(
                    path, f"no file given defines the building {quote(name)}; did you mean {quote(meant)}?"
                )


@TOWNS.rule("upgrades-itself", Severity.ERROR)
def upgrades_itself(analysis: TownAnalysis) -> Iterator[Violation]:
    """A building whose `upgrades` is its own name stops the engine loading."""
    for name, blueprint in analysis.buildings.items():
        if blueprint.upgrades == name:
            yield Violation((name, "upgrades"), f"{name} upgrades itself, and the engine aborts loading")


@TOWNS.rule("requires-itself", Severity.WARNING)
def requires_itself(analysis: TownAnalysis) -> Iterator[Violation]:
    """Only a map or an event can give this building. Some mods do that on purpose."""
    for name, *others in analysis.cycles:
        if not others and analysis.buildings[name].upgrades != name:
            message = f"{name} requires itself, so it can never be built by hand{analysis.with_it(name)}"
            yield Violation(
                (name, "requires"), message, 'if only a map should give it, "mode" : "special" says so'
            )


@TOWNS.rule("building-cycle", Severity.WARNING)
def building_cycle(analysis: TownAnalysis) -> Iterator[Violation]:
    """Buildings need one another, so none of them can be built first."""
    for group in analysis.cycles:
        if len(group) > 1:
            message = (
                f"{some_of(sorted(group))} need one another, so none can be built{analysis.with_it(group[0])}"
            )
            inside = set(group)
            links = (
                (name, next(each for each in analysis.rules.needs[name] if each in inside)) for name in group
            )
            first, *others = (analysis.condition_of(*link) for link in links)
            yield Violation(first, message, elsewhere=tuple(others))


@TOWNS.rule("never-buildable", Severity.WARNING)
def never_buildable(analysis: TownAnalysis) -> Iterator[Violation]:
    """No order of building meets this building's requirements."""
    in_cycles = {group[0] for group in analysis.cycles}
    for name in analysis.dependants:
        if name not in in_cycles:
            message = f"{name} can never be built, as no order of building meets its requirements"
            causes = tuple(analysis.condition_of(other) for other in analysis.rules.needs[name])
            yield Violation(analysis.condition_of(name), message + analysis.with_it(name), elsewhere=causes)


@TOWNS.rule("shut-out", Severity.WARNING)
def shut_out(analysis: TownAnalysis) -> Iterator[Violation]:
    """Choosing one of two alternatives also blocks a building that is not the other or an upgrade of it."""
    for choice, lost in analysis.shut_out.items():
        rivals = [name for name in lost if choice in analysis.rules.excludes[name]]
        meant, is_lost = set(rivals), set(lost)
        for group in analysis.planner.groups:
            meant.update(
                name for name in group if name in is_lost and analysis.buildings[name].upgrades in meant
            )
        # A building that appears by itself only follows others.
        victims = [name for name in lost if name not in meant and analysis.buildings[name].mode != "auto"]
        if victims and rivals:
            direct = next(
                (name for name in victims if not meant.isdisjoint(analysis.rules.needs[name])), victims[0]
            )
            message = (
                f"once {choice} is chosen over {some_of(rivals)}, {some_of(victims)} can no longer be built"
            )
            fix = f'to allow either, let {direct} require "anyOf" the two'
            others = (*[(name, "requires") for name in (*victims, *rivals)], (choice,))
            yield Violation((direct, "requires"), message, fix, elsewhere=others)


@TOWNS.rule("needs-special", Severity.NOTE)
def needs_special(analysis: TownAnalysis) -> Iterator[Violation]:
    """A building needs one of mode `special`, so it can be built only where the map gives that one."""
    special = {name for name, blueprint in analysis.buildings.items() if blueprint.mode == "special"}
    for name, blueprint in analysis.buildings.items() if special else ():
        if blueprint.mode == "normal" and (
            given := special.intersection(demanded(analysis.rules.parts[name]))
        ):
            yield Violation(
                analysis.condition_of(name, min(given)),
                f"{name} needs {min(given)}, which is never built by hand",
            )


@TOWNS.rule("duplicate-id", Severity.WARNING)
def duplicate_id(analysis: TownAnalysis) -> Iterator[Violation]:
    """Two buildings of a town have one `id`, and the engine keeps only one of them."""
    first: dict[int, str] = {}
    # The standard owner of an id comes first, so that the other one is blamed.
    for name in sorted(analysis.buildings, key=lambda name: IDS.get(name) != analysis.buildings[name].id):
        number = analysis.buildings[name].id
        if number is not None and (twin := first.setdefault(number, name)) != name:
            message = f"{name} and {twin} both have the id {number}, so one of them replaces the other"
            fix = f"remove the id of {name}, whose own is {IDS[name]}" if name in IDS else None
            yield Violation((name, "id"), message, fix, elsewhere=((twin, "id"), (twin,)))


@TOWNS.rule("foreign-id", Severity.WARNING)
def foreign_id(analysis: TownAnalysis) -> Iterator[Violation]:
    """A standard building has the `id` of another. A note if a town only renumbers its `special` slots."""
    for name, blueprint in analysis.buildings.items():
        owner = NAMES_BY_ID.get(-1 if blueprint.id is None else blueprint.id)
        if name in IDS and owner not in (None, name):
            is_taken = owner in analysis.buildings and analysis.buildings[owner].id == blueprint.id
            harmless = analysis.town.whole and name.startswith("special") and str(owner).startswith("special")
            message = f"{name} has the id {blueprint.id}, so the engine and maps take it for {owner}"
            if not is_taken:
                yield Violation((name, "id"), message, f"its own id is {IDS[name]}", harmless)


@TOWNS.also(missing_field)
def missing_id(analysis: TownAnalysis) -> Iterator[Violation]:
    for name, fields in analysis.fields.items():
        if analysis.town.whole and fields.get("id") is None:
            hint = f"; did you mean {quote(meant)}?" if (meant := typo_of(name, IDS)) else ""
            yield Violation((name,), f"{quote(name)} is not a standard building, so it needs an id{hint}")


@TOWNS.also(WRONG_TYPE)
def wrong_types(analysis: TownAnalysis) -> Iterator[Violation]:
    for name, fields in analysis.fields.items():
        if (upgrades := fields.get("upgrades")) is not None and not isinstance(upgrades, str):
            yield Violation(
                (name, "upgrades"),
                f"upgrades is {type_name(upgrades)}; the engine reads one name, as a string",
            )
        if (number := fields.get("id")) is not None and not is_number(number):
            yield Violation((name, "id"), f"id is {type_name(number)}, which the engine reads as 0")


@TOWNS.rule("unknown-mode", Severity.WARNING)
def unknown_mode(analysis: TownAnalysis) -> Iterator[Violation]:
    """A `mode` other than `normal`, `auto`, `special` and `grail`."""
    for name, fields in analysis.fields.items():
        if (mode := fields.get("mode")) is not None and mode not in MODES:
            hint = did_you_mean(mode, MODES) if isinstance(mode, str) else ""
            yield Violation((name, "mode"), f"the mode of {name} is none of {series(MODES)}{hint}")


@TOWNS.also(ignored_key)
def misspelt_key(analysis: TownAnalysis) -> Iterator[Violation]:
    for name, fields in analysis.fields.items():
        for key in fields:
            if meant := _SLIPS_OF_KEYS.get(key) or (
                key[:1] in "rRuU" and typo_of(key, ("requires", "upgrades"))
            ):
                yield Violation(
                    (name, key), f"the engine ignores the key {quote(key)}; did you mean {quote(meant)}?"
                )


@TOWNS.also(TOO_COMPLEX)
def too_complex(analysis: TownAnalysis) -> Iterator[Violation]:
    if analysis.gave_up:
        yield Violation((), f"{analysis.town.name} has too many choices to work out what can be built")
