"""The field that a level's land lies in: its size in each format, its place, and its symmetry."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from antiyoy_codec.board import bounds
from antiyoy_codec.board.enums import Size
from antiyoy_codec.board.geometry import Extent, Position, Transform, altitude, rotation
from antiyoy_codec.generators.errors import GenerationError
from antiyoy_codec.generators.levels.grids import HexGrid, mask_of
from antiyoy_codec.hd.enums import FIELDS, HdSize

_HD_SIZES = dict(zip(Size, (HdSize.SMALL, HdSize.NORMAL, HdSize.LARGE, HdSize.GIANT), strict=True))

# The classic game's own maps start 26 rows up, where even the tallest stays inside its array of hexes.
_LOWEST_ALTITUDE = 52


class Field(NamedTuple):
    """A grid, the position that its origin has in the level, and the level's size."""

    grid: HexGrid
    origin: Position
    size: Size | HdSize


def whole_field(size: Size, to: str, symmetry: Sequence[Transform], rules: str) -> Field:
    """The largest field of a size that is all buildable and on the screen."""
    if to == "hd":
        limits = FIELDS[_HD_SIZES[size]]
        across, up = (Extent(each[0], each[-1]) for each in (limits.columns, limits.altitudes))
        return Field(_grid(across, up, symmetry, rules), (0, 0), _HD_SIZES[size])
    screen = bounds.SCREENS[size]
    columns, half_rows = (len(screen.buildable.columns) - 1) // 2, int(screen.rows_that_fit)
    column = screen.buildable.columns[columns]
    origin = (_LOWEST_ALTITUDE + half_rows - column) // 2, column
    return Field(
        _grid(Extent(-columns, columns), Extent(-half_rows, half_rows), symmetry, rules), origin, size
    )


def field_around(
    land: Collection[Position], size: Size | None, to: str, symmetry: Sequence[Transform], rules: str
) -> tuple[Field, int]:
    """A field for the land and its copies, and their mask. They are moved only if the size demands it."""
    row, column = (round(sum(axis) / len(land)) for axis in zip(*land, strict=True))
    centred = {move((at[0] - row, at[1] - column)) for at in land for move in symmetry}
    span = bounds.row_span(centred)
    limits: dict[Size | HdSize, bounds.Bounds] = {}
    if to == "hd":
        limits |= {each: FIELDS[each] for each in ([_HD_SIZES[size]] if size else HdSize)}
    for name, screen in bounds.SCREENS.items() if to != "hd" else ():
        if size in (None, name) and span <= (screen.rows_at_most if size else screen.rows_that_fit):
            limits[name] = screen.buildable
    for each, limit in limits.items():
        if origin := limit.shift_to_fit(centred, near=(row, column)):
            columns, heights = [at[1] for at in centred], list(map(altitude, centred))
            grid = _grid(Extent.of(columns), Extent.of(heights), symmetry, rules)
            return Field(grid, origin, each), mask_of(
                grid.cell_at[at] for at in centred if at in grid.cell_at
            )
    raise GenerationError(f"the land does not fit a {to} level of {f'size {size}' if size else 'any size'}")


def _grid(columns: Extent, heights: Extent, symmetry: Sequence[Transform], rules: str) -> HexGrid:
    """The hexes whose copies all lie within these columns and altitudes."""
    inside = {
        ((height - column) // 2, column)
        for column in range(columns.low, columns.high + 1)
        for height in range(heights.low, heights.high + 1)
        if (height - column) % 2 == 0
    }
    # A hex that is its own copy can be nobody's, so under Slay rules it is left out.
    fewest = len(symmetry) if rules == "slay" else 1
    copies = ({move(position) for move in symmetry} for position in inside)
    kept = set[Position]().union(*(each for each in copies if each <= inside and len(each) >= fewest))
    return HexGrid(kept or {(0, 0)}, symmetry)


def transforms(symmetry: str | None, players: int, rules: str) -> list[Transform]:
    """A symmetry about the origin. Each transform but the first takes every player's land to another's."""
    order = {None: 1, "mirror": 2, "double-mirror": 4}.get(symmetry) or max(
        (order for order in (2, 3, 6) if players % order == 0), default=2
    )
    if symmetry and players % order:
        raise GenerationError(f"{_PLAYER_COUNTS[symmetry]}, not {players}")
    # Under Slay rules an axis is sea. An upright axis runs through a whole column and cuts the land in two,
    # while a level one runs through every other column.
    if symmetry == "mirror":
        return [rotation((0, 0), 0), _top_to_bottom if rules == "slay" else _left_to_right]
    if symmetry == "double-mirror":
        if rules == "slay":
            raise GenerationError(
                "under Slay rules the axes of a double mirror would be sea, and cut the land in two; "
                "try generic rules or another symmetry"
            )
        return [rotation((0, 0), 0), _left_to_right, _top_to_bottom, rotation((0, 0), 3)]
    return [rotation((0, 0), sixths) for sixths in range(0, 6, 6 // order)]


_PLAYER_COUNTS = {
    "mirror": "a mirror pairs the players off, so it needs an even number of them",
    "double-mirror": "a double mirror makes four like parts, so it needs 4 or 8 players",
    "rotational": "hexes repeat only after a half, a third or a sixth of a turn, so rotational symmetry "
    "needs a number of players that 2 or 3 divides",
}


def _left_to_right(position: Position) -> Position:
    return position[0] + position[1], -position[1]


def _top_to_bottom(position: Position) -> Position:
    return -position[0] - position[1], position[1]
