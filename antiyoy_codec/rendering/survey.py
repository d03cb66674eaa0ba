"""What there is to show of a level, in any medium."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple, TypeAlias

from _lintkit.diagnostics import Diagnostic, Severity
from _lintkit.wording import plural
from antiyoy_codec.board import Board, Owner, Piece, Position, Rank, Tile
from antiyoy_codec.board.geometry import Extent, altitude, distance, middle
from antiyoy_codec.errors import field_error
from antiyoy_codec.rendering.lettering import caption

MAX_SPAN = 200
"""The most columns, and the most rows, that are drawn. The games' largest fields are 59 wide and 112 high."""

_MARK_REACH = 12
"""How many columns or rows the frame grows by, at most, to take in a mark at sea."""

_LISTED = 24
"""How many colours, and how many kinds of mark, a legend lists."""

Thing: TypeAlias = Piece | Rank

UNKNOWN_PIECE = Piece.from_word("unknown_piece")
UNKNOWN_RANK = Rank.from_word("unknown_rank")


def thing_on(tile: Tile) -> Thing | None:
    """What to draw on a hex. All the pieces that the game lacks look alike, and so do all such ranks."""
    if tile.unit is not None:
        return tile.unit if tile.unit.is_known else UNKNOWN_RANK
    if tile.piece is Piece.NONE:
        return None
    return tile.piece if tile.piece.is_known else UNKNOWN_PIECE


def name_of(named: Thing | Owner) -> str:
    """What a legend calls a piece, a rank or a colour."""
    name = caption(named).replace("_", " ")
    return f"unknown colour {name}" if isinstance(named, Owner) and not named.is_known else name


def spelt(position: Position) -> str:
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

    def reaches(self, position: Position, hexes: int) -> bool:
        """Whether a position is at most so many columns and rows outside."""
        return (
            self.columns.low - hexes <= position[1] <= self.columns.high + hexes
            and self.altitudes.low - 2 * hexes <= altitude(position) <= self.altitudes.high + 2 * hexes
        )

    def offset(self, position: Position) -> tuple[int, int]:
        """How many columns from the left and half hexes from the top a position lies."""
        return position[1] - self.columns.low, self.altitudes.high - altitude(position)


class Holding(NamedTuple):
    """A colour's line in the legend."""

    owner: Owner
    remark: str


class Fault(NamedTuple):
    """The line in the legend for all the diagnostics with one code."""

    severity: Severity
    code: str
    remark: str


class Survey:
    """A board with its frame, the marked hexes, and the contents of its legend."""

    def __init__(self, board: Board, diagnostics: Iterable[Diagnostic]) -> None:
        land = Frame.around(board)
        _check_span(board, land)
        pointed: dict[tuple[Severity, str], set[Position]] = {}
        for each in diagnostics:
            for row, column in each.positions:
                pointed.setdefault((each.severity, each.code), set()).add((row, column))
        if pointed and not board:
            land = Frame.around([min(map(min, pointed.values()))])

        self.board = board
        self.marks: dict[Position, Severity] = {}
        faults = []
        for severity, code in sorted(pointed, key=lambda key: list(Severity).index(key[0])):
            positions = pointed[severity, code]
            shown = sorted(at for at in positions if land.reaches(at, _MARK_REACH))
            for position in shown:
                self.marks.setdefault(position, severity)
            faults.append(Fault(severity, caption(code), _whereabouts(positions, len(shown))))
        self.frame = Frame.around([*board, *self.marks])

        holdings = _holdings(board)
        present = set(map(thing_on, board.values()))
        self.holdings = holdings[:_LISTED]
        self.faults = faults[:_LISTED]
        self.things: list[Thing] = [each for each in (*Piece, UNKNOWN_PIECE) if each in present]
        self.things += [each for each in (*Rank, UNKNOWN_RANK) if each in present]
        self.summary = _summary(board, len(holdings) - _LISTED, len(faults) - _LISTED)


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


def _whereabouts(positions: set[Position], shown: int) -> str:
    where = (
        f"at {' and '.join(map(spelt, sorted(positions)))}" if len(positions) <= 2 else _hexes(len(positions))
    )
    if shown == len(positions):
        return where
    return f"{where}, {f'{len(positions) - shown:,} ' if shown else ''}off the map"


def _holdings(board: Board) -> list[Holding]:
    """The colours in turn order, then those that never move, and neutral land last."""
    counts = Counter(tile.owner for tile in board.values())
    turns = {owner: turn for turn, owner in enumerate(board.kingdoms)}
    # When the game picks who begins, it picks the humans' colours too.
    humans = set() if board.random_start else set(board.humans)
    return [
        Holding(owner, _hexes(counts[owner]) + (", human" if owner in humans else ""))
        for owner in sorted(counts, key=lambda owner: (owner.is_neutral, turns.get(owner, len(turns)), owner))
    ]


def _summary(board: Board, more_colours: int, more_faults: int) -> str:
    if not board:
        return "no land"
    parts = [_hexes(len(board)), plural(len(board.provinces), "province"), f"{caption(board.rules)} rules"]
    parts += [word for word, on in (("diplomacy", board.diplomacy), ("fog", board.fog)) if on]
    unlisted = (more_colours, "colour"), (more_faults, "fault")
    return ", ".join(parts + [f"{plural(count, noun)} not listed" for count, noun in unlisted if count > 0])


def _hexes(count: int) -> str:
    return plural(count, "hex", "hexes")
