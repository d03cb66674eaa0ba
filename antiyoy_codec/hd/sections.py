"""The sections of an HD code, and what the game does when one is wrong."""

from collections.abc import Iterable, Mapping

from _lintkit.diagnostics import Severity
from antiyoy_codec.board.enums import HdColour, Rank
from antiyoy_codec.hd.enums import PIECE_WORDS, STANCE_WORDS, HdSize, PlayerKind, Ruleset
from antiyoy_codec.syntax.dialect import REFUSED, Dialect, Section
from antiyoy_codec.syntax.shapes import CRASH, Field, Outcome, Shape

SCREEN = "420.0 672.0 29.4"
"""A body for core_init, which the game demands and never reads."""
NO_LETTERS = "0,"
HISTORY = ("starting_hexes", "events_list", "starting_provinces")

_NOTHING_LOADS = Outcome(Severity.ERROR, "the game loads nothing")
_ABANDONED = Outcome(Severity.WARNING, "the game drops the section from here on, and says nothing")
_NO_MATTER = Outcome(Severity.NOTE, "the level plays the same without this section")
_NO_LAND = Outcome(
    Severity.ERROR,
    "the game gives up on the land here, and leaves the later hexes empty and gray; "
    "a bad position turns the whole field into land",
)


def _word(name: str, words: Iterable[str], **others: str | None) -> Field:
    return Field(name, "word", words={str(word): str(word) for word in words} | others)


_POSITION = Field("row"), Field("column")
_COLOUR = _word("colour", HdColour, grey="gray", neutral="gray")
_PIECE = _word("piece", [*PIECE_WORDS.values(), *Rank], capital="city", none=None)

_HEX = Shape(
    "hex",
    [*_POSITION, _COLOUR, _PIECE, Field("id", default="-1")],
    [3, 5],
    failure=_NO_LAND,
    may_pad=lambda fields: len(fields) == 4 and fields[3] in _PIECE.words,
)
_PLAYER = Shape(
    "player",
    [_word("type", PlayerKind), _COLOUR, Field("name", "name", "-"), Field("extra", "text")],
    [3, 4],
    separator=">",
    failure=Outcome(Severity.ERROR, "the game cannot load the players, and crashes"),
)
_PROVINCE = Shape(
    "province entry",
    [*_POSITION, Field("id"), Field("money", default="10"), Field("name", "name", "-")],
    [5],
    separator="<",
    failure=_ABANDONED,
    skipped_below=5,
)
_RELATION = Shape(
    "relation",
    [_word("stance", STANCE_WORDS.values(), enemy="war"), _COLOUR, _COLOUR, Field("lock", default="0")],
    [4],
    failure=_ABANDONED,
)
_CLIENT = Shape(
    "section",
    [_word("size", HdSize), Field("AI version", default="-1")],
    [2],
    separator=",",
    failure=_NOTHING_LOADS,
)
_RULES = Shape("section", [_word("ruleset", Ruleset), Field("version", default="1")], [2])


def _state(*fields: Field) -> Shape:
    return Shape("section", fields, [len(fields)], failure=_NO_MATTER)


_DECIMALS = _state(*[Field("number", "decimal")] * 3)

_SECTIONS = (
    Section("client_init", _CLIENT, loss=_NOTHING_LOADS, required=True, fields=["size", "ai_version"]),
    Section("camera", _DECIMALS, absent=None, loss=_NO_MATTER),
    Section("core_init", _DECIMALS, absent=SCREEN, loss=_NO_MATTER, required=True, fields=["screen_size"]),
    Section("hexes", _HEX, ",", loss=REFUSED, required=True, inferable=False, fields=["land"]),
    Section(
        "core_current_ids", _state(Field("next id")), absent="0", loss=_NO_MATTER, fields=["next_unit_id"]
    ),
    Section(
        "player_entities",
        _PLAYER,
        ",",
        loss=CRASH,
        required=True,
        inferable=False,
        fields=["players"],
        holds_names=True,
    ),
    Section("provinces", _PROVINCE, ",", absent="0>", counter=">", holds_names=True),
    Section("ready", _state(*_POSITION), ",", absent=None, loss=_NO_MATTER, keywords=["-"]),
    Section(
        "rules",
        _RULES,
        absent="def 1",
        loss=CRASH,
        required=True,
        inferable=False,
        fields=["rules", "rules_version"],
    ),
    Section("turn", _state(Field("player"), Field("lap")), absent="0 0", loss=_NO_MATTER),
    Section(
        "diplomacy", _RELATION, ",", absent="off", keywords=["off", "-"], fields=["diplomacy", "relations"]
    ),
    Section("mail_basket", absent=NO_LETTERS),
    Section("fog", Shape("section", [Field("fog", "flag")], [1]), absent="false"),
    Section("starting_hexes", _HEX._replace(failure=_ABANDONED), ",", loss=_NO_MATTER),
    Section("events_list", terminator=",", loss=_NO_MATTER),
    Section("starting_provinces", _PROVINCE, ",", loss=_NO_MATTER, counter=">", holds_names=True),
    Section("editor", absent=None, loss=_NO_MATTER, fields=["editing_time"]),
    Section("campaign", absent=None, loss=_NO_MATTER),
    Section("pause_name", absent=None, loss=_NO_MATTER),
)


def _stops_early(bodies: Mapping[str, str]) -> bool:
    """Whatever its version, the game writes these sections as far as the history."""
    varying = ("camera", "fog")
    due = [each.name for each in _SECTIONS[:-3] if each.name not in varying]
    names = [name for name in bodies if name not in varying]
    return len(names) < len(due) and names == due[: len(names)]


DIALECT = Dialect(
    "hd",
    _SECTIONS,
    demanded=["core_init", "#hexes:", "#player_entities:"],
    essential=["hexes", "player_entities"],
    stops_early=_stops_early,
)
