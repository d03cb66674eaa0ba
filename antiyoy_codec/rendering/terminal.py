r"""Write a level as text. It is ASCII except for names, and reads the same without colour.

A hex is two lines high, and shares its slanting sides with its neighbours. Sides are drawn only where the
owner changes:

     __
    /gC\__      the owner and what stands there
    \01 g2\     the province's number or, with coordinates, the hex's row
       \__/
"""

from collections.abc import Iterator
from itertools import groupby
from textwrap import wrap
from typing import NamedTuple

from _lintkit.diagnostics import Severity
from _lintkit.wording import plural
from antiyoy_codec.board import Piece, Position, Rank, Tile, neighbours
from antiyoy_codec.rendering.captions import caption
from antiyoy_codec.rendering.contents import (
    UNKNOWN_PIECE,
    UNKNOWN_RANK,
    Contents,
    PieceOrUnit,
    format_position,
    legend_name,
    letter_of,
    piece_or_unit,
)
from antiyoy_codec.rendering.marks import MarkKind
from antiyoy_codec.rendering.palette import DARK, FADED, MARK_COLOURS, SEA, Rgb, colour_of
from antiyoy_codec.rendering.terminal_colours import terminal_number

_CHARACTERS: dict[PieceOrUnit | None, str] = {
    None: " ",
    Piece.PINE: "^",
    Piece.PALM: "Y",
    Piece.CAPITAL: "C",
    Piece.TOWER: "T",
    Piece.GRAVE: "+",
    Piece.FARM: "F",
    Piece.STRONG_TOWER: "S",
    UNKNOWN_PIECE: "?",
    **{rank: str(rank.number) for rank in Rank},
    UNKNOWN_RANK: "%",
}
_MARKS: dict[MarkKind, str] = {
    Severity.ERROR: "!",
    Severity.WARNING: "*",
    Severity.NOTE: "'",
    "change": "#",
    "province": ":",
}
_SLANTS = {1: (1, True, "\\"), 2: (2, True, "/"), 4: (2, False, "\\"), 5: (1, False, "/")}
"""By side, clockwise from the top: the line of the hex, whether it is on the right, and the character."""
_MAX_NUMBERED = 99
_LEGEND_WIDTH = 78


class _Style(NamedTuple):
    foreground: Rgb
    background: Rgb

    @classmethod
    def on(cls, background: Rgb) -> "_Style":
        return cls(background.text_colour(), background)

    def paint(self, text: str) -> str:
        foreground, background = map(terminal_number, self)
        return f"\x1b[38;5;{foreground};48;5;{background}m{text}\x1b[0m"


_SEA_STYLE = _Style(FADED, SEA)


def to_text(contents: Contents, *, coordinates: bool, colour: bool, legend: bool) -> str:
    """The map, and the legend under it."""
    seats = [province.seat for held in contents.board.kingdoms.values() for province in held]
    numbers = (
        {} if coordinates else {seat: f"{index:02}" for index, seat in enumerate(seats[:_MAX_NUMBERED], 1)}
    )
    canvas = _Canvas(contents, numbers, coordinates)
    parts = [canvas.lines(colour)] if contents.board or contents.marks else []
    parts += [_legend(contents, numbers, colour)] if legend else []
    return "\n".join("".join(f"{line}\n" for line in part) for part in parts)


