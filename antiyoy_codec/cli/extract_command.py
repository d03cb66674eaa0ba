"""``antiyoy extract``: each level of a text or a JSON pack, as a file of its own."""

import argparse
import re
import unicodedata
from itertools import count
from pathlib import Path

from _lintkit import console
from _lintkit.arguments import Paths
from _lintkit.batch import Batch, with_progress
from _lintkit.files import STDIN, display_name, write_atomically
from _lintkit.limits import MAX_DOCUMENT_BYTES
from _lintkit.wording import plural, series
from antiyoy_codec.board.place_names import is_slot_name
from antiyoy_codec.checks.extraction import Extracted, extract
from antiyoy_codec.checks.listing import Listed, list_levels
from antiyoy_codec.cli import inputs
from antiyoy_codec.codes import read_codes
from antiyoy_codec.comparison.fingerprints import fingerprint
from antiyoy_codec.syntax.source import as_text

_NOT_IN_FILE_NAMES = '<>:"/\\|?*'
_WINDOWS_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?![^. ])")
_LONGEST_NAME = 50


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    explanation = "a forum thread, chat export, source file or JSON pack; - for standard input"
    parser.add_argument("paths", nargs="+", action=Paths, metavar="FILE", help=explanation)
    parser.add_argument(
        "-o", "--output", required=True, metavar="FOLDER", help="where to write; no file in it is replaced"
    )
    parser.add_argument(
        "--unique",
        choices=("level", "outline"),
        help="leave out a repeat of an earlier level, or even of the shape of its land",
    )
    console.add_encoding_option(parser)


def run(options: argparse.Namespace) -> int:
    """Write the files, and return 1 if a level is damaged or there is none."""
    if options.output == STDIN:
        raise console.UsageError("-o must name a folder")
    batch, levels = Batch(), list[Extracted]()
    for path in options.paths:
        with batch.working_on(path):
            found = extract(as_text(inputs.read_source(path), options.encoding, MAX_DOCUMENT_BYTES).text)
            levels += found
            if not found:
                console.say(f"{display_name(path)}: there is no level in it")
                batch.fail()
    folder, seen = _Folder(Path(options.output)), set[str]()
    written = damaged = 0
    for extracted in with_progress(levels, "Extracting", "levels"):
        listed = list_levels("", extracted.text.encode(), None)[0]
        damage = _damage(extracted, listed)
        if options.unique and listed.level and not damage:
            if (key := fingerprint(listed.level, outline=options.unique == "outline")) in seen:
                continue
            seen.add(key)
        file = folder.add(_title(extracted, listed), extracted)
        written += 1
        if damage:
            console.say(f"{file}: damaged ({series(damage)}); antiyoy check has the details")
            damaged += 1
            batch.fail()
    if levels:
        repeats = f" Left out {plural(len(levels) - written, 'repeat')}." if options.unique else ""
        console.say(
            f"Extracted {plural(written, 'level')} to {options.output}, {damaged:,} damaged.{repeats}"
        )
    return batch.status


def _damage(extracted: Extracted, listed: Listed) -> list[str]:
    """Return the rules that a level's text breaks. What is wrong with a sound code's level is no damage."""
    if listed.level is None:
        return list(listed.row.problems)
    edits = () if extracted.is_json else read_codes(extracted.text)[0].edits
    return list(dict.fromkeys(each.code for each in edits))


def _title(extracted: Extracted, listed: Listed) -> str:
    """Return the level's own name, or the one that its pack gives it if it has only that of a save slot."""
    name = listed.row.name or ""
    return extracted.label or name if not name or is_slot_name(name) else name


class _Folder:
    """Gives each level a file name that is free and safe on every system."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._earlier = {each.name.casefold(): each for each in path.iterdir()} if path.exists() else {}
        self._numbers: dict[str, count[int]] = {}
        self._taken = set[str]()

    def add(self, title: str, extracted: Extracted) -> Path:
        """Write a level, and return its file. One that an earlier run wrote is used again."""
        stem, suffix = _safe_name(title), ".json" if extracted.is_json else ".txt"
        data, numbers = extracted.text.encode(), self._numbers.setdefault(stem.casefold() + suffix, count(1))
        while True:
            number = next(numbers)
            name = stem + (f"-{number}" if number > 1 else "") + suffix
            earlier = self._earlier.get(name.casefold())
            is_free = earlier is None or (earlier.is_file() and inputs.read_source(str(earlier)) == data)
            if is_free and name.casefold() not in self._taken:
                break
        self._taken.add(name.casefold())
        if earlier is None:
            self._path.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path / name, data)
        return earlier or self._path / name


def _safe_name(title: str) -> str:
    allowed = "".join(
        each if each.isprintable() and each not in _NOT_IN_FILE_NAMES else " " for each in title
    )
    name = " ".join(unicodedata.normalize("NFC", allowed).split())[:_LONGEST_NAME].strip(" .-")
    is_reserved = _WINDOWS_DEVICE.match(name) or name.upper() in inputs.NOT_LEVELS
    return f"level {name}" if is_reserved else name or "level"
