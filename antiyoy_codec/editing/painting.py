"""The edits of land, of what stands on it, and of its colours. ``Level``'s methods describe each."""

import attrs

from _lintkit.wording import did_you_mean
from antiyoy_codec.board import Owner, Piece, Rank, Tile, Where, traversal
from antiyoy_codec.board.level import Level
from antiyoy_codec.comparison.requests import Request, Result
from antiyoy_codec.editing import selection
from antiyoy_codec.errors import field_error, type_error
from antiyoy_codec.fields.types import BOOL, show


def add_land(level: Level, where: Where, owner: object = "neutral") -> Result:
    colour = level._colours.accept(owner, "owner")
    sea = [at for at in selection.positions(level.board, where) if at not in level.board]
    return Result(level._with_borders({at: Tile(at, colour) for at in sea}), Request(hexes=sea))


def remove_land(level: Level, where: Where, skip_sea: bool = False) -> Result:
    removed = {tile.position: None for tile in selection.tiles(level.board, where, skip_sea)}
    smaller = traversal.filter_positions(level._with_borders(removed), lambda at: at not in removed)
    return Result(smaller, Request(hexes=removed))


def recolour(level: Level, where: Where, owner: object, skip_sea: bool = False) -> Result:
    colour = level._colours.accept(owner, "owner")
    tiles = selection.tiles(level.board, where, skip_sea)
    changes = {tile.position: attrs.evolve(tile, owner=colour) for tile in tiles}
    return Result(level._with_borders(changes), Request(hexes=changes))


def place(level: Level, where: Where, thing: object, ready: bool = False, skip_sea: bool = False) -> Result:
    piece, unit = _piece_or_unit(thing)
    ready = BOOL.accept(ready, "ready") and unit is not None
    tiles = selection.tiles(level.board, where, skip_sea)
    changes = {tile.position: Tile(tile.position, tile.owner, piece, unit, ready) for tile in tiles}
    return Result(level._with_tiles(changes), Request(hexes=changes))


def remove(level: Level, where: Where, skip_sea: bool = False) -> Result:
    return place(level, where, Piece.NONE, skip_sea=skip_sea)


def crop(level: Level, where: Where) -> Result:
    """The relations and computer players of the kingdoms that are left out go with them."""
    kept = {tile.position for tile in selection.tiles(level.board, where, skip_sea=True)}
    if not kept:
        raise field_error("wrong-value", "where", "it holds no land, so nothing would be left")
    smaller, request = remove_land(level, level.board.keys() - kept)
    smaller = smaller._only_at(kept)
    if level.format == "hd" and level.board.kingdoms and not smaller.board.kingdoms:
        cause = "no province would be left, and HD cannot play without one; paint one there first"
        raise field_error("cannot-hold", "where", cause)
    return Result(
        smaller._without_players(level.board.kingdoms.keys() - smaller.board.kingdoms.keys()), request
    )


def swap_colours(level: Level, first: object, second: object) -> Result:
    one, other = kingdom_colour(level, first, "first"), kingdom_colour(level, second, "second")
    colours = {one: other, other: one}
    return Result(level._with_colours(colours), Request(colours=colours))


def kingdom_colour(level: Level, value: object, name: str) -> Owner:
    """Return the colour that an argument names. Raises LevelCodeError for neutral."""
    colour: Owner = level._colours.accept(value, name)
    if colour.is_neutral:
        raise field_error("wrong-value", name, "neutral land is no kingdom")
    return colour


def _piece_or_unit(thing: object) -> tuple[Piece, Rank | None]:
    if isinstance(thing, Rank) or (type(thing) is str and thing in tuple(Rank)):
        return Piece.NONE, Rank.from_word(thing)
    if isinstance(thing, Piece) or (type(thing) is str and thing in tuple(Piece)):
        return Piece.from_word(thing), None
    cause = f"{show(thing)} is not a piece or a rank"
    if not isinstance(thing, str):
        raise type_error("thing", cause)
    raise field_error("wrong-value", "thing", cause + did_you_mean(thing, [*Piece, *Rank]))
