"""What Antiyoy HD makes of any text that is pasted into its editor.

This models the game's own reading, not the grammar. An error in a section abandons the rest of it without a
word, and loading goes on. What follows from the values read is for the level rules to say.
"""

from typing import Any

from antiyoy_codec.board.enums import HdColour, Piece, Rank, Stance
from antiyoy_codec.hd.enums import PIECE_WORDS, HdSize, PlayerKind, Ruleset
from antiyoy_codec.hd.event_text import read_letters
from antiyoy_codec.hd.format import HD, HISTORY_SECTIONS
from antiyoy_codec.hd.records import Hex, Player, ProvinceEntry, Relation
from antiyoy_codec.syntax.importing import (
    CRASH,
    NO_LAND,
    REFUSED,
    Import,
    boolean,
    integer,
    keyword,
    split,
)
from antiyoy_codec.syntax.reading import Span, Values

_LAND_ABANDONED = (
    "the game gives up on the land here, and leaves the later hexes empty and gray; "
    "a bad position turns the whole field into land"
)
_NO_PLAYERS = "the game cannot load the players, and crashes"


def import_code(game: Import) -> None:
    """Read the text as the editor's Import does."""
    for word in (HD.grammar.marker, "core_init", "#hexes:", "#player_entities:"):
        game.require(word)
    for section, read, effect in (("client_init", _client_init, REFUSED), ("rules", _rules, CRASH)):
        if (span := game.section(section)) is None:
            game.fail(effect, 0, "missing-section")
        game.read_settings(span, read, effect)
    if span := game.section("hexes"):
        _read_land(game, span)
    game.read_records(game.section("player_entities"), "players", Player, _player, _NO_PLAYERS)
    game.require_records("players", _NO_PLAYERS, "no-players")
    game.require_records("land", NO_LAND, "empty-land")
    if span := game.section("provinces"):
        _read_provinces(game, span)
    if (span := game.section("diplomacy")) and game.text[slice(*span)] != "off":
        game.values["diplomacy"] = True
        if game.text[slice(*span)] != "-":
            game.read_records(span, "relations", Relation, _relation, None)
    game.read_settings(game.section("mail_basket"), _letters)
    game.read_settings(game.section("fog"), lambda body: {"fog": boolean(body)})
    if game.section("events_list"):
        # A paste reads none of these, but the viewer of saved matches does.
        bodies = [game.text[slice(*game.section(name) or (0, 0))] for name in HISTORY_SECTIONS]
        game.values["replay"] = [body.rstrip(",") for body in bodies]


def _letters(body: str) -> Values:
    return {"letters": read_letters(",".join(filter(None, body.split(",")[1:])))}


def _client_init(body: str) -> Values:
    size, version = split(body, ",")[:2]
    return {"size": keyword(size, HdSize, "unknown-setting"), "ai_version": integer(version)}


def _rules(body: str) -> Values:
    rules, version = split(body, " ")[:2]
    return {"rules": keyword(rules, Ruleset, "unknown-setting"), "rules_version": integer(version)}


def _read_land(game: Import, span: Span) -> None:
    """If only what stands on the last hex is wrong, nothing else is lost."""
    records = [record for record in split(game.text[slice(*span)], ",") if len(record) >= 3]

    def read(record: str) -> tuple[Any, ...] | None:
        try:
            return _hex(record)
        except (ValueError, IndexError):
            if record != records[-1]:
                raise
            return _hex(" ".join(record.split(" ")[:3]))

    game.read_records(span, "land", Hex, read, _LAND_ABANDONED)


def _hex(record: str) -> tuple[Any, ...] | None:
    if len(record) < 3:
        return None
    fields = split(record, " ")
    position = integer(fields[0]), integer(fields[1])
    owner = keyword(fields[2], HdColour, "unknown-colour") if fields[2:] else HdColour.GRAY
    if not fields[3:]:
        return position, owner, Piece.NONE, None, None
    thing = keyword(fields[3], [*PIECE_WORDS, *Rank], "unknown-piece")
    number = None if integer(fields[4]) == -1 else integer(fields[4])
    return position, owner, *((Piece.NONE, thing) if isinstance(thing, Rank) else (thing, None)), number


def _player(record: str) -> tuple[Any, ...] | None:
    fields = split(record, ">")
    if len(fields) < 3:
        return None
    return (
        keyword(fields[1], HdColour, "unknown-player"),
        keyword(fields[0], PlayerKind, "unknown-player"),
        fields[2],
    )


def _read_provinces(game: Import, span: Span) -> None:
    """The records are what stands between the first ``>`` and the next."""
    number, records, *_ = [*game.text[slice(*span)].split(">"), ""]
    middle = span[0] + len(number)
    game.read_settings((span[0], middle), lambda text: {"next_province_id": integer(text)}, None)
    if "next_province_id" in game.values and records:
        listed = middle + 1, middle + 1 + len(records)
        game.read_records(listed, "provinces", ProvinceEntry, _province, None)


def _province(record: str) -> tuple[Any, ...] | None:
    fields = split(record, "<")
    if len(fields) < 5:
        return None
    row, column, number, money = map(integer, fields[:4])
    return (row, column), fields[4], money, number


def _relation(record: str) -> tuple[Any, ...] | None:
    if not record.strip():
        return None
    stance, first, second, lock = split(record, " ")[:4]
    colours = (keyword(each, HdColour, "relation-ignored") for each in (first, second))
    return *colours, keyword(stance, Stance, "relation-ignored"), integer(lock)
