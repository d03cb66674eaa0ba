"""The hexes that land may lie on, under a size and a symmetry; and where the finished land is placed."""

from collections.abc import Collection, Sequence

from antiyoy_codec.board.bounds import ORIGINAL_SIZES, SCREENS, Placement
from antiyoy_codec.board.enums import Size
from antiyoy_codec.board.geometry import Extent, Position, Transform, altitude, rotation
from antiyoy_codec.errors import LevelCodeError
from antiyoy_codec.fields.enums import OpenEnum
from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.levels.grids import HexGrid, mask_of
from antiyoy_codec.hd.enums import FIELDS, HD_SIZES, HdSize

Transforms = Sequence[Transform]

_IN_HD: dict[str, HdSize] = dict(zip(Size, map(HdSize, ("small", "normal", "large", "giant")), strict=True))
_PLAYER_COUNTS = {
    "mirror": "a mirror pairs the players off, so it needs an even number of them",
    "double-mirror": "a double mirror makes four like parts, so it needs 4 or 8 players",
    "rotational": "hexes repeat only after a half, a third or a sixth of a turn, so rotational symmetry "
    "needs a number of players that 2 or 3 divides",
}


def transforms(symmetry: str | None, players: int, rules: str) -> list[Transform]:
    """A symmetry about the origin. The first moves nothing; the others take each player to another."""
    turns = [rotation((0, 0), sixths) for sixths in range(6)]
    flips: list[Transform] = [lambda at: (at[0] + at[1], -at[1]), lambda at: (-at[0] - at[1], at[1])]
    # Under Slay rules an axis is sea. An upright one would cut the land in two; a level one does not.
    chosen = {
        None: turns[:1],
        "mirror": [turns[0], flips[rules == "slay"]],
        "double-mirror": [turns[0], *flips, turns[3]],
        "rotational": turns[:: {0: 1, 3: 2}.get(players % 6, 3)],
    }[symmetry]
    if symmetry and players % len(chosen):
        raise GenerationError(f"{_PLAYER_COUNTS[symmetry]}, not {players}")
    if symmetry == "double-mirror" and rules == "slay":
        raise GenerationError("a double mirror needs generic rules, as nobody can own the hexes on its axes")
    return chosen


def whole_field(size: str, to: str, symmetry: Transforms, rules: str) -> HexGrid:
    """The largest grid of a size that is all buildable and on the screen."""
    screen, field = SCREENS[Size(size)], FIELDS[_IN_HD[size]]
    across = field.columns[-1] if to == "hd" else (len(screen.buildable.columns) - 1) // 2
    up = field.altitudes[-1] if to == "hd" else int(screen.rows_that_fit)
    return _grid(Extent(-across, across), Extent(-up, up), symmetry, rules)


def field_around(land: set[Position], symmetry: Transforms, rules: str) -> tuple[HexGrid, int, Position]:
    """A grid that holds the land and its copies; their mask; and the position that became its origin."""
    row, column = (round(sum(at[axis] for at in land) / max(len(land), 1)) for axis in (0, 1))
    dry = {move((at[0] - row, at[1] - column)) for at in land for move in symmetry}
    grid = _grid(Extent.of(at[1] for at in dry), Extent.of(map(altitude, dry)), symmetry, rules)
    return grid, mask_of(cell for at, cell in grid.cell_at.items() if at in dry), (row, column)


def placement(land: Collection[Position], size: str | None, to: str, old_size: OpenEnum | None) -> Placement:
    """The shift and size that centre the land in ``size``, or else move it least from its ``old_size``."""
    sizes = HD_SIZES if to == "hd" else ORIGINAL_SIZES
    try:
        if not size and old_size and isinstance(old_size, HdSize) == (to == "hd"):
            return sizes.grow(land, old_size)
        return sizes.centre(land, (_IN_HD[size] if to == "hd" else Size(size)) if size else None)
    except LevelCodeError as error:
        raise GenerationError(error.diagnostics[0].message) from None


def _grid(columns: Extent, altitudes: Extent, symmetry: Transforms, rules: str) -> HexGrid:
    """The hexes whose copies all lie within these limits. Under Slay rules, none that is its own copy."""
    inside = {
        ((height - column) // 2, column)
        for column in range(columns.low, columns.high + 1)
        for height in range(altitudes.low + (altitudes.low - column) % 2, altitudes.high + 1, 2)
    }
    copies = ({move(position) for move in symmetry} for position in inside)
    kept = (each for each in copies if each <= inside and (rules != "slay" or len(each) == len(symmetry)))
    return HexGrid(set[Position]().union(*kept) or {(0, 0)}, symmetry)
