"""Fair starts on the land of an existing level."""

import json

import pytest

import antiyoy_codec as ac
from antiyoy_codec.board.geometry import middle
from antiyoy_codec.generators import GenerationError, InputError
from benchmarks.level_audit import audit, frontier_ratio, parse, symmetries
from tests.antiyoy_codec.generators.levels.quick import generate_level
from tests.paths import FIXTURES

PATH = FIXTURES / "levels" / "isles.txt"
ISLES = ac.load(PATH)


def test_the_land_keeps_its_place_and_size_and_gets_fair_starts():
    level = generate_level(ISLES, seed=1)
    assert (set(level.board), level.size, level.units) == (set(ISLES.board), ISLES.size, ())
    assert frontier_ratio(audit(ac.dumps(level), tie_proof=False)) <= 1.5


def test_every_form_of_the_land_gives_the_same_level(tmp_path):
    (tmp_path / "isles.json").write_text(json.dumps(ac.to_json(ISLES)))
    level = generate_level(ISLES, seed=1)
    assert [generate_level(each, seed=1) for each in (PATH, tmp_path / "isles.json")] == [level] * 2
    bare = ISLES.board, ISLES.land, set(ISLES.board), iter([list(at) for at in ISLES.board])
    assert [generate_level(each, seed=1) for each in bare] == [level.fit()] * 4


@pytest.mark.parametrize("format", ["classic", "legacy", "hd"])
def test_the_format_is_the_levels_own_unless_another_is_asked_for(format):
    drawn = ac.new_level(format, radius=5)
    level = generate_level(drawn, players=3, seed=1)
    assert (level.format, level.size, set(level.board)) == (format, drawn.size, set(drawn.board))
    audit(ac.dumps(generate_level(drawn, to="hd", size="big", seed=1)), to="hd", size="big", tie_proof=False)


@pytest.mark.parametrize("players", [2, 4, 10])
@pytest.mark.parametrize("rules", ["generic", "slay"])
@pytest.mark.parametrize("format", ["classic", "legacy", "hd"])
def test_islands_and_lakes_stay_as_drawn_and_all_start_on_the_largest(format, rules, players):
    blank = ac.new_level(format, radius=8)
    centre = middle(blank.board)
    strait = [at for at in blank.board if at[1] == centre[1] + 5]
    drawn = blank.remove_land([*strait, *ac.area(centre, 1)]).add_land((centre[0] + 5, centre[1] - 10)).fit()
    level = generate_level(drawn, rules=rules, players=players, seed=1)
    assert (set(level.board), len(level.board.islands)) == (set(drawn.board), 3)
    assert all(set(each.hexes) <= level.board.islands[0] for each in level.board.provinces)
    assert (len(level.board.kingdoms), level.board.rules in ("slay", "classic")) == (players, rules == "slay")
    assert [each.code for each in ac.check(level) if each.severity != "note"] == []


def test_an_archipelago_without_a_large_island_is_refused():
    with pytest.raises(GenerationError, match="the level's largest island gives 19 hexes of land"):
        generate_level([*ac.area((0, 0), 2), *ac.area((0, 6), 2)])


def test_symmetrical_land_is_left_as_it_is_and_other_land_gets_its_copies():
    drawn = ac.new_level(radius=6)
    assert set(generate_level(drawn, players=6, symmetry="rotational", seed=1).board) == set(drawn.board)
    level = generate_level(ISLES, symmetry="mirror", seed=1)
    assert set(level.board) > set(ISLES.board)
    assert "left-right" in symmetries(parse(ac.dumps(level)))


@pytest.mark.parametrize(
    ("land", "settings", "message"),
    [
        ([], {}, "the level gives 0 hexes of land, and 4 players need 32; try fewer players or more land"),
        (ac.area((0, 0), 3)[:31], {}, "gives 31 hexes of land, and 4 players need 32"),
        (ac.area((0, 0), 2)[:15], {"rules": "slay"}, "gives 15 hexes of land, and 4 players need 16"),
        (ISLES, {"size": "small"}, "does not fit small; the smallest size that holds it is medium"),
        ([(0, 0), (10**9, 10**9)], {}, "too little room"),
    ],
)
def test_land_that_is_too_small_or_too_large_is_refused(land, settings, message):
    with pytest.raises(GenerationError, match=message):
        generate_level(land, **settings)


def test_a_damaged_level_is_refused_with_the_cause(tmp_path):
    (tmp_path / "level.txt").write_text("antiyoy_level_code#level_size:1#general:1 1 11#land:1 1 x 0,#")
    with pytest.raises(InputError, match=r'level\.txt is not a .* picture, nor a level: .*"x"'):
        generate_level(tmp_path / "level.txt")
