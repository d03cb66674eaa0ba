"""The edits that move the land and keep its shape. ``Level``'s methods describe each."""

from collections.abc import Callable
from typing import Any

from antiyoy_codec.board import Board, Level, Position, geometry
from antiyoy_codec.board.geometry import Transform
from antiyoy_codec.board.names import Direction
from antiyoy_codec.comparison.requests import Request, Result
from antiyoy_codec.fields.types import INTEGER, POSITION, one_of


def shift(level: Level, rows: int = 0, columns: int = 0, east: int = 0) -> Result:
    along_axes = geometry.translation(INTEGER.accept(rows, "rows"), INTEGER.accept(columns, "columns"))
    sideways = geometry.sideways((each.position for each in level.land), INTEGER.accept(east, "east"))
    return _moved(level, lambda at: along_axes(sideways(at)))


def mirror(level: Level, direction: str = "horizontal") -> Result:
    vertical = one_of(direction, Direction, "direction") == "vertical"
    return _moved_in_place(level, lambda board: geometry.reflection(board, vertical=vertical))


def rotate(level: Level, sixths: int = 1, around: Position | None = None) -> Result:
    steps = INTEGER.accept(sixths, "sixths")
    if around is not None:
        return _moved(level, geometry.rotation(POSITION.accept(around, "around"), steps))
    return _moved_in_place(level, lambda board: geometry.rotation(geometry.middle(board), steps))


def fit(level: Level, size: object = None) -> Result:
    chosen = None if size is None else level._field_type("size").accept(size, "size")
    shift, fitting = level._sizes.centre(level.board, chosen)
    return Result(level._only_at(level.board)._placed(shift, fitting), Request(geometry.translation(*shift)))


def _moved(level: Level, transform: Transform) -> Result:
    return Result(level._moved(transform), Request(transform))


def _moved_in_place(level: Any, transform_for: Callable[[Board], Transform]) -> Result:
    """Flip or turn the land where it lies, and then shift it and grow the size as little as makes it fit.

    The result remembers that shift and the old size, and the next flip or turn first undoes them. Otherwise
    they would add up, and six turns would not give the same level.
    """
    earlier_shift, size, first_land = level._refitting or ((0, 0), level.size, level.board.keys())
    back = geometry.translation(-earlier_shift[0], -earlier_shift[1])
    unfitted = level._placed(back((0, 0)), size)
    transform = transform_for(unfitted.board)
    shift, fitting = level._sizes.refit(first_land, list(map(transform, unfitted.board)), size)
    forth = geometry.translation(*shift)
    moved = unfitted._moved(transform)._placed(shift, fitting)
    object.__setattr__(moved, "_refitting", (shift, size, tuple(first_land)))
    return Result(moved, Request(lambda at: forth(transform(back(at)))))
