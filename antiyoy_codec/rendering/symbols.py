"""The drawings of pieces, units and marks. A piece or unit extends ``HALF_SIZE`` from its centre."""

import math

from _lintkit.diagnostics import Severity
from antiyoy_codec.board import Piece, Rank
from antiyoy_codec.rendering.contents import UNKNOWN_PIECE, UNKNOWN_RANK, PieceOrUnit
from antiyoy_codec.rendering.grid import hexagon
from antiyoy_codec.rendering.marks import MarkKind
from antiyoy_codec.rendering.palette import DARK, LIGHT, MARK_COLOURS, Rgb
from antiyoy_codec.rendering.shapes import Line, Point, Polygon, Symbol, TextShape, rectangle

HALF_SIZE = 17

_GOLD = Rgb.of(0xFFCB3D)
_STEEL = Rgb.of(0xC9D2D9)
_SLATE = Rgb.of(0x3A3F4D)
_SKIN = Rgb.of(0xF6D9B8)
_WOOD = Rgb.of(0xA9743F)
_ROOF = Rgb.of(0xDD5B3F)
_PINE = Rgb.of(0x24794B)
_PALM = Rgb.of(0xA4DE55)
_UNKNOWN = Rgb.of(0xFF5CE1)
_OUTLINE = 1.5


def _points(text: str) -> list[Point]:
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]


def _solid(fill: Rgb, outline: str) -> Polygon:
    return Polygon(_points(outline), fill, DARK, _OUTLINE)


def _mirrored(fill: Rgb, right_half: str) -> Polygon:
    """A symmetric figure, from the points of its right half."""
    half = _points(right_half)
    return Polygon(half + [(-x, y) for x, y in reversed(half)], fill, DARK, _OUTLINE)


