"""What ``plan`` and ``graph`` share: finding the one town that the arguments mean."""

import argparse
from collections.abc import Collection

from _lintkit import console
from _lintkit.arguments import Paths
from _lintkit.wording import did_you_mean, quote, series
from vcmi_conditions.buildings.leaf import local_name
from vcmi_conditions.buildings.town import Town
from vcmi_conditions.cli.inputs import add_with
from vcmi_conditions.documents.town_merging import TownMerger
from vcmi_conditions.documents.workspace import Workspace
from vcmi_conditions.english import some_of


def add_town_options(parser: argparse.ArgumentParser) -> None:
    """Add the paths and the options that ``pick_town`` reads."""
    summary = "the town's files or its mod's folder"
    parser.add_argument("paths", nargs="+", action=Paths, metavar="PATH", help=summary)
    parser.add_argument("--town", metavar="FACTION", help="which town, if there are several")
    add_with(parser)


def pick_town(options: argparse.Namespace, having: Collection[str] = ()) -> Town:
    """Return the one town that the paths are about, merged with what ``--with`` gives."""
    workspace = Workspace()
    given = set()
    for source in workspace.read(options.paths, maps=False):
        if source.name in options.paths or "buildings" in source.text:
            source.require_complete()
            given.add(source)
    for _ in workspace.read(options.context, maps=False):  # The workspace keeps what bears on towns.
        pass
    merger = TownMerger(workspace.groups(last=given, requested=options.context))
    found = [each for each in merger.towns() if each.town.buildings]
    if not found:
        raise console.UsageError("there is no town with buildings in the input")
    if wanted := options.town:
        names = sorted({each.town.name for each in found})
        found = [each for each in found if local_name(each.town.name) == local_name(wanted)]
        if not found:
            raise console.UsageError(f"there is no town {quote(wanted)}{did_you_mean(wanted, names)}")
    else:
        found = [each for each in found if any(part.source in given for part in each.parts)] or found
    found = [each for each in found if all(name in each.town.buildings for name in having)] or found
    if len(names := sorted({each.town.name for each in found})) > 1:
        raise console.UsageError(f"choose a town with --town: {series(names, 'or')}")
    if len(found) > 1:
        message = f"the input holds {len(found)} versions of {names[0]}, or mods that conflict; give one"
        raise console.UsageError(message)
    if lacking := found[0].lacking:
        advice = f"Add {some_of(lacking)}."
        console.say(f"Only part of {names[0]} was given, so unknown buildings count as built. {advice}")
    return found[0].town
