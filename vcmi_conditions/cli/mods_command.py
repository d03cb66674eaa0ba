"""``vcmi-conditions mods``: the load order of a set of mods, and why the others do not load."""

import argparse
from collections.abc import Collection, Iterator

import attrs

from _lintkit import console
from _lintkit.arguments import Paths
from _lintkit.files import STDIN
from _lintkit.wording import did_you_mean, plural, quote, series
from vcmi_conditions.cli.inputs import emit_lines
from vcmi_conditions.documents.manifest_reader import ModIdError, read_manifests
from vcmi_conditions.documents.mod_files import MANIFEST, absolute
from vcmi_conditions.documents.mod_finder import ModFinder
from vcmi_conditions.english import some_of
from vcmi_conditions.mods.leaf import parse_version
from vcmi_conditions.mods.manifest import DEFAULT_LANGUAGE, LANGUAGES, Manifest
from vcmi_conditions.mods.resolution import Resolution


def configure(parser: argparse.ArgumentParser) -> None:
    summary = "a mod.json, a mod, or a folder of mods"
    parser.add_argument("paths", nargs="+", action=Paths, metavar="PATH", help=summary)
    summary = "another mod or folder of mods, whose own failures do not count; may be repeated"
    parser.add_argument("--with", dest="context", action=Paths, default=[], metavar="PATH", help=summary)
    summary = "the mod's id, if the folder of its checkout has another name"
    parser.add_argument("--id", metavar="ID", help=summary)
    summary = "switch on a mod, even one that is not on the disk, or set its version; may be repeated"
    parser.add_argument("--mod", action="append", default=[], type=_mod, metavar="ID[=VERSION]", help=summary)
    summary = "turn a mod off, with its submods; may be repeated"
    parser.add_argument("--without", action="append", default=[], type=str.lower, metavar="ID", help=summary)
    summary = "the version of VCMI, such as 1.7.5"
    parser.add_argument("--engine", type=_version, metavar="VERSION", help=summary)
    summary = f"the player's language, which decides the translations that load (default: {DEFAULT_LANGUAGE})"
    parser.add_argument("--language", type=_language, default=DEFAULT_LANGUAGE, metavar="NAME", help=summary)
    summary = "for a mod named alone, let a dependency that is not on the disk be a failure too"
    parser.add_argument("--strict", action="store_true", help=summary)
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    cut_short: list[str] = []
    try:
        own = _read(options.paths, options.id, cut_short)
    except ModIdError as error:
        raise console.UsageError(f"--id: {error}") from None
    # A checkout takes the place of the installed copy of the same mod.
    others = _read(options.context, None, cut_short) if options.context else {}
    others = {name: mod for name, mod in others.items() if mod.top_level not in own and name not in own}
    mods = others | own
    for extra in options.mod:
        known = mods.get(extra.id, extra)
        mods[extra.id] = attrs.evolve(known, version=extra.version or known.version, keep_disabled=False)
    for name in options.without:
        if name not in mods:
            raise console.UsageError(f"--without: there is no mod {quote(name)}{did_you_mean(name, mods)}")
    off = tuple(f"{name}." for name in options.without)
    active = {name: mod for name, mod in mods.items() if not f"{name}.".startswith(off)}
    result = Resolution(active.values(), options.engine, options.language, mods.keys() - active.keys())
    unchecked = result.lacking if _is_one_mod(options) and not options.strict else {}
    failures = [name for name in result.failed if name not in unchecked and name not in others]
    lines = [*_lines(result, unchecked, cut_short), _summary(result, len(active), unchecked, cut_short)]
    emit_lines(lines, options.output)
    if advice := _advice(result, own, has_id=bool(options.id)):
        console.say(advice)
    return console.BAD_INPUT if failures else console.OK


def _read(paths: Collection[str], mod_id: str | None, cut_short: list[str]) -> dict[str, Manifest]:
    """Return the mods by id. Those whose mod.json has a syntax error are added to ``cut_short``."""
    mods: dict[str, Manifest] = {}
    for mod, errors in read_manifests(paths, mod_id):
        console.show(errors)
        cut_short += [mod.id] if errors else []
        if mods.setdefault(mod.id, mod) is not mod:
            raise console.UsageError(f"two mods have the id {quote(mod.id)}, which is their folder's name")
    if not mods:
        raise console.UsageError(f"there is no mod.json in {series(paths, 'or')}")
    return mods


def _is_one_mod(options: argparse.Namespace) -> bool:
    """True if the input is a mod alone. Any other is taken for all the mods that a player has."""
    if len(options.paths) > 1 or options.context or options.paths[0] == STDIN:
        return False
    path = absolute(options.paths[0])
    return path.is_file() or ModFinder().find(path, MANIFEST) is not None


def _lines(result: Resolution, unchecked: dict[str, list[str]], cut_short: list[str]) -> Iterator[str]:
    for number, name in enumerate(result.order, 1):
        yield f"{number}. {name}"
    for name, reasons in result.switched_off.items():
        yield f"{name} stays switched off: {'; '.join(reasons)}"
    for name, reasons in result.failed.items():
        if name in unchecked:
            yield f"{name} is not checked: it needs {some_of(unchecked[name])}, not on the disk"
        else:
            yield from (f"{name}: {reason}" for reason in reasons)
    for name, other in result.conflicting_pairs():
        yield f"{name} conflicts with {other}, yet the engine loads both, as they are decided in one round"
    for name in filter(result.order.__contains__, cut_short):
        yield f"{name} loads, but without what follows the syntax error in its mod.json"


def _summary(result: Resolution, count: int, unchecked: Collection[str], cut_short: list[str]) -> str:
    counts = [plural(count, "mod")]
    if result.switched_off:
        counts.append(f"{len(result.switched_off):,} switched off")
    if unchecked:
        counts.append(f"{len(unchecked):,} not checked")
    if failures := len(result.failed) - len(unchecked):
        verdict = f"{failures:,} would not load"
    elif unchecked or cut_short or any(result.conflicting_pairs()):
        verdict = "none fails to load"
    else:
        verdict = "everyone is satisfied"
    return f"{', '.join(counts)}: {verdict}."


def _advice(result: Resolution, own: dict[str, Manifest], *, has_id: bool) -> str | None:
    """Return how to supply the mods that are not on the disk, if any are needed."""
    submods = {name.partition(".")[2] for name, mod in own.items() if mod.parent}
    for name in sorted({name for mod in own.values() for name in mod.depends}):
        top_level, _, submod = name.partition(".")
        if submod in submods and top_level not in result.on_disk and not has_id:
            return f"If this is a checkout of the mod {top_level}, add --id {top_level}."
    absent = sorted({each for name in result.lacking if name in own for each in result.lacking[name]})
    return f"Add {some_of(absent)} with --with PATH, or with --mod ID." if absent else None


def _version(text: str) -> str:
    if parse_version(text) is None:
        raise argparse.ArgumentTypeError(f"{quote(text)} is not one to three numbers, such as 1.7.5")
    return text


def _language(text: str) -> str:
    if text.lower() not in LANGUAGES:
        raise argparse.ArgumentTypeError(f"VCMI has no language {quote(text)}{did_you_mean(text, LANGUAGES)}")
    return text.lower()


def _mod(text: str) -> Manifest:
    name, has_version, version = text.partition("=")
    return Manifest(name, _version(version) if has_version else None)
