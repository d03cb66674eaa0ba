"""The ``where`` argument of the edits: positions, provinces, colours, province names and pieces."""

from collections.abc import Iterable, Iterator
from typing import Any

from _lintkit.wording import did_you_mean, quote
from antiyoy_codec.board.board import Board, Province, Tile
from antiyoy_codec.board.enums import Owner, Piece, Rank
from antiyoy_codec.board.geometry import Position
from antiyoy_codec.board.level import Where
from antiyoy_codec.errors import field_error, type_error
from antiyoy_codec.fields.types import BOOL, POSITION, ChoiceType, show

_THINGS = (*filter(None, Piece), *Rank)


def positions(board: Board, where: Where) -> list[Position]:
    """The positions that ``where`` names, be they land or sea, each once."""
    return list(dict.fromkeys(at for _, group in _groups(board, where) for at in group))


def tiles(board: Board, where: Where, skip_sea: bool) -> list[Tile]:
    """The tiles that ``where`` names. A position in the sea is an error, unless ``skip_sea``."""
    named = positions(board, where)
    if not BOOL.accept(skip_sea, "skip_sea") and (sea := [at for at in named if at not in board]):
        cause = f"{sea[0]} is sea; add_land puts land there, and skip_sea=True passes over it"
        raise field_error("wrong-value", "where", cause)
    return [board[at] for at in named if at in board]


def provinces(board: Board, where: Where) -> list[Province]:
    """The provinces that ``where`` names. Each position and each colour in it must have one."""
    found: dict[Position, Province] = {}
    for place, group in _groups(board, where):
        touched = {each.seat: each for each in map(board.province_at, group) if each}
        if not touched:
            problem = "has no province" if isinstance(place, str) else "is in no province"
            cause = f"{place} {problem}, which takes two touching hexes of one colour"
            raise field_error("wrong-value", "where", cause)
        found |= touched
    return list(found.values())


def _groups(board: Board, where: Any) -> Iterator[tuple[object, Iterable[Position]]]:
    """Each item of ``where``, with its positions."""
    is_position = (
        isinstance(where, tuple | list) and where and not isinstance(where[0], tuple | list | str | Province)
    )
    if is_position or isinstance(where, str | Province):
        items = [("where", where)]
    elif isinstance(where, Iterable) and not isinstance(where, bytes | dict):
        items = [(f"where[{index}]", item) for index, item in enumerate(where)]
    else:
        raise type_error("where", f"{show(where)} is not a position, a name or a list of them")
    for path, item in items:
        if isinstance(item, Province):
            yield item.seat, item.hexes
        elif isinstance(item, str):
            yield item, _named(board, item, path)
        else:
            position = POSITION.accept(item, path)
            yield position, [position]


def _named(board: Board, name: str, path: str) -> list[Position]:
    """The land of a colour, or else of every province with this name, or else under such a piece or unit."""
    colours: ChoiceType = board._colours
    if isinstance(name, Owner) or name in colours.members:
        if land := board.owned_by(colours.accept(name, path)):
            return land
        raise field_error("wrong-value", path, f"there is no {name} land")
    named = [each for each in board.provinces if each.name and each.name.strip() == name.strip()]
    if named and not isinstance(name, Piece | Rank):
        return [at for each in named for at in each.hexes]
    if isinstance(name, Piece | Rank) or name in _THINGS:
        if hexes := [at for at, tile in board.items() if name == (tile.unit or tile.piece)]:
            return hexes
        raise field_error("wrong-value", path, f"there is no {name} on the land")
    hint = did_you_mean(
        name, [*colours.members, *_THINGS, *(each.name for each in board.provinces if each.name)]
    )
    cause = f"{quote(name)} is not a colour, a piece, a rank or a province's name{hint}"
    raise field_error("wrong-value", path, cause)
