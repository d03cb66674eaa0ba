import inspect
import itertools
import os
import subprocess
import sys
from collections import Counter

import pytest

import antiyoy_codec as ac
from antiyoy_codec.generators import GenerationError, SettingError
from antiyoy_codec.generators.levels import Pixels
from benchmarks.level_audit import audit, frontier_ratio, kingdoms, parse, ratios, symmetries
from tests.antiyoy_codec.generators.levels.quick import generate_level

SIZES = ("small", "medium", "big", "huge")
FORMATS = ("classic", "legacy", "hd")
RULES = ("generic", "slay")
SOURCES = ("island", "terrain", "world")


def audited(land="island", seed=0, **settings):
    level = generate_level(land, seed=seed, **settings)
    code = ac.dumps(level)
    assert ac.loads(code) == level
    assert [each for each in ac.check(code) if each.severity is not ac.Severity.NOTE] == []
    return audit(code, **settings)


def _sample():
    """Every size with every number of players and rule set; formats and sources take turns."""
    others = itertools.cycle(itertools.product(FORMATS, SOURCES))
    for rules, size in itertools.product(RULES, SIZES):
        for players in range(2, 7 if size == "small" else 11):
            yield rules, size, players, *next(others)


@pytest.mark.parametrize(("rules", "size", "players", "to", "land"), list(_sample()))
def test_a_level_keeps_every_promise(rules, size, players, to, land):
    audited(land, seed=players, size=size, players=players, rules=rules, to=to)


@pytest.mark.parametrize("players", [4, 6])
@pytest.mark.parametrize("symmetry", [None, "rotational"])
def test_seats_are_equally_exposed(players, symmetry):
    for seed in range(15, 21):
        assert frontier_ratio(audited(seed=seed, players=players, symmetry=symmetry)) <= 1.5


@pytest.mark.parametrize("rules", RULES)
def test_info_finds_the_shares_equal(rules):
    for seed in range(3):
        kingdoms = ac.summary(generate_level(players=8, rules=rules, seed=seed))["kingdoms"]
        assert max(each["share"] for each in kingdoms) <= 1.25 * min(each["share"] for each in kingdoms)


@pytest.mark.parametrize("to", FORMATS)
def test_a_double_mirror_gives_four_like_seats(to):
    level = generate_level(symmetry="double-mirror", to=to, seed=1)
    audit(ac.dumps(level), symmetry="double-mirror", to=to)
    kingdoms = ac.summary(level)["kingdoms"]
    assert len({(each["share"], each["frontier"], each["distance"]) for each in kingdoms}) == 1


def test_a_double_mirror_is_refused_under_slay_rules():
    with pytest.raises(GenerationError, match="a double mirror needs generic rules"):
        generate_level(symmetry="double-mirror", rules="slay")


@pytest.mark.parametrize("to", FORMATS)
@pytest.mark.parametrize("humans", [0, 2, 9])
def test_the_first_players_are_human(to, humans):
    board = generate_level(players=9, humans=humans, rules="slay", to=to, seed=1).board
    assert [seat.human for seat in board.turn_order] == [True] * humans + [False] * (9 - humans)


@pytest.mark.parametrize(("to", "money"), [("classic", 0), ("hd", 1_000_000)])
def test_every_province_gets_the_money(to, money):
    assert {each.money for each in generate_level(money=money, to=to, seed=1).board.provinces} == {money}


@pytest.mark.parametrize("to", ["classic", "legacy"])
def test_the_difficulty_is_normal_unless_it_is_set(to):
    assert [generate_level(to=to, difficulty=each).difficulty for each in (None, "master")] == [
        "normal",
        "master",
    ]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("share", [0, 0.25])
def test_trees_cover_the_share_asked_for(rules, share):
    code = ac.dumps(generate_level(trees=share, rules=rules, seed=1))
    pieces = Counter(audit(code, rules=rules).pieces.values())
    assert (pieces["palm"] + pieces["pine"]) / pieces.total() == pytest.approx(share, rel=0.1)


def test_the_most_trees_leave_room_for_a_unit():
    audit(ac.dumps(generate_level(trees=1, rules="slay", seed=1)), rules="slay")


@pytest.mark.parametrize("land", SOURCES)
@pytest.mark.parametrize(("size", "players"), [("small", 6), ("medium", 10)])
def test_the_most_crowded_requests_succeed(land, size, players):
    for seed in range(3):
        audited(land, seed, size=size, players=players, to="hd")


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    ("symmetry", "players"),
    [*(("mirror", each) for each in (2, 4, 10)), *(("rotational", each) for each in (2, 3, 6, 8, 9))],
)
def test_symmetry_holds_for_land_owners_and_pieces(symmetry, players, rules):
    for land, to in zip(SOURCES, FORMATS, strict=True):
        audited(land, players, symmetry=symmetry, players=players, rules=rules, to=to)


def test_without_symmetry_there_is_none():
    assert symmetries(audited()) == set()


@pytest.mark.parametrize(
    ("symmetry", "players", "reason"),
    [
        ("mirror", 3, "even number of them, not 3"),
        ("double-mirror", 6, "4 or 8 players, not 6"),
        ("rotational", 7, "2 or 3 divides, not 7"),
    ],
)
def test_a_symmetry_that_hexes_cannot_have_is_refused(symmetry, players, reason):
    with pytest.raises(GenerationError, match=reason):
        generate_level(symmetry=symmetry, players=players)


def test_a_symmetry_that_leaves_too_little_room_is_refused():
    with pytest.raises(GenerationError, match=r"room for 65 hexes .* 9 players need 72; try a larger size"):
        generate_level(size="small", to="hd", symmetry="rotational", players=9)


