"""What Antiyoy makes of any text that is pasted as a classic code.

This models the game's own reading, not the grammar. What follows from the values read, such as the crash on a
hex outside the field, is for the level rules to say.
"""

from functools import cache
from typing import Any

from antiyoy_codec.board.enums import Colour, Difficulty, GoalKind, Piece, Rank, Size, Stance
from antiyoy_codec.classic.format import CLASSIC, read_first_player
from antiyoy_codec.classic.records import Hex, ProvinceEntry, Relation, Unit
from antiyoy_codec.syntax.importing import (
    NO_LAND,
    Import,
    boolean,
    integer,
    keyword,
    split,
)
from antiyoy_codec.syntax.layout import STANDARD
from antiyoy_codec.syntax.reading import Values


def import_code(game: Import) -> None:
    """Read the text as the editor's Import does."""
    for word in (CLASSIC.grammar.marker, "level_size", "land", "units"):
        game.require(word)
    for section, read in (
        ("level_size", _size),
        ("general", _general),
        ("editor_info", _editor_info),
        ("goal", _goal),
    ):
        game.read_settings(game.section(section), read)
    game.read_records(game.section("land"), "land", Hex, _hex)
    game.require_records("land", NO_LAND, "empty-land")
    game.read_records(game.section("units"), "units", Unit, _unit)
    game.read_records(game.section("relations"), "relations", Relation, _relation)
    board = cache(lambda: CLASSIC.level({"land": game.values.get("land", ())}, STANDARD).board)

    def province(record: str) -> tuple[Any, ...] | None:
        fields = split(record, "@")
        if len(fields) < 2 or not fields[0]:
            return None
        position = integer(fields[0]), integer(fields[1])
        try:
            return (
                position,
                "".join(fields[3:4]),
                integer(fields[4]) if fields[4:] else None,
                integer(fields[2]),
            )
        except (ValueError, IndexError):
            if board().province_at(position):
                raise
            return None  # The game reads no further once it finds that the hex is in no province.

    game.read_records(game.section("provinces"), "provinces", ProvinceEntry, province)
    game.read_settings(game.section("messages"), _messages)


def _size(body: str) -> Values:
    return {"size": Size.from_number(integer(body))}


def _general(body: str) -> Values:
    difficulty, humans, fractions = (integer(split(body, " ")[index]) for index in range(3))
    return {"difficulty": Difficulty.from_number(difficulty), "humans": humans, "fractions": fractions}


def _editor_info(body: str) -> Values:
    fields = split(body, " ")
    flags = {
        "diplomacy": boolean(fields[1]),
        "fog": boolean(fields[2]),
        "locked": boolean("".join(fields[3:4])),
    }
    return {"first_player": read_first_player(str(integer(fields[0]))), **flags}


def _hex(record: str) -> tuple[Any, ...]:
    row, column, owner, piece = map(integer, split(record, " ")[:4])
    return (row, column), Colour.from_number(owner), Piece.from_number(piece)


def _unit(record: str) -> tuple[Any, ...]:
    row, column, strength, ready = split(record, " ")[:4]
    return (integer(row), integer(column)), Rank.from_number(integer(strength)), boolean(ready)


def _relation(record: str) -> tuple[Any, ...] | None:
    fields = split(record, " ")
    if len(fields) < 3:
        return None
    first, stance, second = map(integer, fields[:3])
    return Colour.from_number(first), Colour.from_number(second), Stance.from_number(stance)


def _goal(body: str) -> Values:
    fields = split(body, " ")
    if len(fields) < 2:
        return {}
    return {"kind": keyword(fields[0], GoalKind, "unknown-goal"), "argument": integer(fields[1])}


def _messages(body: str) -> Values:
    """Empty messages at the end are not shown, so they are no loss."""
    return {"messages": tuple(body.removesuffix("@").split("@"))}
