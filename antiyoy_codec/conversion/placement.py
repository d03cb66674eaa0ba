"""Centring the land in the smallest map size of the other game. Both games use the same axes."""

from antiyoy_codec.board import Board, Position, Size
from antiyoy_codec.board.bounds import SCREENS, row_span, smallest_size
from antiyoy_codec.board.geometry import Extent, altitude
from antiyoy_codec.errors import LevelCodeError, field_error
from antiyoy_codec.hd.enums import FIELDS, HdSize

_LOWEST_ROW = 25
"""The row where the original game's own maps begin. The land is centred in the area above it."""


def in_hd(board: Board) -> tuple[Position, HdSize]:
    """Return the shift and size for HD, whose field is centred on (0, 0)."""
    centred = _shift_to(board, column=0, height=0)
    for size, field in FIELDS.items():
        if shift := field.shift_to_fit(board.keys(), near=centred):
            return shift, size
    raise _too_large(board, "HD's largest fields are 35 columns by 50 rows, and 59 by 31")


def in_original(board: Board) -> tuple[Position, Size]:
    """Return the shift and size for a classic or legacy code. That game does not centre land sideways."""
    if size := smallest_size(board.keys(), may_shift=True):
        screen = SCREENS[size]
        centred = _shift_to(
            board, (screen.buildable.columns[-1] + 1) // 2, int(2 * _LOWEST_ROW + screen.rows_that_fit)
        )
        if shift := screen.buildable.shift_to_fit(board.keys(), near=centred):
            return shift, size
    raise _too_large(board, "the original game's largest field is 40 columns by 58.5 rows")


def _shift_to(board: Board, column: int, height: int) -> Position:
    right = column - sum(Extent.of(each for _, each in board)) // 2
    return (height - sum(Extent.of(map(altitude, board))) // 2 - right) // 2, right


def _too_large(board: Board, limit: str) -> LevelCodeError:
    width = Extent.of(column for _, column in board).span + 1
    cause = f"it is too wide or too tall, at {width:,} columns by {row_span(board.keys()):g} rows; {limit}"
    return field_error("cannot-convert", "land", cause)
