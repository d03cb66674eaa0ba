"""``load_manifests``: the mods in some folders, each as the engine reads its mod.json."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

import attrs

from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.files import STDIN, StrPath
from _lintkit.wording import quote
from vcmi_conditions.documents.file_reader import FileReader
from vcmi_conditions.documents.mod_files import absolute
from vcmi_conditions.documents.search import Search, raise_error
from vcmi_conditions.documents.source import WRONG_ENCODING
from vcmi_conditions.english import some_of
from vcmi_conditions.errors import require_type, tuple_of
from vcmi_conditions.mods.manifest import Manifest, folder_problem
from vcmi_conditions.syntax.json_values import member


class ModIdError(ValueError):
    """An id that cannot be given to the mods at hand."""


def load_manifests(*paths: StrPath, mod_id: str | None = None) -> list[Manifest]:
    """Return the mods in these folders or files, with their submods.

    A mod's id is the name of its folder, or ``mod_id`` for a checkout whose folder has another name.
    Each mod.json is read as the engine reads it: as far as its first syntax error.
    Raises ValueError for a ``mod_id`` that no mod can have, or that is given for several.
    """
    require_type(mod_id, str | None, "mod_id")
    return [mod for mod, _ in read_manifests(tuple_of(paths, str | os.PathLike, "paths", "a path"), mod_id)]


def read_manifests(
    paths: Collection[StrPath], mod_id: str | None = None
) -> Iterator[tuple[Manifest, list[Diagnostic]]]:
    """Yield each mod, with the syntax error at which the engine stops reading its mod.json, if any."""
    reader = FileReader()
    found = (path for given in paths for path in Search(given, reader.finder, raise_error).manifests)
    lineages = {
        path: [Path("mod")] if path == STDIN else reader.finder.lineage(absolute(path).parent)
        for path in {os.path.realpath(path): path for path in found}.values()
    }
    if mod_id is not None:
        _require_id_of_one_mod(mod_id, {folders[0] for folders in lineages.values()})
    for path, (top_level, *below) in lineages.items():
        source = reader.read(path)
        stop = [each for each in source.problems if each.rule.severity is Severity.ERROR][:1]
        value = None if stop and stop[0].rule is WRONG_ENCODING else source.parsed.engine_value
        names = [mod_id or top_level.name, *(folder.name for folder in below)]
        skipped = next(filter(None, map(folder_problem, names)), None)
        if not skipped and member(value, "modType") is None:
            skipped = "the engine skips it, as it reads no modType from its mod.json"
        manifest = Manifest.from_json(".".join(name.replace(".", "-") for name in names), value)
        yield attrs.evolve(manifest, skipped=skipped), source.report_problems(stop)


def _require_id_of_one_mod(mod_id: str, top_level_folders: set[Path]) -> None:
    if not mod_id or folder_problem(mod_id):
        raise ModIdError(f"{quote(mod_id)} cannot be the id of a top-level mod")
    if len(top_level_folders) > 1:
        names = some_of(sorted(folder.name for folder in top_level_folders))
        raise ModIdError(f"an id is for one mod, but the input holds {names}")
