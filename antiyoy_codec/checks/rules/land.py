"""Rules on the hexes and the pieces that stand on them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from attrs import evolve

from _lintkit.diagnostics import Severity
from _lintkit.wording import closest, did_you_mean, quote
from antiyoy_codec.board import HdColour, Piece, Position, Rank, Tile
from antiyoy_codec.board.phrases import describe_hexes
from antiyoy_codec.board.traversal import evolve_any
from antiyoy_codec.checks.records import land_of, likeliest
from antiyoy_codec.checks.registry import Finding, rule
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.fields.enums import OpenEnum
from antiyoy_codec.hd.enums import PIECE_WORDS

_BUILDINGS = {Piece.CAPITAL, Piece.TOWER, Piece.STRONG_TOWER, Piece.FARM}
_HD_GIVES_UP = "it gives up on the land there, and leaves the later hexes empty and gray"


@rule("empty-land", Severity.ERROR)
def empty_land(level: AnyLevel) -> Iterator[Finding]:
    """With no land the editor opens, but Play does nothing."""
    if not level.land:
        yield Finding(
            f"there is no land: {'nothing to load' if level.format == 'hd' else 'Play does nothing'}"
        )


@rule("hex-repeated", Severity.WARNING, local=True)
def hex_repeated(level: AnyLevel) -> Iterator[Finding]:
    """Of two records for one hex the later wins, though HD keeps the earlier piece. In the original game the
    hex stays listed twice, and a unit on it gains a phantom copy."""
    if len(level.board) == len(level.land):
        return
    first: dict[Position, object] = {}
    for index, each in enumerate(land_of(level)):
        if each.position in first:
            same = first[each.position] == each
            effect = (
                "the later colour and the earlier piece win"
                if level.format == "hd"
                else "the later record wins"
            )
            message = f"the hex {each.position} is listed twice" + ("" if same else f": {effect}")
            yield Finding(message, [each.position], index=index, certain=same)
        first.setdefault(each.position, each)


@hex_repeated.repair("drop the copy")
def _drop_copies(level: AnyLevel) -> AnyLevel:
    kinds = Counter(each.position for each in set(land_of(level)))
    seen = set[Position]()
    land = []
    for each in land_of(level):
        if each.position not in seen or kinds[each.position] > 1:
            land.append(each)
        seen.add(each.position)
    return evolve_any(level, land=land)


@hex_repeated.repair("keep what the game keeps", unsafe=True)
def _keep_winners(level: AnyLevel) -> AnyLevel:
    winners = {each.position: each for each in land_of(level)}
    if level.format == "hd":
        for each in reversed(level.land):
            if each.unit or each.piece is not Piece.NONE:
                winners[each.position] = evolve_any(each, owner=winners[each.position].owner)
    return evolve_any(level, land=list(winners.values()))


@rule("unknown-colour", Severity.WARNING, local=True)
def unknown_colour(level: AnyLevel) -> Iterator[Finding]:
    """Land of a fraction outside 0 to 10 never moves and is drawn green. It is an error if it forms a
    province while diplomacy is on, which crashes the game, and in HD, which gives up on the land."""
    for owner, positions in _unknown(level.board.values(), attrgetter("owner")):
        if level.format == "hd":
            message = f"the game has no colour {quote(owner)}: {_HD_GIVES_UP}{did_you_mean(owner, HdColour)}"
            yield Finding(message, positions, severity=Severity.ERROR)
        elif level.board.diplomacy and owner in level.board.kingdoms and owner not in dict(level.board.seats):
            message = f"the game has no fraction {owner}: with diplomacy on, its province crashes Play"
            yield Finding(message, positions, severity=Severity.ERROR)
        else:
            yield Finding(
                f"the game has no fraction {owner}: nobody ever plays {describe_hexes(positions)}", positions
            )


@unknown_colour.repair(
    "take the likeliest colour, or else neutral, which ends any province there", unsafe=True
)
def _recolour(level: AnyLevel) -> AnyLevel:
    if level.format == "hd":
        colours = {
            each: likeliest(each, HdColour, HdColour.GRAY) for each in {each.owner for each in level.land}
        }
        return evolve(level, land=[evolve(each, owner=colours[each.owner]) for each in level.land])
    return level.recolour([at for at, tile in level.board.items() if not tile.owner.is_known], "neutral")


@rule("unknown-piece", Severity.WARNING, local=True)
def unknown_piece(level: AnyLevel) -> Iterator[Finding]:
    """An object numbered 8 or more stays as an unknown thing, and a negative one is nothing. In HD an unknown
    piece is an error, as the game gives up on the land, unless it is on the last hex."""
    for piece, positions in _unknown(level.board.values(), attrgetter("piece")):
        if level.format == "hd":
            hint = did_you_mean(piece, [*PIECE_WORDS.values(), *Rank])
            is_last = positions == [level.land[-1].position]
            message = (
                f"the game has no piece {quote(piece)}: {'it is lost' if is_last else _HD_GIVES_UP}{hint}"
            )
            yield Finding(message, positions, severity=None if is_last else Severity.ERROR)
        else:
            effect = "it puts nothing" if piece.number < 0 else "it keeps an unknown thing"
            yield Finding(
                f"the game has no object {piece}: {effect} on {describe_hexes(positions)}", positions
            )


@unknown_piece.repair("take the likeliest piece, or else remove it", unsafe=True)
def _replace_pieces(level: AnyLevel) -> AnyLevel:
    things: dict[str, Piece | Rank] = {word: piece for piece, word in PIECE_WORDS.items()}
    things |= {str(rank): rank for rank in Rank}
    grouped = defaultdict[Piece | Rank, list[Position]](list)
    for piece, positions in _unknown(level.board.values(), attrgetter("piece")):
        grouped[things.get(closest(piece, things) or "", Piece.NONE)] += positions
    for thing, positions in grouped.items():
        level = level.place(positions, thing)
    return level


def _unknown(
    tiles: Iterable[Tile], value_of: Callable[[Tile], OpenEnum]
) -> Iterable[tuple[OpenEnum, list[Position]]]:
    unknown = {value for value in set(map(value_of, tiles)) if not value.is_known}
    grouped = defaultdict[OpenEnum, list[Position]](list)
    for tile in tiles if unknown else ():
        if value_of(tile) in unknown:
            grouped[value_of(tile)].append(tile.position)
    return grouped.items()


@rule("building-without-province", Severity.NOTE)
def building_without_province(level: AnyLevel) -> Iterator[Finding]:
    """A building on neutral land or on a lone hex is kept, though it belongs to no province."""
    board = level.board
    buildings = [tile.position for tile in board.values() if tile.piece in _BUILDINGS]
    if positions := [at for at in buildings if not board.province_at(at)]:
        yield Finding(f"no province owns what is built on {describe_hexes(positions)}", positions)
