"""VCMI's allOf/anyOf/noneOf condition trees: read, check, reason about and rewrite them."""

TYPE_CHECKING = False  # Importing typing would delay the point from which the command handles Ctrl-C.
if TYPE_CHECKING:
    from _lintkit.diagnostics import Diagnostic, Severity
    from vcmi_conditions import standard
    from vcmi_conditions.buildings.leaf import Building
    from vcmi_conditions.buildings.planning import Step
    from vcmi_conditions.buildings.requirements import TownBuilding
    from vcmi_conditions.buildings.town import Town
    from vcmi_conditions.checks.checker import check
    from vcmi_conditions.checks.fixing import Fixed, fix
    from vcmi_conditions.documents.document import Document, Entry
    from vcmi_conditions.documents.file_reader import load_document, save_document
    from vcmi_conditions.documents.loading import from_json, loads
    from vcmi_conditions.documents.workspace import load_manifests, load_towns
    from vcmi_conditions.english import explain
    from vcmi_conditions.errors import ConditionError
    from vcmi_conditions.logic.changes import smallest_changes
    from vcmi_conditions.logic.evaluation import evaluate, predicate
    from vcmi_conditions.logic.reasoning import equivalent, witness
    from vcmi_conditions.logic.simplification import simplify
    from vcmi_conditions.mods.leaf import Mod
    from vcmi_conditions.mods.manifest import Manifest
    from vcmi_conditions.mods.resolution import unmet
    from vcmi_conditions.objectives.header import Event, MapHeader
    from vcmi_conditions.objectives.leaf import Objective
    from vcmi_conditions.objectives.messages import Text
    from vcmi_conditions.objectives.outcomes import Outcome, judge
    from vcmi_conditions.objectives.placed_objects import PlacedObject
    from vcmi_conditions.objectives.state import GameState, MapObject, Player
    from vcmi_conditions.syntax.trees import to_json
    from vcmi_conditions.syntax.writer import dumps
    from vcmi_conditions.tree import AllOf, AnyOf, Leaf, NoneOf, Range, Tree
else:
    from _lintkit.lazy import lazy_getattr

    _MODULES = {
        "_lintkit.diagnostics": "Diagnostic Severity",
        ".": "standard",
        ".buildings.leaf": "Building",
        ".buildings.planning": "Step",
        ".buildings.requirements": "TownBuilding",
        ".buildings.town": "Town",
        ".checks.checker": "check",
        ".checks.fixing": "Fixed fix",
        ".documents.document": "Document Entry",
        ".documents.file_reader": "load_document save_document",
        ".documents.loading": "from_json loads",
        ".documents.workspace": "load_manifests load_towns",
        ".english": "explain",
        ".errors": "ConditionError",
        ".logic.changes": "smallest_changes",
        ".logic.evaluation": "evaluate predicate",
        ".logic.reasoning": "equivalent witness",
        ".logic.simplification": "simplify",
        ".mods.leaf": "Mod",
        ".mods.manifest": "Manifest",
        ".mods.resolution": "unmet",
        ".objectives.header": "Event MapHeader",
        ".objectives.leaf": "Objective",
        ".objectives.messages": "Text",
        ".objectives.outcomes": "Outcome judge",
        ".objectives.placed_objects": "PlacedObject",
        ".objectives.state": "GameState MapObject Player",
        ".syntax.trees": "to_json",
        ".syntax.writer": "dumps",
        ".tree": "AllOf AnyOf Leaf NoneOf Range Tree",
    }
    __getattr__ = lazy_getattr(__name__, _MODULES)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "AllOf",
    "AnyOf",
    "Building",
    "ConditionError",
    "Diagnostic",
    "Document",
    "Entry",
    "Event",
    "Fixed",
    "GameState",
    "Leaf",
    "Manifest",
    "MapHeader",
    "MapObject",
    "Mod",
    "NoneOf",
    "Objective",
    "Outcome",
    "PlacedObject",
    "Player",
    "Range",
    "Severity",
    "Step",
    "Text",
    "Town",
    "TownBuilding",
    "Tree",
    "check",
    "dumps",
    "equivalent",
    "evaluate",
    "explain",
    "fix",
    "from_json",
    "judge",
    "load_document",
    "load_manifests",
    "load_towns",
    "loads",
    "predicate",
    "save_document",
    "simplify",
    "smallest_changes",
    "standard",
    "to_json",
    "unmet",
    "witness",
]
