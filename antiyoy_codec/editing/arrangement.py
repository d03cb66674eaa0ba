"""Where one piece of land goes beside another, and where the copies of a symmetrical level go."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from antiyoy_codec.board import geometry
from antiyoy_codec.board.board import Board
from antiyoy_codec.board.geometry import Extent, Position, Transform, altitude
from antiyoy_codec.errors import field_error


def beside(first: Collection[Position], second: Collection[Position], side: str, gap: int) -> Position:
    """The shift that puts ``second`` on one side of ``first``, with ``gap`` hexes of sea between.

    The two are centred on one line, and ``second`` slides along it towards ``first``.
    """
    columns = [Extent.of(column for _, column in land) for land in (first, second)]
    heights = [Extent.of(map(altitude, land)) for land in (first, second)]
    right, up = ((sum(ours) - sum(theirs)) // 2 for ours, theirs in (columns, heights))
    sign = 1 if side in ("north", "east") else -1
    if side in ("east", "west"):
        apart = (columns[0].span + columns[1].span + 1) // 2 + gap + 1
        offsets = [(right + sign * step, up) for step in range(apart, -1, -1)]
    else:
        apart = (heights[0].span + heights[1].span + 3) // 4 + gap + 2
        offsets = [(right, up + 2 * sign * step) for step in range(apart, -1, -1)]
    shifts = [((up - right) // 2, right) for right, up in offsets]
    near, edge = set(first), set(first)
    for _ in range(gap + 1):
        edge = {each for at in edge for each in geometry.neighbours(at)} - near
        near |= edge
    # Scattered islands may slide past each other and never meet. Then they stay where they began.
    return next(
        (shift for shift in shifts if not near.isdisjoint(map(geometry.translation(*shift), second))),
        shifts[0],
    )


def linked(first: Board, second: Board, side: str, turn: Transform = lambda at: at) -> Position:
    """The shift that makes ``second``, after ``turn``, touch ``first`` on one side.

    If an islet would keep the kingdoms apart, it is the nearest shift on that side that links them, if any.
    """
    land = list(map(turn, second))
    shift = beside(first, land, side, 0)
    if not (first.provinces and second.provinces) or len(first.islands) == len(second.islands) == 1:
        return shift
    shore = {near for at in _mainland(first) for near in geometry.neighbours(at) if near not in first}
    coast = [turn(at) for at in _mainland(second) if second.is_coast(at)]
    links = {(ours[0] - theirs[0], ours[1] - theirs[1]) for ours in shore for theirs in coast}
    here, there = geometry.middle(first), geometry.middle(land)
    reach = geometry.distance(shift, (here[0] - there[0], here[1] - there[1]))
    for steps, link in sorted((geometry.distance(shift, link), link) for link in links):
        if steps < reach and first.keys().isdisjoint(map(geometry.translation(*link), land)):
            return link
    return shift


def _mainland(board: Board) -> frozenset[Position]:
    """The island with the most provinces; of equals, the largest."""
    seats = {province.seat for province in board.provinces}
    return max(board.islands, key=lambda island: len(island & seats))


class Copies(NamedTuple):
    """How to make a level symmetrical."""

    transforms: Sequence[Transform]
    """For each copy, where it takes a position of the original."""
    bridge: Sequence[Position] = ()
    """The hexes of a vertical axis that must become land, for the original and its copy to touch."""

    def images(self, position: Position) -> set[Position]:
        """The position and its copies."""
        return {position, *(transform(position) for transform in self.transforms)}


def copies(board: Board, symmetry: str, side: str, around: Position | None) -> Copies:
    """The copies about a given hex, or else those that just touch the original on one side."""
    if symmetry == "rotational":
        turn = geometry.rotation(around or (0, 0), 3)
        move = geometry.translation(*(0, 0) if around else linked(board, board, side, turn))
        return Copies([lambda at: move(turn(at))])
    heights = Extent.of(map(altitude, board))
    height = altitude(around) if around else heights.low - 1 if "south" in side else heights.high + 1
    column, bridge = (around[1], []) if around else _vertical_axis(board, west="west" in side)

    def flip_sideways(at: Position) -> Position:
        return at[0] + at[1] - column, 2 * column - at[1]

    def flip_upwards(at: Position) -> Position:
        return height - at[0] - at[1], at[1]

    if symmetry == "double-mirror":
        return Copies([flip_sideways, flip_upwards, lambda at: flip_sideways(flip_upwards(at))], bridge)
    return Copies([flip_sideways], bridge) if side in ("east", "west") else Copies([flip_upwards])


def _vertical_axis(board: Board, *, west: bool) -> tuple[int, list[Position]]:
    """The column to mirror about, and the land to add in it.

    The grid is symmetrical only about the middle of a column, so that column is shared: the land's last if it
    is all neutral, or else the next.
    """
    last = Extent.of(column for _, column in board)[0 if west else 1]
    edge = [tile for tile in board.values() if tile.position[1] == last]
    if all(tile.owner.is_neutral for tile in edge):
        return last, []
    axis = last - 1 if west else last + 1
    return axis, sorted({at for tile in edge for at in geometry.neighbours(tile.position) if at[1] == axis})


def originals(board: Board, plan: Copies) -> set[Position]:
    """The hexes to copy. Of hexes that copies of each other would cover, only one is kept.

    A kingdom's hex goes before any other, and an occupied hex before an empty one.
    """
    kept, covered = set(), set[Position]()
    for tile in sorted(board.values(), key=lambda tile: (tile.owner not in board.kingdoms, tile.is_free)):
        images = plan.images(tile.position)
        if tile.owner in board.kingdoms and (tile.position in covered or len(images) <= len(plan.transforms)):
            cause = (
                f"a copy would cover the {tile.owner} hex {tile.position}; "
                "keep the kingdoms to one side of the axis or centre, and off it"
            )
            raise field_error("cannot-hold", "around", cause)
        if tile.position not in covered:
            kept.add(tile.position)
            covered |= images
    return kept


def bridge(plan: Copies, *, lone_hexes: bool) -> list[Position]:
    """The bridge with its copies. With ``lone_hexes``, only as many of them as do not touch each other."""
    chosen: set[Position] = set()
    for position in plan.bridge:
        grown = chosen | plan.images(position)
        if not lone_hexes or all(len(group) == 1 for group in geometry.connected(grown)):
            chosen = grown
    return sorted(chosen)
