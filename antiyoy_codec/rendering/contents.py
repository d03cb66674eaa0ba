"""Collect what every format shows of a level: its frame, the marked hexes and the legend's lines."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple, TypeAlias

from _lintkit.diagnostics import Diagnostic
from _lintkit.wording import plural, printable
from antiyoy_codec.analysis import balance
from antiyoy_codec.board import Board, Owner, Piece, Position, Rank, Tile
from antiyoy_codec.board.geometry import Extent, altitude, distance, middle
from antiyoy_codec.comparison.changes import Change
from antiyoy_codec.errors import field_error
from antiyoy_codec.rendering.captions import caption
from antiyoy_codec.rendering.marks import MarkKind, group_marks
from antiyoy_codec.rendering.palette import Rgb, colour_of

MAX_SPAN = 200
"""The most columns, and the most rows, that are drawn. The games' largest fields are 59 wide and 112 high."""

_MAX_MARK_DISTANCE = 12
"""How many columns or rows the frame grows by, at most, to take in a mark at sea."""

_MAX_LISTED = 24
"""How many colours, and how many kinds of mark, a legend lists."""

_SPHERE_TINT = 0.4

PieceOrUnit: TypeAlias = Piece | Rank

UNKNOWN_PIECE = Piece.from_word("unknown_piece")
UNKNOWN_RANK = Rank.from_word("unknown_rank")


def piece_or_unit(tile: Tile) -> PieceOrUnit | None:
    """What to draw on a hex. All unknown pieces share one symbol, and so do all unknown ranks."""
    if tile.unit is not None:
        return tile.unit if tile.unit.is_known else UNKNOWN_RANK
    if tile.piece is Piece.NONE:
        return None
    return tile.piece if tile.piece.is_known else UNKNOWN_PIECE


def legend_name(named: PieceOrUnit | Owner) -> str:
    """What a legend calls a piece, a rank or a colour."""
    name = caption(named).replace("_", " ")
    return f"unknown colour {name}" if isinstance(named, Owner) and not named.is_known else name


def letter_of(owner: Owner) -> str:
    """The letter that stands for a colour: ``.`` for neutral, and ``?`` for a mod's."""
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


def format_position(position: Position) -> str:
    """``row,column``: the order in which codes write them."""
    return f"{position[0]},{position[1]}"


class Frame(NamedTuple):
    """An upright rectangle of hexes. Altitudes count half hexes."""

    columns: Extent
    altitudes: Extent

    @classmethod
    def around(cls, positions: Collection[Position]) -> "Frame":
        """The smallest frame that holds the positions."""
        return cls(Extent.of(column for _, column in positions), Extent.of(map(altitude, positions)))

    def is_near(self, position: Position, hexes: int) -> bool:
        """Whether a position is at most so many columns and rows outside."""
        return (
            self.columns.low - hexes <= position[1] <= self.columns.high + hexes
            and self.altitudes.low - 2 * hexes <= altitude(position) <= self.altitudes.high + 2 * hexes
        )

    def offset(self, position: Position) -> tuple[int, int]:
        """How many columns from the left and half hexes from the top a position lies."""
        return position[1] - self.columns.low, self.altitudes.high - altitude(position)


class MarkLine(NamedTuple):
    """A legend's line for one rule or one change. A change to a setting marks no hex, so it has no kind."""

    kind: MarkKind | None
    name: str
    detail: str


