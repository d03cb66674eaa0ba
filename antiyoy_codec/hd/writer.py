"""From a level to the text of an HD code."""

from collections.abc import Sequence

from antiyoy_codec.board.enums import Piece
from antiyoy_codec.hd.enums import PIECE_WORDS, STANCE_WORDS
from antiyoy_codec.hd.model import HdLevel
from antiyoy_codec.hd.records import Hex, Player, ProvinceEntry
from antiyoy_codec.hd.sections import DIALECT, HISTORY, NO_LETTERS
from antiyoy_codec.syntax.assembly import assemble
from antiyoy_codec.syntax.layout import STANDARD
from antiyoy_codec.syntax.numbers import DIGITS, FLAG_WORDS


def dumps(level: HdLevel, *, canonical: bool = False) -> str:
    """The level's code, laid out as it came, or with ``canonical`` as today's game lays one out."""
    hexes, provinces = _land(level.land), _provinces(level.next_province_id, level.provinces)
    past, ready = level.history, level.ready
    bodies = {
        "client_init": f"{level.size},{level.ai_version}",
        "camera": level.camera,
        "core_init": level.screen_size,
        "hexes": hexes,
        "core_current_ids": str(level.next_unit_id),
        "player_entities": "".join(map(_player, level.players)),
        "provinces": provinces,
        "ready": None if ready is None else "".join(f"{row} {column}," for row, column in ready) or "-",
        "rules": f"{level.rules} {level.rules_version}",
        "turn": f"{level.turn} {level.lap}",
        "diplomacy": _relations(level) or "-" if level.diplomacy else "off",
        "mail_basket": past.letters if past else NO_LETTERS,
        "fog": FLAG_WORDS[level.fog],
        "starting_hexes": _land(past.land) if past else hexes,
        "events_list": past.events if past else "",
        "starting_provinces": _provinces(past.next_province_id, past.provinces) if past else provinces,
        "editor": level.editing_time,
        "campaign": level.campaign,
        "pause_name": level.pause_name,
    }
    derived = [
        name for name, same in zip(HISTORY, (hexes, "", provinces), strict=True) if bodies[name] == same
    ]
    return assemble(DIALECT, bodies, STANDARD if canonical else level.layout, derived)


def _land(land: Sequence[Hex]) -> str:
    nothing = Piece.NONE
    return "".join(
        [
            f"{DIGITS[row]} {DIGITS[column]} {each.owner!s}"
            f"{_standing(each) if each.unit or each.piece is not nothing else ''},"
            for each in land
            for row, column in [each.position]
        ]
    )


def _standing(each: Hex) -> str:
    return f" {each.unit or PIECE_WORDS.get(each.piece, each.piece)!s} {-1 if each.id is None else each.id}"


def _player(player: Player) -> str:
    extra = "" if player.extra is None else f">{player.extra}"
    return f"{player.kind}>{player.colour}>{player.name}{extra},"


def _provinces(next_id: int, entries: Sequence[ProvinceEntry]) -> str:
    records = (
        f"{each.position[0]}<{each.position[1]}<{each.id}<{each.money}<{each.name}," for each in entries
    )
    return f"{next_id}>{''.join(records)}"


def _relations(level: HdLevel) -> str:
    return "".join(
        f"{STANCE_WORDS.get(each.stance, each.stance)} {each.first} {each.second} {each.lock},"
        for each in level.relations
    )
