"""Rules for the key that a mod writes a town under, which decides whether it is a new town or a patch."""

from collections.abc import Iterator
from typing import NamedTuple

from _lintkit.diagnostics import Severity
from _lintkit.wording import closest, quote
from vcmi_conditions.checks.rule_set import RuleSet, Violation
from vcmi_conditions.documents.file_groups import TownPart
from vcmi_conditions.documents.town_merging import CORE_FACTIONS, TownMerger
from vcmi_conditions.english import suggest
from vcmi_conditions.repairs import RenameKey
from vcmi_conditions.syntax.json_values import Override, members


class FactionKey(NamedTuple):
    """One file's part of a town, and all the towns at hand. Paths start at the faction's key."""

    part: TownPart
    merger: TownMerger


FACTIONS = RuleSet[FactionKey]()


@FACTIONS.rule("empty-town", Severity.ERROR)
def empty_town(faction: FactionKey) -> Iterator[Violation]:
    """A patch without its `mod:` prefix makes a new town that lacks its buildings, and the game crashes."""
    part, merger = faction
    name, group = part.faction[1], part.group
    town = next((each for each in merger.definitions.get(name, ()) if any(part is one for one in each)), None)
    if town is None or not (group.manifest and group.id):
        return
    if owner := merger.meant_as_patch(town):
        key = f"{owner}:{name}"
        problem = f"without a prefix this is a new, empty faction and not a patch of {owner}'s"
        yield Violation((), f"{problem}; the game crashes", f"write {quote(key)}", repair=RenameKey(key))
        return
    is_empty = part is town[0] and not any(members(each.section.value, "buildings") for each in town)
    if is_empty and not (group.missing_town_files() or merger.is_patched(name)):
        fix = f"if it is a patch, put the id of the town's mod in front: {quote('mod:' + name)}"
        yield Violation((), f"the town {name} has no buildings, and the game crashes at launch", fix)


@FACTIONS.rule("unknown-faction", Severity.WARNING)
def unknown_faction(faction: FactionKey) -> Iterator[Violation]:
    """A patch names a faction or a mod that does not exist, and the engine drops it."""
    part, merger = faction
    scope, name = part.faction
    if part.has_capital_in_prefix:
        key, prefix = f"{scope}:{name}", part.section.key.rpartition(":")[0]
        message = f"no mod is called {quote(prefix)}, as ids are in lower case; the engine drops this patch"
        yield Violation((), message, f"write {quote(key)}", repair=RenameKey(key, safe=True))
    elif scope and (merger.has_no_faction(scope, name) or merger.has_wrong_prefix(part)):
        known = [f"core:{each}" for each in CORE_FACTIONS]
        known += [f"{town[0].group.id}:{key}" for key, towns in merger.definitions.items() for town in towns]
        by_name = {key.rpartition(":")[2]: key for key in known if not key.startswith(":")}
        meant = by_name.get(closest(name, by_name) or "")
        owner = "the base game" if scope == "core" else scope
        message = f"{owner} has no faction {quote(name)}, so the engine drops this patch{suggest(meant)}"
        yield Violation((), message, repair=RenameKey(meant) if meant else None)


@FACTIONS.rule("overridden-faction", Severity.WARNING)
def overridden_faction(faction: FactionKey) -> Iterator[Violation]:
    """`#override` on the key of another mod's faction removes that faction from the game."""
    part, (scope, name) = faction.part, faction.part.faction
    if isinstance(part.section.key, Override) and scope and scope not in part.group.names:
        message = f"with #override the faction {name} no longer belongs to {scope}, and the engine skips it"
        yield Violation((), message, "remove #override, or put it on the keys of the parts to replace")
