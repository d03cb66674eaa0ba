"""Rules on provinces, their entries and their capitals."""

from collections.abc import Iterator

from _lintkit.diagnostics import Severity
from _lintkit.wording import quote
from antiyoy_codec.board import Board, Piece, Position, Province
from antiyoy_codec.board.inheritance import deciding_entries
from antiyoy_codec.board.phrases import describe_province
from antiyoy_codec.board.traversal import evolve_any
from antiyoy_codec.checks.records import Sectioned, entries_of
from antiyoy_codec.checks.registry import Finding, rule
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.hd import HdLevel

_TOWERS = (Piece.TOWER, Piece.STRONG_TOWER)


@rule("entry-without-province", Severity.WARNING)
def entry_without_province(level: Sectioned) -> Iterator[Finding]:
    """An entry in provinces labels the province that holds its hex. On the sea, on neutral land or on a lone
    hex it is ignored, and its name and money are lost."""
    board = level.board
    for index, entry in enumerate(entries_of(level)):
        if not board.province_at(entry.position):
            tile = board.get(entry.position)
            place = "in the sea" if tile is None else "neutral" if tile.owner.is_neutral else "a lone hex"
            message = (
                f"the game ignores the name and money of {quote(entry.name)}: {entry.position} is {place}"
            )
            yield Finding(message, [entry.position], "provinces", index)


@rule("entry-overridden", Severity.WARNING)
def entry_overridden(level: Sectioned) -> Iterator[Finding]:
    """Of two entries for one province the later wins. It is a note if they agree."""
    deciding = deciding_entries(level.provinces, level.board)
    for index, entry in enumerate(entries_of(level)):
        province = level.board.province_at(entry.position)
        if province and deciding[province.seat] != index:
            agrees = entry.name in ("", province.name) and entry.money in (None, province.money)
            message = (
                f"the entry {quote(entry.name)} gives way to a later one for {describe_province(province)}"
            )
            yield Finding(message, [entry.position], "provinces", index, Severity.NOTE if agrees else None)


@entry_without_province.repair("drop the entry", unsafe=True)
@entry_overridden.repair("drop the earlier entry", unsafe=True)
def _drop_idle_entries(level: Sectioned) -> Sectioned:
    money = {each.seat: each.money for each in level.board.provinces}
    deciding = sorted((index, seat) for seat, index in deciding_entries(level.provinces, level.board).items())
    entries = entries_of(level)
    return evolve_any(
        level, provinces=[evolve_any(entries[index], money=money[seat]) for index, seat in deciding]
    )


@rule("province-without-entry", Severity.NOTE)
def province_without_entry(level: HdLevel) -> Iterator[Finding]:
    """A province that no entry labels starts with no money and a random name."""
    for province in level.board.provinces:
        if province.name is None:
            yield Finding(
                f"{describe_province(province)} has no entry, so it starts with no money", [province.seat]
            )


@rule("capital-added", Severity.NOTE)
def capital_added(level: AnyLevel) -> Iterator[Finding]:
    """A province without a capital gets one on a random free hex when play starts."""
    for province in level.board.provinces:
        if not province.capitals and _free_hexes(level.board, province):
            yield Finding(
                f"{describe_province(province)} has no capital: the game adds one on a random free hex",
                [province.seat],
            )


@rule("capital-replaces", Severity.WARNING)
def capital_replaces(level: AnyLevel) -> Iterator[Finding]:
    """In a province with neither a capital nor a free hex, the new capital destroys a random piece or unit,
    sparing towers if it can."""
    for province in level.board.provinces:
        if not province.capitals and not _free_hexes(level.board, province):
            message = (
                f"{describe_province(province)} has no capital and no free hex: "
                "the game destroys something to add one"
            )
            yield Finding(message, province.hexes)


@capital_added.repair("add a capital", unsafe=True)
@capital_replaces.repair("add a capital in place of something", unsafe=True)
def _add_capitals(level: AnyLevel) -> AnyLevel:
    board = level.board

    def cost(position: Position) -> tuple[bool, bool, bool, int]:
        tile = board[position]
        friends = sum(near.owner == tile.owner for near in board.neighbours(position))
        return not tile.is_free, tile.piece in _TOWERS, tile.unit is not None, -friends

    return level.place(
        [min(each.hexes, key=cost) for each in board.provinces if not each.capitals], Piece.CAPITAL
    )


def _free_hexes(board: Board, province: Province) -> list[Position]:
    return [at for at in province.hexes if board[at].is_free]


@rule("several-capitals", Severity.NOTE)
def several_capitals(level: AnyLevel) -> Iterator[Finding]:
    """The game keeps every capital of a province that has several."""
    for province in level.board.provinces:
        if len(province.capitals) > 1:
            yield Finding(
                f"{describe_province(province)} has {len(province.capitals)} capitals", province.capitals
            )
