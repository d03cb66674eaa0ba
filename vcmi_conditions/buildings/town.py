"""A town: its buildings after merging and inheritance, and what can be built in it."""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

import attrs

from _lintkit.wording import did_you_mean, quote
from vcmi_conditions.buildings.leaf import Building, building_name
from vcmi_conditions.buildings.planning import Planner, Step
from vcmi_conditions.buildings.requirements import Requirements, TownBuilding
from vcmi_conditions.errors import check_field_types, condition_error, require_type, tuple_of
from vcmi_conditions.tree import Tree

_FROM_THE_START = frozenset({"villageHall"})


@attrs.frozen(slots=False, field_transformer=check_field_types)
class Town:
    """A faction's buildings by name, and the filters that pick its sprite on the map.

    ``whole`` is false if some of the town's files were not given, so that a name it lacks may yet exist.
    """

    name: str
    buildings: Mapping[str, TownBuilding] = attrs.field(hash=False)
    filters: Mapping[str, Tree[Building]] = attrs.field(factory=dict, hash=False)
    whole: bool = True

    def __attrs_post_init__(self) -> None:
        require_type(self.buildings, Mapping, "buildings", "a mapping of names to TownBuilding values")
        tuple_of(self.buildings.values(), TownBuilding, "buildings", "a list of TownBuilding values")
        require_type(self.filters, Mapping, "filters", "a mapping of names to trees")

    def can_build(self, name: str, built: Collection[str]) -> bool:
        """True if the engine lets a building be built in a town that has the buildings ``built``.

        A building that is there counts only while its own requirements hold, and an unknown name holds.
        The village hall is always there.
        """
        require_type(name, str, "name")
        standing = set(tuple_of(built, str, "built", "a list of names"))
        return self._requirements.allows(self._known(name), standing | _FROM_THE_START)

    def plan(self, target: str | Iterable[str], built: Collection[str] = ()) -> list[Step]:
        """Return a build order that reaches the target, or all of several, without a needless step.

        Raises ConditionError, saying why, if there is none.
        """
        targets = [target] if isinstance(target, str) else tuple_of(target, str, "target", "a list of names")
        built = sorted(tuple_of(built, str, "built", "a list of names"))
        standing = _FROM_THE_START.union(map(self._known if self.whole else building_name, built))
        return Planner(self._requirements).steps(list(map(self._known, targets)), set(standing))

    def _known(self, spelling: str) -> str:
        name = spelling if spelling in self.buildings else building_name(spelling)
        if name not in self.buildings:
            message = f"{self.name} has no building {quote(name)}{did_you_mean(name, self.buildings)}"
            raise condition_error("unknown-building", message)
        return name

    @cached_property
    def _requirements(self) -> Requirements:
        return Requirements(self.buildings, whole=self.whole)
