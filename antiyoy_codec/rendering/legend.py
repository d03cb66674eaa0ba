"""Lay out the legend under a picture's map."""

from collections.abc import Iterator
from typing import NamedTuple

from _lintkit.diagnostics import Severity
from antiyoy_codec.board import Owner
from antiyoy_codec.rendering import symbols
from antiyoy_codec.rendering.captions import text_width
from antiyoy_codec.rendering.contents import Contents, legend_name
from antiyoy_codec.rendering.grid import hexagon
from antiyoy_codec.rendering.palette import FADED, LIGHT, PANEL, Rgb, colour_of
from antiyoy_codec.rendering.shapes import Line, Polygon, Shape, Symbol, SymbolUse, TextShape, rectangle

_MARGIN = 24
_ROW = 38
_ICON = 44
_GAP = 14
_NAME_SIZE = 13
_DETAIL_SIZE = 11
_SYMBOL_BACKGROUND = Rgb.of(0x8A8A86)


class _Entry(NamedTuple):
    fill: Rgb | None
    symbol: Symbol | None
    name: str
    detail: str = ""

    @property
    def width(self) -> float:
        return _ICON + max(text_width(self.name, _NAME_SIZE), text_width(self.detail, _DETAIL_SIZE)) + _GAP

    def shapes(self, left: float, y: float) -> Iterator[Shape]:
        icon = left + 18, y
        if self.fill:
            yield Polygon(hexagon(icon, 0.62), self.fill)
        if self.symbol:
            yield SymbolUse(self.symbol, icon, 0.72 if self.fill is _SYMBOL_BACKGROUND else 0.6)
        yield TextShape((left + _ICON, y + (-2 if self.detail else 4.5)), self.name, _NAME_SIZE, LIGHT)
        if self.detail:
            yield TextShape((left + _ICON, y + 12), self.detail, _DETAIL_SIZE, FADED)


class Legend:
    """A summary, and then a table each of the colours, the pieces and units, and the marks on the map."""

    def __init__(self, contents: Contents) -> None:
        self._summary = contents.summary
        tables = (
            [_swatch(owner, detail) for owner, detail in contents.colours],
            [
                _Entry(_SYMBOL_BACKGROUND, symbols.PIECES_AND_UNITS[thing], legend_name(thing))
                for thing in contents.pieces_and_units
            ],
            [
                _Entry(
                    None,
                    symbols.MARKS[kind] if kind else None,
                    name,
                    f"{kind}, {detail}" if isinstance(kind, Severity) else detail,
                )
                for kind, name, detail in contents.rules
            ],
        )
        self._tables = [table for table in tables if table]

    @property
    def min_width(self) -> float:
        """The width that the longest line needs."""
        widths = [entry.width for table in self._tables for entry in table]
        return max([text_width(self._summary, _NAME_SIZE), *widths]) + 2 * _MARGIN

    def lay_out(self, top: int, width: int) -> tuple[list[Shape], int]:
        """The panel's shapes, and the y of its bottom edge."""
        shapes: list[Shape] = [TextShape((_MARGIN, top + 26), self._summary, _NAME_SIZE, FADED)]
        bottom = top + 42
        for table in self._tables:
            shapes.append(Line([(_MARGIN, bottom), (width - _MARGIN, bottom)], PANEL.mix(LIGHT, 0.1), 1))
            # Tables line up unless one has long entries.
            across = max(1, int((width - 2 * _MARGIN) // max(155, *(entry.width for entry in table))))
            spacing = (width - 2 * _MARGIN) / across
            for index, entry in enumerate(table):
                row, column = divmod(index, across)
                shapes += entry.shapes(_MARGIN + column * spacing, bottom + 7 + (row + 0.5) * _ROW)
            bottom += -(-len(table) // across) * _ROW + 14
        return [Polygon(rectangle(0, top, width, bottom + 4), PANEL), *shapes], bottom + 4


def _swatch(owner: Owner, detail: str) -> _Entry:
    hatching = None if owner.is_known else symbols.HATCHING
    return _Entry(colour_of(owner), hatching, legend_name(owner), detail)
