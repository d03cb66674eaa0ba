"""The names in a lone file that ``check`` can neither confirm nor reject."""

from collections.abc import Iterator

from vcmi_conditions.buildings.library import IDS
from vcmi_conditions.checks.objective_types import unchecked_name
from vcmi_conditions.checks.objectives import MapContext, ObjectiveInMap
from vcmi_conditions.checks.town_analysis import TownAnalysis
from vcmi_conditions.documents.document import Document
from vcmi_conditions.documents.file_groups import FileGroup
from vcmi_conditions.documents.source import Source
from vcmi_conditions.documents.town_merging import TownMerger
from vcmi_conditions.documents.tree_locations import LEAVES
from vcmi_conditions.errors import require_type
from vcmi_conditions.objectives.leaf import Objective
from vcmi_conditions.syntax.trees import read_tree


def unchecked_names(document: Document) -> list[str]:
    """Return the names that ``check`` passes over, because only another file or mod could define them."""
    require_type(document, Document, "document")
    sources = document._source, *document._source.scenarios.values()
    return list(dict.fromkeys(name for source in sources for name in _names_in(source)))


def _names_in(source: Source) -> Iterator[str]:
    merger = TownMerger([FileGroup.of_file(source)])
    towns = [TownAnalysis(each, merger.relations) for each in merger.towns(unpatched_too=True)]
    yield from (use.name for each in towns if each.merged.lacking for use in each.unknown_names)
    context = MapContext(source)
    for location in source.locations:
        tree = read_tree(location.value, LEAVES[location.kind], []) if location.kind in LEAVES else None
        for leaf in () if tree is None else tree.leaves():
            if isinstance(leaf, Objective) and leaf._definition.in_engine:
                if name := unchecked_name(ObjectiveInMap(leaf, leaf._definition, context)):
                    yield name
            elif location.kind in ("building", "generic") and not towns and leaf.name not in IDS:
                yield leaf.name
