import pickle
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

import antiyoy_codec as ac
from antiyoy_codec import hd
from tests.levels import CLASSIC
from tests.matches import strip
from tests.paths import FIXTURES

ISLES = ac.load(FIXTURES / "levels" / "isles.txt")
DUEL = ac.HdLevel([hd.Hex(at) for at in ac.area((0, 0), 3)])
DUEL = DUEL.recolour([(3, -3), (2, -3), (2, -2)], "aqua").recolour([(-3, 3), (-2, 3), (-2, 2)], "red")
DUEL = DUEL.set_money(["aqua", "red"], 10).set_humans(0)


def test_a_certain_win_is_counted():
    result = ac.playtest(strip("aC a2 rC r", money=[0, 0]), matches=3)
    assert (result.wins, result.unfinished) == ({"aqua": 3, "red": 0}, 0)
    assert (result.first_out, result.median_laps) == ({"aqua": 0, "red": 3}, 1)
    assert result.caveats == ["The computer also played aqua and red, where a human may do better or worse."]


def test_a_deadlock_is_unfinished_after_200_laps():
    result = ac.playtest(strip("aC a .4 rC r", rules="classic"), matches=1)
    assert (result.outcomes, result.unfinished, result.median_laps) == (((None, 200, None),), 1, None)


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        (DUEL.set_diplomacy(True), "no two kingdoms that share an island are at war"),
        (DUEL.remove_land([(row, 0) for row in range(-3, 4)]), "no two kingdoms share an island"),
    ],
)
def test_where_nobody_can_attack_no_lap_is_played(level, cause):
    result = ac.playtest(level, matches=2)
    assert (result.unfinished, result.outcomes[0].laps) == (2, 0)
    assert result.caveats[0] == f"Nobody can attack: {cause}."


def test_a_war_is_fought_under_diplomacy():
    result = ac.playtest(DUEL.set_relation("aqua", "red", "enemy"), matches=4)
    assert result.outcomes == ac.playtest(DUEL, matches=4).outcomes
    assert "nobody sends letters" in result.caveats[0]


def test_the_seed_alone_decides_the_outcomes():
    whole = ac.playtest(DUEL, 8, seed=5)
    assert whole == ac.playtest(DUEL, 3, seed=5).play_more(5) != ac.playtest(DUEL, 8, seed=6)
    assert whole == pickle.loads(pickle.dumps(ac.playtest(DUEL, 3, seed=5))).play_more(5)
    with ThreadPoolExecutor(3) as pool:
        assert ac.playtest(DUEL, 8, seed=5, executor=pool) == whole


def test_progress_is_reported_and_can_stop_the_playtest():
    calls = []

    def stop_after_two(stage, done, total):
        calls.append((done, total))
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ac.playtest(DUEL, 50, progress=stop_after_two)
    assert calls == [(0, 50), (1, 50), (2, 50)]


def test_any_match_can_be_saved_and_replayed():
    result = ac.playtest(DUEL, 6, turned=True)
    for index, outcome in enumerate(result.outcomes):
        saved = ac.loads(ac.dumps(result.saved_match(index)))
        assert list(ac.replay(saved))[-1] == saved
        assert ac.summary(saved)["match"]["winner"] == outcome.winner


def test_turned_matches_go_through_twelve_copies():
    level = strip("aC a2 rC r").add_land((0, 1))

    def lands(result):
        return {frozenset(result.saved_match(index).board) for index in range(13)}

    assert len(lands(ac.playtest(level, 0, turned=True))) == 12
    assert lands(ac.playtest(level, 0)) == {frozenset(level.board)}


def test_land_that_fits_no_field_at_a_slant_is_only_flipped():
    rim = [(25, 0), (-25, 0), (16, 17), (-33, 17), (33, -17), (-16, -17)]
    level = strip("aC a2 rC r", size="giant").add_land(rim)
    assert ac.playtest(level, 12, turned=True).wins == {"aqua": 12, "red": 0}


def test_a_classic_level_is_turned_and_keeps_its_own_colours():
    result = ac.playtest(ISLES.set_goal("survive_long_enough", 9), matches=2)
    assert (result.turned, list(result.wins)) == (True, list(ISLES.board.kingdoms))
    assert all(isinstance(colour, ac.Colour) for colour in result.wins)
    assert sum(result.wins.values()) + result.unfinished == 2
    assert any("this level's goal" in each for each in result.caveats)


def test_a_random_first_player_is_drawn_for_each_match():
    result = ac.playtest(attrs.evolve(ac.loads(CLASSIC), first_player=None), 0)
    assert len({result.saved_match(index).players[0].colour for index in range(10)}) > 1


@pytest.mark.parametrize("wrong", [{"matches": "3"}, {"seed": 1.5}, {"turned": "yes"}, {"level": CLASSIC}])
def test_an_argument_of_the_wrong_type_is_named(wrong):
    with pytest.raises(TypeError, match=next(iter(wrong))):
        ac.playtest(**{"level": DUEL} | wrong)


def test_matches_that_stop_early_say_why():
    result = ac.playtest(ac.load(FIXTURES / "levels" / "hd.txt"), matches=2)
    assert (result.unfinished, result.caveats[0]) == (
        2,
        "2 matches stopped once nobody could attack any more.",
    )
