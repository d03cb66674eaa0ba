"""``LevelMaker``: makes any number of candidate levels from the same land and settings."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from _lintkit.progress import Progress, silent
from antiyoy_codec.board import Position, geometry
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.levels import assembly, fields, grids
from antiyoy_codec.generators.levels.generic_provinces import Starts
from antiyoy_codec.generators.levels.search import Search


class Candidate(NamedTuple):
    """A level, and how many attempts the search for its starts took."""

    level: AnyLevel
    attempts: int


class LevelMaker(NamedTuple):
    """All that a level is made from. ``dry`` is the given land, if any, on a grid centred on ``origin``."""

    search: Search
    dry: int
    origin: Position
    to: str
    old_size: Any
    money: int
    trees: float

    def candidate(self, progress: Progress) -> Candidate:
        """Return a new level with equal shares of land. Raises GenerationError if none is found."""
        starts, seats = self.search.run(self.dry, progress), self.seats()
        self.search.rng.shuffle(seats)
        return Candidate(self.level(starts, seats, equal=True), starts.attempts)

    def more_candidates(self) -> Iterator[Candidate]:
        """Yield candidates until the search fails, as it may on difficult land."""
        with suppress(GenerationError):
            while True:
                yield self.candidate(silent)

    def seats(self) -> list[Any]:
        """Return the players' colours, in turn order."""
        return [*assembly.COLOURS[self.to][: self.search.players]]

    def level(self, starts: Starts, seats: list[Any], *, equal: bool) -> AnyLevel:
        """Return the level with these starts. Land that came from a level is all kept."""
        search = self.search
        shared_out = self._positions(starts.land)
        other_land = self._positions(self.dry & ~starts.land) if search.source == "level" else []
        shift, size = fields.placement(shared_out + other_land, search.size, self.to, self.old_size)
        contents = assembly.contents(search.grid, starts, seats, search.rules, self.trees, search.rng, equal)
        hexes = [(at, *each) for at, each in zip(shared_out, contents, strict=True)]
        hexes = assembly.with_other_land(hexes, other_land, self.to, search.rules)
        hexes = [(geometry.translation(*shift)(at), owner, piece) for at, owner, piece in hexes]
        return assembly.assemble(hexes, size, self.to, search.rules, self.money, search.rng)

    def _positions(self, mask: int) -> list[Position]:
        move = geometry.translation(*self.origin)
        return [move(self.search.grid.positions[cell]) for cell in grids.cells(mask)]
