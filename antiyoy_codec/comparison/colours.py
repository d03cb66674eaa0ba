"""Choosing the colour that each kingdom takes in another format."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from antiyoy_codec.board import Board, Colour, HdColour, Owner, Seat
from antiyoy_codec.board.original_game import PLAYER_COLOURS, seats
from antiyoy_codec.errors import field_error

_HD_NAMES = "aqua red lavender cyan yellow rose mint gray green orchid whiskey"
TO_HD: Mapping[Owner, HdColour] = dict(zip(Colour, map(HdColour, _HD_NAMES.split()), strict=True))
"""The HD game's own table. It goes by the look of the colours, not by their names."""
FROM_HD: Mapping[Owner, Colour] = {new: Colour(old) for old, new in TO_HD.items()}


class ColourAssignment(NamedTuple):
    """A colour of the original game for each owner, the colour that moves first, and the number of humans."""

    colours: dict[Owner, Colour]
    first: Colour
    humans: int


def usual_colour(owner: Owner) -> Colour | None:
    """Return the original game's colour for an owner, or None if it has no counterpart there."""
    return owner if isinstance(owner, Colour) else FROM_HD.get(owner)


def players_of(board: Board) -> list[Seat]:
    """Return the seats of the colours that have a province or are human."""
    return [seat for seat in board.seats if seat.human or seat.colour in board.kingdoms]


def _owners(board: Board) -> list[Owner]:
    """Return every colour that needs a new one, the players' first."""
    on_land = (tile.owner for tile in board.values() if not tile.owner.is_neutral)
    return list(dict.fromkeys([*(seat.colour for seat in players_of(board)), *on_land]))


def hd_colours(board: Board) -> dict[Owner, HdColour]:
    """Return an HD colour for each owner of a classic or legacy board. A mod's colour takes a free one."""
    owners = _owners(board)
    colours = {owner: TO_HD[owner] for owner in [Colour.NEUTRAL, *owners] if owner in TO_HD}
    free = [colour for colour in HdColour if colour not in colours.values()]
    unmatched = [owner for owner in owners if owner not in colours]
    if len(unmatched) > len(free):
        raise field_error(
            "cannot-convert", "land", f"it has {len(owners):,} colours, and HD has {len(HdColour) - 1}"
        )
    return colours | dict(zip(unmatched, free, strict=False))


def assign_colours(board: Board, *, green_first: bool) -> ColourAssignment:
    """Choose colours for the original game, where the humans move first and the rest follow by colour.

    With ``green_first``, as in a legacy code, the human's colour is lost anyway, so keeping the turn order
    comes before keeping colours. Otherwise a colour keeps its counterpart unless a human needs it.
    """
    on_land = {tile.owner for tile in board.values()}
    # A mod's colour never gets a turn, and keeps its number.
    kept = {each: each for each in on_land if isinstance(each, Colour) and not each.is_known}
    owners = [owner for owner in _owners(board) if owner not in kept]
    if len(owners) > len(PLAYER_COLOURS):
        owners = [owner for owner in owners if owner in on_land]
    if len(owners) > len(PLAYER_COLOURS):
        kingdoms = len(board.kingdoms)
        count = f"{kingdoms:,} kingdoms" if kingdoms == len(owners) else f"land in {len(owners):,} colours"
        raise field_error("cannot-convert", "land", f"it has {count}, and the original game has ten colours")
    players = [seat for seat in players_of(board) if seat.colour in owners]
    start = next((index for index, seat in enumerate(players) if seat.human), 0)
    rotated = players[start:] + players[:start]
    humans = [seat.colour for seat in rotated if seat.human]
    order = [*humans, *(seat.colour for seat in rotated if not seat.human)]
    if green_first:
        first, colours = Colour.GREEN, _keeping_order(order, len(humans), owners)
    else:
        options = {first: _keeping_colours(humans, order, owners, first) for first in PLAYER_COLOURS}
        first = max(options, key=lambda first: _preference(options[first], humans, order, first))
        colours = options[first]
    return ColourAssignment(
        colours | kept | {Colour.NEUTRAL: Colour.NEUTRAL, HdColour.GRAY: Colour.NEUTRAL}, first, len(humans)
    )


@cache
def _colours_in_turn_order(first: Colour) -> tuple[Colour, ...]:
    return tuple(Colour(seat.colour) for seat in seats(first, 0))


def _keeping_order(order: Sequence[Owner], humans: int, owners: Sequence[Owner]) -> dict[Owner, Colour]:
    """Of the assignments that keep the turn order, return the one that changes the fewest colours."""
    options = (
        dict(zip(order, (*PLAYER_COLOURS[:humans], *later), strict=True))
        for later in combinations(PLAYER_COLOURS[humans:], len(order) - humans)
    )
    best = max(options, key=lambda colours: _count_unchanged(colours, owners))
    return _with_the_rest(best, owners, PLAYER_COLOURS)


def _count_unchanged(colours: Mapping[Owner, Colour], owners: Sequence[Owner]) -> int:
    """Count the owners that have their usual colour, or have none yet and can still get it."""
    taken = set(colours.values())
    return sum(
        colours[each] == usual_colour(each) if each in colours else usual_colour(each) not in taken
        for each in owners
    )


def _keeping_colours(
    humans: Sequence[Owner], order: Sequence[Owner], owners: Sequence[Owner], first: Colour
) -> dict[Owner, Colour]:
    """Give the humans the colours from ``first`` on, and the others their usual ones where possible."""
    places = _colours_in_turn_order(first)
    return _with_the_rest(dict(zip(humans, places, strict=False)), [*order, *owners], places)


def _with_the_rest(
    colours: dict[Owner, Colour], owners: Sequence[Owner], places: Sequence[Colour]
) -> dict[Owner, Colour]:
    """Give each remaining owner its usual colour, or else the next free one after the previous owner's."""
    for owner in owners:
        usual = usual_colour(owner)
        if owner not in colours and usual and usual not in colours.values():
            colours[owner] = usual
    place = 0
    for owner in owners:
        if owner not in colours:
            colours[owner] = next(each for each in (*places[place:], *places) if each not in colours.values())
        place = places.index(colours[owner])
    return colours


def _preference(
    colours: Mapping[Owner, Colour], humans: Sequence[Owner], order: Sequence[Owner], first: Colour
) -> tuple[int, int, int, bool]:
    """Return a sort key: humans' colours kept, then all colours kept, then the turn order kept."""
    places = [_colours_in_turn_order(first).index(colours[owner]) for owner in order]
    in_order = sum(earlier < later for earlier, later in combinations(places, 2))
    return (
        _count_unchanged(colours, humans),
        _count_unchanged(colours, list(colours)),
        in_order,
        places[:1] == [0],
    )
