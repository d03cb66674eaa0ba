"""Rules for what can be built in a town, once its files and patches are merged."""

from collections.abc import Iterator

from _lintkit.diagnostics import Severity
from vcmi_conditions.buildings.library import IDS
from vcmi_conditions.buildings.planning import needed_outright
from vcmi_conditions.checks.rule_set import RuleSet, Violation
from vcmi_conditions.checks.town_analysis import TownAnalysis, at
from vcmi_conditions.english import some_of
from vcmi_conditions.errors import TOO_COMPLEX

TOWNS = RuleSet[TownAnalysis]()


@TOWNS.rule("upgrades-itself", Severity.ERROR)
def upgrades_itself(analysis: TownAnalysis) -> Iterator[Violation]:
    """A building whose `upgrades` is its own name stops the engine loading."""
    for name, building in analysis.buildings.items():
        if building.upgrades == name:
            yield Violation(at(name, "upgrades"), f"{name} upgrades itself, and the engine aborts loading")


@TOWNS.rule("upgrade-cycle", Severity.ERROR)
def upgrade_cycle(analysis: TownAnalysis) -> Iterator[Violation]:
    """Buildings upgrade one another in a circle, and the game hangs on the town screen."""
    for name, group in analysis.upgrade_cycles.items():
        if name == group[0] and len(group) > 1:
            paths = tuple(at(each, "upgrades") for each in group)
            problem = f"{some_of(group)} upgrade one another in a circle"
            yield Violation(paths[0], f"{problem}, and the game hangs on the town screen", elsewhere=paths)


@TOWNS.rule("requires-itself", Severity.WARNING)
def requires_itself(analysis: TownAnalysis) -> Iterator[Violation]:
    """Only a map or an event can give this building. Some mods do that on purpose."""
    for name, *others in analysis.cycles:
        if not others and analysis.buildings[name].upgrades != name:
            message = f"{name} requires itself, so it can never be built by hand{analysis.also_blocked(name)}"
            fix = 'if only a map should give it, "mode" : "special" says so'
            yield Violation(at(name, "requires"), message, fix)


@TOWNS.rule("building-cycle", Severity.WARNING)
def building_cycle(analysis: TownAnalysis) -> Iterator[Violation]:
    """Buildings need one another, so none of them can be built first."""
    for group in analysis.cycles:
        if len(group) > 1 and analysis.upgrade_cycles.keys().isdisjoint(group):
            message = f"{some_of(sorted(group))} need one another, so none can be built"
            message += analysis.also_blocked(group[0])
            inside, needs = set(group), analysis.requirements.needs
            links = ((name, next(each for each in needs[name] if each in inside)) for name in group)
            first, *others = (analysis.condition_of(*link) for link in links)
            yield Violation(first, message, elsewhere=tuple(others))


@TOWNS.rule("never-buildable", Severity.WARNING)
def never_buildable(analysis: TownAnalysis) -> Iterator[Violation]:
    """No order of building meets this building's requirements."""
    in_cycles = {group[0] for group in analysis.cycles}
    for name in analysis.dependants:
        if name not in in_cycles:
            message = f"{name} can never be built, as no order of building meets its requirements"
            message += analysis.also_blocked(name)
            causes = tuple(analysis.condition_of(other) for other in analysis.requirements.needs[name])
            yield Violation(analysis.condition_of(name), message, elsewhere=causes)


@TOWNS.rule("shut-out", Severity.WARNING)
def shut_out(analysis: TownAnalysis) -> Iterator[Violation]:
    """Choosing one of two alternatives also blocks a building that is not the other or an upgrade of it."""
    for choice, lost in analysis.shut_out.items():
        alternatives = [name for name in lost if choice in analysis.requirements.excludes[name]]
        meant, is_lost = set(alternatives), set(lost)
        for name in analysis.planner.order:
            if name in is_lost and analysis.buildings[name].upgrades in meant:
                meant.add(name)
        # A building that appears by itself only follows others.
        blocked = [name for name in lost if name not in meant and analysis.buildings[name].mode != "auto"]
        if blocked and alternatives:
            needs = analysis.requirements.needs
            direct = next((name for name in blocked if not meant.isdisjoint(needs[name])), blocked[0])
            message = f"once {choice} is chosen over {some_of(alternatives)}, "
            message += f"{some_of(blocked)} can no longer be built"
            fix = f'to allow either, let {direct} require "anyOf" the two'
            others = (*[at(name, "requires") for name in (*blocked, *alternatives)], at(choice))
            yield Violation(at(direct, "requires"), message, fix, elsewhere=others)


@TOWNS.rule("needs-special", Severity.NOTE)
def needs_special(analysis: TownAnalysis) -> Iterator[Violation]:
    """A building needs one of mode `special`, so it can be built only where the map gives that one."""
    special = {name for name, building in analysis.buildings.items() if building.mode == "special"}
    for name, building in analysis.buildings.items():
        needed = special and special.intersection(needed_outright(analysis.requirements.parts[name]))
        if needed and building.mode == "normal":
            message = f"{name} needs {min(needed)}, which is never built by hand"
            yield Violation(analysis.condition_of(name, min(needed)), message)


@TOWNS.rule("not-in-hall", Severity.WARNING)
def not_in_hall(analysis: TownAnalysis) -> Iterator[Violation]:
    """A building that another needs is not in `hallSlots`, so no human can build it. Otherwise a note."""
    if analysis.hall is None or not analysis.town.whole:
        return
    offered = {each.name for each in analysis.hall}
    needed_by: dict[str, list[str]] = {}
    for name in filter(offered.__contains__, analysis.buildings):
        for other in set(needed_outright(analysis.requirements.parts[name])):
            needed_by.setdefault(other, []).append(name)
    for name, building in analysis.buildings.items():
        # The base game's towns define standard buildings that they never offer.
        is_used = name in needed_by or name not in IDS
        if is_used and name not in offered and building.mode == "normal" and name not in analysis.blocked:
            message = f"{name} is not in hallSlots, so a human can never build it"
            if name in needed_by:
                message += f"; nor {some_of(needed_by[name])}"
            fix = 'add it to hallSlots, or give it "mode" : "special" if only a map should have it'
            others = ("hallSlots",), *(analysis.condition_of(each, name) for each in needed_by.get(name, ()))
            yield Violation(at(name), message, fix, harmless=name not in needed_by, elsewhere=others)


@TOWNS.also(TOO_COMPLEX)
def too_complex(analysis: TownAnalysis) -> Iterator[Violation]:
    if analysis.gave_up:
        yield Violation((), f"{analysis.town.name} has too many choices to work out what can be built")
