"""The panel under a picture's map."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from antiyoy_codec.board import Owner
from antiyoy_codec.rendering import symbols
from antiyoy_codec.rendering.grid import hexagon
from antiyoy_codec.rendering.lettering import width_of
from antiyoy_codec.rendering.palette import FADED, PANEL, PAPER, Rgb, colour_of
from antiyoy_codec.rendering.shapes import Line, Polygon, Shape, Stamp, Symbol, Text, rectangle
from antiyoy_codec.rendering.survey import Survey, name_of

_MARGIN = 24
_ROW = 38
_ICON = 44
_GAP = 14
_NAME_SIZE = 13
_REMARK_SIZE = 11
_BACKING = Rgb.of(0x8A8A86)


class _Entry(NamedTuple):
    fill: Rgb | None
    symbol: Symbol | None
    name: str
    remark: str = ""

    @property
    def width(self) -> float:
        return _ICON + max(width_of(self.name, _NAME_SIZE), width_of(self.remark, _REMARK_SIZE)) + _GAP

    def shapes(self, left: float, level: float) -> Iterator[Shape]:
        icon = left + 18, level
        if self.fill:
            yield Polygon(hexagon(icon, 0.62), self.fill)
        if self.symbol:
            yield Stamp(self.symbol, icon, 0.72 if self.fill is _BACKING else 0.6)
        yield Text((left + _ICON, level + (-2 if self.remark else 4.5)), self.name, _NAME_SIZE, PAPER)
        if self.remark:
            yield Text((left + _ICON, level + 12), self.remark, _REMARK_SIZE, FADED)


class Legend:
    """A summary, and then a table each of the colours, the things and the marks that are on the map."""

    def __init__(self, survey: Survey) -> None:
        self._summary = survey.summary
        tables = (
            [_swatch(owner, remark) for owner, remark in survey.holdings],
            [_Entry(_BACKING, symbols.THINGS[thing], name_of(thing)) for thing in survey.things],
            [
                _Entry(None, symbols.MARKS[severity], code, f"{severity}, {remark}")
                for severity, code, remark in survey.faults
            ],
        )
        self._tables = [table for table in tables if table]

    @property
    def least_width(self) -> float:
        """The width that the longest line needs."""
        widths = [entry.width for table in self._tables for entry in table]
        return max([width_of(self._summary, _NAME_SIZE), *widths]) + 2 * _MARGIN

    def lay_out(self, top: int, width: int) -> tuple[list[Shape], int]:
        """The panel's shapes, and where it ends."""
        shapes: list[Shape] = [Text((_MARGIN, top + 26), self._summary, _NAME_SIZE, FADED)]
        bottom = top + 42
        for table in self._tables:
            shapes.append(Line([(_MARGIN, bottom), (width - _MARGIN, bottom)], PANEL.towards(PAPER, 0.1), 1))
            across, pitch = _columns(table, width - 2 * _MARGIN)
            for index, entry in enumerate(table):
                row, column = divmod(index, across)
                shapes += entry.shapes(_MARGIN + column * pitch, bottom + 7 + (row + 0.5) * _ROW)
            bottom += -(-len(table) // across) * _ROW + 14
        return [Polygon(rectangle(0, top, width, bottom + 4), PANEL), *shapes], bottom + 4


def _swatch(owner: Owner, remark: str) -> _Entry:
    return _Entry(colour_of(owner), None if owner.is_known else symbols.HATCHING, name_of(owner), remark)


def _columns(table: Sequence[_Entry], room: float) -> tuple[int, float]:
    """How many entries go in a row, and how far apart. Tables line up unless one has long entries."""
    across = max(1, int(room // max(155, *(entry.width for entry in table))))
    return across, room / across
