"""Saved HD matches for the tests: the fixture, the corpus, and small ones made to measure."""

from functools import cache

import antiyoy_codec as ac
from antiyoy_codec import hd
from tests.levels import json_lines
from tests.paths import CORPUS, FIXTURES

MATCH_FILE = FIXTURES / "levels" / "hd-match.txt"
MATCH = MATCH_FILE.read_text(encoding="utf-8")


@cache
def recorded(name):
    """The matches in a file of the corpus, each with the game's own states."""
    return json_lines(CORPUS / "antiyoy" / f"{name}.jsonl")


PIECES = {"C": "capital", "F": "farm", "T": "tower", "^": "pine", "+": "grave"}
UNITS = dict(zip("1234", ac.Rank, strict=True))
COLOURS = {"a": "aqua", "r": "red", "y": "yellow", ".": "gray"}


def strip(picture, events="", *, money=(), players="ar", **settings):
    """A saved match on one column of hexes, from (0, 0) upwards, whose saved position is its opening.

    ``"aC a1 . rC r"`` is an aqua capital and peasant, a gray hex and a red province. A unit's id is its row.
    Provinces have the ids 0, 1 and so on, and 10 coins unless ``money`` lists their balances.
    """
    land = [
        hd.Hex((row, 0), COLOURS[cell[0]], PIECES.get(cell[1:], "none"), unit, row if unit else None)
        for row, cell in enumerate(picture.split())
        for unit in [UNITS.get(cell[1:])]
    ]
    seats = [hd.Player(COLOURS[letter], "human") for letter in players]
    provinces = [
        hd.ProvinceEntry(each.hexes[0], f"P{number}", [*money, *[10] * 9][number], number)
        for number, each in enumerate(hd.HdLevel(land).board.provinces)
    ]
    level = hd.HdLevel(land, seats, provinces, **{"size": "large"} | settings)
    return ac.loads(ac.dumps(level).replace("#events_list:", f"#events_list:{events}"))


def picture_of(level):
    """The land as ``strip`` takes it."""
    letters = {value: key for table in (PIECES, UNITS, COLOURS) for key, value in table.items()}
    return " ".join(letters[each.owner] + letters.get(each.unit or each.piece, "") for each in level.land)


def letter(sender, recipient, *conditions, id=0):
    return f"{sender}>{recipient}>{id}>" + "".join(conditions)


def condition(kind, executor, stance="null", colour="null", money=0, lock=0, rows=()):
    hexes = "".join(f"{row}%0%" for row in rows) or "-"
    return f"{kind}@{executor}@{stance}@{colour}@{money}@{lock}@{hexes}@->"
