"""Rules for the names, ids and fields of a merged town's buildings."""

from collections.abc import Iterator

from _lintkit.diagnostics import Severity
from _lintkit.wording import closest, quote, series
from vcmi_conditions.buildings.library import IDS, MODES, NAMES_BY_ID
from vcmi_conditions.checks.headers import ignored_key
from vcmi_conditions.checks.objective_types import misspelt_name
from vcmi_conditions.checks.objectives import missing_field
from vcmi_conditions.checks.rule_set import RuleSet, Violation
from vcmi_conditions.checks.spelling import misspelt_key, typo_of
from vcmi_conditions.checks.town_analysis import Reference, TownAnalysis, at
from vcmi_conditions.documents.town_merging import CORE_FACTIONS
from vcmi_conditions.english import suggest
from vcmi_conditions.objectives.identifiers import is_digits
from vcmi_conditions.repairs import Replace
from vcmi_conditions.syntax.json_values import is_number, member, type_name
from vcmi_conditions.syntax.trees import WRONG_TYPE

_MOST_HINTS = 50
_MISTAKEN_KEYS = {"require": "requires", "required": "requires", "upgrade": "upgrades"}

BUILDINGS = RuleSet[TownAnalysis]()


def _rename(use: Reference, name: str | None, *, safe: bool = False) -> Replace | None:
    """Return the repair that writes another name. In a tree, a reference's path is that of its leaf."""
    is_leaf = use.path[0] != "hallSlots" and use.path[-1] != "upgrades"
    return Replace(name, (0,) if is_leaf else (), safe=safe) if name else None


@BUILDINGS.rule("unknown-building", Severity.WARNING)
def unknown_building(analysis: TownAnalysis) -> Iterator[Violation]:
    """The town has no such building. The engine counts it as built, so under `noneOf` it blocks for ever."""
    for number, use in enumerate(analysis.unknown_names if analysis.town.whole else ()):
        may_be_typo = number < _MOST_HINTS and use.name not in IDS
        meant = closest(use.name, analysis.buildings) if may_be_typo else None
        message = f"{analysis.town.name} has no building {quote(use.name)}; the engine {use.if_unknown}"
        is_case = use.name.lower() == str(meant).lower()
        yield Violation(use.path, message + suggest(meant), repair=_rename(use, meant, safe=is_case))


@BUILDINGS.also(misspelt_name)
def misspelt_building(analysis: TownAnalysis) -> Iterator[Violation]:
    if not analysis.town.whole:
        known = {**IDS, **analysis.buildings}
        for use in [each for each in analysis.unknown_names if each.name not in IDS][:_MOST_HINTS]:
            if meant := typo_of(use.name, known):
                message = f"no file given defines the building {quote(use.name)}{suggest(meant)}"
                yield Violation(use.path, message, repair=_rename(use, meant))


@BUILDINGS.rule("building-out-of-scope", Severity.WARNING)
def building_out_of_scope(analysis: TownAnalysis) -> Iterator[Violation]:
    """A building has the wrong `mod:` prefix, or belongs to a mod that is not in `depends`."""
    merged, relations = analysis.merged, analysis.relations
    replaced_in_hall = [each for each in analysis.hall or () if each.name in merged.replaced_by]
    for use in (*analysis.references, *replaced_in_hall):
        # The base game has only standard buildings; another mod that was not given may have any.
        is_known = analysis.town.whole or (analysis.town.name.startswith("core:") and use.name not in IDS)
        if not is_known or use.name not in analysis.buildings or not (part := merged.writer(use.path)):
            continue
        user, owners = part.group, [each.group for each in merged.writers[use.name]]
        if replacer := merged.replaced_by.get(use.name):
            owners = [replacer]
        prefix, owner = use.spelling.rpartition(":")[0].lower(), owners[0].id
        effect = f"the engine does not find {quote(use.spelling)} and {use.if_unknown}"
        # A folder without a mod.json has no certain id, unless it holds a town of the base game.
        has_ids = all(each.id and (each.manifest or analysis.town.name in CORE_FACTIONS) for each in owners)
        if prefix and has_ids and not any(prefix in each.names for each in owners):
            message = f"{use.name} is a building of {owner}, not of {prefix}, so {effect}"
            repair = _rename(use, use.name, safe=True)
            yield Violation(use.path, message, f"write {quote(use.name)}", repair=repair)
        elif not (any(relations.can_see(user, each) for each in owners) or relations.absent_needs(user)):
            if isinstance(member(part.section.value, *(k for k in use.path if isinstance(k, str))), dict):
                continue  # The patch edits an array, and another mod may have written this name.
            if replacer:
                cause = f"#override makes {use.name} a building of {owner}, out of the scope of {user.id}"
                fix = "patch the building without #override"
                yield Violation(use.path, f"{cause}, so {effect}", fix, elsewhere=(at(use.name),))
                continue
            message = f"{use.name} is a building of {owner}, which {user.id} does not depend on, so {effect}"
            fix = f'add {quote(owner)} to "depends" in the mod.json of {user.id}'
            yield Violation(use.path, message, fix)


