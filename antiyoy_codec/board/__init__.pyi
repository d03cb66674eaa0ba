from .about import About as About
from .board import Board as Board, Province as Province, Seat as Seat, Tile as Tile
from .bounds import Bounds as Bounds
from .enums import (
    Colour as Colour,
    Difficulty as Difficulty,
    GoalKind as GoalKind,
    HdColour as HdColour,
    Owner as Owner,
    Piece as Piece,
    Rank as Rank,
    Size as Size,
    Stance as Stance,
)
from .geometry import (
    Position as Position,
    area as area,
    distance as distance,
    neighbours as neighbours,
    rectangle as rectangle,
)
from .level import Level as Level, Where as Where
