"""Building a level of each format from the board of a level in another."""

import re
from itertools import combinations
from typing import NamedTuple

from antiyoy_codec import classic, hd, legacy
from antiyoy_codec.board import Board, Colour, Difficulty, Piece, Position, Size, Stance
from antiyoy_codec.board.bounds import ORIGINAL_SIZES, Placement, Sizes
from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.geometry import Transform, translation
from antiyoy_codec.board.original_game import FRACTIONS
from antiyoy_codec.board.place_names import given_names, made_up_name
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.comparison import colours
from antiyoy_codec.comparison.locks import PERMANENT_LOCK, is_locked
from antiyoy_codec.comparison.requests import Request, Result
from antiyoy_codec.errors import LevelCodeError, field_error
from antiyoy_codec.hd.enums import HD_SIZES


def _centre(board: Board, sizes: Sizes) -> Placement:
    """Return the shift and size that centre the land in the other game. Both games use the same axes."""
    try:
        return sizes.centre(board.keys())
    except LevelCodeError as error:
        cause = error.diagnostics[0].message.removeprefix("land: ")
        raise field_error("cannot-convert", "land", f"it is too wide or too tall: {cause}") from None


def build_hd(source: AnyLevel) -> Result:
    """Return an HD level made from a classic or legacy one."""
    board, new_colours = source.board, colours.hd_colours(source.board)
    shift, size = _centre(board, HD_SIZES)
    move = translation(*shift)
    names = {
        province.seat: re.sub("[<>]", "-", name or made_up_name(index))
        for index, (province, name) in enumerate(given_names(board))
    }
    largest = {
        owner: max(provinces, key=lambda each: each.size) for owner, provinces in board.kingdoms.items()
    }
    players = [
        hd.Player(
            new_colours[colour],
            hd.PlayerKind.HUMAN if human else hd.PlayerKind.AI_BALANCER,
            names[largest[colour].seat] if colour in largest else "-",
        )
        for colour, human in colours.players_of(board)
    ]
    lock = PERMANENT_LOCK if is_locked(source) else 0
    level = hd.HdLevel(
        land=[
            hd.Hex(
                move(tile.position),
                new_colours[tile.owner],
                tile.piece if tile.piece.is_known else Piece.NONE,
                tile.unit if tile.unit and tile.unit.is_known else None,
            )
            for tile in board.values()
        ],
        players=players or [hd.Player(new_colours.get(Colour.GREEN, colours.TO_HD[Colour.GREEN]))],
        provinces=[
            hd.ProvinceEntry(move(each.seat), names[each.seat], each.money, index)
            for index, each in enumerate(board.provinces)
        ],
        relations=[
            hd.Relation(new_colours[first], new_colours[second], board.stance(first, second), lock)
            for first, second in combinations(board.kingdoms, 2)
            if lock or board.stance(first, second) is not Stance.NEUTRAL
        ],
        size=size,
        rules=hd.Ruleset.CLASSIC if board.rules == "slay" else hd.Ruleset.DEF,
        diplomacy=board.diplomacy,
        fog=board.fog,
        ready=[
            move(tile.position) for tile in board.values() if tile.ready and tile.unit and tile.unit.is_known
        ],
        pause_name=source.name or "-",
    )
    return Result(level, Request(move, new_colours))


class _Settings(NamedTuple):
    """What a classic level and a legacy level take from their source in the same way."""

    move: Transform
    size: Size
    difficulty: Difficulty
    fractions: int
    assignment: colours.ColourAssignment


def _shared_settings(source: AnyLevel, *, green_first: bool) -> _Settings:
    assignment = colours.assign_colours(source.board, green_first=green_first)
    if source.format == "hd":
        shift, size = _centre(source.board, ORIGINAL_SIZES)
        return _Settings(translation(*shift), size, Difficulty.BALANCER, FRACTIONS, assignment)
    recoloured = any(old != new for old, new in assignment.colours.items() if not new.is_neutral)
    return _Settings(
        translation(0, 0),
        source.size,
        source.difficulty,
        FRACTIONS if recoloured else source.fractions,
        assignment,
    )


def _classic_piece(source: AnyLevel, piece: Piece) -> Piece:
    """A mod's piece is a word in HD, and has no number in the original game."""
    return piece if piece.is_known or source.format != "hd" else Piece.NONE


def build_classic(source: AnyLevel) -> Result:
    """Return a classic level made from a legacy or HD one."""
    board = source.board
    move, size, difficulty, fractions, (new_colours, first, humans) = _shared_settings(
        source, green_first=source.format == "legacy"
    )
    entries = [
        (province, (name or made_up_name(index)).replace("@", "-"))
        for index, (province, name) in enumerate(given_names(board))
        if name or province.money != STARTING_MONEY
    ]
    level = classic.ClassicLevel(
        land=[
            classic.Hex(move(tile.position), new_colours[tile.owner], _classic_piece(source, tile.piece))
            for tile in board.values()
        ],
        units=[
            classic.Unit(move(tile.position), tile.unit, tile.ready) for tile in board.values() if tile.unit
        ],
        provinces=[
            classic.ProvinceEntry(move(province.seat), name, province.money, number)
            for number, (province, name) in enumerate(entries, 1)
        ],
        relations=[
            classic.Relation(
                new_colours[one], new_colours[other], Stance.FRIEND if stance is Stance.ALLIANCE else stance
            )
            for one, other in combinations(board.kingdoms, 2)
            if (stance := board.stance(one, other)) is not Stance.NEUTRAL
        ],
        map_name=source.name,
        size=size,
        difficulty=difficulty,
        humans=humans,
        first_player=first,
        diplomacy=board.diplomacy,
        fog=board.fog,
        locked=is_locked(source),
        fractions=fractions,
    )
    return Result(level, Request(move, new_colours))


def build_legacy(source: AnyLevel) -> Result:
    """Return a legacy level made from a classic or HD one."""
    board = source.board
    if not board:
        raise field_error("cannot-convert", "land", "there is none, and a legacy code needs at least one hex")
    move, size, difficulty, fractions, assignment = _shared_settings(source, green_first=True)
    money: dict[Position, int] = {at: each.money for each in board.provinces for at in each.hexes}
    land = [
        legacy.Hex(
            move(tile.position),
            assignment.colours[tile.owner],
            _classic_piece(source, tile.piece),
            tile.unit if tile.unit and tile.unit.number > 0 else None,
            tile.ready,
            money.get(tile.position, STARTING_MONEY),
        )
        for tile in board.values()
    ]
    level = legacy.LegacyLevel(land, size, difficulty, assignment.humans, fractions)
    return Result(level, Request(move, assignment.colours))
