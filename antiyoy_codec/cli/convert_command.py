"""``antiyoy convert``."""

import argparse
from pathlib import Path

import attrs

from _lintkit import console
from _lintkit.diagnostics import Severity
from _lintkit.files import STDIN, display_name
from _lintkit.wording import plural
from antiyoy_codec.checks import check
from antiyoy_codec.cli import inputs
from antiyoy_codec.codes import LEVELS, dumps
from antiyoy_codec.conversion.formats import convert
from antiyoy_codec.errors import LevelCodeError, refusal


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument("path", metavar="PATH", help="a level code or level JSON, a folder of them, or -")
    parser.add_argument("--to", required=True, choices=("json", *LEVELS))
    parser.add_argument(
        "-o", "--output", metavar="PATH", help="the file to write, or for a folder the folder"
    )
    parser.add_argument(
        "--strict", action="store_true", help="fail, and write nothing, if anything would be lost"
    )
    parser.add_argument("--canonical", action="store_true", help="lay the code out as today's game does")
    console.add_encoding_option(parser)


def run(options: argparse.Namespace) -> int:
    """Convert a file, or every level in a folder, and return the exit status."""
    if options.path != STDIN and Path(options.path).is_dir():
        return _convert_folder(Path(options.path), options)
    console.emit(_converted(options.path, options), options.output)
    return console.OK


def _convert_folder(folder: Path, options: argparse.Namespace) -> int:
    if options.output in (None, STDIN):
        raise console.UsageError("converting a folder needs -o FOLDER")
    batch, written = inputs.Batch(), set[Path]()
    destination = Path(options.output).resolve()
    if destination == folder.resolve():
        raise console.UsageError("-o names the folder itself, whose files would be overwritten; name another")
    found = inputs.level_files([str(folder)], batch.unreadable)
    # What an earlier run wrote into a subfolder is not input.
    is_below = destination.is_relative_to(folder.resolve())
    paths = [path for path in found if not (is_below and Path(path).resolve().is_relative_to(destination))]
    for path in paths:
        with batch.guarding(path):
            target = Path(options.output, Path(path).relative_to(folder))
            target = target.with_suffix(".json" if options.to == "json" else ".txt")
            if target in written:
                raise refusal(
                    "cannot-convert", str(target), "another file of the folder was converted to this name"
                )
            text = _converted(path, options)
            target.parent.mkdir(parents=True, exist_ok=True)
            console.emit(text, str(target))
            written.add(target)
    console.say(f"Converted {len(written):,} of {plural(len(paths), 'file')}.")
    return batch.status


def _converted(path: str, options: argparse.Namespace) -> str:
    level, name = inputs.read_level(path, options.encoding), display_name(path)
    if options.to == "json":
        from antiyoy_codec.conversion.documents import to_json
        from antiyoy_codec.conversion.json_text import format_document

        return format_document(to_json(level))
    with inputs.blaming(path):
        result = convert(level, options.to)
        if options.strict and result.losses:
            raise LevelCodeError(attrs.evolve(each, severity=Severity.ERROR) for each in result.losses)
        code = dumps(result.level, canonical=options.canonical)
    console.show(attrs.evolve(each, file=name) for each in result.losses)
    for each in check(result.level):
        if each.severity is Severity.ERROR:
            console.say(f"{name}: warning: the result will not play ({each.code}): {each.message}")
    return code