def _disc(fill: Rgb, x: float, y: float, radius: float) -> Polygon:
    angles = (math.tau * step / 20 for step in range(20))
    return Polygon(
        [(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles], fill, DARK, _OUTLINE
    )


def _stroke(path: str, colour: Rgb = DARK, width: float = _OUTLINE) -> Line:
    return Line(_points(path), colour, width)


def _outlined_strokes(colour: Rgb, *paths: str, width: float = 1.6) -> list[Line]:
    """Strokes with one outline around them all."""
    return [_stroke(path, *pen) for pen in ((DARK, width + 2.2), (colour, width)) for path in paths]


def _door(half_width: float, top: float, bottom: float) -> Polygon:
    half = [(0, top), (half_width * 0.7, top + 1), (half_width, top + 3), (half_width, bottom)]
    return Polygon(half + [(-x, y) for x, y in reversed(half)], DARK)


def character(x: float, y: float, text: str, colour: Rgb, size: float) -> TextShape:
    """One bold character, centred on a point."""
    return TextShape((x, y + size * 0.36), text, size, colour, bold=True, centred=True)


def _soldier(strength: str, tunic: Rgb = _SLATE) -> list[Polygon | TextShape]:
    """A body and a head, with the unit's strength written on it so that ranks differ at any size."""
    return [
        _mirrored(tunic, "5,-1.5 8,1 9.5,15.5"),
        _disc(_SKIN, 0, -6, 5.2),
        character(0, 7.8, strength, LIGHT, 12.5),
    ]


_DRAWINGS: dict[PieceOrUnit, list[Polygon | Line | TextShape]] = {
    Piece.PINE: [
        Polygon(rectangle(-2, 9, 2, 15), _WOOD, DARK, _OUTLINE),
        _mirrored(_PINE, "0,-16 6.5,-6.5 3.5,-6.5 9.5,2 5.5,2 12,10.5"),
    ],
    Piece.PALM: [
        *_outlined_strokes(_WOOD, "-2.5,14 -0.5,8 0.5,1 0,-6", width=2.8),
        _solid(
            _PALM,
            "0,-7 -5,-14 -12,-13 -6,-9.5 -12,-7 -15,0 -7,-4 -8,4 0,-4.5 "
            "8,4 7,-4 15,0 12,-7 6,-9.5 12,-13 5,-14",
        ),
    ],
    Piece.CAPITAL: [
        _mirrored(LIGHT, "0,2 7,2 7,-2 15,-2 15,15"),
        _solid(_GOLD, "6,-2 11,-10 16,-2"),
        _solid(_GOLD, "-6,-2 -11,-10 -16,-2"),
        _mirrored(LIGHT, "6,-6 6,15"),
        _mirrored(_GOLD, "0,-17 7.5,-6"),
        _door(3, 5, 15),
        _stroke("0,-2 0,0.5", width=2),
        _stroke("10.5,3 10.5,6", width=2),
        _stroke("-10.5,3 -10.5,6", width=2),
    ],
    Piece.TOWER: [
        _mirrored(LIGHT, "2,-14 2,-10.5 4.7,-10.5 4.7,-14 8.5,-14 8.5,-6.5 5.5,-4 7,15"),
        _door(2.5, 7, 15),
        _stroke("0,-4 0,0", width=2),
    ],
    Piece.STRONG_TOWER: [
        _mirrored(_STEEL, "2,-16 2,-12.5 4.7,-12.5 4.7,-16 8.5,-16 8.5,-9 7,-7 7,5"),
        _mirrored(_STEEL, "2.5,-1 2.5,2.5 5.5,2.5 5.5,-1 9,-1 9,2.5 11.5,2.5 11.5,-1 15,-1 15,6 14,7 15,15"),
        _door(3.5, 6.5, 15),
        _stroke("-2.5,-8 -2.5,-5", width=2),
        _stroke("2.5,-8 2.5,-5", width=2),
    ],
    Piece.FARM: [
        _mirrored(LIGHT, "10,0 10,12"),
        _mirrored(_ROOF, "7.5,-10 13.5,1"),
        Polygon(rectangle(-6, 4.5, -1, 12), DARK),
        Polygon(rectangle(2.5, 4.5, 6.5, 8.5), DARK),
    ],
    Piece.GRAVE: [
        _mirrored(_STEEL, "0,-12 4,-11 7,-8 8,-4 8,10"),
        _mirrored(_SLATE, "10,9 11.5,13"),
        _stroke("0,-7 0,4", width=2),
        _stroke("-3.7,-3 3.7,-3", width=2),
    ],
    UNKNOWN_PIECE: [_mirrored(_UNKNOWN, "0,-15 15,0 0,15"), character(0, 0, "?", DARK, 17)],
    Rank.PEASANT: [
        *_outlined_strokes(_WOOD, "13,15 13,-11", "10,-11 10,-6 16,-6 16,-11", width=1.2),
        *_soldier("1"),
        _mirrored(_GOLD, "0,-14 8,-8"),
    ],
    Rank.SPEARMAN: [
        *_outlined_strokes(_WOOD, "13,15 13,-8"),
        _solid(_STEEL, "13,-17 16,-9 13,-6 10,-9"),
        *_soldier("2"),
        _mirrored(_STEEL, "0,-13.5 3.8,-12 6,-7.5"),
    ],
    Rank.BARON: [
        _solid(_STEEL, "13,-14 15,-11 15,5 11,5 11,-11"),
        *_outlined_strokes(_GOLD, "9.8,5.5 16.2,5.5", "13,5.5 13,10.5"),
        *_soldier("3"),
        _mirrored(_GOLD, "0,-16.5 3,-12.5 6.5,-15.5 5.5,-8.5"),
    ],
    Rank.KNIGHT: [
        _solid(_STEEL, "13,-17 15.3,-13 15.3,5 10.7,5 10.7,-13"),
        *_outlined_strokes(_GOLD, "9.8,5.5 16.2,5.5", "13,5.5 13,10.5"),
        _solid(_ROOF, "1,-11 1,-15.5 -3,-17.5 -9,-16 -11.5,-9.5 -6,-12"),
        *_soldier("4"),
        _mirrored(_STEEL, "0,-13 4.5,-12 6,-9 6,-1.5 0,0.5"),
        _stroke("-3.5,-7 3.5,-7", width=1.8),
        _stroke("0,-7 0,-3"),
        _solid(_ROOF, "-17,0 -11.7,-1.5 -6.5,0 -7,8 -11.7,13.5 -16.5,8"),
    ],
    UNKNOWN_RANK: [*_soldier("?", _UNKNOWN.mix(DARK, 0.3))],
}

PIECES_AND_UNITS = {thing: Symbol(thing.value, shapes) for thing, shapes in _DRAWINGS.items()}

HATCHING = Symbol(
    "unknown_colour",
    [_stroke(path, _UNKNOWN, 2) for path in ("-25,4 3,-24", "-20,14 17,-23", "-14,23 22,-13", "-1,24 27,-4")],
)
"""Drawn over land of a colour that the unmodified game lacks."""


def _badged_ring(kind: MarkKind, sign: str) -> Symbol:
    shapes = [
        Polygon(hexagon((0, 0), 0.93), None, DARK, 7),
        Polygon(hexagon((0, 0), 0.93), None, MARK_COLOURS[kind], 4),
        _disc(MARK_COLOURS[kind], -23, 0, 7),
    ]
    return Symbol(str(kind), [*shapes, character(-23, 0, sign, DARK, 11)])


MARKS: dict[MarkKind, Symbol] = {
    Severity.ERROR: _badged_ring(Severity.ERROR, "!"),
    Severity.WARNING: _badged_ring(Severity.WARNING, "?"),
    Severity.NOTE: _badged_ring(Severity.NOTE, "i"),
    "change": _badged_ring("change", "~"),
    "province": Symbol("province", [Polygon(hexagon((0, 0), 0.8), None, MARK_COLOURS["province"], 1.5)]),
}
