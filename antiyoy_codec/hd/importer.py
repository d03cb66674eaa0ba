"""What Antiyoy HD makes of any text that is pasted into its editor.

This models the game's own reading, not the grammar. An error in a section abandons the rest of it without a
word, and loading goes on. What follows from the values read is for the level rules to say.
"""

from typing import Any

from _lintkit.diagnostics import Severity
from antiyoy_codec.board.enums import HdColour, Piece, Rank, Stance
from antiyoy_codec.hd.enums import PIECE_WORDS, HdSize, PlayerKind, Ruleset
from antiyoy_codec.hd.format import HD
from antiyoy_codec.hd.records import Hex, Player, ProvinceEntry, Relation
from antiyoy_codec.syntax.importing import (
    CRASH,
    NO_LAND,
    NOTHING_TO_READ,
    REFUSED,
    SKIPPED,
    Import,
    Outcome,
    boolean,
    integer,
    keyword,
    split,
)
from antiyoy_codec.syntax.reading import Span, Values

_ABANDONED = Outcome(Severity.WARNING, "the game drops the section from here on, and says nothing")
_LAND_ABANDONED = Outcome(
    Severity.ERROR,
    "the game gives up on the land here, and leaves the later hexes empty and gray; "
    "a bad position turns the whole field into land",
)
_LAST_PIECE_LOST = Outcome(Severity.WARNING, "the game loses what stands on this last hex")
_NO_PLAYERS = Outcome(Severity.ERROR, "the game cannot load the players, and crashes")


def import_code(game: Import) -> None:
    """Read the text as the editor's Import does."""
    game.require(HD.grammar.marker, "marker")
    for word in ("core_init", "#hexes:", "#player_entities:"):
        game.require(word, word.strip("#:"))
    for section, read, failure in (("client_init", _client_init, REFUSED), ("rules", _rules, CRASH)):
        if (span := game.section(section)) is None:
            game.report(failure, section, code="missing-section")
        game.read_settings(section, span, read, failure)
    _read_land(game, game.section("hexes"))
    game.read_records(
        "player_entities", game.section("player_entities"), "players", Player, _player, _NO_PLAYERS
    )
    game.require_records("players", "player_entities", _NO_PLAYERS, "no-players")
    game.require_records("land", "hexes", NO_LAND, "empty-land")
    if span := game.section("provinces"):
        _read_provinces(game, span)
    if (span := game.section("diplomacy")) and game.text[slice(*span)] != "off":
        game.values["diplomacy"] = True
        if game.text[slice(*span)] != "-":
            game.read_records("diplomacy", span, "relations", Relation, _relation, _ABANDONED)
    game.read_settings("mail_basket", game.section("mail_basket"), lambda body: {"letters": body})
    game.read_settings("fog", game.section("fog"), lambda body: {"fog": boolean(body)})


def _client_init(body: str) -> Values:
    size, version = split(body, ",")[:2]
    return {"size": keyword(size, HdSize, "unknown-setting"), "ai_version": integer(version)}


def _rules(body: str) -> Values:
    rules, version = split(body, " ")[:2]
    return {"rules": keyword(rules, Ruleset, "unknown-setting"), "rules_version": integer(version)}


def _read_land(game: Import, span: Span | None) -> None:
    """If only the piece of the last hex is wrong, nothing else is lost."""
    game.read_records("hexes", span, "land", Hex, _hex, _LAND_ABANDONED)
    last = game.incidents[-1] if game.incidents else None
    if span and last and last.span and last.outcome is _LAND_ABANDONED:
        start, end = (at - game.origin for at in last.span)
        bare = " ".join(game.text[start:end].split(" ")[:3])
        if not any(len(each) >= 3 for each in game.text[end : span[1]].split(",")):
            rest = Import(bare)
            rest.read_records("hexes", (0, len(bare)), "land", Hex, _hex)
            if not rest.incidents:
                game.incidents[-1] = last._replace(outcome=_LAST_PIECE_LOST)
                game.values["land"] += rest.values["land"]
                game.starts["land"].append(last.span[0])


def _hex(record: str) -> tuple[Any, ...] | Outcome:
    if len(record) < 3:
        return SKIPPED if record.strip() else NOTHING_TO_READ
    fields = split(record, " ")
    position = integer(fields[0]), integer(fields[1])
    owner = keyword(fields[2], HdColour, "unknown-colour") if fields[2:] else HdColour.GRAY
    if not fields[3:]:
        return position, owner, Piece.NONE, None, None
    thing = keyword(fields[3], [*PIECE_WORDS, *Rank], "unknown-piece")
    number = None if integer(fields[4]) == -1 else integer(fields[4])
    return position, owner, *((Piece.NONE, thing) if isinstance(thing, Rank) else (thing, None)), number


def _player(record: str) -> tuple[Any, ...] | Outcome:
    fields = split(record, ">")
    if len(fields) < 3:
        return SKIPPED if record.strip() else NOTHING_TO_READ
    return (
        keyword(fields[1], HdColour, "unknown-player"),
        keyword(fields[0], PlayerKind, "unknown-player"),
        fields[2],
    )


def _read_provinces(game: Import, span: Span) -> None:
    """The records are what stands between the first ``>`` and the next."""
    number, records, *_ = [*game.text[slice(*span)].split(">"), ""]
    middle = span[0] + len(number)
    game.read_settings(
        "provinces", (span[0], middle), lambda text: {"next_province_id": integer(text)}, _ABANDONED
    )
    if "next_province_id" in game.values and records:
        listed = middle + 1, middle + 1 + len(records)
        game.read_records("provinces", listed, "provinces", ProvinceEntry, _province, _ABANDONED)


def _province(record: str) -> tuple[Any, ...] | Outcome:
    fields = split(record, "<")
    if len(fields) < 5:
        return SKIPPED if record.strip() else NOTHING_TO_READ
    row, column, number, money = map(integer, fields[:4])
    return (row, column), fields[4], money, number


def _relation(record: str) -> tuple[Any, ...] | Outcome:
    if not record.strip():
        return NOTHING_TO_READ
    stance, first, second, lock = split(record, " ")[:4]
    colours = (keyword(each, HdColour, "relation-ignored") for each in (first, second))
    return *colours, keyword(stance, Stance, "relation-ignored"), integer(lock)