class _Canvas:
    """The map as a grid of styled characters."""

    def __init__(self, contents: Contents, numbers: dict[Position, str], coordinates: bool) -> None:
        self._contents = contents
        places = [*contents.board, *(at for at in contents.marks if at not in contents.board)]
        self._inner = 2 + bool(contents.marks) + contents.shows_defence
        if coordinates:
            self._inner = max([self._inner, *(len(str(number)) for at in places for number in at)])
        columns, altitudes = contents.frame
        self._width = (columns.span + 1) * (self._inner + 1) + 1
        self._cells = [[(" ", _SEA_STYLE)] * self._width for _ in range(altitudes.span + 3)]
        for position in places:
            self._draw(position, str(position[0]) if coordinates else numbers.get(position, ""))
        if coordinates:
            ruler = "".join(f" {each:<{self._inner}}" for each in range(columns.low, columns.high + 1)) + " "
            self._cells = [row := [(each, _SEA_STYLE) for each in ruler], *self._cells, row]

    def _draw(self, position: Position, second_line: str) -> None:
        board, inner = self._contents.board, self._inner
        across, top = self._contents.frame.offset(position)
        left, tile = across * (inner + 1), board.get(position)
        if tile is None:
            self._write(top + 1, left + 1, "~~", _SEA_STYLE)
            self._write(top + 2, left + 1, second_line, _SEA_STYLE)
        else:
            style = _Style.on(self._contents.fill(tile))
            kingdom = self._contents.shaded_by(tile)
            letter = letter_of(kingdom).upper() if kingdom else letter_of(tile.owner)
            around = [board.get(near) for near in neighbours(position)]
            joined = [near is not None and near.owner == tile.owner for near in around]
            self._write(top + 1, left + 1, (letter + _CHARACTERS[piece_or_unit(tile)]).ljust(inner), style)
            if defence := self._contents.defences.get(position):
                self._write(top + 1, left + inner, str(defence), style)
            self._write(top + 2, left + 1, second_line.ljust(inner, " " if joined[3] else "_"), style)
            if around[0] is None:
                self._write(top, left + 1, "_" * inner, _SEA_STYLE)
            for side, (line, on_right, slant) in _SLANTS.items():
                stroke = (
                    (" ", style) if joined[side] else (slant, self._border(style.background, around[side]))
                )
                self._write(top + line, left + on_right * (inner + 1), *stroke)
        if kind := self._contents.marks.get(position):
            self._write(top + 1, left + 3, _MARKS[kind], _Style(DARK, MARK_COLOURS[kind]))

    def _write(self, line: int, start: int, text: str, style: _Style) -> None:
        self._cells[line][start : start + len(text)] = [(character, style) for character in text]

    def lines(self, colour: bool) -> Iterator[str]:
        for row in self._cells:
            if colour:
                runs = groupby(row, key=lambda cell: cell[1])
                yield "".join(style.paint("".join(each for each, _ in run)) for style, run in runs)
            else:
                yield "".join(each for each, _ in row).rstrip()

    def _border(self, background: Rgb, neighbour: Tile | None) -> _Style:
        """The style of a side. Between two hexes it mixes their colours, or it would look like sea."""
        return _Style.on(background.mix(self._contents.fill(neighbour), 0.5)) if neighbour else _SEA_STYLE


def _legend(contents: Contents, numbers: dict[Position, str], colour: bool) -> Iterator[str]:
    def key(text: str, background: Rgb) -> str:
        return _Style.on(background).paint(text) if colour else text

    yield contents.summary
    # A NUL stands for the spaces within an entry, so that lines break only between entries.
    entries = (
        f"{_CHARACTERS[each]} {legend_name(each)}".replace(" ", "\0") for each in contents.pieces_and_units
    )
    yield from (line.replace("\0", " ") for line in wrap("  ".join(entries), _LEGEND_WIDTH))
    for owner, detail in contents.colours:
        yield f"{key(letter_of(owner), colour_of(owner))} {legend_name(owner)}: {detail}"
        for province in contents.board.kingdoms.get(owner, ()):
            title = f"{numbers.get(province.seat, '')} {caption(province.name or '(unnamed)')}".lstrip()
            facts = f"{province.size:,} hexes, {plural(province.money, 'coin')}"
            yield f"    {title} at {format_position(province.seat)}: {facts}"
    for kind, name, detail in contents.rules:
        label = f"{kind}[{name}]" if isinstance(kind, Severity) else name
        yield f"{key(_MARKS[kind], MARK_COLOURS[kind]) if kind else ' '} {label}: {detail}"
