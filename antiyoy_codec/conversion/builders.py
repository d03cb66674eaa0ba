"""A level of each format, built from another level's board."""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from antiyoy_codec import classic, hd, legacy
from antiyoy_codec.board import Colour, Difficulty, Owner, Piece, Position, Province, Size, Stance
from antiyoy_codec.board.economy import STARTING_MONEY
from antiyoy_codec.board.geometry import Transform, translation
from antiyoy_codec.board.place_names import is_place_name, place_name
from antiyoy_codec.board.setup import FRACTIONS
from antiyoy_codec.codes import AnyLevel
from antiyoy_codec.conversion import colours, placement
from antiyoy_codec.errors import field_error

FOR_EVER = 999
"""HD's lock on a relation that never runs out."""


class Built(NamedTuple):
    """The new level, and how the old one's positions and colours map onto it."""

    level: AnyLevel
    motion: Transform
    colours: Mapping[Owner, Owner]


def placeholder(index: int) -> str:
    """The name for a level's nth province, where a format demands one.

    The space at its end, which nobody sees, tells it from a name that the author chose, so that converting
    back leaves the province unnamed again.
    """
    return place_name(index) + " "


def is_placeholder(name: str) -> bool:
    """Whether a conversion made the name up."""
    return name.endswith(" ") and is_place_name(name[:-1])


def named(level: AnyLevel) -> Iterator[tuple[Province, str | None]]:
    """Each province with the name that its author gave it."""
    for province in level.board.provinces:
        yield province, None if is_placeholder(province.name or "") else province.name


def title_of(level: AnyLevel) -> str:
    """The map's name. Both games write the name of the save slot there."""
    if level.format == "hd":
        return "" if level.pause_name == "-" else level.pause_name or ""
    return level.map_name if level.format == "classic" else ""


def is_locked(level: AnyLevel) -> bool:
    """Whether no relation can ever change."""
    if level.format != "hd":
        return level.format == "classic" and level.locked and level.diplomacy
    fixed = {frozenset((each.first, each.second)) for each in level.relations if each.lock == FOR_EVER}
    return bool(fixed) and all(frozenset(pair) in fixed for pair in combinations(level.board.kingdoms, 2))


def build_hd(source: AnyLevel) -> Built:
    """An HD level from a classic or legacy one."""
    board, palette = source.board, colours.hd_colours(source.board)
    shift, size = placement.in_hd(board)
    move = translation(*shift)
    names = {
        province.seat: re.sub("[<>]", "-", name or placeholder(index))
        for index, (province, name) in enumerate(named(source))
    }
    largest = {owner: max(held, key=lambda each: each.size) for owner, held in board.kingdoms.items()}
    players = [
        hd.Player(
            palette[colour],
            hd.PlayerKind.HUMAN if human else hd.PlayerKind.AI_BALANCER,
            names[largest[colour].seat] if colour in largest else "-",
        )
        for colour, human in colours.players_of(board)
    ]
    lock = FOR_EVER if is_locked(source) else 0
    level = hd.HdLevel(
        land=[
            hd.Hex(
                move(tile.position),
                palette[tile.owner],
                tile.piece if tile.piece.is_known else Piece.NONE,
                tile.unit if tile.unit and tile.unit.is_known else None,
            )
            for tile in board.values()
        ],
        players=players or [hd.Player(palette.get(Colour.GREEN, colours.TO_HD[Colour.GREEN]))],
        provinces=[
            hd.ProvinceEntry(move(each.seat), names[each.seat], each.money, index)
            for index, each in enumerate(board.provinces)
        ],
        relations=[
            hd.Relation(palette[first], palette[second], board.stance(first, second), lock)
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
        pause_name=title_of(source) or "-",
    )
    return Built(level, move, palette)


class _Frame(NamedTuple):
    """What classic and legacy levels take alike from their source."""

    move: Transform
    size: Size
    difficulty: Difficulty
    fractions: int
    casting: colours.Casting


def _frame(source: AnyLevel, *, green_first: bool) -> _Frame:
    casting = colours.cast(source.board, green_first=green_first)
    if source.format == "hd":
        shift, size = placement.in_original(source.board)
        return _Frame(translation(*shift), size, Difficulty.BALANCER, FRACTIONS, casting)
    recoloured = any(old != new for old, new in casting.colours.items() if not new.is_neutral)
    return _Frame(
        translation(0, 0),
        source.size,
        source.difficulty,
        FRACTIONS if recoloured else source.fractions,
        casting,
    )


def _piece_for_original(source: AnyLevel, piece: Piece) -> Piece:
    return piece if piece.is_known or source.format != "hd" else Piece.NONE


def build_classic(source: AnyLevel) -> Built:
    """A classic level from a legacy or HD one."""
    board = source.board
    move, size, difficulty, fractions, (palette, first, humans) = _frame(
        source, green_first=source.format == "legacy"
    )
    entries = [
        (province, (name or placeholder(index)).replace("@", "-"))
        for index, (province, name) in enumerate(named(source))
        if name or province.money != STARTING_MONEY
    ]
    level = classic.ClassicLevel(
        land=[
            classic.Hex(move(tile.position), palette[tile.owner], _piece_for_original(source, tile.piece))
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
                palette[one], palette[other], Stance.FRIEND if stance is Stance.ALLIANCE else stance
            )
            for one, other in combinations(board.kingdoms, 2)
            if (stance := board.stance(one, other)) is not Stance.NEUTRAL
        ],
        map_name=title_of(source),
        size=size,
        difficulty=difficulty,
        humans=humans,
        first_player=first,
        diplomacy=board.diplomacy,
        fog=board.fog,
        locked=is_locked(source),
        fractions=fractions,
    )
    return Built(level, move, palette)


def build_legacy(source: AnyLevel) -> Built:
    """A legacy level from a classic or HD one."""
    board = source.board
    if not board:
        raise field_error("cannot-convert", "land", "there is none, and a legacy code needs at least one hex")
    move, size, difficulty, fractions, casting = _frame(source, green_first=True)
    money: dict[Position, int] = {at: each.money for each in board.provinces for at in each.hexes}
    land = [
        legacy.Hex(
            move(tile.position),
            casting.colours[tile.owner],
            _piece_for_original(source, tile.piece),
            tile.unit if tile.unit and tile.unit.number > 0 else None,
            tile.ready,
            money.get(tile.position, STARTING_MONEY),
        )
        for tile in board.values()
    ]
    return Built(legacy.LegacyLevel(land, size, difficulty, casting.humans, fractions), move, casting.colours)
