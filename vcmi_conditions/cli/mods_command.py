"""``vcmi-conditions mods``."""

import argparse
from collections.abc import Iterator

import attrs

from _lintkit import console
from _lintkit.arguments import Paths
from _lintkit.wording import did_you_mean, plural, quote
from vcmi_conditions.cli.inputs import emit_lines
from vcmi_conditions.documents.workspace import read_manifests
from vcmi_conditions.mods.leaf import parse_version
from vcmi_conditions.mods.manifest import Manifest
from vcmi_conditions.mods.resolution import Resolution


def configure(parser: argparse.ArgumentParser) -> None:
    summary = "a mod.json, a mod, or a folder of mods"
    parser.add_argument("paths", nargs="+", action=Paths, metavar="PATH", help=summary)
    summary = "switch on a mod, even one that is not on the disk, or set its version; may be repeated"
    parser.add_argument("--mod", action="append", default=[], type=_mod, metavar="ID[=VERSION]", help=summary)
    summary = "turn a mod off, with its submods; may be repeated"
    parser.add_argument("--without", action="append", default=[], type=str.lower, metavar="ID", help=summary)
    summary = "the version of VCMI, such as 1.7.5"
    parser.add_argument("--engine", type=_version, metavar="VERSION", help=summary)
    console.add_output_option(parser)


def run(options: argparse.Namespace) -> int:
    mods: dict[str, Manifest] = {}
    cut_short = []
    for mod, errors in read_manifests(options.paths):
        console.show(errors)
        cut_short += [mod.id] if errors else []
        if mods.setdefault(mod.id, mod) is not mod:
            raise console.UsageError(f"two mods have the id {quote(mod.id)}, which is their folder's name")
    if not mods:
        raise console.UsageError("there is no mod.json in the input")
    for extra in options.mod:
        known = mods.get(extra.id, extra)
        mods[extra.id] = attrs.evolve(known, version=extra.version or known.version, keep_disabled=False)
    for name in options.without:
        if name not in mods:
            raise console.UsageError(f"--without: there is no mod {quote(name)}{did_you_mean(name, mods)}")
    off = tuple(f"{name}." for name in options.without)
    active = [mod for mod in mods.values() if not f"{mod.id}.".startswith(off)]
    result = Resolution(active, options.engine)
    emit_lines(_lines(result, len(active), cut_short), options.output)
    return console.BAD_INPUT if result.failed else console.OK


def _lines(result: Resolution, count: int, cut_short: list[str]) -> Iterator[str]:
    for name, reasons in result.switched_off.items():
        yield f"{name} stays switched off: {'; '.join(reasons)}"
    for name, reasons in result.failed.items():
        yield from (f"{name}: {reason}" for reason in reasons)
    conflicts = list(result.conflicting_pairs())
    for name, other in conflicts:
        yield f"{name} conflicts with {other}, yet the engine loads both, as neither loads before the other"
    cut_short = [name for name in cut_short if name in result.loaded]
    for name in cut_short:
        yield f"{name} loads, but without what follows the syntax error in its mod.json"
    verdict = "none fails to load" if conflicts or cut_short else "everyone is satisfied"
    verdict = f"{len(result.failed):,} would not load" if result.failed else verdict
    off = f", {len(result.switched_off):,} switched off" if result.switched_off else ""
    yield f"{plural(count, 'mod')}{off}: {verdict}."


def _version(text: str) -> str:
    if parse_version(text) is None:
        raise argparse.ArgumentTypeError(f"{quote(text)} is not one to three numbers, such as 1.7.5")
    return text


def _mod(text: str) -> Manifest:
    name, has_version, version = text.partition("=")
    return Manifest(name, _version(version) if has_version else None)
