import json

import pytest

import antiyoy_codec as ac
from tests.matches import strip
from tests.paths import FIXTURES

ISLES = FIXTURES / "levels" / "isles.txt"
WALKOVER = ac.dumps(strip("aC a2 rC r", money=[0, 0]))


def test_the_report_counts_wins_and_names_a_match_to_watch(antiyoy):
    status, out, _ = antiyoy("playtest", "-", "--matches", 4, stdin=WALKOVER)
    rows = [line.replace("#", "").split() for line in out.splitlines()[1:4]]
    assert status == 0
    assert rows == [
        ["aqua", "4", "100%", "0", "--save", "1"],
        ["red", "0", "0%", "4"],
        ["unfinished", "0", "0%"],
    ]


def test_worker_processes_give_the_result_of_one_process(antiyoy):
    report = json.loads(antiyoy("playtest", ISLES, "--matches", 4, "--seed", 9, "--json").out)
    result = ac.playtest(ac.load(ISLES), 4, 9)
    assert (report["wins"], report["unfinished"]) == (result.wins, result.unfinished)
    assert [each["laps"] for each in report["outcomes"]] == [each.laps for each in result.outcomes]


def test_a_match_is_saved(antiyoy):
    saved = antiyoy("playtest", ISLES, "--seed", 9, "--save", 2).out
    assert saved == ac.dumps(ac.playtest(ac.load(ISLES), 0, 9).saved_match(1))


def test_a_saved_match_never_replaces_its_level(antiyoy, write):
    path = write("level.txt", WALKOVER)
    assert antiyoy("playtest", path, "--save", 1, "-o", path).status == 2
    assert path.read_text() == WALKOVER


def test_where_nobody_can_attack_the_report_says_only_that(antiyoy):
    out = antiyoy("playtest", "-", stdin=ac.dumps(strip("aC a rC r", diplomacy=True))).out
    assert out == "No match was played. Nobody can attack: no two kingdoms that share an island are at war.\n"


def test_a_level_that_cannot_be_played_is_an_error(antiyoy):
    status, _, err = antiyoy("playtest", "-", stdin=ac.dumps(strip("a . r")))
    assert (status, "there is no province" in err) == (1, True)


@pytest.mark.parametrize("count", ["0", "-1", "many", "1000000"])
def test_a_wrong_count_is_a_wrong_call(antiyoy, count):
    assert antiyoy("playtest", ISLES, "--matches", count).status == 2
