import itertools

import pytest

import antiyoy_codec as ac
from _lintkit.progress import silent
from antiyoy_codec import hd
from antiyoy_codec.generators.levels import generate_level, selection
from antiyoy_codec.generators.levels.candidates import Candidate
from benchmarks.level_audit import audit


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(selection, "_BUDGET", 300_000)


def island(*homes, radius=3):
    level = ac.HdLevel([hd.Hex(at) for at in ac.area((0, 0), radius)])
    for home, colour in zip(homes, ("aqua", "red", "yellow"), strict=False):
        level = level.recolour(ac.area(home, 1), colour, skip_sea=True).set_money(home, 10)
    return level


def fairest(*levels):
    return selection.fairest(iter([Candidate(each, 1) for each in levels]), 0, silent)


@pytest.mark.usefixtures("small_budget")
def test_lopsided_levels_lose_to_one_that_either_side_wins():
    even = island((3, 0), (-3, 0))
    assert min(ac.playtest(even, 20).wins.values()) >= 6
    lopsided = [even.recolour(ac.area((0, 0), 1), colour) for colour in ("aqua", "red")]
    assert [min(ac.playtest(each, 10).wins.values()) for each in lopsided] == [0, 0]
    assert fairest(*lopsided, even) == even


@pytest.mark.usefixtures("small_budget")
def test_a_level_with_a_seat_in_the_middle_is_passed_over():
    row, triangle = island((5, 0), (0, 0), (-5, 0), radius=5), island((5, 0), (-5, 5), (0, -5), radius=5)
    assert [each["rivals"] for each in ac.summary(row)["kingdoms"]] == [1, 2, 1]
    assert (fairest(row, triangle), fairest(row)) == (triangle, row)


@pytest.mark.usefixtures("small_budget")
@pytest.mark.parametrize("settings", [{}, {"rules": "slay", "to": "legacy"}, {"size": "huge"}])
def test_a_playtested_level_keeps_every_promise_and_follows_from_its_seed(settings):
    calls = []
    level = generate_level(seed=1, progress=lambda *call: calls.append(call), **settings)
    audit(ac.dumps(level), **settings)
    assert level == generate_level(seed=1, **settings)
    stages = {stage: list(group) for stage, group in itertools.groupby(calls, key=lambda call: call[0])}
    assert list(stages) == ["land", "provinces", "playtests"]
    assert all(group[0][1] == 0 and group[-1][1] == group[-1][2] for group in stages.values())


@pytest.mark.usefixtures("small_budget")
def test_the_command_playtests_unless_told_not_to(antiyoy):
    call = "generate", "level", "--size", "small", "--seed", 2
    tested, untested = (
        ac.dumps(generate_level(size="small", seed=2, playtest=each)) for each in (True, False)
    )
    assert (antiyoy(*call).out, antiyoy(*call, "--no-playtest").out) == (tested, untested)
    assert tested != untested
