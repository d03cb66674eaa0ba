"""From the text of an HD code to a level."""

from itertools import repeat

from antiyoy_codec.board.enums import HdColour, Piece, Rank, Stance
from antiyoy_codec.board.fast_init import build
from antiyoy_codec.hd.enums import HdSize, PlayerKind, Ruleset, smallest_size
from antiyoy_codec.hd.model import HdLevel
from antiyoy_codec.hd.records import Hex, History, Player, ProvinceEntry, Relation, fingerprint
from antiyoy_codec.hd.sections import DIALECT, NO_LETTERS
from antiyoy_codec.syntax.finding import Found
from antiyoy_codec.syntax.numbers import INTEGERS, columns, positions
from antiyoy_codec.syntax.reading import Reading
from antiyoy_codec.syntax.sections import Sections

_RANKS = {rank.value: rank for rank in Rank}


def read(text: str, marker: Found) -> Reading[HdLevel]:
    """Read the one code in the text."""
    code = Sections(DIALECT, text, marker)
    code.demand("client_init", "rules")
    land, players = _land(code["hexes"]), _players(code["player_entities"])
    next_province_id, provinces = _provinces(code["provinces"])
    size, _, ai_version = code["client_init"].partition(",")
    rules, rules_version = code["rules"].split()
    turn, lap = map(int, code["turn"].split())
    diplomacy, ready = code["diplomacy"], code["ready"]
    level = HdLevel(
        size=HdSize.from_word(size)
        if size
        else smallest_size([each.position for each in land]) or HdSize.GIANT,
        ai_version=int(ai_version or -1),
        camera=code["camera"] or None,
        screen_size=code["core_init"],
        land=land,
        next_unit_id=int(code["core_current_ids"]),
        players=players,
        provinces=provinces,
        next_province_id=next_province_id,
        ready=list(positions(*columns(ready, 2))) if ready.endswith(",") else () if ready else None,
        rules=Ruleset.from_word(rules),
        rules_version=int(rules_version),
        turn=turn,
        lap=lap,
        diplomacy=diplomacy != "off",
        relations=_relations(diplomacy) if diplomacy.endswith(",") else (),
        fog=code["fog"] == "true",
        history=_history(code, land, provinces, players),
        editing_time=code["editor"] or None,
        campaign=code["campaign"] or None,
        pause_name=code["pause_name"] or None,
        layout=code.layout(),
    )
    return Reading(level, code.faults, code.whole, code.offset_of)


def _land(body: str) -> tuple[Hex, ...]:
    if not body:
        return ()
    rows, across, rests = zip(*map(str.split, body[:-1].split(","), repeat(" "), repeat(2)), strict=True)
    # Few hexes differ in anything but their position, so each kind is decoded once.
    contents = {rest: _contents(rest) for rest in set(rests)}
    return build(
        Hex, len(rows), positions(rows, across), *zip(*map(contents.__getitem__, rests), strict=True)
    )


def _contents(text: str) -> tuple[HdColour, Piece, Rank | None, int | None]:
    colour, _, rest = text.partition(" ")
    word, _, number = rest.partition(" ")
    owner = HdColour.from_word(colour)
    if word in _RANKS:
        return owner, Piece.NONE, _RANKS[word], int(number)
    piece = Piece.CAPITAL if word == "city" else Piece.from_word(word or "none")
    return owner, piece, None, int(number) if word and int(number) != -1 else None


def _players(body: str) -> tuple[Player, ...]:
    if not body:
        return ()
    fields = [record.split(">") for record in body[:-1].split(",")]
    return build(
        Player,
        len(fields),
        [HdColour.from_word(each[1]) for each in fields],
        [PlayerKind.from_word(each[0]) for each in fields],
        [each[2] for each in fields],
        [each[3] if len(each) > 3 else None for each in fields],
    )


def _provinces(body: str) -> tuple[int, tuple[ProvinceEntry, ...]]:
    next_id, _, records = body.partition(">")
    fields = records.replace(",", "<").split("<")[:-1]
    rows, across, ids, money, names = (fields[index::5] for index in range(5))
    values = positions(rows, across), names, INTEGERS.map(money), INTEGERS.map(ids)
    return int(next_id), build(ProvinceEntry, len(rows), *values)


def _relations(body: str) -> tuple[Relation, ...]:
    words, firsts, seconds, locks = columns(body, 4)
    stances = [Stance.ENEMY if word == "war" else Stance.from_word(word) for word in words]
    sides = map(HdColour.from_word, firsts), map(HdColour.from_word, seconds)
    return build(Relation, len(words), *sides, stances, INTEGERS.map(locks))


def _history(
    code: Sections, land: tuple[Hex, ...], provinces: tuple[ProvinceEntry, ...], players: tuple[Player, ...]
) -> History | None:
    """In a level as the editor saves it the history only repeats the map, and need not be kept."""
    hexes, entries = code["starting_hexes"] or code["hexes"], code["starting_provinces"] or code["provinces"]
    events, letters = code["events_list"], code["mail_basket"]
    if (hexes, entries, events, letters) == (code["hexes"], code["provinces"], "", NO_LETTERS):
        return None
    next_id, starting = _provinces(entries)
    return History(fingerprint(land, provinces, players), _land(hexes), starting, next_id, events, letters)
