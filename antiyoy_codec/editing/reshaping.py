"""The edits that build new land from old: scale, symmetrise and join. ``Level``'s methods describe each."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, TypeVar, get_args

import attrs

from _lintkit.wording import plural, series
from antiyoy_codec.board import geometry, traversal
from antiyoy_codec.board.board import Board, Tile
from antiyoy_codec.board.bounds import LONGEST_SIDE
from antiyoy_codec.board.enums import Owner
from antiyoy_codec.board.geometry import Position, Transform
from antiyoy_codec.board.level_base import LevelBase
from antiyoy_codec.board.names import Corner, Side, Symmetry
from antiyoy_codec.board.traversal import evolve_any
from antiyoy_codec.comparison.requests import Request, Result
from antiyoy_codec.editing import arrangement, scaling
from antiyoy_codec.errors import field_error, type_error
from antiyoy_codec.fields.types import COUNT, POSITION, one_of, show

_L = TypeVar("_L", bound=LevelBase)


def scale(level: LevelBase, factor: float) -> Result:
    if isinstance(factor, bool) or not isinstance(factor, int | float):
        raise type_error("factor", f"{show(factor)} is not a number")
    if not 1 / LONGEST_SIDE <= factor <= LONGEST_SIDE:
        cause = f"{show(factor)} is not between {1 / LONGEST_SIDE} and {LONGEST_SIDE}"
        raise field_error("wrong-value", "factor", cause)
    if factor == 1:
        return Result(level)
    board = level.board
    level._sizes.reject_far_too_large(board, factor)
    sources, targets, kept = scaling.plan(board, factor)
    level = _emptied(level, board.keys() - kept)
    records, order = {each.position: each for each in level.land}, {at: n for n, at in enumerate(board)}
    land = [
        attrs.evolve(records[old], position=new)
        for new, old in sorted(sources.items(), key=lambda pair: order[pair[1]])
    ]
    level = evolve_any(level._only_at(targets)._moved(targets.__getitem__), land=land)
    level = _emptied(level, sources.keys() - {targets[at] for at in kept})
    if lost := [colour for colour in board.kingdoms if colour not in level.board.kingdoms]:
        raise field_error("cannot-hold", "factor", f"{factor} leaves too little room for {series(lost)}")
    level = _with_largest_labels(_without_new_kingdoms(level, board), board, sources)
    level, move = _finished(_with_the_same_rules(level, board), board)

    def new_position(old: Position) -> Position | None:
        is_kept = old in targets and (old in kept or board[old].is_free)
        return move(targets[old]) if is_kept else None

    return Result(level, Request(new_position, subjects=["land"]))


def _without_new_kingdoms(level: _L, before: Board) -> _L:
    """Return the level with no two touching hexes in a colour that had only lone ones.

    The others become neutral. Under Slay rules, which a neutral hex would end, they go to a kingdom beside
    them, and failing that to the sea.
    """
    board, neutral = level.board, level._colours.accept("neutral", "owner")
    lone, surplus = set[Position](), list[Tile]()
    hexes = (at for each in board.provinces if each.owner not in before.kingdoms for at in each.hexes)
    for tile in sorted(map(board.__getitem__, hexes), key=lambda tile: tile.is_free):
        if any(
            near.position in lone and near.owner == tile.owner for near in board.neighbours(tile.position)
        ):
            surplus.append(tile)
        else:
            lone.add(tile.position)
    changes: dict[Position, Tile | None] = {}
    for tile in surplus:
        beside = Counter(
            near.owner for near in board.neighbours(tile.position) if near.owner in before.kingdoms
        )
        owner = neutral if before.rules != "slay" else next((each for each, _ in beside.most_common(1)), None)
        changes[tile.position] = attrs.evolve(tile, owner=owner) if owner else None
    return level._with_tiles(changes) if changes else level


def _with_the_same_rules(level: _L, before: Board) -> _L:
    """Return the level with one neutral hex on its coast, if shrinking has left it with Slay rules."""
    board = level.board
    if board.rules == before.rules:
        return level
    coast = sorted({near for at in board for near in geometry.neighbours(at) if near not in board})
    site = min(coast, key=partial(geometry.distance, geometry.middle(board)))
    return level._with_tiles({site: Tile(site, level._colours.accept("neutral", "owner"))})


def _with_largest_labels(level: _L, before: Board, sources: Mapping[Position, Position]) -> _L:
    """Where scaling has merged provinces, keep the name and money of the largest.

    The entries of the others go, and so do those of provinces that are down to one hex.
    """
    board, largest = level.board, {}
    for new in board.provinces:
        if parts := [old for at in new.hexes if (old := before.province_at(sources[at]))]:
            shares = Counter(old.seat for old in parts)
            largest[new.seat] = max(parts, key=lambda old: (shares[old.seat], old.size))
    if hasattr(level, "provinces"):
        entries = [
            each
            for each in level.provinces
            if (old := before.province_at(sources[each.position])) is None
            or ((home := board.province_at(each.position)) and largest.get(home.seat) is old)
        ]
        return evolve_any(level, provinces=entries)
    for new in board.provinces:
        if (old := largest.get(new.seat)) and new.money != old.money:
            level = level._with_labels([new], None, old.money)
    return level


def symmetrise(
    level: LevelBase, symmetry: str = "mirror", side: str | None = None, around: Position | None = None
) -> Result:
    """The copies go on the first of the sides that have room and link the most kingdoms."""
    one_of(symmetry, Symmetry, "symmetry")
    around = None if around is None else POSITION.accept(around, "around")
    choices = Corner if symmetry == "double-mirror" else Side
    usual_sides = ["east"] if around else get_args(choices)
    sides = usual_sides if side is None else [one_of(side, choices, "side")]
    board = level.board
    level._sizes.reject_far_too_large(board)
    seats = [province.seat for province in board.provinces]

    def drawbacks(plan: arrangement.Copies) -> tuple[bool, int]:
        land = {image for at in [*board, *plan.bridge] for image in plan.images(at)}
        settled = {image for at in seats for image in plan.images(at)}
        islands = sum(not settled.isdisjoint(island) for island in geometry.connected(land))
        return not level._sizes.holds(land), islands

    plan = min((arrangement.copies(board, symmetry, side, around) for side in sides), key=drawbacks)
    originals = arrangement.originals(board, plan)
    level = original = level._only_at(originals)
    owners, count = _colours_on_land(original.board), len(plan.transforms)
    free = _free_colours(original, len(board.kingdoms) * count, "the copies of the kingdoms")
    # Colours with only lone hexes come last, and may go without.
    share = min(len(owners), len(free) // count)
    for number, transform in enumerate(plan.transforms):
        colours = dict(zip(owners, free[number * share : (number + 1) * share], strict=False))
        level = _added(level, original._moved(transform), colours)
    if plan.bridge:
        # One neutral hex would end Slay rules, so there the bridge is lone hexes of a free colour.
        is_slay = board.rules == "slay"
        neutral = level._colours.accept("neutral", "owner")
        owner = _free_colours(level, 1, "the hexes that link the halves")[0] if is_slay else neutral
        level = level._with_tiles(
            {at: Tile(at, owner) for at in arrangement.bridge(plan, lone_hexes=is_slay)}
        )
    level, move = _finished(level, board)
    return Result(level, Request(move, subjects=["provinces"]))


def join(first: _L, second: _L, side: str, gap: int) -> tuple[_L, Request, Request]:
    """Return the first level with the second beside it, and how each of the two corresponds to the result."""
    one_of(side, Side, "side")
    gap = at_most_a_field(gap, "gap")
    for level in (first, second):
        level._sizes.reject_far_too_large(level.board)
    ours, theirs = _colours_on_land(first.board), _colours_on_land(second.board)
    clashing = [colour for colour in theirs if colour in ours]
    needed = sum(colour in second.board.kingdoms for colour in clashing)
    free = _free_colours(first, needed, "the second level's kingdoms", also_taken=theirs)
    boards = first.board, second.board
    shift = arrangement.beside(*boards, side, gap) if gap else arrangement.linked(*boards, side)
    beside, colours = geometry.translation(*shift), dict(zip(clashing, free, strict=False))
    joined = _added(first._only_at(first.board), second._only_at(second.board)._moved(beside), colours)
    joined, move = _finished(joined, first.board)
    # The second level's kingdoms take free seats, as computer players.
    asked = "provinces", "turn-order", "humans", "random-player"
    first_request = Request(move, subjects=["provinces"])
    return joined, first_request, Request(lambda at: move(beside(at)), colours, subjects=asked)


def at_most_a_field(value: int, name: str) -> int:
    """Return an argument that counts hexes. Raises LevelCodeError if no level is that large."""
    hexes: int = COUNT.accept(value, name)
    if hexes > LONGEST_SIDE:
        raise field_error("cannot-hold", name, f"there is too little room for {hexes:,} hexes in any level")
    return hexes


def _emptied(level: _L, positions: Iterable[Position]) -> _L:
    tiles = map(level.board.__getitem__, positions)
    return level._with_tiles(
        {tile.position: Tile(tile.position, tile.owner) for tile in tiles if not tile.is_free}
    )


def _added(level: _L, other: _L, colours: Mapping[Owner, Owner]) -> _L:
    """The level with the other's land, players and relations, after these changes of colour."""
    other = traversal.filter_colours(other, other.board.kingdoms.__contains__)
    has_relations = other.board.diplomacy and getattr(other, "relations", None)
    other = other._with_colours(colours)
    if relations := getattr(level, "relations", None):
        # A relation that has no effect now must not get one from new kingdoms, or from diplomacy turned on.
        old, new = level.board, {*level.board.kingdoms, *other.board.kingdoms}
        level = evolve_any(
            level,
            relations=[each for each in relations if not _would_wake(each, old, new, bool(has_relations))],
        )
    if has_relations:
        level = level._with_setting("diplomacy", True)
    else:
        other = other._with_setting("relations", ())
    return level._merged(other)