@BUILDINGS.rule("skipped-edit", Severity.WARNING)
def skipped_edit(analysis: TownAnalysis) -> Iterator[Violation]:
    """`insert@N` or `modify@N` names an item that the tree lacks, and is skipped."""
    for name, key in analysis.merged.skipped_edits if analysis.town.whole else ():
        message = f"the engine skips {quote(key)}, as the requires of {name} has no such item"
        yield Violation(at(name, "requires", key), message, "count from 1, which is the operator")


@BUILDINGS.rule("duplicate-id", Severity.WARNING)
def duplicate_id(analysis: TownAnalysis) -> Iterator[Violation]:
    """A mod's own building has the `id` of another in the town, and the engine keeps only one of them."""
    first: dict[int, str] = {}
    # Standard buildings come first, so that the other one is reported.
    for name in sorted(analysis.buildings, key=lambda name: name not in IDS):
        number = analysis.buildings[name].id
        if number is not None and (other := first.setdefault(number, name)) != name:
            message = f"{name} and {other} both have the id {number}, so one of them replaces the other"
            yield Violation(at(name, "id"), message, elsewhere=(at(other, "id"), at(other)))


@BUILDINGS.rule("foreign-id", Severity.NOTE)
def foreign_id(analysis: TownAnalysis) -> Iterator[Violation]:
    """A standard building is written with another `id` than its own. Since 1.7.0 the engine discards it."""
    for name, building in analysis.buildings.items():
        written = member(analysis.merged.value, "buildings", name, "id")
        if is_number(written) and int(written) != building.id:
            reason = f"{NAMES_BY_ID.get(building.id or 0, name)} always has the id {building.id}"
            yield Violation(at(name, "id"), f"since 1.7.0 the engine discards this id, as {reason}")


@BUILDINGS.also(missing_field)
def missing_id(analysis: TownAnalysis) -> Iterator[Violation]:
    for name, fields in analysis.fields.items():
        if analysis.town.whole and fields.get("id") is None:
            message = f"{quote(name)} is not a standard building, so it needs an id"
            yield Violation(at(name), message + suggest(typo_of(name, IDS)))


@BUILDINGS.also(WRONG_TYPE)
def wrong_types(analysis: TownAnalysis) -> Iterator[Violation]:
    for name, fields in analysis.fields.items():
        if (upgrades := fields.get("upgrades")) is not None and not isinstance(upgrades, str):
            message = f"upgrades is {type_name(upgrades)}; the engine reads one name, as a string"
            is_one_name = isinstance(upgrades, list) and [type(each) for each in upgrades] == [str]
            repair = Replace(upgrades[0], safe=True) if is_one_name else None
            yield Violation(at(name, "upgrades"), message, repair=repair)
        if (number := fields.get("id")) is not None and not is_number(number):
            message = f"id is {type_name(number)}, which the engine reads as 0"
            repair = Replace(int(number), safe=True) if is_digits(number) and len(number) < 10 else None
            yield Violation(at(name, "id"), message, repair=repair)


@BUILDINGS.rule("unknown-mode", Severity.WARNING)
def unknown_mode(analysis: TownAnalysis) -> Iterator[Violation]:
    """A `mode` other than `normal`, `auto`, `special` and `grail`."""
    for name, fields in analysis.fields.items():
        if (mode := fields.get("mode")) is not None and mode not in MODES:
            meant = closest(mode, MODES) if isinstance(mode, str) else None
            message = f"the mode of {name} is none of {series(MODES)}{suggest(meant)}"
            repair = Replace(meant, safe=meant == mode.lower()) if meant else None
            yield Violation(at(name, "mode"), message, repair=repair)


@BUILDINGS.also(ignored_key)
def misspelt_keys(analysis: TownAnalysis) -> Iterator[Violation]:
    for name, fields in analysis.fields.items():
        for key in fields:
            if key[:1] in "rRuU":  # Trying every key of every building would be slow.
                yield from misspelt_key(at(name, key), ("requires", "upgrades"), _MISTAKEN_KEYS)
