"""``info`` and ``edit`` on folders."""

import csv
import io
import json
from pathlib import Path

import attrs
import pytest

import antiyoy_codec as ac
from tests.paths import FIXTURES

FARMS, ISLES = (ac.load(FIXTURES / "levels" / f"{name}.txt") for name in ("three-farms", "isles"))
ABOUT = ac.About("Sam", ["duel", "small"], "First try")


@pytest.fixture
def pack(write):
    write("pack/a.txt", ac.dumps(FARMS.set_goal("survive_long_enough", 20)))
    write("pack/b.json", json.dumps(ac.to_json(attrs.evolve(ac.convert(FARMS, "hd").level, about=ABOUT))))
    write("pack/more/c.txt", ac.dumps(ISLES))


def test_rows_as_json(antiyoy, pack):
    outcome = antiyoy("info", "pack", "--json")
    first, second, third = json.loads(outcome.out)
    assert first == {
        "file": str(Path("pack/a.txt")), "name": "Three Farms", "format": "classic", "size": "small",
        "hexes": len(FARMS.land), "rules": "generic", "kingdoms": 3, "humans": 1, "goal": "survive 20 turns",
        "errors": 0, "warnings": 0, "problems": [], "outline": ac.fingerprint(FARMS, outline=True),
        "copies": 1, "author": None, "tags": [], "notes": None,
    }  # fmt: skip
    assert (second["outline"], second["author"], second["tags"]) == (
        first["outline"],
        "Sam",
        ["duel", "small"],
    )
    assert (third["copies"], outcome.status) == (0, 0)
    assert outcome.err == "3 levels, of which 2 share an outline with another.\n"


def test_the_table_marks_copies_and_shows_about(antiyoy, pack):
    heading, *lines = antiyoy("info", "pack").out.splitlines()
    assert [line[heading.index("copies") :][:2] for line in lines] == ["+1", "+1", ""]
    assert lines[1][heading.index("author") :].split() == ["Sam", "duel,", "small", "First", "try"]


def test_bad_files_and_files_of_several_codes_have_rows(antiyoy, write):
    write("two.txt", f"{ac.dumps(FARMS)}\n{ac.dumps(ISLES)}")
    write("cut.txt", ac.dumps(ISLES)[:700])
    outcome = antiyoy("info", "two.txt", "cut.txt", "--json")
    rows = json.loads(outcome.out)
    assert [row["name"] for row in rows] == [FARMS.name, ISLES.name, None]
    assert ("truncated" in rows[2]["problems"], outcome.status) == (True, 1)
    assert outcome.err.startswith("cut.txt:1:")
    assert antiyoy("info", "two.txt", "absent.txt").status == 2


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" -A1", "' -A1"),
        ("007", "'007"),
        ("1/2", "'1/2"),
        ('a, "b"', 'a, "b"'),
        ("4 isles", "4 isles"),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(antiyoy, name, cell):
    (row,) = csv.DictReader(
        io.StringIO(antiyoy("info", "-", "--csv", stdin=ac.dumps(FARMS.set_name(name))).out)
    )
    assert (row["name"], row["kingdoms"]) == (cell, "3")


def test_a_csv_file_tells_excel_its_encoding(antiyoy, write):
    antiyoy("info", write("a.txt", ac.dumps(FARMS.set_name("Ледник"))), "--csv", "-o", "a.csv")
    assert Path("a.csv").read_bytes().startswith(b"\xef\xbb\xbffile,name,")


def test_one_level_shows_messages_and_locks(antiyoy):
    classic = FARMS.set_messages(["Hello", "Good luck"]).set_diplomacy(True).set_locked(True)
    report = antiyoy("info", "-", stdin=ac.dumps(classic)).out
    assert "locks       all relations, for ever\nmessages    Hello\n            Good luck\n" in report
    hd = ac.convert(FARMS, "hd").level.set_lock("green", "red", 5)
    assert "locks       green and red: 5 laps\n" in antiyoy("info", "-", stdin=ac.dumps(hd)).out


def test_edit_keeps_each_files_place_and_kind(antiyoy, pack):
    outcome = antiyoy("edit", "pack", "--fog", "on", "-o", "foggy")
    assert (outcome.status, outcome.err) == (0, "Edited 3 of 3 files.\n")
    assert ac.load("foggy/more/c.txt") == ISLES.set_fog(True)
    document = ac.from_json(json.loads(Path("foggy/b.json").read_text()))
    assert (document.fog, document.about) == (True, ABOUT)


def test_an_edit_that_does_not_suit_one_file_does_not_stop_the_rest(antiyoy, pack):
    outcome = antiyoy("edit", "pack", "--money", "Greenton", "99", "-o", "rich")
    assert (outcome.status, sorted(each.name for each in Path("rich").iterdir())) == (1, ["a.txt", "b.json"])
    assert "c.txt: error" in outcome.err


def test_edit_never_replaces_a_folders_files(antiyoy, pack):
    assert antiyoy("edit", "pack", "--mirror", "-o", "pack").status == 2
    assert antiyoy("edit", "pack", "--mirror").status == 2


def test_enough_files_for_workers_keep_their_order(antiyoy, write):
    for number in range(120):
        write(f"many/{number:03}.txt", ac.dumps(FARMS.set_name(f"n{number}")) if number % 50 else "no")
    outcome = antiyoy("edit", "many", "--fog", "on", "-o", "out")
    assert [line[5:8] for line in outcome.err.splitlines() if "error" in line] == ["000", "050", "100"]
    names = [row["name"] for row in json.loads(antiyoy("info", "out", "--json").out)]
    assert names == [f"n{number}" for number in range(120) if number % 50]