@pytest.mark.parametrize("to", FORMATS)
def test_each_size_has_more_land_than_the_last(to):
    hexes = [len(generate_level(size=size, players=2, to=to, seed=1).board) for size in SIZES]
    assert hexes[0] > 60
    assert all(larger > 1.5 * smaller for smaller, larger in itertools.pairwise(hexes))


@pytest.mark.parametrize("rules", RULES)
def test_about_a_tenth_of_the_land_is_wooded_with_both_trees(rules):
    pieces = Counter(audited(size="big", rules=rules).pieces.values())
    assert min(pieces["palm"], pieces["pine"]) > 0
    assert 0.08 < (pieces["palm"] + pieces["pine"]) / pieces.total() < 0.12


def test_slay_provinces_are_small_and_hold_most_of_the_land():
    for patches in kingdoms(audited(size="big", players=8, rules="slay")).values():
        sizes = list(map(len, patches))
        assert max(sizes) <= 6
        assert sizes.count(1) <= 0.3 * sum(sizes)


def test_legacy_is_the_classic_level_without_names():
    classic, legacy = (audited(to=to) for to in ("classic", "legacy"))
    assert (classic.owners, classic.pieces) == (legacy.owners, legacy.pieces)


def test_seeds_and_sources_give_different_land():
    lands = {frozenset(generate_level(land, seed=seed).board) for land in SOURCES for seed in range(3)}
    assert len(lands) == 9
    assert generate_level() != generate_level()


def test_another_process_makes_the_same_levels():
    script = (
        "from antiyoy_codec import dumps; from antiyoy_codec.generators.levels import generate_level\n"
        "for land, rules in ('island', 'generic'), ('world', 'slay'):\n"
        "    print(dumps(generate_level(land, rules=rules, seed=5, playtest=False)))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment)
    here = [
        generate_level(land, rules=rules, seed=5) for land, rules in zip(SOURCES[::2], RULES, strict=True)
    ]
    assert run.stdout.splitlines() == list(map(ac.dumps, here))


def test_progress_runs_each_stage_from_start_to_end():
    calls = []
    generate_level(seed=1, progress=lambda *call: calls.append(call))
    stages = {stage: list(group) for stage, group in itertools.groupby(calls, key=lambda call: call[0])}
    assert list(stages) == ["land", "provinces"]
    assert all(group[0][1] == 0 and group[-1][1] == group[-1][2] for group in stages.values())


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": 1}, "players must be a whole number from 2 to 10, not 1"),
        ({"players": 11}, "from 2 to 10, not 11"),
        (
            {"size": "hueg"},
            'size must be "small", "medium", "big" or "huge", not "hueg"; did you mean "huge"',
        ),
        ({"to": "json"}, 'to must be "classic", "legacy" or "hd"'),
        ({"invert": True}, "invert applies only to a picture"),
        ({"political": True}, "political applies only to a picture"),
        ({"land": Pixels(1, 1, bytes(4)), "political": True, "symmetry": "mirror"}, "takes no symmetry"),
        ({"humans": 5}, "humans must be a whole number from 0 to 4, not 5"),
        ({"money": -1}, "money must be a whole number from 0 to 1000000"),
        ({"money": 11, "to": "legacy"}, "money in legacy codes is always 10"),
        ({"difficulty": "easy", "to": "hd"}, "difficulty in HD is always balancer"),
        ({"difficulty": "tough"}, 'difficulty must be "easy", '),
        ({"trees": 1.01}, "trees must be a number from 0 to 1"),
        ({"seed": -1}, "seed must be a whole number"),
    ],
)
def test_a_wrong_setting_names_its_key_and_range(settings, message):
    with pytest.raises(SettingError, match=message):
        generate_level(**settings)


@pytest.mark.parametrize("key", inspect.signature(generate_level).parameters)
def test_a_wrong_type_is_a_type_error_that_names_the_argument(key):
    with pytest.raises(TypeError, match=f"^{key} must be "):
        generate_level(**{key: object()})


def test_a_level_is_made_and_pixels_are_traced_without_any_extra():
    script = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "scipy", "PIL"]))
from antiyoy_codec.cli import main
from antiyoy_codec.generators.levels import Pixels, generate_level
square = (bytes(4 * 5) + b"\\xff" * 4 * 30 + bytes(4 * 5)) * 30
print(len(generate_level(Pixels(40, 30, square), seed=1, playtest=False).board.kingdoms))
print(main(["generate", "level", "--no-playtest", "--seed", "1"]))
print(main(["generate", "level", "--no-playtest", "--seed", "1", "--land", "terrain"]))
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout.splitlines() == ["4", ac.dumps(generate_level(seed=1)) + "0", "2"]
    assert run.stderr.startswith('antiyoy: land from terrain needs the "generate" extra')


def test_the_audit_measures_a_strip_as_worked_out_on_paper():
    # G G . . . R R . : one neutral hex is green's, two are red's, and one is tied.
    land = "".join(f"{30 + row} 5 {owner} 0," for row, owner in enumerate("00777117"))
    level = parse(f"antiyoy_level_code#level_size:1#land:{land}#provinces:#")
    assert {key: float(ratio) for key, ratio in ratios(level).items()} == {
        "split": 2.5 / 1.5,
        "left out": 2,
        "given to either side": 3,
    }
    assert frontier_ratio(level) == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": "4"}, 'from 2 to 10, not "4"'),
        ({"rules": None}, 'rules must be "generic" or "slay", not None'),
        ({"symmetry": []}, 'symmetry must be "mirror", "rotational" or "double-mirror", not a list'),
        ({"land": 3}, 'land must be "island", .* a level or positions, not 3'),
        ({"invert": "no"}, "invert must be true or false"),
    ],
)
def test_a_wrong_type_names_its_key(settings, message):
    with pytest.raises(TypeError, match=message):
        generate_level(**settings)
