"""The options and the reading that several commands share."""

import argparse
from collections.abc import Iterable, Iterator

from _lintkit import console
from _lintkit.arguments import Paths
from _lintkit.batch import Batch
from _lintkit.files import is_folder
from _lintkit.wording import did_you_mean, printable, quote, series
from vcmi_conditions.buildings.leaf import local_name
from vcmi_conditions.buildings.town import Town
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.town_merging import merge_towns
from vcmi_conditions.documents.tree_locations import KINDS
from vcmi_conditions.documents.workspace import Workspace
from vcmi_conditions.errors import ConditionError


def add_paths(parser: argparse.ArgumentParser) -> None:
    """The inputs, and the kind of a tree that stands alone."""
    parser.add_argument(
        "paths",
        nargs="+",
        action=Paths,
        metavar="PATH",
        help="a JSON file, a .vmap, a folder, or - for stdin",
    )
    parser.add_argument(
        "--kind", choices=KINDS, help="the leaves of a tree with no keys around it (default: guess)"
    )


def add_with(parser: argparse.ArgumentParser) -> None:
    """``--with PATH``."""
    summary = "the base game's or another mod's folder or file, to merge towns with; may be repeated"
    parser.add_argument("--with", dest="context", action=Paths, default=[], metavar="PATH", help=summary)


def add_town_options(parser: argparse.ArgumentParser) -> None:
    """What ``pick_town`` reads, apart from the paths."""
    parser.add_argument("--town", metavar="FACTION", help="which town, if there are several")
    add_with(parser)


class Inputs(Batch):
    """Reads files one by one. A file that fails is reported, sets the exit status, and stops nothing."""

    def __init__(self, options: argparse.Namespace) -> None:
        super().__init__()
        self.paths: list[str] = options.paths
        self.workspace = Workspace(self.unreadable, self.refused, getattr(options, "kind", None))

    def __iter__(self) -> Iterator[Source]:
        return self.workspace.read(self.paths)

    @property
    def are_several(self) -> bool:
        """Whether output must say which file it is about."""
        return len(self.paths) > 1 or is_folder(self.paths[0])

    def is_complete(self, source: Source) -> bool:
        """Whether the text could be read to its end. If not, that is reported."""
        try:
            source.require_complete()
        except ConditionError as error:
            self.refused(error)
        return source.parsed.complete


def emit_lines(lines: Iterable[str], output: str | None) -> None:
    """Write a report, with whatever the input put into it made inert."""
    console.emit("".join(printable(line) + "\n" for line in lines), output)


def pick_town(options: argparse.Namespace, having: str | None = None) -> Town:
    """The one town that the paths are about, merged with what ``--with`` gives."""
    workspace = Workspace()
    given = set()
    for source in workspace.read(options.paths):
        if source.name in options.paths or "buildings" in source.text:
            source.require_complete()
            given.add(source)
    for _ in workspace.read(options.context):
        pass
    found = [
        each
        for each in merge_towns(workspace.groups(last=given, invited=options.context))
        if each.town.buildings
    ]
    found = [
        each for each in found if options.town or any(part.source in given for part in each.parts)
    ] or found
    names = sorted({each.town.name for each in found})
    if options.town:
        found = [each for each in found if local_name(each.town.name) == local_name(options.town)]
        if names and not found:
            raise console.UsageError(
                f"there is no town {quote(options.town)}{did_you_mean(options.town, names)}"
            )
    found = [each for each in found if having in each.town.buildings] or found
    if not found:
        raise console.UsageError("there is no town with buildings in the input")
    if len(names := sorted({each.town.name for each in found})) > 1:
        raise console.UsageError(f"choose a town with --town: {series(names, 'or')}")
    if len(found) > 1:
        raise console.UsageError(
            f"the input holds {len(found)} versions of {names[0]}, or mods that conflict; give one"
        )
    if not found[0].town.whole:
        console.say(
            f"Only part of {names[0]} was given, so other buildings count as there; add the rest with --with."
        )
    return found[0].town
