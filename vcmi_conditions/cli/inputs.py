"""The options and the reading that several commands share."""

import argparse
from collections.abc import Iterable, Iterator

from _lintkit import console
from _lintkit.arguments import Paths
from _lintkit.batch import Batch
from _lintkit.files import display_name
from _lintkit.wording import printable
from vcmi_conditions.documents.file_reader import FileReader
from vcmi_conditions.documents.formats import text_encoding
from vcmi_conditions.documents.search import is_container
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.tree_locations import KINDS
from vcmi_conditions.documents.workspace import Workspace
from vcmi_conditions.errors import ConditionError, condition_error


def add_paths(parser: argparse.ArgumentParser) -> None:
    """Add the inputs, ``--kind`` and ``--encoding``."""
    summary = "a JSON file, a map, a campaign, a folder, or - for stdin"
    parser.add_argument("paths", nargs="+", action=Paths, metavar="PATH", help=summary)
    summary = "the leaves of a tree with no keys around it (default: guess)"
    parser.add_argument("--kind", choices=KINDS, help=summary)
    add_encoding(parser)


def add_encoding(parser: argparse.ArgumentParser) -> None:
    """Add ``--encoding NAME``."""

    def encoding(name: str) -> str | None:
        try:
            return text_encoding(name)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    summary = "of the texts in a .h3m or .h3c, such as cp1251 (default: by the mod's language, else cp1252)"
    parser.add_argument("--encoding", type=encoding, metavar="NAME", help=summary)


def file_reader(options: argparse.Namespace) -> FileReader:
    """Return the reader for these options. It knows the names of the mods among the paths and ``--with``."""
    return FileReader(options.kind, options.encoding, [*options.paths, *getattr(options, "context", ())])


def add_with(parser: argparse.ArgumentParser) -> None:
    """Add ``--with PATH``."""
    summary = "the base game's or another mod's folder or file, for its towns and names; may be repeated"
    parser.add_argument("--with", dest="context", action=Paths, default=[], metavar="PATH", help=summary)


class Inputs(Batch):
    """Reads files one by one. A file that fails is reported, sets the exit status, and stops nothing."""

    def __init__(self, options: argparse.Namespace) -> None:
        super().__init__()
        self.paths: list[str] = options.paths
        self.workspace = Workspace(self.unreadable, self.refused, file_reader(options))

    def __iter__(self) -> Iterator[Source]:
        return self.workspace.read(self.paths)

    @property
    def are_several(self) -> bool:
        """True if the output must say which file it is about."""
        return len(self.paths) > 1 or is_container(self.paths[0])

    def is_complete(self, source: Source) -> bool:
        """True if the text could be read to its end. If not, that is reported."""
        try:
            source.require_complete()
        except ConditionError as error:
            self.refused(error)
            return False
        return True

    def is_writable(self, source: Source) -> bool:
        """True if the input can be rewritten. If not, say so: as an error, if the file was named."""
        if source.read_only and source.name in [display_name(path) for path in self.paths]:
            self.refused(condition_error("read-only", source.read_only, file=source.name))
        elif source.read_only and (source.trees or source.problems):
            console.say(f"{source.name}: left as it is: {source.read_only}")
        return not source.read_only


def emit_lines(lines: Iterable[str], output: str | None) -> None:
    """Write a report, with control characters escaped."""
    console.emit("".join(printable(line) + "\n" for line in lines), output)
