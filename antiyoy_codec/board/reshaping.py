"""The edits that build new land from old: scale, symmetrise and join. Their arguments are already checked."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

import attrs

from _lintkit.wording import plural, series
from antiyoy_codec.board import arrangement, geometry, scaling, traversal
from antiyoy_codec.board.board import Board, Tile
from antiyoy_codec.board.enums import Owner
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.board.level_base import LevelBase
from antiyoy_codec.board.traversal import evolve_any
from antiyoy_codec.errors import field_error

_L = TypeVar("_L", bound=LevelBase)


def scale(level: _L, factor: float) -> _L:
    """The level with its land ``factor`` times as wide and as high."""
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
    return _finished(_with_largest_labels(level, board, sources), board)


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
            or ((home := board.province_at(each.position)) and largest[home.seat] is old)
        ]
        return evolve_any(level, provinces=entries)
    for new in board.provinces:
        if (old := largest.get(new.seat)) and new.money != old.money:
            level = level._with_labels([new], None, old.money)
    return level


def symmetrise(level: _L, symmetry: str, sides: Sequence[str], around: Position | None) -> _L:
    """The level with its copies, on the first of the sides that have room and link the most kingdoms."""
    board = level.board
    level._sizes.reject_far_too_large(board)
    seats = [province.seat for province in board.provinces]

    def drawbacks(plan: arrangement.Copies) -> tuple[bool, int]:
        land = {image for at in [*board, *plan.bridge] for image in plan.images(at)}
        settled = {image for at in seats for image in plan.images(at)}
        islands = sum(not settled.isdisjoint(island) for island in geometry.connected(land))
        return not level._sizes.holds(land), islands

    plan = min((arrangement.copies(board, symmetry, side, around) for side in sides), key=drawbacks)
    level = original = level._only_at(arrangement.originals(board, plan))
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
    return _finished(level, board)


def join(first: _L, second: _L, side: str, gap: int) -> _L:
    """The first level with the second beside it, in colours that the first does not use."""
    for level in (first, second):
        level._sizes.reject_far_too_large(level.board)
    ours, theirs = _colours_on_land(first.board), _colours_on_land(second.board)
    clashing = [colour for colour in theirs if colour in ours]
    needed = sum(colour in second.board.kingdoms for colour in clashing)
    free = _free_colours(first, needed, "the second level's kingdoms", also_taken=theirs)
    boards = first.board, second.board
    shift = arrangement.beside(*boards, side, gap) if gap else arrangement.linked(*boards, side)
    moved = second._only_at(second.board)._moved(geometry.translation(*shift))
    joined = _added(first._only_at(first.board), moved, dict(zip(clashing, free, strict=False)))
    return _finished(joined, first.board)


def _emptied(level: _L, positions: Iterable[Position]) -> _L:
    tiles = map(level.board.__getitem__, positions)
    return level._with_tiles(
        {tile.position: Tile(tile.position, tile.owner) for tile in tiles if not tile.is_free}
    )


def _added(level: _L, other: _L, colours: Mapping[Owner, Owner]) -> _L:
    """The level with the other's land, players and relations, after these changes of colour."""
    other = traversal.filter_colours(other, other.board.kingdoms.__contains__)
    if other.board.diplomacy and getattr(other, "relations", None):
        level = level._with_setting("diplomacy", True)
    else:
        other = other._with_setting("relations", ())
    return level._merged(other._with_colours(colours))


def _finished(level: _L, before: Board) -> _L:
    """The level in a size that holds it, with a player for each new kingdom."""
    new_kingdoms = [colour for colour in level.board.kingdoms if colour not in before.kingdoms]
    return level._placed(*level._sizes.grow(level.board, level.size))._with_players(new_kingdoms)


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
