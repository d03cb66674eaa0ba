r"""A level as text. It is ASCII but for the names, and colour adds nothing that the characters do not say.

A hex is two lines high, and shares its slanting sides with its neighbours. Sides are drawn only where the
owner changes:

     __
    /gC\__      the owner and what stands there
    \01 g2\     the province's number or, with coordinates, the hex's row
       \__/
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from string import ascii_lowercase
from typing import NamedTuple

from _lintkit.diagnostics import Severity
from _lintkit.wording import plural
from antiyoy_codec.board import Owner, Piece, Position, Rank, Tile, neighbours
from antiyoy_codec.rendering.lettering import caption
from antiyoy_codec.rendering.palette import FADED, INK, SEA, SEVERITIES, Rgb, colour_of
from antiyoy_codec.rendering.survey import (
    UNKNOWN_PIECE,
    UNKNOWN_RANK,
    Survey,
    Thing,
    name_of,
    spelt,
    thing_on,
)

_THINGS: dict[Thing | None, str] = {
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
_MARKS = {Severity.ERROR: "!", Severity.WARNING: "*", Severity.NOTE: "'"}
_SLANTS = {1: (1, True, "\\"), 2: (2, True, "/"), 4: (2, False, "\\"), 5: (1, False, "/")}
"""By side, clockwise from the top: the line of the hex, whether it is on the right, and the character."""
_MOST_NUMBERED = 99
_LEGEND_WIDTH = 78


class _Style(NamedTuple):
    ink: Rgb
    ground: Rgb

    @classmethod
    def on(cls, ground: Rgb) -> "_Style":
        return cls(ground.contrast(), ground)

    def paint(self, text: str) -> str:
        return "\x1b[38;2;{};{};{};48;2;{};{};{}m{}\x1b[0m".format(*self.ink, *self.ground, text)


_WATER = _Style(FADED, SEA)


def to_text(survey: Survey, *, coordinates: bool, colour: bool) -> str:
    """The map, and the legend under it."""
    seats = [province.seat for held in survey.board.kingdoms.values() for province in held]
    numbers = (
        {} if coordinates else {seat: f"{index:02}" for index, seat in enumerate(seats[:_MOST_NUMBERED], 1)}
    )
    sheet = _Sheet(survey, numbers, coordinates)
    drawn = [*sheet.lines(colour), ""] if survey.board or survey.marks else []
    return "\n".join([*drawn, *_legend(survey, numbers, colour), ""])


class _Sheet:
    """The map as a grid of styled characters."""

    def __init__(self, survey: Survey, numbers: dict[Position, str], coordinates: bool) -> None:
        self._survey = survey
        places = [*survey.board, *(at for at in survey.marks if at not in survey.board)]
        self._inner = 3 if survey.marks else 2
        if coordinates:
            self._inner = max([self._inner, *(len(str(number)) for at in places for number in at)])
            footnotes = {at: str(at[0]) for at in places}
        else:
            footnotes = numbers
        columns, altitudes = survey.frame
        self._width = (columns.span + 1) * (self._inner + 1) + 1
        self._cells = [[(" ", _WATER)] * self._width for _ in range(altitudes.span + 3)]
        for position in places:
            self._draw(position, footnotes.get(position, ""))
        if coordinates:
            ruler = "".join(f" {each:<{self._inner}}" for each in range(columns.low, columns.high + 1)) + " "
            self._cells = [row := [(each, _WATER) for each in ruler], *self._cells, row]

    def _draw(self, position: Position, footnote: str) -> None:
        board, inner = self._survey.board, self._inner
        across, top = self._survey.frame.offset(position)
        left, tile = across * (inner + 1), board.get(position)
        if tile is None:
            self._write(top + 1, left + 1, "~~", _WATER)
            self._write(top + 2, left + 1, footnote, _WATER)
        else:
            style = _Style.on(colour_of(tile.owner))
            around = [board.get(near) for near in neighbours(position)]
            joined = [near is not None and near.owner == tile.owner for near in around]
            self._write(
                top + 1, left + 1, (_letter(tile.owner) + _THINGS[thing_on(tile)]).ljust(inner), style
            )
            self._write(top + 2, left + 1, footnote.ljust(inner, " " if joined[3] else "_"), style)
            if around[0] is None:
                self._write(top, left + 1, "_" * inner, _WATER)
            for side, (line, on_right, slant) in _SLANTS.items():
                stroke = (" ", style) if joined[side] else (slant, _border(style.ground, around[side]))
                self._write(top + line, left + on_right * (inner + 1), *stroke)
        if severity := self._survey.marks.get(position):
            self._write(top + 1, left + 3, _MARKS[severity], _Style(INK, SEVERITIES[severity]))

    def _write(self, line: int, start: int, text: str, style: _Style) -> None:
        self._cells[line][start : start + len(text)] = [(character, style) for character in text]

    def lines(self, colour: bool) -> Iterator[str]:
        for row in self._cells:
            if colour:
                runs = groupby(row, key=lambda cell: cell[1])
                yield "".join(style.paint("".join(each for each, _ in run)) for style, run in runs)
            else:
                yield "".join(each for each, _ in row).rstrip()


def _border(ground: Rgb, beyond: Tile | None) -> _Style:
    """A side that two hexes share is coloured as both, or it would pass for a strait."""
    return _WATER if beyond is None else _Style.on(ground.towards(colour_of(beyond.owner), 0.5))


def _letter(owner: Owner) -> str:
    return "." if owner.is_neutral else _letters(type(owner)).get(owner, "?")


@cache
def _letters(colours: type[Owner]) -> dict[Owner, str]:
    """Each colour's initial; or, if an earlier colour has that, the first free letter of its name."""
    players = [owner for owner in colours if not owner.is_neutral]
    owners = {owner[0]: owner for owner in reversed(players)}
    for owner in players:
        if owner not in owners.values():
            owners[next(each for each in owner + ascii_lowercase if each not in owners)] = owner
    return {owner: letter for letter, owner in owners.items()}


def _legend(survey: Survey, numbers: dict[Position, str], colour: bool) -> Iterator[str]:
    def key(text: str, ground: Rgb) -> str:
        return _Style.on(ground).paint(text) if colour else text

    yield survey.summary
    yield from _wrapped(f"{_THINGS[thing]} {name_of(thing)}" for thing in survey.things)
    for owner, remark in survey.holdings:
        yield f"{key(_letter(owner), colour_of(owner))} {name_of(owner)}: {remark}"
        for province in survey.board.kingdoms.get(owner, ()):
            title = f"{numbers.get(province.seat, '')} {caption(province.name or '(unnamed)')}".lstrip()
            facts = f"{province.size:,} hexes, {plural(province.money, 'coin')}"
            yield f"    {title} at {spelt(province.seat)}: {facts}"
    for severity, code, remark in survey.faults:
        yield f"{key(_MARKS[severity], SEVERITIES[severity])} {severity}[{code}]: {remark}"


def _wrapped(items: Iterable[str]) -> list[str]:
    lines: list[str] = []
    for item in items:
        if lines and len(lines[-1]) + 2 + len(item) <= _LEGEND_WIDTH:
            lines[-1] += f"  {item}"
        else:
            lines.append(item)
    return lines
