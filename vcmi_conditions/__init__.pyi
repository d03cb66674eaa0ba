from . import standard as standard
from .buildings.leaf import Building as Building
from .buildings.planning import Step as Step
from .buildings.requirements import TownBuilding as TownBuilding
from .buildings.town import Town as Town
from .checks.checker import check as check
from .checks.fixing import Fixed as Fixed, fix as fix
from .checks.unchecked import unchecked_names as unchecked_names
from .documents.document import Document as Document, Entry as Entry
from .documents.dumping import dumps as dumps, to_json as to_json
from .documents.file_reader import load_document as load_document, save_document as save_document
from .documents.loading import from_json as from_json, loads as loads
from .documents.manifest_reader import load_manifests as load_manifests
from .documents.workspace import load_towns as load_towns
from .english import explain as explain
from .errors import ConditionError as ConditionError, Diagnostic as Diagnostic, Severity as Severity
from .evaluation import evaluate as evaluate, smallest_changes as smallest_changes
from .logic.evaluation import predicate as predicate
from .logic.reasoning import equivalent as equivalent, witness as witness
from .logic.simplification import simplify as simplify
from .mods.leaf import Mod as Mod
from .mods.manifest import Manifest as Manifest
from .mods.resolution import load_order as load_order, unmet as unmet
from .objectives.leaf import Objective as Objective
from .objectives.map_header import Event as Event, MapHeader as MapHeader
from .objectives.messages import Text as Text
from .objectives.outcomes import Outcome as Outcome, judge as judge
from .objectives.placed_objects import PlacedObject as PlacedObject
from .objectives.state import GameState as GameState, MapObject as MapObject, Player as Player
from .tree import AllOf as AllOf, AnyOf as AnyOf, Leaf as Leaf, NoneOf as NoneOf, Range as Range, Tree as Tree
