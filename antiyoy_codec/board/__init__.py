"""Hexes, pieces, provinces and the economy, apart from any text format."""

from antiyoy_codec.board.board import Board, Province, Seat, Tile
from antiyoy_codec.board.bounds import Bounds
from antiyoy_codec.board.enums import Colour, Difficulty, GoalKind, HdColour, Owner, Piece, Rank, Size, Stance
from antiyoy_codec.board.geometry import Position, area, distance, neighbours, rectangle
from antiyoy_codec.board.level import Level
from antiyoy_codec.board.selection import Where

__all__ = [
    "Board",
    "Bounds",
    "Colour",
    "Difficulty",
    "GoalKind",
    "HdColour",
    "Level",
    "Owner",
    "Piece",
    "Position",
    "Province",
    "Rank",
    "Seat",
    "Size",
    "Stance",
    "Tile",
    "Where",
    "area",
    "distance",
    "neighbours",
    "rectangle",
]