class Contents:
    """A board with its frame, its marked and shaded hexes, its defences and the lines of its legend."""

    def __init__(
        self,
        board: Board,
        marks: Iterable[Diagnostic | Change],
        *,
        spheres: bool = False,
        defence: bool = False,
    ) -> None:
        land = Frame.around(board)
        _check_span(board, land)
        groups = group_marks(marks)
        if not board and (marked := [at for group in groups for at in group.positions]):
            land = Frame.around([min(marked)])

        self.board = board
        self.spheres = (
            {owner: each.hexes for owner, each in balance.spheres(board).items()} if spheres else {}
        )
        self._sphere_at = {at: owner for owner, sphere in self.spheres.items() for at in sphere}
        self.shows_defence = defence
        self.defences = {at: value for at in board if (value := board.defence(at))} if defence else {}
        self.marks: dict[Position, MarkKind] = {}
        rules: list[MarkLine] = []
        for kind, name, message, positions in groups:
            shown = sorted(at for at in positions if land.is_near(at, _MAX_MARK_DISTANCE))
            for position in shown:
                self.marks.setdefault(position, kind)
            detail = printable(message) or _describe_positions(positions, len(shown))
            rules.append(MarkLine(kind if positions else None, caption(name), detail))
        self.frame = Frame.around([*board, *self.marks])

        colours = _colour_lines(board, self.spheres)
        present = set(map(piece_or_unit, board.values()))
        self.colours = colours[:_MAX_LISTED]
        self.rules = rules[:_MAX_LISTED]
        every: list[PieceOrUnit] = [*Piece, UNKNOWN_PIECE, *Rank, UNKNOWN_RANK]
        self.pieces_and_units = [each for each in every if each in present]
        noun = "change" if groups and groups[-1].message else "rule"
        self.summary = _summary(board, len(colours) - _MAX_LISTED, len(rules) - _MAX_LISTED, noun)
        if self.defences:
            self.summary += "; defence on the right"

    def shaded_by(self, tile: Tile) -> Owner | None:
        """The kingdom in whose sphere a neutral hex lies, if spheres are shown."""
        return self._sphere_at.get(tile.position) if tile.owner.is_neutral else None

    def fill(self, tile: Tile) -> Rgb:
        """The colour in which a hex is drawn."""
        colour, kingdom = colour_of(tile.owner), self.shaded_by(tile)
        return colour.mix(colour_of(kingdom), _SPHERE_TINT) if kingdom else colour


def _check_span(board: Board, frame: Frame) -> None:
    columns, rows = frame.columns.span + 1, (frame.altitudes.span + 3) // 2
    if max(columns, rows) > MAX_SPAN:
        centre = middle(board)
        farthest = max(board, key=lambda position: distance(centre, position))
        cause = (
            f"it is {plural(columns, 'column')} wide and {plural(rows, 'row')} high, and at most {MAX_SPAN} "
            f"of each can be drawn; the hex farthest out is {farthest}"
        )
        raise field_error("too-large-to-draw", "land", cause)


def _describe_positions(positions: set[Position], shown: int) -> str:
    count = len(positions)
    where = _hexes(count) if count > 2 else f"at {' and '.join(map(format_position, sorted(positions)))}"
    if shown == count:
        return where
    return f"{where}, {count - shown:,} off the map" if shown else f"{where}, off the map"


def _colour_lines(board: Board, spheres: Mapping[Owner, Collection[Position]]) -> list[tuple[Owner, str]]:
    """Each colour with its description: in turn order, then those that never move, and neutral land last."""
    counts = Counter(tile.owner for tile in board.values())
    turns = {owner: turn for turn, owner in enumerate(board.kingdoms)}
    lines = []
    for owner in sorted(counts, key=lambda owner: (owner.is_neutral, turns.get(owner, len(turns)), owner)):
        sphere = f", sphere {len(spheres[owner]):,}" if owner in spheres else ""
        # When the game picks who begins, it picks the humans' colours too.
        human = ", human" if owner in board.humans and not board.random_start else ""
        lines.append((owner, _hexes(counts[owner]) + sphere + human))
    return lines


def _summary(board: Board, more_colours: int, more_marks: int, mark_noun: str) -> str:
    if not board:
        return "no land"
    parts = [_hexes(len(board)), plural(len(board.provinces), "province"), f"{caption(board.rules)} rules"]
    parts += [word for word, on in (("diplomacy", board.diplomacy), ("fog", board.fog)) if on]
    unlisted = (more_colours, "colour"), (more_marks, mark_noun)
    return ", ".join(parts + [f"{plural(count, noun)} not listed" for count, noun in unlisted if count > 0])


def _hexes(count: int) -> str:
    return plural(count, "hex", "hexes")