def _would_wake(relation: Any, board: Board, kingdoms: set[Owner], turns_diplomacy_on: bool) -> bool:
    pair = {relation.first, relation.second}
    has_effect = board.diplomacy and pair <= board.kingdoms.keys()
    return not has_effect and (board.diplomacy or turns_diplomacy_on) and pair <= kingdoms


def _finished(level: _L, before: Board) -> tuple[_L, Transform]:
    """Return the level in a size that holds it, with a player for each new kingdom; and the shift made."""
    new_kingdoms = [colour for colour in level.board.kingdoms if colour not in before.kingdoms]
    shift, size = level._sizes.grow(level.board, level.size)
    return level._placed(shift, size)._with_players(new_kingdoms), geometry.translation(*shift)


def _colours_on_land(board: Board) -> list[Owner]:
    """The kingdoms in turn order, and then the colours that have only lone hexes."""
    owners = dict.fromkeys([*board.kingdoms, *(tile.owner for tile in board.values())])
    return [colour for colour in owners if not colour.is_neutral]


def _free_colours(
    level: LevelBase, needed: int, purpose: str, also_taken: Iterable[Owner] = ()
) -> list[Owner]:
    """The colours that have no land, those with a seat first. Raises if they are fewer than ``needed``."""
    taken = {*_colours_on_land(level.board), *also_taken}
    every = [colour for colour in level._colours.enum if isinstance(colour, Owner) and not colour.is_neutral]
    seated = [seat.colour for seat in level.board.seats if seat.colour in every]
    free = [colour for colour in dict.fromkeys([*seated, *every]) if colour not in taken]
    if len(free) < needed:
        cause = (
            f"too few colours are free for {purpose}: that takes {plural(needed, 'colour')}, "
            f"and {len(free)} of the {len(every)} in {level.format} codes are unused"
        )
        raise field_error("cannot-hold", "colours", cause)
    return free
