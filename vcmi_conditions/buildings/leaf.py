"""One building in a requirement or a sprite filter."""

from collections.abc import Hashable

from vcmi_conditions.tree import Leaf, Range


def local_name(spelling: str) -> str:
    """Return a name without its ``mod:`` prefix."""
    return spelling.partition(":")[2] or spelling


def building_name(spelling: str) -> str:
    """Return the name in ``[mod:][building.]name``. Names resolve inside one town only."""
    return local_name(spelling).removeprefix("building.")


class Building(Leaf):
    """``Building("fort")``: the town has it. ``core:fort`` and ``building.fort`` are the same leaf."""

    __slots__ = ()

    @property
    def building(self) -> str:
        """The name without any ``mod:`` or ``building.`` prefix."""
        return building_name(self.name)

    def _comparison_key(self) -> Hashable:
        return (self.building, self.fields.canonical()) if self.fields else self.building

    def ranges(self) -> tuple[Range, ...]:
        """Return a claim that no other building bears on, as a map can give a town any of them."""
        return (Range(("built", self.building), 1),)

    def describe(self, holds: bool = True) -> str:
        """Return a clause such as ``fort is built``."""
        return f"{self.name} is {'built' if holds else 'not built'}"
