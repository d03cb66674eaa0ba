import json
import sys

import pytest

import antiyoy_codec as ac
from tests.levels import CLASSIC, HD, edited
from tests.matches import MATCH, MATCH_FILE

POSITIONS = list(ac.replay(ac.loads(MATCH)))


@pytest.mark.parametrize(("turn", "events"), [(0, 0), (1, 5), (2, 8), (24, 85), ("end", 88)])
def test_a_turn_is_drawn_or_converted(antiyoy, turn, events):
    assert antiyoy("render", MATCH_FILE, "--turn", turn) == (0, ac.render(POSITIONS[events]), "")
    fresh = ac.loads(antiyoy("convert", MATCH_FILE, "--turn", turn).out)
    assert (fresh, fresh.is_saved_match) == (POSITIONS[events].restart(), False)


@pytest.mark.parametrize("to", ["classic", "legacy"])
def test_a_turn_converts_to_another_format(antiyoy, to):
    level = ac.loads(antiyoy("convert", MATCH_FILE, "--turn", 0, "--to", to).out)
    assert (level.format, sorted(each.size for each in level.board.provinces)) == (to, [3, 4, 4])


@pytest.mark.parametrize(
    ("arguments", "code", "status", "message"),
    [
        ("render - --turn 25", MATCH, 2, "the match has 24 turns, so --turn takes 0 to 24"),
        ("render - --turn -1", MATCH, 2, "expected a number from 0 up"),
        ("convert - --turn 1", HD, 2, "--turn needs a saved HD match"),
        ("convert -", HD, 2, "--to is required"),
        ("render - --format gif", CLASSIC, 2, "a GIF needs a saved HD match"),
        ("render - --format gif --turn 0", MATCH, 2, "a GIF shows the whole match"),
        ("render - --format gif --marks", MATCH, 2, "a GIF shows the whole match"),
        ("convert - --turn 3", edited(MATCH, "al 0", "al 4"), 1, 'event 9 ("al 4") cannot apply'),
        ("render - --turn 3", MATCH.replace("te -", "te ?"), 1, 'event 5 ("te ? aqua") cannot apply'),
        ("render - --format gif", edited(MATCH, "pb 3 -2", "bp 3 -2"), 1, "event 2"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_cannot_be_done_is_explained(antiyoy, arguments, code, status, message):
    result = antiyoy(*arguments.split(), stdin=code)
    assert (result.status, result.out) == (status, "")
    assert message in result.err


def test_a_position_does_not_replace_its_match(antiyoy, tmp_path):
    (path := tmp_path / "match.txt").write_text(MATCH)
    assert antiyoy("convert", path, "--turn", 1, "-o", path).status == 1
    assert path.read_text() == MATCH


def test_in_a_folder_the_other_matches_are_still_done(antiyoy, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "level.txt").write_text(CLASSIC), (folder / "match.txt").write_text(MATCH)
    assert antiyoy("convert", folder, "--turn", 1, "-o", tmp_path / "out").status == 1
    assert [each.name for each in (tmp_path / "out").iterdir()] == ["match.txt"]


def test_info_says_that_it_is_a_saved_match(antiyoy):
    assert "saved match 24 turns, 88 events, won by aqua\n" in antiyoy("info", MATCH_FILE).out
    assert json.loads(antiyoy("info", MATCH_FILE, "--json").out)["match"]["winner"] == "aqua"
    assert "saved match" not in antiyoy("info", "-", stdin=HD).out


def test_a_match_that_drifts_is_animated_as_far_as_it_goes(antiyoy, tmp_path, monkeypatch):
    image = pytest.importorskip("PIL.Image")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    code, output = edited(MATCH, "al 0", "al 4"), tmp_path / "match.gif"
    result = antiyoy("render", "-", "-o", output, "--size", 100, stdin=code)
    assert result.status == 0
    assert "Drawing 0 of 26 frames" in result.err
    assert "the animation skips from there to the end" in result.err
    with image.open(output) as gif:
        assert (gif.n_frames, max(gif.size)) == (4, 100)
